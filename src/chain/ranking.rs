//! The states of the highest value, under one rule for ties.

use super::{State, Stationary};

/// Equal values can differ by the order of their sums, so one within this ratio of another is tied.
const TIE: f64 = 1.0 - 1e-13;

/// The `count` of the `states` with the highest `value`, highest first. No value may be negative.
/// Values that differ only by rounding are tied, and ties go to the earlier state.
pub(crate) fn top_states(
    states: impl Iterator<Item = State>,
    count: usize,
    value: impl Fn(State) -> f64,
) -> Vec<State> {
    let higher = |a: &(f64, State), b: &(f64, State)| b.0.total_cmp(&a.0);
    let mut ranked: Vec<_> = states.map(|state| (value(state), state)).collect();
    if (1..ranked.len()).contains(&count) {
        let least = ranked.select_nth_unstable_by(count - 1, higher).1.0;
        ranked.retain(|&(value, _)| value >= least * TIE);
    }
    ranked.sort_unstable_by(higher);
    for tied in ranked.chunk_by_mut(|above, below| below.0 >= above.0 * TIE) {
        tied.sort_unstable_by_key(|&(_, state)| state);
    }
    ranked.into_iter().take(count).map(|(_, state)| state).collect()
}

/// All the `items`, highest first, under the same rule.
pub(crate) fn ranked<T>(items: Vec<T>, value: impl Fn(&T) -> f64) -> Vec<T> {
    let order = top_states(State::all(items.len()), items.len(), |place| value(&items[place.index()]));
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|place| items[place.index()].take()).collect()
}

impl Stationary {
    /// The `most` likeliest states, likeliest first, with ties in declared order.
    pub fn ranking(&self, most: usize) -> Vec<State> {
        let shares = self.shares();
        // Each of `most` runs of states has one at least this likely, so no less likely state can be among them.
        let runs = shares.chunks((shares.len() / most.max(1)).max(1)).take(most);
        let floor = runs.map(|run| run.iter().copied().fold(0.0, f64::max)).fold(1.0, f64::min) * TIE;
        let share = |state: State| shares[state.index()];
        top_states(State::all(shares.len()).filter(|&state| share(state) >= floor), most, share)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_differ_by_rounding_keep_their_declared_order() {
        let values = [0.0, 0.3, 0.1 + 0.2, 0.4, 0.0];
        for count in 0..7 {
            let top = top_states(State::all(5).rev(), count, |state| values[state.index()]);
            assert_eq!(top, [3, 1, 2, 0, 4].map(State::new)[..count.min(5)]);
        }
    }
}
