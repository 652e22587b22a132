//! A hidden model's probabilities, in dense tables.

use super::{Hidden, Symbol};
use crate::chain::{Chain, State};
use crate::clock::Stream;
use crate::progress::Unsolved;

/// Each table is whole rows, and each row sums to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    pub(super) initial: Vec<f64>,
    pub(super) transitions: Vec<f64>,
    /// A row for each state.
    pub(super) emissions: Vec<f64>,
}

impl Parameters {
    /// The most hidden states. The tables are dense, and grow as the square of this.
    pub const MOST_STATES: usize = 2_000;
    /// The largest table of emissions: states times symbols.
    pub const MOST_EMISSIONS: usize = 10_000_000;

    /// Refuses a size past [`Self::MOST_STATES`] or [`Self::MOST_EMISSIONS`].
    pub(crate) fn check_size(states: usize, symbols: usize) -> Result<(), Unsolved> {
        if states > Self::MOST_STATES || states.saturating_mul(symbols) > Self::MOST_EMISSIONS {
            return Err(Unsolved::TooCostly);
        }
        Ok(())
    }

    /// The tables of a chain and its emissions. It fails if they would be too large.
    pub fn of(chain: &Chain, hidden: &Hidden) -> Result<Self, Unsolved> {
        Self::check_size(chain.len(), hidden.symbols.len())?;
        let moves = |from| chain.states().map(move |to| chain.probability(from, to));
        Ok(Self {
            initial: hidden.initial.to_vector(chain.len()),
            transitions: chain.states().flat_map(moves).collect(),
            emissions: chain.states().flat_map(|state| hidden.emission_row(state)).collect(),
        })
    }

    /// A model to start learning from, in which everything is possible. It has at least one state and
    /// one symbol. The chance of staying in a state is random too, so that some starts switch
    /// often and some seldom.
    pub fn random(states: usize, symbols: usize, stream: &mut Stream) -> Self {
        let (states, symbols, stay) = (states.max(1), symbols.max(1), 0.9 * stream.draw().value());
        let mut row = |length: usize| {
            let weights: Vec<f64> = (0..length).map(|_| 0.1 + stream.draw().value()).collect();
            let total: f64 = weights.iter().sum();
            weights.into_iter().map(move |weight| weight / total)
        };
        let mut transitions: Vec<f64> =
            (0..states).flat_map(|_| row(states)).map(|chance| chance * (1.0 - stay)).collect();
        transitions.iter_mut().step_by(states + 1).for_each(|chance| *chance += stay);
        let emissions = (0..states).flat_map(|_| row(symbols)).collect();
        Self { initial: vec![1.0 / states as f64; states], transitions, emissions }
    }

    /// The same model, with every state as likely as another to be the first.
    pub(crate) fn begun_anywhere(&self) -> Self {
        Self { initial: vec![1.0 / self.states() as f64; self.states()], ..self.clone() }
    }

    /// The number of hidden states, which is at least 1.
    pub fn states(&self) -> usize {
        self.initial.len()
    }

    /// The number of different symbols that can be emitted.
    pub fn symbols(&self) -> usize {
        self.emissions.len() / self.states()
    }

    /// The chance that a sequence begins in this state.
    pub fn initial(&self, state: State) -> f64 {
        self.initial[state.index()]
    }

    /// The chance that `to` is the next state after `from`.
    pub fn transition(&self, from: State, to: State) -> f64 {
        self.transitions[from.index() * self.states() + to.index()]
    }

    /// The chance that a visit to `state` emits `symbol`.
    pub fn emission(&self, state: State, symbol: Symbol) -> f64 {
        self.emissions[state.index() * self.symbols() + symbol.index()]
    }
}
