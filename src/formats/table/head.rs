//! The first rows of a table, and the habits of R and pandas that show in them.

use std::collections::HashSet;

use super::Row;
use crate::formats::{ColumnRoles, looks_numeric};

/// The first rows of a table, below its titles. There is at least one.
pub struct Head<'a> {
    pub rows: Vec<Row<'a>>,
    /// They are the whole table.
    pub is_complete: bool,
}

impl Head<'_> {
    /// A header is looked for in this many rows.
    pub const HEADER_ROWS: usize = 8;

    /// The row that holds all the columns that the user has given by name, among the first few.
    pub fn header_with(&self, roles: &ColumnRoles) -> Option<usize> {
        let has =
            |row: &Row, name: &str| row.cells.iter().any(|cell| cell.to_lowercase() == name.to_lowercase());
        let mut top = self.rows.iter().take(Self::HEADER_ROWS);
        roles.names().next().and_then(|_| top.position(|row| roles.names().all(|name| has(row, name))))
    }

    /// The first row of data under the `header`. A row of units may stand between them: one that has
    /// only dashes, nothing, or brackets in the `columns` that name things, where the next row has more.
    pub fn first_below(&self, header: usize, columns: &[usize]) -> usize {
        let is_unit = |cell: &str| {
            matches!(cell, "" | "-") || (cell.starts_with(['(', '[']) && cell.ends_with([')', ']']))
        };
        let has_units =
            |row: &Row| !columns.is_empty() && columns.iter().all(|&column| is_unit(row.cell(column)));
        match &self.rows[header + 1..] {
            [units, next, ..] if has_units(units) && !has_units(next) => header + 2,
            _ => header + 1,
        }
    }

    /// Whether the first row is quoted throughout, needed or not, as R writes it.
    pub fn quotes_text(&self) -> bool {
        let first = &self.rows[0];
        let is_word =
            |cell: &str| !cell.is_empty() && !cell.contains([' ', ',', ';', '\t', '"', '#', '%', '\n']);
        (0..first.cells.len()).all(|column| first.is_quoted(column))
            && first.cells.iter().any(|cell| is_word(cell))
    }

    /// The first line whose first cell is no data, if a header of at `least` so many names stands over numbered
    /// rows, and leaves their column unnamed: by an empty corner, or by being a cell short.
    pub fn numbered_from(&self, least: usize) -> Option<usize> {
        let (header, body) = self.rows.split_first()?;
        let has_corner = header.cell(0).is_empty();
        let names = &header.cells[usize::from(has_corner)..];
        let numbers: HashSet<u64> = body.iter().map(|row| row.cell(0).parse().ok()).collect::<Option<_>>()?;
        let is_table = names.len() >= least
            && names.iter().all(|name| !name.is_empty())
            && body.iter().all(|row| row.cells.len() == names.len() + 1);
        let is_numbered =
            is_table && numbers.len() == body.len().max(2) && (has_corner || self.has_row_names_of_r());
        is_numbered.then_some(header.line + usize::from(!has_corner))
    }

    /// A header that is a cell short may just lack a name for its last column. R shows itself by quoting the
    /// rows' numbers and no others, or by its own names for columns.
    fn has_row_names_of_r(&self) -> bool {
        let (header, body) = (&self.rows[0], &self.rows[1..]);
        let quotes_first_alone = |row: &Row| {
            (0..row.cells.len())
                .all(|column| !looks_numeric(row.cell(column)) || row.is_quoted(column) == (column == 0))
                && row.width() == row.cells.len()
        };
        let are_own_names = header.cells == ["x"]
            || header.cells.iter().zip(1..).all(|(name, place)| *name == format!("V{place}"));
        let are_counted = body.iter().zip(1..).all(|(row, place)| row.cell(0).parse() == Ok(place));
        (self.quotes_text() && body.iter().all(quotes_first_alone)) || (are_own_names && are_counted)
    }
}
