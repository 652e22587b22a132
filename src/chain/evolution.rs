//! The exact distribution, step by step: `x ← x P`, in O(states + links).
//!
//! A small chain reaches far steps by squaring `P`. Every 256th step is then computed from the start
//! and the powers alone, so that even the rounding does not depend on the route.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::stationary::normalised;
use super::{Chain, Start, State, Weight};
use crate::clock::{Cost, Process};
use crate::progress::{PATIENCE, Progress, Unsolved};

const MOST_STATES_TO_SQUARE: usize = 128;
const LEAP: u64 = 256;
/// Smaller chains are stepped on one thread.
const PARALLEL_SIZE: usize = 1 << 17;

/// Total variation: half the L1 norm of the difference.
pub fn distance(a: impl IntoIterator<Item = f64>, b: &[f64]) -> f64 {
    (a.into_iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0).min(1.0)
}

impl<W: Weight> Chain<W> {
    /// Moves a distribution one step on. `scratch` is room to work in, kept between calls.
    pub fn evolve(&self, distribution: &mut [W], scratch: &mut Vec<W>) {
        // What each state sends along one unit of weight. The rest of its mass jumps or stays.
        let mut jumping = W::zero();
        scratch.clear();
        scratch.extend(self.states().zip(&*distribution).map(|(state, mass)| {
            if self.jump.is_some() {
                jumping += mass.clone() * self.jump_share(state);
            }
            match self.links.degree(state) {
                0 => W::zero(),
                _ => self.link_probability(state, mass.clone()),
            }
        }));
        let incoming = self.incoming();
        let gather = |(index, mass): (usize, &mut W)| {
            let arriving = incoming.dot(State::new(index), scratch);
            match self.is_stuck(State::new(index)) {
                true => *mass += arriving,
                false => *mass = arriving,
            }
        };
        if self.size() < PARALLEL_SIZE {
            distribution.iter_mut().enumerate().for_each(gather);
        } else {
            distribution.par_iter_mut().enumerate().with_max_len(1 << 14).for_each(gather);
        }
        if let Some(jump) = &self.jump {
            let share = jumping / W::from_count(jump.landing.len());
            jump.landing.iter().for_each(|to| distribution[to.index()] += share.clone());
        }
    }
}

/// A start, followed for some steps.
#[derive(Debug)]
pub struct Run<W> {
    /// The probability of each state after the last step.
    pub last: Vec<W>,
    /// From the long run, at every step from 0, unless the long run cannot be found.
    pub distances: Result<Vec<f64>, Unsolved>,
    /// The distributions that [`Chain::run_keeping`] was asked to keep.
    pub history: Vec<Vec<W>>,
}

impl<W: Weight> Chain<W> {
    /// Evolves `start` for so many `steps`, and measures its distance from its long run at each.
    pub fn run(&self, start: &Start<W>, steps: u64, progress: &Progress) -> Result<Run<W>, Unsolved> {
        self.run_keeping(start, steps, None, progress)
    }

    /// As [`Self::run`], and keeps the distribution at steps 0, `every`, twice that and so on.
    pub fn run_keeping(
        &self,
        start: &Start<W>,
        steps: u64,
        every: Option<NonZeroU64>,
        progress: &Progress,
    ) -> Result<Run<W>, Unsolved> {
        let floats = |shares: Vec<W>| shares.iter().map(W::to_float).collect::<Vec<_>>();
        let long_run = self.long_run(start, progress).map(floats);
        let (mut distances, mut history) = (Vec::new(), Vec::new());
        let last = self.follow(start, steps, progress, |step, now| {
            distances.extend(long_run.iter().map(|long_run| distance(now.iter().map(W::to_float), long_run)));
            history.extend(every.filter(|&every| step % every == 0).map(|_| normalised(now.to_vec())));
            ControlFlow::Continue(())
        })?;
        Ok(Run { last: normalised(last), distances: long_run.map(|_| distances), history })
    }

    /// Evolves `start`, and shows `visit` the distribution at each step from 0, until it breaks off or the last of
    /// the `steps` is done. Gives the distribution then.
    pub(super) fn follow(
        &self,
        start: &Start<W>,
        steps: u64,
        progress: &Progress,
        mut visit: impl FnMut(u64, &mut [W]) -> ControlFlow<()>,
    ) -> Result<Vec<W>, Unsolved> {
        let (mut now, mut scratch, mut spent) = (start.to_vector(self.len()), Vec::new(), 0.0);
        for step in 0..=steps {
            if step > 0 {
                progress.report(step as f64 / steps as f64)?;
                self.evolve(&mut now, &mut scratch);
            }
            if W::EXACT {
                // Fractions lengthen with every step, so the steps to come cost at least as much.
                let effort = now.iter().map(W::effort).fold(0.0, f64::max) * self.size() as Cost;
                spent += effort;
                if spent + effort * (steps - step) as Cost > PATIENCE {
                    return Err(Unsolved::TooCostly);
                }
            }
            if visit(step, &mut now).is_break() {
                break;
            }
        }
        Ok(now)
    }
}

impl Chain {
    /// `P` as a dense matrix.
    pub fn to_matrix(&self) -> DMatrix<f64> {
        let mut matrix = DMatrix::zeros(self.len(), self.len());
        for from in self.states() {
            for (to, probability) in self.row(from) {
                matrix[(from.index(), to.index())] = probability;
            }
        }
        matrix
    }
}

/// The powers `P`, `P²`, `P⁴`, ..., each made on first use.
#[derive(Debug)]
pub(crate) struct Squares {
    first: DMatrix<f64>,
    powers: [OnceLock<DMatrix<f64>>; 64],
}

impl Squares {
    pub fn new(chain: &Chain) -> Self {
        Self::of_matrix(chain.to_matrix())
    }

    pub fn of_matrix(first: DMatrix<f64>) -> Self {
        Self { first, powers: std::array::from_fn(|_| OnceLock::new()) }
    }

    /// `P` to the power `2^doublings`.
    pub fn get(&self, doublings: usize) -> &DMatrix<f64> {
        let Some(fewer) = doublings.checked_sub(1) else { return &self.first };
        self.powers[fewer].get_or_init(|| {
            let half = self.get(fewer);
            // A row's rounding error would double with each squaring.
            let mut square = half * half;
            let sums = square.column_sum();
            square.column_iter_mut().for_each(|mut column| column.component_div_assign(&sums));
            square
        })
    }

    /// The squares whose product is `P^steps`.
    pub fn factors(&self, steps: u64) -> impl Iterator<Item = &DMatrix<f64>> {
        (0..64).filter(move |bit| steps >> bit & 1 == 1).map(|bit| self.get(bit))
    }
}

/// The distribution of a walk from one start.
#[derive(Clone, Debug)]
pub struct Evolution {
    chain: Arc<Chain>,
    start: Arc<Start>,
    squares: Option<Arc<Squares>>,
}

impl Evolution {
    /// A process whose state at step `t` is the distribution `start Pᵗ`.
    pub fn new(chain: Arc<Chain>, start: Arc<Start>) -> Self {
        let small = chain.len() <= MOST_STATES_TO_SQUARE;
        let squares = small.then(|| Arc::new(Squares::new(&chain)));
        Self { chain, start, squares }
    }

    /// The same chain from another start, sharing the squares.
    pub(crate) fn starting(&self, start: Start) -> Self {
        Self { start: Arc::new(start), ..self.clone() }
    }
}

impl Process for Evolution {
    type State = Vec<f64>;

    fn start(&self) -> Vec<f64> {
        self.start.to_vector(self.chain.len())
    }

    fn advance(&self, distribution: &mut Vec<f64>, mut from: u64, to: u64) {
        let landing = to - to % LEAP;
        if let Some(squares) = self.squares.as_ref().filter(|_| landing > from) {
            let start = DVector::from_vec(self.start());
            let far = squares.factors(landing).fold(start, |vector, power| power.tr_mul(&vector));
            distribution.copy_from_slice(far.as_slice());
            from = landing;
        }
        let mut scratch = Vec::new();
        (from..to).for_each(|_| self.chain.evolve(distribution, &mut scratch));
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        let step = 20.0 + 2.0 * self.chain.size() as Cost;
        let steps = if self.squares.is_some() { (to - from).min(LEAP) } else { to - from };
        steps as Cost * step
    }

    fn state_bytes(&self) -> usize {
        self.chain.len() * size_of::<f64>()
    }
}
