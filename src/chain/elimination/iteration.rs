//! Plain iteration, for regions too tangled to eliminate.
//!
//! A small residual proves nothing about a nearly decomposable chain, so none is trusted. Totals and
//! departures stop when a proven bound closes. Shares have no such bound, and are left to aggregation.

use std::cell::LazyCell;

use rayon::prelude::*;

use super::{Question, Region, Solution, krylov};
use crate::chain::{Adjacency, Solver, State, Weight};
use crate::progress::{Progress, Unsolved};

const TOLERANCE: f64 = 1e-12;
const MOST_SWEEPS: usize = 2_000;
/// The share that stays put in each sweep, which stops a periodic region from oscillating.
const LAZINESS: f64 = 0.125;

pub fn answer<W: Weight>(
    region: &Region<W>,
    question: &Question<W>,
    progress: &Progress,
) -> Result<Solution<W>, Unsolved> {
    let floats = |values: &[W]| values.iter().map(W::to_float).collect::<Vec<_>>();
    let mut solver = Solver::Iteration;
    let answer = match question {
        Question::Shares(_) => return Err(Unsolved::NotConverged),
        Question::Departures(masses) => Sweeper::new(region).departures(floats(masses), progress)?,
        Question::Returns => return Err(Unsolved::TooCostly),
        Question::Totals(rewards) => {
            let sweeper = LazyCell::new(|| Sweeper::new(region));
            let totals = rewards.chunks(region.exits.len()).map(|rewards| {
                krylov::totals(region, rewards, progress)
                    .inspect(|_| solver = Solver::Bicgstab)
                    .or_else(|_| progress.check().and_then(|()| sweeper.totals(&floats(rewards), progress)))
            });
            totals.collect::<Result<Vec<_>, _>>()?.concat()
        }
    };
    Ok((answer.into_iter().map(W::from_float).collect(), solver))
}

/// The region as a lazy walk whose every other step leaves its node, so sticky nodes cost nothing.
struct Sweeper {
    moves: Adjacency,
    exits: Vec<f64>,
    /// How many of the chain's steps one step of this walk stands for, at each node.
    durations: Vec<f64>,
}

impl Sweeper {
    fn new<W: Weight>(region: &Region<W>) -> Self {
        let mut sweeper = Self { moves: Adjacency::default(), exits: Vec::new(), durations: Vec::new() };
        for (node, exit) in State::all(region.exits.len()).zip(&region.exits) {
            let duration = (1.0 - LAZINESS) / (region.rates.row_total(node) + exit.clone()).to_float();
            sweeper.moves.push_row(region.rates.row(node).map(|(to, rate)| (to, rate.to_float() * duration)));
            sweeper.exits.push(exit.to_float() * duration);
            sweeper.durations.push(duration);
        }
        sweeper
    }

    /// The error is at most the mass that is still inside.
    fn departures(&self, mut masses: Vec<f64>, progress: &Progress) -> Result<Vec<f64>, Unsolved> {
        let (incoming, mut departed) = (self.moves.transposed(), vec![0.0; masses.len()]);
        converge(progress, || {
            for (departed, (mass, exit)) in departed.iter_mut().zip(masses.iter().zip(&self.exits)) {
                *departed += mass * exit;
            }
            masses = sweep(&incoming, &masses);
            masses.iter().sum()
        })?;
        Ok(departed)
    }

    /// If the next sweep's reward is between `low` and `high` times its chance of an exit at every
    /// node, so is every later sweep's. All that remains to be earned is then between `low` and
    /// `high` times the chance of being still inside, and those close in as fast as the walk mixes.
    fn totals(&self, rewards: &[f64], progress: &Progress) -> Result<Vec<f64>, Unsolved> {
        let mut earning: Vec<f64> = rewards.iter().zip(&self.durations).map(|(a, b)| a * b).collect();
        let (mut leaving, mut inside) = (self.exits.clone(), vec![1.0; rewards.len()]);
        let (mut earned, mut rate) = (vec![0.0; rewards.len()], 0.0);
        converge(progress, || {
            earned.iter_mut().zip(&earning).for_each(|(sum, term)| *sum += term);
            [earning, leaving, inside] =
                [&earning, &leaving, &inside].map(|values| sweep(&self.moves, values));
            let ratios = earning.iter().zip(&leaving).map(|(a, b)| a / b).filter(|ratio| !ratio.is_nan());
            let (low, high) =
                ratios.fold((f64::MAX, 0.0f64), |(low, high), ratio| (low.min(ratio), high.max(ratio)));
            rate = low.min(high);
            let errors = earned
                .iter()
                .zip(&inside)
                .map(|(sum, inside)| inside * (high - rate) / (sum + inside * rate));
            errors.fold(0.0, f64::max)
        })?;
        Ok(earned.iter().zip(&inside).map(|(sum, inside)| sum + inside * rate).collect())
    }
}

fn sweep(rows: &Adjacency, values: &[f64]) -> Vec<f64> {
    let entry = |node| LAZINESS * values[node] + rows.dot(State::new(node), values);
    (0..rows.len()).into_par_iter().with_min_len(1 << 12).map(entry).collect()
}

/// Sweeps until the error that `sweep` returns is small, or is plainly falling too slowly.
fn converge(progress: &Progress, mut sweep: impl FnMut() -> f64) -> Result<(), Unsolved> {
    const REVIEW: usize = 40;
    let mut reviewed = f64::INFINITY;
    for count in 1..=MOST_SWEEPS {
        let error = sweep();
        if error <= TOLERANCE {
            return Ok(());
        }
        progress.report(error.ln() / TOLERANCE.ln())?;
        if count % REVIEW == 0 {
            let reviews_left = ((MOST_SWEEPS - count) / REVIEW) as i32;
            if error * (error / reviewed).powi(reviews_left) > TOLERANCE {
                break;
            }
            reviewed = error;
        }
    }
    Err(Unsolved::NotConverged)
}
