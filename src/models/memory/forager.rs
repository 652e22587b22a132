//! A searcher that decides when to leave a patch, after the two processes of Hills, Jones and Todd (2012).
//!
//! Each step tries one word. The local process tries a neighbour of the last word that was said. Once the silence is
//! longer than the mean so far, the global process tries any word, in proportion to its degree.

use std::sync::Arc;

use super::{Listing, Memory};
use crate::chain::{Chain, Start, State};
use crate::clock::{Cost, Draws, Process, Purpose};

/// So few tries say nothing about a patch.
const LEAST_PATIENCE: u64 = 3;

#[derive(Clone)]
pub struct Forager {
    memory: Arc<Memory>,
    chain: Arc<Chain>,
    /// The running total of the degrees.
    degrees: Arc<[f64]>,
    first: State,
    draws: Draws,
}

impl Forager {
    pub fn new(memory: &Arc<Memory>, chain: &Arc<Chain>) -> Self {
        let degrees = chain.states().scan(0.0, |total, state| {
            *total += chain.links().row_total(state);
            Some(*total)
        });
        let (first, draws) = (State::default(), Draws::new(0, 0, Purpose::Step));
        Self { memory: memory.clone(), chain: chain.clone(), degrees: degrees.collect(), first, draws }
    }

    /// The search numbered `index` among those of a seed.
    pub fn numbered(&self, start: &Start, seed: u64, index: usize) -> Self {
        let first = start.pick([Draws::new(seed, index, Purpose::Start).at(0)])[0];
        Self { first, draws: Draws::new(seed, index, Purpose::Detail), ..self.clone() }
    }

    /// The word whose neighbours are tried next. `None` once the patch has been given up.
    pub fn cue(&self, listing: &Listing) -> Option<State> {
        let last = listing.reports.last()?;
        let mean_gap = last.time / listing.reports.len() as u64;
        (listing.time - last.time < mean_gap.max(LEAST_PATIENCE)).then_some(last.state)
    }
}

impl Process for Forager {
    type State = Listing;

    fn start(&self) -> Listing {
        self.memory.censor([self.first])
    }

    fn advance(&self, listing: &mut Listing, from: u64, to: u64) {
        let last = self.degrees.len() - 1;
        for draw in (from + 1..=to).map(|step| self.draws.at(step)) {
            let anywhere = || {
                State::new(
                    self.degrees
                        .partition_point(|&total| total <= draw.value() * self.degrees[last])
                        .min(last),
                )
            };
            let state = self.cue(listing).map_or_else(anywhere, |cue| self.chain.next(cue, draw));
            self.memory.visit(listing, state, || false);
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        50.0 * (to - from) as Cost
    }

    fn state_bytes(&self) -> usize {
        32 * self.chain.len()
    }
}
