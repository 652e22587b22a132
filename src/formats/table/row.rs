//! One row of a table: its cells as names and numbers, and its place for an error.

use std::borrow::Cow;
use std::ops::Range;

use super::rows::line_end;
use super::{Comments, Dialect};
use crate::chain::Scalar;
use crate::formats::{Literal, is_missing_mark, unescape_formula};
use crate::problem::{Problem, Result};

#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// Trimmed, and without their quotation marks.
    pub cells: Vec<Cow<'a, str>>,
    /// Counted from 1.
    pub line: usize,
    /// How many empty rows stand between this one and the one before.
    pub blank_lines_above: usize,
    /// From the start of the row to the end of its block.
    pub(super) text: &'a str,
    pub(super) dialect: Dialect,
}

impl Row<'_> {
    /// Empty past the end of the row.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// A cell as a name: without the mark that kept a spreadsheet from running it.
    #[inline]
    pub fn name(&self, column: usize) -> &str {
        unescape_formula(self.cell(column))
    }

    /// Each cell as a name, up to the last that is not empty.
    pub fn names(&self) -> Vec<String> {
        (0..self.width()).map(|column| self.name(column).to_owned()).collect()
    }

    /// Whether the line is a comment, under a rule for them.
    #[inline]
    pub fn is_comment(&self, rule: Comments) -> bool {
        let line = self.text.trim_start_matches(' ');
        line.starts_with(['#', '%'])
            && match rule {
                Comments::Skipped => true,
                Comments::SkippedUnlessTag => {
                    !line.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
                }
                Comments::Spaced => line
                    .trim_start_matches(['#', '%'])
                    .chars()
                    .next()
                    .is_none_or(|next| " \n\r".contains(next)),
                Comments::None => false,
            }
    }

    /// Whether a cell is written in quotation marks.
    pub fn is_quoted(&self, column: usize) -> bool {
        let follows_mark = |span: Range<usize>| self.text[..span.start].ends_with('"');
        self.span(column).map_or(column < self.cells.len(), follows_mark)
    }

    /// Whether a cell is what some program writes for a missing value. In quotation marks it is a name.
    #[inline]
    pub fn is_missing_mark(&self, column: usize) -> bool {
        is_missing_mark(self.cell(column)) && !self.is_quoted(column)
    }

    /// Where a cell is in the text, unless it had to be rewritten.
    fn span(&self, column: usize) -> Option<Range<usize>> {
        let Cow::Borrowed(cell) = self.cells.get(column)? else { return None };
        let start = cell.as_ptr().addr() - self.text.as_ptr().addr();
        Some(start..start + cell.len())
    }

    /// Whether the line is divided into cells. Tabs around a lone cell are only stray space.
    pub fn is_divided(&self) -> bool {
        let line = &self.text[..line_end(self.text.as_bytes(), 0)];
        self.cells.len() > 1 && (line.contains([',', ';']) || line.trim().contains('\t'))
    }

    /// The number of cells, not counting empty ones at the end.
    #[inline]
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The first column whose name is one of `names`, which are in lower case.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)))
    }

    #[inline]
    pub fn number<W: Scalar>(&self, column: usize) -> Result<Literal<W>> {
        self.parse(self.cell(column)).map_err(|problem| self.blame(column, problem))
    }

    /// A number in this table's way of writing them.
    pub fn parse<W: Scalar>(&self, text: &str) -> Result<Literal<W>> {
        self.dialect.number(text)
    }

    /// Points a problem at a cell, or at the whole row if there is no such cell.
    pub fn blame(&self, column: usize, problem: Problem) -> Problem {
        problem.on_line(self.line, self.text, self.span(column).unwrap_or(0..usize::MAX))
    }

    pub fn blame_all(&self, problem: Problem) -> Problem {
        self.blame(usize::MAX, problem)
    }

    #[inline]
    pub(super) fn drop_margin(&mut self) {
        if self.dialect.margin > 0 {
            let empty =
                self.cells.iter().take(self.dialect.margin).take_while(|cell| cell.is_empty()).count();
            self.cells.drain(..empty);
        }
        if self.line >= self.dialect.numbered_from {
            self.cells.drain(..self.cells.len().min(1));
        }
    }
}
