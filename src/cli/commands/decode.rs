//! `walklab decode`: the best path and the posteriors behind some symbols.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::chain::{Names, State};
use crate::cli::Outcome;
use crate::cli::flags::GapFlag;
use crate::cli::observed::Observed;
use crate::cli::output::{Printer, Table};
use crate::cli::source::{SourceArguments, load_beside_file};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::Vocabulary;
use crate::models::hidden::{Decoding, Impossible, Parameters, Symbol};
use crate::problem::{Problem, Result};
use crate::scenario::{Scenario, Source};
use crate::words::numbers::tidy;

#[derive(clap::Args)]
pub struct Decode {
    #[command(flatten)]
    source: SourceArguments,
    /// Observed symbols: a sequence a line, a column, a table or FASTA
    file: PathBuf,
    /// Also give the probability of each state at each position
    #[arg(long)]
    posterior: bool,
    #[command(flatten)]
    gaps: GapFlag,
}

impl Decode {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (options, settings) = self.source.flags.split();
        let scenario = load_beside_file(Source::find(&self.source.source)?, options, &settings)?;
        let (model, states, symbols) = hidden_model(&scenario)?;
        let observed =
            Observed::read(&self.file, &self.gaps.added_to(settings), Vocabulary::Symbols(Some(symbols)))?;
        let sequences = Symbol::sequences(observed.content.iter());
        let sequences: Vec<_> = sequences.iter().map(Vec::as_slice).collect();
        let decode = || {
            let (paths, log_likelihood) =
                rayon::join(|| model.best_paths(&sequences), || model.log_likelihood(&sequences));
            let (paths, log_likelihood) = (paths?, log_likelihood?);
            let posteriors = self.posterior.then(|| model.posteriors(&sequences)).transpose()?;
            Ok(Decoded { states, symbols, sequences: &sequences, paths, posteriors, log_likelihood })
        };
        let decoded =
            with_progress("decoding", |_| decode()).map_err(|place| explain(place, &observed, symbols))?;
        printer.print(|| decoded.json(), || vec![decoded.table()])
    }
}

/// A scenario's hidden model, with the names of its states and of its symbols.
pub(super) fn hidden_model(scenario: &Scenario) -> Result<(Parameters, &Names, &Names)> {
    let in_source = |problem: Problem| problem.in_file(scenario.source.name());
    let hidden = scenario.finite().ok().and_then(|finite| finite.hidden.as_ref()).ok_or_else(|| {
        in_source(
            Problem::new("this model emits no symbols")
                .help("add a `[hidden]` table, as in the `casino` preset"),
        )
    })?;
    let chain = &scenario.finite()?.chain;
    check_size(chain.len(), hidden.symbols.len()).map_err(in_source)?;
    Ok((Parameters::of(chain, hidden)?, chain.names(), &hidden.symbols))
}

pub(super) fn check_size(states: usize, symbols: usize) -> Result<()> {
    Problem::check_limit(states as u64, Parameters::MOST_STATES as u64, "hidden states")?;
    Problem::check_limit(
        states as u64 * symbols as u64,
        Parameters::MOST_EMISSIONS as u64,
        "pairs of a state and a symbol",
    )
}

/// Why a model cannot have emitted what was `observed`.
pub(super) fn explain(place: Impossible, observed: &Observed, symbols: &Names) -> Problem {
    let sequence = observed.content.iter().nth(place.sequence - 1).unwrap_or_default();
    let symbol = sequence
        .get(place.position - 1)
        .and_then(|&entry| spelled(Symbol::from_entry(entry), symbols))
        .unwrap_or_default();
    Problem::new(format!("{place}: no state that the model can be in there emits `{symbol}`"))
        .in_file(&observed.name)
}

/// `None` for a missing observation.
fn spelled(symbol: Symbol, symbols: &Names) -> Option<Cow<'_, str>> {
    (symbol != Symbol::MISSING).then(|| symbol.name(symbols))
}

struct Decoded<'a> {
    states: &'a Names,
    symbols: &'a Names,
    sequences: &'a [&'a [Symbol]],
    paths: Vec<Decoding>,
    posteriors: Option<Vec<Vec<f64>>>,
    log_likelihood: f64,
}

impl Decoded<'_> {
    fn json(&self) -> Value<'_> {
        let entries = self.paths.iter().enumerate().map(move |(index, (path, log_probability))| {
            let shares = move |step| {
                let shares = self.shares(index, step);
                Value::by_state(self.states, State::all(shares.len()), move |state| shares[state.index()])
            };
            let posterior =
                self.posteriors.is_some().then(|| ("posterior", Value::list((0..path.len()).map(shares))));
            let path = Value::names(self.states, path.iter().copied());
            Value::object(
                [("path", path), ("path_log_probability", Value::from(*log_probability))]
                    .into_iter()
                    .chain(posterior),
            )
        });
        object! { "log_likelihood" => self.log_likelihood, "sequences" => Value::list(entries) }
    }

    fn table(&self) -> Table<'_> {
        let row = move |index: usize, step: usize| {
            let (symbol, state) = (self.sequences[index][step], self.paths[index].0[step]);
            let mut row = row![index + 1, step + 1, spelled(symbol, self.symbols), self.states.name(state)];
            row.extend(self.shares(index, step).iter().map(|&share| Value::from(share)));
            row
        };
        let rows = self
            .sequences
            .iter()
            .enumerate()
            .flat_map(move |(index, symbols)| (0..symbols.len()).map(move |step| row(index, step)));
        let shares =
            self.states.iter().filter(|_| self.posteriors.is_some()).map(|name| format!("P({name})").into());
        let headers =
            ["sequence", "position", "observation", "state"].map(Cow::from).into_iter().chain(shares);
        let best: f64 = self.paths.iter().map(|(_, log_probability)| log_probability).sum();
        Table::new(&["sequences"], headers, rows).caption(format!(
            "log likelihood {}\nlog probability with the best path {}",
            tidy(self.log_likelihood, 10),
            tidy(best, 10)
        ))
    }

    /// Empty unless the posteriors were asked for.
    fn shares(&self, sequence: usize, step: usize) -> &[f64] {
        let count = self.states.len();
        self.posteriors.as_ref().map_or(&[], |all| &all[sequence][step * count..][..count])
    }
}
