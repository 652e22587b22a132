//! `walklab export`: a model in another program's format.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::chain::Rates;
use crate::cli::Outcome;
use crate::cli::destination::{Destination, MODEL, extension};
use crate::cli::output::Printer;
use crate::cli::source::{SourceArguments, print_notes};
use crate::formats::{self, ExportFormat, escape_formula, write_csv_row};
use crate::problem::Problem;
use crate::scenario::write_scenario;

/// A generator is written whole, zeros and all.
const MOST_STATES: u64 = 4_000;

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    source: SourceArguments,
    /// The file to write: .toml, .csv, .graphml, .mtx or .dot
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, printer: &Printer) -> Outcome {
        let kind = ExportFormat::of_extension(extension(&self.output, MODEL)?);
        let (scenario, mut notes) = (self.source.load_timed(&[])?, Vec::new());
        let inputs = [scenario.files(), vec![self.source.source.clone()]].concat();
        let destination = Destination::new(&self.output, self.force, &inputs)?;
        match kind {
            None => destination.write_text(&write_scenario(&scenario, &self.output)?)?,
            Some(kind)
                if let Some(rates) = scenario.finite().ok().and_then(|finite| finite.rates.as_ref()) =>
            {
                if kind != ExportFormat::Csv {
                    return Err(Problem::new("this format would make rates into weights")
                        .help("write .toml or .csv")
                        .into());
                }
                Problem::check_limit(rates.chain.len() as u64, MOST_STATES, "states in a generator")?;
                destination.write(|out| write_generator(rates, out))?;
            }
            Some(kind) => {
                let finite = scenario.finite()?;
                let export = formats::Export::new(&finite.chain, finite.kind.has_probabilities(), kind)?;
                destination.write(|out| export.write(out, &mut notes))?;
            }
        }
        print_notes(&notes);
        destination.report(printer)
    }
}

fn write_generator(rates: &Rates, out: &mut dyn Write) -> io::Result<()> {
    let (states, name) =
        (rates.chain.states(), |state| escape_formula(&rates.chain.names().name(state)).into_owned());
    write_csv_row(out, [String::new()].into_iter().chain(states.clone().map(name)))?;
    states.clone().try_for_each(|from| {
        write_csv_row(
            out,
            [name(from)].into_iter().chain(states.clone().map(|to| rates.entry(from, to).to_string())),
        )
    })
}
