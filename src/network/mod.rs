//! Networks: named nodes and weighted edges, and the walk on them as a [`Chain`].

use std::sync::Arc;

use crate::chain::checks::{check_totals, checked_arcs, indexed};
use crate::chain::{Adjacency, Arcs, BuildError, Chain, Names, State, Weight};

pub mod communities;
pub mod growth;
pub mod layout;
pub mod measures;
mod search;

/// How to read a list of arcs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Each arc leads one way, and `b a` is another edge than `a b`.
    Directed,
    /// Each arc is an edge, and `a b` with `b a` is a repeat.
    Undirected,
    /// As `Undirected`, except that `a b` and `b a` of equal weight are one edge, listed both ways.
    Mirrored,
}

/// Named nodes and the weighted edges between them. Begin at [`Self::from_edges`].
#[derive(Clone, Debug)]
pub struct Network<W = f64> {
    names: Arc<Names>,
    /// An undirected edge is stored both ways, and a loop once.
    links: Arc<Adjacency<W>>,
    directed: bool,
}

impl<W: Weight> Network<W> {
    /// The network of some edges `(from, to, weight)`, with its nodes in the order in which they are first
    /// named. Repeated edges add their weights, and one of weight 0 only names its ends.
    pub fn from_edges<S: AsRef<str>>(
        edges: impl IntoIterator<Item = (S, S, W)>,
        direction: Direction,
    ) -> Result<Self, BuildError> {
        let mut names = Names::default();
        let edges = indexed(edges, &mut names);
        Self::from_indexed_edges(names, edges, direction)
    }

    /// As [`Self::from_edges`], where an edge's ends are places among `names`, counted from 0.
    pub fn from_indexed_edges(
        names: Names,
        edges: impl IntoIterator<Item = (usize, usize, W)>,
        direction: Direction,
    ) -> Result<Self, BuildError> {
        let arcs = checked_arcs(&names, edges)?;
        let (network, _) = Self::from_arcs(names, arcs, direction);
        check_totals(&network.links).map(|()| network)
    }

    /// The network, and how many of the arcs repeated an edge and added to its weight.
    pub(crate) fn from_arcs(names: Names, arcs: Arcs<W>, direction: Direction) -> (Self, usize) {
        let listed = arcs.len();
        let links = arcs.into_rows(names.len());
        let repeats = listed - links.arc_count();
        let (network, opposites) = Self::from_rows(names, links, direction);
        (network, repeats + opposites)
    }

    /// The network, and how many pairs of opposite arcs added their weights.
    pub(crate) fn from_rows(names: Names, links: Adjacency<W>, direction: Direction) -> (Self, usize) {
        let mut added = 0;
        let links = match direction {
            Direction::Directed => links,
            _ => both_ways(&links, |from, to, out, back| {
                if from == to || (direction == Direction::Mirrored && out == back) {
                    return Some(out);
                }
                added += usize::from(from < to && !out.is_zero() && !back.is_zero());
                Some(out + back)
            }),
        };
        let directed = direction == Direction::Directed;
        (Self { names: Arc::new(names), links: Arc::new(links), directed }, added)
    }

    /// A chain's links, without its jump.
    pub fn of_chain(chain: &Chain<W>) -> Self {
        Self {
            names: chain.names().clone(),
            links: chain.given_links().clone(),
            directed: !chain.is_undirected(),
        }
    }

    /// The number of nodes, with edges or without.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there is no node, which the constructors refuse.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The way from a node to its name, and back.
    pub fn names(&self) -> &Arc<Names> {
        &self.names
    }

    /// The edges out of each node. An undirected edge is there both ways, and a loop once.
    pub fn links(&self) -> &Arc<Adjacency<W>> {
        &self.links
    }

    /// Whether edges lead one way only. A directed network may still happen to be symmetric.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// Each distinct edge once: each arc, if the network is directed.
    pub fn edges(&self) -> impl Iterator<Item = (State, State, W)> + Clone + '_ {
        self.links.arcs().filter(|(from, to, _)| self.directed || from <= to)
    }

    /// How many [`Self::edges`] there are.
    pub fn edge_count(&self) -> usize {
        if self.directed { self.links.arc_count() } else { (self.links.arc_count() + self.loop_count()) / 2 }
    }

    /// How many nodes have an edge to themselves.
    pub fn loop_count(&self) -> usize {
        State::all(self.len()).filter(|&node| self.links.targets(node).contains(&node)).count()
    }

    /// The nodes with no way out.
    pub fn dead_ends(&self) -> impl Iterator<Item = State> + Clone + '_ {
        State::all(self.len()).filter(|&node| self.links.degree(node) == 0)
    }

    /// The walk that follows each edge in proportion to its weight.
    pub fn walk(&self) -> Chain<W> {
        let build = if self.directed { Chain::new } else { Chain::undirected };
        build(self.names.clone(), self.links.clone())
    }
}

/// Symmetric rows over every pair that is joined either way. `join` gets the pair and its weights out
/// and back, either of which may be 0, and gives the new weight, or `None` to leave the pair out.
fn both_ways<W: Weight, V: Weight>(
    links: &Adjacency<W>,
    mut join: impl FnMut(State, State, W, W) -> Option<V>,
) -> Adjacency<V> {
    let (incoming, mut joined) = (links.transposed(), Adjacency::default());
    for from in State::all(links.len()) {
        let (mut out, mut back) = (links.row(from).peekable(), incoming.row(from).peekable());
        joined.push_row(std::iter::from_fn(|| {
            let to = [out.peek(), back.peek()].into_iter().flatten().map(|arc| arc.0).min()?;
            let weight = |arc: Option<(State, W)>| arc.map_or_else(W::zero, |arc| arc.1);
            let (out, back) = (out.next_if(|arc| arc.0 == to), back.next_if(|arc| arc.0 == to));
            Some((to, join(from, to, weight(out), weight(back)).unwrap_or_else(V::zero)))
        }));
    }
    joined
}

/// The undirected view of some links, without loops or weights.
pub(crate) fn simple_view<W: Weight>(links: &Adjacency<W>) -> Adjacency {
    both_ways(links, |from, to, _, _| (from != to).then_some(1.0))
}
