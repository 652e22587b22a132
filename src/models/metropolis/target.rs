//! The distribution that a sampler is to follow. Of log weights, only differences are ever exponentiated.

use crate::chain::{Scalar, State};

/// No ratio of log weights is taken as further from 1 than e to this power, so that a possible step stays possible.
const LARGEST_LOG_RATIO: f64 = 600.0;

#[derive(Debug)]
pub struct Target<W> {
    /// They sum to 1.
    pub(super) shares: Vec<W>,
    /// Present if the weights were given as logs.
    logs: Option<Vec<f64>>,
}

fn normalised<W: Scalar>(weights: Vec<W>) -> Option<Vec<W>> {
    let total = W::total(weights.iter().cloned());
    (!total.is_zero()).then(|| weights.into_iter().map(|weight| weight / total.clone()).collect())
}

fn from_logs<W: Scalar>(logs: impl Iterator<Item = f64> + Clone, least: f64) -> Option<Vec<W>> {
    let highest = logs.clone().fold(f64::MIN, f64::max);
    normalised(logs.map(|log| W::from_float((log - highest).max(least).exp())).collect())
}

impl<W: Scalar> Target<W> {
    /// `None` if no weight is positive.
    pub fn of_weights(weights: Vec<W>) -> Option<Self> {
        Some(Self { shares: normalised(weights)?, logs: None })
    }

    pub fn of_logs(logs: Vec<f64>) -> Option<Self> {
        Some(Self { shares: from_logs(logs.iter().copied(), f64::MIN)?, logs: Some(logs) })
    }

    /// A `chance` times the weight of one state, divided by that of another. `None` if that is 0.
    pub(super) fn scaled(&self, chance: W, by: State, over: State) -> Option<W> {
        if let Some(logs) = &self.logs {
            let log = (logs[by.index()] - logs[over.index()]).clamp(-LARGEST_LOG_RATIO, LARGEST_LOG_RATIO);
            return Some(chance * W::from_float(log.exp()));
        }
        let (by, over) = (self.shares[by.index()].clone(), self.shares[over.index()].clone());
        let scaled = (!over.is_zero()).then(|| by * chance / over)?;
        (W::EXACT || scaled.to_float().is_finite()).then_some(scaled)
    }

    /// The target, given that the walker is at one of some states. `None` if they have no weight.
    pub(super) fn among(&self, states: &[State]) -> Option<Vec<W>> {
        self.among_at_least(states, f64::MIN)
    }

    /// The same as the chances of a step, none of which may round to 0.
    pub(super) fn steps_among(&self, states: &[State]) -> Option<Vec<W>> {
        self.among_at_least(states, -LARGEST_LOG_RATIO)
    }

    fn among_at_least(&self, states: &[State], least_log: f64) -> Option<Vec<W>> {
        match &self.logs {
            Some(logs) => from_logs(states.iter().map(|state| logs[state.index()]), least_log),
            None => normalised(states.iter().map(|state| self.shares[state.index()].clone()).collect()),
        }
    }

    pub(super) fn to_float(&self) -> Target<f64> {
        Target { shares: self.shares.iter().map(W::to_float).collect(), logs: self.logs.clone() }
    }
}
