//! `walklab evolve`: the exact distribution from each start, and its distance to the long run.

use std::num::NonZeroU64;

use crate::chain::{Exact, Names, Run, Scalar, State};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::limits;
use crate::limits::check_memory;
use crate::problem::Problem;
use crate::scenario::Finite;
use crate::words::Language;

#[derive(clap::Args)]
pub struct Evolve {
    /// How many steps to take
    #[arg(long, value_name = "N", value_parser = step_count)]
    steps: u64,
    /// Where to start: a state, "uniform" or "stationary"; repeat it for more runs
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    start: Vec<String>,
    /// Also give the distribution at steps 0, K, 2K and so on
    #[arg(long, value_name = "K")]
    every: Option<NonZeroU64>,
    /// Give the distributions in exact fractions
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    source: SourceArguments,
}

impl Evolve {
    pub fn run(self, printer: &Printer) -> Outcome {
        Problem::check_limit(self.steps, limits::LISTED_STEPS, "steps, each with its distance,")?;
        if self.exact { self.evolve::<Exact>(printer) } else { self.evolve::<f64>(printer) }
    }

    fn evolve<W: Scalar>(&self, printer: &Printer) -> Outcome {
        let scenario = self.source.load_from::<W>(&self.start)?;
        let wants_shares =
            !self.start.is_empty() || self.every.is_some() || (self.exact && scenario.finite().is_ok());
        if let Some(distances) = scenario.model.known_distances().filter(|_| !wants_shares) {
            let distances = || distances().take(self.steps as usize + 1);
            return printer.print(
                || object! { "runs" => Value::list([object! { "distance" => Value::list(distances()) }]) },
                || {
                    vec![Table::new(
                        &["distance", "runs"],
                        ["t", "distance"],
                        distances().enumerate().map(|(step, distance)| row![step, distance]),
                    )]
                },
            );
        }
        let Finite { chain, starts, .. } = scenario.finite()?;
        // A run's list doubles as it grows.
        check_memory(self.steps, size_of::<f64>() as u64 * (starts.len() as u64 + 1), "steps")?;
        let kept = self
            .every
            .map_or(0, |every| (self.steps / every + 1).saturating_mul((chain.len() * starts.len()) as u64));
        Problem::check_limit(kept, limits::LISTED_STEPS, "probabilities to list")
            .map_err(|problem| problem.help("give a larger `--every`"))?;
        check_memory(kept, 3 * size_of::<f64>() as u64, "probabilities")?;
        let mut runs = Vec::new();
        for origin in starts {
            let run = with_progress("evolving", |progress| {
                chain.run_keeping(&origin.resolve(chain, progress)?, self.steps, self.every, progress)
            })?;
            if let Err(reason) = &run.distances {
                note(&format!("the distances are left out, since the long run is unknown: {reason}"));
            }
            runs.push((Language::English.origin(origin, chain.names()), run));
        }
        let names = chain.names();
        printer.print(
            || object! { "runs" => Value::list(runs.iter().map(|(start, run)| json(start, run, names))) },
            || self.tables(&runs, names),
        )
    }

    fn tables<'a, W: Scalar>(&self, runs: &'a [(String, Run<W>)], names: &'a Names) -> Vec<Table<'a>> {
        let headers = |first: &str| {
            [first.to_owned()].into_iter().chain(runs.iter().map(|(start, _)| format!("from {start}")))
        };
        let line = |first: Value<'a>, cell: &dyn Fn(&Run<W>) -> Value<'a>| {
            [first].into_iter().chain(runs.iter().map(|(_, run)| cell(run))).collect()
        };
        let last = State::all(names.len())
            .map(move |state| line(names.name(state).into(), &|run| Value::weight(&run.last[state.index()])));
        let distances = (0..=self.steps as usize).map(move |step| {
            line(step.into(), &|run| run.distances.as_ref().ok().map(|all| all[step]).into())
        });
        let tables = [
            Table::new(&["final", "runs"], headers("state"), last)
                .caption(format!("Probability at t = {}", self.steps)),
            Table::new(&["distance"], headers("t"), distances).caption("Distance to the long run"),
        ];
        self.every.map(|every| history(runs, every, names)).into_iter().chain(tables).collect()
    }
}

/// A row for each start and step, and a column for each state.
fn history<'a, W: Scalar>(runs: &'a [(String, Run<W>)], every: NonZeroU64, names: &'a Names) -> Table<'a> {
    let rows = runs.iter().flat_map(move |(start, run)| {
        let row = move |(kept, shares): (u64, &'a Vec<W>)| {
            row![&start[..], kept * every.get()].into_iter().chain(shares.iter().map(Value::weight)).collect()
        };
        (0..).zip(&run.history).map(row)
    });
    Table::new(&["history"], ["start".into(), "t".into()].into_iter().chain(names.iter()), rows)
        .caption("Probability, step by step")
}

fn json<'a, W: Scalar>(start: &'a str, run: &'a Run<W>, names: &'a Names) -> Value<'a> {
    let by_state = move |shares: &'a Vec<W>| {
        Value::by_state(names, State::all(names.len()), |state| Value::weight(&shares[state.index()]))
    };
    let usual = [
        ("start", start.into()),
        ("final", by_state(&run.last)),
        ("distance", run.distances.as_ref().ok().map(|all| Value::list(all.iter().copied())).into()),
    ];
    let history =
        (!run.history.is_empty()).then(|| ("history", Value::list(run.history.iter().map(by_state))));
    Value::object(usual.into_iter().chain(history))
}
