//! `walklab fit`: the likeliest chain for some sequences.

use std::path::PathBuf;

use crate::chain::State;
use crate::cli::Outcome;
use crate::cli::destination::{Destination, SCENARIO, extension};
use crate::cli::flags::{FileFlags, GapFlag};
use crate::cli::observed::Observed;
use crate::cli::output::{Printer, Table, note};
use crate::cli::value::Value;
use crate::formats::Vocabulary;
use crate::models::fit::fit;
use crate::network::Network;
use crate::problem::Problem;
use crate::scenario::write_fitted;

#[derive(clap::Args)]
pub struct Fit {
    /// Observed states: a sequence a line, a column, a table or FASTA
    file: PathBuf,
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

impl Fit {
    pub fn run(self, printer: &Printer) -> Outcome {
        let destination =
            |path| extension(path, SCENARIO).and_then(|_| Destination::new(path, self.force, &[&self.file]));
        let destination = self.output.as_deref().map(destination).transpose()?;
        let observed =
            Observed::read(&self.file, &self.gaps.added_to(self.flags.settings()), Vocabulary::States(None))?;
        let sequences = &observed.content;
        // A few values that keep coming back, such as grades, are states.
        if 2 * sequences.names.len() > sequences.iter().map(<[State]>::len).sum() {
            observed
                .refuse_measurements("state", "put them in a few classes, such as low, middle and high")?;
        }
        let chain = &fit(sequences.names.clone(), sequences.counted());
        let (names, counts) = (chain.names(), chain.links());
        if counts.arc_count() == 0 {
            let problem =
                Problem::new("no item follows another, so there is nothing to count").in_file(&observed.name);
            return Err(problem.help("separate the items with spaces, commas, semicolons or tabs").into());
        }
        let no_data: Vec<State> = Network::of_chain(chain).dead_ends().collect();
        if let Some(&first) = no_data.first() {
            note(&format!(
                "states that are never left are made absorbing ({} in all, the first `{}`)",
                no_data.len(),
                names.name(first)
            ));
        }
        if let Some(destination) = destination {
            destination.write_text(&write_fitted(chain, &observed.name))?;
        }
        let counted =
            |from| Value::object(counts.row(from).map(|(to, count)| (names.name(to), count as u64)));
        let chances = |from| Value::object(chain.moves(from).map(|(to, chance)| (names.name(to), chance)));
        let steps =
            chain.states().flat_map(|from| chain.moves(from).map(move |(to, chance)| (from, to, chance)));
        let rows = steps.map(|(from, to, chance)| {
            row![names.name(from), names.name(to), counts.weight(from, to) as u64, chance]
        });
        printer.print(
            || {
                object! {
                    "counts" => Value::by_state(names, chain.states(), counted),
                    "transitions" => Value::by_state(names, chain.states(), chances),
                    "no_data" => Value::names(names, no_data.iter().copied()),
                }
            },
            || vec![Table::new(&["counts", "transitions"], ["from", "to", "count", "probability"], rows)],
        )
    }
}
