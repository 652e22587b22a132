//! `walklab evolve`: the exact distribution from each start, and its distance to the long run.

use std::num::NonZeroU64;

use crate::chain::{Exact, Names, Rates, Run, Scalar, State};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::SourceArguments;
use crate::cli::span::{Span, SpanFlags};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::limits;
use crate::limits::check_memory;
use crate::problem::Problem;
use crate::scenario::{Finite, Origin, Scenario};
use crate::words::Language;

#[derive(clap::Args)]
pub struct Evolve {
    #[command(flatten)]
    span: SpanFlags,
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
        Problem::check_limit(
            self.span.steps.unwrap_or(0),
            limits::LISTED_STEPS,
            "steps, each with its distance,",
        )?;
        if self.exact {
            let scenario = self.source.load_timed::<Exact>(&self.start)?;
            return match self.span.of(&scenario)? {
                Span::Steps(steps) => self.evolve(&scenario, steps, printer),
                Span::Time(..) => Err(Problem::new("the chances at a time have no exact fractions")
                    .help("leave out --exact")
                    .into()),
            };
        }
        let scenario = self.source.load_timed::<f64>(&self.start)?;
        match self.span.of(&scenario)? {
            Span::Steps(steps) => self.evolve(&scenario, steps, printer),
            Span::Time(time, rates) => self.at_time(scenario.finite()?, rates, time, printer),
        }
    }

    fn at_time(&self, finite: &Finite, rates: &Rates, time: f64, printer: &Printer) -> Outcome {
        self.every.iter().try_for_each(|_| finite.require_steps("--every"))?;
        let (chain, names) = (&finite.chain, finite.chain.names());
        let run = |origin: &Origin| {
            let last = with_progress("evolving", |progress| {
                rates.distribution(&origin.resolve(chain, progress)?, time, progress)
            });
            last.map(|last| (Language::English.origin(origin, names), last))
        };
        let runs = &finite.starts.iter().map(run).collect::<Result<Vec<_>, _>>()?;
        let json = runs.iter().map(|(start, last)| {
            object! { "start" => &start[..], "final" => Value::by_state(names, chain.states(), |state| last[state.index()]) }
        });
        let headers =
            ["state".to_owned()].into_iter().chain(runs.iter().map(|(start, _)| format!("from {start}")));
        let row = |state: State| {
            [names.name(state).into()]
                .into_iter()
                .chain(runs.iter().map(|run| run.1[state.index()].into()))
                .collect()
        };
        printer.print(
            || object! { "runs" => Value::list(json) },
            || {
                vec![
                    Table::new(&["final", "runs"], headers, chain.states().map(row))
                        .caption(format!("Probability at t = {time}")),
                ]
            },
        )
    }

    fn evolve<W: Scalar>(&self, scenario: &Scenario<W>, steps: u64, printer: &Printer) -> Outcome {
        let wants_shares =
            !self.start.is_empty() || self.every.is_some() || (self.exact && scenario.finite().is_ok());
        if let Some(distances) = scenario.model.known_distances().filter(|_| !wants_shares) {
            let distances = || distances().take(steps as usize + 1);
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
        check_memory(steps, size_of::<f64>() as u64 * (starts.len() as u64 + 1), "steps")?;
        let kept = self
            .every
            .map_or(0, |every| (steps / every + 1).saturating_mul((chain.len() * starts.len()) as u64));
        Problem::check_limit(kept, limits::LISTED_STEPS, "probabilities to list")
            .map_err(|problem| problem.help("give a larger `--every`"))?;
        check_memory(kept, 3 * size_of::<f64>() as u64, "probabilities")?;
        let mut runs = Vec::new();
        for origin in starts {
            let run = with_progress("evolving", |progress| {
                chain.run_keeping(&origin.resolve(chain, progress)?, steps, self.every, progress)
            })?;
            if let Err(reason) = &run.distances {
                note(&format!("the distances are left out, since the long run is unknown: {reason}"));
            }
            runs.push((Language::English.origin(origin, chain.names()), run));
        }
        let names = chain.names();
        printer.print(
            || object! { "runs" => Value::list(runs.iter().map(|(start, run)| json(start, run, names))) },
            || self.tables(&runs, steps, names),
        )
    }

    fn tables<'a, W: Scalar>(
        &self,
        runs: &'a [(String, Run<W>)],
        steps: u64,
        names: &'a Names,
    ) -> Vec<Table<'a>> {
        let headers = |first: &str| {
            [first.to_owned()].into_iter().chain(runs.iter().map(|(start, _)| format!("from {start}")))
        };
        let line = |first: Value<'a>, cell: &dyn Fn(&Run<W>) -> Value<'a>| {
            [first].into_iter().chain(runs.iter().map(|(_, run)| cell(run))).collect()
        };
        let last = State::all(names.len())
            .map(move |state| line(names.name(state).into(), &|run| Value::weight(&run.last[state.index()])));
        let distances = (0..=steps as usize).map(move |step| {
            line(step.into(), &|run| run.distances.as_ref().ok().map(|all| all[step]).into())
        });
        let tables = [
            Table::new(&["final", "runs"], headers("state"), last)
                .caption(format!("Probability at t = {steps}")),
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
