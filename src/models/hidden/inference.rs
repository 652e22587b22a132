//! What the symbols say about the states: the likelihood, the best path and the posteriors.
//!
//! Sums over paths run on scaled probabilities. A sequence in which a state's share may have
//! underflowed is done again in logs. Every symbol must be one of the model's, or missing.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::arithmetic::{Best, Logs, Scaled};
use super::trellis::{Expectations, Sweep, Trellis};
use super::{Parameters, Symbol};
use crate::chain::State;

/// Sequences are shared among threads in groups that depend on the data alone, and so do the sums.
const MOST_GROUPS: usize = 8;
const LEAST_GROUP_SYMBOLS: usize = 10_000;

/// The first symbol that the model cannot emit after those before it. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("sequence {sequence} is impossible at position {position}")]
pub struct Impossible {
    /// Which of the sequences holds the symbol.
    pub sequence: usize,
    /// Where the symbol is in that sequence.
    pub position: usize,
}

/// The most probable states, and the log probability of them and the symbols together.
pub type Decoding = (Vec<State>, f64);

impl Parameters {
    /// The natural log of the chance of all the sequences, each begun afresh, by the forward algorithm.
    pub fn log_likelihood(&self, sequences: &[&[Symbol]]) -> Result<f64, Impossible> {
        Ok(self
            .sum_paths(
                sequences,
                || 0.0,
                |total, sums, symbols| {
                    *total += sums.forward(symbols)?;
                    Ok(())
                },
            )?
            .into_iter()
            .sum())
    }

    /// [`Self::log_likelihood`] for each sequence. An impossible one has minus infinity.
    pub fn log_likelihoods(&self, sequences: &[&[Symbol]]) -> Vec<f64> {
        let groups = self.sum_paths(sequences, Vec::new, |all, sums, symbols| {
            all.push(sums.forward(symbols).unwrap_or(f64::NEG_INFINITY));
            Ok(())
        });
        groups.into_iter().flatten().flatten().collect()
    }

    /// Where paths tie, a state that is declared earlier wins, from the last step back.
    pub fn viterbi(&self, symbols: &[Symbol]) -> Result<Decoding, Impossible> {
        Ok(self.best_paths(&[symbols])?.pop().unwrap_or_default())
    }

    /// [`Self::viterbi`] for each sequence.
    pub fn best_paths(&self, sequences: &[&[Symbol]]) -> Result<Vec<Decoding>, Impossible> {
        let trellis = Trellis::<Best>::new(self);
        let groups = in_groups(
            sequences,
            || (trellis.sweep(), Vec::new()),
            |(sweep, paths), symbols| {
                let log_probability = sweep.forward(symbols)?;
                paths.push((sweep.best_path(symbols), log_probability));
                Ok(())
            },
        )?;
        Ok(groups.into_iter().flat_map(|(_, paths)| paths).collect())
    }

    /// Step by step, the probability of each state given the whole sequence.
    pub fn posterior(&self, symbols: &[Symbol]) -> Result<Vec<f64>, Impossible> {
        Ok(self.posteriors(&[symbols])?.pop().unwrap_or_default())
    }

    /// [`Self::posterior`] for each sequence.
    pub fn posteriors(&self, sequences: &[&[Symbol]]) -> Result<Vec<Vec<f64>>, Impossible> {
        let groups = self.sum_paths(sequences, Vec::new, |all, sums, symbols| {
            let mut posterior =
                Posterior { states: self.states(), shares: vec![0.0; symbols.len() * self.states()] };
            sums.expect(symbols, &mut posterior)?;
            all.push(posterior.shares);
            Ok(())
        })?;
        Ok(groups.into_iter().flatten().collect())
    }

    /// As [`in_groups`], where `add` may sum over the paths of its sequence.
    pub(super) fn sum_paths<Part: Send>(
        &self,
        sequences: &[&[Symbol]],
        begin: impl Fn() -> Part + Sync,
        add: impl Fn(&mut Part, &mut PathSums, &[Symbol]) -> Result<(), usize> + Sync,
    ) -> Result<Vec<Part>, Impossible> {
        let (scaled, logs) = (Trellis::new(self), OnceLock::new());
        let begin = || (begin(), PathSums { model: self, scaled: scaled.sweep(), logs: &logs });
        let groups = in_groups(sequences, begin, |(part, sums), symbols| add(part, sums, symbols))?;
        Ok(groups.into_iter().map(|(part, _)| part).collect())
    }
}

/// Adds each sequence to its group's part. `add` fails with the index of an impossible symbol.
fn in_groups<Part: Send>(
    sequences: &[&[Symbol]],
    begin: impl Fn() -> Part + Sync,
    add: impl Fn(&mut Part, &[Symbol]) -> Result<(), usize> + Sync,
) -> Result<Vec<Part>, Impossible> {
    let length: usize = sequences.iter().map(|symbols| symbols.len()).sum();
    let size = sequences.len().div_ceil((length / LEAST_GROUP_SYMBOLS).clamp(1, MOST_GROUPS));
    let run = |(group, members): (usize, &[&[Symbol]])| {
        let mut part = begin();
        for (symbols, sequence) in members.iter().zip(group * size + 1..) {
            add(&mut part, symbols).map_err(|index| Impossible { sequence, position: index + 1 })?;
        }
        Ok(part)
    };
    if size == sequences.len() {
        return Ok(vec![run((0, sequences))?]);
    }
    // Gathering every outcome first makes the error the earliest, whichever thread finds one.
    sequences.par_chunks(size).enumerate().map(run).collect::<Vec<_>>().into_iter().collect()
}

/// Sums over paths, in scaled probabilities where those are safe, and otherwise in logs.
pub(super) struct PathSums<'a> {
    model: &'a Parameters,
    scaled: Sweep<'a, Scaled>,
    logs: &'a OnceLock<Trellis<Logs>>,
}

impl PathSums<'_> {
    fn forward(&mut self, symbols: &[Symbol]) -> Result<f64, usize> {
        self.scaled.forward(symbols).or_else(|_| self.in_logs().forward(symbols))
    }

    /// Shows `found` the expectations, and gives the log likelihood.
    pub fn expect(&mut self, symbols: &[Symbol], found: &mut impl Expectations) -> Result<f64, usize> {
        if let Ok(log_likelihood) = self.scaled.forward(symbols) {
            self.scaled.backward(symbols, found);
            return Ok(log_likelihood);
        }
        let mut logs = self.in_logs();
        logs.forward(symbols).inspect(|_| logs.backward(symbols, found))
    }

    fn in_logs(&self) -> Sweep<'_, Logs> {
        self.logs.get_or_init(|| Trellis::new(self.model)).sweep()
    }
}

struct Posterior {
    states: usize,
    shares: Vec<f64>,
}

impl Expectations for Posterior {
    const WANTS_MOVES: bool = false;

    #[inline(always)]
    fn visit(&mut self, step: usize, _: Symbol, shares: &[f64]) {
        // Rounding drifts over a long sequence, and would leave a certainty just above 1.
        let total: f64 = shares.iter().sum();
        for (kept, share) in self.shares[step * self.states..][..self.states].iter_mut().zip(shares) {
            *kept = share / total;
        }
    }
}
