//! The file of observations that `score`, `decode` and `learn` read, and the hidden model that it is set against.

use std::borrow::Cow;
use std::sync::Arc;

use super::source::print_notes;
use super::waiting::with_progress;
use crate::chain::Names;
use crate::formats::{Input, Sequences, Settings, Vocabulary, measurements};
use crate::models::hidden::{Hidden, Impossible, Parameters, Symbol};
use crate::problem::{Problem, Result};
use crate::scenario::Scenario;

/// Each pair of a state and a different number has a density, which is held in a few tables.
const MOST_DENSITIES: u64 = 100_000_000;

/// What some hidden states have emitted.
pub struct Observed {
    pub name: String,
    /// Of the symbols. A measurement is named by its text.
    pub names: Arc<Names>,
    sequences: Vec<Vec<Symbol>>,
}

impl Observed {
    /// Reads the file and prints its notes.
    pub fn read(input: &Input, settings: &Settings, vocabulary: Vocabulary) -> Result<Self> {
        let content = with_progress("reading", |_| Sequences::read(input, settings, vocabulary))?;
        print_notes(&content.notes);
        Ok(Self {
            name: input.name().to_owned(),
            sequences: Symbol::sequences(content.iter()),
            names: Arc::new(content.names),
        })
    }

    /// As [`Self::read`], for a scenario's hidden model. Gives that too, ready for these observations.
    pub fn of_model(input: &Input, settings: &Settings, scenario: &Scenario) -> Result<(Self, Parameters)> {
        let (hidden, chain) = (hidden_model(scenario)?, &scenario.finite()?.chain);
        check_size(chain.len(), hidden.symbols.len())
            .map_err(|problem| problem.in_file(scenario.source.name()))?;
        let model = Parameters::of(chain, hidden)?;
        if !hidden.is_normal() {
            let observed = Self::read(input, settings, Vocabulary::Symbols(Some(&hidden.symbols)))?;
            return Ok((Self { names: hidden.symbols.clone(), ..observed }, model));
        }
        let observed = Self::read(input, settings, Vocabulary::Measurements)?;
        let values = observed.values(chain.len())?;
        Ok((observed, model.measuring(values)))
    }

    pub fn sequences(&self) -> Vec<&[Symbol]> {
        self.sequences.iter().map(Vec::as_slice).collect()
    }

    /// The number that each symbol stands for, for a model of so many `states`.
    pub fn values(&self, states: usize) -> Result<Arc<[f64]>> {
        Problem::check_limit(
            states as u64 * self.names.len() as u64,
            MOST_DENSITIES,
            "pairs of a state and a number",
        )
        .and_then(|()| Ok(measurements(&self.names)?.into()))
        .map_err(|problem| problem.in_file(&self.name))
    }

    /// `None` for a missing observation.
    pub fn spelled(&self, symbol: Symbol) -> Option<Cow<'_, str>> {
        (symbol != Symbol::MISSING).then(|| symbol.name(&self.names))
    }

    /// Why a model cannot have emitted them.
    pub fn explain(&self, place: Impossible) -> Problem {
        let symbol =
            self.sequences.get(place.sequence - 1).and_then(|sequence| sequence.get(place.position - 1));
        let symbol = symbol.and_then(|&symbol| self.spelled(symbol)).unwrap_or_default();
        Problem::new(format!("{place}: no state that the model can be in there emits `{symbol}`"))
            .in_file(&self.name)
    }
}

pub fn hidden_model(scenario: &Scenario) -> Result<&Arc<Hidden>> {
    scenario.finite().ok().and_then(|finite| finite.hidden.as_ref()).ok_or_else(|| {
        let problem = Problem::new("this model emits no symbols")
            .help("add a `[hidden]` table, as in the `casino` preset");
        problem.in_file(scenario.source.name())
    })
}

pub fn check_size(states: usize, symbols: usize) -> Result<()> {
    Problem::check_limit(states as u64, Parameters::MOST_STATES as u64, "hidden states")?;
    let pairs = states as u64 * symbols as u64;
    Problem::check_limit(pairs, Parameters::MOST_EMISSIONS as u64, "pairs of a state and a symbol")
}
