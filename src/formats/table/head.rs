//! The first rows of a table, and the habits of R and pandas that show in them.

use std::collections::HashSet;

use super::Row;
use crate::formats::looks_numeric;

/// The first rows of a table, below its titles. There is at least one.
pub struct Head<'a> {
    pub rows: Vec<Row<'a>>,
    /// They are the whole table.
    pub is_complete: bool,
}

impl Head<'_> {
    /// Whether the first row is quoted throughout, as R writes it. R then quotes all text, so a bare `NA` is
    /// no name.
    pub fn quotes_text(&self) -> bool {
        (0..self.rows[0].cells.len()).all(|column| self.rows[0].is_quoted(column))
    }

    /// The first line whose first cell is no data, if a header stands over numbered rows and leaves their
    /// column unnamed: by an empty corner, or by being a cell short.
    pub(super) fn numbered_from(&self) -> Option<usize> {
        let (header, body) = self.rows.split_first()?;
        let numbers: Vec<u64> = body.iter().map(|row| row.cell(0).parse().ok()).collect::<Option<_>>()?;
        if numbers.len() < 2 || numbers.iter().collect::<HashSet<_>>().len() < numbers.len() {
            return None;
        }
        if header.cell(0).is_empty() {
            return body.iter().all(|row| row.cells.len() > 1).then_some(header.line);
        }
        let is_short = body.iter().all(|row| row.cells.len() == header.cells.len() + 1);
        let is_words = !header.cells.iter().any(|cell| looks_numeric(cell));
        let are_quoted = self.quotes_text() && body.iter().all(|row| row.is_quoted(0));
        // Bare numbers in their order could as well be data, except under R's own names for columns.
        let are_counted =
            numbers.iter().copied().eq(1..=numbers.len() as u64) && header.column(&["v1", "x"]) == Some(0);
        (is_short && is_words && (are_quoted || are_counted)).then_some(header.line + 1)
    }
}
