//! The chance that a censored walk on any chain gives a list (Zemla and Austerweil, 2018).
//!
//! With `S` the items so far, the next item is the first state outside `S` that the walk reaches.
//! Eliminating the items in list order leaves, in the row of each, just those chances. Nothing is
//! subtracted (Grassmann, Taksar and Heyman, 1985), so an impossible list has exactly 0. A list of
//! `n` items costs O(n³) at most, beyond reading their links.

use hashbrown::HashMap;

use crate::chain::{Chain, Jump, State};

/// The log of the chance of the rest of a list, which has no repeats, given its first item.
pub fn log_likelihood_after_first(chain: &Chain, list: &[State]) -> f64 {
    eliminate(&mut rows_among(chain, list), list.len(), |_, _| {})
}

/// For each of some different states, the chance of a step to each of them, and then to any other.
pub(super) fn rows_among(chain: &Chain, list: &[State]) -> Vec<f64> {
    let places: HashMap<State, usize> = list.iter().copied().zip(0..).collect();
    let landing = chain.jump().map_or(&[][..], Jump::landing);
    let listed: Vec<usize> =
        (0..list.len()).filter(|&place| landing.binary_search(&list[place]).is_ok()).collect();
    let row = |&from: &State| {
        // The last column is every state that is not in the list.
        let mut row = vec![0.0; list.len() + 1];
        for (to, chance) in chain.moves(from) {
            row[places.get(&to).copied().unwrap_or(list.len())] += chance;
        }
        // A jump may land anywhere in a large network, so the states outside the list are only counted.
        let each = chain.jump_share(from) / landing.len().max(1) as f64;
        listed.iter().for_each(|&place| row[place] += each);
        row[list.len()] += each * (landing.len() - listed.len()) as f64;
        row
    };
    list.iter().flat_map(row).collect()
}

/// Eliminates all but the last of `length` items, and gives the log of the chance that each leads to the
/// next. A row holds an item's weights to each item and then to the outside; its diagonal is ignored.
/// Right of the diagonal, the weights become chances. `visit` gets their total and the chance of the next
/// item, for each step before an impossible one.
pub(super) fn eliminate(rows: &mut [f64], length: usize, mut visit: impl FnMut(f64, f64)) -> f64 {
    let (width, mut sum) = (length + 1, 0.0);
    for place in 0..length.saturating_sub(1) {
        let (row, later) = rows[place * width..].split_at_mut(width);
        let onward = &mut row[place + 1..];
        if onward[0] == 0.0 {
            return f64::NEG_INFINITY;
        }
        let total: f64 = onward.iter().sum();
        onward.iter_mut().for_each(|weight| *weight /= total);
        for row in later.chunks_exact_mut(width).filter(|row| row[place] > 0.0) {
            let inward = row[place];
            row[place + 1..].iter_mut().zip(&*onward).for_each(|(weight, chance)| *weight += inward * chance);
        }
        sum += onward[0].ln();
        visit(total, onward[0]);
    }
    sum
}
