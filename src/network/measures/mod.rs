//! Degrees, components, clustering and paths.
//!
//! Every measure is of the undirected view of a network, without its loops or weights.

mod clustering;
mod components;
mod paths;
mod waves;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub use self::clustering::Clustering;
pub use self::components::Components;
pub(super) use self::components::component_roots;
pub use self::paths::PathLengths;
use super::{Network, simple_view};
use crate::chain::{Adjacency, State};

/// Which nodes of a network are joined, whichever way and however strongly.
#[derive(Clone, Debug)]
pub struct Structure {
    /// Symmetric, and without loops. Any weights are ignored.
    links: Arc<Adjacency>,
    components: OnceLock<Components>,
}

impl Structure {
    /// A network without its directions, loops and weights. It shares the edges where it can.
    pub fn of(network: &Network) -> Self {
        let links = match network.is_directed() || network.loop_count() > 0 {
            true => Arc::new(simple_view(network.links())),
            false => network.links().clone(),
        };
        Self { links, components: OnceLock::new() }
    }

    /// The number of nodes, joined or not.
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Whether there is no node. Nodes without edges still count.
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// In declared order.
    pub fn neighbors(&self, node: State) -> &[State] {
        self.links.targets(node)
    }

    /// The number of pairs that are joined.
    pub fn edge_count(&self) -> usize {
        self.links.arc_count() / 2
    }

    /// The mean number of neighbours of a node.
    pub fn mean_degree(&self) -> f64 {
        2.0 * self.edge_count() as f64 / self.len() as f64
    }

    /// For each degree that occurs, how many nodes have it.
    pub fn degrees(&self) -> BTreeMap<usize, usize> {
        let degrees = || State::all(self.len()).map(|node| self.links.degree(node));
        let mut counts = vec![0; degrees().max().unwrap_or(0) + 1];
        degrees().for_each(|degree| counts[degree] += 1);
        counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()
    }

    /// The connected components, which are found once and then remembered.
    pub fn components(&self) -> &Components {
        self.components.get_or_init(|| Components::of(&self.links))
    }
}
