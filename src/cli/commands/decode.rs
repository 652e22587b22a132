//! `walklab decode`: the best path and the posteriors behind some symbols.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::chain::{Names, State};
use crate::cli::Outcome;
use crate::cli::output::{Format, Table};
use crate::cli::source::{SourceArguments, print_notes};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Input, Problem, Result, Sequences, Vocabulary};
use crate::models::hidden::{Decoding, Impossible, Parameters, Symbol};
use crate::scenario::Scenario;
use crate::words::numbers::tidy;

#[derive(clap::Args)]
pub struct Decode {
    #[command(flatten)]
    source: SourceArguments,
    /// Sequences of symbols, one a line
    file: PathBuf,
    /// Also give the probability of each state at each position
    #[arg(long)]
    posterior: bool,
}

impl Decode {
    pub fn run(self, format: Format) -> Outcome {
        let scenario: Scenario = self.source.load()?;
        let (model, states, symbols) = hidden_model(&scenario)?;
        let observed = Observed::read(&self.file, Vocabulary::Symbols(symbols))?;
        let sequences = observed.sequences();
        let decode = || {
            let (paths, log_likelihood) =
                rayon::join(|| model.best_paths(&sequences), || model.log_likelihood(&sequences));
            let (paths, log_likelihood) = (paths?, log_likelihood?);
            let posteriors = self.posterior.then(|| model.posteriors(&sequences)).transpose()?;
            Ok(Decoded { states, symbols, sequences: &sequences, paths, posteriors, log_likelihood })
        };
        let decoded =
            with_progress("decoding", |_| decode()).map_err(|place| observed.explain(place, symbols))?;
        format.print(|| decoded.json(), || vec![decoded.table()])
    }
}

/// A scenario's hidden model, with the names of its states and of its symbols.
pub(super) fn hidden_model(scenario: &Scenario) -> Result<(Parameters, &Names, &Names)> {
    let in_source = |problem: Problem| problem.in_file(scenario.source.name());
    let hidden = scenario.hidden.as_ref().ok_or_else(|| {
        in_source(
            Problem::new("this model emits no symbols")
                .help("add a `[hidden]` table, as in the `casino` preset"),
        )
    })?;
    let chain = scenario.require_chain()?;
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

/// A file of symbols.
pub(super) struct Observed {
    pub name: String,
    pub content: Sequences,
}

impl Observed {
    pub fn read(path: &Path, vocabulary: Vocabulary) -> Result<Self> {
        let input = Input::open(path)?;
        let content = with_progress("reading", |_| Sequences::read(&input, vocabulary))?;
        print_notes(&content.notes);
        Ok(Self { name: input.name().to_owned(), content })
    }

    pub fn sequences(&self) -> Vec<&[Symbol]> {
        self.content.iter().collect()
    }

    pub fn explain(&self, place: Impossible, symbols: &Names) -> Problem {
        let symbol = symbols.name(self.sequences()[place.sequence - 1][place.position - 1]);
        Problem::new(format!("{place}: no state that the model can be in there emits `{symbol}`"))
            .in_file(&self.name)
    }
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
            let mut row = row![index + 1, step + 1, self.symbols.name(symbol), self.states.name(state)];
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
        Table::new(headers, rows).caption(format!(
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
