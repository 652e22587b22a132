//! The `memory` commands, one module each.

mod compare;
mod infer;
mod recall;
mod score;
mod study;

use crate::cli::Outcome;
use crate::cli::output::{Printer, Table};
use crate::cli::value::Value;
use crate::models::memory::Profile;

#[derive(clap::Args)]
pub struct Memory {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Simulate lists, by censoring a walk
    Recall(recall::Recall),
    /// Score people's lists: clusters, switches, repeats, response times and likelihood
    Score(score::Score),
    /// Estimate each person's network from their lists
    Infer(infer::Infer),
    /// Measure each person's network, and summarize each group
    Compare(compare::Compare),
}

impl Memory {
    pub fn run(self, printer: &Printer) -> Outcome {
        match self.command {
            Command::Recall(command) => command.run(printer),
            Command::Score(command) => command.run(printer),
            Command::Infer(command) => command.run(printer),
            Command::Compare(command) => command.run(printer),
        }
    }
}

fn profile_entries(profile: &Profile) -> impl Iterator<Item = (String, Option<f64>)> + use<> {
    Profile::POSITIONS.map(|position| position.to_string()).into_iter().zip(profile.ratios())
}

/// `{position: ratio}`
fn profile_json<'a>(profile: &Profile) -> Value<'a> {
    Value::object(profile_entries(profile))
}

fn profile_table<'a>(profile: &Profile) -> Table<'a> {
    let rows = profile_entries(profile).map(|(position, ratio)| row![position, ratio]);
    Table::new(&["profile"], ["position", "ratio"], rows)
        .caption("response time around a switch, over the list's mean")
}

/// Named values that are a row of a table, or an object in JSON.
type Record<'a> = Vec<(&'a str, Value<'a>)>;

/// A table of records that have the same names.
fn record_table<'a>(
    keys: &'static [&'static str],
    records: impl Iterator<Item = Record<'a>> + 'a,
) -> Table<'a> {
    let mut records = records.peekable();
    let headers: Vec<&str> = records.peek().into_iter().flatten().map(|field| field.0).collect();
    Table::new(keys, headers, records.map(|record| record.into_iter().map(|field| field.1).collect()))
}
