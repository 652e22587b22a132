//! A value of the state, summed along a walk.

use std::sync::Arc;

use crate::chain::{State, Walk};
use crate::clock::{Cost, Process};

#[derive(Clone)]
pub struct Averaging {
    pub walk: Walk,
    /// One for each state.
    pub values: Arc<[f64]>,
}

/// The start counts, as it does among a walk's visits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sum {
    pub here: State,
    total: f64,
    visits: u64,
}

impl Sum {
    pub fn average(&self) -> f64 {
        self.total / self.visits as f64
    }
}

impl Process for Averaging {
    type State = Sum;

    fn start(&self) -> Sum {
        Sum { here: self.walk.first(), total: self.values[self.walk.first().index()], visits: 1 }
    }

    fn advance(&self, sum: &mut Sum, from: u64, to: u64) {
        sum.here = self.walk.run(sum.here, from, to, |state| sum.total += self.values[state.index()]);
        sum.visits = to + 1;
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        3.0 * self.walk.cost(from, to)
    }

    fn state_bytes(&self) -> usize {
        size_of::<Sum>()
    }
}
