//! The lanes of one chain, and whether they share their draws.

use std::iter::once;
use std::sync::Arc;

use super::convergence::Coupling;
use super::lane::Lane;
use super::track::Track;
use crate::chain::{Chain, State, Steer, Walk};
use crate::progress::{Progress, Unsolved};
use crate::scenario::{Origin, far_state};

/// Two to four lanes on the same chain.
pub struct Lanes {
    /// The lane that the user steers, and that views of one walker show.
    pub first: Lane,
    rest: Vec<Lane>,
    /// Present while the lanes share the first lane's draws.
    pub coupling: Option<Track<Coupling>>,
}

impl Lanes {
    pub const MOST: usize = 4;

    /// A lane for each start. A single start gets a second, far from it, to compare with.
    pub(super) fn new(
        chain: &Arc<Chain>,
        starts: &[Origin],
        seed: u64,
        progress: &Progress,
    ) -> Result<Self, Unsolved> {
        // Built now, so that the first key does not wait for the sampler's tables.
        drop(chain.stepper());
        let lane = |index: usize, far_from: State| {
            let far = || Origin::State(far_state(chain, far_from));
            let origin = starts.get(index).cloned().unwrap_or_else(far);
            let start = origin.resolve(chain, progress)?;
            Ok(Lane::new(chain, origin, start, seed, index))
        };
        let first = lane(0, State::default())?;
        let first_state = first.start().shares()[0].0;
        let rest = (1..starts.len().clamp(2, Self::MOST)).map(|index| lane(index, first_state));
        Ok(Self { first, rest: rest.collect::<Result<_, Unsolved>>()?, coupling: None })
    }

    pub fn chain(&self) -> &Arc<Chain> {
        self.first.chain()
    }

    pub fn count(&self) -> usize {
        1 + self.rest.len()
    }

    pub fn get(&self, index: usize) -> Option<&Lane> {
        self.iter().nth(index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Lane> {
        once(&self.first).chain(&self.rest)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Lane> {
        once(&mut self.first).chain(&mut self.rest)
    }

    /// Takes the first lane's step after `step` as `steer` says. Coupled lanes follow it.
    pub(super) fn steer(&mut self, step: u64, steer: Steer) {
        self.first.rewrite_walk(step, self.first.walk.process().steered(step + 1, steer));
        if self.coupling.is_some() {
            self.couple_after(step);
        }
    }

    /// Puts every lane on the first lane's draws after `step`.
    pub(super) fn couple_after(&mut self, step: u64) {
        for lane in &mut self.rest {
            lane.rewrite_walk(step, lane.walk.process().coupled_to(self.first.walk.process()));
        }
        let walks = self.iter().map(|lane| lane.walk.process().clone()).collect();
        self.coupling = Some(Track::new(Coupling(walks)));
    }

    /// Puts every lane back on its own draws, from step 0.
    pub(super) fn uncouple(&mut self, seed: u64) {
        self.coupling = None;
        for lane in &mut self.rest {
            lane.rewrite_walk(0, Walk::new(lane.chain().clone(), lane.start(), seed, lane.index));
        }
    }
}
