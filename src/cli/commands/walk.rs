//! `walklab walk`: the walk that the screen shows, as a path or as counts.

use std::borrow::Cow;

use crate::chain::{self, Rates, Tally};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table};
use crate::cli::source::SourceArguments;
use crate::cli::span::{Span, SpanFlags};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::clock::Process;
use crate::limits;
use crate::problem::Problem;
use crate::scenario::{Scenario, Trajectory};
use crate::sim::Journey;

#[derive(clap::Args)]
pub struct Walk {
    #[command(flatten)]
    span: SpanFlags,
    /// Where to start: a state, "uniform" or "stationary"
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    start: Option<String>,
    /// Count the visits to each state, or the share of time there, and keep no path
    #[arg(long)]
    counts: bool,
    #[command(flatten)]
    source: SourceArguments,
}

impl Walk {
    pub fn run(self, printer: &Printer) -> Outcome {
        let scenario: Scenario = self.source.load_timed(self.start.as_slice())?;
        let (seed, span) = (scenario.seed, self.span.of(&scenario)?);
        printer.note_seed(seed, scenario.has_fixed_seed);
        let steps = match span {
            Span::Steps(steps) => steps,
            Span::Time(time, rates) => return self.in_time(&scenario, rates, time, printer),
        };
        if self.counts {
            let finite = scenario.finite()?;
            return self.count(
                Tally(with_progress("solving", |progress| finite.walk(seed, progress))?),
                (steps, seed),
                printer,
            );
        }
        self.list(
            &*with_progress("solving", |progress| scenario.model.trajectory(seed, progress))?,
            scenario
                .finite()
                .is_ok_and(|finite| finite.hidden.as_ref().is_some_and(|hidden| hidden.is_normal())),
            (steps, seed),
            printer,
        )
    }

    fn list<'a>(
        &self,
        run: &'a dyn Trajectory,
        measures: bool,
        (steps, seed): (u64, u64),
        printer: &Printer,
    ) -> Outcome {
        let (rows, emits) = (|| run.rows(0..=steps), run.emits());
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

    fn in_time(&self, scenario: &Scenario, rates: &Rates, time: f64, printer: &Printer) -> Outcome {
        Problem::check_limit((rates.range()[0] * time) as u64, limits::DRAWN_STEPS, "jumps")?;
        let (finite, seed, names) = (scenario.finite()?, scenario.seed, rates.chain.names());
        let walk = rates.walk(
            &with_progress("solving", |progress| finite.start().resolve(&finite.chain, progress))?,
            seed,
            0,
        );
        let (stays, caption) = (|| rates.stays(&walk, time), format!("seed {seed}"));
        if !self.counts {
            let path = || Value::names(names, stays().map(|stay| stay.state));
            return printer.print(
                || object! { "seed" => seed, "path" => path(), "times" => Value::list(stays().map(|stay| stay.from)) },
                || vec![Table::new(&["path", "times"], ["t", "state"], stays().map(|stay| row![stay.from, names.name(stay.state)])).caption(caption)],
            );
        }
        let Journey { shares, .. } =
            with_progress("walking", |progress| Journey::until(rates, &walk, time, progress))?;
        let share = |state: chain::State| shares[state.index()];
        let rows = rates.chain.states().map(|state| row![names.name(state), share(state)]);
        printer.print(
            || object! { "seed" => seed, "shares" => Value::by_state(names, rates.chain.states(), share) },
            || vec![Table::new(&["shares"], ["state", "share of time"], rows).caption(caption)],
        )
    }

    fn count(&self, tally: Tally, (steps, seed): (u64, u64), printer: &Printer) -> Outcome {
        let (chain, names) = (tally.0.chain(), tally.0.chain().names());
        let visits = &with_progress("walking", |progress| tally.run(steps, progress))?;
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
