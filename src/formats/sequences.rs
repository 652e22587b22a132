//! Files of sequences: one a line, or a single one down a column.

use super::table::{Dialect, Row, Separator, Table};
use super::{Input, Problem, Result};
use crate::chain::{Names, State};

const LONGEST_USUAL_NAME: usize = 12;

/// Never empty, and neither is any sequence.
#[derive(Debug, Default)]
pub struct Sequences {
    items: Vec<State>,
    ends: Vec<usize>,
    /// Each line held one item, under no header.
    is_bare_column: bool,
}

/// What the items may be called.
pub enum Vocabulary<'a> {
    /// Only these. If each is one character, items need no separators.
    Known(&'a Names),
    /// Anything, which is added here.
    Open(&'a mut Names),
    /// As `Known`, for what a hidden model emits.
    Symbols(&'a Names),
    /// As `Open`, for what a hidden model emits.
    NewSymbols(&'a mut Names),
}

impl Vocabulary<'_> {
    fn known(&self) -> Option<&Names> {
        match self {
            Self::Known(names) | Self::Symbols(names) => Some(names),
            Self::Open(_) | Self::NewSymbols(_) => None,
        }
    }

    fn is_symbols(&self) -> bool {
        matches!(self, Self::Symbols(_) | Self::NewSymbols(_))
    }

    /// The column to read, if `header` is one that `walk --format csv` writes, or a part of one.
    fn column(&self, header: &Row) -> Option<usize> {
        let [step, state, symbol] =
            [&["t", "step"][..], &["state"], &["observation"]].map(|names| header.column(names));
        let is_header = [step, state, symbol].iter().flatten().count() == header.width();
        if self.is_symbols() { symbol.or(step.and(state)) } else { step.and(state) }.filter(|_| is_header)
    }
}

impl Sequences {
    pub fn read(input: &Input, vocabulary: Vocabulary) -> Result<Self> {
        read(input, vocabulary).map_err(|problem| problem.in_file(input.name()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[State]> + Clone {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.items[start..end])
    }

    /// Reads each line as a sequence of characters, if the lines look like that and not like a column of
    /// names: none comes twice, or most are distinct and they are long. Says whether it did.
    pub fn split_unseparated(&mut self, names: &mut Names) -> bool {
        let (lines, letters) =
            (self.items.len(), names.iter().map(|name| name.chars().count()).sum::<usize>());
        let are_long = 2 * names.len() > lines && letters > LONGEST_USUAL_NAME * names.len();
        if !self.is_bare_column || letters == names.len() || !(names.len() == lines || are_long) {
            return false;
        }
        let (lines, texts) = (std::mem::take(self), std::mem::take(names));
        for line in lines.items {
            self.items.extend(texts.name(line).split_inclusive(|_| true).map(|letter| names.intern(letter)));
            self.ends.push(self.items.len());
        }
        true
    }
}

fn read(input: &Input, vocabulary: Vocabulary) -> Result<Sequences> {
    let mut table = Table::with_dialect(input, Dialect::plain(Separator::Punctuation))?;
    let mut head = table.head()?;
    // A spreadsheet may begin a file by naming its separator.
    if head.rows.len() > 1 && head.rows[0].cell(0) == "sep=" {
        head.rows.remove(0);
    }
    let column = vocabulary.column(&head.rows[0]);
    let first_line = head.rows[0].line + usize::from(column.is_some());
    let has_marks = head.rows.iter().any(|row| row.cells.len() > 1);
    if !has_marks {
        table = Table::with_dialect(input, Dialect::plain(Separator::Blanks))?;
    }
    let is_letters =
        vocabulary.known().is_some_and(|names| names.iter().all(|name| name.chars().count() == 1));
    let mut reader = Reader { sequences: Sequences::default(), vocabulary, is_letters, has_marks };
    table.for_each(first_line, |row| reader.add_row(row, column))?;
    let mut sequences = reader.sequences;
    if sequences.items.is_empty() {
        return Err(Problem::new("the file has no sequences"));
    }
    if sequences.ends.len() == sequences.items.len() {
        sequences.ends = vec![sequences.items.len()];
        sequences.is_bare_column = column.is_none();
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
        // A line of a single column is one name, which may have spaces in it.
        let whole = self.vocabulary.known().and_then(|names| match row.cells.len() {
            1 if only.is_none() => names.find(row.name(0)),
            2..=8 if !self.has_marks => names.find(&row.cells.join(" ")),
            _ => None,
        });
        if let Some(item) = whole {
            self.sequences.items.push(item);
            self.sequences.ends.push(start + 1);
            return Ok(());
        }
        for column in only.map_or(0..row.width(), |column| column..column + 1) {
            let cell = row.name(column);
            let added = match cell {
                "" if column + 1 < row.width() && self.sequences.items.len() > start => {
                    Err(Problem::new("an item is missing here"))
                }
                // Among lines with commas, one without them is still split at its spaces.
                _ => self.add_cell(cell, self.has_marks && row.cells.len() == 1),
            };
            added.map_err(|problem| {
                row.blame(column, problem.prefixed(self.place(start, only.is_some() || row.width() == 1)))
            })?;
        }
        self.sequences.ends.extend(Some(self.sequences.items.len()).filter(|&end| end > start));
        Ok(())
    }

    /// Where the next item would be, on a line whose items begin at `start`.
    fn place(&self, start: usize, is_one_cell: bool) -> String {
        let (lines, position) = (self.sequences.ends.len(), self.sequences.items.len() - start + 1);
        match self.vocabulary.is_symbols() {
            false => format!("item {position}"),
            true if is_one_cell && lines == start && position == 1 => {
                format!("sequence 1, position {}", start + 1)
            }
            true => format!("sequence {}, position {position}", lines + 1),
        }
    }

    fn add_cell(&mut self, cell: &str, is_whole_line: bool) -> Result<()> {
        let items = &mut self.sequences.items;
        let kind = if self.vocabulary.is_symbols() { "symbol" } else { "state" };
        match &mut self.vocabulary {
            Vocabulary::Open(names) | Vocabulary::NewSymbols(names) if is_whole_line => {
                items.extend(cell.split_whitespace().map(|word| names.intern(word)))
            }
            Vocabulary::Open(names) | Vocabulary::NewSymbols(names) => {
                // Where spaces separate, so do the no-break and the ideographic space.
                let separates =
                    |letter: char| !self.has_marks && !letter.is_ascii() && letter.is_whitespace();
                items.extend(
                    cell.split(separates).filter(|item| !item.is_empty()).map(|item| names.intern(item)),
                )
            }
            Vocabulary::Known(names) | Vocabulary::Symbols(names) => match names.find(cell) {
                Some(state) => items.push(state),
                None => {
                    let words =
                        cell.split_whitespace().flat_map(|word| word.split_inclusive(|_| self.is_letters));
                    for word in words {
                        items.push(
                            names.find(word).ok_or_else(|| Problem::unknown(kind, word, names.iter()))?,
                        );
                    }
                }
            },
        }
        Ok(())
    }
}
