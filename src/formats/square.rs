//! A square of numbers from any source, and the check that makes it a chain.

use std::sync::Arc;

use super::{Literal, Note, ReadAs, Reading};
use crate::chain::{Adjacency, Arcs, Chain, Names, Scalar, State};
use crate::problem::Problem;
use crate::settings::Convention;

/// A sum this near 1 is 1.
const TOLERANCE: f64 = 1e-9;
/// No rounding excuses a larger miss.
const MOST_SLACK: f64 = 0.05;
/// In percentage points. Rows of whole numbers that are further from 100 are counts.
const MOST_WHOLE_SLACK: f64 = 2.0;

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
    pub fn problem(&self, names: &Names, convention: Convention) -> Problem {
        let (line, name) = (convention.line(), names.name(self.state));
        let problem = Problem::new(format!("the {line} for `{name}` sums to {}, not 1", tidy_sum(self.sum)));
        match self.fits_transposed {
            true => problem,
            false => {
                problem.help(format!("a {line} holds the chances of every next state, staying put included"))
            }
        }
    }

    /// As [`Self::problem`] for a data file, with the other ways to read its numbers.
    pub(super) fn ambiguity(&self, names: &Names, convention: Convention) -> Problem {
        let other = convention.other();
        let turned =
            Reading::new(format!("chances by {}s, which do sum to 1", other.line())).convention(other);
        let weights = Reading::new("weights, which need not sum to 1").read_as(ReadAs::Weights);
        self.problem(names, convention)
            .readings(self.fits_transposed.then_some(turned).into_iter().chain([weights]))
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
    let mut rescaled = sums(rows).filter(|&(_, sum)| sum > 0.0 && !sums_to_one(sum, 0.0));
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

    /// Divides these numbers by 100 if they are percentages, by rows or by columns, and says whether it did.
    /// Whole percentages are rounded too, by half a unit each.
    pub fn scale_percentages(&mut self, is_whole: bool) -> bool {
        let slack_of = |rows: &Adjacency<W>, slack: &[f64]| -> Vec<f64> {
            let rounding = |state| (0.5 * rows.degree(state) as f64).min(MOST_WHOLE_SLACK);
            let own = |state: State| if is_whole { rounding(state) } else { slack[state.index()] };
            State::all(rows.len()).map(|state| own(state) / 100.0).collect()
        };
        // One wrong row among exact ones is a mistake in percentages, and not a table of counts.
        let are_percentages = |rows: &Adjacency<W>, slack: &[f64]| {
            let filled = || sums(rows).filter(|&(_, sum)| sum > 0.0);
            let within = |slack: &dyn Fn(State) -> f64| {
                filled().filter(|&(state, sum)| sums_to_one(sum / 100.0, slack(state))).count()
            };
            let count = filled().count();
            within(&|state| slack[state.index()]) == count.max(1) || 2 * within(&|_| 0.0) > count
        };
        // Either way, the whole table sums to about 100 for each row that has anything.
        let (count, total) = sums(&self.links)
            .fold((0.0, 0.0), |(count, total), (_, sum)| (count + f64::from(sum > 0.0), total + sum));
        if !self.links.is_weighted() || total < 25.0 * count {
            return false;
        }
        let columns = self.links.transposed();
        let (row_slack, column_slack) =
            (slack_of(&self.links, &self.row_slack), slack_of(&columns, &self.column_slack));
        if !are_percentages(&self.links, &row_slack) && !are_percentages(&columns, &column_slack) {
            return false;
        }
        let hundredths = self.links.arcs().map(|(from, to, weight)| (from, to, weight / W::from_count(100)));
        self.links = hundredths.collect::<Arcs<W>>().into_rows(self.links.len());
        (self.row_slack, self.column_slack) = (row_slack, column_slack);
        true
    }

    /// As [`Self::check`], where a state may have no way out.
    pub fn first_unbalanced_with_links(&self) -> Option<Unbalanced> {
        let (state, sum) = misses(&self.links, &self.row_slack).find(|&(_, sum)| sum > 0.0)?;
        Some(Unbalanced { state, sum, fits_transposed: false })
    }

    pub fn check(&self) -> Result<(), Unbalanced> {
        let Some((state, sum)) = misses(&self.links, &self.row_slack).next() else {
            return Ok(());
        };
        let fits_transposed = misses(&self.links.transposed(), &self.column_slack).next().is_none();
        Err(Unbalanced { state, sum, fits_transposed })
    }

    /// The chain of a square that has passed [`Self::check`].
    pub fn into_chain(self, names: Names, notes: &mut Vec<Note>) -> Chain<W> {
        notes.extend(rescaling_note(&self.links, &names));
        Chain::new(Arc::new(names), Arc::new(self.links))
    }
}

fn sums<W: Scalar>(rows: &Adjacency<W>) -> impl Iterator<Item = (State, f64)> {
    State::all(rows.len()).map(|state| (state, rows.row_total(state).to_float()))
}

fn misses<W: Scalar>(rows: &Adjacency<W>, slack: &[f64]) -> impl Iterator<Item = (State, f64)> {
    sums(rows).filter(|&(state, sum)| !sums_to_one(sum, slack[state.index()]))
}
