//! `walklab walk`: the walk that the screen shows, as a path or as counts.

use std::borrow::Cow;

use crate::chain::{self, Tally};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::clock::Process;
use crate::scenario::{Scenario, Trajectory};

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
        printer.note_seed(seed, scenario.has_fixed_seed);
        if self.counts {
            let finite = scenario.finite()?;
            return self.count(
                Tally(with_progress("solving", |progress| finite.walk(seed, progress))?),
                seed,
                printer,
            );
        }
        self.list(
            &*with_progress("solving", |progress| scenario.model.trajectory(seed, progress))?,
            scenario
                .finite()
                .is_ok_and(|finite| finite.hidden.as_ref().is_some_and(|hidden| hidden.is_normal())),
            seed,
            printer,
        )
    }

    fn list<'a>(&self, run: &'a dyn Trajectory, measures: bool, seed: u64, printer: &Printer) -> Outcome {
        let (rows, emits) = (|| run.rows(0..=self.steps), run.emits());
        let seen = move |text: Cow<'a, str>| match text.parse::<f64>().ok().filter(|_| measures) {
            Some(number) => Value::from(number),
            None => Value::from(text),
        };
        let json = || {
            let path = [("seed", seed.into()), ("path", Value::list(rows().map(|row| row.state)))];
            let symbols = emits
                .then(|| ("observations", Value::list(rows().flat_map(|row| row.observation).map(seen))));
            Value::object(path.into_iter().chain(symbols))
        };
        let tables = || {
            let lines = (0u64..).zip(rows()).map(|(step, row)| match row.observation {
                Some(symbol) => row![step, row.state, seen(symbol)],
                None => row![step, row.state],
            });
            let table = match emits {
                true => Table::new(&["path", "observations"], ["t", "state", "observation"], lines),
                false => Table::new(&["path"], ["t", "state"], lines),
            };
            vec![table.caption(format!("seed {seed}"))]
        };
        printer.print(json, tables)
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
