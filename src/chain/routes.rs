//! A chain as a graph, with its jump as one extra node.
//!
//! Each state that can jump leads to the *hub*, and the hub leads to where jumps land, in no time.
//! So classes and elimination honour the jump without a dense matrix.

use std::iter::{Chain as Then, Copied};
use std::{option, slice};

use petgraph::Direction;
use petgraph::visit::{
    GraphBase, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, VisitMap, Visitable,
};

use super::{Chain, State, Weight};

pub(super) struct Routes<'a, W> {
    chain: &'a Chain<W>,
    jumpers: Vec<State>,
}

impl<'a, W: Weight> Routes<'a, W> {
    pub fn new(chain: &'a Chain<W>) -> Self {
        let jumpers = match chain.jump {
            Some(_) => chain.states().filter(|&state| !chain.jump_share(state).is_zero()).collect(),
            None => Vec::new(),
        };
        Self { chain, jumpers }
    }
}

impl<W: Weight> Chain<W> {
    /// The node that stands for the jump. It comes after every state.
    pub(super) fn hub(&self) -> State {
        State::new(self.len())
    }

    /// The states, and the hub if there is a jump.
    pub(super) fn node_count(&self) -> usize {
        self.len() + usize::from(self.jump.is_some())
    }

    fn landing(&self) -> &[State] {
        self.jump.as_ref().map_or(&[], |jump| &jump.landing)
    }

    /// Calls `visit` with each node that follows `from`, in order, and the chance of going there.
    pub(super) fn for_each_route(&self, from: State, mut visit: impl FnMut(State, W)) {
        if from == self.hub() {
            let share = W::one() / W::from_count(self.landing().len());
            return self.landing().iter().for_each(|&to| visit(to, share.clone()));
        }
        self.moves(from).for_each(|(to, probability)| visit(to, probability));
        let share = self.jump_share(from);
        if !share.is_zero() {
            visit(self.hub(), share);
        }
    }
}

type Neighbors<'a> = Then<Copied<slice::Iter<'a, State>>, option::IntoIter<State>>;

impl<W> GraphBase for Routes<'_, W> {
    type NodeId = State;
    type EdgeId = (State, State);
}

/// Which nodes a search has seen.
pub(super) struct Seen(Vec<bool>);

impl VisitMap<State> for Seen {
    fn visit(&mut self, node: State) -> bool {
        !std::mem::replace(&mut self.0[node.index()], true)
    }

    fn is_visited(&self, node: &State) -> bool {
        self.0[node.index()]
    }

    fn unvisit(&mut self, node: State) -> bool {
        std::mem::replace(&mut self.0[node.index()], false)
    }
}

impl<W: Weight> Visitable for Routes<'_, W> {
    type Map = Seen;

    fn visit_map(&self) -> Seen {
        Seen(vec![false; self.chain.node_count()])
    }

    fn reset_map(&self, seen: &mut Seen) {
        *seen = self.visit_map();
    }
}

impl<W: Weight> IntoNodeIdentifiers for &Routes<'_, W> {
    type NodeIdentifiers = std::iter::Map<std::ops::Range<usize>, fn(usize) -> State>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        (0..self.chain.node_count()).map(State::new)
    }
}

impl<'a, W: Weight> IntoNeighbors for &'a Routes<'_, W> {
    type Neighbors = Neighbors<'a>;

    fn neighbors(self, node: State) -> Neighbors<'a> {
        self.neighbors_directed(node, Direction::Outgoing)
    }
}

impl<'a, W: Weight> IntoNeighborsDirected for &'a Routes<'_, W> {
    type NeighborsDirected = Neighbors<'a>;

    fn neighbors_directed(self, node: State, direction: Direction) -> Neighbors<'a> {
        let (chain, hub) = (self.chain, self.chain.hub());
        let (listed, extra) = match direction {
            Direction::Outgoing if node == hub => (chain.landing(), None),
            Direction::Incoming if node == hub => (&self.jumpers[..], None),
            _ if chain.is_stuck(node) && direction == Direction::Outgoing => (&[][..], Some(node)),
            Direction::Outgoing => {
                (chain.links.targets(node), (!chain.jump_share(node).is_zero()).then_some(hub))
            }
            Direction::Incoming => {
                (chain.incoming().targets(node), chain.landing().binary_search(&node).ok().map(|_| hub))
            }
        };
        listed.iter().copied().chain(extra)
    }
}
