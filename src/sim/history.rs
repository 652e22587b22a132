//! The Markov property, counted: what follows one state, split by what came before it.

use std::collections::BTreeMap;

use crate::chain::{State, Walk};
use crate::clock::{Cost, Process};

#[derive(Clone)]
pub struct History {
    pub walk: Walk,
    pub today: State,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Successors {
    latest: (Option<State>, State),
    /// Visits to `today`, counted by the state before it and then by the state after it.
    pub counts: BTreeMap<State, BTreeMap<State, u64>>,
}

impl Process for History {
    type State = Successors;

    fn start(&self) -> Successors {
        Successors { latest: (None, self.walk.first()), counts: BTreeMap::new() }
    }

    fn advance(&self, Successors { latest, counts }: &mut Successors, from: u64, to: u64) {
        self.walk.run(latest.1, from, to, |next| {
            if let Some(yesterday) = latest.0.filter(|_| latest.1 == self.today) {
                *counts.entry(yesterday).or_default().entry(next).or_default() += 1;
            }
            *latest = (Some(latest.1), next);
        });
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        4.0 * self.walk.cost(from, to)
    }

    fn state_bytes(&self) -> usize {
        32 * (self.walk.chain().links().degree(self.today) + 1).pow(2).min(1 << 18)
    }
}
