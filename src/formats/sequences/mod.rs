//! Files of sequences: one a line, or a single one down a column.

mod guesses;
mod opening;

pub use self::guesses::Guess;
use self::guesses::Guesses;
use self::opening::Opening;
use super::spellings::doubts;
use super::table::{Comments, Dialect, Row, Separator, Table};
use super::{Input, Note, Problem, Result, Spellings};
use crate::chain::{Names, State};

const LONGEST_USUAL_NAME: usize = 12;
/// What a spreadsheet writes in a cell that has no value.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"];

/// Never empty, and neither is any sequence.
#[derive(Debug, Default)]
pub struct Sequences {
    items: Vec<State>,
    ends: Vec<usize>,
    /// Each line held one item, under no header.
    is_bare_column: bool,
    pub notes: Vec<Note>,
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

    fn names(&self) -> &Names {
        match self {
            Self::Known(names) | Self::Symbols(names) => names,
            Self::Open(names) | Self::NewSymbols(names) => names,
        }
    }

    /// Whether an item is called `#` or `%`, which makes a comment look like a sequence.
    fn has_comment_mark(&self) -> bool {
        ["#", "%"].iter().any(|mark| self.names().find(mark).is_some())
    }

    fn is_symbols(&self) -> bool {
        matches!(self, Self::Symbols(_) | Self::NewSymbols(_))
    }

    /// The column to read, if `header` is one that `walk --format csv` writes, or a part of one.
    fn column(&self, header: &Row) -> Option<usize> {
        let [step, state, symbol] =
            [&["t", "step"][..], &["state"], &["observation"]].map(|names| header.column(names));
        let is_header = [step, state, symbol].iter().flatten().count() == opening::filled(header).count();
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
        let (lines, texts) = (std::mem::take(&mut self.items), std::mem::take(names));
        self.ends.clear();
        self.is_bare_column = false;

        for line in lines {
            self.items.extend(texts.name(line).split_inclusive(|_| true).map(|letter| names.intern(letter)));
            self.ends.push(self.items.len());
        }
        true
    }
}

fn read(input: &Input, vocabulary: Vocabulary) -> Result<Sequences> {
    let comments = if vocabulary.has_comment_mark() { Comments::None } else { Comments::Spaced };
    let open = |separator| {
        Table::with_dialect(input, Dialect::plain(separator)).map(|table| table.with_comments(comments))
    };
    let (mut by_marks, mut by_blanks) = (open(Separator::Punctuation)?, open(Separator::Blanks)?);
    let opening = if by_marks.drop_row_numbers(1)? {
        Opening::under_header(&by_marks.head()?, true, &vocabulary)?
    } else if by_blanks.drop_row_numbers(1).unwrap_or(false) {
        Opening::under_header(&by_blanks.head()?, false, &vocabulary)?
    } else {
        Opening::of(by_marks.head()?, &vocabulary)?
    };
    let table = if opening.has_marks { by_marks } else { by_blanks };
    let is_letters =
        vocabulary.known().is_some_and(|names| names.iter().all(|name| name.chars().count() == 1));
    let guesses = Guesses::after(&opening);
    let mut reader = Reader {
        sequences: Sequences::default(),
        vocabulary,
        is_letters,
        opening,
        guesses,
        spellings: Spellings::default(),
    };
    table.for_each(reader.opening.first_line, |row| reader.add_row(row))?;
    reader.finish()
}

struct Reader<'a> {
    sequences: Sequences,
    vocabulary: Vocabulary<'a>,
    is_letters: bool,
    opening: Opening,
    guesses: Guesses,
    spellings: Spellings,
}

impl Reader<'_> {
    fn finish(self) -> Result<Sequences> {
        let mut sequences = self.sequences;
        if let Some(line) = self.guesses.first(Guess::Comment).filter(|_| self.vocabulary.has_comment_mark())
        {
            let message =
                format!("line {line} may be a comment or a sequence, since `#` or `%` is also an item");
            return Err(
                Problem::new(message).help("remove the line, or put its first item in quotation marks")
            );
        }
        if sequences.items.is_empty() {
            return Err(Problem::new("the file has no sequences"));
        }
        if sequences.ends.len() == sequences.items.len() {
            sequences.ends = vec![sequences.items.len()];
            sequences.is_bare_column = self.opening.column.is_none();
        }
        sequences.notes = self.guesses.into_notes(sequences.is_bare_column);
        sequences.notes.extend(self.opening.has_row_numbers.then_some(Note::RowNumbers));
        if self.vocabulary.known().is_none() {
            sequences.notes.extend(doubts(self.vocabulary.names()));
        }
        Ok(sequences)
    }

    fn add_row(&mut self, row: &Row) -> Result<()> {
        let (start, only) = (self.sequences.items.len(), self.opening.column);
        self.guesses.watch(row, &self.opening, self.vocabulary.known().is_none());
        if row.is_comment() {
            return Ok(());
        }
        // A line of a single column is one name, which may have spaces in it.
        let whole = self.vocabulary.known().and_then(|names| match row.cells.len() {
            1 if only.is_none() => names.find(row.name(0)),
            2..=8 if !self.opening.has_marks => names.find(&row.cells.join(" ")),
            _ => None,
        });
        if let Some(item) = whole {
            self.sequences.items.push(item);
            self.sequences.ends.push(start + 1);
            return Ok(());
        }
        let margin = row.cells.iter().take(self.opening.margin).take_while(|cell| cell.is_empty()).count();
        let quotes_text = self.opening.quotes_text;
        let is_missing =
            |column| row.cell(column).is_empty() || (quotes_text && row.is_bare_missing_mark(column));
        let end = (1..=row.cells.len()).rfind(|&end| !is_missing(end - 1)).unwrap_or(1);
        for column in only.map_or(margin..end, |column| column..column + 1) {
            let added = match row.name(column) {
                _ if is_missing(column) => {
                    Err(Problem::new("an item is missing here")
                        .help("fill it in, or break the sequence here"))
                }
                // Among lines with commas, one without them is still split at its spaces.
                cell => self.add_cell(cell, self.opening.has_marks && row.cells.len() == 1 && only.is_none()),
            };
            added.map_err(|mut problem| {
                if self.opening.possible_title == Some(row.line) && !problem.has_suggestion() {
                    problem = problem.help("if this line is a title or a header, begin it with `# `");
                }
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
        if cell.starts_with('#')
            && SPREADSHEET_ERRORS.contains(&cell)
            && self.vocabulary.names().find(cell).is_none()
        {
            let message = format!("an item is missing here: `{cell}` is a spreadsheet's error");
            return Err(Problem::new(message).help("fill it in, or break the sequence here"));
        }
        let items = &mut self.sequences.items;
        let kind = if self.vocabulary.is_symbols() { "symbol" } else { "state" };
        match &mut self.vocabulary {
            Vocabulary::Open(names) | Vocabulary::NewSymbols(names) if is_whole_line => {
                items.extend(cell.split_whitespace().map(|word| self.spellings.intern(names, word)))
            }
            Vocabulary::Open(names) | Vocabulary::NewSymbols(names) => {
                // Where spaces separate, so do the no-break and the ideographic space.
                let separates =
                    |letter: char| !self.opening.has_marks && !letter.is_ascii() && letter.is_whitespace();
                items.extend(
                    cell.split(separates)
                        .filter(|item| !item.is_empty())
                        .map(|item| self.spellings.intern(names, item)),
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
