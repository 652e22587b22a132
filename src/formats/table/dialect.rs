//! How a table is written, worked out once from its first rows.

use std::collections::BTreeMap;

use super::Row;
use super::rows::{Comments, Rows, Separator, is_dictionary};
use crate::chain::Scalar;
use crate::formats::Literal;
use crate::formats::literal::looks_numeric;
use crate::problem::{Problem, Result};

const SAMPLE_ROWS: usize = 400;
const SAMPLE_CELLS: usize = 20_000;
const MOST_TITLE_ROWS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub(super) separator: Separator,
    pub(super) comments: Comments,
    /// Earlier lines are titles.
    pub(super) first_line: usize,
    /// Empty columns on the left.
    pub(super) margin: usize,
    /// From this line on, the first cell is not data: it numbers the row, or is the empty corner above those.
    pub(super) numbered_from: usize,
    /// The usual number of cells in a row.
    pub(super) width: usize,
    decimal_comma: bool,
}

impl Dialect {
    pub fn plain(separator: Separator) -> Self {
        Self {
            separator,
            comments: Comments::Skipped,
            first_line: 1,
            margin: 0,
            numbered_from: usize::MAX,
            width: 0,
            decimal_comma: false,
        }
    }

    pub(super) fn with_comments(self, comments: Comments) -> Self {
        Self { comments, ..self }
    }

    pub(super) fn starting_at(self, first_line: usize) -> Self {
        Self { first_line, ..self }
    }

    /// The dialect of a table that begins with `text`, and the number of title rows above it.
    pub(super) fn detect(text: &str, is_sheet: bool) -> (Self, usize) {
        let mut dialect = if is_sheet { Self::plain(Separator::Mark(b',')) } else { choose_marks(text) };
        let (rows, _) = dialect.sample(text);
        dialect.width = usual_width(&rows);
        let titles = rows.iter().zip(rows.iter().skip(1)).take(MOST_TITLE_ROWS);
        let titles = titles.take_while(|(row, next)| dialect.is_title(row, next)).count();
        let body = &rows[titles..];
        dialect.first_line = body.first().map_or(1, |row| row.line);
        // A matrix's first column may be all zeros, and so all empty.
        if body.len() != dialect.width {
            dialect.margin = margin(body);
        }
        let mut with_commas =
            body.iter().flat_map(|row| &row.cells).filter(|cell| cell.contains(',') && looks_numeric(cell));
        let is_european = dialect.separator == Separator::Mark(b';');
        dialect.decimal_comma = with_commas.any(|cell| is_european || !may_be_grouped(cell, ','));
        (dialect, titles)
    }

    /// The first rows of `text`, and whether they are all of them.
    pub(super) fn sample(self, text: &str) -> (Vec<Row<'_>>, bool) {
        let (mut rows, mut sample, mut cells) = (Rows::new(text, 1, self), Vec::new(), 0);
        while sample.len() < SAMPLE_ROWS && (cells < SAMPLE_CELLS || sample.len() < MOST_TITLE_ROWS) {
            match rows.next_row() {
                Ok(Some(row)) => {
                    cells += row.cells.len();
                    sample.push(row.clone());
                }
                end => return (sample, end.is_ok()),
            }
        }
        (sample, false)
    }

    fn is_title(&self, row: &Row, next: &Row) -> bool {
        let filled = || row.cells.iter().filter(|cell| !cell.is_empty());
        let count = row.cells.len();
        if self.width < 2 || filled().all(|cell| looks_numeric(cell)) {
            return false;
        }
        // R names a single column, and not the numbers of its rows.
        if (count, self.width) == (1, 2)
            && row.is_quoted(0)
            && next.is_quoted(0)
            && !row.cell(0).contains(' ')
        {
            return false;
        }
        // A header may lack its corner, and an edge may lack its weight or have one that others lack.
        let fits =
            count == self.width || count + 1 == self.width || (count == 3 && looks_numeric(row.cell(2)));
        let is_prose = self.separator == Separator::Blanks && !looks_numeric(row.cell(count - 1));
        let stands_apart = next.line > row.line + 1 && count < self.width;
        (filled().count() == 1 && row.width() < self.width) || (!fits && (is_prose || stands_apart))
    }

    #[inline]
    pub(super) fn number<W: Scalar>(&self, cell: &str) -> Result<Literal<W>> {
        match Literal::parse(cell) {
            Ok(_) if self.decimal_comma && may_be_grouped(cell, '.') => Err(ambiguous(cell)),
            Err(_) if !self.decimal_comma && may_be_grouped(cell, ',') => Err(ambiguous(cell)),
            Err(problem) if cell.contains(',') => {
                Literal::parse(&cell.replace(',', ".")).map_err(|_| problem)
            }
            parsed => parsed,
        }
    }
}

/// The number of columns on the left that are empty in every row.
pub(super) fn margin(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count()).min().unwrap_or(0)
}

fn ambiguous(cell: &str) -> Problem {
    Problem::new(format!("`{cell}` is ambiguous: its mark may be a decimal point or a thousands separator"))
        .help("save the numbers with no thousands separators, and with one kind of decimal mark")
}

/// Whether `mark` could be separating thousands, as in `1,234`.
fn may_be_grouped(cell: &str, mark: char) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    cell.split_once(mark).is_some_and(|(first, rest)| {
        let group = rest.split([',', '.']).next().unwrap_or_default();
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && group.len() == 3
            && is_digits(first)
            && is_digits(group)
    })
}

fn usual_width(rows: &[Row]) -> usize {
    let mut counts = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        let (count, latest) = counts.entry(row.cells.len()).or_insert((0, 0));
        (*count, *latest) = (*count + 1, index);
    }
    // Titles come first, so a tie goes to the later row.
    counts.into_iter().max_by_key(|&(_, votes)| votes).map_or(0, |(width, _)| width)
}

/// Where names such as `#tag` stand second in their rows, one that stands first is no comment.
fn choose_marks(text: &str) -> Dialect {
    let with = |comments| Dialect::plain(choose_separator(text, comments)).with_comments(comments);
    let usual = with(Comments::Skipped);
    let rows = usual.sample(text).0;
    let has_tag = |row: &Row| is_tag(row.cell(1));
    if rows.len() > 1 && !rows.iter().any(has_tag) {
        return usual;
    }
    // If every edge begins with a tag, at most a header has been seen so far.
    let tagged = with(Comments::SkippedUnlessTag);
    if tagged.sample(text).0.iter().filter(|row| has_tag(row)).nth(1).is_some() { tagged } else { usual }
}

/// Not a colour, and not a spreadsheet's error.
fn is_tag(cell: &str) -> bool {
    let Some(word) = cell.strip_prefix('#') else { return false };
    let is_color = matches!(word.len(), 6 | 8) && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    word.starts_with(char::is_alphabetic) && !word.contains(['/', '!', '?']) && !is_color
}

/// The rarest mark that splits most rows, unless blanks explain them better.
fn choose_separator(text: &str, comments: Comments) -> Separator {
    let sample = |separator| Dialect::plain(separator).with_comments(comments).sample(text).0;
    let splits_most = |rows: &[Row]| {
        // Titles have no separator, so only the later half of the rows is asked.
        let later = &rows[rows.len() / 2..];
        2 * later.iter().filter(|row| row.cells.len() > 1).count() > later.len()
            || (usual_width(rows) > 1 && rows.len() > 1)
    };
    let is_even = |rows: &[Row]| {
        let width = usual_width(rows);
        rows[rows.len() / 2..].iter().all(|row| row.cells.len() == width)
    };
    let mut marks: Vec<_> = b"\t;,|".iter().map(|&mark| (mark, sample(Separator::Mark(mark)))).collect();
    // Tabs that only end the lines of another kind of table are stray space.
    let is_stray = |rows: &[Row]| {
        rows.iter().all(|row| row.width() == 1)
            && rows.iter().any(|row| row.cell(0).contains([';', ',', '|', ' ']))
    };
    marks.retain(|(mark, rows)| splits_most(rows) && !(*mark == b'\t' && is_stray(rows)));
    // A header of plain words settles it, whatever the names below it hold.
    let is_word =
        |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    let has_header = |rows: &[Row]| {
        rows[0].cells.len() == usual_width(rows) && rows[0].cells.iter().all(|cell| is_word(cell))
    };
    if let Some(&(mark, _)) =
        marks.iter().find(|(mark, rows)| *mark != b'\t' && is_even(rows) && has_header(rows))
    {
        return Separator::Mark(mark);
    }
    let by_blanks = sample(Separator::Blanks);
    let has_tabs = marks.first().is_some_and(|&(mark, _)| mark == b'\t');
    let is_networkx = |row: &Row| is_dictionary(row.cell(2)) && !row.cell(0).ends_with([',', ';']);
    if !has_tabs && by_blanks.last().is_some_and(is_networkx) {
        return Separator::Blanks;
    }
    match marks.iter().find(|(_, rows)| is_even(rows)).or(marks.first()) {
        Some((b'\t' | b',', rows)) if blanks_explain(rows, &by_blanks) => Separator::Blanks,
        Some(&(mark, _)) => Separator::Mark(mark),
        None if splits_most(&by_blanks) => Separator::Blanks,
        None => Separator::Mark(b','),
    }
}

/// Whether cells that hold spaces are better read as several: `1 2⇥3`, `a b⇥3`, `0,7 0,3`.
fn blanks_explain(by_mark: &[Row], by_blanks: &[Row]) -> bool {
    let is_numbers = |row: &Row| {
        row.cells.len() > 1 && row.cells.iter().all(|cell| looks_numeric(cell) && !cell.ends_with(','))
    };
    let is_edge = |row: &Row| {
        let names_are_plain = row.cells.iter().take(2).all(|cell| !cell.contains(','));
        names_are_plain && (row.cells.len() == 2 || (row.cells.len() == 3 && looks_numeric(row.cell(2))))
    };
    let is_labelled = |row: &Row| {
        row.cells.len() > 2
            && !row.cell(0).contains(',')
            && row.cells[1..].iter().all(|cell| looks_numeric(cell) && cell.contains(','))
    };
    let has_spaces = by_mark[by_mark.len() / 2..]
        .iter()
        .any(|row| row.cells.iter().any(|cell| cell.contains(' ') && !looks_numeric(cell)));
    let widths = |rows: &[Row]| rows.iter().map(Row::width).collect::<Vec<_>>();
    // `New York⇥7` among pairs is a name with a space, not an edge with a weight.
    let is_regular =
        widths(by_blanks).windows(2).skip(1).all(|pair| pair[0] == pair[1]) || widths(by_mark).contains(&1);
    let body = &by_blanks[by_blanks.len().min(2) / 2..];
    has_spaces && is_regular && body.iter().all(|row| is_numbers(row) || is_edge(row) || is_labelled(row))
}
