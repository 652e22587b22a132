//! The steps of one seeded run, for printing and for saving.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::model::{Finite, Model};
use crate::chain::Walk;
use crate::models::hidden::Hidden;
use crate::models::shuffle::Shuffle;
use crate::progress::{Progress, Unsolved};

/// Where a run is at one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row<'a> {
    /// The name of the state.
    pub state: Cow<'a, str>,
    /// The symbol that a hidden state emits.
    pub observation: Option<Cow<'a, str>>,
}

/// A run that can be replayed from its seed.
pub trait Trajectory: Send {
    /// A row for each of these steps. Step 0 is the start.
    fn rows(&self, steps: RangeInclusive<u64>) -> Box<dyn Iterator<Item = Row<'_>> + '_>;

    /// Whether its rows have observations.
    fn emits(&self) -> bool {
        self.rows(0..=0).any(|row| row.observation.is_some())
    }
}

impl Model {
    /// The run of the first lane.
    pub fn trajectory(&self, seed: u64, progress: &Progress) -> Result<Box<dyn Trajectory>, Unsolved> {
        Ok(match self {
            Self::Deck(shuffle) => Box::new(Shuffling { shuffle: *shuffle, seed }),
            Self::Finite(finite) => {
                let hidden = finite.hidden.clone().map(|hidden| (hidden, seed));
                Box::new(Walking { walk: finite.walk(seed, progress)?, hidden })
            }
        })
    }
}

impl Finite {
    /// The walk of the first lane.
    pub fn walk(&self, seed: u64, progress: &Progress) -> Result<Walk, Unsolved> {
        Ok(Walk::new(self.chain.clone(), &self.start().resolve(&self.chain, progress)?, seed, 0))
    }
}

/// A walk on a chain, which may have been steered.
#[derive(Clone, Debug)]
pub struct Walking {
    /// The walk.
    pub walk: Walk,
    /// What its states emit, and the seed of those draws.
    pub hidden: Option<(Arc<Hidden>, u64)>,
}

impl Trajectory for Walking {
    fn rows(&self, steps: RangeInclusive<u64>) -> Box<dyn Iterator<Item = Row<'_>> + '_> {
        let names = self.walk.chain().names();
        let emit = self.hidden.as_ref().map(|(hidden, seed)| (hidden, hidden.emitter(*seed)));
        let path = self.walk.path(*steps.end()).skip(*steps.start() as usize);
        Box::new(path.zip(steps).map(move |(state, step)| Row {
            state: names.name(state),
            observation: emit.as_ref().map(|(hidden, emit)| hidden.name(emit(state, step))),
        }))
    }
}

/// A deck that is shuffled again and again.
#[derive(Clone, Copy, Debug)]
pub struct Shuffling {
    /// The deck, and what one shuffle does.
    pub shuffle: Shuffle,
    /// What fixes its draws.
    pub seed: u64,
}

impl Trajectory for Shuffling {
    fn rows(&self, steps: RangeInclusive<u64>) -> Box<dyn Iterator<Item = Row<'_>> + '_> {
        let orders = self.shuffle.orders(self.seed).skip(*steps.start() as usize);
        Box::new(
            steps
                .zip(orders)
                .map(|(_, order)| Row { state: self.shuffle.name(&order).into(), observation: None }),
        )
    }
}
