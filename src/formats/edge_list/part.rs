//! The edges of one block of a file, which are parsed apart from the others and then merged in order.

use super::Plan;
use crate::chain::{Names, Scalar, State};
use crate::formats::table::{Row, Rows};
use crate::formats::{Edges, Literal, Metadata, Spellings};
use crate::problem::{Problem, Result};

/// Its names are still to be given their numbers.
pub(super) struct Part<W> {
    /// Two for each edge: a name that is a small number, or `SPELLED` for the next one in `text`.
    ends: Vec<u32>,
    text: String,
    name_ends: Vec<usize>,
    /// The edges that have a weight, and those that state whether they are directed.
    weights: Vec<(usize, Literal<W>)>,
    directions: Vec<(usize, bool)>,
    metadata: Metadata,
}

const SPELLED: u32 = u32::MAX;

impl<W: Scalar> Part<W> {
    fn new() -> Self {
        Self {
            ends: Vec::new(),
            text: String::new(),
            name_ends: Vec::new(),
            weights: Vec::new(),
            directions: Vec::new(),
            metadata: Metadata::default(),
        }
    }

    pub fn of(mut rows: Rows, plan: &Plan) -> Result<Self> {
        let (mut part, takes_pairs) =
            (Self::new(), plan.columns.ends == [0, 1] && !plan.preamble.is_bipartite);
        loop {
            if takes_pairs {
                rows.take_pairs(&mut part.ends);
            }
            let Some(row) = rows.next_row()? else { return Ok(part) };
            part.add(row, plan)?;
        }
    }

    #[inline]
    fn add(&mut self, row: &Row, plan: &Plan) -> Result<()> {
        let (edge, Plan { columns, preamble, .. }) = (self.ends.len() / 2, plan);
        if row.cells.len() > columns.most && row.width() > columns.most {
            let problem = Problem::new(format!(
                "this row has {} cells, and an edge here has at most {}",
                row.width(),
                columns.most
            ));
            let help = "put quotation marks around a name that holds the separator, or say which column is which, as in {}";
            return Err(
                row.blame(columns.most, problem.advise(help, "columns", "source=1,target=2,weight=3"))
            );
        }
        if row.cells == columns.header {
            let help = "remove it if files were joined; if it is an edge, give the columns other names";
            return Err(row.blame_all(Problem::new("this row repeats the header").help(help)));
        }
        for (side, column) in columns.ends.into_iter().enumerate() {
            let name = row.name(column);
            let name = if plan.has_point_zero[side] { name.strip_suffix(".0").unwrap_or(name) } else { name };
            match Names::small_number(name) {
                Some(number) if !preamble.is_bipartite => self.ends.push(number),
                _ if name.is_empty() => {
                    return Err(row.blame_all(Problem::new("an edge needs both a source and a target")));
                }
                _ if row.is_missing_mark(column) && !plan.has_codes => {
                    let message = format!(
                        "an edge needs both a source and a target, and `{name}` marks a missing value"
                    );
                    let help = "remove the row; or if that is a node's name, put it in quotation marks";
                    return Err(row.blame(column, Problem::new(message).help(help)));
                }
                _ => {
                    let prefix = if preamble.is_bipartite { ["left ", "right "][side] } else { "" };
                    self.text.extend([prefix, name]);
                    self.name_ends.push(self.text.len());
                    self.ends.push(SPELLED);
                }
            }
        }
        if let Some(weight) = plan.weight(row)? {
            self.weights.push((edge, weight));
        }
        for &(key, column) in columns.metadata.iter().filter(|setting| !row.cell(setting.1).is_empty()) {
            self.metadata.set(key, row.cell(column)).map_err(|problem| row.blame(column, problem))?;
        }
        let kind = columns.kind.map_or("", |column| row.cell(column));
        if kind.eq_ignore_ascii_case("directed") || kind.eq_ignore_ascii_case("undirected") {
            self.directions.push((edge, kind.eq_ignore_ascii_case("directed")));
        }
        Ok(())
    }

    /// The state at each end.
    fn take_states(&mut self, names: &mut Names, spellings: &mut Spellings) -> Vec<State> {
        let mut start = 0;
        let spelled: Vec<&str> =
            self.name_ends.iter().map(|&end| &self.text[std::mem::replace(&mut start, end)..end]).collect();
        let mut known = names.find_each(&spelled).into_iter().zip(spelled);

        let state = |end: u32| match (end == SPELLED).then(|| known.next()).flatten() {
            Some((found, name)) => found.unwrap_or_else(|| spellings.intern(names, name)),
            None => names.intern_number(end),
        };
        std::mem::take(&mut self.ends).into_iter().map(state).collect()
    }

    pub fn merge_into(
        mut self,
        edges: &mut Edges<W>,
        spellings: &mut Spellings,
        directed: Option<bool>,
    ) -> Result<()> {
        self.metadata.entries().iter().try_for_each(|(key, value)| edges.metadata.set(key, value))?;
        let states = self.take_states(&mut edges.names, spellings);
        if self.weights.is_empty() && self.directions.is_empty() {
            edges.extend(states.as_chunks().0, directed);
            return edges.check_limits();
        }
        let (mut weights, mut directions) =
            (self.weights.into_iter().peekable(), self.directions.into_iter().peekable());
        for (edge, &ends) in states.as_chunks().0.iter().enumerate() {
            let weight = weights.next_if(|entry| entry.0 == edge).map(|entry| entry.1);
            let stated = directions.next_if(|entry| entry.0 == edge).map(|entry| entry.1);
            edges.push_written(ends, weight, stated.or(directed));
        }
        edges.check_limits()
    }
}
