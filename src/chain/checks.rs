//! What the public constructors of chains and networks refuse, and the checks that they share.

use super::{Adjacency, Arcs, Names, State, Weight};
use crate::limits;

/// Why some input does not make a chain or a network. Rows, columns and state numbers count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// There must be at least one state.
    #[error("there are no states")]
    Empty,
    /// There are this many states, which is more than [`limits::STATES`].
    #[error("{0} states are more than the limit of {limit}", limit = limits::STATES)]
    TooManyStates(usize),
    /// A model's parameter with this name is out of its range.
    #[error("`{0}` is out of range")]
    Parameter(&'static str),
    /// Two states were given this name.
    #[error("two states are called `{0}`")]
    DuplicateName(String),
    /// A list that needs one row or one weight for each state has another length.
    #[error("{found} rows or weights were given for {expected} states")]
    WrongLength {
        /// The number of states.
        expected: usize,
        /// The length of the list.
        found: usize,
    },
    /// The matrix is not square.
    #[error("row {row} has {found} entries, and there are {expected} states")]
    RowLength {
        /// The first row of the wrong length.
        row: usize,
        /// The number of states.
        expected: usize,
        /// The length of that row.
        found: usize,
    },
    /// A row of a matrix misses 1 by more than 1e-9.
    #[error("row {row} sums to {sum}, not 1")]
    RowSum {
        /// The first such row.
        row: usize,
        /// What its entries add up to.
        sum: f64,
    },
    /// An entry or an edge is negative, NaN or infinite, or is a fraction beyond the range of floats.
    #[error("the weight from `{from}` to `{to}` is {value}, which is negative or out of range")]
    EdgeWeight {
        /// The name of the row's state.
        from: String,
        /// The name of the column's state.
        to: String,
        /// The nearest float to the weight.
        value: f64,
    },
    /// The same, of a weight that belongs to one state.
    #[error("the weight of `{state}` is {value}, which is negative or out of range")]
    StateWeight {
        /// The state's name.
        state: String,
        /// The nearest float to the weight.
        value: f64,
    },
    /// Some weights have this sum, which is too small or too large to divide by.
    #[error("some weights sum to {0:e}, which cannot be divided by")]
    Total(f64),
    /// A state's number is not below the number of states.
    #[error("there is no state {index} among {count}")]
    NoSuchState {
        /// The number that was given.
        index: usize,
        /// The number of states.
        count: usize,
    },
    /// This damping is not between 0 and 1.
    #[error("the damping {0} is not between 0 and 1")]
    Damping(f64),
}

/// Whether a number is 0, or positive and within the range of floats, so that `to_float` keeps it.
pub(crate) fn is_weight<W: Weight>(weight: &W) -> bool {
    let nearest = weight.to_float();
    weight.is_zero() || (nearest > 0.0 && nearest.is_finite())
}

pub(crate) fn check_count(count: usize) -> Result<(), BuildError> {
    match count {
        0 => Err(BuildError::Empty),
        _ if count as u64 > limits::STATES => Err(BuildError::TooManyStates(count)),
        _ => Ok(()),
    }
}

pub(crate) fn checked_state(index: usize, count: usize) -> Result<State, BuildError> {
    if index < count { Ok(State::new(index)) } else { Err(BuildError::NoSuchState { index, count }) }
}

pub(super) fn checked_weight<W: Weight>(names: &Names, ends: [State; 2], weight: W) -> Result<W, BuildError> {
    if is_weight(&weight) {
        return Ok(weight);
    }
    let [from, to] = ends.map(|state| names.name(state).into_owned());
    Err(BuildError::EdgeWeight { from, to, value: weight.to_float() })
}

/// The edges with each end as its place among `names`, to which new ones are added.
pub(crate) fn indexed<S: AsRef<str>, W>(
    edges: impl IntoIterator<Item = (S, S, W)>,
    names: &mut Names,
) -> Vec<(usize, usize, W)> {
    let mut place = |name: S| names.intern(name.as_ref()).index();
    edges.into_iter().map(|(from, to, weight)| (place(from), place(to), weight)).collect()
}

pub(crate) fn checked_arcs<W: Weight>(
    names: &Names,
    edges: impl IntoIterator<Item = (usize, usize, W)>,
) -> Result<Arcs<W>, BuildError> {
    check_count(names.len())?;
    let arc = |(from, to, weight)| {
        let (from, to) = (checked_state(from, names.len())?, checked_state(to, names.len())?);
        Ok((from, to, checked_weight(names, [from, to], weight)?))
    };
    edges.into_iter().map(arc).collect()
}

/// A walk divides by each row's total, and the long run of an undirected one by the sum of them all.
pub(crate) fn check_totals<W: Weight>(links: &Adjacency<W>) -> Result<(), BuildError> {
    let mut sum = 0.0;
    for total in State::all(links.len()).map(|state| links.row_total(state).to_float()) {
        if total.is_subnormal() {
            return Err(BuildError::Total(total));
        }
        sum += total;
    }
    if sum.is_finite() { Ok(()) } else { Err(BuildError::Total(sum)) }
}
