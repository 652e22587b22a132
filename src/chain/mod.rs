//! Finite Markov chains: `P[i][j]` is the probability of going from `i` to `j`, and distributions
//! are row vectors.
//!
//! A [`Chain`] is sparse rows of weights, each divided by its sum, and optionally a [`Jump`]. Every
//! public way to make one checks its input, so a chain that exists is stochastic. Begin at
//! [`Chain::from_matrix`] or [`Chain::from_edges`].
//!
//! A method that takes a [`State`] panics if it is not one of the chain's, as indexing a slice does.

mod adjacency;
mod arrivals;
mod balance;
pub(crate) mod checks;
mod classes;
mod constructors;
mod continuous;
mod elimination;
mod evolution;
mod hitting;
mod jump;
mod lattice;
mod matrices;
mod measures;
mod names;
mod passage;
mod paths;
pub(crate) mod ranking;
mod rewards;
mod routes;
mod sampler;
mod solver;
mod spectrum;
mod start;
mod stationary;
mod surfer;
mod tally;
mod threads;
mod walk;
mod weight;

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock};

use rayon::prelude::*;

pub use adjacency::Adjacency;
pub(crate) use adjacency::Arcs;
pub use arrivals::{ArrivalTimes, Arrived, Arriving, Race, Standings};
pub use checks::BuildError;
pub use classes::{Class, Classes};
pub use continuous::{Rates, Stay};
pub(crate) use evolution::Squares;
pub use evolution::{Evolution, Run, distance};
pub(crate) use hitting::at_most_one;
pub use hitting::{Absorption, Hitting, Stops};
pub(crate) use jump::Damping;
pub use jump::Jump;
pub(crate) use lattice::simplest_fraction;
pub use lattice::{Axis, Lattice};
pub use matrices::Matrix;
pub use names::{Names, State};
pub use passage::{Passage, PassageFrom};
pub use paths::Paths;
pub(crate) use ranking::{ranked, top_states};
pub use rewards::Moments;
pub(crate) use sampler::RowSampler;
pub use sampler::{Move, Segment};
pub use solver::Solver;
pub use spectrum::Spectrum;
pub use start::Start;
pub use stationary::Stationary;
pub use surfer::Ranks;
pub use tally::{Tally, Visits};
pub use walk::{Steer, Trail, Walk};
pub use weight::{Exact, Scalar, Weight};

/// A finite Markov chain, in floats or in [`Exact`] fractions.
///
/// It never changes, and remembers its classes and its stationary distribution once they are found.
#[derive(Debug)]
pub struct Chain<W = f64> {
    names: Arc<Names>,
    links: Arc<Adjacency<W>>,
    /// The same, unless a jump with damping 0 leaves no link to follow.
    given_links: Arc<Adjacency<W>>,
    totals: Vec<W>,
    jump: Option<Jump<W>>,
    /// The links are symmetric.
    undirected: bool,
    incoming: OnceLock<Adjacency<W>>,
    sampler: OnceLock<RowSampler>,
    classes: OnceLock<Classes>,
    stationary: Mutex<Option<Arc<Stationary<W>>>>,
}

/// A copy shares the names and the links, and has yet to find anything.
impl<W: Weight> Clone for Chain<W> {
    fn clone(&self) -> Self {
        let plain = Self::with_totals(self.names.clone(), self.links.clone(), self.totals.clone());
        Self {
            given_links: self.given_links.clone(),
            jump: self.jump.clone(),
            undirected: self.undirected,
            ..plain
        }
    }
}

impl<W: Weight> Chain<W> {
    /// The chain that follows each link in proportion to its weight, and stays where there is none.
    /// The caller has checked that there is a name, a row for each name, and no weight out of range.
    pub(crate) fn new(names: Arc<Names>, links: Arc<Adjacency<W>>) -> Self {
        // A row of floats that misses 1 only by their rounding keeps the values that were typed.
        let total = |state| match links.row_total(state) {
            total if !W::EXACT && (total.to_float() - 1.0).abs() < 1e-15 => W::one(),
            total => total,
        };
        let totals =
            (0..names.len()).into_par_iter().with_min_len(1 << 14).map(State::new).map(total).collect();
        Self::with_totals(names, links, totals)
    }

    fn with_totals(names: Arc<Names>, links: Arc<Adjacency<W>>, totals: Vec<W>) -> Self {
        Self {
            totals,
            names,
            given_links: links.clone(),
            links,
            jump: None,
            undirected: false,
            incoming: OnceLock::new(),
            sampler: OnceLock::new(),
            classes: OnceLock::new(),
            stationary: Mutex::default(),
        }
    }

    /// The same as [`Self::new`] for symmetric links, whose long run needs no solver.
    pub(crate) fn undirected(names: Arc<Names>, links: Arc<Adjacency<W>>) -> Self {
        Self { undirected: true, ..Self::new(names, links) }
    }

    /// The number of states, which is at least 1.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Always `false`, since a chain without states cannot be made.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Every state, in declared order.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = State> + ExactSizeIterator + Clone + use<W> {
        State::all(self.len())
    }

    /// The way from a state to its name, and back.
    pub fn names(&self) -> &Arc<Names> {
        &self.names
    }

    /// The weights that steps follow, before each row is divided by its sum.
    pub fn links(&self) -> &Arc<Adjacency<W>> {
        &self.links
    }

    /// The links, even where damping 0 means that none is followed.
    pub(crate) fn given_links(&self) -> &Arc<Adjacency<W>> {
        &self.given_links
    }

    /// `None` if the walker only ever follows links.
    pub fn jump(&self) -> Option<&Jump<W>> {
        self.jump.as_ref()
    }

    /// Whether it was made from an undirected network, so that every link has an opposite of the same weight.
    pub fn is_undirected(&self) -> bool {
        self.undirected
    }

    /// States plus links: what one pass over the chain touches.
    pub(crate) fn size(&self) -> usize {
        self.len() + self.links.arc_count()
    }

    /// The links into each state.
    pub fn incoming(&self) -> &Adjacency<W> {
        if self.undirected {
            return &self.links;
        }
        self.incoming.get_or_init(|| self.links.transposed())
    }

    /// The chance of jumping from a state.
    pub fn jump_share(&self, from: State) -> W {
        match &self.jump {
            None => W::zero(),
            Some(_) if self.links.degree(from) == 0 => W::one(),
            Some(jump) => jump.leave.clone(),
        }
    }

    /// Whether a state has neither a link nor a jump, and so keeps the walker.
    fn is_stuck(&self, state: State) -> bool {
        self.jump.is_none() && self.links.degree(state) == 0
    }

    /// Whether a walker that comes to a state never leaves it.
    pub fn is_absorbing(&self, state: State) -> bool {
        let stays = |targets: &[State]| targets.iter().all(|&to| to == state);
        stays(self.links.targets(state))
            && self.jump.as_ref().is_none_or(|jump| self.jump_share(state).is_zero() || stays(&jump.landing))
    }

    fn link_probability(&self, from: State, weight: W) -> W {
        let share = weight / self.totals[from.index()].clone();
        match &self.jump {
            Some(jump) => share * jump.follow.clone(),
            None => share,
        }
    }

    /// The steps from a state other than the jump, with their probabilities, in declared order.
    pub fn moves(&self, from: State) -> impl Iterator<Item = (State, W)> + Clone + '_ {
        let stay = self.is_stuck(from).then(|| (from, W::one()));
        let links = self.links.row(from);
        links.map(move |(to, weight)| (to, self.link_probability(from, weight))).chain(stay)
    }

    /// The chance of a step from one state to another, other than by the jump.
    pub fn move_probability(&self, from: State, to: State) -> W {
        match self.links.weight(from, to) {
            weight if !weight.is_zero() => self.link_probability(from, weight),
            _ if from == to && self.is_stuck(from) => W::one(),
            zero => zero,
        }
    }

    /// `P[from][to]`, jump included.
    pub fn probability(&self, from: State, to: State) -> W {
        let direct = self.move_probability(from, to);
        match &self.jump {
            Some(jump) if jump.landing.binary_search(&to).is_ok() => {
                direct + self.jump_share(from) / W::from_count(jump.landing.len())
            }
            _ => direct,
        }
    }

    /// The positive entries of a row of `P`, jump included, in declared order.
    pub fn row(&self, from: State) -> Vec<(State, W)> {
        let Some(jump) = self.jump.as_ref().filter(|_| !self.jump_share(from).is_zero()) else {
            return self.moves(from).collect();
        };
        let mut targets = [self.links.targets(from), &jump.landing].concat();
        targets.sort();
        targets.dedup();
        targets.into_iter().map(|to| (to, self.probability(from, to))).collect()
    }

    /// A shared chain in floats: itself, with all that it has worked out, if it is in floats already.
    pub fn floats(self: &Arc<Self>) -> Arc<Chain> {
        let any: Arc<dyn Any + Send + Sync> = self.clone();
        any.downcast().unwrap_or_else(|_| Arc::new(self.to_float()))
    }

    /// The same chain in floats.
    pub fn to_float(&self) -> Chain {
        let jump = self.jump.as_ref().map(|jump| Jump {
            follow: jump.follow.to_float(),
            leave: jump.leave.to_float(),
            landing: jump.landing.clone(),
        });
        let links = Arc::new(self.links.map(W::to_float));
        let given_links = match Arc::ptr_eq(&self.links, &self.given_links) {
            true => links.clone(),
            false => Arc::new(self.given_links.map(W::to_float)),
        };
        Chain { jump, given_links, undirected: self.undirected, ..Chain::new(self.names.clone(), links) }
    }
}

impl<W: Scalar> Chain<W> {
    /// [`Self::with_damping`], for arguments that the caller has checked.
    pub(crate) fn with_jump(&self, damping: impl Into<Damping<W>>, mut landing: Vec<State>) -> Self {
        let Damping { follow, leave } = damping.into();
        if landing.is_empty() {
            landing = self.states().collect();
        }
        landing.sort();
        landing.dedup();
        let (names, given_links) = (self.names.clone(), self.given_links.clone());
        let followed = if follow.is_zero() {
            Self::new(names, Arc::new(Arcs::default().into_rows(self.len())))
        } else if Arc::ptr_eq(&self.links, &given_links) {
            Self::with_totals(names, given_links.clone(), self.totals.clone())
        } else {
            Self::new(names, given_links.clone())
        };
        let jump = Jump { follow, leave, landing };
        Self { jump: Some(jump), given_links, undirected: self.undirected, ..followed }
    }
}
