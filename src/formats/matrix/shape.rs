//! Where a table keeps the names of a matrix: on top, on the left, both or neither.

use std::collections::HashSet;

use crate::formats::table::{Head, Row};
use crate::formats::{is_fractional, looks_numeric};

pub struct Shape {
    pub(super) top: Option<Vec<String>>,
    pub(super) has_left: bool,
    pub(super) first_line: usize,
    /// The most columns of numbers that a row can have.
    pub(super) columns: usize,
    /// Each row is called as one of the columns is.
    names_agree: bool,
}

impl Shape {
    /// `header` is what the user says of the first row. `is_matrix` says that they have ruled out an edge list.
    pub fn of(head: &Head, header: Option<bool>, is_matrix: bool) -> Self {
        let (first, body) = (&head.rows[0], &head.rows[1..]);
        let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(first.cells.len());
        let lacks_corner = first.cells.len() + 1 == width;
        let across: Vec<&str> =
            (usize::from(!lacks_corner)..first.width()).map(|column| first.name(column)).collect();
        let down: Vec<&str> = body.iter().map(|row| row.name(0)).collect();
        // Names that are numbers show themselves by standing both on top and on the left.
        let names_agree = (lacks_corner || !looks_numeric(first.cell(0))) && are_among(&down, &across);
        let has_top = header.unwrap_or_else(|| {
            names_agree || are_names(&across) || is_numbered_header(head, width, is_matrix)
        });
        let has_corner = first.cell(0).is_empty()
            || (head.is_complete
                && body.len() + 1 == first.width()
                && !down.iter().any(|name| is_fractional(name)));
        let has_left = are_names(&down) || (has_top && (names_agree || lacks_corner || has_corner));
        let corner = usize::from(has_left && !lacks_corner);
        Self {
            top: has_top.then(|| first.names().into_iter().skip(corner).collect()),
            has_left,
            first_line: first.line + usize::from(has_top),
            columns: width.max(first.cells.len()) - usize::from(has_left),
            names_agree: names_agree && has_top,
        }
    }

    /// Whether the table is numbers, in a square or in rows that are named as its columns are.
    pub fn fits(&self, head: &Head) -> bool {
        let body: Vec<&Row> = head.rows.iter().filter(|row| row.line >= self.first_line).collect();
        let left = usize::from(self.has_left);
        let is_numbers =
            |row: &&Row| row.cells[left..].iter().all(|cell| is_zero_mark(cell) || looks_numeric(cell));
        let is_square = |row: &&Row| (row.width()..=row.cells.len()).contains(&(body.len() + left));
        // One row of a name and a number is an edge.
        let is_large_enough = body.len() > 1 || (body.len() == 1 && (self.is_bare() || self.top.is_some()));
        is_large_enough
            && body.iter().all(is_numbers)
            && (self.names_agree || (head.is_complete && body.iter().all(is_square)))
    }

    pub fn is_bare(&self) -> bool {
        self.top.is_none() && !self.has_left
    }
}

/// What printed tables have in place of 0.
#[inline]
pub(super) fn is_zero_mark(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—" | ".")
}

/// Whether the `rows` have distinct names, each of which is one of at least two distinct `columns`.
fn are_among(rows: &[&str], columns: &[&str]) -> bool {
    let mut unused: HashSet<&str> = columns.iter().copied().collect();
    unused.len() == columns.len().max(2) && !rows.is_empty() && rows.iter().all(|name| unused.remove(name))
}

/// A word among decimals is a typing error, and not a name.
fn are_names(cells: &[&str]) -> bool {
    cells.iter().any(|cell| !is_zero_mark(cell) && !looks_numeric(cell))
        && !cells.iter().any(|cell| is_fractional(cell))
}

/// Whether the first row numbers the columns, as pandas does, above a square.
fn is_numbered_header(head: &Head, width: usize, is_matrix: bool) -> bool {
    let cells = &head.rows[0].cells;
    let cells = &cells[usize::from(cells[0].is_empty())..];
    let counts_from =
        |first: usize| cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
    let only_top_is_quoted = head.quotes_text() && head.rows.get(1).is_some_and(|row| !row.is_quoted(0));
    let is_no_edge_list = is_matrix
        || only_top_is_quoted
        || width > 3
        || head.rows.iter().any(|row| is_fractional(row.cell(0)) || is_fractional(row.cell(1)));
    (counts_from(0) || counts_from(1))
        && is_no_edge_list
        && (!head.is_complete || head.rows.len() == cells.len() + 1)
}
