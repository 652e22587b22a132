//! The stationary distribution of a large surfer, by iteration, in O(states + links) a step.
//!
//! Each step shrinks the error by the damping `d` at least, so what remains after a step is at most
//! `d / (1 - d)` times that step's change, in L1. If no share changes by over `δ` of itself, a share `π` is
//! within `δ (ln π / ln d + 1 / (1 - d))` of itself: what is yet to arrive in `k` steps is at most both `δ π`
//! and `δ d^k`.
//!
//! The links are cut into tiles, from one block of states
//! to another, so that a step works within the cache and takes no branch for a row.

use std::mem::{swap, take};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Chain, Jump, Solver, State, Stationary, Weight};
use crate::progress::{Progress, Unsolved};

/// In L1, with room left under 1e-10 for rounding.
const TOLERANCE: f64 = 8e-11;
/// Of each share, for a stationary distribution.
const RELATIVE_TOLERANCE: f64 = 4e-11;
/// Shares are compared one by one only from this error on, since that takes a division each.
const NEARLY_SETTLED: f64 = 1e-9;
/// About the most that sums of floats add to either error.
const ROUNDING: f64 = 1e-13;
/// A state's place in its block fits in a `u16`.
const BLOCK: usize = 1 << 16;
/// Sums start afresh after this many links. Millions of terms into one hub would round too often.
const LONGEST_SUM: usize = 1 << 18;

/// How near an iteration must come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Accuracy {
    /// The errors sum to less than 1e-10, which is enough to rank by.
    Total,
    /// Each share is right to ten digits, however small it is.
    EachShare,
}

/// A surfer's shares, and how far they can be from the truth.
pub struct Ranks<W = f64> {
    /// The shares, each within [`Self::error`] of the truth.
    pub stationary: Arc<Stationary<W>>,
    /// How the shares were found. Of several closed classes, it is the least accurate method that any took.
    pub solver: Solver,
    /// A bound on any share's error, and one on that as a part of the share.
    pub(super) error: f64,
    pub(super) relative_error: f64,
}

impl Ranks {
    /// How far a state's share can be from the truth.
    pub fn error(&self, state: State) -> f64 {
        match self.relative_error.is_finite() {
            true => self.error.min(self.relative_error * self.stationary.share(state)),
            false => self.error,
        }
    }
}

/// The links from one block to another, as pairs of places.
#[derive(Default)]
struct Tile {
    plain: Vec<(u16, u16)>,
    weighted: Vec<(u16, u16, f64)>,
}

impl Tile {
    fn len(&self) -> usize {
        self.plain.len() + self.weighted.len()
    }

    fn deliver(&self, sent: &[f64], received: &mut [f64]) {
        for &(from, to) in &self.plain {
            received[usize::from(to)] += sent[usize::from(from)];
        }
        for &(from, to, weight) in &self.weighted {
            received[usize::from(to)] += sent[usize::from(from)] * weight;
        }
    }
}

/// A run of states, with their part of the distribution.
struct Block {
    /// The links into it from each block.
    incoming: Vec<Tile>,
    /// For each state, the part of its share that goes along a link of weight 1: 0 at a dead end.
    rates: Vec<f64>,
    /// The places where jumps land.
    landing: Vec<u16>,
    shares: Vec<f64>,
    /// The shares times the rates, after the latest step. A step sums what arrives here first.
    sending: Vec<f64>,
}

/// What a step did to some blocks.
#[derive(Clone, Copy)]
struct StepChange {
    change: f64,
    at_dead_ends: f64,
    /// The largest change as a part of its share, and the least share, if they were measured.
    relative_change: f64,
    least: f64,
}

impl Block {
    /// Takes in what each block `sent`, and what `lands` on each state that jumps reach.
    fn step(&mut self, sent: &[Vec<f64>], lands: f64, measures_each: bool) -> StepChange {
        let (received, mut earlier, mut summed) = (&mut self.sending, Vec::new(), 0);
        received.fill(0.0);
        for (tile, sent) in self.incoming.iter().zip(sent) {
            if summed > LONGEST_SUM {
                earlier.resize(received.len(), 0.0);
                earlier.iter_mut().zip(&mut *received).for_each(|(sum, more)| *sum += take(more));
                summed = 0;
            }
            tile.deliver(sent, received);
            summed += tile.len();
        }
        received.iter_mut().zip(earlier).for_each(|(sum, more)| *sum += more);
        self.landing.iter().for_each(|&place| received[usize::from(place)] += lands);
        let mut summary = StepChange { change: 0.0, at_dead_ends: 0.0, relative_change: 0.0, least: 1.0 };
        if measures_each {
            for (old, new) in self.shares.iter().zip(&*received).filter(|(_, new)| new.is_normal()) {
                summary.relative_change = summary.relative_change.max((new - old).abs() / new);
                summary.least = summary.least.min(*new);
            }
        }
        for ((share, received), &rate) in self.shares.iter_mut().zip(received).zip(&self.rates) {
            summary.change += (*received - *share).abs();
            summary.at_dead_ends += *received * f64::from(rate == 0.0);
            (*share, *received) = (*received, *received * rate);
        }
        summary
    }
}

impl<W: Weight> Chain<W> {
    /// `jump` is this chain's, and its damping is below 1.
    pub(super) fn surf(
        &self,
        jump: &Jump<W>,
        accuracy: Accuracy,
        most_steps: usize,
        progress: &Progress,
    ) -> Result<Ranks<W>, Unsolved> {
        let (damping, leaving) = (jump.follow.to_float(), jump.leave.to_float());
        let mut blocks = self.blocks(jump);
        let mut sent: Vec<_> = blocks.iter().map(|block| zeros(block.shares.len())).collect();
        // The first step is a jump by everyone, after which the error is at most 2. The contraction
        // shrinks that bound too, so the loop ends despite rounding.
        let (mut jumping, mut error, mut relative_error) = (1.0, f64::INFINITY, f64::INFINITY);
        let mut steps = 0..most_steps;
        while error > TOLERANCE || (accuracy == Accuracy::EachShare && relative_error > RELATIVE_TOLERANCE) {
            steps.next().ok_or(Unsolved::NotConverged)?;
            progress.report((error.ln() / TOLERANCE.ln()).min(1.0))?;
            let lands = jumping / jump.landing.len() as f64;
            let measures_each = error <= NEARLY_SETTLED;
            let summaries: Vec<StepChange> = blocks
                .par_iter_mut()
                .with_max_len(1)
                .map(|block| block.step(&sent, lands, measures_each))
                .collect();
            blocks.iter_mut().zip(&mut sent).for_each(|(block, sent)| swap(&mut block.sending, sent));
            let change: f64 = summaries.iter().map(|summary| summary.change).sum();
            jumping = leaving + damping * summaries.iter().map(|summary| summary.at_dead_ends).sum::<f64>();
            error = if error.is_finite() { damping * error.min(change / leaving) } else { 2.0 };
            let relative_change = summaries.iter().map(|summary| summary.relative_change).fold(0.0, f64::max);
            let least = summaries.iter().map(|summary| summary.least).fold(1.0, f64::min);
            // A change of 1 is a state that has only just been reached, and others may lie beyond it.
            relative_error = match measures_each && relative_change < 1.0 {
                true => (relative_change * (least.ln() / damping.ln() + 1.0 / leaving)).min(error / least),
                false => f64::INFINITY,
            };
        }
        let shares = blocks.into_iter().flat_map(|block| block.shares).map(W::from_float).collect();
        // The errors cancel, so no one of them is over half their total.
        let (error, relative_error) = (error / 2.0 + ROUNDING, relative_error + ROUNDING);
        Ok(Ranks {
            stationary: Arc::new(Stationary(shares)),
            solver: Solver::SurferIteration,
            error,
            relative_error,
        })
    }

    /// Every block, with no share in any state yet.
    fn blocks(&self, jump: &Jump<W>) -> Vec<Block> {
        let cut = |block| self.outgoing_tiles(block, jump.follow.to_float());
        let (rates, mut outgoing): (Vec<_>, Vec<_>) =
            (0..self.len().div_ceil(BLOCK)).into_par_iter().with_max_len(1).map(cut).unzip();
        let block = |(index, rates): (usize, Vec<f64>)| Block {
            incoming: outgoing.iter_mut().map(|tiles| take(&mut tiles[index])).collect(),
            landing: Vec::new(),
            shares: zeros(rates.len()),
            sending: zeros(rates.len()),
            rates,
        };
        let mut blocks: Vec<Block> = rates.into_iter().enumerate().map(block).collect();
        jump.landing.iter().for_each(|&state| blocks[state.index() / BLOCK].landing.push(place(state)));
        blocks
    }

    /// The rates of a block, and its links to each block.
    fn outgoing_tiles(&self, block: usize, damping: f64) -> (Vec<f64>, Vec<Tile>) {
        let states = block * BLOCK..self.len().min((block + 1) * BLOCK);
        let mut sizes = vec![0; self.len().div_ceil(BLOCK)];
        self.links.targets_of(states.clone()).iter().for_each(|to| sizes[to.index() / BLOCK] += 1);
        let tile = |size| Tile { plain: Vec::with_capacity(size), weighted: Vec::new() };
        let mut tiles: Vec<Tile> = sizes.into_iter().map(tile).collect();
        let rate = |from: State| {
            // An extreme total is divided into the weights, or the rate would leave a float's range.
            let total = self.totals[from.index()].to_float();
            let divisor = total.clamp(1.0, 1e100);
            let excess = total / divisor;
            for (to, weight) in self.links.row(from) {
                let tile = &mut tiles[to.index() / BLOCK];
                match weight.to_float() {
                    weight if weight == excess => tile.plain.push((place(from), place(to))),
                    weight => tile.weighted.push((place(from), place(to), weight / excess)),
                }
            }
            if total > 0.0 { damping / divisor } else { 0.0 }
        };
        let rates = states.map(State::new).map(rate).collect();
        (rates, tiles)
    }
}

fn place(state: State) -> u16 {
    (state.index() % BLOCK) as u16
}

/// Uses -0.0 so that the memory is really written now. For 0.0 the system hands out one shared page of
/// zeros and copies it at the first write, which would stall every thread in the middle of a step.
fn zeros(count: usize) -> Vec<f64> {
    vec![-0.0; count]
}
