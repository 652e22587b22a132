//! Breadth-first search from one source, in O(nodes + edges).

use crate::chain::{Adjacency, State};

const UNREACHED: u32 = u32::MAX;

/// The latest search of some links, and the room for the next.
pub(super) struct Search<'a> {
    links: &'a Adjacency,
    distances: Vec<u32>,
    /// The nodes that were reached, nearest first.
    order: Vec<State>,
}

impl<'a> Search<'a> {
    pub fn new(links: &'a Adjacency) -> Self {
        Self { links, distances: Vec::new(), order: Vec::new() }
    }

    pub fn run(&mut self, source: State) -> &Self {
        self.distances.clear();
        self.distances.resize(self.links.len(), UNREACHED);
        self.order.resize(self.links.len(), source);
        let (distances, order) = (&mut self.distances[..], &mut self.order[..]);
        (distances[source.index()], order[0]) = (0, source);
        let (mut visited, mut reached) = (0, 1);
        while visited < reached {
            let node = order[visited];
            let further = distances[node.index()] + 1;
            for &next in self.links.targets(node) {
                if distances[next.index()] == UNREACHED {
                    (distances[next.index()], order[reached]) = (further, next);
                    reached += 1;
                }
            }
            visited += 1;
        }
        self.order.truncate(reached);
        self
    }

    pub fn order(&self) -> &[State] {
        &self.order
    }

    pub fn distance(&self, node: State) -> Option<usize> {
        Some(self.distances[node.index()]).filter(|&steps| steps != UNREACHED).map(|steps| steps as usize)
    }

    /// The distance to the farthest node that was reached.
    pub fn depth(&self) -> usize {
        self.order.last().and_then(|&node| self.distance(node)).unwrap_or(0)
    }

    /// The sum of the distances, if every node was reached.
    pub fn total(&self) -> u64 {
        self.distances.iter().map(|&steps| u64::from(steps)).sum()
    }
}
