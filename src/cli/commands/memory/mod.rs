//! The `memory` commands, one module each.

mod compare;
mod infer;
mod measures;
mod rank;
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
    /// Measure each person's network, and test whether the groups differ
    Compare(compare::Compare),
    /// Ask whether a network's PageRank predicts which items people name
    Rank(rank::Rank),
}

impl Memory {
    pub fn run(self, printer: &Printer) -> Outcome {
        match self.command {
            Command::Recall(command) => command.run(printer),
            Command::Score(command) => command.run(printer),
            Command::Infer(command) => command.run(printer),
            Command::Compare(command) => command.run(printer),
            Command::Rank(command) => command.run(printer),
        }
    }
}

/// `{position: x}`
fn by_position<'a, T: Into<Value<'a>> + 'a>(values: [T; 5]) -> Value<'a> {
    Value::object(Profile::POSITIONS.map(|position| position.to_string()).into_iter().zip(values))
}

fn profile_json<'a>(profile: &Profile) -> Record<'a> {
    vec![
        ("profile", by_position(profile.ratios())),
        ("profile_errors", by_position(profile.errors())),
        ("profile_counts", by_position(profile.counts())),
    ]
}

fn profile_table<'a>(profile: &Profile) -> Table<'a> {
    let (ratios, errors, counts) = (profile.ratios(), profile.errors(), profile.counts());
    let row = move |(place, position): (usize, isize)| {
        row![position.to_string(), ratios[place], errors[place].map(Value::rounded), counts[place]]
    };
    Table::new(
        &["profile"],
        ["position", "ratio", "standard error", "lists"],
        Profile::POSITIONS.into_iter().enumerate().map(row),
    )
    .caption("response time around a switch, over the list's mean")
}

/// For clap: the chance of saying a word again.
fn fault(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance)).ok_or("give a chance from 0 to 1")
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
