//! Edges on their way from any file to a [`Network`]: the rules for direction and repeats.

use super::{Note, Problem, ReadOptions, Result, check_network_memory};
use crate::chain::{Arcs, Names, State, Weight};
use crate::limits;
use crate::network::{Direction, Network};

pub struct Edges<W> {
    pub names: Names,
    /// Arcs that the file calls directed, or says nothing about.
    arcs: Arcs<W>,
    undirected: Arcs<W>,
    /// Whether any edge said that it was directed, and whether any said nothing.
    any_directed: bool,
    any_unstated: bool,
}

impl<W> Default for Edges<W> {
    fn default() -> Self {
        Self {
            names: Names::default(),
            arcs: Arcs::default(),
            undirected: Arcs::default(),
            any_directed: false,
            any_unstated: false,
        }
    }
}

impl<W: Weight> Edges<W> {
    /// `directed` is what the file says of this edge, if anything.
    #[inline]
    pub fn push(&mut self, from: State, to: State, weight: W, directed: Option<bool>) {
        self.arcs_for(directed).push(from, to, weight);
    }

    /// Adds edges of weight 1, of which the file says the same.
    pub fn extend(&mut self, ends: &[[State; 2]], directed: Option<bool>) {
        if !ends.is_empty() {
            self.arcs_for(directed).extend(ends);
        }
    }

    #[inline]
    fn arcs_for(&mut self, directed: Option<bool>) -> &mut Arcs<W> {
        match directed {
            Some(false) => return &mut self.undirected,
            Some(true) => self.any_directed = true,
            None => self.any_unstated = true,
        }
        &mut self.arcs
    }

    pub fn check_limits(&self) -> Result<()> {
        Problem::check_limit(self.names.len() as u64, limits::STATES, "nodes")?;
        Problem::check_limit((self.arcs.len() + self.undirected.len()) as u64, limits::EDGES, "edges")?;
        check_network_memory(self.names.len(), (self.arcs.len() + self.undirected.len()) as u64)
    }

    pub fn into_network(mut self, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Network<W>> {
        self.check_limits()?;
        if self.names.is_empty() {
            return Err(Problem::new("the network has no nodes"));
        }
        self.any_directed |= options.directed && self.undirected.is_empty();
        let (arcs, direction) = if self.any_directed || self.any_unstated {
            // Among directed edges, an undirected one is an arc each way.
            for (from, to, weight) in self.undirected.into_rows(self.names.len()).arcs() {
                if from != to {
                    self.arcs.push(to, from, weight.clone());
                }
                self.arcs.push(from, to, weight);
            }
            (self.arcs, Direction::Directed)
        } else {
            (self.undirected, Direction::Undirected)
        };
        let direction = if options.undirected { Direction::Mirrored } else { direction };
        if direction == Direction::Directed && !self.any_directed && !options.directed {
            notes.push(Note::ReadAsDirected);
        }
        let (network, repeats) = Network::from_arcs(self.names, arcs, direction);
        notes.extend((repeats > 0).then_some(Note::RepeatedEdges(repeats)));
        Ok(network)
    }
}
