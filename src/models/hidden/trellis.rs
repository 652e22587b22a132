//! The forward and backward sweeps over a sequence, in any [`Arithmetic`].
//!
//! `ahead[t][j]` is the probability of the symbols before `t` and of state `j` at `t`, and
//! `joint[t][j]` includes the symbol at `t`. `later[t][j]` is the probability of the symbols after
//! `t`, given `j`, and `onward[t][j]` includes the symbol at `t`. All are scaled so that
//! `joint[t][j] later[t][j]` is the posterior of `j` (Rabiner, 1989).
//!
//! A step costs O(states²). The forward sweep keeps one row for each block of steps, and the way back
//! works each block out again, so the rows in use stay in the processor's cache.

use std::marker::PhantomData;
use std::mem::{swap, take};
use std::ops::Range;

use rayon::prelude::*;

use super::arithmetic::{Arithmetic, Best, combine, total};
use super::normal::Measuring;
use super::parameters::Emissions;
use super::{Parameters, Symbol};
use crate::chain::State;

const BLOCK_VALUES: usize = 2_048;
const LEAST_BLOCK_STEPS: usize = 64;
const BLOCKS_AT_ONCE: usize = 32;
/// Rows longer than this are padded to a multiple of it, and shorter ones to a power of two.
const MOST_LANES: usize = 16;
/// Underflow and then scaling put an entry of `ahead` out by less than 1e-200, so one above this is
/// right to its last digit.
const LEAST_TRUSTED: f64 = 1e-180;

/// Calls a method that is generic over its lanes, with two rows to work in, compiled for the widest
/// vectors that this processor has. Short rows have a fixed length, and so live in registers.
macro_rules! vectorized {
    ($sweep:ident.$method:ident($($argument:expr),*)) => {
        pulp::Arch::new().dispatch(#[inline(always)] || match $sweep.trellis.width {
            2 => $sweep.$method::<2>(&mut [0.0; 2], &mut [0.0; 2], $($argument),*),
            4 => $sweep.$method::<4>(&mut [0.0; 4], &mut [0.0; 4], $($argument),*),
            8 => $sweep.$method::<8>(&mut [0.0; 8], &mut [0.0; 8], $($argument),*),
            width => $sweep.$method::<MOST_LANES>(&mut vec![0.0; width], &mut vec![0.0; width], $($argument),*),
        })
    };
}

/// The length of a row for so many states.
pub fn padded(states: usize) -> usize {
    states.next_multiple_of(states.next_power_of_two().clamp(2, MOST_LANES))
}

/// A model's parameters in one arithmetic, in rows that are padded with zeros to `width`.
pub struct Trellis<A> {
    states: usize,
    width: usize,
    initial: Vec<f64>,
    outgoing: Vec<f64>,
    incoming: Vec<f64>,
    /// A row for each symbol, and a last one of ones for a missing observation.
    emissions: Vec<f64>,
    /// For measurements, the log of what each row of `emissions` has been divided by. Otherwise empty.
    divisors: Vec<f64>,
    symbols: usize,
    arithmetic: PhantomData<A>,
}

impl<A: Arithmetic> Trellis<A> {
    pub fn new(model: &Parameters) -> Self {
        let (states, symbols) = (model.states(), model.symbols());
        let width = padded(states);
        let table = |rows: usize, padded_rows: usize, chance: &dyn Fn(State, State) -> f64| {
            let mut table = vec![A::ZERO; padded_rows * width];
            for (row, values) in State::all(rows).zip(table.chunks_mut(width)) {
                for (column, value) in State::all(states).zip(values) {
                    *value = A::from_chance(chance(row, column));
                }
            }
            table
        };
        let (mut emissions, divisors) = match &model.emissions {
            Emissions::Table(_) => {
                let chance = |symbol, state| model.emission(state, Symbol::from_entry(symbol));
                (table(symbols, symbols + 1, &chance), Vec::new())
            }
            Emissions::Normal(measuring) => densities::<A>(measuring, width),
        };
        emissions[symbols * width..][..states].fill(A::ONE);
        Self {
            states,
            width,
            initial: table(1, 1, &|_, state| model.initial(state)),
            outgoing: table(states, width, &|from, to| model.transition(from, to)),
            incoming: table(states, width, &|to, from| model.transition(from, to)),
            emissions,
            divisors,
            symbols,
            arithmetic: PhantomData,
        }
    }

    pub fn sweep(&self) -> Sweep<'_, A> {
        let (checkpoints, ahead, scales, onward) = Default::default();
        Sweep { trellis: self, checkpoints, ahead, scales, onward }
    }

    fn block_steps(&self) -> usize {
        (BLOCK_VALUES / self.width).max(LEAST_BLOCK_STEPS)
    }

    /// Which row of `emissions` is a symbol's.
    #[inline(always)]
    fn place(&self, symbol: Symbol) -> usize {
        symbol.index().min(self.symbols)
    }

    #[inline(always)]
    fn row<'a>(&self, table: &'a [f64], index: usize) -> &'a [f64] {
        &table[index * self.width..][..self.width]
    }
}

/// A row for each value and one to spare, and the log of each row's largest density. The row is divided by that,
/// so that a value far from every mean does not underflow.
fn densities<A: Arithmetic>(
    Measuring { bells, values, .. }: &Measuring,
    width: usize,
) -> (Vec<f64>, Vec<f64>) {
    let (mut table, logs) = (
        vec![A::ZERO; (values.len() + 1) * width],
        Vec::from_iter(bells.iter().map(|bell| bell.log_density())),
    );
    let fill = |(row, &value): (&mut [f64], &f64)| {
        let row = &mut row[..logs.len()];
        row.iter_mut().zip(&logs).for_each(|(entry, log)| *entry = log(value).max(f64::MIN / 1e20));
        let largest = row.iter().copied().fold(f64::MIN, f64::max);
        row.iter_mut().for_each(|entry| *entry = A::from_log(*entry - largest));
        largest
    };
    let divisors = table.par_chunks_mut(width).zip(&values[..]).with_min_len(1 << 12).map(fill).collect();
    (table, divisors)
}

/// What the backward sweep finds. Steps come last first.
pub trait Expectations: Send {
    const WANTS_MOVES: bool;

    /// The posterior of each state at a step, [`padded`] with zeros.
    fn visit(&mut self, step: usize, symbol: Symbol, shares: &[f64]);

    /// Some of the expected moves from a state to each state, padded too.
    fn moves(&mut self, _from: usize, _counts: &[f64]) {}
}

/// The memory for sweeping one sequence after another.
pub struct Sweep<'a, A> {
    trellis: &'a Trellis<A>,
    /// The first row of `ahead` in each block.
    checkpoints: Vec<f64>,
    /// The rows of the current block, and the first of the next.
    ahead: Vec<f64>,
    /// What each step of the current block was multiplied by.
    scales: Vec<f64>,
    /// Row `t` belongs to the step after the block's step `t`.
    onward: Vec<f64>,
}

impl<A: Arithmetic> Sweep<'_, A> {
    /// The log of the sum over all paths, or the index at which the sum is lost: because it is zero,
    /// or, in an arithmetic that underflows, because some part of it may have been rounded away.
    pub fn forward(&mut self, symbols: &[Symbol]) -> Result<f64, usize> {
        let (steps, mut log_total) = (self.trellis.block_steps(), 0.0);
        self.checkpoints.clone_from(&self.trellis.initial);
        for (block, part) in symbols.chunks(steps).enumerate() {
            self.fill(symbols, block).map_err(|step| block * steps + step)?;
            if A::UNDERFLOWS && self.has_underflow(part) {
                return Err(block * steps);
            }
            log_total -= self
                .scales
                .iter()
                .filter(|&&scale| scale != A::ONE)
                .map(|&scale| A::to_log(scale))
                .sum::<f64>();
            if !self.trellis.divisors.is_empty() {
                log_total +=
                    part.iter().filter_map(|symbol| self.trellis.divisors.get(symbol.index())).sum::<f64>();
            }
            self.checkpoints.extend_from_slice(self.trellis.row(&self.ahead, part.len()));
        }
        Ok(log_total)
    }

    /// Goes back over the sequence that [`Self::forward`] has just accepted.
    pub fn backward(&mut self, symbols: &[Symbol], found: &mut impl Expectations) {
        let (mut carried, mut onward) = (vec![A::ZERO; self.trellis.width], take(&mut self.onward));
        self.go_back(symbols, |sweep, steps| {
            let is_last = steps.end == symbols.len();
            swap(&mut sweep.onward, &mut onward);
            vectorized!(sweep.sweep_back(steps.start, &symbols[steps], is_last, &mut carried, found));
            swap(&mut sweep.onward, &mut onward);
        });
        self.onward = onward;
    }

    /// Shows `visit` each block of that sequence and its steps, last first.
    fn go_back(&mut self, symbols: &[Symbol], mut visit: impl FnMut(&mut Self, Range<usize>) + Send) {
        let steps = self.trellis.block_steps();
        let Some(last) = symbols.len().div_ceil(steps).checked_sub(1) else { return };
        // The last block is still in place, and any other has been filled once without fail.
        visit(self, last * steps..symbols.len());
        let mut visit = |sweep: &mut Self, block: usize| visit(sweep, block * steps..(block + 1) * steps);
        if last > 4 * BLOCKS_AT_ONCE {
            return self.go_back_in_batches(symbols, last, visit);
        }
        for block in (0..last).rev() {
            let _ = self.fill(symbols, block);
            visit(self, block);
        }
    }

    /// Visits the blocks before `last` in order, while other threads fill those that come next.
    fn go_back_in_batches(
        &self,
        symbols: &[Symbol],
        last: usize,
        mut visit: impl FnMut(&mut Self, usize) + Send,
    ) {
        let (trellis, steps) = (self.trellis, self.trellis.block_steps());
        let refill = |(sweep, block): (&mut Self, usize)| {
            sweep.checkpoints = trellis.row(&self.checkpoints, block).to_vec();

            let _ = sweep.fill(&symbols[block * steps..], 0);
        };
        let batch = || (0..BLOCKS_AT_ONCE).map(|_| trellis.sweep()).collect::<Vec<_>>();
        let (mut filled, mut spare, mut ready) = (batch(), batch(), last..last);
        rayon::scope(|_| {
            while ready.end > 0 {
                let next = ready.start.saturating_sub(BLOCKS_AT_ONCE)..ready.start;
                let due = filled.iter_mut().zip(ready).rev();
                rayon::join(
                    || due.for_each(|(sweep, block)| visit(sweep, block)),
                    || spare.par_iter_mut().zip(next.clone()).with_max_len(4).for_each(refill),
                );
                swap(&mut filled, &mut spare);
                ready = next;
            }
        });
    }

    fn fill(&mut self, symbols: &[Symbol], block: usize) -> Result<(), usize> {
        let rest = &symbols[block * self.trellis.block_steps()..];
        let length = rest.len().min(self.trellis.block_steps());
        self.ahead.resize((length + 1) * self.trellis.width, A::ZERO);
        self.scales.clear();
        self.scales.resize(length, A::ONE);
        vectorized!(self.advance(block, &rest[..length], rest.len() - 1))
    }

    /// Fills a block from its checkpoint. The sequence ends at step `last`, counted from the block's start.
    #[inline(always)]
    fn advance<const LANES: usize>(
        &mut self,
        ahead: &mut [f64],
        joint: &mut [f64],
        block: usize,
        symbols: &[Symbol],
        last: usize,
    ) -> Result<(), usize> {
        let (trellis, width) = (self.trellis, ahead.len());
        let (outgoing, emissions) = (&trellis.outgoing[..width * width], &trellis.emissions[..]);
        let (rows, scales) = (&mut self.ahead[..], &mut self.scales[..symbols.len()]);
        ahead.copy_from_slice(trellis.row(&self.checkpoints, block));
        rows[..width].copy_from_slice(ahead);
        for (step, symbol) in symbols.iter().enumerate() {
            let emitted = &emissions[trellis.place(*symbol) * width..][..width];
            for state in 0..width {
                joint[state] = A::multiply(ahead[state], emitted[state]);
            }
            // Scaling only now and then keeps the division out of most steps.
            let sum = total::<A, LANES>(joint);
            if sum < A::LOW || step == last {
                let scale = A::inverse(sum).ok_or(step)?;
                joint.iter_mut().for_each(|value| *value = A::multiply(*value, scale));
                scales[step] = scale;
            }
            combine::<A, LANES>(joint, 1, outgoing, ahead);
            rows[(step + 1) * width..][..width].copy_from_slice(ahead);
        }
        Ok(())
    }

    /// Whether a state that can be reached has too small a share to trust, anywhere in the block.
    fn has_underflow(&self, symbols: &[Symbol]) -> bool {
        let Trellis { states, width, .. } = *self.trellis;
        let tiny = self.ahead[width..].iter().filter(|&&share| share < LEAST_TRUSTED).count();
        let is_lost = |(step, symbol): (usize, &Symbol)| {
            let row = |table, index| self.trellis.row(table, index);
            let (before, emitted) =
                (row(&self.ahead, step), row(&self.trellis.emissions, self.trellis.place(*symbol)));
            let is_reached = |to| {
                let moves = row(&self.trellis.incoming, to);
                (0..states).any(|from| moves[from] > 0.0 && before[from] > 0.0 && emitted[from] > 0.0)
            };
            let after = row(&self.ahead, step + 1);
            (0..states).any(|to| after[to] < LEAST_TRUSTED && is_reached(to))
        };
        tiny > symbols.len() * (width - states) && symbols.iter().enumerate().any(is_lost)
    }

    /// Goes back through a block, and turns its rows of `ahead` into `joint`. `carried` is `onward` at
    /// the step after the block, and becomes that of the block's first step.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "the two working rows must be separate slices")]
    fn sweep_back<const LANES: usize>(
        &mut self,
        onward: &mut [f64],
        later: &mut [f64],
        first: usize,
        symbols: &[Symbol],
        is_last: bool,
        carried: &mut [f64],
        found: &mut impl Expectations,
    ) {
        let (trellis, width) = (self.trellis, onward.len());
        let (incoming, emissions) = (&trellis.incoming[..width * width], &trellis.emissions[..]);
        self.onward.resize(symbols.len() * width, A::ZERO);
        let (rows, onward_rows, scales) =
            (&mut self.ahead[..], &mut self.onward[..], &self.scales[..symbols.len()]);
        onward.copy_from_slice(carried);
        for (step, &symbol) in symbols.iter().enumerate().rev() {
            onward_rows[step * width..][..width].copy_from_slice(onward);
            match is_last && step + 1 == symbols.len() {
                true => later.fill(A::ONE),
                false => combine::<A, LANES>(onward, 1, incoming, later),
            }
            let (row, emitted) =
                (&mut rows[step * width..][..width], &emissions[trellis.place(symbol) * width..][..width]);
            for state in 0..width {
                // Nothing bounds `onward` at a state that cannot be reached, so it is left out.
                let weight =
                    if row[state] > A::ZERO { A::multiply(emitted[state], scales[step]) } else { A::ZERO };
                row[state] = A::multiply(row[state], weight);
                onward[state] = A::multiply(later[state], weight);
                later[state] = A::to_chance(A::multiply(later[state], row[state]));
            }
            found.visit(first + step, symbol, later);
        }
        carried.copy_from_slice(onward);
        self.count_moves::<LANES, _>(later, found);
    }

    /// The block's expected moves are the matrix product `jointᵀ onward`, times each transition.
    #[inline(always)]
    fn count_moves<const LANES: usize, E: Expectations>(&self, counts: &mut [f64], found: &mut E) {
        for from in (0..self.trellis.states).filter(|_| E::WANTS_MOVES) {
            combine::<A, LANES>(&self.ahead[from..self.onward.len()], counts.len(), &self.onward, counts);
            for (count, &chance) in counts.iter_mut().zip(self.trellis.row(&self.trellis.outgoing, from)) {
                *count = A::to_chance(A::multiply(*count, chance));
            }
            found.moves(from, counts);
        }
    }
}

impl Sweep<'_, Best> {
    /// The most probable path (Viterbi, 1967) through the sequence that [`Self::forward`] has just
    /// accepted. Finding each choice again costs O(states), which is less than recording them all.
    pub fn best_path(&mut self, symbols: &[Symbol]) -> Vec<State> {
        let mut path = vec![State::default(); symbols.len()];
        self.go_back(symbols, |sweep, steps| sweep.trace(symbols, steps, &mut path));
        path
    }

    /// Extends `path` back through the current block, which holds these `steps`.
    fn trace(&self, symbols: &[Symbol], steps: Range<usize>, path: &mut [State]) {
        let (trellis, first) = (self.trellis, steps.start);
        for step in steps.rev() {
            let ahead = trellis.row(&self.ahead, step - first);
            let emitted = trellis.row(&trellis.emissions, trellis.place(symbols[step]));
            let moves = path.get(step + 1).map(|next| trellis.row(&trellis.incoming, next.index()));
            let score =
                |from: usize| ahead[from] + emitted[from] + moves.map_or(Best::ONE, |moves| moves[from]);
            let scores = (0..trellis.states).map(|from| (from, score(from)));
            let (best, _) =
                scores.fold((0, Best::ZERO), |best, next| if next.1 > best.1 { next } else { best });
            path[step] = State::new(best);
        }
    }
}
