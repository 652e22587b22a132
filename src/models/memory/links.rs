//! An unweighted, undirected network that changes an edge at a time.

use crate::chain::{Names, State};
use crate::network::{Direction, Network};

#[derive(Clone, Debug)]
pub(super) struct Links {
    neighbors: Vec<Vec<State>>,
    total_degree: f64,
}

/// Adding an edge that is absent, or removing one that is present.
#[derive(Clone, Copy, Debug)]
pub(super) struct Toggle {
    pub ends: [State; 2],
    /// 1 to add, and -1 to remove.
    pub sign: f64,
}

impl Links {
    pub fn none(nodes: usize) -> Self {
        Self { neighbors: vec![Vec::new(); nodes], total_degree: 0.0 }
    }

    pub fn of_network(network: &Network) -> Self {
        let mut links = Self::none(network.len());
        network.edges().for_each(|(one, other, _)| links.flip([one, other]));
        links
    }

    /// Each pair of different nodes, the earlier first.
    pub fn pairs(&self) -> impl Iterator<Item = [State; 2]> + use<> {
        State::all(self.len()).flat_map(|node| State::all(node.index()).map(move |other| [other, node]))
    }

    pub fn len(&self) -> usize {
        self.neighbors.len()
    }

    pub fn neighbors(&self, node: State) -> &[State] {
        &self.neighbors[node.index()]
    }

    pub fn degree(&self, node: State) -> f64 {
        self.neighbors(node).len() as f64
    }

    pub fn total_degree(&self) -> f64 {
        self.total_degree
    }

    pub fn are_joined(&self, [one, other]: [State; 2]) -> bool {
        self.neighbors(one).contains(&other)
    }

    pub fn toggle(&self, ends: [State; 2]) -> Toggle {
        Toggle { ends, sign: if self.are_joined(ends) { -1.0 } else { 1.0 } }
    }

    /// Joins two different nodes, or parts them if they are joined.
    pub fn flip(&mut self, ends: [State; 2]) {
        let (Toggle { sign, .. }, [one, other]) = (self.toggle(ends), ends);
        for (from, to) in [(one, other), (other, one)] {
            let neighbors = &mut self.neighbors[from.index()];
            if sign > 0.0 { neighbors.push(to) } else { neighbors.retain(|&node| node != to) }
        }
        self.total_degree += 2.0 * sign;
    }

    pub fn to_network(&self, names: Names) -> Network {
        let row = |from| self.neighbors(from).iter().map(move |&to| (from, to, 1.0));
        Network::from_arcs(names, State::all(self.len()).flat_map(row).collect(), Direction::Mirrored).0
    }
}
