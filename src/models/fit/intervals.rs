//! How far a fitted chance, or the long run, may be from the truth.
//!
//! Given the `n` steps from a state, each count is binomial. Its interval is Wilson's (1927). The long run's comes
//! from solving chains whose rows are drawn from Dirichlet distributions, each with the counts plus 1/2.

use std::sync::Arc;

use rayon::prelude::*;
use statrs::distribution::{ContinuousCDF, Gamma, Normal};

use super::Fit;
use crate::chain::{Adjacency, Chain, State};
use crate::clock::{Draws, Purpose, Stream};
use crate::progress::{Progress, Unsolved};

const DRAWN_CHAINS: usize = 1_000;

/// The share of intervals that should hold the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    share: f64,
    /// The normal quantile that leaves half of the rest above it.
    z: f64,
}

impl Level {
    /// 95%.
    pub const USUAL: Self = Self { share: 0.95, z: 1.959_963_984_540_054 };

    /// `None` unless `share` is between 0 and 1.
    pub fn new(share: f64) -> Option<Self> {
        (share > 0.0 && share < 1.0)
            .then(|| Self { share, z: -Normal::standard().inverse_cdf((1.0 - share) / 2.0) })
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.share
    }
}

/// A chance that was estimated from a count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// How often it happened.
    pub count: f64,
    /// That as a share of the trials.
    pub chance: f64,
    /// `sqrt(p (1 - p) / n)`. It is not a number without trials.
    pub standard_error: f64,
    /// The low end, and the high one.
    pub interval: [f64; 2],
}

impl Estimate {
    /// Of `count` successes in so many `trials`. With none, the interval is the whole of 0 to 1.
    pub fn of(count: f64, trials: f64, Level { z, .. }: Level) -> Self {
        let (chance, failures) = (count / trials, trials - count);
        let spread = z * (count * failures / trials.max(f64::MIN_POSITIVE) + z * z / 4.0).sqrt();
        let end = |sign: f64| (count + z * z / 2.0 + sign * spread) / (trials + z * z);
        let interval =
            [if count > 0.0 { end(-1.0) } else { 0.0 }, if failures > 0.0 { end(1.0) } else { 1.0 }];
        Self { count, chance, standard_error: (chance * failures / trials / trials).sqrt(), interval }
    }
}

impl Fit {
    /// The intervals of the long run solve the chain 1,000 times, so they stop at this many states.
    pub const MOST_STATES_TO_DRAW: usize = 100;

    /// For each step that the chain can take from a state, where it leads. Smoothing counts as if it had been seen.
    pub fn estimates(&self, from: State, level: Level) -> impl Iterator<Item = (State, Estimate)> {
        let trials = self.chain.links().row_total(from);
        self.chain.moves(from).map(move |(to, chance)| {
            let estimate = Estimate::of(self.chain.links().weight(from, to), trials, level);
            (to, Estimate { count: self.counts.weight(from, to), chance, ..estimate })
        })
    }

    /// An interval for each state's share of the stationary distribution.
    pub fn stationary_intervals(
        &self,
        level: Level,
        seed: u64,
        progress: &Progress,
    ) -> Result<Vec<[f64; 2]>, Unsolved> {
        if self.chain.len() > Self::MOST_STATES_TO_DRAW {
            return Err(Unsolved::TooCostly);
        }
        let draws = Draws::new(seed, 0, Purpose::Method);
        let solve = |index| self.drawn(&mut draws.stream(index as u64)).stationary(progress);
        let drawn = (0..DRAWN_CHAINS).into_par_iter().map(solve).collect::<Result<Vec<_>, _>>()?;
        let outside = ((1.0 - level.share) / 2.0 * (DRAWN_CHAINS - 1) as f64).round() as usize;
        let interval = |state: State| {
            let mut shares: Vec<f64> = drawn.iter().map(|stationary| *stationary.share(state)).collect();
            shares.sort_by(f64::total_cmp);
            [shares[outside], shares[DRAWN_CHAINS - 1 - outside]]
        };
        Ok(self.chain.states().map(interval).collect())
    }

    /// Independent gamma weights, divided by their sum, are a Dirichlet draw.
    fn drawn(&self, stream: &mut Stream) -> Chain {
        let mut weight =
            |count: f64| Gamma::new(count + 0.5, 1.0).map_or(count, |gamma| stream.sample(&gamma));
        let mut links = Adjacency::default();
        for from in self.chain.states() {
            links.push_row(self.chain.links().row(from).map(|(to, count)| (to, weight(count))));
        }
        Chain::new(self.chain.names().clone(), Arc::new(links))
    }
}
