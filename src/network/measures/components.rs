//! Connected components, by union and find, in nearly O(nodes + edges).

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;

use crate::chain::{Adjacency, State};

/// The pieces that a network falls into, ignoring direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Components {
    /// How many there are. A node without edges is one.
    pub count: usize,
    /// Its nodes, ascending. Of several as large, it is the one with the earliest node.
    pub largest: Vec<State>,
}

impl Components {
    pub(super) fn of(links: &Adjacency) -> Self {
        let nodes = State::all(links.len());
        let roots = component_roots(links);
        let mut sizes = vec![0u32; links.len()];
        roots.iter().for_each(|&root| sizes[root as usize] += 1);
        let largest = roots.iter().min_by_key(|&&root| Reverse(sizes[root as usize]));
        Self {
            count: sizes.iter().filter(|&&size| size > 0).count(),
            largest: nodes.filter(|node| roots.get(node.index()) == largest).collect(),
        }
    }
}

/// For each node of some symmetric links, a number that it shares with its component alone.
pub(in crate::network) fn component_roots(links: &Adjacency) -> Vec<u32> {
    let mut sets = UnionFind::<u32>::new(links.len());
    for node in State::all(links.len()) {
        for earlier in links.targets(node).iter().take_while(|&&other| other < node) {
            sets.union(earlier.index() as u32, node.index() as u32);
        }
    }
    sets.into_labeling()
}
