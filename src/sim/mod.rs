//! A scenario's lanes on one clock.
//!
//! Moving the clock does no work. Each part that is *followed* then asks for a [`Job`] that brings it
//! to the clock's step, and whoever owns the simulation decides where jobs run.

mod convergence;
mod crowd;
mod history;
mod jobs;
mod lane;
mod observed;
mod track;

use std::sync::Arc;

pub use self::convergence::{Convergence, Coupling, Meeting, Outlook};
pub use self::crowd::{Crowd, Walkers};
pub use self::history::{History, Successors};
pub use self::jobs::{Derived, Job, Jobs, Missing, Pending, Reading};
pub use self::lane::{Lane, LongRun, leaders};
pub use self::observed::{Emissions, Emitting, Estimate, Learning};
pub use self::track::Track;
use crate::chain::{Chain, Steer, Walk};
use crate::clock::Cost;
use crate::limits;
use crate::progress::{Progress, Unsolved};
use crate::scenario::{Origin, Scenario, far_state};

pub struct Simulation {
    scenario: Arc<Scenario>,
    step: u64,
    /// None for a model without a chain, and otherwise two to four.
    pub lanes: Vec<Lane>,
    /// Present while the lanes share the first lane's draws.
    pub coupling: Option<Track<Coupling>>,
}

/// What a dense solve of a chain would take: an upper bound, for deciding where one runs.
pub fn solving_cost(chain: &Chain) -> Cost {
    (chain.len() as Cost).powi(3)
}

impl Simulation {
    pub const MOST_LANES: usize = 4;

    /// A lane for each start. A single start gets a second, far from it, to compare with.
    pub fn new(scenario: Arc<Scenario>, progress: &Progress) -> Result<Self, Unsolved> {
        let mut lanes: Vec<Lane> = Vec::new();
        if let Some(chain) = &scenario.chain {
            // Built now, so that the first key does not wait for the sampler's tables.
            drop(chain.stepper());
            for index in 0..scenario.starts.len().clamp(2, Self::MOST_LANES) {
                let far = || {
                    far_state(chain, lanes.first().map(|lane| lane.start().shares()[0].0).unwrap_or_default())
                };
                let origin = scenario.starts.get(index).cloned().unwrap_or_else(|| Origin::State(far()));
                let start = origin.resolve(chain, progress)?;
                lanes.push(Lane::new(chain, origin, start, scenario.seed, index));
            }
        }
        Ok(Self { scenario, step: 0, lanes, coupling: None })
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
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
        let Some(leader) = self.lanes.first_mut() else { return };
        leader.rewrite_walk(self.step, leader.walk.process().steered(self.step + 1, steer));
        if self.coupling.is_some() {
            self.share_draws(self.step);
        }
        self.go_to(self.step + 1);
    }

    /// Puts every lane on the first lane's draws, or back on its own, from step 0.
    pub fn set_coupled(&mut self, coupled: bool) {
        if coupled {
            return self.share_draws(0);
        }
        self.coupling = None;
        for (index, lane) in self.lanes.iter_mut().enumerate().skip(1) {
            lane.rewrite_walk(0, Walk::new(lane.chain().clone(), lane.start(), self.scenario.seed, index));
        }
    }

    fn share_draws(&mut self, after: u64) {
        let Some((leader, others)) = self.lanes.split_first_mut() else { return };
        for lane in others {
            lane.rewrite_walk(after, lane.walk.process().coupled_to(leader.walk.process()));
        }
        let walks = self.lanes.iter().map(|lane| lane.walk.process().clone());
        self.coupling = Some(Track::new(Coupling(walks.collect())));
    }
}
