//! Results on standard output: a readable table, CSV or JSON.

use std::borrow::Cow;
use std::io::{self, BufWriter, IsTerminal, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Outcome;
use super::value::Value;
use crate::formats::{escape_formula, write_csv_row};
use crate::problem::{Problem, Result, is_control, printable};
use crate::words::flags::report;
use crate::words::numbers;

/// Columns are sized to fit this many rows. Later rows stream.
const MEASURED_ROWS: usize = 2_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

/// How a command prints its results.
#[derive(clap::Args, Debug, Default)]
pub struct Printer {
    /// How a command prints its results
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// Print only this table, by its key in the JSON [default for CSV: the first]
    #[arg(long, global = true, value_name = "NAME")]
    table: Option<String>,
}

pub struct Table<'a> {
    /// The keys under which JSON has the same numbers.
    keys: &'static [&'static str],
    caption: Option<String>,
    headers: Vec<String>,
    rows: Box<dyn Iterator<Item = Vec<Value<'a>>> + 'a>,
}

impl<'a> Table<'a> {
    pub fn new<H: Into<String>>(
        keys: &'static [&'static str],
        headers: impl IntoIterator<Item = H>,
        rows: impl IntoIterator<Item = Vec<Value<'a>>, IntoIter: 'a>,
    ) -> Self {
        Self {
            keys,
            caption: None,
            headers: headers.into_iter().map(Into::into).collect(),
            rows: Box::new(rows.into_iter()),
        }
    }

    /// Lines above the readable table. CSV leaves them out.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    fn write_text(mut self, out: &mut impl Write) -> io::Result<()> {
        for line in self.caption.iter().flat_map(|caption| caption.lines()) {
            writeln!(out, "{}", printable(line).trim_end())?;
        }
        let first: Vec<_> = self.rows.by_ref().take(MEASURED_ROWS).collect();
        let mut columns: Vec<(usize, bool)> =
            self.headers.iter().map(|header| (printable(header).width(), false)).collect();
        for row in &first {
            for ((width, is_count), value) in columns.iter_mut().zip(row) {
                *width = readable(value).width().max(*width).min(60);
                *is_count |= matches!(value, Value::Count(_));
            }
        }
        let headers = self.headers.into_iter().map(Value::from).collect();
        let mut line = String::new();
        for row in [headers].into_iter().chain(first).chain(self.rows) {
            line.clear();
            for (&(width, is_count), value) in columns.iter().zip(&row) {
                let text = readable(value);
                let padding = std::iter::repeat_n(" ", width.saturating_sub(text.width()));
                match is_count {
                    true => line.extend(padding.chain([&*text, "  "])),
                    false => line.extend([&*text, "  "].into_iter().chain(padding)),
                }
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn write_csv(mut self, out: &mut impl Write) -> io::Result<()> {
        let is_shown = io::stdout().is_terminal();
        write_csv_row(out, self.headers.iter().map(|header| harmless(escape_formula(header), is_shown)))?;
        self.rows.try_for_each(|row| {
            write_csv_row(out, row.iter().map(|value| harmless(for_csv(value), is_shown)))
        })
    }
}

/// CSV has no escapes, so control characters are kept for a file or a program, and not for a terminal.
fn harmless(cell: Cow<'_, str>, is_shown: bool) -> Cow<'_, str> {
    if is_shown { printable(&cell).into_owned().into() } else { cell }
}

/// Compact JSON that also escapes the control characters that JSON allows.
struct HarmlessJson;

impl serde_json::ser::Formatter for HarmlessJson {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|letter| match is_control(letter) {
            true => write!(out, "\\u{:04x}", u32::from(letter)),
            false => out.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}

fn readable<'v>(value: &'v Value) -> Cow<'v, str> {
    match value {
        Value::Null => "-".into(),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Float(f64::NEG_INFINITY) => "-inf".into(),
        Value::Float(value) => numbers::tidy(*value, 10).into(),
        Value::Estimate(value) => numbers::tidy(*value, 4).into(),
        Value::Rough(_, text) => text.into(),
        Value::Text(text) => printable(text),
        other => for_csv(other),
    }
}

fn for_csv<'v>(value: &'v Value) -> Cow<'v, str> {
    match value {
        Value::Null | Value::List(_) | Value::Object(_) => "".into(),
        Value::Flag(flag) => flag.to_string().into(),
        Value::Count(count) => count.to_string().into(),
        Value::Float(value) | Value::Estimate(value) => format!("{value:?}").into(),
        Value::Rough(value, _) => value.map(|value| format!("{value:?}")).unwrap_or_default().into(),
        Value::Fraction(text) => text.into(),
        Value::Text(text) => escape_formula(text),
    }
}

impl Printer {
    /// CSV has no place for a seed, so one that the user has not chosen is told in a note.
    pub fn note_seed(&self, seed: u64, is_chosen: bool) {
        if self.format == Format::Csv && !is_chosen {
            note(&format!("the seed is {seed}"));
        }
    }

    /// Whether the user has picked a table.
    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// For `what` prints no tables.
    pub fn refuse_table(&self, what: &str) -> Result<()> {
        match self.table {
            Some(_) => Err(Problem::new(format!("`--table` does not apply to {what}")).help("leave it out")),
            None => Ok(()),
        }
    }

    /// The tables that were asked for.
    fn chosen<'a>(&self, mut tables: Vec<Table<'a>>) -> Result<Vec<Table<'a>>> {
        let Some(name) = &self.table else { return Ok(tables) };
        let mut keys: Vec<&str> = tables.iter().flat_map(|table| table.keys).copied().collect();
        keys.dedup();
        tables.retain(|table| table.keys.contains(&&**name));
        if tables.is_empty() { Err(Problem::unknown("table", name, keys.iter())) } else { Ok(tables) }
    }

    /// Prints a result. CSV holds one table.
    pub fn print<'a>(
        &self,
        json: impl FnOnce() -> Value<'a>,
        tables: impl FnOnce() -> Vec<Table<'a>>,
    ) -> Outcome {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        match self.format {
            Format::Json => {
                self.refuse_table("JSON, which holds every table")?;
                json()
                    .serialize(&mut serde_json::Serializer::with_formatter(&mut out, HarmlessJson))
                    .map_err(io::Error::from)?;
                writeln!(out)?;
            }
            Format::Csv => {
                self.chosen(tables())?.into_iter().take(1).try_for_each(|table| table.write_csv(&mut out))?
            }
            Format::Table => {
                for (index, table) in self.chosen(tables())?.into_iter().enumerate() {
                    out.write_all(if index > 0 { b"\n" } else { b"" })?;
                    table.write_text(&mut out)?;
                }
            }
        }
        Ok(out.flush()?)
    }
}

/// A line on standard error. If nobody is reading that, the work goes on.
pub fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn note(message: &str) {
    tell(format_args!("note: {}", printable(message)));
}

/// Tells of a problem that does not end the command.
pub fn complain(problem: Problem) {
    tell(report(&problem));
}
