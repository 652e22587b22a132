//! `walklab list`: the presets.

use crate::cli::Outcome;
use crate::cli::output::{Printer, Table};
use crate::cli::value::Value;
use crate::scenario::PRESETS;

#[derive(clap::Args)]
pub struct List;

impl List {
    pub fn run(self, printer: &Printer) -> Outcome {
        let presets = || PRESETS.iter().map(|preset| (preset.name, preset.title().english));
        printer.print(
        || object! { "presets" => Value::list(presets().map(|(name, title)| object! { "name" => name, "title" => title })) },
        || vec![Table::new(&["presets"], ["name", "title"], presets().map(|(name, title)| row![name, title]))],
    )
    }
}
