//! The chain that makes some sequences likeliest: each row's counts, as shares of their sum.

use std::sync::Arc;

use crate::chain::{Arcs, Chain, Names, State};

/// Up to so many states, steps are counted in a square table.
const MOST_DENSE_STATES: usize = 256;

/// The chain's links are the counts, given each sequence and how often it was seen. Nothing is counted across
/// two sequences or a missing item, and a state that is never left has no links, so it absorbs.
pub fn fit<'a>(names: Names, sequences: impl Iterator<Item = (&'a [State], f64)>) -> Chain {
    let steps = sequences
        .flat_map(|(sequence, count)| sequence.windows(2).map(move |pair| (pair[0], pair[1], count)));
    let (steps, size) = (steps.filter(|&(from, to, _)| from.max(to) != State::MISSING), names.len());
    let counts: Arcs = if size <= MOST_DENSE_STATES {
        let mut table = vec![0.0; size * size];
        steps.for_each(|(from, to, count)| table[from.index() * size + to.index()] += count);
        table
            .into_iter()
            .enumerate()
            .map(|(place, count)| (State::new(place / size), State::new(place % size), count))
            .collect()
    } else {
        steps.collect()
    };
    Chain::new(Arc::new(names), Arc::new(counts.into_rows(size)))
}
