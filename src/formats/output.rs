//! What every writer shares: files that are written whole, and names that stay text.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::is_missing_mark;
use crate::problem::{Problem, ProblemKind, Result};

/// Without this at its start, Excel reads a CSV file in the local code page.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Writes a file whole or not at all. One that exists is replaced only if `replace` is set.
pub fn write_file(
    path: &Path,
    replace: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let attempt = || -> io::Result<()> {
        // Replacing a link would leave the file that it points to as it was.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.metadata().is_ok_and(|file| !replace || !file.is_file()) {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        // On Linux the draft has no name until it is whole, so an interruption leaves nothing behind.
        let mut writer = BufWriter::new(AtomicWriteFile::open(&path)?);
        write(&mut writer)?;
        let draft = writer.into_inner()?;
        // Another program may have taken the name meanwhile.
        if !replace && path.symlink_metadata().is_ok() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        draft.commit()
    };
    attempt().map_err(|error| {
        let problem = match error.kind() {
            io::ErrorKind::AlreadyExists if replace => {
                Problem::new("this is not a plain file, so it is not replaced")
            }
            io::ErrorKind::AlreadyExists => {
                Problem::new("the file exists").advise("add {} to replace it", "force", "")
            }
            io::ErrorKind::NotFound => Problem::new("the file cannot be written: its folder does not exist"),
            kind => Problem::new(format!("the file cannot be written: {kind}")),
        };
        problem.of_kind(ProblemKind::Io(error.kind())).in_file(path.display())
    })
}

/// Fails now if [`write_file`] would fail later. A write that gives up leaves nothing behind.
pub fn check_writable(path: &Path, replace: bool) -> Result<()> {
    let mut has_begun = false;
    let trial = write_file(path, replace, |_| {
        has_begun = true;
        Err(io::ErrorKind::Interrupted.into())
    });
    if has_begun { Ok(()) } else { trial }
}

/// A name for a CSV cell, with `'` before one that a spreadsheet would run as a formula.
pub fn escape_formula(name: &str) -> Cow<'_, str> {
    if needs_escape(name) { format!("'{name}").into() } else { name.into() }
}

/// The reverse of [`escape_formula`].
#[inline]
pub fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| may_be_formula(name)).unwrap_or(cell)
}

/// A name that only looks guarded gets a guard too, so that it reads back unchanged. Japanese
/// spreadsheets also take the full-width signs. A plain number such as `-1` is no formula.
fn needs_escape(name: &str) -> bool {
    may_be_formula(name) && !(name.starts_with('-') && name.parse::<f64>().is_ok_and(f64::is_finite))
}

fn may_be_formula(name: &str) -> bool {
    name.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r'])
}

/// Text for XML content or an attribute. Characters that XML 1.0 cannot hold become `�`.
pub fn xml_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => {
                escaped.push_str(&format!("&#{};", u32::from(letter)))
            }
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Writes a row of CSV as in RFC 4180. It also quotes a cell that the table reader would otherwise
/// take for a comment, a dictionary or a missing value, or split at another separator, which no CSV library offers.
pub fn write_csv_row<S: AsRef<str>>(
    out: &mut (impl Write + ?Sized),
    cells: impl IntoIterator<Item = S>,
) -> io::Result<()> {
    for (index, cell) in cells.into_iter().enumerate() {
        let cell = cell.as_ref();
        out.write_all(if index > 0 { b"," } else { b"" })?;
        if cell.starts_with(['#', '%', '`', '{', '\u{feff}'])
            || is_missing_mark(cell)
            || cell.bytes().any(|byte| matches!(byte, b'"' | b',' | b';' | b'|' | ..b' '))
        {
            write!(out, "\"{}\"", cell.replace('"', "\"\""))?;
        } else {
            out.write_all(cell.as_bytes())?;
        }
    }
    out.write_all(b"\n")
}
