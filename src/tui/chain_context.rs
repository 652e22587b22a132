//! What the views and panels of a chain are given. Both contexts hold lanes, so neither has to ask
//! whether the model has any.

use std::ops::Deref;
use std::sync::Arc;

use super::context::DrawContext;
use super::node_layout::NodeLayout;
use super::screen_state::{Controls, ScreenState};
use crate::chain::{Chain, Move, State};
use crate::clock::{Draw, Draws, Purpose};
use crate::problem::printable;
use crate::scenario::{Origin, Scenario};
use crate::sim::{Jobs, Lane, Lanes, LongRun, Missing, Reading};

/// The shares of visits in a walk this short are too rough to give the long run away.
const ROUGH_STEPS: u64 = 50;

/// A [`DrawContext`] for a model that has a chain.
pub struct ChainContext<'a> {
    general: &'a DrawContext<'a>,
    pub lanes: &'a Lanes,
}

impl<'a> Deref for ChainContext<'a> {
    type Target = DrawContext<'a>;

    fn deref(&self) -> &Self::Target {
        self.general
    }
}

impl<'a> ChainContext<'a> {
    pub fn of(general: &'a DrawContext<'a>) -> Option<Self> {
        Some(Self { general, lanes: general.screen.simulation.lanes.as_ref()? })
    }

    pub fn first_lane(&self) -> &'a Lane {
        &self.lanes.first
    }

    pub fn chain(&self) -> &'a Arc<Chain> {
        self.lanes.chain()
    }

    pub fn name(&self, state: State) -> String {
        printable(self.label(&self.chain().names().name(state))).into_owned()
    }

    pub fn start_name(&self, lane: &Lane) -> String {
        printable(self.label(&self.words.origin(&lane.origin, self.chain().names()))).into_owned()
    }

    /// The draw that explains what else happened in the first lane's last step.
    pub fn detail(&self) -> Draw {
        Draws::new(self.screen.simulation.scenario().seed, 0, Purpose::Detail)
            .at(self.first_lane().walk.step())
    }

    /// The state that a lane's walker is being steered to.
    pub fn picked_state(&self, lane: &Lane) -> Option<State> {
        match self.screen.picked().filter(|_| lane.index == 0)?.to {
            Move::To(state) => Some(state),
            Move::Jump => None,
        }
    }

    pub fn long_run<'l>(&self, lane: &'l Lane) -> Reading<&'l LongRun> {
        if self.is_guessing && !self.hidden { Err(Missing::Unstepped) } else { self.answer(lane.long_run()) }
    }

    /// A state's long-run share before the edits.
    pub fn earlier_share(&self, lane: &Lane, state: State) -> Option<f64> {
        let earlier = self.screen.earlier.as_ref()?.lanes.as_ref()?.get(lane.index)?;
        let same = earlier.chain().names().find(&self.chain().names().name(state))?;
        Some(self.long_run(earlier).ok()?.shares[same.index()])
    }

    /// Whether a lane's exact distribution is withheld. The first step from a single state is not
    /// withheld in a poll, since it only repeats a row of the matrix.
    pub fn masks_distribution(&self, lane: &Lane) -> bool {
        let step = lane.exact.step().max(self.screen.simulation.step());
        self.is_asking || (self.is_polling && (step > 1 || !matches!(lane.origin, Origin::State(_))))
    }

    /// Whether the shares of a lane's visits are withheld.
    pub fn masks_visits(&self, lane: &Lane) -> bool {
        self.is_asking || (self.is_polling && lane.visits.step() > ROUGH_STEPS)
    }

    /// The exact chance of being in a state now, unless that is withheld.
    pub fn chance(&self, lane: &Lane, state: State) -> Option<f64> {
        (!self.masks_distribution(lane)).then(|| lane.distribution()[state.index()])
    }
}

/// What a chain's view reads and moves while it asks for jobs.
pub struct RefreshContext<'a> {
    pub scenario: Arc<Scenario>,
    /// Where the clock is.
    pub step: u64,
    pub lanes: &'a mut Lanes,
    pub node_layout: &'a mut NodeLayout,
    pub controls: &'a Controls,
    /// The name of the parameter on the dial.
    pub dial: Option<String>,
}

impl<'a> RefreshContext<'a> {
    pub fn of(screen: &'a mut ScreenState) -> Option<Self> {
        let dial = screen.dial().map(|dial| dial.name.clone());
        let ScreenState { simulation, node_layout, controls, .. } = screen;
        let (scenario, step) = (simulation.scenario().clone(), simulation.step());
        Some(Self { scenario, step, lanes: simulation.lanes.as_mut()?, node_layout, controls, dial })
    }

    /// Brings the first lane's walk, visits, exact distribution and any crowd to the clock's step.
    pub fn follow_first_lane(&mut self, jobs: &mut Jobs) {
        let lane = &mut self.lanes.first;
        lane.walk.follow(self.step, jobs);
        lane.follow_visits(self.step, jobs);
        lane.follow_exact(self.step, jobs);
        if self.controls.crowd {
            lane.crowd.follow(self.step, jobs);
        }
    }
}
