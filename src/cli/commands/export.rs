//! `walklab export`: a model in another program's format.

use std::path::PathBuf;

use super::deliver;
use crate::cli::Outcome;
use crate::cli::output::Format;
use crate::cli::source::{SourceArguments, print_notes};
use crate::formats::{self, ExportFormat, Problem};
use crate::scenario::{Model, write_scenario};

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
    pub fn run(self, format: Format) -> Outcome {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if extension == "toml" {
            let text = write_scenario(&self.source.load()?, &self.output)?;
            return deliver(&self.output, self.force, format, |out| out.write_all(text.as_bytes()));
        }
        let kind = ExportFormat::of_extension(&extension).ok_or_else(|| {
            Problem::new("the file's name does not say what to write")
                .help("end it in .toml, .csv, .graphml, .mtx or .dot")
                .in_file(self.output.display())
        })?;
        let (scenario, mut notes) = (self.source.load()?, Vec::new());
        let export =
            formats::Export::new(scenario.require_chain()?, matches!(scenario.model, Model::Chain), kind)?;
        deliver(&self.output, self.force, format, |out| export.write(out, &mut notes))?;
        print_notes(&notes);
        Ok(())
    }
}
