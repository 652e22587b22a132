//! Groups of nodes with more edges inside them than chance would give.
//!
//! The Louvain method (Blondel, Guillaume, Lambiotte and Lefebvre, 2008) moves one node at a time to the
//! neighbouring group that raises modularity most, merges each group into a node, and repeats. A sweep
//! costs O(edges). Direction and weights are ignored.

use std::cmp::Reverse;

use super::simple_view;
use crate::chain::{Adjacency, Arcs, State};
use crate::progress::{Progress, Unsolved};

/// Later sweeps of a level move few nodes, and the next level does their work.
const MOST_SWEEPS: usize = 8;

/// Each node's community, counted from 0 with the largest first.
pub fn communities(links: &Adjacency, progress: &Progress) -> Result<Vec<usize>, Unsolved> {
    let (mut level, mut groups) = (simple_view(links), (0..links.len()).collect::<Vec<_>>());
    loop {
        let (merged, count) = by_size(&gather(&level, progress)?);
        if count == level.len() {
            return Ok(by_size(&groups).0);
        }
        groups.iter_mut().for_each(|group| *group = merged[*group]);
        let mut arcs = Arcs::default();
        for (from, to, weight) in level.arcs() {
            arcs.push(State::new(merged[from.index()]), State::new(merged[to.index()]), weight);
        }
        level = arcs.into_rows(count);
    }
}

/// The group that each node of one level ends in.
fn gather(level: &Adjacency, progress: &Progress) -> Result<Vec<usize>, Unsolved> {
    let nodes = State::all(level.len());
    let mut totals: Vec<f64> = nodes.clone().map(|node| level.row_total(node)).collect();
    let whole = totals.iter().sum::<f64>().max(1.0);
    let (mut groups, mut ties) = ((0..level.len()).collect::<Vec<_>>(), vec![0.0; level.len()]);
    for _ in 0..MOST_SWEEPS {
        progress.check()?;
        let mut has_moved = false;
        for node in nodes.clone() {
            let (own, degree) = (groups[node.index()], level.row_total(node));
            let others = || level.row(node).filter(|&(other, _)| other != node);
            others().for_each(|(other, weight)| ties[groups[other.index()]] += weight);
            totals[own] -= degree;
            let gain = |group: usize| ties[group] - totals[group] * degree / whole;
            let near = others().map(|(other, _)| groups[other.index()]);
            let best = near.fold(own, |best, group| if gain(group) > gain(best) { group } else { best });
            others().for_each(|(other, _)| ties[groups[other.index()]] = 0.0);
            totals[best] += degree;
            (groups[node.index()], has_moved) = (best, has_moved || best != own);
        }
        if !has_moved {
            break;
        }
    }
    Ok(groups)
}

/// The same groups, numbered from the largest, and how many there are.
fn by_size(groups: &[usize]) -> (Vec<usize>, usize) {
    let mut sizes = vec![0usize; groups.len()];
    groups.iter().for_each(|&group| sizes[group] += 1);
    let mut order: Vec<usize> = (0..sizes.len()).filter(|&group| sizes[group] > 0).collect();
    order.sort_by_key(|&group| Reverse(sizes[group]));
    let mut numbers = vec![0; groups.len()];
    order.iter().enumerate().for_each(|(number, &group)| numbers[group] = number);
    (groups.iter().map(|&group| numbers[group]).collect(), order.len())
}
