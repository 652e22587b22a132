//! A chain in continuous time.
//!
//! It is kept as an ordinary chain whose steps come at the ticks of a Poisson clock: `P = I + Q / speed`, for a speed
//! above every state's total rate (uniformisation). That chain has the same classes, long run and chances of a hit,
//! and its mean steps over the speed are mean times. So every solver serves it as it is.

mod path;
mod transient;

use std::sync::Arc;

pub use self::path::Stay;
use super::{Adjacency, Chain, Names, Passage, Scalar, State};

/// The rates of a chain in continuous time.
#[derive(Clone, Debug)]
pub struct Rates<W = f64> {
    /// The chain that takes a step at each tick of the Poisson clock.
    pub chain: Arc<Chain<W>>,
    /// That clock's rate.
    pub speed: W,
    /// Its links are the rates, so it steps as the walker jumps.
    jumps: Arc<Chain>,
}

impl<W: Scalar> Rates<W> {
    /// `links` has the rate from each state to each other. One from a state to itself changes nothing.
    pub(crate) fn new(names: Arc<Names>, links: &Adjacency<W>) -> Self {
        let ways_out = |from: State| links.row(from).filter(move |entry| entry.0 != from);
        let totals =
            Vec::from_iter(State::all(names.len()).map(|from| W::total(ways_out(from).map(|entry| entry.1))));
        let fastest =
            totals.iter().fold(W::zero(), |most, total| if *total > most { total.clone() } else { most });
        // The margin leaves every state a loop, so that nothing is periodic.
        let speed =
            if fastest.is_zero() { W::one() } else { fastest * W::from_count(33) / W::from_count(32) };
        let (mut steps, mut jumps) = (Adjacency::default(), Adjacency::default());
        for (from, total) in State::all(names.len()).zip(totals) {
            let (earlier, later) = (
                ways_out(from).filter(|entry| entry.0 < from),
                ways_out(from).filter(|entry| entry.0 > from),
            );
            steps.push_row(earlier.chain([(from, speed.clone() - total)]).chain(later));
            jumps.push_row(ways_out(from).map(|(to, rate)| (to, rate.to_float())));
        }
        let jumps = Arc::new(Chain::new(names.clone(), Arc::new(jumps)));
        Self { chain: Arc::new(Chain::new(names, Arc::new(steps))), speed, jumps }
    }

    /// Each way out of a state, with its rate.
    pub fn ways_out(&self, from: State) -> impl Iterator<Item = (State, W)> + Clone {
        self.chain.links().row(from).filter(move |entry| entry.0 != from)
    }

    /// The rate at which a state is left.
    pub fn total(&self, from: State) -> W {
        W::total(self.ways_out(from).map(|entry| entry.1))
    }

    /// An entry of the generator `Q`, whose rows sum to 0.
    pub fn entry(&self, from: State, to: State) -> W {
        if from == to { W::zero() - self.total(from) } else { self.chain.links().weight(from, to) }
    }

    /// Some mean steps of [`Self::chain`], or a total over them, in units of time.
    pub fn time(&self, steps: W) -> W {
        steps / self.speed.clone()
    }

    /// A passage of [`Self::chain`], in units of time. Each of its steps takes an exponential time, which adds to the variance.
    pub fn passage(&self, mut passage: Passage<W>) -> Passage<W> {
        for (variance, steps) in passage.variances.iter_mut().zip(&passage.hitting.steps) {
            *variance = variance
                .take()
                .zip(steps.clone())
                .map(|(variance, steps)| self.time(self.time(variance + steps)));
        }
        for steps in passage.hitting.steps.iter_mut().chain(&mut passage.steps_if_hit).flatten() {
            *steps = self.time(steps.clone());
        }
        passage
    }

    /// Twice the integral of a value's autocorrelation, from the autocorrelation time of [`Self::chain`].
    pub fn autocorrelation_time(&self, steps: W) -> W {
        self.time(steps + W::one())
    }
}
