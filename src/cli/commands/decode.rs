//! `walklab decode`: the best path and the posteriors behind some symbols.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::chain::{Names, State};
use crate::cli::Outcome;
use crate::cli::flags::GapFlag;
use crate::cli::observed::{Observed, hidden_model};
use crate::cli::output::{Printer, Table};
use crate::cli::source::{SourceArguments, load_beside_file};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::Input;
use crate::models::hidden::{Decoding, Symbol};
use crate::scenario::Source;
use crate::words::numbers::tidy;

#[derive(clap::Args)]
pub struct Decode {
    #[command(flatten)]
    source: SourceArguments,
    /// Observed symbols or measurements: a sequence a line, a column, a table or FASTA
    file: PathBuf,
    /// Also give the probability of each state at each position
    #[arg(long)]
    posterior: bool,
    /// Give each stretch of one state, with its first and last positions
    #[arg(long)]
    segments: bool,
    #[command(flatten)]
    gaps: GapFlag,
}

impl Decode {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (options, settings) = self.source.flags.split();
        let scenario = load_beside_file(Source::find(&self.source.source)?, options, &settings)?;
        hidden_model(&scenario)?;
        let (observed, model) =
            Observed::of_model(&Input::open(&self.file)?, &self.gaps.added_to(settings), &scenario)?;
        let (states, sequences) = (scenario.finite()?.chain.names(), observed.sequences());
        let decode = || {
            let (paths, log_likelihood) =
                rayon::join(|| model.best_paths(&sequences), || model.log_likelihood(&sequences));
            let (paths, log_likelihood) = (paths?, log_likelihood?);
            let posteriors = self.posterior.then(|| model.posteriors(&sequences)).transpose()?;
            let has_segments = self.segments;
            Ok(Decoded {
                states,
                observed: &observed,
                sequences: &sequences,
                paths,
                posteriors,
                log_likelihood,
                has_segments,
            })
        };
        let decoded = with_progress("decoding", |_| decode()).map_err(|place| observed.explain(place))?;
        let tables = || match (self.segments, self.posterior) {
            (true, true) => vec![decoded.segments_table(), decoded.table()],
            (true, false) => vec![decoded.segments_table()],
            (false, _) => vec![decoded.table()],
        };
        printer.print(|| decoded.json(), tables)
    }
}

struct Decoded<'a> {
    states: &'a Names,
    observed: &'a Observed,
    sequences: &'a [&'a [Symbol]],
    paths: Vec<Decoding>,
    posteriors: Option<Vec<Vec<f64>>>,
    log_likelihood: f64,
    has_segments: bool,
}

/// Each stretch of one state, with its first and last positions, counted from 1.
fn segments(path: &[State]) -> impl Iterator<Item = (State, usize, usize)> {
    path.chunk_by(State::eq)
        .scan(0, |end, run| Some((run[0], std::mem::replace(end, *end + run.len()) + 1, *end)))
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
            let segment = |(state, from, to)| object! { "state" => self.states.name(state), "from" => from, "to" => to };
            let segments = self.has_segments.then(|| ("segments", Value::list(segments(path).map(segment))));
            let path = Value::names(self.states, path.iter().copied());
            Value::object(
                [("path", path), ("path_log_probability", Value::from(*log_probability))]
                    .into_iter()
                    .chain(posterior).chain(segments),
            )
        });
        object! { "log_likelihood" => self.log_likelihood, "sequences" => Value::list(entries) }
    }

    fn table(&self) -> Table<'_> {
        let row = move |index: usize, step: usize| {
            let (symbol, state) = (self.sequences[index][step], self.paths[index].0[step]);
            let mut row = row![index + 1, step + 1, self.observed.spelled(symbol), self.states.name(state)];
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
        Table::new(&["sequences"], headers, rows).caption(self.caption())
    }

    fn segments_table(&self) -> Table<'_> {
        let rows = (1usize..).zip(&self.paths).flat_map(move |(number, (path, _))| {
            segments(path)
                .map(move |(state, from, to)| row![number, self.states.name(state), from, to, to + 1 - from])
        });
        Table::new(&["segments"], ["sequence", "state", "from", "to", "length"], rows).caption(self.caption())
    }

    fn caption(&self) -> String {
        let best: f64 = self.paths.iter().map(|(_, log_probability)| log_probability).sum();
        format!(
            "log likelihood {}\nlog probability with the best path {}",
            tidy(self.log_likelihood, 10),
            tidy(best, 10)
        )
    }

    /// Empty unless the posteriors were asked for.
    fn shares(&self, sequence: usize, step: usize) -> &[f64] {
        let count = self.states.len();
        self.posteriors.as_ref().map_or(&[], |all| &all[sequence][step * count..][..count])
    }
}
