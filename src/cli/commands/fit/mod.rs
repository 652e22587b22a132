//! `walklab fit`: the likeliest chain for some sequences, and how far to trust it.

mod findings;
mod rates;
mod summary;

use std::cell::LazyCell;
use std::path::PathBuf;

use self::findings::Findings;
use crate::chain::State;
use crate::cli::Outcome;
use crate::cli::destination::{Destination, SCENARIO, extension};
use crate::cli::flags::{FileFlags, GapFlag};
use crate::cli::output::{Format, Printer, Table, note};
use crate::cli::source::{print_notes, smoothing};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Counted, Input};
use crate::models::fit::{self, Counter, Estimate, Level};
use crate::scenario::write_fitted;

#[derive(clap::Args)]
pub struct Fit {
    /// Observed states: a sequence a line, a column, a table or FASTA
    file: PathBuf,
    /// Estimate rates, from a long table of the times at which states were entered
    #[arg(long, conflicts_with_all = ["order", "smoothing", "seed", "gaps"])]
    continuous: bool,
    /// How many items the next one depends on
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=Counter::HIGHEST_ORDER as i64))]
    order: u8,
    /// Add this to every count, so that no step is impossible
    #[arg(long, value_name = "A", default_value = "0", value_parser = smoothing)]
    smoothing: f64,
    /// The share of intervals that should hold the truth
    #[arg(long, default_value = "0.95", value_parser = level)]
    level: Level,
    /// Fix the draws behind the long run's intervals
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also write the chain as a scenario
    #[arg(short, long, value_name = "SCENARIO")]
    output: Option<PathBuf>,
    /// Replace the scenario if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    flags: FileFlags,
    #[command(flatten)]
    gaps: GapFlag,
}

fn level(text: &str) -> Result<Level, &'static str> {
    text.parse().ok().and_then(Level::new).ok_or("expected a number between 0 and 1, such as 0.95")
}

impl Fit {
    pub fn run(self, printer: &Printer) -> Outcome {
        let destination =
            |path| extension(path, SCENARIO).and_then(|_| Destination::new(path, self.force, &[&self.file]));
        let destination = self.output.as_deref().map(destination).transpose()?;
        let (input, settings) = (Input::open(&self.file)?, self.gaps.added_to(self.flags.settings()));
        if self.continuous {
            return rates::run(&input, &settings, self.level, destination, printer);
        }
        let counted = &with_progress("reading", |_| Counted::read(&input, &settings, self.order.into()))?;
        print_notes(&counted.notes);
        let fit = &fit::Fit::new(&counted.windows, &counted.names, self.smoothing)
            .map_err(|problem| problem.in_file(input.name()))?;
        if let Some(first) = fit.never_left().next().filter(|_| self.smoothing == 0.0) {
            let (count, first) = (fit.never_left().count(), fit.chain.names().name(first));
            note(&format!(
                "states that are never left are made absorbing ({count} in all, the first `{first}`)"
            ));
        }
        if let Some(destination) = destination {
            destination.write_text(&write_fitted(&fit.chain, input.name()))?;
        }
        // A CSV of the counts alone does not wait for the rest.
        let findings = LazyCell::new(|| {
            with_progress("testing", |progress| Findings::of(counted, fit, self.level, self.seed, progress))
        });
        let tables = || match printer.format {
            Format::Csv if !printer.has_table() => vec![self.steps(fit)],
            _ => {
                let steps =
                    self.steps(fit).caption(summary::sentences(counted, fit, &findings).join("\n") + "\n ");
                [steps].into_iter().chain(findings.tables(fit)).collect()
            }
        };
        printer.print(|| Value::object(self.json(fit).into_iter().chain(findings.json(fit))), tables)
    }

    fn json<'a>(&self, fit: &'a fit::Fit) -> [(&'static str, Value<'a>); 8] {
        let (names, level) = (fit.chain.names(), self.level);
        let each = |part: fn(Estimate) -> Value<'a>| {
            let row = move |from| {
                Value::object(fit.estimates(from, level).map(move |(to, own)| (names.name(to), part(own))))
            };
            Value::by_state(names, fit.chain.states(), row)
        };
        let counts =
            |from| Value::object(fit.counts.row(from).map(|(to, count)| (names.name(to), count as u64)));
        [
            ("counts", Value::by_state(names, fit.chain.states(), counts)),
            ("transitions", each(|estimate| estimate.chance.into())),
            ("no_data", Value::names(names, fit.never_left())),
            ("standard_errors", each(|estimate| estimate.standard_error.into())),
            ("intervals", each(|estimate| Value::list(estimate.interval))),
            ("level", level.share().into()),
            ("seed", self.seed.into()),
            ("log_likelihood", fit.log_likelihood().into()),
        ]
    }

    fn steps<'a>(&self, fit: &'a fit::Fit) -> Table<'a> {
        let (names, level) = (fit.chain.names(), self.level);
        let row = move |from: State| {
            fit.estimates(from, level).map(
                move |(to, Estimate { count, chance, standard_error, interval })| {
                    let mut row = row![names.name(from), names.name(to), count as u64, chance];
                    row.extend([standard_error, interval[0], interval[1]].map(Value::rounded));
                    row
                },
            )
        };
        let headers = ["from", "to", "count", "probability", "standard error", "low", "high"];
        Table::new(
            &["counts", "transitions", "standard_errors", "intervals"],
            headers,
            fit.chain.states().flat_map(row),
        )
    }
}
