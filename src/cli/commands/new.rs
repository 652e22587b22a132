//! `walklab new`: a scenario to edit, from the template or from a source.

use std::path::PathBuf;

use crate::cli::Outcome;
use crate::cli::destination::{Destination, SCENARIO, extension};
use crate::cli::flags::{SourceFlags, refuse_without_source};
use crate::cli::output::Printer;
use crate::cli::source::load;
use crate::scenario::{TEMPLATE, write_scenario};

#[derive(clap::Args)]
pub struct New {
    /// The scenario file to write
    file: PathBuf,
    /// Begin from this preset or file
    #[arg(long, value_name = "SOURCE")]
    from: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: SourceFlags,
}

impl New {
    pub fn run(self, printer: &Printer) -> Outcome {
        extension(&self.file, SCENARIO)?;
        let (text, inputs) = match &self.from {
            Some(source) => {
                let scenario = load(source, self.flags.options())?;
                (write_scenario(&scenario, &self.file)?, [scenario.files(), vec![source.clone()]].concat())
            }
            None => refuse_without_source(&self.flags.options(), "--from")
                .map(|()| (TEMPLATE.to_owned(), Vec::new()))?,
        };
        let destination = Destination::new(&self.file, self.force, &inputs)?;
        destination.write_text(&text)?;
        destination.report(printer)
    }
}
