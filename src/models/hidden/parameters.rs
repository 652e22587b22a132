//! A hidden model's probabilities, in dense tables.

use std::sync::Arc;

use super::normal::Measuring;
use super::{Bell, Hidden, Observation, Symbol};
use crate::chain::{Chain, State};
use crate::clock::Stream;
use crate::progress::Unsolved;

/// Each table is whole rows, and each row sums to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    pub(super) initial: Vec<f64>,
    pub(super) transitions: Vec<f64>,
    pub(super) emissions: Emissions,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Emissions {
    /// A row for each state.
    Table(Vec<f64>),
    Normal(Measuring),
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

    /// The tables of a chain and its emissions. It fails if they would be too large. A model that emits numbers
    /// has no symbols until it is [given the values](Self::measuring).
    pub fn of(chain: &Chain, hidden: &Hidden) -> Result<Self, Unsolved> {
        Self::check_size(chain.len(), hidden.symbols.len())?;
        let moves = |from| chain.states().map(move |to| chain.probability(from, to));
        Ok(Self {
            initial: hidden.initial.to_vector(chain.len()),
            transitions: chain.states().flat_map(moves).collect(),
            emissions: match hidden.is_normal() {
                true => Emissions::Normal(Measuring {
                    bells: hidden.bells.clone(),
                    values: Arc::default(),
                    is_collapsed: false,
                }),
                false => {
                    Emissions::Table(chain.states().flat_map(|state| hidden.emission_row(state)).collect())
                }
            },
        })
    }

    /// The same model, in which symbol `k` is the number `values[k]`. One that emits symbols stays as it is.
    pub fn measuring(mut self, values: Arc<[f64]>) -> Self {
        if let Emissions::Normal(measuring) = &mut self.emissions {
            measuring.values = values;
        }
        self
    }

    /// What a walker has emitted as symbols, and the model that those are the symbols of.
    pub(crate) fn seeing(&self, observations: impl Iterator<Item = Observation>) -> (Self, Vec<Symbol>) {
        let mut values = Vec::new();
        let symbol = |observation| match observation {
            Observation::Symbol(symbol) => symbol,
            Observation::Measurement(value) => {
                values.push(value);
                Symbol::new(values.len() - 1)
            }
        };
        let symbols = observations.map(symbol).collect();
        (self.clone().measuring(values.into()), symbols)
    }

    /// As [`Self::random`], for a model that emits numbers such as these `values`.
    pub fn random_normal(states: usize, values: Arc<[f64]>, stream: &mut Stream) -> Self {
        let model = Self::random(states, 1, stream);
        Self { emissions: Emissions::Normal(Measuring::random(model.states(), values, stream)), ..model }
    }

    /// A random model of the same size and kind.
    pub(crate) fn guessed(&self, stream: &mut Stream) -> Self {
        match &self.emissions {
            Emissions::Table(_) => Self::random(self.states(), self.symbols(), stream),
            Emissions::Normal(Measuring { values, .. }) => {
                Self::random_normal(self.states(), values.clone(), stream)
            }
        }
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
        let emissions = Emissions::Table((0..states).flat_map(|_| row(symbols)).collect());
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
        match &self.emissions {
            Emissions::Table(chances) => chances.len() / self.states(),
            Emissions::Normal(measuring) => measuring.values.len(),
        }
    }

    /// Each state's distribution, if the model emits numbers. Otherwise it is empty.
    pub fn bells(&self) -> &[Bell] {
        if let Emissions::Normal(measuring) = &self.emissions { &measuring.bells } else { &[] }
    }

    /// Whether learning has shrunk a state onto one value, where only a floor holds its deviation above 0.
    pub fn is_collapsed(&self) -> bool {
        matches!(&self.emissions, Emissions::Normal(measuring) if measuring.is_collapsed)
    }

    /// How many of its numbers are free, once each row sums to 1.
    pub fn free_parameters(&self) -> usize {
        let emitted = if self.bells().is_empty() { self.symbols() - 1 } else { 2 };
        self.states() * (self.states() + emitted) - 1
    }

    /// The chance that a sequence begins in this state.
    pub fn initial(&self, state: State) -> f64 {
        self.initial[state.index()]
    }

    /// The chance that `to` is the next state after `from`.
    pub fn transition(&self, from: State, to: State) -> f64 {
        self.transitions[from.index() * self.states() + to.index()]
    }

    /// The chance that a visit to `state` emits `symbol`, or the density at its number.
    pub fn emission(&self, state: State, symbol: Symbol) -> f64 {
        match &self.emissions {
            Emissions::Table(chances) => chances[state.index() * self.symbols() + symbol.index()],
            Emissions::Normal(Measuring { bells, values, .. }) => {
                bells[state.index()].log_density()(values[symbol.index()]).exp()
            }
        }
    }
}
