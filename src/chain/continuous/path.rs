//! One walker in continuous time. Its jumps and its waits are drawn by their number, so any time can be retraced.

use super::Rates;
use crate::chain::{Start, State, Walk};
use crate::limits;

/// One visit to a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stay {
    /// Where the walker is.
    pub state: State,
    /// When it arrives.
    pub from: f64,
    /// When it leaves, which is infinite if it never does.
    pub until: f64,
}

impl Rates {
    /// The states that the walker of a `lane` jumps through.
    pub fn walk(&self, start: &Start, seed: u64, lane: usize) -> Walk {
        Walk::new(self.jumps.clone(), start, seed, lane)
    }

    /// The stays of one of these [walks](Self::walk) that begin by a `time`.
    pub fn stays<'a>(&'a self, walk: &'a Walk, time: f64) -> impl Iterator<Item = Stay> + 'a {
        let (waits, mut clock) = (walk.side_draws(), 0.0);
        walk.path(limits::STEPS).zip(0..).map_while(move |(state, number)| {
            let (from, rate) = (clock, self.jumps.links().row_total(state));
            clock += if rate > 0.0 { -(-waits.at(number).value()).ln_1p() / rate } else { f64::INFINITY };
            (from <= time).then_some(Stay { state, from, until: clock })
        })
    }

    /// The least and the greatest of the states' total rates.
    pub fn range(&self) -> [f64; 2] {
        let totals = self.chain.states().map(|state| self.total(state));
        [totals.clone().fold(f64::MAX, f64::min), totals.fold(0.0, f64::max)]
    }
}
