//! The lines of a sequence file that could have been read another way.

use std::collections::BTreeMap;

use super::opening::Opening;
use crate::formats::Note;
use crate::formats::table::Row;

/// How such a line was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guess {
    /// Left out, as a title or a header.
    Title,
    /// Kept, though it may be a title or a header.
    NotTitle,
    /// Left out, as a comment.
    Comment,
    /// Kept, though it begins as a comment does.
    NotComment,
    /// Its last cell is empty, and the sequence ends before it.
    Padding,
    /// It is an empty line within a column, and the sequence goes on past it.
    Gap,
}

#[derive(Default)]
pub struct Guesses {
    /// The first line of each kind, and the number of them.
    made: BTreeMap<Guess, (usize, usize)>,
    rows: usize,
    last_line: usize,
}

impl Guesses {
    pub fn after(opening: &Opening) -> Self {
        let mut guesses = Self::default();
        opening.left_out.iter().for_each(|&(guess, line)| guesses.add(guess, line));
        opening.possible_title.into_iter().for_each(|line| guesses.add(Guess::NotTitle, line));
        guesses
    }

    /// `is_open` says that any name is an item, so that a comment would pass for a sequence.
    pub fn watch(&mut self, row: &Row, opening: &Opening, is_open: bool) {
        if self.rows > 0 && row.line > self.last_line + 1 {
            self.add(Guess::Gap, self.last_line + 1);
        }
        self.last_line = row.line;
        if row.is_comment() {
            return self.add(Guess::Comment, row.line);
        }
        self.rows += 1;
        if is_open && row.begins_with_mark() {
            self.add(Guess::NotComment, row.line);
        }
        if opening.column.is_none() && row.width() < row.cells.len() {
            self.add(Guess::Padding, row.line);
        }
    }

    pub fn first(&self, guess: Guess) -> Option<usize> {
        self.made.get(&guess).map(|&(line, _)| line)
    }

    pub fn into_notes(self, is_column: bool) -> Vec<Note> {
        let is_doubtful = |guess, count| match guess {
            // A spreadsheet pads all but the longest sequences. A few short ones among equals may have holes.
            Guess::Padding => count == 1 || 2 * count <= self.rows,
            Guess::Gap => is_column,
            _ => true,
        };
        let doubtful = self.made.iter().filter(|&(&guess, &(_, count))| is_doubtful(guess, count));
        doubtful.map(|(&guess, &(line, count))| Note::Guessed { guess, line, count }).collect()
    }

    fn add(&mut self, guess: Guess, line: usize) {
        self.made.entry(guess).or_insert((line, 0)).1 += 1;
    }
}
