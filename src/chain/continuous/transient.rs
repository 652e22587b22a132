//! The distribution at a time: `x exp(Q t)`, which is the mean of `x Pᵏ` over a Poisson number of steps `k`.
//!
//! That takes about `speed t` steps. Where it is quicker, `exp(Q h)` for a short time is squared instead.
//! Either way, nothing is subtracted.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::Rates;
use crate::chain::evolution::Squares;
use crate::chain::stationary::normalised;
use crate::chain::{Start, State};
use crate::clock::Cost;
use crate::progress::{PATIENCE, Progress, Unsolved};

/// A number of steps that is so much less likely than the likeliest is left out.
const NEGLIGIBLE: f64 = 1e-17;
/// The terms of the series for a time in which one step is expected.
const TERMS: f64 = 20.0;
const STATES_A_TASK: usize = 1 << 13;
const MOST_STATES_TO_SQUARE: usize = 2_000;

/// The first number of steps that matters, and the chances of it and of those after it.
fn poisson(mean: f64) -> (usize, Vec<f64>) {
    let (mode, scan) = (mean as usize, |weight: &mut f64, ratio: f64| {
        *weight *= ratio;
        (*weight > NEGLIGIBLE).then_some(*weight)
    });
    let mut weights = Vec::from_iter((1..=mode).rev().map(|count| count as f64 / mean).scan(1.0, scan));
    let first = mode - weights.len();
    weights.reverse();
    weights.extend([1.0].into_iter().chain((mode + 1..).map(|count| mean / count as f64).scan(1.0, scan)));
    (first, normalised(weights))
}

impl Rates {
    /// What it takes to reach a time step by step, and by squaring.
    fn costs(&self, time: f64) -> [Cost; 2] {
        let (steps, states) = (self.speed * time, self.chain.len());
        let squaring = (TERMS + steps.max(1.0).log2()) * (states as Cost).powi(3) / 8.0;
        let can_square = states <= MOST_STATES_TO_SQUARE && steps < 1e18;
        [
            (steps + TERMS) * (20.0 + self.chain.size() as Cost),
            if can_square { squaring } else { Cost::INFINITY },
        ]
    }

    pub(crate) fn cost_to_reach(&self, time: f64) -> Cost {
        let [stepping, squaring] = self.costs(time);
        stepping.min(squaring)
    }

    /// The chance of each state at a `time`, which is not negative.
    pub fn distribution(&self, start: &Start, time: f64, progress: &Progress) -> Result<Vec<f64>, Unsolved> {
        let ([stepping, squaring], mut now) = (self.costs(time), start.to_vector(self.chain.len()));
        if squaring < stepping {
            return Ok(self.transitions(time, progress)?.tr_mul(&DVector::from_vec(now)).data.into());
        } else if stepping > 10.0 * PATIENCE {
            return Err(Unsolved::TooCostly);
        }
        let (first, weights) = poisson(self.speed * time);
        let (mut sum, mut next, last) = (vec![0.0; now.len()], now.clone(), first + weights.len());
        for step in 0..last {
            progress.report(step as f64 / last as f64)?;
            self.step(&now, &mut next, step.checked_sub(first).map_or(0.0, |place| weights[place]), &mut sum);
            std::mem::swap(&mut now, &mut next);
        }
        Ok(normalised(sum))
    }

    /// Adds a `weight` of `now` to the `sum`, and takes a step, in one pass. Every row's links total the speed, so
    /// this needs none of the divisions of [`Chain::evolve`](crate::chain::Chain::evolve).
    fn step(&self, now: &[f64], next: &mut [f64], weight: f64, sum: &mut [f64]) {
        let (incoming, pace) = (self.chain.incoming(), self.speed.recip());
        let fill = |(block, (next, sum)): (usize, (&mut [f64], &mut [f64]))| {
            for (state, (next, sum)) in (block * STATES_A_TASK..).zip(next.iter_mut().zip(sum)) {
                let share = incoming.dot(State::new(state), now) * pace;
                // Numbers at the very end of their range are slow to multiply.
                *next = if share < 1e-290 { 0.0 } else { share };
                *sum += weight * now[state];
            }
        };
        next.par_chunks_mut(STATES_A_TASK).zip(sum.par_chunks_mut(STATES_A_TASK)).enumerate().for_each(fill);
    }

    /// `exp(Q t)`: from each state, the chance of each state after a `time`.
    pub fn transitions(&self, time: f64, progress: &Progress) -> Result<DMatrix<f64>, Unsolved> {
        if self.costs(time)[1] > PATIENCE {
            return Err(Unsolved::TooCostly);
        }
        let (steps, states) = (self.chain.to_matrix(), self.chain.len());
        let doublings = (self.speed * time).max(1.0).log2().ceil();
        let (_, weights) = poisson(self.speed * time / doublings.exp2());
        let mut short = DMatrix::zeros(states, states);
        for weight in weights.into_iter().rev() {
            progress.check()?;
            short = &steps * short + DMatrix::identity(states, states) * weight;
        }
        Ok(Squares::of_matrix(short).get(doublings as usize).clone())
    }
}
