//! Counting each observation together with the few before it, in one pass that keeps no sequence.
//!
//! A *window* is an observation's group, the `order + 1` items before it, and itself. Every count that a fit needs
//! is a sum over windows. An observation costs one look-up, and memory grows only with the different windows.

use hashbrown::HashMap;

use crate::chain::State;
use crate::models::text::{EDGE, Token, sort_ngrams};

/// With more different windows than this, they lose their oldest item, so that the counts do not wait for it.
const MOST_WINDOWS: usize = 1 << 20;

/// Takes sequences a piece at a time.
pub struct Counter {
    /// The bits of each item in a packed window, whose newest item is lowest.
    bits: usize,
    /// The bits of the items that are kept.
    mask: u128,
    recent: u128,
    group: u128,
    weight: f64,
    packed: HashMap<u128, f64>,
    windows: Windows,
}

/// Some tuples of tokens, each with how often it was seen. A token is 1 more than its state, or else [`EDGE`].
#[derive(Clone, Debug, Default)]
pub(super) struct Tuples {
    width: usize,
    tokens: Vec<Token>,
    counts: Vec<f64>,
}

/// All that was counted.
#[derive(Clone, Debug)]
pub struct Windows {
    pub(super) order: usize,
    /// Whether each still has its oldest item, which the order above `order` needs.
    pub(super) are_whole: bool,
    tuples: Tuples,
}

impl Counter {
    /// The highest order that can be fitted.
    pub const HIGHEST_ORDER: usize = 10;

    /// For a fit of this `order`, which is kept from 1 to [`Self::HIGHEST_ORDER`].
    pub fn new(order: usize) -> Self {
        let order = order.clamp(1, Self::HIGHEST_ORDER);
        let (width, bits) = (order + 3, 128 / (order + 3));
        let windows = Windows { order, are_whole: true, tuples: Tuples { width, ..Tuples::default() } };
        let mask = (1 << (bits * (width - 1))) - 1;
        Self { bits, mask, recent: 0, group: 0, weight: 1.0, packed: HashMap::new(), windows }
    }

    /// The most states, or groups, that it can tell apart.
    pub fn most_states(&self) -> u64 {
        (1 << self.bits) - 2
    }

    /// Begins a sequence of a `group`, which was seen so many `times`.
    pub fn begin(&mut self, group: State, times: f64) {
        let slots = self.windows.tuples.width - 1;
        (self.recent, self.group, self.weight) =
            (0, (group.index() as u128 + 1) << (self.bits * slots), times);
    }

    /// Goes on with that sequence. No step is counted across a [missing](State::MISSING) item.
    pub fn extend(&mut self, items: &[State]) {
        for &item in items {
            if item == State::MISSING {
                self.recent = 0;
                continue;
            }
            self.recent = (self.recent << self.bits | (item.index() as u128 + 1)) & self.mask;
            *self.packed.entry(self.recent | self.group).or_default() += self.weight;
            if self.packed.len() > MOST_WINDOWS {
                self.mask >>= if std::mem::take(&mut self.windows.are_whole) { self.bits } else { 0 };
                self.unpack();
            }
        }
    }

    #[cold]
    fn unpack(&mut self) {
        let (tuples, bits) = (&mut self.windows.tuples, self.bits);
        for (window, count) in self.packed.drain() {
            let token = |slot: usize| (window >> (bits * slot) & ((1 << bits) - 1)) as Token;
            tuples.tokens.extend((0..tuples.width).rev().map(token));
            tuples.counts.push(count);
        }
    }

    /// Ends the counting.
    pub fn finish(mut self) -> Windows {
        self.unpack();
        self.windows
    }
}

impl Windows {
    /// The column of the group.
    pub(super) const GROUP: usize = 0;

    /// The columns of the last `length` items, oldest first.
    pub(super) fn last(&self, length: usize) -> Vec<usize> {
        Vec::from_iter(self.tuples.width - length..self.tuples.width)
    }

    pub(super) fn select(&self, columns: &[usize]) -> Tuples {
        self.tuples.select(columns)
    }
}

impl Tuples {
    /// The different tuples of these columns that have no edge, in order, each with the sum of its counts.
    pub fn select(&self, columns: &[usize]) -> Self {
        let own = |place: u32| columns.iter().map(move |column| self.tokens[place as usize + column]);
        let starts = (0..self.tokens.len() as u32).step_by(self.width);
        let mut places: Vec<u32> = starts.filter(|&place| own(place).all(|token| token != EDGE)).collect();
        let vocabulary = self.tokens.iter().max().map_or(0, |&most| most as usize + 1);
        sort_ngrams(&mut places, &self.tokens, columns, vocabulary);
        let mut selected = Self { width: columns.len(), ..Self::default() };
        for run in places.chunk_by(|&one, &other| own(one).eq(own(other))) {
            selected.tokens.extend(own(run[0]));
            selected.counts.push(run.iter().map(|&place| self.counts[place as usize / self.width]).sum());
        }
        selected
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[Token], f64)> + Clone {
        self.tokens.chunks(self.width).zip(self.counts.iter().copied())
    }

    pub fn total(&self) -> f64 {
        self.counts.iter().fold(0.0, |sum, count| sum + count)
    }

    /// The runs of sorted tuples that agree but for their last `free` tokens.
    pub fn runs(&self, free: usize) -> Vec<Vec<(&[Token], f64)>> {
        let (all, shared) = (Vec::from_iter(self.iter()), self.width - free);
        all.chunk_by(|one, other| one.0[..shared] == other.0[..shared]).map(<[_]>::to_vec).collect()
    }
}
