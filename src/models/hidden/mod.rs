//! Hidden Markov models: each state of a walk emits a symbol, and only the symbols are seen.
//!
//! The first observation is emitted by the initial state.

mod arithmetic;
mod inference;
mod learning;
mod parameters;
mod symbol;
mod trellis;

use std::sync::Arc;

pub use self::inference::{Decoding, Impossible};
pub use self::learning::{Learned, Learner, LearningError};
pub use self::parameters::Parameters;
pub use self::symbol::Symbol;
use crate::chain::{Adjacency, Names, RowSampler, Start, State};
use crate::clock::{Draws, Purpose};

/// What a chain needs to become a hidden model.
#[derive(Debug)]
pub struct Hidden {
    /// The names of all that can be emitted.
    pub symbols: Arc<Names>,
    /// The distribution of the state that emits the first symbol.
    pub initial: Start,
    /// A row of weights for each state. None is empty.
    emissions: Adjacency,
    sampler: RowSampler,
}

impl Hidden {
    pub(crate) fn new(symbols: Names, emissions: Adjacency, initial: Start) -> Self {
        Self { symbols: Arc::new(symbols), sampler: RowSampler::new(&emissions), emissions, initial }
    }

    /// The chance that a visit to `state` emits `symbol`.
    pub fn emission(&self, state: State, symbol: Symbol) -> f64 {
        self.emissions.weight(state, symbol.entry()) / self.emissions.row_total(state)
    }

    /// The chance of each symbol from a state.
    pub fn emission_row(&self, state: State) -> impl Iterator<Item = f64> + '_ {
        let total = self.emissions.row_total(state);
        Symbol::all(self.symbols.len())
            .map(move |symbol| self.emissions.weight(state, symbol.entry()) / total)
    }

    /// What the first lane's walker emits, given its state and its step.
    pub fn emitter(&self, seed: u64) -> impl Fn(State, u64) -> Symbol + '_ {
        let draws = Draws::new(seed, 0, Purpose::Emission);
        move |state, step| {
            Symbol::from_entry(self.sampler.pick(&self.emissions, state, draws.at(step)).unwrap_or_default())
        }
    }
}
