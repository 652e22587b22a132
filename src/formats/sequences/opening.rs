//! What the first rows of a sequence file say: where its data begin, and how they are laid out.
//!
//! Any line of words could be a sequence. One is taken for a title or a header only if most of its words
//! occur nowhere else, and it also looks unlike the lines below it.

use std::collections::{HashMap, HashSet};

use super::{Guess, Vocabulary};
use crate::chain::Names;
use crate::formats::table::{Head, Row};
use crate::formats::{Problem, Result, looks_numeric};

const MOST_TITLES: usize = 8;
const MOST_WORDS_A_ROW: usize = 1_000;
const HEADER_WORDS: [&str; 10] = [
    "state",
    "states",
    "symbol",
    "symbols",
    "observation",
    "observations",
    "sequence",
    "sequences",
    "item",
    "value",
];
/// What the one column of a sequence down the page is called.
const COLUMN_NAMES: [&str; 2] = ["state", "observation"];
/// States that come once, and first.
const FIRST_STATES: [&str; 3] = ["start", "begin", "<s>"];

pub struct Opening {
    /// Where the data begin.
    pub first_line: usize,
    /// The lines above that, and what each was taken for.
    pub left_out: Vec<(Guess, usize)>,
    /// The first line of data, if it may be a title after all.
    pub possible_title: Option<usize>,
    /// The one column to read, under a header that names it.
    pub column: Option<usize>,
    /// Commas, semicolons or tabs separate the items.
    pub has_marks: bool,
    /// The number of columns on the left that are empty in every row.
    pub margin: usize,
    pub has_row_numbers: bool,
    /// A bare `NA` is a missing item.
    pub quotes_text: bool,
}

impl Opening {
    /// Of a table whose row numbers have been left out, so that its first row is a header.
    pub fn under_header(head: &Head, has_marks: bool, vocabulary: &Vocabulary) -> Result<Self> {
        let header = &head.rows[0];
        let column = vocabulary.column(header).or((header.cells.len() == 1).then_some(0));
        if column.is_none() {
            Sample::of(&head.rows, vocabulary.known()).refuse_labels(header, &head.rows[1..])?;
        }
        Ok(Self {
            first_line: header.line + 1,
            left_out: Vec::new(),
            possible_title: None,
            column,
            has_marks,
            margin: 0,
            has_row_numbers: true,
            quotes_text: head.quotes_text(),
        })
    }

    pub fn of(head: Head, vocabulary: &Vocabulary) -> Result<Self> {
        let quotes_text = head.quotes_text();
        let (comments, mut rows): (Vec<_>, Vec<_>) = head.rows.into_iter().partition(Row::is_comment);
        // A spreadsheet may begin a file by naming its separator.
        if rows.len() > 1 && rows[0].cell(0) == "sep=" {
            rows.remove(0);
        }
        let mut candidates = rows.iter().take(MOST_TITLES).enumerate();
        let header = candidates.find_map(|(index, row)| Some((index, vocabulary.column(row)?)));
        let spaced = spaced_column(&rows);
        let header = header.or(spaced);
        let sample = Sample::of(&rows, vocabulary.known());
        let (titles, body) = rows.split_at(header.map_or_else(|| sample.titles(), |(index, _)| index));
        if let (None, Some(title)) = (header, titles.last()) {
            sample.refuse_labels(title, body)?;
        }
        let first_line = body.first().map_or(1, |row| row.line + usize::from(header.is_some()));
        let comments =
            comments.iter().filter(|row| row.line < first_line).map(|row| (Guess::Comment, row.line));
        let is_doubtful = header.is_none() && sample.may_be_title(titles.len());
        Ok(Self {
            first_line,
            left_out: titles.iter().map(|row| (Guess::Title, row.line)).chain(comments).collect(),
            possible_title: is_doubtful.then_some(first_line),
            column: header.map(|(_, column)| column),
            has_marks: spaced.is_some() || body.iter().any(Row::is_divided),
            margin: if body.len() > 1 { body.iter().map(margin).min().unwrap_or(0) } else { 0 },
            has_row_numbers: false,
            quotes_text,
        })
    }
}

/// The header's row and column, if it is a lone `state` over names of which some have spaces.
fn spaced_column(rows: &[Row]) -> Option<(usize, usize)> {
    let (header, body) = rows.split_first()?;
    let spaced = body.iter().filter(|row| row.cell(0).contains(' ')).count();
    let is_column = rows.iter().all(|row| row.cells.len() == 1) && (1..body.len()).contains(&spaced);
    header.column(&COLUMN_NAMES).filter(|_| is_column).map(|column| (0, column))
}

pub fn filled<'r>(row: &'r Row) -> impl Iterator<Item = &'r str> {
    row.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
}

fn margin(row: &Row) -> usize {
    row.cells.iter().take_while(|cell| cell.is_empty()).count()
}

/// The first rows as words, with how often each occurs in any case.
struct Sample<'a> {
    lines: Vec<Line<'a>>,
    counts: HashMap<String, usize>,
    known: Option<&'a Names>,
}

struct Line<'a> {
    words: Vec<&'a str>,
    has_cells: bool,
}

impl<'a> Sample<'a> {
    fn of(rows: &'a [Row], known: Option<&'a Names>) -> Self {
        let lines: Vec<_> = rows.iter().map(Line::of).collect();
        let mut counts = HashMap::new();
        for word in lines.iter().flat_map(|line| &line.words) {
            *counts.entry(word.to_lowercase()).or_default() += 1;
        }
        Self { lines, counts, known }
    }

    /// Whether a word occurs once, and nothing else says that it is an item.
    fn is_stranger(&self, word: &str) -> bool {
        let is_known = |names: &Names| {
            names.find(word).is_some()
                || word.split_inclusive(|_| true).all(|letter| names.find(letter).is_some())
        };
        let plain = word.to_lowercase();
        self.counts.get(&plain) == Some(&1)
            && !FIRST_STATES.contains(&&*plain)
            && !super::SPREADSHEET_ERRORS.contains(&word)
            && !self.known.is_some_and(is_known)
    }

    fn strangers(&self, line: &Line<'a>) -> Vec<&'a str> {
        let is_name = self.known.is_some_and(|names| names.find(&line.words.join(" ")).is_some());
        line.words.iter().copied().filter(|word| !is_name && self.is_stranger(word)).collect()
    }

    /// The number of lines at the top that are titles or headers.
    fn titles(&self) -> usize {
        let is_strange = |line: &&Line<'a>| 2 * self.strangers(line).len() > line.words.len();
        let most = self.lines.iter().take(MOST_TITLES).take_while(is_strange).count();
        let are_titles = |&count: &usize| {
            let (titles, body) = self.lines.split_at(count);
            self.is_data(body) && titles.iter().all(|title| self.is_unlike(title, body))
        };
        (1..=most).rev().find(are_titles).unwrap_or(0)
    }

    /// Whether these lines are plainly items: some word comes again, or none is a stranger but a number.
    fn is_data(&self, lines: &[Line]) -> bool {
        let words = || lines.iter().flat_map(|line| &line.words);
        words().any(|word| !self.is_stranger(word))
            || (!lines.is_empty() && words().all(|word| looks_numeric(word)))
    }

    fn is_unlike(&self, title: &Line<'a>, body: &[Line]) -> bool {
        let looks: HashSet<_> = body.iter().flat_map(|line| &line.words).map(|word| Look::of(word)).collect();
        let is_odd =
            |word: &&str| !looks.contains(&Look::of(word)) || HEADER_WORDS.contains(&&*word.to_lowercase());
        body.iter().all(|line| line.layout() != title.layout()) || self.strangers(title).iter().any(is_odd)
    }

    /// Whether half of a line's words are its own, above lines that share theirs.
    fn may_be_title(&self, index: usize) -> bool {
        let Some([line, body @ ..]) = self.lines.get(index..) else { return false };
        let named = self.strangers(line).into_iter().filter(|word| !looks_numeric(word)).count();
        let words = || body.iter().flat_map(|line| &line.words);
        2 * named >= line.words.len()
            && 2 * words().filter(|word| !self.is_stranger(word)).count() > words().count()
    }

    /// Under a header, a column of ids, dates or remarks would put false items in each sequence.
    fn refuse_labels(&self, header: &Row, body: &[Row]) -> Result<()> {
        let is_labelled = |row: &Row| {
            filled(row).count() > 1 && filled(row).next().is_some_and(|first| self.is_stranger(first))
        };
        if filled(header).count() > 1 && body.len() > 1 && body.iter().all(is_labelled) {
            let problem = Problem::new(
                "this looks like a header, and the first column like labels and not items",
            )
            .help("remove that column; or for one sequence down the page, call the columns `t` and `state`");
            return Err(header.blame(margin(header), problem));
        }
        if let Some(column) = header.column(&COLUMN_NAMES).filter(|_| filled(header).count() > 1) {
            let problem = Problem::new("this looks like a sequence down the page, beside other columns")
                .help(
                    "keep only this column, and one called `t`; or for a sequence a line, remove the header",
                );
            return Err(header.blame(column, problem));
        }
        Ok(())
    }
}

impl<'a> Line<'a> {
    fn of(row: &'a Row) -> Self {
        let has_cells = filled(row).nth(1).is_some();
        let words =
            filled(row).flat_map(|cell| cell.split(move |letter: char| !has_cells && letter.is_whitespace()));
        Self { words: words.filter(|word| !word.is_empty()).take(MOST_WORDS_A_ROW).collect(), has_cells }
    }

    fn layout(&self) -> (bool, bool) {
        (self.has_cells, self.words.len() > 1)
    }
}

/// The kind of a word, which the items of one file tend to share.
#[derive(PartialEq, Eq, Hash)]
enum Look {
    Number,
    Character,
    Word { is_capitalized: bool, has_digit: bool },
}

impl Look {
    fn of(word: &str) -> Self {
        if looks_numeric(word) {
            Self::Number
        } else if word.chars().count() == 1 {
            Self::Character
        } else {
            Self::Word {
                is_capitalized: word.starts_with(char::is_uppercase),
                has_digit: word.contains(|letter: char| letter.is_ascii_digit()),
            }
        }
    }
}
