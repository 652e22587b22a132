//! Shortest paths, and their exact mean and greatest length over the largest component.
//!
//! That takes a search from every node, O(nodes × edges) in all. Searches from nearby nodes share
//! most of their work as [`Waves`], except along thin networks such as rings, where they run singly.

use std::cmp::Reverse;
use std::iter::successors;
use std::mem::replace;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::Structure;
use super::waves::{BATCH, Reach, Waves};
use crate::chain::{Adjacency, State};
use crate::clock::Cost;
use crate::network::search::Search;
use crate::progress::{Progress, Unsolved};

/// Waves beat single searches when at least this many sources travel together.
const LEAST_SHARING: u64 = 4;
/// A component of fewer nodes is searched on one thread.
const PARALLEL_NODES: usize = 1 << 10;

/// The lengths, in edges, of the shortest paths within the largest component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathLengths {
    /// Over the pairs of distinct nodes: 0 if there are none.
    pub mean: f64,
    /// The longest of the shortest paths.
    pub diameter: usize,
    /// The earliest pair of nodes that are that far apart.
    pub ends: (State, State),
}

impl Structure {
    /// The nodes of a shortest path, both ends included. Of several, it is the earliest.
    pub fn shortest_path(&self, from: State, to: State) -> Option<Vec<State>> {
        let mut search = Search::new(&self.links);
        search.run(to).distance(from)?;
        let is_nearer = |next: State, node: State| search.distance(next) < search.distance(node);
        let step = |&node: &State| self.neighbors(node).iter().copied().find(|&next| is_nearer(next, node));
        Some(successors(Some(from), step).collect())
    }

    /// Searches from every node of the largest component, so the answer is exact.
    pub fn path_lengths(&self, progress: &Progress) -> Result<PathLengths, Unsolved> {
        let Some(&first) = self.components().largest.first() else { return Ok(PathLengths::default()) };
        let mut search = Search::new(&self.links);
        let component = Component::new(&self.links, search.run(first).order());
        let Lengths { total, longest: (diameter, Reverse(start)) } = component.lengths(progress)?;
        search.run(start);
        let end = search.order().iter().filter(|&&node| search.distance(node) == Some(diameter)).min();
        let pairs = component.nodes.len() as u64 * (component.nodes.len() as u64 - 1);
        let mean = total as f64 / pairs.max(1) as f64;
        Ok(PathLengths { mean, diameter, ends: (start, end.copied().unwrap_or(start)) })
    }

    /// Roughly what [`Self::path_lengths`] takes on one thread.
    pub(crate) fn path_cost(&self) -> Cost {
        let largest = &self.components().largest;
        let Some(&first) = largest.first() else { return 0.0 };
        let size: usize = largest.iter().map(|&node| 1 + self.links.degree(node)).sum();
        // A batch passes over the edges once for each level, but no more than once for each source.
        let passes = Search::new(&self.links).run(first).depth().min(BATCH / LEAST_SHARING as usize);
        4.0 * largest.len().div_ceil(BATCH) as Cost * passes as Cost * size as Cost
    }
}

/// The shortest paths from some sources.
#[derive(Clone, Copy)]
struct Lengths {
    total: u128,
    /// The greatest length, and the earliest source of such a path.
    longest: (usize, Reverse<State>),
}

impl Lengths {
    fn and(self, other: Self) -> Self {
        Self { total: self.total + other.total, longest: self.longest.max(other.longest) }
    }
}

/// One component, renumbered so that the nodes of each batch are close together.
struct Component {
    links: Adjacency,
    /// The node that each number stands for.
    nodes: Vec<State>,
}

impl Component {
    fn new(links: &Adjacency, members: &[State]) -> Self {
        let mut nodes = ordered_by_proximity(links, members);
        // Sorting by degree lets the branch predictor guess where each row ends.
        nodes.chunks_mut(BATCH).for_each(|batch| batch.sort_by_key(|&node| links.degree(node)));
        let mut numbers = vec![State::default(); links.len()];
        nodes.iter().zip(State::all(nodes.len())).for_each(|(node, number)| numbers[node.index()] = number);
        let (mut renumbered, mut row) = (Adjacency::default(), Vec::new());
        for &node in &nodes {
            row.extend(links.targets(node).iter().map(|neighbor| numbers[neighbor.index()]));
            row.sort_unstable();
            renumbered.push_row(row.drain(..).map(|neighbor| (neighbor, 1.0)));
        }
        Self { links: renumbered, nodes }
    }

    fn lengths(&self, progress: &Progress) -> Result<Lengths, Unsolved> {
        let sources: Vec<State> = State::all(self.nodes.len()).collect();
        let (first, later) = sources.split_at(BATCH.min(sources.len()));
        let trial = Waves::new(&self.links).run(first, progress)?;
        let (known, done) = (self.of_batch(&trial), AtomicUsize::new(first.len()));
        let report =
            |count| progress.report((done.fetch_add(count, Relaxed) + count) as f64 / sources.len() as f64);
        let least_batches = if sources.len() < PARALLEL_NODES { sources.len() } else { 1 };
        let batches = later.par_chunks(BATCH).with_min_len(least_batches);
        let found: Vec<Lengths> = if trial.sharing >= LEAST_SHARING {
            let together = |waves: &mut Waves, batch: &[State]| {
                let reach = waves.run(batch, progress)?;
                report(batch.len()).map(|()| self.of_batch(&reach))
            };
            batches.map_init(|| Waves::new(&self.links), together).collect::<Result<_, _>>()?
        } else {
            let singly = |search: &mut Search, batch: &[State]| {
                batch.iter().try_fold(Lengths { total: 0, ..known }, |lengths, &source| {
                    let search = search.run(source);
                    let longest = (search.depth(), Reverse(self.nodes[source.index()]));
                    report(1).map(|()| lengths.and(Lengths { total: search.total().into(), longest }))
                })
            };
            batches.map_init(|| Search::new(&self.links), singly).collect::<Result<_, _>>()?
        };
        Ok(found.into_iter().fold(known, Lengths::and))
    }

    fn of_batch(&self, reach: &Reach) -> Lengths {
        let earliest = reach.deepest.iter().map(|source| self.nodes[source.index()]).min();
        Lengths { total: reach.total, longest: (reach.depth, Reverse(earliest.unwrap_or_default())) }
    }
}

/// The `members` in a new order: from each that is left, a breadth-first search runs until it fills a batch.
fn ordered_by_proximity(links: &Adjacency, members: &[State]) -> Vec<State> {
    let (mut nodes, mut is_taken) = (Vec::with_capacity(members.len()), vec![false; links.len()]);
    for seed in members.chunks(1) {
        let (mut visited, full) = (nodes.len(), (nodes.len() + 1).next_multiple_of(BATCH));
        let mut candidates = seed;
        loop {
            let untaken = candidates.iter().filter(|node| !replace(&mut is_taken[node.index()], true));
            nodes.extend(untaken.take(full - nodes.len()));
            let Some(&node) = nodes.get(visited).filter(|_| nodes.len() < full) else { break };
            candidates = links.targets(node);
            visited += 1;
        }
    }
    nodes
}
