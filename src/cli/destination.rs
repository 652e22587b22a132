//! The file that a command writes.

use std::io::{self, Write};
use std::path::Path;

use same_file::Handle;

use super::Outcome;
use super::output::{Printer, Table};
use crate::formats::{check_writable, write_file};
use crate::problem::{Problem, Result};

pub struct Destination<'a> {
    path: &'a Path,
    force: bool,
}

impl<'a> Destination<'a> {
    /// Fails now if the file could not be written later, or is one of the command's `inputs`.
    pub fn new(path: &'a Path, force: bool, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        // Opening a named pipe would wait for its other end.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let handle = |input: &Path| if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
        if open(path)
            .is_some_and(|own| inputs.iter().any(|input| handle(input.as_ref()).as_ref() == Some(&own)))
        {
            let problem = Problem::new("this file is the command's own input, so it is not replaced");
            return Err(problem.help("write to another name").in_file(path.display()));
        }
        check_writable(path, force).map(|()| Self { path, force })
    }

    pub fn path(&self) -> &'a Path {
        self.path
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write_file(self.path, self.force, write)
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    /// Prints the file's name, for a command that has no other result.
    pub fn report(&self, printer: &Printer) -> Outcome {
        let name = self.path.to_string_lossy();
        printer.print(
            || object! { "written" => &*name },
            || vec![Table::new(&["written"], ["written"], [row![&*name]])],
        )
    }
}

/// A path's extension in lower case, which must be one of those `allowed`. `""` allows none at all.
pub fn extension(path: &Path, allowed: &[&'static str]) -> Result<&'static str> {
    let own = path.extension().unwrap_or_default();
    allowed.iter().copied().find(|extension| own.eq_ignore_ascii_case(extension)).ok_or_else(|| {
        let endings: Vec<_> =
            allowed.iter().filter(|ending| !ending.is_empty()).map(|ending| format!(".{ending}")).collect();
        Problem::new("walklab cannot write this kind of file here")
            .help(format!("end its name in {}", endings.join(" or ")))
            .in_file(path.display())
    })
}

pub const SCENARIO: &[&str] = &["toml", ""];
/// A scenario, or one of the [formats of other programs](crate::formats::ExportFormat).
pub const MODEL: &[&str] = &["toml", "csv", "graphml", "mtx", "dot", "gv"];
