//! `walklab new`: a scenario to edit, from the template or from a source.

use std::path::PathBuf;

use super::deliver;
use crate::cli::Outcome;
use crate::cli::output::Format;
use crate::cli::source::{Reading, load};
use crate::formats::Problem;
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
    reading: Reading,
}

impl New {
    pub fn run(self, format: Format) -> Outcome {
        if self.file.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("toml")) {
            return Err(Problem::new("a scenario's name ends in .toml").in_file(self.file.display()).into());
        }
        let text = match &self.from {
            Some(source) => write_scenario(&load(source, self.reading.options())?, &self.file)?,
            None => TEMPLATE.to_owned(),
        };
        deliver(&self.file, self.force, format, |out| out.write_all(text.as_bytes()))
    }
}
