//! Text into rows of cells, with no allocation for a cell.

use std::borrow::Cow;

use super::scan::{cell_end, number_pair, skip_printable, trimmed};
use super::{Dialect, Row};
use crate::formats::BYTE_ORDER_MARK;
use crate::formats::blocks::line_endings;
use crate::problem::{Problem, Result};

/// What stands between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Mark(u8),
    /// Any of comma, semicolon and tab.
    Punctuation,
    /// Any run of spaces and tabs.
    Blanks,
}

/// What becomes of a line that begins with `#` or `%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comments {
    Skipped,
    /// It is a row if it begins as `#tag` does.
    SkippedUnlessTag,
    /// It is a comment only if a space follows its marks.
    Spaced,
    /// It is a row like any other.
    None,
}

/// One row at a time from a block of text. Blank rows, [`Comments`], and the fences around text
/// copied from Markdown are skipped.
pub struct Rows<'a> {
    rest: &'a str,
    next_line: usize,
    row: Row<'a>,
    /// Since the last row.
    pub(super) blank_lines: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, first_line: usize, dialect: Dialect) -> Self {
        let row = Row { cells: Vec::new(), line: 0, blank_lines_above: 0, text, dialect };
        Self { rest: text, next_line: first_line, row, blank_lines: 0 }
    }

    #[inline]
    pub fn next_row(&mut self) -> Result<Option<&Row<'a>>> {
        while !self.rest.is_empty() {
            // A file that was joined to another brings its byte order mark along.
            self.rest = self.rest.strip_prefix(BYTE_ORDER_MARK).unwrap_or(self.rest);
            (self.row.text, self.row.line) = (self.rest, self.next_line);
            self.row.cells.clear();
            let is_skipped = self.is_skipped();
            let end = if is_skipped { line_end(self.rest.as_bytes(), 0) } else { self.split()? };
            let ending = if self.rest.as_bytes()[end..].starts_with(b"\r\n") { 2 } else { 1 };
            self.rest = self.rest.get(end + ending..).unwrap_or_default();
            self.next_line += 1;
            if is_skipped || self.row.line < self.row.dialect.first_line {
                continue;
            }
            if self.row.cells.iter().any(|cell| !cell.is_empty()) {
                self.row.drop_margin();
                self.row.blank_lines_above = std::mem::take(&mut self.blank_lines);
                return Ok(Some(&self.row));
            }
            self.blank_lines += 1;
        }
        Ok(None)
    }

    /// Whether the next line is a comment, a fence, or a spreadsheet's `sep=;`.
    #[inline]
    fn is_skipped(&self) -> bool {
        let bytes = self.rest.as_bytes();
        match bytes[skip(bytes, 0, |byte| byte == b' ')..] {
            [b'#' | b'%', ..] => self.row.is_comment(self.row.dialect.comments),
            [b'`', b'`', b'`', ..] => true,
            [b's', b'e', b'p', b'=', ..] => self.row.line == 1,
            _ => false,
        }
    }

    /// Takes rows for as long as they are just two short whole numbers, as nearly all of a large edge list's are.
    #[inline]
    pub fn take_pairs(&mut self, numbers: &mut Vec<u32>) {
        let separators = match self.row.dialect.separator {
            _ if self.next_line < self.row.dialect.first_line
                || self.row.dialect.numbered_from < usize::MAX =>
            {
                return;
            }
            Separator::Mark(mark) => [mark; 2],
            Separator::Punctuation => return,
            Separator::Blanks => *b" \t",
        };
        let (mut rest, before) = (self.rest.as_bytes(), numbers.len());
        while let Some((pair, after)) = number_pair(rest, separators) {
            numbers.extend(pair);
            rest = after;
        }
        self.rest = &self.rest[self.rest.len() - rest.len()..];
        self.next_line += (numbers.len() - before) / 2;
    }

    /// Fills the row's cells, and gives the offset of its line ending.
    #[inline]
    fn split(&mut self) -> Result<usize> {
        let bytes = self.rest.as_bytes();
        match self.row.dialect.separator {
            Separator::Mark(b'\t')
                if !bytes[..line_end(bytes, 0)].contains(&b'\t') && self.row.dialect.width > 1 =>
            {
                self.split_at_blanks()
            }
            Separator::Mark(mark) => self.split_at(|byte| byte == mark, |rest| cell_end(rest, mark)),
            Separator::Punctuation => {
                let is_mark = |byte| matches!(byte, b',' | b';' | b'\t');
                self.split_at(is_mark, |rest| {
                    rest.iter().position(|&byte| is_mark(byte) || byte == b'\n' || byte == b'\r')
                })
            }
            Separator::Blanks => self.split_at_blanks(),
        }
    }

    /// `find_end` finds the next mark or line ending.
    #[inline]
    fn split_at(
        &mut self,
        is_mark: impl Fn(u8) -> bool + Copy,
        find_end: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<usize> {
        let (bytes, mut start) = (self.rest.as_bytes(), 0);
        loop {
            start = skip(bytes, start, |byte| byte == b' ');
            let end = match self.enclosed_cell(start, is_mark)? {
                Some(end) => end,
                None => {
                    let end = find_end(&bytes[start..]).map_or(bytes.len(), |at| start + at);
                    self.row.cells.push(Cow::Borrowed(trimmed(&self.rest[start..end])));
                    end
                }
            };
            if !bytes.get(end).is_some_and(|&byte| is_mark(byte)) {
                return Ok(end);
            }
            start = end + 1;
        }
    }

    #[inline(always)]
    fn split_at_blanks(&mut self) -> Result<usize> {
        let (bytes, mut end) = (self.rest.as_bytes(), 0);
        let is_blank = |byte| byte == b' ' || byte == b'\t';
        loop {
            let start = skip(bytes, end, is_blank);
            if matches!(bytes.get(start), None | Some(b'\n' | b'\r')) {
                return Ok(start);
            }
            end = match self.enclosed_cell(start, is_blank)? {
                Some(end) => end,
                None => {
                    let end = skip(bytes, skip_printable(bytes, start), |byte| {
                        byte > b' ' || !matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
                    });
                    self.row.cells.push(Cow::Borrowed(&self.rest[start..end]));
                    end
                }
            };
        }
    }

    /// Takes a cell in quotation marks, or networkx's `{...}`, if one begins at `start`. Gives its end.
    #[inline(always)]
    fn enclosed_cell(&mut self, start: usize, is_separator: impl Fn(u8) -> bool) -> Result<Option<usize>> {
        match self.rest.as_bytes().get(start) {
            Some(b'"') => self.quoted_cell(start, is_separator),
            Some(b'{') if self.row.cells.len() == 2 => {
                let end = line_end(self.rest.as_bytes(), start);
                let cell = Some(self.rest[start..end].trim()).filter(|cell| is_dictionary(cell));
                self.row.cells.extend(cell.map(Cow::Borrowed));
                Ok(cell.map(|_| end))
            }
            _ => Ok(None),
        }
    }

    /// As in RFC 4180, a doubled mark stands for one, and the cell may hold line endings.
    fn quoted_cell(&mut self, start: usize, is_separator: impl Fn(u8) -> bool) -> Result<Option<usize>> {
        let (bytes, mut close) = (self.rest.as_bytes(), start + 1);
        let unclosed = || {
            Problem::new("this quotation mark is never closed").on_line(
                self.row.line,
                self.rest,
                start..start + 1,
            )
        };
        loop {
            close += memchr::memchr(b'"', &bytes[close..]).ok_or_else(unclosed)?;
            if bytes.get(close + 1) != Some(&b'"') {
                break;
            }
            close += 2;
        }
        let inside = &self.rest[start + 1..close];
        let end = skip(bytes, close + 1, |byte| byte == b' ' && !is_separator(byte));
        let lines = line_endings(inside.as_bytes());
        if bytes.get(end).is_some_and(|&byte| !is_separator(byte) && byte != b'\n' && byte != b'\r') {
            // In `"Big" Jim`, the marks are part of the name.
            return if lines == 0 { Ok(None) } else { Err(unclosed()) };
        }
        self.next_line += lines;
        let inside = inside.trim();
        self.row.cells.push(if inside.contains('"') {
            inside.replace("\"\"", "\"").into()
        } else {
            inside.into()
        });
        Ok(Some(end))
    }
}

/// Whether a text is an edge's attributes as networkx writes them: `{}` or `{'weight': 2}`.
pub fn is_dictionary(text: &str) -> bool {
    let inside = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    inside
        .is_some_and(|inside| inside.is_empty() || (inside.starts_with(['\'', '"']) && inside.contains(':')))
}

#[inline]
fn skip(bytes: &[u8], mut offset: usize, skips: impl Fn(u8) -> bool) -> usize {
    while bytes.get(offset).is_some_and(|&byte| skips(byte)) {
        offset += 1;
    }
    offset
}

pub(super) fn line_end(bytes: &[u8], start: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |at| start + at)
}
