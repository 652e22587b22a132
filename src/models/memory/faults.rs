//! Faulty monitoring: a word that the walk comes back to is said again, with chance `f`.
//!
//! With `S` the words so far and `x` the last, the walk is silent for `G = (I - (1 - f) P[S, S])⁻¹` visits. So the
//! next word is `y` with chance `(G P[S, ·])[x, y]`, times `f` if `y` is in `S`. Each new word borders `G` with a row
//! and a column, so a list of `n` different words costs O(n³).

use nalgebra::DMatrix;

use super::likelihood::{log_likelihood_after_first, rows_among};
use crate::chain::{Chain, State};

/// A fitted chance stays below this, and is found to within the same distance.
const PRECISION: f64 = 1e-6;

/// A list as places among its different items, with the chances of the steps between those.
struct Repeating {
    items: Vec<State>,
    places: Vec<usize>,
    steps: DMatrix<f64>,
}

impl Repeating {
    fn new(chain: &Chain, list: &[State]) -> Self {
        let mut items = Vec::new();
        let place = |state: &State| {
            items.iter().position(|item| item == state).unwrap_or_else(|| {
                items.push(*state);
                items.len() - 1
            })
        };
        let places = list.iter().map(place).collect();
        Self {
            steps: DMatrix::from_row_slice(items.len(), items.len() + 1, &rows_among(chain, &items)),
            items,
            places,
        }
    }

    fn log_likelihood(&self, fault: f64) -> f64 {
        let (mut visits, mut sum) = (DMatrix::zeros(0, 0), 0.0);
        for &[from, to] in self.places.array_windows() {
            if from == visits.nrows() {
                visits = self.bordered(visits, 1.0 - fault);
            }
            let said = visits.nrows();
            let chance = visits.row(from).tr_dot(&self.steps.view((0, to), (said, 1)));
            sum += (if to < said { fault * chance } else { chance }).ln();
        }
        sum
    }

    /// The silent visits, once one more word has been said.
    fn bordered(&self, mut visits: DMatrix<f64>, silence: f64) -> DMatrix<f64> {
        let new = visits.nrows();
        let (inward, outward) =
            (self.steps.view((0, new), (new, 1)) * silence, self.steps.view((new, 0), (1, new)) * silence);
        let (column, row) = (&visits * inward, &outward * &visits);
        // The walk speaks with at least the chance of a fault, which rounding must not hide.
        let pivot = (1.0 - silence * self.steps[(new, new)] - outward.tr_dot(&column))
            .max(1.0 - silence)
            .max(f64::EPSILON);
        visits += &column * &row / pivot;
        let mut visits = visits.resize(new + 1, new + 1, pivot.recip());
        visits.view_mut((0, new), (new, 1)).copy_from(&(column / pivot));
        visits.view_mut((new, 0), (1, new)).copy_from(&(row / pivot));
        visits
    }
}

/// The log of the chance of the rest of a list, given its first item. With no `fault`, repeats are left out.
pub fn log_likelihood_with_fault(chain: &Chain, list: &[State], fault: f64) -> f64 {
    let list = Repeating::new(chain, list);
    if fault > 0.0 { list.log_likelihood(fault) } else { log_likelihood_after_first(chain, &list.items) }
}

/// The chance of a fault under which some lists are likeliest, by golden-section search. It is 0 if none has a repeat.
pub fn fit_fault(chain: &Chain, lists: &[Vec<State>]) -> f64 {
    let lists = Vec::from_iter(lists.iter().map(|list| Repeating::new(chain, list)));
    if lists.iter().all(|list| list.items.len() == list.places.len()) {
        return 0.0;
    }
    let score = |fault: f64| lists.iter().map(|list| list.log_likelihood(fault)).sum::<f64>();
    let (mut low, mut high) = (0.0, 1.0);
    while high - low > PRECISION {
        let reach = (high - low) * (std::f64::consts::GOLDEN_RATIO - 1.0);
        (low, high) =
            if score(high - reach) > score(low + reach) { (low, low + reach) } else { (high - reach, high) };
    }
    low.midpoint(high)
}
