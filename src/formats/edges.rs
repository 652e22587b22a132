//! Edges on their way from any file to a [`Network`]: the rules for direction and repeats.

use std::sync::Arc;

use super::spellings::doubts;
use super::{Convention, Data, Literal, Metadata, Note, ReadOptions, Square};
use crate::chain::{Arcs, Chain, Names, Scalar, State};
use crate::limits;
use crate::limits::check_network_memory;
use crate::network::{Direction, Network};
use crate::problem::{Problem, Result};

pub struct Edges<W> {
    pub names: Names,
    pub(super) metadata: Metadata,
    /// Arcs that the file calls directed, or says nothing about.
    arcs: Arcs<W>,
    undirected: Arcs<W>,
    /// Whether any edge said that it was directed, and whether any said nothing.
    any_directed: bool,
    any_unstated: bool,
    /// How many edges were listed, and how many of those with a weight.
    listed: usize,
    weighted: usize,
    /// For each node, how far rounding may have moved the weights that leave it. It may stop short.
    slack: Vec<f64>,
}

impl<W> Default for Edges<W> {
    fn default() -> Self {
        Self {
            names: Names::default(),
            arcs: Arcs::default(),
            undirected: Arcs::default(),
            any_directed: false,
            any_unstated: false,
            metadata: Metadata::default(),
            listed: 0,
            weighted: 0,
            slack: Vec::new(),
        }
    }
}

impl<W: Scalar> Edges<W> {
    /// `directed` is what the file says of this edge, if anything.
    #[inline]
    pub fn push(&mut self, from: State, to: State, weight: W, directed: Option<bool>) {
        self.arcs_for(directed).push(from, to, weight);
    }

    /// As [`Self::push`], for a weight as it is written. An edge with none weighs 1.
    #[inline]
    pub(super) fn push_written(
        &mut self,
        [from, to]: [State; 2],
        weight: Option<Literal<W>>,
        directed: Option<bool>,
    ) {
        (self.listed, self.weighted) = (self.listed + 1, self.weighted + usize::from(weight.is_some()));
        let Literal { value, slack } = weight.unwrap_or(Literal { value: W::one(), slack: 0.0 });
        if slack > 0.0 {
            self.slack.resize(self.slack.len().max(from.index() + 1), 0.0);
            self.slack[from.index()] += slack;
        }
        self.push(from, to, value, directed);
    }

    /// Makes the network directed, even if it turns out to have no edge.
    pub(super) fn declare_directed(&mut self) {
        self.any_directed = true;
    }

    /// Adds edges of weight 1, of which the file says the same.
    pub fn extend(&mut self, ends: &[[State; 2]], directed: Option<bool>) {
        self.listed += ends.len();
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

    /// A network, or whatever else the file's metadata say.
    pub(super) fn into_data(mut self, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Data<W>> {
        std::mem::take(&mut self.metadata).apply(self.into_network(options, notes)?)
    }

    /// The chain whose probabilities the weights are, if they sum to 1 from every node that has an edge.
    pub(super) fn into_chain(mut self, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Chain<W>> {
        let mut slack = std::mem::take(&mut self.slack);
        // A chance has a direction, so that needs no note.
        self.any_directed |= self.any_unstated;
        let network = self.into_network(options, notes)?;
        let (names, links) = (Names::clone(network.names()), Arc::clone(network.links()));
        drop(network);
        slack.resize(names.len(), 0.0);
        let mut square =
            Square { links: Arc::unwrap_or_clone(links), row_slack: slack.clone(), column_slack: slack };
        square.scale_percentages(false);
        if let Some(miss) = square.first_unbalanced_with_links() {
            return Err(miss.ambiguity(&names, Convention::Rows));
        }
        Ok(square.into_chain(names, notes))
    }

    pub fn into_network(mut self, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Network<W>> {
        self.check_limits()?;
        if self.names.is_empty() {
            return Err(Problem::new("the network has no nodes"));
        }
        notes.extend(doubts(&self.names));
        notes.extend(
            (1..self.listed)
                .contains(&self.weighted)
                .then(|| Note::MissingWeights(self.listed - self.weighted)),
        );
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
