//! A scenario's lanes on one clock.
//!
//! Moving the clock does no work. Each part that is *followed* then asks for a [`Job`] that brings it
//! to the clock's step, and whoever owns the simulation decides where jobs run.

mod averaging;
mod convergence;
mod counting;
mod crowd;
mod history;
mod jobs;
mod journey;
mod lane;
mod lanes;
mod observed;
mod recent;
mod sampling;
mod track;

use std::sync::Arc;

pub use self::averaging::{Averaging, Sum};
pub use self::convergence::{Convergence, Coupling, Meeting, Outlook};
pub use self::counting::{Counting, Counts};
pub use self::crowd::{Crowd, Walkers};
pub use self::history::{History, Successors};
pub use self::jobs::{Derived, Job, Jobs, Missing, Pending, Reading};
pub use self::journey::Journey;
pub use self::lane::{Lane, LongRun};
pub use self::lanes::Lanes;
pub use self::observed::{Emissions, Emitting, Estimate, Learning};
pub use self::recent::{Recent, Rows};
pub use self::sampling::{Sampling, Survey, Truth, Tuning};
pub use self::track::Track;
use crate::chain::{Chain, Steer};
use crate::clock::Cost;
use crate::limits;
use crate::progress::{Progress, Unsolved};
use crate::scenario::Scenario;

pub struct Simulation {
    scenario: Arc<Scenario>,
    step: u64,
    /// `None` for a model without a chain, such as a large deck.
    pub lanes: Option<Lanes>,
}

/// What a dense solve of a chain would take: an upper bound, for deciding where one runs.
pub fn solving_cost(chain: &Chain) -> Cost {
    (chain.len() as Cost).powi(3)
}

impl Simulation {
    pub fn new(scenario: Arc<Scenario>, progress: &Progress) -> Result<Self, Unsolved> {
        let lanes = scenario
            .finite()
            .ok()
            .map(|finite| Lanes::new(&finite.chain, &finite.starts, scenario.seed, progress));
        Ok(Self { lanes: lanes.transpose()?, scenario, step: 0 })
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn first_lane(&self) -> Option<&Lane> {
        self.lanes.as_ref().map(|lanes| &lanes.first)
    }

    /// Where the clock is. A costly part may still be on its way there.
    pub fn step(&self) -> u64 {
        self.step
    }

    pub fn go_to(&mut self, step: u64) {
        self.step = step.min(limits::STEPS);
    }

    /// Takes the first lane's next step as `steer` says, and forgets any later steering.
    pub fn steer(&mut self, steer: Steer) {
        if let Some(lanes) = &mut self.lanes {
            lanes.steer(self.step, steer);
            self.go_to(self.step + 1);
        }
    }

    pub fn is_coupled(&self) -> bool {
        self.lanes.as_ref().is_some_and(|lanes| lanes.coupling.is_some())
    }

    /// Puts every lane on the first lane's draws, or back on its own, from step 0.
    pub fn set_coupled(&mut self, coupled: bool) {
        match &mut self.lanes {
            Some(lanes) if coupled => lanes.couple_after(0),
            Some(lanes) => lanes.uncouple(self.scenario.seed),
            None => {}
        }
    }
}
