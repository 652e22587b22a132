//! U-INVITE (Zemla and Austerweil, 2018): the unweighted, undirected network under which a person's
//! lists are most likely.
//!
//! A climb starts from a network that allows every list, and toggles single edges in a seeded order
//! until none raises the likelihood. The best of several climbs is kept, which is a local optimum. A pass
//! over the pairs of `n` items costs O(n²) times the lists' total length.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::Person;
use super::factored::FactoredList;
use super::links::{Links, Toggle};
use crate::chain::{Names, State};
use crate::clock::{Draws, Purpose, Stream};
use crate::network::Network;
use crate::progress::{Progress, Unsolved};

/// A smaller rise in the log likelihood may be rounding.
const SMALLEST_GAIN: f64 = 1e-9;

/// The best network that a search found for one person.
#[derive(Clone, Debug)]
pub struct Inferred {
    pub(crate) network: Network,
    /// The natural log of the chance of the person's lists under that network.
    pub log_likelihood: f64,
}

impl Inferred {
    /// Its nodes are the person's items, in the order in which they were first named. `None` if none was.
    pub fn network(&self) -> Option<&Network> {
        Some(&self.network).filter(|network| !network.is_empty())
    }
}

/// How to search for the network behind each person's lists.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// It fixes each climb's first network, and the order in which edges are tried.
    pub seed: u64,
    /// The climbs for each person.
    pub starts: usize,
}

impl Search {
    /// The climbs that the program makes unless it is told otherwise.
    pub const USUAL_STARTS: usize = 16;

    /// A network for each person, which does not depend on who else is there.
    pub fn infer(&self, people: &[Person], progress: &Progress) -> Result<Vec<Inferred>, Unsolved> {
        let done = AtomicUsize::new(0);
        let infer = |person: &Person| {
            let (items, lists) = person.numbered();
            let climb = |start: usize| {
                let mut stream = Draws::new(self.seed, start, Purpose::Method).stream(0);
                let links = first_links(items.len(), &lists, start % 2 == 1, &mut stream);
                let optimum = Climb::new(&lists, links).finish(|_| 1.0, &mut stream, progress)?;
                progress
                    .report((done.fetch_add(1, Relaxed) + 1) as f64 / (people.len() * self.starts) as f64)?;
                Ok((optimum.log_likelihood(), optimum.links))
            };
            // With fewer than two items there is nothing to choose, and each list is certain.
            let starts = if items.len() < 2 { 0 } else { self.starts.max(1) };
            let climbs = (0..starts).into_par_iter().with_max_len(1).map(climb);
            let best = climbs.try_reduce_with(|early, late| Ok(if late.0 > early.0 { late } else { early }));
            let (log_likelihood, links) =
                best.transpose()?.unwrap_or_else(|| (0.0, Links::none(items.len())));
            Ok(Inferred { network: links.to_network(items), log_likelihood })
        };
        people.par_iter().with_max_len(1).map(infer).collect()
    }
}

/// Links each item to the one before it. A sparse network does so only where the item has no link to
/// an earlier one, which is the least that makes a list possible.
fn first_links(nodes: usize, lists: &[Vec<State>], is_sparse: bool, stream: &mut Stream) -> Links {
    let (mut links, mut order) = (Links::none(nodes), Vec::from_iter(lists));
    stream.shuffle(&mut order);
    for list in order {
        for (place, &item) in list.iter().enumerate().skip(1) {
            let earlier = &list[if is_sparse { 0 } else { place - 1 }..place];
            if !earlier.iter().any(|&other| links.are_joined([item, other])) {
                links.flip([list[place - 1], item]);
            }
        }
    }
    // An item that was only ever a whole list still needs an edge, or no walk would begin there.
    for node in State::all(nodes) {
        if links.neighbors(node).is_empty() {
            links.flip([node, State::new((node.index() + 1 + stream.draw().index(nodes - 1)) % nodes)]);
        }
    }
    links
}

/// One climb, move by move.
pub(crate) struct Ascent {
    /// The network that it begins from, and the log likelihood there.
    pub first: (Network, f64),
    /// Each edge that goes in or out, and the log likelihood after that.
    pub moves: Vec<([State; 2], f64)>,
}

impl Ascent {
    /// `None` for fewer than two items.
    pub fn of(
        items: Names,
        lists: &[Vec<State>],
        seed: u64,
        progress: &Progress,
    ) -> Result<Option<Self>, Unsolved> {
        if items.len() < 2 {
            return Ok(None);
        }
        let mut stream = Draws::new(seed, 0, Purpose::Method).stream(0);
        let climb = Climb::new(lists, first_links(items.len(), lists, false, &mut stream));
        let first = (climb.links.to_network(items), climb.log_likelihood());
        Ok(Some(Self { first, moves: climb.finish(|_| 1.0, &mut stream, progress)?.moves }))
    }
}

pub(super) struct Climb<'a> {
    pub links: Links,
    lists: Vec<FactoredList<'a>>,
    pub moves: Vec<([State; 2], f64)>,
}

impl<'a> Climb<'a> {
    pub fn new(lists: &'a [Vec<State>], links: Links) -> Self {
        Self {
            lists: lists.iter().map(|list| FactoredList::new(list, &links)).collect(),
            links,
            moves: Vec::new(),
        }
    }

    pub fn log_likelihood(&self) -> f64 {
        let first = |list: &FactoredList| self.links.degree(list.first()) / self.links.total_degree();
        self.lists.iter().map(|list| first(list).ln() + list.log_likelihood).sum()
    }

    /// Goes round the pairs until it has passed all of them with no change. `odds` are those of an edge, a priori.
    pub fn finish(
        mut self,
        odds: impl Fn([State; 2]) -> f64,
        stream: &mut Stream,
        progress: &Progress,
    ) -> Result<Self, Unsolved> {
        let mut pairs = Vec::from_iter(self.links.pairs());
        stream.shuffle(&mut pairs);
        let mut unchanged = 0;
        for &pair in pairs.iter().cycle() {
            let toggle = self.links.toggle(pair);
            unchanged += 1;
            let favor = if toggle.sign > 0.0 { odds(pair) } else { odds(pair).recip() };
            if self.ratio(toggle) * favor > 1.0 + SMALLEST_GAIN && self.improve(toggle, favor) {
                progress.check()?;
                unchanged = 0;
            } else if unchanged == pairs.len() {
                break;
            }
        }
        Ok(self)
    }

    /// The factor by which a toggle would multiply the likelihood.
    fn ratio(&self, toggle: Toggle) -> f64 {
        let total = self.links.total_degree();
        let dilution = total / (total + 2.0 * toggle.sign);
        let first = |item: State| match toggle.ends.contains(&item) {
            true => dilution * (1.0 + toggle.sign / self.links.degree(item)),
            false => dilution,
        };
        self.lists.iter().map(|list| first(list.first()) * list.ratio(toggle)).product()
    }

    /// Keeps a toggle if fresh factors confirm the gain, so that rounding cannot send the climb in circles.
    fn improve(&mut self, toggle: Toggle, favor: f64) -> bool {
        let before = self.log_likelihood();
        self.apply(toggle);
        let after = self.log_likelihood();
        let has_risen = after + favor.ln() > before;
        if has_risen {
            self.moves.push((toggle.ends, after))
        } else {
            self.apply(toggle)
        }
        has_risen
    }

    fn apply(&mut self, toggle: Toggle) {
        self.links.flip(toggle.ends);
        self.lists
            .iter_mut()
            .filter(|list| list.is_affected_by(toggle))
            .for_each(|list| list.factor(&self.links));
    }
}
