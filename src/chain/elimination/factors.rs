//! A whole region eliminated front by front (Duff and Reid, 1983), and the solves that follow.

use std::ops::Range;

use nalgebra::DMatrix;

use super::fronts::{Front, Plan};
use super::kernel::{self, Block, add_scaled};
use crate::chain::{Adjacency, State, Weight};
use crate::progress::{PATIENCE, Progress, Unsolved};

/// About 4 GB of floats.
const MOST_ENTRIES: usize = 500_000_000;
/// Wide blocks feed the matrix product. Fractions gain nothing from them.
const BLOCK: usize = 64;

pub struct Factors<'a, W> {
    plan: &'a Plan,
    steps: Vec<Step<'a, W>>,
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
    /// `None` if a pivot came too near the end of its range to be trusted.
    pub fn new(
        plan: &'a Plan,
        rates: &Adjacency<W>,
        exits: &[W],
        progress: &Progress,
    ) -> Result<Option<Self>, Unsolved> {
        let work: f64 = plan.fronts.iter().map(Front::multiplications).sum();
        if work * W::one().effort() > PATIENCE || plan.entries() > MOST_ENTRIES {
            return Err(Unsolved::TooCostly);
        }
        let mut assembly = Assembly::new(plan, rates, exits);
        let (mut steps, mut done, mut spent) = (Vec::new(), 0.0, 0.0);
        for front in &plan.fronts {
            let mut matrix = assembly.gather(front);
            let (width, first) = (if W::EXACT { 1 } else { BLOCK }, front.pivots.start);
            for start in front.pivots.clone().step_by(width) {
                let pivots = start..front.pivots.end.min(start + width);
                let block = kernel::eliminate(&mut matrix, start - first..pivots.end - first);
                if !(0..pivots.len()).all(|pivot| block.visits[(pivot, pivot)].is_moderate()) {
                    return Ok(None);
                }
                let multiplications = (block.inward.len() * block.onward.ncols()) as f64;
                done += multiplications;
                spent += multiplications * block.visits[0].effort();
                if spent > PATIENCE {
                    return Err(Unsolved::TooCostly);
                }
                progress.report(done / work)?;
                steps.push(Step { front, pivots, block });
            }
            assembly.hand_on(front, matrix);
        }
        Ok(Some(Self { plan, steps }))
    }

    /// `masses (I - Q)⁻¹`: the mean visits to each node.
    pub fn visits(&self, masses: &[W]) -> Vec<W> {
        let mut values = permuted(masses, &self.plan.order);
        for step in &self.steps {
            for (rank, chances) in step.later_ranks().zip(columns(&step.block.onward)) {
                let passed = dot(values[step.pivots.clone()].iter(), chances);
                values[rank] += passed;
            }
        }
        for step in self.steps.iter().rev() {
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
        for step in &self.steps {
            let inside = product(&step.block.visits, values[step.pivots.clone()].iter());
            for (rank, gain) in step.later_ranks().zip(product(&step.block.inward, inside.iter())) {
                values[rank] += gain;
            }
            values[step.pivots.clone()].clone_from_slice(&inside);
        }
        for step in self.steps.iter().rev() {
            let afterwards = product(&step.block.onward, step.later_ranks().map(|rank| &values[rank]));
            add_scaled(&mut values[step.pivots.clone()], &afterwards, &W::one());
        }
        permuted(&values, &self.plan.ranks)
    }
}

/// Builds each front from the region's own steps and the remainders of earlier fronts.
struct Assembly<'a, 'r, W> {
    plan: &'a Plan,
    rates: &'r Adjacency<W>,
    /// The transpose, which a single front does not need.
    incoming: Option<Adjacency<W>>,
    exits: &'r [W],
    /// Remainders, by the first rank that they touch.
    waiting: Vec<Vec<Remainder<'a, W>>>,
    /// For each rank in the current front, its row.
    places: Vec<usize>,
}

impl<'a, 'r, W: Weight> Assembly<'a, 'r, W> {
    fn new(plan: &'a Plan, rates: &'r Adjacency<W>, exits: &'r [W]) -> Self {
        let incoming = (plan.fronts.len() > 1).then(|| rates.transposed());
        let waiting = exits.iter().map(|_| Vec::new()).collect();
        Self { plan, rates, incoming, exits, waiting, places: vec![0; exits.len()] }
    }

    fn gather(&mut self, front: &Front) -> DMatrix<W> {
        let size = front.size();
        front.ranks().enumerate().for_each(|(place, rank)| self.places[rank] = place);
        let mut matrix = DMatrix::zeros(size, size + 1);
        let rank_of = |node: State| self.plan.ranks[node.index()] as usize;
        for (place, rank) in front.pivots.clone().enumerate() {
            let node = State::new(self.plan.order[rank] as usize);
            matrix[(place, size)] += self.exits[node.index()].clone();
            for (to, rate) in self.rates.row(node).filter(|&(to, _)| rank_of(to) >= front.pivots.start) {
                matrix[(place, self.places[rank_of(to)])] += rate;
            }
            let incoming = self.incoming.iter().flat_map(|incoming| incoming.row(node));
            for (from, rate) in incoming.filter(|&(from, _)| rank_of(from) >= front.pivots.end) {
                matrix[(self.places[rank_of(from)], place)] += rate;
            }
            for remainder in std::mem::take(&mut self.waiting[rank]) {
                remainder.add_to(&mut matrix, &self.places);
            }
        }
        matrix
    }

    fn hand_on(&mut self, front: &'a Front, matrix: DMatrix<W>) {
        if let Some(&first) = front.rest.first() {
            self.waiting[first as usize].push(Remainder { front, matrix });
        }
    }
}

impl<W: Weight> Remainder<'_, W> {
    fn add_to(&self, parent: &mut DMatrix<W>, places: &[usize]) {
        let (skipped, size) = (self.front.pivots.len(), parent.nrows());
        let places: Vec<usize> = self.front.rest.iter().map(|&rank| places[rank as usize]).collect();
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
