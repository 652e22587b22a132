//! A square of numbers from any source, and the check that makes it a chain.

use std::sync::Arc;

use super::{Literal, Note, Problem};
use crate::chain::{Adjacency, Chain, Names, Scalar, State};

/// A sum this near 1 is 1.
const TOLERANCE: f64 = 1e-9;
/// No rounding excuses a larger miss.
const MOST_SLACK: f64 = 0.05;

/// Which way a matrix is written.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// Row i holds the steps out of state i
    #[default]
    Rows,
    /// Column i holds the steps out of state i
    Columns,
}

impl Convention {
    pub fn other(self) -> Self {
        match self {
            Self::Rows => Self::Columns,
            Self::Columns => Self::Rows,
        }
    }

    /// How to ask for the other convention on the command line.
    pub(super) fn switch(self) -> String {
        format!("add `--convention {}s`", self.other().line())
    }

    /// `row` or `column`.
    pub fn line(self) -> &'static str {
        match self {
            Self::Rows => "row",
            Self::Columns => "column",
        }
    }
}

/// Rows of entries, with the rounding slack of each row and column.
#[derive(Debug)]
pub struct Square<W> {
    pub links: Adjacency<W>,
    pub row_slack: Vec<f64>,
    pub column_slack: Vec<f64>,
}

/// A row that is not a distribution.
#[derive(Debug)]
pub struct Unbalanced {
    pub state: State,
    pub sum: f64,
    /// The matrix would be a chain if it were read the other way.
    pub fits_transposed: bool,
}

impl Unbalanced {
    /// `switch` says how to ask for the other convention.
    pub fn problem(&self, names: &Names, convention: Convention, switch: &str) -> Problem {
        let (line, name) = (convention.line(), names.name(self.state));
        let problem = Problem::new(format!("the {line} for `{name}` sums to {}, not 1", tidy_sum(self.sum)));
        problem.help(match self.fits_transposed {
            true => format!("the {}s do sum to 1: {switch}", convention.other().line()),
            false => format!("a {line} holds the chances of every next state, staying put included"),
        })
    }
}

/// A sum without the noise of float addition.
pub fn tidy_sum(sum: f64) -> f64 {
    format!("{sum:.11e}").parse().unwrap_or(sum)
}

/// Whether rounding explains how far `sum` is from 1.
pub fn sums_to_one(sum: f64, slack: f64) -> bool {
    (sum - 1.0).abs() <= TOLERANCE + slack.min(MOST_SLACK)
}

/// One note for all the rows that were rescaled.
pub fn rescaling_note<W: Scalar>(rows: &Adjacency<W>, names: &Names) -> Option<Note> {
    let sums = State::all(rows.len()).map(|state| (state, rows.row_total(state).to_float()));
    let mut rescaled = sums.filter(|&(_, sum)| !sums_to_one(sum, 0.0));
    let (state, sum) = rescaled.next()?;
    Some(Note::Rescaled {
        state: names.name(state).into_owned(),
        sum: tidy_sum(sum),
        count: 1 + rescaled.count(),
    })
}

impl<W: Scalar> Square<W> {
    pub fn new(columns: usize) -> Self {
        Self { links: Adjacency::default(), row_slack: Vec::new(), column_slack: vec![0.0; columns] }
    }

    /// Appends a row whose columns ascend.
    pub fn push_row(&mut self, row: impl IntoIterator<Item = (State, Literal<W>)>) {
        let mut slack = 0.0;
        self.links.push_row(row.into_iter().map(|(column, literal)| {
            slack += literal.slack;
            self.column_slack[column.index()] += literal.slack;
            (column, literal.value)
        }));
        self.row_slack.push(slack);
    }

    /// Appends the rows of a square with the same columns.
    pub fn append(&mut self, later: Self) {
        self.links.append(later.links);
        self.row_slack.extend(later.row_slack);
        self.column_slack.iter_mut().zip(later.column_slack).for_each(|(sum, slack)| *sum += slack);
    }

    /// The same square with the steps out of each state in its row.
    pub fn read_by(self, convention: Convention) -> Self {
        match convention {
            Convention::Rows => self,
            Convention::Columns => Self {
                links: self.links.transposed(),
                row_slack: self.column_slack,
                column_slack: self.row_slack,
            },
        }
    }

    pub fn check(&self) -> Result<(), Unbalanced> {
        let Some((state, sum)) = first_miss(&self.links, &self.row_slack) else {
            return Ok(());
        };
        let fits_transposed = first_miss(&self.links.transposed(), &self.column_slack).is_none();
        Err(Unbalanced { state, sum, fits_transposed })
    }

    /// The chain of a square that has passed [`Self::check`].
    pub fn into_chain(self, names: Names, notes: &mut Vec<Note>) -> Chain<W> {
        notes.extend(rescaling_note(&self.links, &names));
        Chain::new(Arc::new(names), Arc::new(self.links))
    }
}

fn first_miss<W: Scalar>(rows: &Adjacency<W>, slack: &[f64]) -> Option<(State, f64)> {
    let mut sums = State::all(rows.len()).map(|state| (state, rows.row_total(state).to_float()));
    sums.find(|&(state, sum)| !sums_to_one(sum, slack[state.index()]))
}
