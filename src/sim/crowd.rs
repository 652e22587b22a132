//! Many independent walkers from one start. Their shares approximate the exact distribution.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::chain::{Chain, Start, State, Trail};
use crate::clock::{Cost, Draws, Process, Purpose};

#[derive(Clone)]
pub struct Crowd {
    chain: Arc<Chain>,
    start: Arc<Start>,
    draws: Draws,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Walkers {
    positions: Vec<State>,
    /// The paths of the first few.
    pub trails: Vec<Trail>,
}

impl Crowd {
    pub const SIZE: usize = 1_000;
    const FOLLOWED: usize = 20;

    pub fn new(chain: Arc<Chain>, start: Arc<Start>, seed: u64, lane: usize) -> Self {
        Self { chain, start, draws: Draws::new(seed, lane, Purpose::Crowd) }
    }
}

impl Walkers {
    /// How many are at each state that has any.
    pub fn counts(&self) -> BTreeMap<State, usize> {
        let mut counts = BTreeMap::new();
        self.positions.iter().for_each(|&state| *counts.entry(state).or_default() += 1);
        counts
    }
}

impl Process for Crowd {
    type State = Walkers;

    fn start(&self) -> Walkers {
        let mut stream = self.draws.stream(0);
        let positions = self.start.pick((0..Self::SIZE).map(|_| stream.draw()));
        let trails = positions.iter().take(Self::FOLLOWED).map(|&first| Trail::new(first)).collect();
        Walkers { positions, trails }
    }

    fn advance(&self, walkers: &mut Walkers, from: u64, to: u64) {
        let next = self.chain.stepper();
        for step in from + 1..=to {
            let mut stream = self.draws.stream(step);
            walkers.positions.iter_mut().for_each(|state| *state = next(*state, stream.draw()));
            walkers.trails.iter_mut().zip(&walkers.positions).for_each(|(trail, &state)| trail.push(state));
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        (to - from) as Cost * Self::SIZE as Cost * 4.0
    }

    fn state_bytes(&self) -> usize {
        (Self::SIZE + Self::FOLLOWED * Trail::LENGTH) * size_of::<State>()
    }
}
