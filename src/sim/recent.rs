//! The exact distribution, with a few states' chances at each of the latest steps.

use std::collections::VecDeque;
use std::ops::Range;

use crate::chain::Evolution;
use crate::clock::{Cost, Process};

/// As many steps as a tall panel has rows.
const KEPT: u64 = 20;

#[derive(Clone)]
pub struct Recent {
    pub evolution: Evolution,
    /// The places of the states whose chances are kept.
    pub watched: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    pub now: Vec<f64>,
    /// A step and the watched states' chances, oldest first.
    pub latest: VecDeque<(u64, Vec<f64>)>,
}

impl Process for Recent {
    type State = Rows;

    fn start(&self) -> Rows {
        let now = self.evolution.start();
        Rows { latest: [(0, now[self.watched.clone()].to_vec())].into(), now }
    }

    fn advance(&self, rows: &mut Rows, from: u64, to: u64) {
        let first = from.max(to.saturating_sub(KEPT));
        self.evolution.advance(&mut rows.now, from, first);
        for step in first + 1..=to {
            self.evolution.advance(&mut rows.now, step - 1, step);
            rows.latest.push_back((step, rows.now[self.watched.clone()].to_vec()));
        }
        rows.latest.retain(|row| row.0 + KEPT > to);
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        self.evolution.cost(from, to) + 200.0 * (to - from).min(KEPT) as Cost
    }

    fn state_bytes(&self) -> usize {
        self.evolution.state_bytes() + KEPT as usize * (32 + 8 * self.watched.len())
    }
}
