//! Baum-Welch (Baum, Petrie, Soules and Weiss, 1970): each update sets every row in proportion to its
//! expected counts under the model so far, which never lowers the likelihood.
//!
//! An update costs O(symbols seen × states²). It climbs to a local maximum, so a search tries many starts.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::trellis::{Expectations, padded};
use super::{Impossible, Parameters, Symbol};
use crate::clock::{Draws, Purpose};
use crate::progress::{Progress, Unsolved};

/// A climb ends with the first update that adds less than this to the log likelihood.
const LEAST_GAIN: f64 = 1e-6;

/// Where a climb stands.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The parameters after the last update.
    pub model: Parameters,
    /// The natural log of the chance of the sequences under `model`.
    pub log_likelihood: f64,
    /// How many updates led here from the first model.
    pub updates: u64,
}

/// How to learn from some sequences.
pub struct Learner<'a> {
    /// The observations. Each sequence begins afresh from the initial distribution.
    pub sequences: &'a [&'a [Symbol]],
    /// Exactly this many updates, or else until the gain is below 1e-6.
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

impl Learner<'_> {
    /// How many random models [`Self::search`] climbs from.
    pub const STARTS: u64 = 10;

    /// Updates one `model` towards the nearest maximum of the likelihood.
    pub fn climb(&self, model: Parameters, progress: &Progress) -> Result<Learned, LearningError> {
        self.climb_one_of(1, model, &AtomicU64::new(0), progress)
    }

    /// One of so many `climbs`. Between them, they count in `done` their updates if the number of those is
    /// known, and otherwise the climbs that have ended.
    fn climb_one_of(
        &self,
        climbs: u64,
        mut model: Parameters,
        done: &AtomicU64,
        progress: &Progress,
    ) -> Result<Learned, LearningError> {
        let work = climbs as f64 * self.updates.unwrap_or(1).max(1) as f64;
        let (mut updates, mut before) = (0, f64::NEG_INFINITY);
        loop {
            let (next, log_likelihood) = match self.updates == Some(updates) {
                true => (None, model.log_likelihood(self.sequences)?),
                false => model.improved(self.sequences).map(|(next, level)| (Some(next), level))?,
            };
            let next = next.filter(|_| self.updates.is_some() || log_likelihood - before >= LEAST_GAIN);
            let counted = u64::from(if self.updates.is_some() { updates > 0 } else { next.is_none() });
            progress.report_log_likelihood(log_likelihood);
            progress.report((done.fetch_add(counted, Relaxed) + counted) as f64 / work)?;
            let Some(next) = next else { return Ok(Learned { model, log_likelihood, updates }) };
            (model, updates, before) = (next, updates + 1, log_likelihood);
        }
    }

    /// The best of the climbs from seeded random models. Of equals, it is the first.
    pub fn search(
        &self,
        states: usize,
        symbols: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Learned, LearningError> {
        let (draws, done) = (Draws::new(seed, 0, Purpose::Method), AtomicU64::new(0));
        let climb = |start| {
            let model = Parameters::random(states, symbols, &mut draws.stream(start));
            self.climb_one_of(Self::STARTS, model, &done, progress)
        };
        let better = |best: Learned, next: Learned| {
            if next.log_likelihood > best.log_likelihood { next } else { best }
        };
        let best =
            (0..Self::STARTS).into_par_iter().map(climb).try_reduce_with(|best, next| Ok(better(best, next)));
        best.unwrap_or_else(|| climb(0))
    }
}

impl Parameters {
    /// The model after one update, and the log likelihood of this one. A row with no expected counts
    /// keeps its values.
    pub fn improved(&self, sequences: &[&[Symbol]]) -> Result<(Self, f64), Impossible> {
        let groups = self.sum_paths(
            sequences,
            || Counts::for_model(self),
            |counts, sums, symbols| {
                counts.log_likelihood += sums.expect(symbols, counts)?;
                Ok(())
            },
        )?;
        let counts = groups.into_iter().reduce(Counts::merged).unwrap_or_else(|| Counts::for_model(self));
        let (mut next, states, symbols) = (self.clone(), self.states(), self.symbols());
        reestimate(&mut next.initial, counts.initial.iter());
        for state in 0..states {
            reestimate(
                &mut next.transitions[state * states..][..states],
                counts.moves[state * states..][..states].iter(),
            );
            reestimate(
                &mut next.emissions[state * symbols..][..symbols],
                counts.emitted[state..].iter().step_by(padded(states)),
            );
        }
        Ok((next, counts.log_likelihood))
    }
}

fn reestimate<'a>(row: &mut [f64], counts: impl Iterator<Item = &'a f64> + Clone) {
    let total: f64 = counts.clone().sum();
    if total.is_normal() {
        for (chance, count) in row.iter_mut().zip(counts) {
            // A subnormal float has few right digits, and slows every sum that it enters.
            *chance = Some(count / total).filter(|share| share.is_normal()).unwrap_or(0.0);
        }
    }
}

/// Expected counts. Every row has an entry for each state.
struct Counts {
    initial: Vec<f64>,
    moves: Vec<f64>,
    /// A padded row for each symbol, so that adding to one takes no loop of unknown length.
    emitted: Vec<f64>,
    log_likelihood: f64,
}

impl Counts {
    fn for_model(model: &Parameters) -> Self {
        let [initial, moves] = [&model.initial, &model.transitions].map(|table| vec![0.0; table.len()]);
        let emitted = vec![0.0; model.symbols() * padded(model.states())];
        Self { initial, moves, emitted, log_likelihood: 0.0 }
    }

    fn merged(mut self, other: Self) -> Self {
        add(&mut self.initial, &other.initial);
        add(&mut self.moves, &other.moves);
        add(&mut self.emitted, &other.emitted);
        self.log_likelihood += other.log_likelihood;
        self
    }
}

impl Expectations for Counts {
    const WANTS_MOVES: bool = true;

    #[inline(always)]
    fn visit(&mut self, step: usize, symbol: Symbol, shares: &[f64]) {
        if symbol != Symbol::MISSING {
            add(&mut self.emitted[symbol.index() * shares.len()..][..shares.len()], shares);
        }
        if step == 0 {
            add(&mut self.initial, shares);
        }
    }

    #[inline(always)]
    fn moves(&mut self, from: usize, counts: &[f64]) {
        let states = self.initial.len();
        add(&mut self.moves[from * states..][..states], counts);
    }
}

#[inline(always)]
fn add(sums: &mut [f64], terms: &[f64]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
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
