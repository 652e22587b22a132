//! `walklab fit`: the likeliest chain for some sequences.

use std::path::PathBuf;

use crate::chain::{Names, State};
use crate::cli::Outcome;
use crate::cli::output::{Format, Table, note};
use crate::cli::source::print_notes;
use crate::cli::value::Value;
use crate::formats::{Input, Problem, Sequences, Vocabulary, write_file};
use crate::models::fit::fit;
use crate::network::Network;
use crate::scenario::write_fitted;

#[derive(clap::Args)]
pub struct Fit {
    /// Sequences of states, one a line
    file: PathBuf,
    /// Also write the chain as a scenario
    #[arg(short, long, value_name = "SCENARIO")]
    output: Option<PathBuf>,
    /// Replace the scenario if it exists
    #[arg(long)]
    force: bool,
}

impl Fit {
    pub fn run(self, format: Format) -> Outcome {
        let (input, mut names) = (Input::open(&self.file)?, Names::default());
        let sequences = Sequences::read(&input, Vocabulary::Open(&mut names))?;
        print_notes(&sequences.notes);
        let chain = &fit(names, sequences.iter());
        let (names, counts) = (chain.names(), chain.links());
        if counts.arc_count() == 0 {
            let problem =
                Problem::new("no item follows another, so there is nothing to count").in_file(input.name());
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
        if let Some(path) = &self.output {
            write_file(path, self.force, |out| out.write_all(write_fitted(chain, input.name()).as_bytes()))?;
        }
        let counted =
            |from| Value::object(counts.row(from).map(|(to, count)| (names.name(to), count as u64)));
        let chances = |from| Value::object(chain.moves(from).map(|(to, chance)| (names.name(to), chance)));
        let steps =
            chain.states().flat_map(|from| chain.moves(from).map(move |(to, chance)| (from, to, chance)));
        let rows = steps.map(|(from, to, chance)| {
            row![names.name(from), names.name(to), counts.weight(from, to) as u64, chance]
        });
        format.print(
            || {
                object! {
                    "counts" => Value::by_state(names, chain.states(), counted),
                    "transitions" => Value::by_state(names, chain.states(), chances),
                    "no_data" => Value::names(names, no_data.iter().copied()),
                }
            },
            || vec![Table::new(["from", "to", "count", "probability"], rows)],
        )
    }
}
