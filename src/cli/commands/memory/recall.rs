//! `walklab memory recall`: lists from a censored walk.

use std::sync::Arc;

use rayon::prelude::*;

use super::{profile_json, profile_table};
use crate::chain::{Chain, State};
use crate::cli::Outcome;
use crate::cli::output::{Format, Printer, Table, note};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::limits;
use crate::models::memory::{Memory, Profile, Report};
use crate::problem::{Problem, Result};
use crate::scenario::{Scenario, find_state};

/// Lists are made this many at a time, so that any number fits in memory.
const BATCH: usize = 1_024;

#[derive(clap::Args)]
pub struct Recall {
    /// How many lists to simulate
    #[arg(long, value_name = "N", default_value = "1", value_parser = step_count, conflicts_with = "path")]
    lists: u64,
    /// How many steps each walk takes
    #[arg(long, value_name = "T", value_parser = step_count, required_unless_present = "path", conflicts_with = "path")]
    steps: Option<u64>,
    /// Censor this walk, given as names with commas between them
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    path: Vec<String>,
    /// A state, "uniform" or "stationary"
    #[arg(long, value_name = "S", conflicts_with = "path")]
    start: Option<String>,
    /// The chance that a word which the walk comes back to is said again
    #[arg(long, value_name = "F", value_parser = super::fault, conflicts_with = "path")]
    fault: Option<f64>,
    #[command(flatten)]
    source: SourceArguments,
}

impl Recall {
    pub fn run(self, printer: &Printer) -> Outcome {
        let scenario: Scenario = self.source.load_from(self.start.as_slice())?;
        let finite = scenario.finite()?;
        let (chain, seed) = (&finite.chain, scenario.seed);
        let missing = || {
            Problem::new("this has no [memory] table")
                .help("try the preset `memory-search`")
                .in_file(scenario.source.name())
        };
        let mut memory = Memory::clone(finite.memory.as_ref().ok_or_else(missing)?);
        memory.fault = self.fault.unwrap_or(memory.fault);
        let memory = &Arc::new(memory);
        let Some(steps) = self.steps else {
            let reports = memory.censor(given_path(&self.path, chain)?).reports;
            return print(|| [reports.clone()].into_iter(), memory, &scenario, printer);
        };
        Problem::check_limit(
            self.lists.saturating_mul(steps.max(1)),
            limits::STEPS,
            "steps, over all the lists,",
        )?;
        if memory.fault > 0.0 {
            Problem::check_limit(steps, Memory::LAST_FAULTY_STEP, "steps of a walk with faults")?;
        }
        printer.note_seed(seed, scenario.has_fixed_seed);
        let (start, count) = (
            &with_progress("solving", |progress| finite.start().resolve(chain, progress))?,
            self.lists as usize,
        );
        let batch = |first: usize| -> Vec<_> {
            (first..count.min(first + BATCH))
                .into_par_iter()
                .map(|index| memory.list(chain, start, seed, index, steps))
                .collect()
        };
        print(|| (0..count).step_by(BATCH).flat_map(batch), memory, &scenario, printer)
    }
}

fn given_path(names: &[String], chain: &Chain) -> Result<Vec<State>> {
    let path = names.iter().map(|name| find_state(chain.names(), name.trim())).collect::<Result<Vec<_>>>()?;
    if let Err(place) = chain.log_probability(&path) {
        note(&format!("the walk itself could never step from `{}` to `{}`", names[place - 1], names[place]));
    }
    Ok(path)
}

fn print<'a, L: Iterator<Item = Vec<Report>> + 'a>(
    lists: impl Fn() -> L,
    memory: &Memory,
    scenario: &'a Scenario,
    printer: &Printer,
) -> Outcome {
    let names = scenario.finite()?.chain.names();
    let profile = with_progress("walking", |_| {
        if printer.format == Format::Csv { Profile::default() } else { memory.profile(lists()) }
    });
    let list = move |reports: Vec<Report>| {
        object! {
            "items" => Value::names(names, reports.clone().into_iter().map(|report| report.state)),
            "times" => Value::list(reports.clone().into_iter().map(|report| report.time)),
            "irts" => Value::list(reports.into_iter().map(|report| report.response_time)),
        }
    };
    let rows = move |(reports, number): (Vec<Report>, u64)| {
        reports.into_iter().map(move |report| {
            row!["model", number, names.name(report.state), report.response_time, report.time]
        })
    };
    printer.print(
        || {
            Value::object(
                [("seed", scenario.seed.into()), ("lists", Value::list(lists().map(list)))]
                    .into_iter()
                    .chain(profile_json(&profile)),
            )
        },
        || {
            vec![
                Table::new(
                    &["lists"],
                    ["id", "listnum", "item", "rt", "time"],
                    lists().zip(1..).flat_map(rows),
                )
                .caption(format!("seed {}", scenario.seed)),
                profile_table(&profile),
            ]
        },
    )
}
