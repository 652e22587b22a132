//! The dense matrices of a course: powers, the fundamental matrix, mean passage times and the reversed chain.

use rayon::prelude::*;

use super::elimination::{Question, Region};
use super::{Chain, Scalar, Squares, Start, State};
use crate::clock::Cost;
use crate::progress::{PATIENCE, Progress, Unsolved};

/// A passage time below this share of the terms that it was subtracted from is found again, by its own elimination.
const CANCELLED: f64 = 1e-4;

/// A number for each pair of some states.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<W = f64> {
    /// The states of its rows, and of its columns, ascending.
    pub states: Vec<State>,
    /// Row by row. `None` is infinite.
    entries: Vec<Option<W>>,
}

impl<W> Matrix<W> {
    /// The most states that a chain may have for any of its matrices to be made.
    pub const MOST_STATES: usize = 4_000;

    fn from_fn(states: Vec<State>, entry: impl Fn(usize, usize) -> Option<W>) -> Self {
        let size = states.len();
        Self { entries: (0..size * size).map(|place| entry(place / size, place % size)).collect(), states }
    }

    /// The entries from the state at this place in [`Self::states`]. `None` is infinite.
    pub fn row(&self, place: usize) -> &[Option<W>] {
        &self.entries[place * self.states.len()..][..self.states.len()]
    }
}

impl<W: Scalar> Chain<W> {
    fn check_dense(&self) -> Result<Vec<State>, Unsolved> {
        if self.len() > Matrix::<W>::MOST_STATES {
            Err(Unsolved::TooCostly)
        } else {
            Ok(self.states().collect())
        }
    }

    /// `P` to the power `steps`, by squaring or by evolving each row, whichever is less work.
    pub fn power(&self, steps: u64, progress: &Progress) -> Result<Matrix<W>, Unsolved> {
        let (states, size) = (self.check_dense()?, self.len() as Cost);
        let evolving = steps as Cost * size * self.size() as Cost * W::one().effort().max(1.0);
        let squaring = 2.0 * f64::from(steps.max(2).ilog2()) * size.powi(3) * 0.1;
        if !W::EXACT && steps > 1 && squaring < evolving.min(10.0 * PATIENCE) {
            let squares = Squares::new(&self.to_float());
            let power = squares
                .factors(steps)
                .cloned()
                .reduce(|product, square| product * square)
                .unwrap_or_default();
            return Ok(Matrix::from_fn(states, |from, to| Some(W::from_float(power[(from, to)]))));
        }
        if evolving > PATIENCE {
            return Err(Unsolved::TooCostly);
        }
        let row = |&from: &State| {
            self.follow(&Start::at(from), steps, progress, |_, _| std::ops::ControlFlow::Continue(()))
        };
        let rows: Vec<Vec<W>> = states.par_iter().map(row).collect::<Result<_, _>>()?;
        Ok(Matrix { states, entries: rows.into_iter().flatten().map(Some).collect() })
    }

    /// The fundamental matrix `(I - Q)⁻¹`: from each transient state, the mean visits to each, counting the start.
    pub fn visits(&self, progress: &Progress) -> Result<Matrix<W>, Unsolved> {
        let transient = self.states().filter(|&state| !self.classes().of(state).closed).count();
        if transient > Matrix::<W>::MOST_STATES {
            return Err(Unsolved::TooCostly);
        }
        self.visits_within(|node| self.classes().closed_class_of(node).is_none(), progress)
    }

    fn visits_within(
        &self,
        is_inside: impl Fn(State) -> bool,
        progress: &Progress,
    ) -> Result<Matrix<W>, Unsolved> {
        let region = Region::of_nodes(self, is_inside);
        let (height, states): (_, Vec<State>) = (
            region.nodes().len(),
            region.nodes().iter().copied().filter(|&node| node != self.hub()).collect(),
        );
        let identity =
            (0..states.len() * height).map(|place| W::from_count((place / height == place % height).into()));
        let columns = region.answer(Question::Totals(identity.collect()), progress)?;
        Ok(Matrix::from_fn(states, |from, to| Some(columns[to * height + from].clone())))
    }

    /// The mean steps from each state to each, with 0 on the diagonal.
    pub fn passage_times(&self, progress: &Progress) -> Result<Matrix<W>, Unsolved> {
        let states = self.check_dense()?;
        let mut columns = match self.classes().is_irreducible() {
            true => self.passage_by_one_elimination(progress)?,
            false => vec![None; self.len()],
        };
        let missing = columns.iter().filter(|column| column.is_none()).count();
        if missing as Cost * self.len() as Cost * self.size() as Cost * W::one().effort() > PATIENCE {
            return Err(Unsolved::TooCostly);
        }
        for (&to, column) in states.iter().zip(&mut columns).filter(|(_, column)| column.is_none()) {
            *column = Some(self.hitting(&[to], progress)?.steps);
        }
        Ok(Matrix::from_fn(states, |from, to| columns[to].as_ref()?[from].clone()))
    }

    /// With `N` the visits before the likeliest state `r`, `m[i][j] = m[i][r] - m[j][r] + (N[j][j] - N[i][j]) / π[j]`.
    /// A column in which that loses too many digits is `None`.
    fn passage_by_one_elimination(
        &self,
        progress: &Progress,
    ) -> Result<Vec<Option<Vec<Option<W>>>>, Unsolved> {
        let stationary = self.stationary(progress)?;
        let anchor = stationary.likeliest();
        let inverse = self.visits_within(|node| node != anchor, progress)?;
        let place = |state: State| (state != anchor).then(|| state.index() - usize::from(state > anchor));
        let visits = |from, to| {
            place(from)
                .zip(place(to))
                .and_then(|(from, to)| inverse.row(from)[to].clone())
                .unwrap_or_else(W::zero)
        };
        let to_anchor: Vec<W> =
            self.states().map(|from| W::total(self.states().map(|to| visits(from, to)))).collect();
        let entry = |from: State, to: State| {
            let per_share = |from| visits(from, to) / stationary.share(to).clone();
            let (more, less) = (
                to_anchor[from.index()].clone() + per_share(to),
                to_anchor[to.index()].clone() + per_share(from),
            );
            let steps = more.excess_over(&less);
            let is_accurate =
                W::EXACT || (steps.to_float().is_finite() && steps.to_float() > CANCELLED * more.to_float());
            (from == to || is_accurate).then(|| Some(if from == to { W::zero() } else { steps }))
        };
        Ok(self.states().map(|to| self.states().map(|from| entry(from, to)).collect()).collect())
    }

    /// The chain run backwards: `π[j] P[j][i] / π[i]` from `i` to `j`. `None` if some state is transient.
    pub fn reversed(&self, progress: &Progress) -> Result<Option<Matrix<W>>, Unsolved> {
        let states = self.check_dense()?;
        if self.classes().iter().any(|class| !class.closed) {
            return Ok(None);
        }
        let stationary = self.stationary(progress)?;
        if self.states().any(|state| self.share_underflows(&stationary, state)) {
            return Err(Unsolved::OutOfRange);
        }
        Ok(Some(Matrix::from_fn(states, |from, to| {
            stationary.step_back(self, State::new(from), State::new(to))
        })))
    }
}
