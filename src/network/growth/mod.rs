//! Networks that grow, a step at a time.
//!
//! A [`Plan`] and a seed fix every change in advance, in O(edges). A [`Growth`] replays them on the
//! clock, and commands see its last step.

mod rules;
mod survey;

use std::ops::Range;
use std::sync::Arc;

pub use self::survey::{Survey, connection_steps};
use super::{Direction, Network};
use crate::chain::{Arcs, BuildError, Names, State, Weight};
use crate::clock::{Cost, Draws, Process, Purpose};
use crate::limits;

/// The two ends of an edge.
pub type Ends = [State; 2];

/// How a network gains or moves its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// The edges of G(n, p) arrive in random order (Erdős and Rényi, 1960).
    Random {
        /// The chance that any one pair is joined in the end.
        probability: f64,
    },
    /// Each edge of a ring is rewired with this chance (Watts and Strogatz, 1998).
    /// `neighbors` is even, and less than the number of nodes.
    SmallWorld {
        /// Each node's degree in the ring.
        neighbors: usize,
        /// The chance that an edge has one end moved to a random node.
        probability: f64,
    },
    /// From a star, each new node joins `links` others, chosen in proportion to their degrees
    /// (Barabási and Albert, 1999). `links` is less than the number of nodes.
    Preferential {
        /// The edges that each new node brings.
        links: usize,
    },
}

/// A kind of random network, before a seed picks one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// How many the finished network has: at least 1.
    pub(crate) nodes: usize,
    /// Its numbers must suit `nodes`, as each rule says.
    pub(crate) rule: Rule,
}

impl Plan {
    /// Fails if a parameter is out of the range that its [`Rule`] states, or the network would be past a limit.
    pub fn new(nodes: usize, rule: Rule) -> Result<Self, BuildError> {
        let (probability, joined) = match rule {
            Rule::Random { probability } => (probability, None),
            Rule::SmallWorld { neighbors, probability } => (probability, Some(("neighbors", neighbors, 2))),
            Rule::Preferential { links } => (0.0, Some(("links", links, 1))),
        };
        let plan = Self { nodes, rule };
        match joined {
            _ if !(0.0..=1.0).contains(&probability) => Err("probability"),
            Some((name, count, multiple)) if !(1..nodes).contains(&count) || count % multiple != 0 => {
                Err(name)
            }
            _ if !(1..=limits::STATES).contains(&(nodes as u64))
                || plan.expected_edges() > limits::EDGES as f64 =>
            {
                Err("nodes")
            }
            _ => Ok(plan),
        }
        .map_err(BuildError::Parameter)
    }

    /// The mean number of edges in the finished network. Only the random rule varies from it.
    pub fn expected_edges(&self) -> f64 {
        let nodes = self.nodes as f64;
        match self.rule {
            Rule::Random { probability } => probability * nodes * (nodes - 1.0) / 2.0,
            Rule::SmallWorld { neighbors, .. } => nodes * neighbors as f64 / 2.0,
            Rule::Preferential { links } => links as f64 * (nodes - links as f64),
        }
    }

    /// The mean degrees near which a random network gains a giant component, and becomes connected.
    pub fn thresholds(&self) -> [f64; 2] {
        let nodes = self.nodes as f64;
        [1.0, (nodes - 1.0) * nodes.ln() / nodes]
    }

    /// As many nodes and about as many edges, by a contrasting rule: preferential for a random
    /// network, and random for the others.
    pub(crate) fn rival(&self) -> Self {
        let (nodes, edges) = (self.nodes as f64, self.expected_edges());
        let rule = match self.rule {
            Rule::Random { .. } if self.nodes > 1 => {
                Rule::Preferential { links: ((edges / nodes).round() as usize).clamp(1, self.nodes - 1) }
            }
            _ => Rule::Random { probability: 2.0 * edges / (nodes * (nodes - 1.0)).max(1.0) },
        };
        Self { rule, ..*self }
    }

    /// Makes every random choice, in O(edges).
    pub fn grow(self, seed: u64) -> Growth {
        let stream = &mut Draws::new(seed, 0, Purpose::Method).stream(0);
        let (edges, rewirings) = match self.rule {
            Rule::Random { probability } => (rules::random(self.nodes, probability, stream), Vec::new()),
            Rule::SmallWorld { neighbors, probability } => {
                let ring = rules::ring(self.nodes, neighbors);
                let rewirings = rules::rewirings(self.nodes, &ring, probability, stream);
                (ring, rewirings)
            }
            Rule::Preferential { links } => (rules::preferential(self.nodes, links, stream), Vec::new()),
        };
        Growth { plan: self, edges: Arc::new(edges), rewirings: Arc::new(rewirings) }
    }
}

/// One network's whole history, as a process whose state is a [`Grown`].
#[derive(Clone, Debug)]
pub struct Growth {
    /// The size and the rule that it follows.
    pub plan: Plan,
    /// In order of arrival, and before any rewiring.
    edges: Arc<Vec<Ends>>,
    /// The place of an edge, and its new second end.
    rewirings: Arc<Vec<(usize, State)>>,
}

/// A network at one step of its growth.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grown {
    /// How many nodes have arrived.
    pub nodes: usize,
    /// In order of arrival. A rewired edge keeps its place.
    pub edges: Vec<Ends>,
    /// The places of the edges that the last step added or moved.
    pub latest: Range<usize>,
    /// Where the edge that it moved was before.
    pub removed: Option<Ends>,
}

impl Growth {
    /// The step at which the network is finished. Later steps change nothing.
    pub fn last_step(&self) -> u64 {
        (match self.plan.rule {
            Rule::Random { .. } => self.edges.len(),
            Rule::SmallWorld { .. } => self.rewirings.len(),
            Rule::Preferential { links } => self.plan.nodes - links - 1,
        }) as u64
    }

    /// The network after so many steps, replayed from the start.
    pub fn at(&self, step: u64) -> Grown {
        let mut grown = self.start();
        self.advance(&mut grown, 0, step);
        grown
    }

    /// The numbers of nodes and of edges at a step.
    fn size(&self, step: usize) -> (usize, usize) {
        match self.plan.rule {
            Rule::Random { .. } => (self.plan.nodes, step),
            Rule::SmallWorld { .. } => (self.plan.nodes, self.edges.len()),
            Rule::Preferential { links } => (links + 1 + step, links * (1 + step)),
        }
    }
}

impl Process for Growth {
    type State = Grown;

    fn start(&self) -> Grown {
        let (nodes, edges) = self.size(0);
        Grown { nodes, edges: self.edges[..edges].to_vec(), ..Grown::default() }
    }

    fn advance(&self, grown: &mut Grown, from: u64, to: u64) {
        let (from, to) = (from as usize, to.min(self.last_step()) as usize);
        if from >= to {
            return;
        }
        let (nodes, edges) = self.size(to);
        grown.edges.extend_from_slice(&self.edges[grown.edges.len()..edges]);
        (grown.nodes, grown.latest) = (nodes, self.size(to - 1).1..edges);
        for &(place, end) in self.rewirings.get(from..to).unwrap_or_default() {
            (grown.removed, grown.latest) = (Some(grown.edges[place]), place..place + 1);
            grown.edges[place][1] = end;
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        (to - from).min(self.last_step()) as Cost * 5.0
    }

    fn state_bytes(&self) -> usize {
        self.edges.len() * size_of::<Ends>()
    }
}

impl Grown {
    /// The network, with nodes named from `1`. It fails if there is no node, or an edge ends past the last.
    pub fn to_network<W: Weight>(&self) -> Result<Network<W>, BuildError> {
        let edges = self.edges.iter().map(|[from, to]| (from.index(), to.index(), W::one()));
        Network::from_indexed_edges(Names::numbered(self.nodes), edges, Direction::Undirected)
    }

    /// [`Self::to_network`], for the growth of a plan that the caller has checked.
    pub(crate) fn network<W: Weight>(&self) -> Network<W> {
        let arcs: Arcs<W> = self.edges.iter().map(|&[from, to]| (from, to, W::one())).collect();
        Network::from_arcs(Names::numbered(self.nodes), arcs, Direction::Undirected).0
    }
}
