//! One module a command.

pub mod analyze;
pub mod check;
pub mod completions;
pub mod decode;
pub mod evolve;
pub mod export;
pub mod fit;
pub mod generate;
pub mod hit;
pub mod learn;
pub mod list;
pub mod memory;
pub mod network;
pub mod new;
pub mod open;
pub mod rank;
pub mod report;
pub mod schema;
pub mod score;
pub mod snapshot;
pub mod stationary;
pub mod walk;

use std::io::{self, Write};
use std::path::Path;

use super::Outcome;
use super::output::{Format, Table};
use crate::formats::write_file;

/// Writes a command's file, and reports that as its result.
fn deliver(
    path: &Path,
    force: bool,
    format: Format,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Outcome {
    write_file(path, force, write)?;
    let name = path.to_string_lossy();
    format.print(|| object! { "written" => &*name }, || vec![Table::new(["written"], [row![&*name]])])
}
