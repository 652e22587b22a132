//! One list under an unweighted network, factored so that a change of one edge is judged in O(length).
//!
//! The Laplacian `D - A`, restricted to the list's items in list order, is `L Δ Lᵀ`, and step `k` has
//! the chance `p[k] = -L[k+1, k]`. Toggling the edge (u, v) adds `s w wᵀ`, where `s = ±1` and
//! `w = e_u - e_v`. With `z = L⁻¹ w` and `t[k] = s + Σ z[j]² / Δ[j]` over `j ≤ k`, the rank-one update of
//! Gill, Golub, Murray and Saunders (1974) gives `Δ'[k] = Δ[k] t[k] / t[k-1]` and
//! `p'[k] = p[k] - z[k] z[k+1] / (Δ[k] t[k])`.

use super::likelihood::eliminate;
use super::links::{Links, Toggle};
use crate::chain::State;

/// A pivot or a chance that falls below this is 0 but for rounding.
const NEGLIGIBLE: f64 = 1e-11;

pub(super) struct FactoredList<'a> {
    items: &'a [State],
    /// For each node, its place in the list, or the list's length if it has none.
    places: Vec<usize>,
    steps: Vec<Step>,
    /// The columns of `L⁻¹`, and then one of zeros for the nodes that are not in the list.
    columns: Vec<f64>,
    /// Of the items after the first.
    pub log_likelihood: f64,
}

struct Step {
    /// `1 / Δ[k]`
    resistance: f64,
    /// `p[k]`
    chance: f64,
    /// `1 / (Δ[k] p[k])`
    leverage: f64,
}

impl<'a> FactoredList<'a> {
    /// `items` is not empty and has no repeats.
    pub fn new(items: &'a [State], links: &Links) -> Self {
        let mut places = vec![items.len(); links.len()];
        items.iter().enumerate().for_each(|(place, item)| places[item.index()] = place);
        let mut factored =
            Self { items, places, steps: Vec::new(), columns: Vec::new(), log_likelihood: 0.0 };
        factored.factor(links);
        factored
    }

    pub fn first(&self) -> State {
        self.items[0]
    }

    /// Whether the toggle can change any step.
    pub fn is_affected_by(&self, toggle: Toggle) -> bool {
        toggle.ends.iter().any(|end| self.places[end.index()] + 1 < self.items.len())
    }

    pub fn factor(&mut self, links: &Links) {
        let length = self.items.len();
        let mut rows = vec![0.0; length * (length + 1)];
        for (row, &item) in rows.chunks_exact_mut(length + 1).zip(self.items) {
            links.neighbors(item).iter().for_each(|other| row[self.places[other.index()]] += 1.0);
        }
        self.steps.clear();
        self.log_likelihood = eliminate(&mut rows, length, |pivot, chance| {
            self.steps.push(Step { resistance: 1.0 / pivot, chance, leverage: 1.0 / (pivot * chance) });
        });
        self.columns.clear();
        self.columns.resize(length * (length + 1), 0.0);
        // From `L⁻¹ L = I`: a column is its unit vector plus the later columns, weighted by the chances.
        for place in (0..length).rev() {
            let (column, later) = self.columns[place * length..].split_at_mut(length);
            column[place] = 1.0;
            let chances = &rows[place * (length + 1)..][..length];
            for (other, source) in (place + 1..length).zip(later.chunks_exact(length)) {
                let chance = chances[other];
                if chance > 0.0 {
                    column[other..]
                        .iter_mut()
                        .zip(&source[other..])
                        .for_each(|(sum, term)| *sum += chance * term);
                }
            }
        }
    }

    /// The factor by which a toggle would multiply the chance of the items after the first.
    #[inline]
    pub fn ratio(&self, toggle: Toggle) -> f64 {
        let (length, places) = (self.items.len(), toggle.ends.map(|end| self.places[end.index()]));
        let begin = places[0].min(places[1]);
        if begin >= self.steps.len() {
            return 1.0;
        }
        let [one, other] = places.map(|place| &self.columns[place * length..][begin..length]);
        let (mut total, mut ratio, mut here) = (toggle.sign, 1.0, one[0] - other[0]);
        for (step, (one, other)) in self.steps[begin..].iter().zip(one[1..].iter().zip(&other[1..])) {
            let (next, before) = (one - other, total);
            total += here * here * step.resistance;
            let change = 1.0 - here * next * step.leverage / total;
            let is_shut_in = toggle.sign < 0.0 && total > NEGLIGIBLE * step.resistance * before;
            if is_shut_in || change * step.chance < NEGLIGIBLE {
                return 0.0;
            }
            ratio *= change;
            here = next;
        }
        ratio
    }
}
