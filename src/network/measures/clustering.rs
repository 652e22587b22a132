//! Clustering: how often two neighbours of a node are joined.
//!
//! Each edge is turned towards its end of higher degree, so that a triangle is found once, from its
//! lowest corner, in O(edges^1.5) at worst (Chiba and Nishizeki, 1985).

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::Structure;
use crate::chain::{Adjacency, State};
use crate::progress::{Progress, Unsolved};

/// Nodes are shared out in runs of this many, so a smaller network stays on one thread.
const RUN: usize = 1 << 10;

/// The two usual summaries of how often a node's neighbours are joined to one another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clustering {
    /// The mean over nodes of the share of pairs of neighbours that are joined: 0 below degree 2.
    pub mean: f64,
    /// That share over the pairs of all nodes at once: 0 if there are none.
    pub transitivity: f64,
}

impl Structure {
    /// Counts every triangle exactly, on all threads for a large network.
    pub fn clustering(&self, progress: &Progress) -> Result<Clustering, Unsolved> {
        let (mut shares, mut all_joined, mut all_pairs) = (0.0, 0, 0);
        for (node, joined) in State::all(self.len()).zip(triangles(&self.links, progress)?) {
            let degree = self.links.degree(node) as u64;
            let pairs = degree * degree.saturating_sub(1) / 2;
            shares += joined as f64 / pairs.max(1) as f64;
            all_joined += joined;
            all_pairs += pairs;
        }
        Ok(Clustering {
            mean: shares / self.len().max(1) as f64,
            transitivity: all_joined as f64 / all_pairs.max(1) as f64,
        })
    }
}

/// For each node, the triangles that it is a corner of.
fn triangles(links: &Adjacency, progress: &Progress) -> Result<Vec<u64>, Unsolved> {
    let nodes = links.len();
    // Any fixed order is right. A byte a node keeps this one in the cache, and is nearly as good.
    let height =
        |degree: usize| if degree < 128 { degree as u8 } else { 128 + (degree as u64).pow(2).ilog2() as u8 };
    let heights: Vec<u8> = State::all(nodes).map(|node| height(links.degree(node))).collect();
    let upward = links.filtered(|from, to| (heights[from.index()], from) < (heights[to.index()], to));
    let counts: Vec<AtomicU64> = (0..nodes).map(|_| AtomicU64::new(0)).collect();
    let done = AtomicUsize::new(0);
    (0..nodes).into_par_iter().step_by(RUN).try_for_each_init(
        || vec![0; nodes],
        |marks, first| {
            for node in first..nodes.min(first + RUN) {
                progress.check()?;
                count_from(State::new(node), &upward, marks, &counts);
            }
            progress.report(done.fetch_add(RUN, Relaxed) as f64 / nodes as f64)
        },
    )?;
    Ok(counts.into_iter().map(AtomicU64::into_inner).collect())
}

/// Counts the triangles whose lowest corner is `lowest`. `marks` is clear before and after.
fn count_from(lowest: State, upward: &Adjacency, marks: &mut [u32], counts: &[AtomicU64]) {
    let corners = upward.targets(lowest);
    // A mark is one more than the triangles found so far at that corner, or 0 at any other node.
    corners.iter().for_each(|corner| marks[corner.index()] = 1);
    let mut total = 0;
    for &middle in corners {
        let mut found = 0;
        for highest in upward.targets(middle) {
            let mark = &mut marks[highest.index()];
            if *mark > 0 {
                *mark += 1;
                found += 1;
            }
        }
        marks[middle.index()] += found;
        total += u64::from(found);
    }
    let add = |node: State, count: u64| {
        if count > 0 {
            counts[node.index()].fetch_add(count, Relaxed);
        }
    };
    corners.iter().for_each(|&corner| add(corner, u64::from(std::mem::take(&mut marks[corner.index()]) - 1)));
    add(lowest, total);
}
