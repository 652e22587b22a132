//! `walklab walk`: the walk that the screen shows, as a path or as counts.

use std::borrow::Cow;

use crate::chain::{self, Tally};
use crate::cli::Outcome;
use crate::cli::output::{Format, Printer, Table, note};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::clock::Process;
use crate::models::hidden::Hidden;
use crate::scenario::Scenario;

#[derive(clap::Args)]
pub struct Walk {
    /// How many steps to take
    #[arg(long, value_name = "N", value_parser = step_count)]
    steps: u64,
    /// Where to start: a state, "uniform" or "stationary"
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    start: Option<String>,
    /// Count the visits to each state, and keep no path
    #[arg(long)]
    counts: bool,
    #[command(flatten)]
    source: SourceArguments,
}

impl Walk {
    pub fn run(self, printer: &Printer) -> Outcome {
        let scenario: Scenario = self.source.load_from(self.start.as_slice())?;
        let seed = scenario.seed;
        if printer.format == Format::Csv && !scenario.has_fixed_seed {
            note(&format!("the seed is {seed}"));
        }
        if let Some(shuffle) = scenario.shuffle().filter(|_| scenario.chain.is_none() && !self.counts) {
            return print_path(
                || {
                    shuffle
                        .orders(seed)
                        .map(|order| shuffle.name(&order).into())
                        .take(self.steps as usize + 1)
                },
                seed,
                printer,
            );
        }
        let chain = scenario.require_chain()?;
        let start = with_progress("solving", |progress| scenario.starts[0].resolve(chain, progress))?;
        let (walk, names) = (chain::Walk::new(chain.clone(), &start, seed, 0), chain.names());
        if self.counts {
            return self.count(Tally(walk), seed, printer);
        }
        match &scenario.hidden {
            Some(hidden) => self.emit(&walk, hidden, seed, printer),
            None => print_path(|| walk.path(self.steps).map(|state| names.name(state)), seed, printer),
        }
    }

    fn emit(&self, walk: &chain::Walk, hidden: &Hidden, seed: u64, printer: &Printer) -> Outcome {
        let (names, emit) = (walk.chain().names(), &hidden.emitter(seed));
        let steps = || (0..).zip(walk.path(self.steps));
        let symbol = move |(step, state)| emit(state, step).name(&hidden.symbols);
        let rows = steps().map(|(step, state)| row![step, names.name(state), symbol((step, state))]);
        printer.print(
            || {
                object! {
                    "seed" => seed,
                    "path" => Value::names(names, walk.path(self.steps)),
                    "observations" => Value::list(steps().map(symbol)),
                }
            },
            || {
                vec![
                    Table::new(&["path", "observations"], ["t", "state", "observation"], rows)
                        .caption(format!("seed {seed}")),
                ]
            },
        )
    }

    fn count(&self, tally: Tally, seed: u64, printer: &Printer) -> Outcome {
        let (chain, names) = (tally.0.chain(), tally.0.chain().names());
        let visits = &with_progress("walking", |progress| tally.run(self.steps, progress))?;
        let count = |state: chain::State| visits.counts[state.index()];
        let rows = chain.states().map(|state| row![names.name(state), count(state), visits.share(state)]);
        printer.print(
            || object! { "seed" => seed, "counts" => Value::by_state(names, chain.states(), count) },
            || {
                vec![
                    Table::new(&["counts"], ["state", "visits", "share"], rows)
                        .caption(format!("seed {seed}")),
                ]
            },
        )
    }
}

fn print_path<'a, P: Iterator<Item = Cow<'a, str>> + 'a>(
    path: impl Fn() -> P,
    seed: u64,
    printer: &Printer,
) -> Outcome {
    printer.print(
        || object! { "seed" => seed, "path" => Value::list(path()) },
        || {
            vec![
                Table::new(
                    &["path"],
                    ["t", "state"],
                    path().enumerate().map(|(step, name)| row![step, name]),
                )
                .caption(format!("seed {seed}")),
            ]
        },
    )
}
