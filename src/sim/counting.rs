//! Observations that are read one at a step, and the counts of the steps between them.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::chain::{State, Trail, Walk};
use crate::clock::{Cost, Process};

#[derive(Clone)]
pub enum Counting {
    /// A walker's own path.
    Walk(Walk),
    /// A file's items. A missing one breaks the sequence.
    File(Arc<[State]>),
}

#[derive(Clone)]
pub struct Counts {
    pub trail: Trail,
    steps: HashMap<(State, State), u64>,
    departures: HashMap<State, u64>,
}

impl Counts {
    /// The steps from one state to another, and all the steps from the first.
    pub fn of(&self, from: State, to: State) -> [f64; 2] {
        [self.steps.get(&(from, to)), self.departures.get(&from)]
            .map(|count| count.map_or(0.0, |&count| count as f64))
    }

    /// `None` at the start of a sequence.
    pub fn latest_step(&self) -> Option<(State, State)> {
        Some((self.trail.before(1)?, self.trail.here())).filter(|&(from, to)| from.max(to) != State::MISSING)
    }

    fn add(&mut self, state: State) {
        self.trail.push(state);
        if let Some(step) = self.latest_step() {
            *self.steps.entry(step).or_default() += 1;
            *self.departures.entry(step.0).or_default() += 1;
        }
    }
}

impl Counting {
    pub fn last_step(&self) -> Option<u64> {
        if let Self::File(items) = self { Some(items.len().saturating_sub(1) as u64) } else { None }
    }
}

impl Process for Counting {
    type State = Counts;

    fn start(&self) -> Counts {
        let first = match self {
            Self::Walk(walk) => walk.first(),
            Self::File(items) => items.first().copied().unwrap_or(State::MISSING),
        };
        Counts { trail: Trail::new(first), steps: HashMap::new(), departures: HashMap::new() }
    }

    fn advance(&self, counts: &mut Counts, from: u64, to: u64) {
        match self {
            Self::Walk(walk) => _ = walk.run(counts.trail.here(), from, to, |state| counts.add(state)),
            Self::File(items) => items
                .iter()
                .take(to as usize + 1)
                .skip(from as usize + 1)
                .for_each(|&state| counts.add(state)),
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        40.0 * (to - from) as Cost + self.state_bytes() as Cost / 4.0
    }

    fn state_bytes(&self) -> usize {
        let steps = match self {
            Self::Walk(walk) => walk.chain().size(),
            Self::File(items) => items.len().min(1 << 16),
        };
        Trail::LENGTH * size_of::<State>() + 32 * steps
    }
}
