//! The one reader of tables. It works out the separator, decimal commas, title rows and blank rows,
//! and streams the rest in blocks that are parsed in parallel and merged in order.

mod dialect;
mod head;
pub mod headings;
mod row;
mod rows;
mod scan;

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;

pub use self::dialect::Dialect;
pub use self::head::Head;
pub use self::row::Row;
pub use self::rows::{Comments, Rows, Separator, is_dictionary};
use super::blocks::Block;
use super::{Input, Note};
use crate::limits::check_memory;
use crate::problem::{Problem, Result};

const BLOCKS_AT_ONCE: usize = 8;
/// A row is held whole, and finding the dialect holds a few copies of it.
const BYTES_A_CELL: u64 = 100;
/// About the most that a reader keeps for each byte of its rows.
const KEPT_A_BYTE: u64 = 6;
/// Only a very long row makes a block this large.
const LARGE_BLOCK: usize = 1 << 22;
/// Enough of a line to see how it is written.
const SHORT_LINE: usize = 1 << 16;
const SHORT_LINE_CELLS: usize = 1_000;

/// A table can be read more than once.
#[derive(Clone)]
pub struct Table {
    input: Input,
    first: Arc<Block>,
    /// The first lines with their ends cut off, where those would only slow [`Self::head`].
    shortened: Option<Arc<str>>,
    dialect: Dialect,
    titles: usize,
}

impl Table {
    pub fn open(input: &Input) -> Result<Self> {
        Self::with_dialect(input, Dialect::plain(Separator::Blanks))?.with_own_dialect()
    }

    /// The same text, in the dialect that its first rows show.
    pub fn with_own_dialect(mut self) -> Result<Self> {
        (self.dialect, self.titles) = Dialect::detect(self.opening()?, self.input.is_sheet());
        Ok(self)
    }

    pub fn has_short_head(&self) -> bool {
        self.shortened.is_some()
    }

    /// A table in a format that fixes its dialect.
    pub fn with_dialect(input: &Input, dialect: Dialect) -> Result<Self> {
        let first = input.blocks()?.next().ok_or_else(empty)??;
        rows_of(&first)?;
        Ok(Self { input: input.clone(), first: Arc::new(first), shortened: None, dialect, titles: 0 })
    }

    /// The same text from its first line, whatever stands there, with other marks between its cells.
    pub fn with_separator(&self, separator: Separator) -> Self {
        Self {
            dialect: Dialect::plain(separator).with_comments(self.dialect.comments),
            titles: 0,
            ..self.clone()
        }
    }

    /// Leaves out the columns on the left that are empty in all these `rows`.
    pub fn without_margin(&self, rows: &[Row]) -> Self {
        let mut table = self.clone();
        table.dialect.margin += dialect::margin(rows);
        table
    }

    fn later_blocks(&self) -> Result<impl Iterator<Item = Result<Block>> + Send> {
        Ok((!self.first.is_last)
            .then(|| self.input.blocks())
            .transpose()?
            .map(|all| all.skip(1))
            .into_iter()
            .flatten())
    }

    pub fn is_cut_at_blanks(&self) -> bool {
        self.dialect.separator == Separator::Blanks
    }

    pub fn with_comments(mut self, comments: Comments) -> Self {
        self.dialect = self.dialect.with_comments(comments);
        self
    }

    /// The same table, whose [`Self::head`] has only the start of any very long line.
    pub fn with_short_head(self) -> Result<Self> {
        let lines = || self.first.text().map(|text| text.split_inclusive(['\n', '\r']).take(1_000));
        let is_long = lines()?.any(|line| line.len() > SHORT_LINE);
        let shortened =
            is_long.then_some(lines()?).map(|lines| lines.flat_map(shorten).collect::<String>().into());
        Ok(Self { shortened, ..self })
    }

    /// The start of the file as it stands, comments included.
    pub fn opening(&self) -> Result<&str> {
        self.shortened.as_deref().map_or_else(|| self.first.text(), Ok)
    }

    pub fn head(&self) -> Result<Head<'_>> {
        let (rows, is_complete) = self.dialect.sample(self.opening()?);
        if rows.is_empty() {
            return Err(Rows::new(self.opening()?, 1, self.dialect).next_row().err().unwrap_or_else(empty));
        }
        Ok(Head { rows, is_complete: is_complete && self.first.is_last })
    }

    /// Leaves out a first column that only numbers the rows, beside at `least` so many others. Says whether there was one.
    pub fn drop_row_numbers(&mut self, least: usize) -> Result<bool> {
        // A few very long rows are not worth splitting to learn that they begin with no number.
        let text = self.opening()?.as_bytes();
        let is_numbered = |start: usize| matches!(text[start..], [b'0'..=b'9', ..] | [b'"', b'0'..=b'9', ..]);
        if is_numbered(0) || !memchr::memchr2_iter(b'\n', b'\r', text).any(|end| is_numbered(end + 1)) {
            return Ok(false);
        }
        let first = self.head()?.numbered_from(least);
        self.dialect.numbered_from = first.unwrap_or(usize::MAX);
        Ok(first.is_some())
    }

    /// Says so if some of the first lines were left out as comments, though they have the shape of rows.
    pub fn comment_note(&self) -> Option<Note> {
        let (rows, _) = self.dialect.with_comments(Comments::None).sample(self.opening().ok()?);
        let is_row = |row: &&Row| row.cells.len() == self.dialect.width && !row.is_comment(Comments::Spaced);
        let below = rows.iter().skip_while(|row| row.is_comment(self.dialect.comments));
        let mut doubtful = below.filter(|row| row.is_comment(self.dialect.comments)).filter(is_row);
        Some(Note::Comments { line: doubtful.next()?.line, count: 1 + doubtful.count() })
    }

    /// Says what was left out above the data, given so many more rows that a reader passed over.
    pub fn title_note(&self, more: usize) -> Option<Note> {
        (self.titles + more > 0).then_some(Note::SkippedTitle(self.titles + more))
    }

    /// Reads the rows from `first_line` on. `parse` adds each row to its block's part, and `merge`
    /// gets the parts in order. The error is the earliest in the file.
    pub fn read<Part: Send>(
        &self,
        first_line: usize,
        begin: impl Fn() -> Part + Sync,
        parse: impl Fn(&mut Part, &Row) -> Result<()> + Sync,
        merge: impl FnMut(Part) -> Result<()> + Send,
    ) -> Result<()> {
        let parse_rows = |mut rows: Rows| {
            let mut part = begin();
            while let Some(row) = rows.next_row()? {
                parse(&mut part, row)?;
            }
            Ok(part)
        };
        self.read_blocks(first_line, parse_rows, merge)
    }

    /// As [`Self::read`], for a reader that takes a block's rows itself.
    pub fn read_blocks<Part: Send>(
        &self,
        first_line: usize,
        parse: impl Fn(Rows) -> Result<Part> + Sync,
        mut merge: impl FnMut(Part) -> Result<()> + Send,
    ) -> Result<()> {
        let dialect = self.dialect.starting_at(first_line);
        let parse_block = |block: &Block| parse(Rows::new(rows_of(block)?, block.first_line, dialect));
        if self.first.is_last {
            return merge(parse_block(&self.first)?);
        }
        let (mut later, mut blocks, mut parts) =
            (self.input.blocks()?, Vec::<Result<Block>>::new(), Vec::new());
        blocks.extend(later.next());
        // In a scope, one thread does all the merging, and what it builds stays in that core's cache.
        rayon::scope(|_| {
            while !(blocks.is_empty() && parts.is_empty()) {
                // Merging and reading are sequential. They overlap each other, and the parsing of the blocks between.
                let read = || later.by_ref().take(BLOCKS_AT_ONCE).collect();
                let parse_all =
                    || blocks.into_par_iter().with_max_len(1).map(|block| parse_block(&block?)).collect();
                let merge_all = || parts.drain(..).try_for_each(|part: Result<Part>| merge(part?));
                let merged;
                (merged, (blocks, parts)) = rayon::join(merge_all, || rayon::join(read, parse_all));
                merged?;
            }
            Ok(())
        })
    }

    /// Shows `visit` each row from `first_line` on, in order.
    pub fn for_each(&self, first_line: usize, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        self.find(first_line, |row| visit(row).map(|()| None::<()>)).map(drop)
    }

    /// The first thing that `look` finds in the rows from `first_line` on.
    pub fn find<T>(
        &self,
        first_line: usize,
        mut look: impl FnMut(&Row) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (dialect, mut bytes, mut blank_lines) = (self.dialect.starting_at(first_line), 0, 0);
        let later = self.later_blocks()?;
        for block in std::iter::once(Ok(self.first.clone())).chain(later.map(|block| block.map(Arc::new))) {
            let block = block?;
            let text = rows_of(&block)?;
            bytes += text.len() as u64;
            check_memory(bytes, KEPT_A_BYTE, "bytes of rows")?;
            let mut rows = Rows::new(text, block.first_line, dialect);
            rows.blank_lines = blank_lines;
            while let Some(row) = rows.next_row()? {
                if let Some(found) = look(row)? {
                    return Ok(Some(found));
                }
            }
            blank_lines = rows.blank_lines;
        }
        Ok(None)
    }

    /// Whether at least `enough` of some `words` are among the `items` of the rows from `first_line` on.
    pub fn has_again(
        &self,
        first_line: usize,
        mut words: HashSet<&str>,
        enough: usize,
        items: impl for<'r> Fn(&'r Row) -> Vec<&'r str>,
    ) -> Result<bool> {
        let most_left = words.len().saturating_sub(enough);
        let cross_off = |row: &Row| {
            for item in items(row) {
                words.remove(item);
            }
            Ok((words.len() <= most_left).then_some(()))
        };
        Ok(self.find(first_line, cross_off)?.is_some())
    }
}

/// A block's text, if there is memory for the cells of its longest row.
fn rows_of(block: &Block) -> Result<&str> {
    let text = block.text()?;
    if text.len() > LARGE_BLOCK {
        let cells = |line: &str| line.bytes().filter(|byte| b",;|\t ".contains(byte)).count();
        check_memory(text.lines().map(cells).max().unwrap_or(0) as u64, BYTES_A_CELL, "cells in one row")?;
    }
    Ok(text)
}

fn empty() -> Problem {
    Problem::new("the file has no data")
}

/// The first cells of a line, and its ending. Lines are cut by cells, so that a table's stay as wide as each other.
fn shorten(line: &str) -> [&str; 2] {
    let text = line.trim_end_matches(['\n', '\r']);
    let start = &text[..text.floor_char_boundary(SHORT_LINE)];
    let end_by = |marks: &[u8]| {
        let mut is_quoted = false;
        let separators = start.bytes().enumerate().filter(|&(_, byte)| {
            is_quoted ^= byte == b'"';
            !is_quoted && marks.contains(&byte)
        });
        let (count, (last, _)) = separators.take(SHORT_LINE_CELLS).enumerate().last()?;
        Some(if count + 1 == SHORT_LINE_CELLS || start.len() < text.len() { last } else { text.len() })
    };
    [&start[..end_by(b",;\t").or_else(|| end_by(b" ")).unwrap_or(start.len())], &line[text.len()..]]
}
