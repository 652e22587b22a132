//! Hidden Markov models: each state of a walk emits a symbol, and only the symbols are seen.
//!
//! The first observation is emitted by the initial state.

use std::sync::Arc;

use crate::chain::{Adjacency, Names, RowSampler, Start, State};
use crate::clock::{Draws, Purpose};

/// A place among the symbols. They are numbered and named as states are.
pub type Symbol = State;

/// What a chain needs to become a hidden model.
#[derive(Debug)]
pub struct Hidden {
    pub symbols: Arc<Names>,
    pub initial: Start,
    /// A row of weights for each state. None is empty.
    emissions: Adjacency,
    sampler: RowSampler,
}

impl Hidden {
    pub fn new(symbols: Names, emissions: Adjacency, initial: Start) -> Self {
        Self { symbols: Arc::new(symbols), sampler: RowSampler::new(&emissions), emissions, initial }
    }

    pub fn emission(&self, state: State, symbol: Symbol) -> f64 {
        self.emissions.weight(state, symbol) / self.emissions.row_total(state)
    }

    /// What the first lane's walker emits, given its state and its step.
    pub fn emitter(&self, seed: u64) -> impl Fn(State, u64) -> Symbol + '_ {
        let draws = Draws::new(seed, 0, Purpose::Emission);
        move |state, step| self.sampler.pick(&self.emissions, state, draws.at(step)).unwrap_or_default()
    }
}
