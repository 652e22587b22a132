//! The public ways to make a chain. Each checks all of its input.

use std::sync::Arc;

use super::checks::{check_count, check_totals, checked_arcs, checked_state, checked_weight, indexed};
use super::{Adjacency, BuildError, Chain, Names, Scalar, State, Weight};

const ROW_SUM_TOLERANCE: f64 = 1e-9;

impl<W: Weight> Chain<W> {
    /// The chain with this transition matrix, which has a row and a column for each name.
    ///
    /// Each row must sum to 1 within 1e-9, and is then divided by its sum.
    ///
    /// ```
    /// use walklab::chain::{BuildError, Chain};
    ///
    /// assert!(Chain::from_matrix(["dry", "wet"], [[0.9, 0.1], [0.5, 0.5]]).is_ok());
    /// let refused = Chain::from_matrix(["dry", "wet"], [[0.9, 0.1], [0.5, 0.25]]);
    /// assert_eq!(refused.err(), Some(BuildError::RowSum { row: 1, sum: 0.75 }));
    /// ```
    pub fn from_matrix(
        names: impl IntoIterator<Item = impl AsRef<str>>,
        rows: impl IntoIterator<Item = impl AsRef<[W]>>,
    ) -> Result<Self, BuildError> {
        let (names, rows) = (distinct_names(names)?, Vec::from_iter(rows));
        if rows.len() != names.len() {
            return Err(BuildError::WrongLength { expected: names.len(), found: rows.len() });
        }
        let mut links = Adjacency::default();
        for (from, row) in State::all(names.len()).zip(rows) {
            links.push_row(checked_row(&names, from, row.as_ref())?);
        }
        Ok(Self::new(Arc::new(names), Arc::new(links)))
    }

    /// The walk that follows each directed edge `(from, to, weight)` in proportion to its weight.
    ///
    /// States are in the order in which they are first named. Repeated edges add their weights, and a
    /// state with no edge out keeps the walker.
    pub fn from_edges<S: AsRef<str>>(edges: impl IntoIterator<Item = (S, S, W)>) -> Result<Self, BuildError> {
        let mut names = Names::default();
        let edges = indexed(edges, &mut names);
        Self::from_indexed_edges(names, edges)
    }

    /// As [`Self::from_edges`], where an edge's ends are places among `names`, counted from 0.
    pub fn from_indexed_edges(
        names: Names,
        edges: impl IntoIterator<Item = (usize, usize, W)>,
    ) -> Result<Self, BuildError> {
        let links = checked_arcs(&names, edges)?.into_rows(names.len());
        check_totals(&links)?;
        Ok(Self::new(Arc::new(names), Arc::new(links)))
    }
}

impl<W: Scalar> Chain<W> {
    /// PageRank's surfer: it follows one of this chain's links with chance `damping`.
    ///
    /// Otherwise, and from a state with no link, it jumps to one of `landing`, or to any state if that is
    /// empty. This replaces any jump that the chain had.
    pub fn with_damping(&self, damping: W, landing: &[State]) -> Result<Self, BuildError> {
        if !(W::zero()..=W::one()).contains(&damping) {
            return Err(BuildError::Damping(damping.to_float()));
        }
        let landing = landing.iter().map(|state| checked_state(state.index(), self.len()));
        Ok(self.with_jump(damping, landing.collect::<Result<_, _>>()?))
    }
}

fn distinct_names(given: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Names, BuildError> {
    let mut names = Names::default();
    for name in given {
        names.add(name.as_ref()).ok_or_else(|| BuildError::DuplicateName(name.as_ref().to_owned()))?;
    }
    check_count(names.len()).map(|()| names)
}

fn checked_row<W: Weight>(names: &Names, from: State, entries: &[W]) -> Result<Vec<(State, W)>, BuildError> {
    let row = from.index();
    if entries.len() != names.len() {
        return Err(BuildError::RowLength { row, expected: names.len(), found: entries.len() });
    }
    let entry = |(to, weight): (State, &W)| Ok((to, checked_weight(names, [from, to], weight.clone())?));
    let checked = State::all(names.len()).zip(entries).map(entry).collect::<Result<_, _>>()?;
    let sum = W::total(entries.iter().cloned()).to_float();
    if (sum - 1.0).abs() <= ROW_SUM_TOLERANCE { Ok(checked) } else { Err(BuildError::RowSum { row, sum }) }
}
