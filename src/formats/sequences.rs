//! Files of sequences: one a line, or a single one down a column.

use super::table::{Dialect, Row, Separator, Table};
use super::{Input, Problem, Result};
use crate::chain::{Names, State};

/// Never empty, and neither is any sequence.
#[derive(Debug, Default)]
pub struct Sequences {
    items: Vec<State>,
    ends: Vec<usize>,
}

/// What the items may be called.
pub enum Vocabulary<'a> {
    /// Only these. If each is one character, items need no separators.
    Known(&'a Names),
    /// Anything, which is added here.
    Open(&'a mut Names),
}

impl Sequences {
    pub fn read(input: &Input, vocabulary: Vocabulary) -> Result<Self> {
        read(input, vocabulary).map_err(|problem| problem.in_file(input.name()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[State]> + Clone {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.items[start..end])
    }
}

fn read(input: &Input, vocabulary: Vocabulary) -> Result<Sequences> {
    let mut table = Table::with_dialect(input, Dialect::plain(Separator::Punctuation))?;
    let mut head = table.head()?;
    // A spreadsheet may begin a file by naming its separator.
    if head.rows.len() > 1 && head.rows[0].cell(0) == "sep=" {
        head.rows.remove(0);
    }
    // What `walk --format csv` writes has a column of steps beside the states.
    let column = head.rows[0]
        .column(&["t", "step"])
        .and(head.rows[0].column(&["state"]))
        .filter(|_| head.rows[0].width() == 2);
    let first_line = head.rows[0].line + usize::from(column.is_some());
    let has_marks = head.rows.iter().any(|row| row.cells.len() > 1);
    if !has_marks {
        table = Table::with_dialect(input, Dialect::plain(Separator::Blanks))?;
    }
    let is_letters =
        matches!(&vocabulary, Vocabulary::Known(names) if names.iter().all(|name| name.chars().count() == 1));
    let mut reader = Reader { sequences: Sequences::default(), vocabulary, is_letters, has_marks };
    table.for_each(first_line, |row| reader.add_row(row, column))?;
    let mut sequences = reader.sequences;
    if sequences.items.is_empty() {
        return Err(Problem::new("the file has no sequences"));
    }
    if sequences.ends.len() == sequences.items.len() {
        sequences.ends = vec![sequences.items.len()];
    }
    Ok(sequences)
}

struct Reader<'a> {
    sequences: Sequences,
    vocabulary: Vocabulary<'a>,
    is_letters: bool,
    /// Commas, semicolons or tabs separate the items.
    has_marks: bool,
}

impl Reader<'_> {
    fn add_row(&mut self, row: &Row, only: Option<usize>) -> Result<()> {
        let start = self.sequences.items.len();
        // A line of a single column may be one name with spaces in it.
        let whole = match &self.vocabulary {
            Vocabulary::Known(names) if !self.has_marks && (2..=8).contains(&row.cells.len()) => {
                names.find(&row.cells.join(" "))
            }
            _ => None,
        };
        self.sequences.items.extend(whole);
        for column in only.map_or(0..row.width(), |column| column..column + 1).filter(|_| whole.is_none()) {
            let cell = row.name(column);
            let added = match cell {
                "" if column + 1 < row.width() && self.sequences.items.len() > start => {
                    Err(Problem::new("an item is missing here"))
                }
                // Among lines with commas, one without them is still split at its spaces.
                _ => self.add_cell(cell, self.has_marks && row.cells.len() == 1),
            };
            let position = self.sequences.items.len() - start + 1;
            added.map_err(|problem| row.blame(column, problem.prefixed(format_args!("item {position}"))))?;
        }
        self.sequences.ends.extend(Some(self.sequences.items.len()).filter(|&end| end > start));
        Ok(())
    }

    fn add_cell(&mut self, cell: &str, is_whole_line: bool) -> Result<()> {
        let items = &mut self.sequences.items;
        match &mut self.vocabulary {
            Vocabulary::Open(names) if is_whole_line => {
                items.extend(cell.split_whitespace().map(|word| names.intern(word)))
            }
            Vocabulary::Open(names) => {
                // Where spaces separate, so do the no-break and the ideographic space.
                let separates =
                    |letter: char| !self.has_marks && !letter.is_ascii() && letter.is_whitespace();
                items.extend(
                    cell.split(separates).filter(|item| !item.is_empty()).map(|item| names.intern(item)),
                )
            }
            Vocabulary::Known(names) => match names.find(cell) {
                Some(state) => items.push(state),
                None => {
                    let words =
                        cell.split_whitespace().flat_map(|word| word.split_inclusive(|_| self.is_letters));
                    for word in words {
                        items.push(
                            names.find(word).ok_or_else(|| Problem::unknown("state", word, names.iter()))?,
                        );
                    }
                }
            },
        }
        Ok(())
    }
}
