//! The states of a matrix: matching its columns to its rows by name, and leaving out its totals.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use crate::chain::{Arcs, Names, Scalar, State};
use crate::formats::table::headings;
use crate::formats::{Note, Square};
use crate::problem::{Problem, Result};

/// Rows and columns of numbers, which need not be as many yet.
pub struct Labelled<W> {
    pub square: Square<W>,
    /// Each is empty where that side has no names.
    pub top: Vec<String>,
    pub left: Vec<String>,
    pub columns: usize,
}

impl<W: Scalar> Labelled<W> {
    /// Takes off a last column or row that is called a total. Where both are, they may be a state's, so
    /// one of them must hold the sums.
    pub fn drop_totals(&mut self) -> Option<Note> {
        let total = |names: &[String]| {
            names.last().filter(|last| names.len() > 2 && headings::is_total(last)).cloned()
        };
        let (column, row, rows) = (total(&self.top), total(&self.left), self.square.links.len());
        let may_be_a_state = rows == self.columns
            && (column.is_some() || self.top.is_empty())
            && (row.is_some() || self.left.is_empty());
        let name = column.clone().or(row.clone()).filter(|_| !may_be_a_state || self.ends_in_sums())?;
        self.columns -= usize::from(column.is_some() || may_be_a_state);
        let rows = rows - usize::from(row.is_some() || may_be_a_state);
        self.top.truncate(self.columns);
        self.left.truncate(rows);
        let (links, columns) = (&self.square.links, self.columns);
        let kept: Arcs<W> =
            links.arcs().filter(|(from, to, _)| from.index() < rows && to.index() < columns).collect();
        self.square.links = kept.into_rows(rows);
        Some(Note::Totals(name))
    }

    fn ends_in_sums(&self) -> bool {
        let Square { links, row_slack, column_slack } = &self.square;
        let last = State::new(self.columns - 1);
        [(links, row_slack), (&links.transposed(), column_slack)].into_iter().any(|(lines, slack)| {
            State::all(lines.len()).all(|line| {
                let whole = lines.row_total(line).to_float();
                (whole - 2.0 * lines.weight(line, last).to_float()).abs()
                    <= 1e-9 * whole + slack[line.index()]
            })
        })
    }

    /// The states in the order of the rows, and their square. Last come those that have only a column.
    pub fn into_square(self) -> Result<(Names, Square<W>)> {
        let (columns, rows) = (distinct(&self.top, "column")?, distinct(&self.left, "row")?);
        let is_square = self.square.links.len() == self.columns;
        match self.places(&rows) {
            Some(places) if self.top != self.left => return Ok(self.rearranged(rows, &places)),
            _ if !is_square => {}
            _ if columns.is_empty() && rows.is_empty() => {
                return Ok((Names::numbered(self.columns), self.square));
            }
            Some(_) => return Ok((rows, self.square)),
            None if rows.is_empty() || (counts_from(&self.left, 0) && !columns.is_empty()) => {
                return Ok((columns, self.square));
            }
            None if columns.is_empty() || counts_from(&self.top, 0) || counts_from(&self.top, 1) => {
                return Ok((rows, self.square));
            }
            None if counts_from(&self.left, 1) => return Ok((columns, self.square)),
            None => {
                let stray = self.top.iter().find(|name| rows.find(name).is_none()).unwrap_or(&self.top[0]);
                let problem = Problem::new(format!("the column `{stray}` has no row of that name"));
                return Err(problem.help("call each state the same on top and on the left"));
            }
        }
        let (rows, columns) = (self.square.links.len(), self.columns);
        Err(Problem::new(format!("a matrix must be square, and this has {rows} rows and {columns} columns"))
            .help("if it is an edge list, give it a header that names its source, target and weight columns"))
    }

    /// The row of each column, if both sides have names and every row has a column.
    fn places(&self, rows: &Names) -> Option<Vec<Option<State>>> {
        let loose: HashMap<String, State> =
            self.left.iter().map(|name| loosely(name)).zip(State::all(rows.len())).collect();
        let find = |name: &String| rows.find(name).or_else(|| loose.get(&loosely(name)).copied());
        let places: Vec<Option<State>> = self.top.iter().map(find).collect();
        let matched: HashSet<State> = places.iter().flatten().copied().collect();
        let is_one_each = matched.len() == rows.len() && places.iter().flatten().count() == rows.len();
        (is_one_each && !rows.is_empty()).then_some(places)
    }

    fn rearranged(self, mut names: Names, rows: &[Option<State>]) -> (Names, Square<W>) {
        let places: Vec<State> =
            rows.iter().zip(&self.top).map(|(row, name)| row.unwrap_or_else(|| names.intern(name))).collect();
        let Square { links, mut row_slack, column_slack: written } = self.square;
        let arcs: Arcs<W> =
            links.arcs().map(|(from, to, weight)| (from, places[to.index()], weight)).collect();
        let mut column_slack = vec![0.0; names.len()];
        places.iter().zip(written).for_each(|(place, slack)| column_slack[place.index()] = slack);
        row_slack.resize(names.len(), 0.0);
        let links = arcs.into_rows(names.len());
        (names, Square { links, row_slack, column_slack })
    }
}

/// People capitalise headers, and R turns `East Asia` into `East.Asia` and `10` into `X10`.
fn loosely(name: &str) -> String {
    let name = name.strip_prefix('X').filter(|rest| !rest.starts_with(char::is_alphabetic)).unwrap_or(name);
    let sign = if name.starts_with(['-', '.']) { "-" } else { "" };
    let letters = name.to_lowercase().nfc().filter(|letter| letter.is_alphanumeric()).collect::<String>();
    format!("{sign}{letters}")
}

/// Whether some names only count from `first`, as `1, 2, 3` and R's `V1, V2, V3` do.
fn counts_from(names: &[String], first: usize) -> bool {
    names.iter().zip(first..).all(|(name, number)| name.trim_start_matches(['V', 'X']).parse() == Ok(number))
}

fn distinct(listed: &[String], kind: &str) -> Result<Names> {
    let mut names = Names::default();
    for (index, name) in listed.iter().enumerate() {
        if name.is_empty() {
            return Err(Problem::new(format!("{kind} {} has no name", index + 1)));
        }
        names.add(name).ok_or_else(|| Problem::new(format!("two {kind}s are called `{name}`")))?;
    }
    Ok(names)
}
