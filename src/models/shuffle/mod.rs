//! Shuffling a deck. Its orderings are too many to list beyond six cards, so a deck runs on the clock
//! with a state of its own, and its distance from uniform comes from closed forms.

mod distance;

use std::sync::Arc;

use crate::chain::{Arcs, BuildError, Chain, Names, State, Weight};
use crate::clock::{Cost, Draws, Process, Purpose};
use crate::limits;

/// A card goes by its place in the new deck, from 0. An order lists the cards from the top.
pub type Order = Vec<u16>;

/// What one shuffle does to the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(description = "")]
pub enum Method {
    /// Any of the `n` cards, the top included.
    RandomToTop,
    /// To any of the `n` places, the top included.
    TopToRandom,
    /// The Gilbert-Shannon-Reeds model: each place takes the next card of either packet, by a fair coin.
    Riffle,
}

/// A deck's size and the way in which it is shuffled.
#[derive(Clone, Copy, Debug)]
pub struct Shuffle {
    /// From 1 to [`crate::limits::CARDS`].
    pub(crate) cards: usize,
    /// What is done at each step.
    pub(crate) method: Method,
}

impl Shuffle {
    /// The largest deck whose orders are listed as states: it has 720.
    pub const MOST_CARDS_AS_CHAIN: usize = 6;

    /// A deck of 1 to [`limits::CARDS`] cards.
    pub fn new(cards: usize, method: Method) -> Result<Self, BuildError> {
        let fits = (1..=limits::CARDS).contains(&(cards as u64));
        fits.then_some(Self { cards, method }).ok_or(BuildError::Parameter("cards"))
    }

    /// One shuffle. `choose(n)` gives a number below `n`.
    fn apply(&self, order: &mut Order, mut choose: impl FnMut(usize) -> usize) {
        match self.method {
            Method::RandomToTop => order[..=choose(self.cards)].rotate_right(1),
            Method::TopToRandom => order[..=choose(self.cards)].rotate_left(1),
            Method::Riffle => {
                let packets: Vec<usize> = (0..self.cards).map(|_| choose(2)).collect();
                let mut next = [0, packets.iter().filter(|&&packet| packet == 0).count()];
                let drop_card = |&packet: &usize| {
                    next[packet] += 1;
                    order[next[packet] - 1]
                };
                *order = packets.iter().map(drop_card).collect();
            }
        }
    }

    /// The cards that a shuffle from `before` to `after` moved. For a riffle, the upper packet.
    pub(crate) fn moved<'a>(&self, before: &'a [u16], after: &'a [u16]) -> &'a [u16] {
        match self.method {
            Method::RandomToTop => &after[..1],
            Method::TopToRandom => &before[..1],
            Method::Riffle => {
                let in_order =
                    after.iter().fold(0, |found, card| found + usize::from(before.get(found) == Some(card)));
                &before[..in_order % self.cards]
            }
        }
    }

    /// An order as text: `2134` for a small deck, and numbers with spaces for a larger one.
    pub fn name(&self, order: &[u16]) -> String {
        order.iter().map(|card| (card + 1).to_string()).collect::<Vec<_>>().join(if self.cards < 10 {
            ""
        } else {
            " "
        })
    }

    /// The order that is this state of [`Self::chain`]. They are numbered as a dictionary would list them.
    pub fn order(&self, state: State) -> Order {
        let (mut left, mut rank): (Order, _) = ((0..self.cards as u16).collect(), state.index());
        let take = |remaining: usize| {
            let orders: usize = (1..=remaining).product();
            let card = left.remove(rank / orders);
            rank %= orders;
            card
        };
        (0..self.cards).rev().map(take).collect()
    }

    /// A seeded deck at steps 0, 1, 2, and so on.
    pub fn orders(self, seed: u64) -> impl Iterator<Item = Order> {
        let deck = Deck::new(self, seed);
        (0..).scan(deck.start(), move |orders, step: u64| {
            deck.advance(orders, step.saturating_sub(1), step);
            Some(orders.now.clone())
        })
    }

    /// The chain of orderings, for a small deck.
    pub fn chain<W: Weight>(&self) -> Option<Chain<W>> {
        let states =
            State::all((self.cards <= Self::MOST_CARDS_AS_CHAIN).then(|| (1..=self.cards).product())?);
        let names: Names = states.clone().map(|state| self.name(&self.order(state))).collect();
        let outcomes = if self.method == Method::Riffle { 1 << self.cards } else { self.cards };
        let mut arcs = Arcs::default();
        for (from, mut outcome) in states.flat_map(|state| (0..outcomes).map(move |outcome| (state, outcome)))
        {
            let mut order = self.order(from);
            self.apply(&mut order, |choices| {
                let choice = outcome % choices;
                outcome /= choices;
                choice
            });
            arcs.push(from, names.find(&self.name(&order))?, W::one());
        }
        let links = Arc::new(arcs.into_rows(names.len()));
        Some(Chain::new(Arc::new(names), links))
    }
}

/// A deck that is shuffled once a step.
#[derive(Clone, Debug)]
pub struct Deck {
    shuffle: Shuffle,
    draws: Draws,
}

/// A deck's order, and its order a step earlier.
#[derive(Clone, Debug, PartialEq)]
pub struct Orders {
    /// After the latest shuffle.
    pub now: Order,
    /// `None` at step 0.
    pub before: Option<Order>,
}

impl Deck {
    /// A deck that begins in order, and whose every shuffle the `seed` fixes.
    pub fn new(shuffle: Shuffle, seed: u64) -> Self {
        Self { shuffle, draws: Draws::new(seed, 0, Purpose::Step) }
    }
}

impl Process for Deck {
    type State = Orders;

    fn start(&self) -> Orders {
        Orders { now: (0..self.shuffle.cards as u16).collect(), before: None }
    }

    fn advance(&self, orders: &mut Orders, from: u64, to: u64) {
        for step in from + 1..=to {
            if step == to {
                orders.before = Some(orders.now.clone());
            }
            let mut stream = self.draws.stream(step);
            self.shuffle.apply(&mut orders.now, |choices| stream.draw().index(choices));
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        let per_card = if self.shuffle.method == Method::Riffle { 5.0 } else { 0.1 };
        (to - from) as Cost * (30.0 + per_card * self.shuffle.cards as Cost)
    }

    fn state_bytes(&self) -> usize {
        2 * self.shuffle.cards * size_of::<u16>()
    }
}
