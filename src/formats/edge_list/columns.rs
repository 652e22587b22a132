//! Which column of an edge list holds what, from its header or else from their order.

use std::collections::HashMap;

use super::Preamble;
use crate::formats::table::{Head, Row};
use crate::formats::{Guess, Note, Problem, Result, Settings, looks_numeric};

const SOURCE: &[&str] = &["source", "from", "src", "node1", "node_1", "fromnodeid"];
const TARGET: &[&str] = &["target", "to", "dst", "node2", "node_2", "tonodeid"];
const WEIGHT: &[&str] = &["weight", "value", "count", "probability"];
/// These are weights only over numbers, and with a note.
const LIKELY_WEIGHT: &[&str] =
    &["weights", "edge weight", "edge_weight", "freq", "frequency", "counts", "prob", "n"];
/// These are a header only if the first edges have no such node.
const HEADER_PAIRS: [[&str; 2]; 8] = [
    ["v1", "v2"],
    ["x1", "x2"],
    ["var1", "var2"],
    ["sender", "receiver"],
    ["sender", "recipient"],
    ["origin", "destination"],
    ["parent", "child"],
    ["ego", "alter"],
];

/// Which column holds what.
pub struct Columns {
    pub(super) source: usize,
    pub(super) target: usize,
    pub(super) weight: Option<usize>,
    pub(super) kind: Option<usize>,
    /// The columns in which an export keeps its [`Settings`].
    pub(super) settings: Vec<(&'static str, usize)>,
    /// Empty if the columns have no names.
    pub(super) header: Vec<String>,
    /// A row may have no more cells than this.
    pub(super) most: usize,
    pub(super) first_line: usize,
    /// Rows passed over on a guess, which the user should hear of.
    pub(super) skipped: usize,
    pub(super) doubt: Option<Note>,
    /// A bare `NA` is a missing name.
    pub(super) quotes_text: bool,
}

impl Columns {
    /// Adds a way out to the fault in a weight, if it was only a guess that its column holds them.
    pub(super) fn advise(&self, problem: Problem) -> Problem {
        match &self.doubt {
            Some(Note::WeightColumn(name)) => {
                problem.help(format!("if `{name}` does not hold the weights, give it another name"))
            }
            _ => problem,
        }
    }

    /// From a header that names the source and the target, if there is one near the top.
    pub fn named(head: &Head) -> Option<Self> {
        head.rows.iter().take(8).enumerate().find_map(|(skipped, row)| {
            // Further down, `from to` is a pair of words like any other.
            if skipped > 0
                && head.rows[..skipped]
                    .iter()
                    .all(|above| above.cells.len() == row.cells.len() && above.line + 3 > row.line)
                && row.column(&SOURCE[..1]).is_none()
            {
                return None;
            }
            let (source, target) = (row.column(SOURCE)?, row.column(TARGET)?);
            let (weight, doubt) = weight_column(row, &head.rows[skipped + 1..], [source, target]);
            Some(Self {
                source,
                target,
                weight,
                kind: row.column(&["type"]),
                settings: Settings::KEYS.iter().filter_map(|&key| Some((key, row.column(&[key])?))).collect(),
                header: row.cells.iter().map(|cell| cell.to_string()).collect(),
                most: row.cells.len(),
                first_line: row.line + 1,
                skipped,
                doubt,
                quotes_text: head.quotes_text(),
            })
        })
    }

    /// Source, target and weight, in that order. Rows that `were_numbered` have a header.
    pub(in crate::formats) fn in_order(
        head: &Head,
        preamble: &Preamble,
        were_numbered: bool,
    ) -> Result<Self> {
        let (first, body) = (&head.rows[0], &head.rows[1..]);
        if first.column(&["weight"]) == Some(1) && body.iter().all(|row| looks_numeric(row.cell(1))) {
            return Err(first
                .blame_all(Problem::new("this header needs both a source and a target before the weight")));
        }

        let heads_numbers =
            numeric_ends(first) == 0 && body.len() > 2 && body.iter().all(|row| numeric_ends(row) == 2);
        let strangers = strangers(&head.rows);
        // In a long file the first rows may all be strangers, and then that says nothing.
        let stands_alone = strangers[0] && body.len() > 1 && !strangers[1..].contains(&true);
        let is_named = strangers[0] && body.len() > 1 && sounds_like_header(first, body);
        let has_header = were_numbered || heads_numbers || is_named || first.column(WEIGHT) == Some(2);
        let is_doubtful = stands_alone && !has_header && numeric_ends(first) < 2;
        Ok(Self {
            source: 0,
            target: 1,
            weight: Some(2),
            kind: None,
            settings: Vec::new(),
            header: Vec::new(),
            // KONECT's fourth column is a time.
            most: if preamble.is_konect { 4 } else { 3 },
            first_line: first.line + usize::from(has_header),
            skipped: usize::from(has_header),
            doubt: is_doubtful.then_some(Note::Guessed {
                guess: Guess::NotTitle,
                line: first.line,
                count: 1,
            }),
            quotes_text: has_header && head.quotes_text(),
        })
    }
}

/// The column of weights, and a note if the header leaves a doubt about it.
fn weight_column(header: &Row, body: &[Row], ends: [usize; 2]) -> (Option<usize>, Option<Note>) {
    if let Some(column) = header.column(WEIGHT) {
        return (Some(column), None);
    }
    let holds_numbers = |&column: &usize| {
        let mut cells = body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
        let is_label = ["", "id"].iter().any(|name| header.cell(column).eq_ignore_ascii_case(name));
        !ends.contains(&column)
            && !is_label
            && !Settings::KEYS.contains(&header.cell(column))
            && cells.peek().is_some()
            && cells.all(looks_numeric)
    };
    let name = |column| header.cell(column).to_owned();
    // A column before the ends is more likely to count the rows.
    let could_weigh = |&column: &usize| {
        column > ends[0].max(ends[1]) && !body.iter().any(|row| row.cell(column).starts_with('-'))
    };
    match header.column(LIKELY_WEIGHT).filter(holds_numbers).filter(could_weigh) {
        Some(column) => (Some(column), Some(Note::WeightColumn(name(column)))),
        None => (None, (0..header.cells.len()).find(holds_numbers).map(name).map(Note::UnreadColumn)),
    }
}

/// Whether the first row's ends are a header's words, or R's or pandas's names for columns.
fn sounds_like_header(first: &Row, body: &[Row]) -> bool {
    let ends = [0, 1].map(|column| first.cell(column).to_lowercase());
    let has_word =
        |cell: &str, words: &[&str]| cell.split([' ', '_', '.', '-']).any(|word| words.contains(&word));
    // Above nodes called `v3` and `v4`, `v1` is a node too.
    let stem = |name: &str| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_lowercase();
    let continues_the_count = |row: &Row| (0..2).any(|column| stem(row.cell(column)) == stem(&ends[0]));
    let is_counted = ends == ["0", "1"] && body.iter().all(|row| numeric_ends(row) == 0);
    (has_word(&ends[0], SOURCE) && has_word(&ends[1], TARGET))
        || (HEADER_PAIRS.iter().any(|pair| ends == *pair) && !body.iter().any(continues_the_count))
        || is_counted
}

fn numeric_ends(row: &Row) -> usize {
    (0..2).filter(|&column| looks_numeric(row.cell(column))).count()
}

/// For each row, whether neither of its ends comes again.
fn strangers(rows: &[Row]) -> Vec<bool> {
    let mut counts = HashMap::new();
    for name in rows.iter().flat_map(|row| [row.cell(0), row.cell(1)]) {
        *counts.entry(name).or_insert(0) += 1;
    }
    rows.iter().map(|row| counts[row.cell(0)] + counts[row.cell(1)] == 2).collect()
}
