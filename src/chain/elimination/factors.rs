//! A whole region eliminated front by front (Duff and Reid, 1983), and the solves that follow.

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use nalgebra::DMatrix;
use rayon::prelude::*;

use super::fronts::{Branch, Front, Plan};
use super::kernel::{self, Block, add_scaled};
use crate::chain::{Adjacency, State, Weight};
use crate::progress::{PATIENCE, Progress, Unsolved};

/// About 4 GB of floats.
const MOST_ENTRIES: usize = 500_000_000;
/// Wide blocks feed the matrix product. Fractions gain nothing from them.
const BLOCK: usize = 64;
/// The nanoseconds of multiplying between reports of progress.
const REPORTING: f64 = 1e4;

pub struct Factors<'a, W> {
    plan: &'a Plan,
    /// Branch by branch.
    steps: Vec<Vec<Step<'a, W>>>,
}

struct Step<'a, W> {
    front: &'a Front,
    /// The ranks that the block eliminated.
    pivots: Range<usize>,
    block: Block<W>,
}

impl<W> Step<'_, W> {
    fn later_ranks(&self) -> impl Iterator<Item = usize> + '_ {
        let rest = self.front.rest.iter().map(|&rank| rank as usize);
        (self.pivots.end..self.front.pivots.end).chain(rest)
    }
}

/// What an eliminated front hands on: its matrix, in which only the rows and columns of `rest` count.
struct Remainder<'a, W> {
    front: &'a Front,
    matrix: DMatrix<W>,
}

impl<'a, W: Weight> Factors<'a, W> {
    /// With `masses`, the factors serve only for the visits from those, and take about half the memory.
    /// `None` if a pivot came too near the end of its range to be trusted.
    pub fn new(
        plan: &'a Plan,
        rates: &Adjacency<W>,
        exits: &[W],
        masses: Option<&[W]>,
        progress: &Progress,
    ) -> Result<Option<Self>, Unsolved> {
        let work: f64 = plan.fronts.iter().map(Front::multiplications).sum();
        if work * W::one().effort() > PATIENCE || plan.entries() > MOST_ENTRIES {
            return Err(Unsolved::TooCostly);
        }
        let incoming = (plan.fronts.len() > 1).then(|| rates.transposed());
        let reached = masses.map(|masses| plan.reached_by(masses));
        let assembly =
            Assembly { plan, rates, incoming, exits, reached, work, tally: Mutex::default(), progress };
        Ok(assembly.eliminate_branch(&plan.branches(), 0)?.map(|whole| Self { plan, steps: whole.steps }))
    }

    /// `masses (I - Q)⁻¹`: the mean visits to each node.
    pub fn visits(&self, masses: &[W]) -> Vec<W> {
        let mut values = permuted(masses, &self.plan.order);
        for step in self.steps.iter().flatten() {
            for (rank, chances) in step.later_ranks().zip(columns(&step.block.onward)) {
                let passed = dot(values[step.pivots.clone()].iter(), chances);
                values[rank] += passed;
            }
        }
        for step in self.steps.iter().flatten().rev() {
            let mut entering = values[step.pivots.clone()].to_vec();
            for (entering, rates) in entering.iter_mut().zip(columns(&step.block.inward)) {
                *entering += dot(step.later_ranks().map(|rank| &values[rank]), rates);
            }
            for (rank, visits) in step.pivots.clone().zip(columns(&step.block.visits)) {
                values[rank] = dot(entering.iter(), visits);
            }
        }
        permuted(&values, &self.plan.ranks)
    }

    /// `(I - Q)⁻¹ rewards`: the mean total from each node.
    pub fn totals(&self, rewards: &[W]) -> Vec<W> {
        let mut values = permuted(rewards, &self.plan.order);
        for step in self.steps.iter().flatten() {
            let inside = product(&step.block.visits, values[step.pivots.clone()].iter());
            for (rank, gain) in step.later_ranks().zip(product(&step.block.inward, inside.iter())) {
                values[rank] += gain;
            }
            values[step.pivots.clone()].clone_from_slice(&inside);
        }
        for step in self.steps.iter().flatten().rev() {
            let afterwards = product(&step.block.onward, step.later_ranks().map(|rank| &values[rank]));
            add_scaled(&mut values[step.pivots.clone()], &afterwards, &W::one());
        }
        permuted(&values, &self.plan.ranks)
    }
}

/// Some fronts that have been eliminated.
struct Partial<'a, W> {
    steps: Vec<Vec<Step<'a, W>>>,
    /// Remainders, by the first rank that they touch, and then by their own front's first.
    waiting: BTreeMap<(usize, usize), Remainder<'a, W>>,
}

impl<W> Partial<'_, W> {
    fn joined(mut self, mut other: Self) -> Self {
        self.steps.append(&mut other.steps);
        self.waiting.append(&mut other.waiting);
        self
    }
}

impl<W> Default for Partial<'_, W> {
    fn default() -> Self {
        Self { steps: Vec::new(), waiting: BTreeMap::new() }
    }
}

/// Builds each front from the region's own steps and the remainders of earlier fronts.
struct Assembly<'r, W> {
    plan: &'r Plan,
    rates: &'r Adjacency<W>,
    /// The transpose, which a single front does not need.
    incoming: Option<Adjacency<W>>,
    exits: &'r [W],
    /// The ranks whose onward chances are worth keeping, if not all are.
    reached: Option<Vec<bool>>,
    /// All the multiplications.
    work: f64,
    /// Those that are done, and the nanoseconds that they took.
    tally: Mutex<(f64, f64)>,
    progress: &'r Progress,
}

impl<W: Weight> Assembly<'_, W> {
    /// One of the `branches`, after all that come before it. `None` is as for [`Factors::new`].
    fn eliminate_branch<'a>(
        &self,
        branches: &[Branch<'a>],
        index: usize,
    ) -> Result<Option<Partial<'a, W>>, Unsolved> {
        let forks = branches[index]
            .forks
            .par_iter()
            .with_max_len(1)
            .map(|&fork| self.eliminate_branch(branches, fork));
        let Some(parts) = forks.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
        self.eliminate(&branches[index].fronts, parts.into_iter().reduce(Partial::joined).unwrap_or_default())
    }

    fn eliminate<'a>(
        &self,
        fronts: &[&'a Front],
        mut partial: Partial<'a, W>,
    ) -> Result<Option<Partial<'a, W>>, Unsolved> {
        let (mut steps, mut multiplications, mut effort) = (Vec::with_capacity(fronts.len()), 0.0, 0.0);
        for &front in fronts {
            let (mut matrix, first) = (self.gather(front), front.pivots.start);
            for (_, remainder) in partial.waiting.extract_if((first, 0)..(front.pivots.end, 0), |_, _| true) {
                remainder.add_to(front, &mut matrix);
            }
            let width = if W::EXACT { 1 } else { BLOCK };
            for start in front.pivots.clone().step_by(width) {
                let pivots = start..front.pivots.end.min(start + width);
                let mut block = kernel::eliminate(&mut matrix, start - first..pivots.end - first);
                if !(0..pivots.len()).all(|pivot| block.visits[(pivot, pivot)].is_moderate()) {
                    return Ok(None);
                }
                let count = (block.inward.len() * block.onward.ncols()) as f64;
                (multiplications, effort) =
                    (multiplications + count, effort + count * block.visits[0].effort());
                if effort > REPORTING {
                    self.report(take(&mut multiplications), take(&mut effort))?;
                }
                if self.reached.as_ref().is_some_and(|reached| !reached[start]) {
                    block.onward = DMatrix::zeros(0, 0);
                }
                steps.push(Step { front, pivots, block });
            }
            if let Some(&next) = front.rest.first() {
                partial.waiting.insert((next as usize, first), Remainder { front, matrix });
            }
        }
        partial.steps.push(steps);
        self.report(multiplications, effort).map(|()| Some(partial))
    }

    fn report(&self, multiplications: f64, effort: f64) -> Result<(), Unsolved> {
        let mut tally = self.tally.lock().unwrap_or_else(PoisonError::into_inner);
        *tally = (tally.0 + multiplications, tally.1 + effort);
        if tally.1 > PATIENCE { Err(Unsolved::TooCostly) } else { self.progress.report(tally.0 / self.work) }
    }

    fn gather(&self, front: &Front) -> DMatrix<W> {
        let size = front.size();
        let mut matrix = DMatrix::zeros(size, size + 1);
        let rank_of = |node: State| self.plan.ranks[node.index()] as usize;
        for (place, rank) in front.pivots.clone().enumerate() {
            let node = State::new(self.plan.order[rank] as usize);
            matrix[(place, size)] += self.exits[node.index()].clone();
            for (to, rate) in self.rates.row(node).filter(|&(to, _)| rank_of(to) >= front.pivots.start) {
                matrix[(place, front.place(rank_of(to)))] += rate;
            }
            let incoming = self.incoming.iter().flat_map(|incoming| incoming.row(node));
            for (from, rate) in incoming.filter(|&(from, _)| rank_of(from) >= front.pivots.end) {
                matrix[(front.place(rank_of(from)), place)] += rate;
            }
        }
        matrix
    }
}

impl<W: Weight> Remainder<'_, W> {
    fn add_to(&self, front: &Front, parent: &mut DMatrix<W>) {
        let (skipped, size) = (self.front.pivots.len(), parent.nrows());
        let places: Vec<usize> = self.front.rest.iter().map(|&rank| front.place(rank as usize)).collect();
        for (&place, column) in places.iter().chain([&size]).zip(columns(&self.matrix).skip(skipped)) {
            let sums = &mut parent.as_mut_slice()[place * size..][..size];
            places.iter().zip(&column[skipped..]).for_each(|(&row, value)| sums[row] += value.clone());
        }
    }
}

fn permuted<W: Clone>(values: &[W], sources: &[u32]) -> Vec<W> {
    sources.iter().map(|&source| values[source as usize].clone()).collect()
}

fn columns<W: Weight>(matrix: &DMatrix<W>) -> impl Iterator<Item = &[W]> {
    matrix.as_slice().chunks(matrix.nrows().max(1))
}

fn dot<'v, W: Weight>(values: impl Iterator<Item = &'v W>, factors: &[W]) -> W {
    W::total(values.zip(factors).map(|(value, factor)| value.clone() * factor.clone()))
}

/// The matrix times a column vector, whose missing last entries are 0.
fn product<'v, W: Weight>(matrix: &DMatrix<W>, values: impl Iterator<Item = &'v W>) -> Vec<W> {
    let mut sums = vec![W::zero(); matrix.nrows()];
    columns(matrix).zip(values).for_each(|(column, value)| add_scaled(&mut sums, column, value));
    sums
}
