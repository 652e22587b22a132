//! Learning a hidden model by repeated updates. A climb reaches only a local maximum, so a search tries many starts.
//!
//! The starts climb in rounds. One is dropped when, even at its present pace, it could not catch the leader in
//! the updates that are left.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Impossible, Parameters, Symbol};
use crate::clock::{Draws, Purpose, Stream};
use crate::progress::{Progress, Unsolved};

/// A climb has converged when an update adds less than this to the log likelihood for each observation,
const LEAST_GAIN_EACH: f64 = 1e-8;
/// or less than this in all.
const LEAST_GAIN: f64 = 1e-6;
const UPDATES_A_ROUND: u64 = 25;

/// Where a climb stands.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The parameters after the last update.
    pub model: Parameters,
    /// The natural log of the chance of the sequences under `model`.
    pub log_likelihood: f64,
    /// How many updates led here from the first model.
    pub updates: u64,
    /// Whether the last of them gained next to nothing.
    pub has_converged: bool,
}

/// How to learn from some sequences.
pub struct Learner<'a> {
    /// The observations. Each sequence begins afresh from the initial distribution.
    pub sequences: &'a [&'a [Symbol]],
    /// Exactly this many updates from every start, or else until the gain is small for the amount of data.
    pub updates: Option<u64>,
}

/// Why learning gives no model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LearningError {
    /// The first model cannot emit the sequences, and no update could change that.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// The work was cancelled.
    #[error(transparent)]
    Stopped(#[from] Unsolved),
}

struct Climb {
    standing: Learned,
    /// The model after one more update. `None` once the climb has ended.
    next: Option<Parameters>,
    /// What the last update gained, and whether that was more than the one before it.
    gain: f64,
    is_quickening: bool,
}

impl Learned {
    /// A state that has shrunk onto one value has a likelihood that means nothing, so it loses to any other.
    fn rank(&self) -> (bool, f64) {
        (!self.model.is_collapsed(), self.log_likelihood)
    }
}

impl Learner<'_> {
    /// How many random models [`Self::search`] climbs from.
    pub const STARTS: u64 = 10;
    /// A climb that has not converged ends after this many updates.
    pub const MOST_UPDATES: u64 = 2_000;

    /// Updates one `model` towards the nearest maximum of the likelihood.
    pub fn climb(&self, model: Parameters, progress: &Progress) -> Result<Learned, LearningError> {
        self.race(|_| model.clone(), 1, 0, progress)
    }

    /// The best of the climbs from seeded random models. Of equals, it is the first.
    pub fn search(
        &self,
        states: usize,
        symbols: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Learned, LearningError> {
        self.race(|stream| Parameters::random(states, symbols, stream), Self::STARTS, seed, progress)
    }

    /// As [`Self::search`], where symbol `k` is the number `values[k]`.
    pub fn search_normal(
        &self,
        states: usize,
        values: &Arc<[f64]>,
        seed: u64,
        progress: &Progress,
    ) -> Result<Learned, LearningError> {
        self.race(
            |stream| Parameters::random_normal(states, values.clone(), stream),
            Self::STARTS,
            seed,
            progress,
        )
    }

    /// The Bayesian information criterion of a model of these sequences. Lower is better.
    pub fn bic(&self, learned: &Learned) -> f64 {
        learned.model.free_parameters() as f64 * self.observations().ln() - 2.0 * learned.log_likelihood
    }

    fn observations(&self) -> f64 {
        self.sequences.iter().copied().flatten().filter(|&&symbol| symbol != Symbol::MISSING).count() as f64
    }

    fn race(
        &self,
        start: impl Fn(&mut Stream) -> Parameters,
        count: u64,
        seed: u64,
        progress: &Progress,
    ) -> Result<Learned, LearningError> {
        let draws = Draws::new(seed, 0, Purpose::Method);
        let mut climbs = Vec::from_iter((0..count).map(|index| Climb::from(start(&mut draws.stream(index)))));
        let (last, least_gain) = (
            self.updates.unwrap_or(Self::MOST_UPDATES),
            LEAST_GAIN.max(LEAST_GAIN_EACH * self.observations()),
        );
        let mut reached = 0;
        loop {
            reached = last.min(reached + UPDATES_A_ROUND);
            let advance = |climb: &mut Climb| self.advance(climb, [reached, last], least_gain, progress);
            climbs.par_iter_mut().with_max_len(1).try_for_each(advance)?;
            let is_better =
                |one: usize, other: usize| climbs[one].standing.rank() > climbs[other].standing.rank();
            let leader =
                (0..climbs.len()).fold(0, |best, next| if is_better(next, best) { next } else { best });
            if climbs.iter().all(|climb| climb.next.is_none()) {
                return Ok(climbs.swap_remove(leader).standing);
            }
            let best = climbs[leader].standing.rank();
            climbs.retain(|climb| self.updates.is_some() || climb.may_reach(best, last));
        }
    }

    /// Takes a climb to update `reached`, unless it ends sooner. No climb goes past `last`.
    fn advance(
        &self,
        climb: &mut Climb,
        [reached, last]: [u64; 2],
        least_gain: f64,
        progress: &Progress,
    ) -> Result<(), LearningError> {
        loop {
            let Climb { standing, gain: before, .. } = &*climb;
            let updates = standing.updates + u64::from(standing.log_likelihood.is_finite());
            let (gain_before, height) = (*before, standing.log_likelihood);
            let Some(model) = climb.next.take_if(|_| updates <= reached) else { return Ok(()) };
            let (next, log_likelihood) = match updates == last {
                true => (None, model.log_likelihood(self.sequences)?),
                false => model.improved(self.sequences).map(|(next, level)| (Some(next), level))?,
            };
            let gain = log_likelihood - height;
            let has_converged = gain < least_gain;
            let standing = Learned { model, log_likelihood, updates, has_converged };
            let next = next.filter(|_| self.updates.is_some() || !has_converged);
            *climb = Climb { standing, next, gain, is_quickening: gain > gain_before };
            progress.report_log_likelihood(log_likelihood);
            progress.report(updates as f64 / last.max(1) as f64)?;
        }
    }
}

impl From<Parameters> for Climb {
    fn from(model: Parameters) -> Self {
        let standing = Learned {
            model: model.clone(),
            log_likelihood: f64::NEG_INFINITY,
            updates: 0,
            has_converged: false,
        };
        Self { standing, next: Some(model), gain: f64::INFINITY, is_quickening: false }
    }
}

impl Climb {
    /// A climb that is leaving a plateau has no pace to go by.
    fn may_reach(&self, best: (bool, f64), last: u64) -> bool {
        let (is_sound, height) = self.standing.rank();
        let left = if self.next.is_some() { last - self.standing.updates } else { 0 };
        (self.is_quickening && left > 0)
            || (is_sound, height + self.gain.clamp(0.0, f64::MAX) * left as f64) >= best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::assert_stops_midway;

    #[test]
    fn a_search_stops_when_cancelled_half_way() {
        let learner = Learner { sequences: &[&[0, 1, 1, 0, 1].map(Symbol::new)], updates: Some(20) };
        assert_stops_midway(|progress| learner.search(2, 2, 1, progress));
    }
}
