//! From observed sequences to a chain, and how far to trust it.
//!
//! The likeliest chain has each row's counts as shares of their sum. Above order 1, a state is the last few items.
//!
//! ```
//! use walklab::chain::{Names, State};
//! use walklab::models::fit::{Counter, Fit, Level};
//!
//! let mut counter = Counter::new(1);
//! counter.begin(State::default(), 1.0);
//! counter.extend(&[0, 0, 1, 0, 0].map(State::new));
//! let fit = Fit::new(&counter.finish(), &Names::from_iter(["dry", "wet"]), 0.0)?;
//! let chances = fit.estimates(State::new(0), Level::USUAL).map(|(_, estimate)| estimate.chance);
//! assert!(chances.eq([2.0 / 3.0, 1.0 / 3.0]));
//! # Ok::<(), walklab::problem::Problem>(())
//! ```

mod counting;
mod intervals;
mod significance;

use std::sync::Arc;

pub use self::counting::{Counter, Windows};
pub use self::intervals::{Estimate, Level};
pub use self::significance::{OrderScore, Test};
use super::text::Token;
use crate::chain::{Adjacency, Arcs, Chain, Names, State};
use crate::problem::{Problem, Result};

/// Smoothing makes every step possible, so the chain is dense.
const MOST_SMOOTHED_STEPS: u64 = 10_000_000;

/// A chain that was estimated from counts.
#[derive(Clone, Debug)]
pub struct Fit {
    /// Its links are the counts, with any smoothing. A state that has none absorbs.
    pub chain: Chain,
    /// How often each step was seen.
    pub counts: Arc<Adjacency>,
}

impl Fit {
    /// `names` are the items', and `smoothing` is added to every count.
    pub fn new(windows: &Windows, names: &Names, smoothing: f64) -> Result<Self> {
        let (order, items) = (windows.order, names.len());
        let steps = windows.select(&windows.last(order + 1));
        if steps.total() == 0.0 {
            return Err(match order {
                1 => Problem::new("no item follows another, so there is nothing to count")
                    .help("separate the items with spaces, commas, semicolons or tabs"),
                _ => {
                    Problem::new(format!("no sequence has the {} items that order {order} needs", order + 1))
                }
            });
        }
        if smoothing > 0.0 {
            let possible = (items as u64).saturating_pow(order as u32 + 1);
            Problem::check_limit(possible, MOST_SMOOTHED_STEPS, "steps to smooth")?;
        }
        let contexts = match order == 1 || smoothing > 0.0 {
            true => Contexts::all(items, order),
            false => Contexts::among(steps.iter().flat_map(|(step, _)| [&step[..order], &step[1..]]), order),
        };
        let arc = |(step, count): (&[Token], f64)| {
            (contexts.find(&step[..order]), contexts.find(&step[1..]), count)
        };
        let counts = Arc::new(steps.iter().map(arc).collect::<Arcs>().into_rows(contexts.len()));
        let links =
            if smoothing > 0.0 { Arc::new(smoothed(&counts, items, smoothing)) } else { counts.clone() };
        Ok(Self { chain: Chain::new(Arc::new(contexts.names(names)), links), counts })
    }

    /// The natural log of the chance of the counted steps.
    pub fn log_likelihood(&self) -> f64 {
        self.counts.arcs().map(|(from, to, count)| count * self.chain.probability(from, to).ln()).sum()
    }

    /// The states that were never seen to be left.
    pub fn never_left(&self) -> impl Iterator<Item = State> + Clone {
        self.chain.states().filter(|&state| self.counts.degree(state) == 0)
    }
}

/// Among all contexts in order, those that can follow one lie together.
fn smoothed(counts: &Adjacency, items: usize, smoothing: f64) -> Adjacency {
    let mut links = Adjacency::default();
    for from in State::all(counts.len()) {
        let first = from.index() * items % counts.len();
        links.push_row(
            (first..first + items).map(State::new).map(|to| (to, counts.weight(from, to) + smoothing)),
        );
    }
    links
}

/// The states of a chain of some order: different runs of that many tokens, sorted.
struct Contexts {
    order: usize,
    tokens: Vec<Token>,
}

impl Contexts {
    fn all(items: usize, order: usize) -> Self {
        let digits = |place: usize| {
            (0..order as u32).rev().map(move |digit| (place / items.pow(digit) % items + 1) as Token)
        };
        Self { order, tokens: (0..items.pow(order as u32)).flat_map(digits).collect() }
    }

    fn among<'a>(seen: impl Iterator<Item = &'a [Token]>, order: usize) -> Self {
        let mut contexts = Vec::from_iter(seen);
        contexts.sort_unstable();
        contexts.dedup();
        Self { order, tokens: contexts.concat() }
    }

    fn len(&self) -> usize {
        self.tokens.len() / self.order
    }

    fn find(&self, context: &[Token]) -> State {
        if let [only] = context {
            return State::new(*only as usize - 1);
        }
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            let is_before = &self.tokens[middle * self.order..][..self.order] < context;
            (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
        }
        State::new(low)
    }

    fn names(&self, items: &Names) -> Names {
        if self.order == 1 {
            return items.clone();
        }
        let mut names = Names::default();
        for context in self.tokens.chunks(self.order) {
            let parts = context.iter().map(|&token| items.name(State::new(token as usize - 1)));
            let mut name = Vec::from_iter(parts).join(" ");
            // An item may have a space of its own.
            while names.add(&name).is_none() {
                name = format!("{name}#{}", names.len() + 1);
            }
        }
        names
    }
}
