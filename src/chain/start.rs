//! Where a walk begins.

use super::{State, Weight};
use crate::clock::Draw;

/// A distribution over the states, kept sparse.
#[derive(Clone, Debug, PartialEq)]
pub struct Start<W = f64> {
    /// Positive, summing to 1, in declared order, and never empty.
    shares: Vec<(State, W)>,
}

impl<W: Weight> Start<W> {
    /// The start that is certain to be this state.
    pub fn at(state: State) -> Self {
        Self { shares: vec![(state, W::one())] }
    }

    /// The distribution in proportion to `weights`, which name each state at most once.
    /// `None` if none is positive, or one is negative, NaN or infinite.
    pub fn weighted(weights: impl IntoIterator<Item = (State, W)>) -> Option<Self> {
        let mut shares: Vec<_> = weights.into_iter().filter(|(_, weight)| !weight.is_zero()).collect();
        if !shares
            .iter()
            .all(|(_, weight)| *weight > W::zero() && (W::EXACT || weight.to_float().is_finite()))
        {
            return None;
        }
        shares.sort_by_key(|share| share.0);
        let total = W::total(shares.iter().map(|share| share.1.clone()));
        shares.iter_mut().for_each(|(_, share)| *share = share.clone() / total.clone());
        (!shares.is_empty()).then_some(Self { shares })
    }

    /// The states of positive probability, ascending, each with that probability.
    pub fn shares(&self) -> &[(State, W)] {
        &self.shares
    }

    /// The mean over its states of a number that each has. `None` if one of them lacks it.
    pub fn mean_of(&self, number: impl Fn(State) -> Option<W>) -> Option<W> {
        self.shares
            .iter()
            .try_fold(W::zero(), |sum, (state, share)| Some(sum + share.clone() * number(*state)?))
    }

    /// The same start in floats.
    pub fn to_float(&self) -> Start {
        Start { shares: self.shares.iter().map(|(state, share)| (*state, share.to_float())).collect() }
    }

    /// The probability of each of `count` states.
    pub fn to_vector(&self, count: usize) -> Vec<W> {
        let mut vector = vec![W::zero(); count];
        self.shares.iter().for_each(|(state, share)| vector[state.index()] = share.clone());
        vector
    }

    /// For each draw, the first state whose cumulative probability exceeds it.
    pub fn pick(&self, draws: impl IntoIterator<Item = Draw>) -> Vec<State> {
        let add = |sum: &mut f64, (_, share): &(State, W)| {
            *sum += share.to_float();
            Some(*sum)
        };
        let cumulative: Vec<f64> = self.shares.iter().scan(0.0, add).collect();
        let place = |draw: Draw| cumulative.partition_point(|&sum| sum <= draw.value());
        draws.into_iter().map(|draw| self.shares[place(draw).min(self.shares.len() - 1)].0).collect()
    }
}
