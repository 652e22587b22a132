//! What every view shares: the simulation, and the settings that outlive a change of view.

use std::sync::Arc;

use super::camera::Camera;
use super::keys::Direction;
use super::node_layout::NodeLayout;
use crate::chain::{Move, Segment, State, Steer};
use crate::clock::{Draws, Purpose};
use crate::sim::{Jobs, Lane, Lanes, Simulation};

pub struct ScreenState {
    pub simulation: Simulation,
    /// The simulation before the edits, to compare with.
    pub earlier: Option<Simulation>,
    pub node_layout: NodeLayout,
    pub controls: Controls,
}

/// The settings that several views share.
#[derive(Default)]
pub struct Controls {
    /// While steering, the place in the walker's row of the segment that is picked.
    pub steering: Option<usize>,
    pub crowd: bool,
    /// The place of the parameter that the user has put on the dial.
    pub dial: Option<usize>,
    pub camera: Camera,
    pub shading: Shading,
    /// The node that was last searched for.
    pub found: Option<State>,
    /// The state that the Analysis and Hitting views are about, and that the Matrix view's cursor leads to.
    pub selected: State,
    pub stops: StopTexts,
    /// In continuous time, a moment between two ticks, and the step of the clock that it follows.
    pub moment: Option<(u64, f64)>,
}

/// Where the Hitting view's walkers stop, as it was typed, so that a condition follows a turned parameter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StopTexts {
    /// If there are none, the view chooses.
    pub targets: Vec<String>,
    pub avoided: Vec<String>,
}

/// What the colour of a node stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    #[default]
    Trail,
    Degree,
    Community,
    Visits,
    Probability,
    LongRun,
    Slowest,
}

impl Shading {
    pub fn next(self) -> Self {
        match self {
            Self::Trail => Self::Degree,
            Self::Degree => Self::Community,
            Self::Community => Self::Visits,
            Self::Visits => Self::Probability,
            Self::Probability => Self::LongRun,
            Self::LongRun => Self::Slowest,
            Self::Slowest => Self::Trail,
        }
    }
}

impl ScreenState {
    pub fn new(simulation: Simulation) -> Self {
        Self { simulation, earlier: None, node_layout: NodeLayout::default(), controls: Controls::default() }
    }

    /// Swaps in a changed simulation, and keeps the settings that still make sense. Gives the old one.
    pub fn replace(&mut self, simulation: Simulation) -> Simulation {
        let [old, new] =
            [&self.simulation, &simulation].map(|simulation| simulation.lanes.as_ref().map(Lanes::chain));
        let positions = |simulation: &Simulation| {
            simulation.scenario().finite().map(|finite| finite.positions.clone()).ok()
        };
        if positions(&self.simulation) != positions(&simulation)
            || !old.zip(new).is_some_and(|(old, new)| {
                Arc::ptr_eq(old.links(), new.links()) || old.links().has_same_arcs(new.links())
            })
        {
            self.node_layout = NodeLayout::default();
        }
        if old.map(|chain| chain.len()) != new.map(|chain| chain.len()) {
            (self.controls.found, self.controls.selected) = Default::default();
        }
        self.controls.steering = None;
        std::mem::replace(&mut self.simulation, simulation)
    }

    /// The time between two steps of the clock, if the model runs in continuous time.
    pub fn tick(&self) -> Option<f64> {
        self.simulation
            .scenario()
            .finite()
            .ok()
            .filter(|finite| finite.rates.is_some())
            .map(|finite| finite.tick)
    }

    /// Where the clock is, in continuous time.
    pub fn time(&self) -> Option<f64> {
        let (step, tick) = (self.simulation.step(), self.tick()?);
        Some(
            self.controls
                .moment
                .filter(|moment| moment.0 == step)
                .map_or(step as f64 * tick, |moment| moment.1),
        )
    }

    pub fn refresh_earlier(&mut self, jobs: &mut Jobs) {
        if let Some(lanes) = self.earlier.as_mut().and_then(|earlier| earlier.lanes.as_mut()) {
            lanes.iter_mut().for_each(|lane| lane.find_long_run(jobs));
        }
    }

    /// The place in the walker's row of the link to `state`.
    pub fn segment_to(&self, state: State) -> Option<usize> {
        let lane = self.settled_lane()?;
        lane.chain().segments(lane.trail().here()).position(|segment| segment.to == Move::To(state))
    }

    /// The first lane, once its walker has caught up with the clock.
    pub fn settled_lane(&self) -> Option<&Lane> {
        self.simulation.first_lane().filter(|lane| lane.walk.step() == self.simulation.step())
    }

    /// The segment of the walker's row that is picked.
    pub fn picked(&self) -> Option<Segment> {
        let lane = self.settled_lane()?;
        lane.chain().segments(lane.trail().here()).nth(self.controls.steering?)
    }

    pub fn pick_next(&mut self, direction: Direction) {
        let Some(lane) = self.settled_lane() else { return };
        let count = lane.chain().segments(lane.trail().here()).count();
        let first = if direction == Direction::More { 0 } else { count - 1 };
        self.controls.steering =
            Some(self.controls.steering.map_or(first, |place| direction.cycle(place, count)));
    }

    /// The step along the picked segment.
    pub fn picked_step(&self) -> Option<Steer> {
        let chance =
            Draws::new(self.simulation.scenario().seed, 0, Purpose::Step).at(self.simulation.step() + 1);
        Some(Steer::along(self.settled_lane()?.trail().here(), &self.picked()?, chance))
    }
}
