//! Finding the clusters of a chain from its dynamics, since weights need not show them.
//!
//! Each node gets random marks, which are averaged again and again over where its flow comes from.
//! Nodes that mix with each other end with the same marks (the *algebraic distance* of Ron, Safro and
//! Brandt, 2011). The marks only guide the iteration: a poor choice can slow it, but not mislead it.

use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::cycle::is_lazy;
use crate::chain::{Adjacency, State, Weight};
use crate::clock::{Draws, Purpose};
use crate::progress::{Progress, Unsolved};

const SWEEPS: usize = 24;
/// An arc with less than this share of the largest flow into its target never joins two nodes.
const WEAK: f64 = 0.05;
/// Joining two sets that never mix costs about 1, whatever their sizes. The first search allows this.
const HIGHEST_COST: f32 = 0.01;
/// Each later search allows this share of the cost before.
const REFINEMENT: f32 = 0.2;

type Marks = nalgebra::SVector<f32, 8>;

/// A partition of the nodes. The last node, which may be linked to all the others, is last and alone.
pub struct Clusters(Vec<State>);

impl Clusters {
    /// `flows` has a row of the flows into each node.
    pub fn find<W: Weight>(
        flows: &Adjacency<W>,
        search: usize,
        progress: &Progress,
    ) -> Result<Self, Unsolved> {
        let origins = origins(flows);
        let marks = mixed_marks(&origins, search, progress)?;
        let pairs = nearest_first(&origins, &marks);
        progress.check()?;
        let roots = join(&pairs, marks, HIGHEST_COST * REFINEMENT.powi(search as i32));
        let (mut numbers, mut count) = (vec![None; roots.len()], 0);
        let number = |&root: &u32| {
            *numbers[root as usize].get_or_insert_with(|| {
                count += 1;
                State::new(count - 1)
            })
        };
        Ok(Self(roots.iter().map(number).collect()))
    }

    pub fn of(&self, node: State) -> State {
        self.0[node.index()]
    }

    pub fn count(&self) -> usize {
        self.0.last().map_or(0, |last| last.index() + 1)
    }
}

/// The share of the flow into each node that comes from each other.
fn origins<W: Weight>(flows: &Adjacency<W>) -> Adjacency {
    let mut origins = Adjacency::default();
    for node in State::all(flows.len()) {
        let total = flows.row_total(node);
        origins.push_row(flows.row(node).map(|(from, flow)| (from, (flow / total.clone()).to_float())));
    }
    origins
}

fn mixed_marks(origins: &Adjacency, search: usize, progress: &Progress) -> Result<Vec<Marks>, Unsolved> {
    let mut stream = Draws::new(0, 0, Purpose::Method).stream(1 + search as u64);
    // The variances of a node's marks add up to 1.
    let width = (12.0 / Marks::zeros().len() as f64).sqrt();
    let draw = |_| Marks::from_fn(|_, _| ((stream.draw().value() - 0.5) * width) as f32);
    let mut marks: Vec<Marks> = (0..origins.len()).map(draw).collect();
    for sweep in 0..SWEEPS {
        progress.check()?;
        for node in State::all(origins.len()) {
            let mean: Marks = origins.row(node).map(|(from, share)| marks[from.index()] * share as f32).sum();
            marks[node.index()] = if is_lazy(sweep) { (mean + marks[node.index()]) * 0.5 } else { mean };
        }
    }
    Ok(marks)
}

/// The ends of the arcs that may join two nodes, each after a key that sorts as their distance.
fn nearest_first(origins: &Adjacency, marks: &[Marks]) -> Vec<(u32, State, State)> {
    let (last, mut pairs) = (State::new(origins.len() - 1), Vec::new());
    for node in State::all(last.index()) {
        let least = WEAK * origins.row(node).map(|(_, share)| share).fold(0.0, f64::max);
        let strong = origins.row(node).filter(|&(from, share)| share >= least && from != last);
        let key = |from: State| (marks[from.index()] - marks[node.index()]).norm_squared().to_bits();
        pairs.extend(strong.map(|(from, _)| (key(from), node, from)));
    }
    pairs.par_sort_unstable();
    pairs
}

/// Joins the sets of each pair in turn, and returns a root for each node. The cost is Ward's (1963):
/// what a join adds to the squared distances of the marks from their set's mean.
fn join(pairs: &[(u32, State, State)], mut means: Vec<Marks>, highest_cost: f32) -> Vec<u32> {
    let (mut sets, mut sizes) = (UnionFind::<u32>::new(means.len()), vec![1.0f32; means.len()]);
    for &(_, first, second) in pairs {
        let [a, b] = [first, second].map(|node| sets.find_mut(node.index() as u32) as usize);
        if a == b {
            continue;
        }
        let (size, gap) = (sizes[a] + sizes[b], means[b] - means[a]);
        if gap.norm_squared() * sizes[a] * sizes[b] / size <= highest_cost {
            sets.union(a as u32, b as u32);
            let root = sets.find_mut(a as u32) as usize;
            (means[root], sizes[root]) = (means[a] + gap * (sizes[b] / size), size);
        }
    }
    sets.into_labeling()
}
