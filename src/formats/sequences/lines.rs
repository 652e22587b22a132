//! Reading the layouts whose items stand in order in the file: lines, a column, letters and a wide table.

use std::ops::Range;

use super::items::{Items, find};
use super::{Sequences, Vocabulary};
use crate::chain::State;
use crate::formats::Input;
use crate::formats::printed::python_value;
use crate::formats::table::{Row, Table};
use crate::problem::{Problem, Result};

/// What may stand between the parts of a word, as in `A-B-A`.
pub const MARKS: [char; 6] = ['-', '_', '/', '|', ':', '.'];

/// How a cell is cut into items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Whole,
    /// At `>`, `->` or `→`.
    Arrows,
    Words,
    /// At a mark such as the `-` of `A-B-A`.
    Mark(char),
    Letters,
    /// As Python prints one: `['a', 'b']`.
    List,
}

impl Cut {
    pub fn apply(self, cell: &str) -> Vec<&str> {
        match self {
            Self::Whole => vec![cell],
            Self::Arrows => {
                let parts = cell.split_inclusive(['>', '→']);
                parts
                    .map(|part| {
                        ["-->", "->", "=>", ">", "→"]
                            .iter()
                            .find_map(|arrow| part.strip_suffix(arrow))
                            .unwrap_or(part)
                            .trim()
                    })
                    .collect()
            }
            Self::Words => cell.split_whitespace().collect(),
            Self::Mark(mark) => cell.split(mark).map(str::trim).collect(),
            Self::List => {
                cell.trim_matches(['[', ']']).split(',').map(|item| python_value(item.trim())).collect()
            }
            Self::Letters => {
                cell.split_inclusive(|_| true).filter(|letter| !letter.trim().is_empty()).collect()
            }
        }
    }
}

/// The mark that cuts most `cells` into three parts or more.
pub fn split_mark<'c>(cells: impl Iterator<Item = &'c str> + Clone) -> Option<char> {
    let cuts = |mark: &char| {
        2 * cells.clone().filter(|cell| cell.matches(*mark).count() > 1).count() > cells.clone().count()
    };
    MARKS.into_iter().find(cuts)
}

/// Whether a text has an arrow between two items. The `>` of `>5` or `<s>` is part of a name.
pub fn has_arrow(text: &str) -> bool {
    let is_between = |(at, _): (usize, &str)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        !before.is_empty() && !after.is_empty() && before.ends_with(' ') == after.starts_with(' ')
    };
    text.contains('→')
        || text.contains("->")
        || text.contains("=>")
        || (!text.contains('<') && text.match_indices('>').any(is_between))
}

/// A sequence a row, or one down the rows.
pub struct Lines {
    pub table: Table,
    pub first_line: usize,
    pub columns: Range<usize>,
    pub cut: Cut,
    pub kind: Kind,
    /// The column of each row's group.
    pub group: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Across,
    /// As TraMineR writes it, `%` is padding and `*` is missing.
    Wide,
    /// An empty line is an empty cell, where it `counts_blank_lines`.
    Down {
        counts_blank_lines: bool,
    },
}

impl Lines {
    pub fn read(&self, items: &mut Items, sequences: &mut Sequences) -> Result<()> {
        self.table.for_each(self.first_line, |row| {
            match self.kind {
                Kind::Down { counts_blank_lines: true } if !sequences.items.is_empty() => {
                    sequences.items.extend(std::iter::repeat_n(State::MISSING, row.blank_lines_above));
                }
                Kind::Down { .. } => {}
                Kind::Across | Kind::Wide => sequences.end_sequence(),
            }
            let is_padding = |column: usize| {
                row.cell(column).is_empty()
                    || (self.kind == Kind::Wide && (row.cell(column) == "%" || row.is_missing_mark(column)))
            };
            let last = (self.columns.start..self.columns.end.min(row.cells.len()))
                .rfind(|&column| !is_padding(column));
            let end = if let Kind::Down { .. } = self.kind {
                self.columns.end
            } else {
                last.map_or(0, |last| last + 1)
            };
            if matches!(self.kind, Kind::Down { .. }) && self.columns.start == 0 && row.width() > 1 {
                return Err(
                    row.blame(1, Problem::new("this line has several items, in a column of one a line"))
                );
            }
            let added = (self.columns.start..end).try_for_each(|column| {
                let added = self.add_cell(row, column, items, &mut sequences.items);
                added.map_err(|problem| {
                    row.blame(column, problem.prefixed(place(sequences, items.vocabulary)))
                })
            });
            if let Some(group) = self.group {
                sequences.end_sequence_of(Some(row.name(group)));
            }
            added
        })?;
        sequences.end_sequence();
        Ok(())
    }

    #[inline]
    fn add_cell(&self, row: &Row, column: usize, items: &mut Items, states: &mut Vec<State>) -> Result<()> {
        let cell = row.name(column);
        let is_name = || items.vocabulary.known().is_some_and(|names| find(names, cell).is_some());
        let is_missing = self.kind == Kind::Wide && matches!(cell, "*" | "%") && !is_name();
        let is_whole = match self.cut {
            Cut::Whole => true,
            Cut::Words => !cell.contains(char::is_whitespace) || row.is_quoted(column) || is_name(),
            _ => cell.is_empty() || is_name(),
        };
        if is_missing {
            states.push(State::MISSING);
        } else if is_whole {
            match items.in_cell(row, column) {
                Ok(state) => states.push(state),
                Err(problem) => add_letters(cell, problem, items, states)?,
            }
        } else {
            for item in self.cut.apply(cell) {
                match items.named(item) {
                    Ok(state) => states.push(state),
                    Err(problem) => add_letters(item, problem, items, states)?,
                }
            }
        }
        Ok(())
    }
}

/// Where all of a model's names are one character, `3151162` needs no separators. Otherwise the `problem` stands.
#[cold]
fn add_letters(word: &str, problem: Problem, items: &mut Items, states: &mut Vec<State>) -> Result<()> {
    if !items.vocabulary.known().is_some_and(|names| names.iter().all(|name| name.chars().count() == 1)) {
        return Err(problem);
    }
    Cut::Letters
        .apply(word)
        .into_iter()
        .try_for_each(|letter| items.named(letter).map(|state| states.push(state)))
}

/// Where the next item would be.
fn place(sequences: &Sequences, vocabulary: Vocabulary) -> String {
    let position = sequences.items.len() - sequences.ends.last().unwrap_or(&0) + 1;
    match vocabulary {
        Vocabulary::States(_) => format!("item {position}"),
        Vocabulary::Symbols(_) | Vocabulary::Measurements => {
            format!("sequence {}, position {position}", sequences.ends.len() + 1)
        }
    }
}

/// Whether a text is records of FASTA: a line that begins with `>`, and then lines of letters alone.
pub fn is_fasta(text: &str) -> bool {
    let mut lines =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    let is_letters =
        |line: &str| line.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"*- ".contains(&byte));
    let first = lines.next().unwrap_or_default();
    // A column of states may begin with `>5`.
    let is_title = first.strip_prefix('>').is_some_and(|title| {
        title.parse::<f64>().is_err() || lines.clone().next().is_some_and(|line| line.len() > 9)
    });
    is_title && lines.next().is_some_and(is_letters)
}

/// A record is one sequence, however it is wrapped. Lower case only marks repeats, and in DNA `N` is unknown.
pub fn read_fasta(input: &Input, items: &mut Items, sequences: &mut Sequences) -> Result<()> {
    let opening = input.opening()?;
    let mut letters =
        opening.split(['\n', '\r']).filter(|line| !line.starts_with(['>', ';'])).flat_map(str::bytes);
    let is_dna = letters.all(|letter| {
        !letter.is_ascii_alphanumeric() || b"ACGTUNRYKMSWBDHV".contains(&letter.to_ascii_uppercase())
    });
    let mut states: [Option<State>; 256] = [None; 256];
    for block in input.blocks()? {
        let block = block?;
        for (text, line) in block.text()?.lines().flat_map(|line| line.split('\r')).zip(block.first_line..) {
            if text.trim_start_matches([' ', '\u{feff}']).starts_with(['>', ';']) {
                sequences.end_sequence();
                continue;
            }
            for (at, letter) in text.bytes().enumerate().filter(|(_, letter)| !letter.is_ascii_whitespace()) {
                let state = match states[usize::from(letter)] {
                    Some(state) => state,
                    None => residue(letter, is_dna, items).map_err(|problem| {
                        problem.prefixed(place(sequences, items.vocabulary)).on_line(line, text, at..at + 1)
                    })?,
                };
                states[usize::from(letter)] = Some(state);
                sequences.items.push(state);
            }
        }
    }
    sequences.end_sequence();
    Ok(())
}

fn residue(letter: u8, is_dna: bool, items: &mut Items) -> Result<State> {
    if !letter.is_ascii() {
        return Err(Problem::new("a record of FASTA has only ASCII letters"));
    }
    let spellings = [letter, letter.to_ascii_uppercase(), letter.to_ascii_lowercase()]
        .map(|letter| char::from(letter).to_string());
    match items.vocabulary.known().and_then(|names| spellings.iter().find_map(|name| names.find(name))) {
        Some(state) => Ok(state),
        None if is_dna && spellings[1] == "N" => Ok(State::MISSING),
        None => items.named(&spellings[1]),
    }
}
