//! Whether an edge list has a header, and which of its columns are the ends.

use super::attributes;
use crate::formats::table::{Head, Row, Table, headings, is_dictionary};
use crate::formats::weights::Attribute;
use crate::formats::{Metadata, Reading, Role, Settings, is_fractional, looks_numeric};
use crate::problem::{Problem, Result};

/// Which column holds what.
pub struct Columns {
    pub ends: [usize; 2],
    /// One for each column; or for each key, where a third column holds networkx's dictionaries.
    pub attributes: Vec<Attribute>,
    pub(super) has_dictionaries: bool,
    /// Gephi's column of each edge's direction.
    pub(super) kind: Option<usize>,
    /// The columns in which an export keeps its [`Metadata`].
    pub(super) metadata: Vec<(&'static str, usize)>,
    /// Empty if the columns have no names.
    pub header: Vec<String>,
    /// A row may have no more cells than this.
    pub(super) most: usize,
    pub first_line: usize,
    /// Rows that were passed over, which the user should hear of.
    pub skipped: usize,
}

/// The row that calls its columns by names that walklab knows or that the user gave, if there is one.
pub fn named_header(head: &Head, settings: &Settings) -> Option<usize> {
    let is_header = |(place, row): (usize, &Row)| {
        let Some((ends, is_certain)) = headings::ends(&row.names()) else { return false };
        // Above nodes called `v3` and `v4`, `v1` is a node too.
        let stems = ends.map(|end| headings::stem(row.cell(end)));
        let has_alike = |row: &Row| ends.iter().any(|&end| stems.contains(&headings::stem(row.cell(end))));
        // Below rows of the same shape, `from to` is a pair of words like any other.
        let follows_edges = place > 0
            && head.rows[..place].iter().all(|above| above.width() == row.width())
            && row.blank_lines_above == 0
            && stems[0] != "source";
        !follows_edges && (is_certain || !head.rows[place + 1..].iter().any(has_alike))
    };
    let known = || head.rows.iter().take(Head::HEADER_ROWS).enumerate().position(is_header);
    head.header_with(&settings.columns).or_else(known).filter(|_| settings.header != Some(false))
}

impl Columns {
    /// A table that `is_numbered` has lost its row numbers, and has a header. `most` is the width of an
    /// edge where nothing names the columns.
    pub fn find(table: &Table, settings: &Settings, is_numbered: bool, most: usize) -> Result<Self> {
        let head = table.head()?;
        let named = named_header(&head, settings);
        let has_header = named.is_some() || is_numbered || begins_with_header(table, &head, settings)?;
        let place = named.unwrap_or(0);
        let header = if has_header {
            head.rows[place].cells.iter().map(|cell| cell.to_string()).collect()
        } else {
            Vec::new()
        };
        let widest = head.rows[place..].iter().map(Row::width).max().unwrap_or(0);
        let are_given = [Role::Source, Role::Target, Role::Weight]
            .iter()
            .any(|&role| settings.columns.get(role).is_some());
        let most = match header.len() {
            _ if named.is_some() => header.len(),
            _ if are_given => widest.max(most),
            named => named.max(most),
        };
        let name = |column: usize| match header.get(column) {
            Some(name) if name.parse() != Ok(column) => name.clone(),
            _ if column == 2 && settings.columns.get(Role::Source).is_none() => "weight".to_owned(),
            _ if column == 3 && !are_given && !has_header => "time".to_owned(),
            _ => (column + 1).to_string(),
        };
        let names: Vec<String> = (0..most).map(name).collect();
        let ends = ends(&head.rows[place..], &names, has_header, settings)?;
        let first = if has_header { head.first_below(place, &ends) } else { 0 };
        let body = &head.rows[first..];
        let has_dictionaries = !has_header && body.iter().any(|row| is_dictionary(row.cell(2)));
        let column = |key: &str| header.iter().position(|name| name.eq_ignore_ascii_case(key));
        Ok(Self {
            ends,
            attributes: attributes::of(body, &names, ends, has_dictionaries, head.is_complete),
            has_dictionaries,
            kind: column("type"),
            metadata: Metadata::KEYS.iter().filter_map(|&key| Some((key, column(key)?))).collect(),
            most,
            first_line: first.checked_sub(1).map_or(head.rows[0].line, |above| head.rows[above].line + 1),
            skipped: first.saturating_sub(usize::from(named.is_some())),
            header,
        })
    }
}

/// Whether a first row of unknown names is a header. One that could not be an edge like the others is.
/// One whose names never come again, above names that do, may be either.
fn begins_with_header(table: &Table, head: &Head, settings: &Settings) -> Result<bool> {
    let (first, body) = (&head.rows[0], &head.rows[1..]);
    if let Some(header) = settings.header.or(body.is_empty().then_some(false)) {
        return Ok(header);
    }
    let is_numbers = |column: usize| body.iter().all(|row| looks_numeric(row.cell(column)));
    let is_words = |column: usize| !body.iter().any(|row| looks_numeric(row.cell(column)));
    let heads_numbers =
        |column: usize| first.cell(column).starts_with(char::is_alphabetic) && is_numbers(column);
    let counts_columns = first.cell(0) == "0" && first.cell(1) == "1" && is_words(0) && is_words(1);
    let heads_weights =
        (2..first.width()).any(|column| heads_numbers(column) && !first.is_missing_mark(column));
    let ends = [first.name(0), first.name(1)];
    if ends.iter().all(|end| looks_numeric(end)) || ends[0] == ends[1] {
        return Ok(counts_columns);
    }
    if table.has_again(first.line + 1, ends.into(), 1, |row| vec![row.name(0), row.name(1)])? {
        return Ok(headings::plain(first.cell(2)) == "weight");
    }
    let third = first.cell(2);
    let heads_words =
        third.starts_with(char::is_alphabetic) && body.iter().all(|row| row.cell(2) != third) && is_words(2);
    if heads_weights
        || heads_words
        || headings::plain(ends[1]) == "weight"
        || (body.len() > 2 && heads_numbers(0) && heads_numbers(1))
    {
        return Ok(true);
    }
    let mut seen = std::collections::HashSet::new();
    let repeat = body.iter().flat_map(|row| [row.name(0), row.name(1)]).any(|name| !seen.insert(name));
    // A header does not call a column by a weight.
    if (!repeat && head.is_complete) || (looks_numeric(first.cell(2)) && is_numbers(2)) {
        return Ok(false);
    }
    let message =
        format!("`{}` and `{}` never come again, so this row may be a header or an edge", ends[0], ends[1]);
    Err(first.blame_all(Problem::new(message)).readings([
        Reading::new("the first row names the columns").header(true),
        Reading::new("the first row is an edge").header(false),
    ]))
}

/// The columns of the source and the target: as the user says, as the header says, or the first two.
fn ends(rows: &[Row], names: &[String], has_header: bool, settings: &Settings) -> Result<[usize; 2]> {
    let known = headings::ends(names).map(|(ends, _)| ends);
    let find = |role, side: usize| settings.columns.find(role, names, known.map(|ends| ends[side]));
    let body = &rows[usize::from(has_header)..];
    let is_text = |column: usize| body.iter().any(|row| row.cell(column).starts_with(char::is_alphabetic));
    let is_label = |name: &String| headings::is_like_time(name) || headings::plain(name) == "id";
    let has_other_names =
        || (2..names.len()).any(|column| is_text(column) && headings::plain(&names[column]) != "type");
    match (find(Role::Source, 0)?, find(Role::Target, 1)?) {
        (Some(source), Some(target)) if source != target => Ok([source, target]),
        (None, None) if has_header && headings::plain(&names[1]) == "weight" => {
            Err(rows[0]
                .blame_all(Problem::new("this header needs both a source and a target before the weight")))
        }
        (None, None) if !has_header && may_be_numbered(rows) => {
            let reading = |meaning, [source, target]: [&str; 2]| {
                Reading::new(meaning).column(Role::Source, source).column(Role::Target, target)
            };
            Err(rows[0].blame(0, Problem::new("this column may number the rows, or name nodes")).readings([
                reading("numbered rows, with the ends of each edge next", ["2", "3"])
                    .column(Role::Weight, "none"),
                reading("edges from the first column to the second", ["1", "2"]),
            ]))
        }
        (None, None) if !has_header || !(has_other_names() || names[..2].iter().any(is_label)) => Ok([0, 1]),
        (None, None) => {
            let pairs =
                (1..rows[0].width()).filter(|&second| !names[second - 1..=second].iter().any(is_label));
            let readings = pairs.map(|second| {
                let [source, target] = [second - 1, second].map(|column| headings::reference(names, column));
                let reading =
                    Reading::new(format!("edges from `{}` to `{}`", names[second - 1], names[second]));
                reading.column(Role::Source, source).column(Role::Target, target)
            });
            let problem = Problem::new("this header does not say which columns are the ends of an edge");
            Err(rows[0]
                .blame_all(problem.advise("name any two with {}", "columns", "source=NAME,target=NAME"))
                .readings(readings))
        }
        _ => Err(Problem::new("an edge needs two different columns, for its source and its target").advise(
            "give both, as in {}",
            "columns",
            "source=1,target=2",
        )),
    }
}

/// Whether the first column counts from 0, as pandas' does, beside two that share names. A path's second column counts too.
fn may_be_numbered(rows: &[Row]) -> bool {
    let counts = |column: usize, from: usize| {
        rows.iter().zip(from..).filter(|(row, number)| row.cell(column).parse() == Ok(*number)).count()
    };
    let is_name = |row: &Row| row.width() == 3 && !is_fractional(row.cell(2));
    let is_shared = |row: &Row| rows.iter().any(|other| other.cell(1) == row.cell(2));
    rows.len() > 3
        && counts(0, 0) == rows.len()
        && 2 * counts(1, 1) <= rows.len()
        && rows.iter().all(is_name)
        && 2 * rows.iter().filter(|row| is_shared(row)).count() > rows.len()
}
