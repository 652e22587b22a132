//! Hidden Markov models: each state of a walk emits a symbol or a number, and only those are seen.
//!
//! The first observation is emitted by the initial state.

mod arithmetic;
mod inference;
mod learning;
mod normal;
mod parameters;
mod symbol;
mod trellis;
mod update;

use std::borrow::Cow;
use std::sync::Arc;

pub use self::inference::{Decoding, Impossible};
pub use self::learning::{Learned, Learner, LearningError};
pub use self::normal::Bell;
pub use self::parameters::Parameters;
pub use self::symbol::Symbol;
use crate::chain::{Adjacency, Names, RowSampler, Start, State};
use crate::clock::{Draws, Purpose};

/// What is seen at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Observation {
    /// One of the model's symbols.
    Symbol(Symbol),
    /// A number from the state's [`Bell`].
    Measurement(f64),
}

/// What a chain needs to become a hidden model.
#[derive(Debug)]
pub struct Hidden {
    /// The names of all that can be emitted. It is empty if the model emits numbers.
    pub symbols: Arc<Names>,
    /// The distribution of the state that emits first.
    pub initial: Start,
    /// For a model that emits numbers, each state's distribution. Otherwise it is empty.
    pub bells: Vec<Bell>,
    /// For a model that emits symbols, a row of weights for each state. None is empty.
    emissions: Adjacency,
    sampler: RowSampler,
}

impl Hidden {
    pub(crate) fn new(symbols: Names, emissions: Adjacency, initial: Start) -> Self {
        Self {
            symbols: Arc::new(symbols),
            sampler: RowSampler::new(&emissions),
            emissions,
            initial,
            bells: Vec::new(),
        }
    }

    pub(crate) fn normal(bells: Vec<Bell>, initial: Start) -> Self {
        Self { bells, ..Self::new(Names::default(), Adjacency::default(), initial) }
    }

    /// Whether it emits numbers, and not symbols.
    pub fn is_normal(&self) -> bool {
        !self.bells.is_empty()
    }

    /// The chance that a visit to `state` emits `symbol`, which must be one of its own.
    pub fn emission(&self, state: State, symbol: Symbol) -> f64 {
        self.emissions.weight(state, symbol.entry()) / self.emissions.row_total(state)
    }

    /// The chance of each symbol from a state.
    pub fn emission_row(&self, state: State) -> impl Iterator<Item = f64> + '_ {
        let total = if self.is_normal() { 1.0 } else { self.emissions.row_total(state) };
        Symbol::all(self.symbols.len())
            .map(move |symbol| self.emissions.weight(state, symbol.entry()) / total)
    }

    /// What the first lane's walker emits, given its state and its step.
    pub fn emitter(&self, seed: u64) -> impl Fn(State, u64) -> Observation + '_ {
        let draws = Draws::new(seed, 0, Purpose::Emission);
        move |state, step| match self.bells.get(state.index()) {
            Some(bell) => Observation::Measurement(bell.pick(draws.at(step))),
            None => {
                let entry = self.sampler.pick(&self.emissions, state, draws.at(step));
                Observation::Symbol(Symbol::from_entry(entry.unwrap_or_default()))
            }
        }
    }

    /// An observation as a file has it.
    pub fn name(&self, observation: Observation) -> Cow<'_, str> {
        match observation {
            Observation::Symbol(symbol) => symbol.name(&self.symbols),
            Observation::Measurement(value) => format!("{value:?}").into(),
        }
    }
}
