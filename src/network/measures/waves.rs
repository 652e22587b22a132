//! Breadth-first search from many sources at once, a bit each (Then and others, 2014).
//!
//! One look along an edge serves every source whose wave is there at that moment. A narrow front is
//! pushed out to its neighbours, and a broad one is pulled in by every node (Beamer, Asanović and
//! Patterson, 2012).

use std::array;
use std::mem::{swap, take};

use crate::chain::{Adjacency, State};
use crate::progress::{Progress, Unsolved};

const WORDS: usize = 4;
/// The most sources in one search.
pub(super) const BATCH: usize = 64 * WORDS;
/// Pushing along an edge costs about this many times as much as pulling.
const PUSH_COST: usize = 6;

/// A set of the sources, by their places in the batch.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Sources([u64; WORDS]);

impl Sources {
    fn only(place: usize) -> Self {
        Self(array::from_fn(|word| u64::from(word == place / 64) << (place % 64)))
    }

    #[inline]
    fn with(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    fn len(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    fn contains(self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }
}

/// Where the waves are at one moment.
struct Front {
    /// For each node, the sources that have just arrived.
    arrivals: Vec<Sources>,
    /// The nodes where some have.
    nodes: Vec<State>,
}

impl Front {
    fn new(count: usize) -> Self {
        Self { arrivals: vec![Sources::default(); count], nodes: Vec::new() }
    }

    fn clear(&mut self) {
        self.nodes.drain(..).for_each(|node| self.arrivals[node.index()] = Sources::default());
    }
}

/// What a search from a batch of sources finds.
pub(super) struct Reach {
    /// The sum of the distances from each source to each node.
    pub total: u128,
    pub depth: usize,
    /// The sources that have a node that far away.
    pub deepest: Vec<State>,
    /// How many sources arrived at a node together, on average.
    pub sharing: u64,
}

/// Room to search some connected links.
pub(super) struct Waves<'a> {
    links: &'a Adjacency,
    /// For each node, the sources that are still to arrive.
    awaited: Vec<Sources>,
    front: Front,
    next: Front,
}

impl<'a> Waves<'a> {
    pub fn new(links: &'a Adjacency) -> Self {
        Self { links, awaited: Vec::new(), front: Front::new(links.len()), next: Front::new(links.len()) }
    }

    /// `sources` are distinct, and at most [`BATCH`].
    pub fn run(&mut self, sources: &[State], progress: &Progress) -> Result<Reach, Unsolved> {
        self.start(sources);
        let pairs = sources.len() as u64 * self.links.len() as u64;
        let (mut found, mut visits, mut total, mut depth) = (sources.len() as u64, 1, 0, 0);
        while found < pairs && !self.front.nodes.is_empty() {
            progress.check()?;
            self.advance();
            let arrived: u64 = self.arrivals().map(Sources::len).sum();
            depth += 1;
            found += arrived;
            visits += self.front.nodes.len() as u64;
            total += u128::from(arrived) * depth as u128;
        }
        let last = self.arrivals().fold(Sources::default(), Sources::with);
        let deepest = (0..sources.len()).filter(|&place| last.contains(place)).map(|place| sources[place]);
        Ok(Reach { total, depth, deepest: deepest.collect(), sharing: pairs / visits })
    }

    fn start(&mut self, sources: &[State]) {
        let all = (0..sources.len()).map(Sources::only).fold(Sources::default(), Sources::with);
        self.awaited.clear();
        self.awaited.resize(self.links.len(), all);
        self.front.clear();
        self.front.nodes.extend(sources);
        for (place, source) in sources.iter().enumerate() {
            self.front.arrivals[source.index()] = Sources::only(place);
            self.awaited[source.index()] = all.without(Sources::only(place));
        }
    }

    fn arrivals(&self) -> impl Iterator<Item = Sources> {
        self.front.nodes.iter().map(|node| self.front.arrivals[node.index()])
    }

    fn advance(&mut self) {
        let breadth: usize = self.front.nodes.iter().map(|&node| self.links.degree(node)).sum();
        if breadth * PUSH_COST < self.links.arc_count() {
            self.push()
        } else {
            self.pull()
        }
        swap(&mut self.front, &mut self.next);
    }

    fn push(&mut self) {
        let (awaited, next) = (&mut self.awaited[..], &mut self.next.arrivals[..]);
        for node in self.front.nodes.drain(..) {
            let leaving = take(&mut self.front.arrivals[node.index()]);
            for &neighbor in self.links.targets(node) {
                let before = awaited[neighbor.index()];
                let arriving = before.without(before.without(leaving));
                if !arriving.is_empty() {
                    let arrivals = &mut next[neighbor.index()];
                    if arrivals.is_empty() {
                        self.next.nodes.push(neighbor);
                    }
                    *arrivals = arrivals.with(arriving);
                    awaited[neighbor.index()] = before.without(leaving);
                }
            }
        }
    }

    fn pull(&mut self) {
        let front = &self.front.arrivals[..];
        let nodes = State::all(self.links.len()).zip(&mut self.awaited).zip(&mut self.next.arrivals);
        for ((node, awaited), arrivals) in nodes.filter(|((_, awaited), _)| !awaited.is_empty()) {
            let nearby = self.links.targets(node).iter().map(|neighbor| front[neighbor.index()]);
            let later = nearby.fold(*awaited, Sources::without);
            (*arrivals, *awaited) = (awaited.without(later), later);
            if !arrivals.is_empty() {
                self.next.nodes.push(node);
            }
        }
        self.front.clear();
    }
}
