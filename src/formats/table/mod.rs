//! The one reader of tables. It works out the separator, decimal commas, title rows and blank rows,
//! and streams the rest in blocks that are parsed in parallel and merged in order.

mod dialect;
mod head;
mod row;
mod rows;
mod scan;

use rayon::prelude::*;

pub use self::dialect::Dialect;
pub use self::head::Head;
pub use self::row::Row;
pub use self::rows::{Comments, Rows, Separator};
use super::input::{Block, Blocks};
use super::{Guess, Input, Note, Problem, Result, check_memory};

const BLOCKS_AT_ONCE: usize = 8;
/// A row is held whole, and finding the dialect holds a few copies of it.
const BYTES_A_CELL: u64 = 100;
/// About the most that a reader keeps for each byte of its rows.
const KEPT_A_BYTE: u64 = 6;
/// Only a very long row makes a block this large.
const LARGE_BLOCK: usize = 1 << 22;

pub struct Table {
    first: Block,
    later: Blocks,
    dialect: Dialect,
    titles: usize,
}

impl Table {
    pub fn open(input: &Input) -> Result<Self> {
        let mut table = Self::with_dialect(input, Dialect::plain(Separator::Blanks))?;
        (table.dialect, table.titles) = Dialect::detect(table.opening()?);
        Ok(table)
    }

    /// A table in a format that fixes its dialect.
    pub fn with_dialect(input: &Input, dialect: Dialect) -> Result<Self> {
        let mut later = input.blocks()?;
        let first = later.next().ok_or_else(empty)??;
        rows_of(&first)?;
        Ok(Self { first, later, dialect, titles: 0 })
    }

    pub fn with_comments(mut self, comments: Comments) -> Self {
        self.dialect = self.dialect.with_comments(comments);
        self
    }

    /// The start of the file as it stands, comments included.
    pub fn opening(&self) -> Result<&str> {
        self.first.text()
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

    /// Says how the first lines were read that begin as comments do, and have the shape of rows.
    pub fn comment_note(&self) -> Option<Note> {
        let (rows, _) = self.dialect.with_comments(Comments::Spaced).sample(self.opening().ok()?);
        let guess =
            if self.dialect.comments == Comments::Skipped { Guess::Comment } else { Guess::NotComment };
        let below = rows.iter().skip_while(|row| guess == Guess::Comment && row.begins_with_mark());
        let mut doubtful = below.filter(|row| {
            row.begins_with_mark() && !row.is_comment() && row.cells.len() == self.dialect.width
        });
        Some(Note::Guessed { guess, line: doubtful.next()?.line, count: 1 + doubtful.count() })
    }

    /// Says what was left out above the data, given so many more rows that a reader passed over.
    pub fn title_note(&self, more: usize) -> Option<Note> {
        (self.titles + more > 0).then_some(Note::SkippedTitle(self.titles + more))
    }

    /// Reads the rows from `first_line` on. `parse` adds each row to its block's part, and `merge`
    /// gets the parts in order. The error is the earliest in the file.
    pub fn read<Part: Send>(
        self,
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
        mut self,
        first_line: usize,
        parse: impl Fn(Rows) -> Result<Part> + Sync,
        mut merge: impl FnMut(Part) -> Result<()> + Send,
    ) -> Result<()> {
        self.dialect.first_line = first_line;
        let parse_block = |block: Result<Block>| {
            let block = block?;
            parse(Rows::new(rows_of(&block)?, block.first_line, self.dialect))
        };
        if self.first.is_last {
            return merge(parse_block(Ok(self.first))?);
        }
        let (mut blocks, mut parts) = (vec![Ok(self.first)], Vec::new());
        // In a scope, one thread does all the merging, and what it builds stays in that core's cache.
        rayon::scope(|_| {
            while !(blocks.is_empty() && parts.is_empty()) {
                // Merging and reading are sequential. They overlap each other, and the parsing of the blocks between.
                let read = || self.later.by_ref().take(BLOCKS_AT_ONCE).collect();
                let parse_all = || blocks.into_par_iter().with_max_len(1).map(parse_block).collect();
                let merge_all = || parts.drain(..).try_for_each(|part: Result<Part>| merge(part?));
                let merged;
                (merged, (blocks, parts)) = rayon::join(merge_all, || rayon::join(read, parse_all));
                merged?;
            }
            Ok(())
        })
    }

    /// Shows `visit` each row from `first_line` on, in order.
    pub fn for_each(mut self, first_line: usize, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        self.dialect.first_line = first_line;
        let mut bytes = 0;
        for block in std::iter::once(Ok(self.first)).chain(self.later) {
            let block = block?;
            let text = rows_of(&block)?;
            bytes += text.len() as u64;
            check_memory(bytes, KEPT_A_BYTE, "bytes of rows")?;
            let mut rows = Rows::new(text, block.first_line, self.dialect);
            while let Some(row) = rows.next_row()? {
                visit(row)?;
            }
        }
        Ok(())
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
