//! `walklab export`: a model in another program's format.

use std::path::PathBuf;

use crate::cli::Outcome;
use crate::cli::destination::{Destination, MODEL, extension};
use crate::cli::output::Printer;
use crate::cli::source::{SourceArguments, print_notes};
use crate::formats::{self, ExportFormat};
use crate::scenario::write_scenario;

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
        let (scenario, mut notes) = (self.source.load()?, Vec::new());
        let inputs = [scenario.files(), vec![self.source.source.clone()]].concat();
        let destination = Destination::new(&self.output, self.force, &inputs)?;
        match kind {
            None => destination.write_text(&write_scenario(&scenario, &self.output)?)?,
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
