//! The random choices of each rule. None makes a loop or repeats an edge.

use hashbrown::HashSet;

use super::Ends;
use crate::chain::State;
use crate::clock::Stream;

/// Skips from one edge to the next, so that absent edges cost nothing (Batagelj and Brandes, 2005).
pub fn random(nodes: usize, probability: f64, stream: &mut Stream) -> Vec<Ends> {
    let (mut edges, mut later, mut earlier) = (Vec::new(), 1, 0usize);
    let log_absent = (-probability).ln_1p();
    while later < nodes && probability > 0.0 {
        earlier = earlier.saturating_add(((-stream.draw().value()).ln_1p() / log_absent) as usize);
        while earlier >= later && later < nodes {
            (earlier, later) = (earlier - later, later + 1);
        }
        if later < nodes {
            edges.push([earlier, later].map(State::new));
            earlier += 1;
        }
    }
    stream.shuffle(&mut edges);
    edges
}

/// The nearest neighbours all the way round, then the next nearest, and so on.
pub fn ring(nodes: usize, neighbors: usize) -> Vec<Ends> {
    let lap = |reach| (0..nodes).map(move |node| [node, (node + reach) % nodes].map(State::new));
    (1..=neighbors / 2).flat_map(lap).collect()
}

pub fn rewirings(nodes: usize, ring: &[Ends], probability: f64, stream: &mut Stream) -> Vec<(usize, State)> {
    let pair = |a: State, b: State| (a.min(b), a.max(b));
    let reach = ring.len() / nodes;
    // Only the pairs that differ from the ring are stored.
    let mut changed = HashSet::new();
    let (mut degrees, mut rewirings) = (vec![2 * reach; nodes], Vec::new());
    for (place, &[kept, old]) in ring.iter().enumerate() {
        if stream.draw().value() >= probability || degrees[kept.index()] + 1 == nodes {
            continue;
        }
        let new = loop {
            let other = State::new(stream.draw().index(nodes));
            let apart = kept.index().abs_diff(other.index());
            if (apart.min(nodes - apart) <= reach) == changed.contains(&pair(kept, other)) {
                break other;
            }
        };
        for toggled in [pair(kept, old), pair(kept, new)] {
            if !changed.insert(toggled) {
                changed.remove(&toggled);
            }
        }
        degrees[old.index()] -= 1;
        degrees[new.index()] += 1;
        rewirings.push((place, new));
    }
    rewirings
}

/// A random end of a random edge is a node in proportion to its degree.
pub fn preferential(nodes: usize, links: usize, stream: &mut Stream) -> Vec<Ends> {
    let mut edges: Vec<Ends> = (1..=links).map(|leaf| [leaf, 0].map(State::new)).collect();
    let mut chosen_by = vec![State::default(); nodes];
    for new in State::all(nodes).skip(links + 1) {
        let earlier = edges.len();
        while edges.len() < earlier + links {
            let old = edges.as_flattened()[stream.draw().index(2 * earlier)];
            if std::mem::replace(&mut chosen_by[old.index()], new) != new {
                edges.push([new, old]);
            }
        }
    }
    edges
}
