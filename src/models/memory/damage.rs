//! Simulated damage to a network: true links that are lost, and false ones that are added.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use crate::chain::State;
use crate::chain::{Names, Weight};
use crate::clock::{Draws, Purpose};
use crate::network::{Direction, Network};

/// Each is a share of the network's edges. More damage is the same damage and some besides, whatever the seed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damage {
    pub lost: f64,
    pub added: f64,
}

impl Damage {
    /// A spanning forest is never lost, so every word stays within reach. A false link has weight 1.
    pub fn applied<W: Weight>(self, network: &Network<W>) -> Network<W> {
        let (mut edges, draws) = (Vec::from_iter(network.edges()), Draws::new(0, 0, Purpose::Method));
        let mut pairs =
            BTreeSet::from_iter(edges.iter().map(|edge| [edge.0.min(edge.1), edge.0.max(edge.1)]));
        let [lost, added] =
            [self.lost, self.added].map(|share| (share * edges.len() as f64).round() as usize);
        let (mut joined, mut stream, mut spare) =
            (UnionFind::<usize>::new(network.len()), draws.stream(1), 0..lost);
        draws.stream(0).shuffle(&mut edges);
        edges.retain(|edge| joined.union(edge.0.index(), edge.1.index()) || spare.next().is_none());
        let mut node = || State::new(stream.draw().index(network.len()));
        // A network that is nearly complete has few false links to give.
        let tries = std::iter::repeat_with(|| [node(), node()]).take(20 * added);
        let new =
            tries.filter(|&[one, other]| one != other && pairs.insert([one.min(other), one.max(other)]));
        edges.extend(new.take(added).map(|[one, other]| (one, other, W::one())));
        let direction = if network.is_directed() { Direction::Directed } else { Direction::Mirrored };
        Network::from_arcs(Names::clone(network.names()), edges.into_iter().collect(), direction).0
    }
}
