//! The order of elimination, as a list of dense fronts.
//!
//! Sparse regions take it from faer's symbolic Cholesky factorisation of the pattern of `Q + Qᵀ`,
//! with approximate minimum degree ordering. A dense region is a single front.

use std::ops::Range;

use faer::Side;
use faer::sparse::SymbolicSparseColMatRef;
use faer::sparse::linalg::SupernodalThreshold;
use faer::sparse::linalg::cholesky::{
    CholeskySymbolicParams, SymbolicCholeskyRaw, SymmetricOrdering, factorize_symbolic_cholesky,
};

use crate::chain::{Adjacency, Arcs, State, Weight};
use crate::progress::Unsolved;

/// The nanoseconds to gather, store and use one number of the factors.
const EFFORT_PER_ENTRY: f64 = 15.0;

/// A branch holds at least one part in so many of the work, and so many nanoseconds.
const BRANCHES: f64 = 64.0;
const LEAST_BRANCH: f64 = 1e6;

/// Nodes that go together. Both fields count by *rank*: a node's place in the order.
pub struct Front {
    pub pivots: Range<usize>,
    /// The later nodes that the pivots touch, ascending.
    pub rest: Vec<u32>,
}

impl Front {
    pub fn size(&self) -> usize {
        self.pivots.len() + self.rest.len()
    }

    /// The row and column of one of its ranks.
    pub fn place(&self, rank: usize) -> usize {
        match rank < self.pivots.end {
            true => rank - self.pivots.start,
            false => self.pivots.len() + self.rest.partition_point(|&other| (other as usize) < rank),
        }
    }

    /// How many numbers its factors hold.
    fn entries(&self) -> usize {
        self.size().pow(2) - self.rest.len().pow(2)
    }

    /// About how many nanoseconds it takes, in floats.
    fn effort(&self) -> f64 {
        self.multiplications() * 1.0.effort() + self.entries() as f64 * EFFORT_PER_ENTRY
    }

    pub fn multiplications(&self) -> f64 {
        ((self.size() as f64).powi(3) - (self.rest.len() as f64).powi(3)) / 3.0
    }
}

/// Some fronts, in order, and the branches that come before them and need nothing from one another.
#[derive(Default)]
pub struct Branch<'a> {
    pub forks: Vec<usize>,
    pub fronts: Vec<&'a Front>,
}

pub struct Plan {
    /// The node of each rank.
    pub order: Vec<u32>,
    /// The rank of each node.
    pub ranks: Vec<u32>,
    /// A front comes before any front whose pivots it touches.
    pub fronts: Vec<Front>,
}

impl Plan {
    pub fn is_dense<W>(rates: &Adjacency<W>) -> bool {
        rates.len() <= 16 || rates.arc_count() > rates.len() * rates.len() / 8
    }

    pub fn new<W>(rates: &Adjacency<W>) -> Result<Self, Unsolved> {
        let count = rates.len();
        if Self::is_dense(rates) {
            return Ok(Self::in_order(count, vec![Front { pivots: 0..count, rest: Vec::new() }]));
        }
        let (starts, rows) = upper_pattern(rates);
        let pattern = SymbolicSparseColMatRef::new_checked(count, count, &starts, None, &rows);
        let parameters = CholeskySymbolicParams {
            supernodal_flop_ratio_threshold: SupernodalThreshold::FORCE_SUPERNODAL,
            ..Default::default()
        };
        let symbolic = factorize_symbolic_cholesky(pattern, Side::Upper, SymmetricOrdering::Amd, parameters)
            .map_err(|_| Unsolved::TooCostly)?;
        let (SymbolicCholeskyRaw::Supernodal(supernodes), Some(permutation)) =
            (symbolic.raw(), symbolic.perm())
        else {
            // faer makes no supernodes where there is no work: when no node touches another.
            let alone = |rank| Front { pivots: rank..rank + 1, rest: Vec::new() };
            return Ok(Self::in_order(count, (0..count).map(alone).collect()));
        };
        let front = |index: usize| Front {
            pivots: supernodes.supernode_begin()[index] as usize..supernodes.supernode_end()[index] as usize,
            rest: supernodes.supernode(index).pattern().to_vec(),
        };
        let (order, ranks) = permutation.arrays();
        Ok(Self {
            order: order.to_vec(),
            ranks: ranks.to_vec(),
            fronts: (0..supernodes.n_supernodes()).map(front).collect(),
        })
    }

    /// How many numbers the factors hold.
    pub fn entries(&self) -> usize {
        self.fronts.iter().map(Front::entries).sum()
    }

    /// About how many nanoseconds the elimination takes, in floats.
    pub fn effort(&self) -> f64 {
        self.fronts.iter().map(Front::effort).sum()
    }

    /// The fronts as a tree, whose first branch is its trunk. It forks wherever two subtrees are both
    /// worth a thread. The cut depends on the plan alone, and so does the rounding.
    pub fn branches(&self) -> Vec<Branch<'_>> {
        let parents = self.parents();
        let mut below: Vec<f64> = self.fronts.iter().map(Front::effort).chain([0.0]).collect();
        parents.iter().enumerate().for_each(|(index, &parent)| below[parent] += below[index]);
        let fair = (below[parents.len()] / BRANCHES).max(LEAST_BRANCH);
        let mut large_children = vec![0u32; below.len()];
        parents
            .iter()
            .zip(&below)
            .for_each(|(&parent, &work)| large_children[parent] += u32::from(work >= fair));
        let (mut branches, mut owners) = (vec![Branch::default()], vec![0; below.len()]);
        for (index, &parent) in parents.iter().enumerate().rev() {
            owners[index] = owners[parent];
            if below[index] >= fair && large_children[parent] > 1 {
                owners[index] = branches.len();
                branches[owners[parent]].forks.push(owners[index]);
                branches.push(Branch::default());
            }
        }
        self.fronts.iter().zip(owners).for_each(|(front, owner)| branches[owner].fronts.push(front));
        branches
    }

    /// For each front, the one that takes its remainder, or else the number of fronts.
    fn parents(&self) -> Vec<usize> {
        let mut front_of = Vec::with_capacity(self.order.len());
        for (index, front) in self.fronts.iter().enumerate() {
            front_of.resize(front.pivots.end, index);
        }
        let parent =
            |front: &Front| front.rest.first().map_or(self.fronts.len(), |&rank| front_of[rank as usize]);
        self.fronts.iter().map(parent).collect()
    }

    /// For each rank, whether eliminating the earlier ones can move any of the `masses` to its front.
    pub fn reached_by<W: Weight>(&self, masses: &[W]) -> Vec<bool> {
        let mut reached: Vec<bool> =
            self.order.iter().map(|&node| !masses[node as usize].is_zero()).collect();
        for front in &self.fronts {
            if reached[front.pivots.clone()].contains(&true) {
                reached[front.pivots.clone()].fill(true);
                front.rest.iter().for_each(|&rank| reached[rank as usize] = true);
            }
        }
        reached
    }

    fn in_order(count: usize, fronts: Vec<Front>) -> Self {
        let order: Vec<u32> = (0..count as u32).collect();
        Self { ranks: order.clone(), order, fronts }
    }
}

/// The upper triangle of the pattern of `Q + Qᵀ`, by columns.
fn upper_pattern<W>(rates: &Adjacency<W>) -> (Vec<u32>, Vec<u32>) {
    let nodes = State::all(rates.len());
    let pairs = nodes
        .clone()
        .flat_map(|from| rates.targets(from).iter().map(move |&to| (from.max(to), from.min(to), 1.0)));
    let columns = pairs.collect::<Arcs>().into_rows(rates.len());
    let ends = nodes.clone().map(|node| columns.span(node).end as u32);
    let rows = nodes.flat_map(|node| columns.targets(node)).map(|row| row.index() as u32);
    (std::iter::once(0).chain(ends).collect(), rows.collect())
}
