//! What every view shares: the simulation, and the settings that outlive a change of view.

use std::sync::Arc;

use super::display_options::DisplayOptions;
use super::keys::Direction;
use super::node_layout::{Camera, NodeLayout};
use super::overlays::Request;
use super::targets::Targets;
use crate::chain::{Move, Segment, State, Steer};
use crate::clock::{Draw, Draws, Purpose};
use crate::problem::printable;
use crate::scenario::Origin;
use crate::sim::{Jobs, Lane, LongRun, Missing, Reading, Simulation};
use crate::words::{Language, numbers};

pub struct ScreenState {
    pub simulation: Simulation,
    /// The simulation before the edits, to compare with.
    pub earlier: Option<Simulation>,
    pub node_layout: NodeLayout,
    pub controls: Controls,
    /// What a view asks of the app, in answer to a key.
    pub request: Option<Request>,
}

#[derive(Default)]
pub struct Controls {
    /// While steering, the place in the walker's row of the segment that is picked.
    pub steering: Option<usize>,
    pub crowd: bool,
    pub camera: Camera,
    pub shading: Shading,
    /// The node that was last searched for.
    pub found: Option<State>,
    /// The cursor in a matrix: from one state to another. The second is also the Analysis view's.
    pub cell: (State, State),
    /// Matrices are shown the other way from how the author wrote them.
    pub flipped: bool,
    /// The stage of a matrix's making that is on show.
    pub form: usize,
    pub log_degrees: bool,
    /// A growing network is compared with one of another rule, and not just of another seed.
    pub rival: bool,
    /// What a hidden model infers from its symbols is left for the class to guess.
    pub hides_guesses: bool,
}

/// What the colour of a node stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    #[default]
    Trail,
    Degree,
    Visits,
    Probability,
    LongRun,
}

impl Shading {
    pub fn next(self) -> Self {
        match self {
            Self::Trail => Self::Degree,
            Self::Degree => Self::Visits,
            Self::Visits => Self::Probability,
            Self::Probability => Self::LongRun,
            Self::LongRun => Self::Trail,
        }
    }
}

impl ScreenState {
    pub fn new(simulation: Simulation) -> Self {
        Self {
            simulation,
            earlier: None,
            node_layout: NodeLayout::default(),
            controls: Controls::default(),
            request: None,
        }
    }

    /// Swaps in a changed simulation, and keeps the settings that still make sense. Gives the old one.
    pub fn replace(&mut self, simulation: Simulation) -> Simulation {
        let [old, new] =
            [&self.simulation, &simulation].map(|simulation| simulation.scenario().chain.as_ref());
        if !old.zip(new).is_some_and(|(old, new)| Arc::ptr_eq(old.links(), new.links())) {
            self.node_layout = NodeLayout::default();
        }
        if old.map(|chain| chain.len()) != new.map(|chain| chain.len()) {
            (self.controls.found, self.controls.cell) = Default::default();
        }
        self.controls.steering = None;
        std::mem::replace(&mut self.simulation, simulation)
    }

    pub fn refresh_earlier(&mut self, jobs: &mut Jobs) {
        self.earlier
            .iter_mut()
            .flat_map(|earlier| &mut earlier.lanes)
            .for_each(|lane| lane.find_long_run(jobs));
    }

    /// The place in the walker's row of the link to `state`.
    pub fn segment_to(&self, state: State) -> Option<usize> {
        let lane = self.settled_leader()?;
        lane.chain().segments(lane.trail().here()).position(|segment| segment.to == Move::To(state))
    }

    /// The first lane, once its walker has caught up with the clock.
    fn settled_leader(&self) -> Option<&Lane> {
        self.simulation.lanes.first().filter(|lane| lane.walk.step() == self.simulation.step())
    }

    /// The segment of the walker's row that is picked.
    pub fn picked(&self) -> Option<Segment> {
        let lane = self.settled_leader()?;
        lane.chain().segments(lane.trail().here()).nth(self.controls.steering?)
    }

    pub fn pick_next(&mut self, direction: Direction) {
        let Some(lane) = self.settled_leader() else { return };
        let count = lane.chain().segments(lane.trail().here()).count();
        let first = if direction == Direction::More { 0 } else { count - 1 };
        self.controls.steering =
            Some(self.controls.steering.map_or(first, |place| direction.cycle(place, count)));
    }

    /// The step along the picked segment.
    pub fn picked_step(&self) -> Option<Steer> {
        let chance =
            Draws::new(self.simulation.scenario().seed, 0, Purpose::Step).at(self.simulation.step() + 1);
        Some(Steer::along(self.settled_leader()?.trail().here(), &self.picked()?, chance))
    }
}

const ROUGH_STEPS: u64 = 50;

/// Everything that drawing may read.
#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub screen: &'a ScreenState,
    pub display: DisplayOptions,
    pub words: Language,
    /// The answers are withheld.
    pub hidden: bool,
    /// The user has hidden them, for a room to guess. Then whatever converges to the long run is withheld too.
    pub is_polling: bool,
    /// A lab's question is open, so what could be read off as its answer is withheld too.
    pub is_asking: bool,
    /// A lab's page or the editor is on the screen too, and says what to do.
    pub is_guided: bool,
    pub playing: bool,
    pub targets: &'a Targets,
}

impl<'a> DrawContext<'a> {
    /// Views that read lanes exist only where there are at least two.
    pub fn lane(&self, index: usize) -> &'a Lane {
        &self.screen.simulation.lanes[index]
    }

    pub fn name(&self, state: State) -> String {
        printable(&self.lane(0).chain().names().name(state)).into_owned()
    }

    pub fn start_name(&self, lane: usize) -> String {
        printable(&self.words.origin(&self.lane(lane).origin, self.lane(lane).chain().names())).into_owned()
    }

    /// The draw that explains what else happened in the first lane's last step.
    pub fn detail(&self) -> Draw {
        Draws::new(self.screen.simulation.scenario().seed, 0, Purpose::Detail).at(self.lane(0).walk.step())
    }

    /// A value that would give an answer away.
    pub fn answer<T>(&self, reading: Reading<T>) -> Reading<T> {
        if self.hidden { Err(self.withheld_reason()) } else { reading }
    }

    /// Whether the walker's states are themselves an answer that is withheld, as a hidden model's are.
    pub fn hides_states(&self) -> bool {
        self.hidden && self.screen.simulation.scenario().hidden.is_some()
    }

    /// Why the answers are withheld.
    pub fn withheld_reason(&self) -> Missing {
        if self.is_asking { Missing::Asked } else { Missing::Withheld }
    }

    pub fn long_run(&self, lane: usize) -> Reading<&'a LongRun> {
        self.answer(self.lane(lane).long_run())
    }

    /// A state's long-run share before the edits.
    pub fn earlier_share(&self, lane: usize, state: State) -> Option<f64> {
        let earlier = self.screen.earlier.as_ref()?.lanes.get(lane)?;
        let same = earlier.chain().names().find(&self.lane(lane).chain().names().name(state))?;
        Some(self.answer(earlier.long_run()).ok()?.shares[same.index()])
    }

    /// Whether a lane's exact distribution is withheld. One step from a state is only a row of the matrix.
    pub fn masks_distribution(&self, lane: usize) -> bool {
        let own = self.lane(lane);
        let step = own.exact.step().max(self.screen.simulation.step());
        self.is_asking || (self.is_polling && (step > 1 || !matches!(own.origin, Origin::State(_))))
    }

    /// Whether the shares of a lane's visits are withheld. Those of a short walk are too rough to be the answer.
    pub fn masks_visits(&self, lane: usize) -> bool {
        self.is_asking || (self.is_polling && self.lane(lane).visits.step() > ROUGH_STEPS)
    }

    /// The exact chance of being in a state now, unless that is withheld.
    pub fn chance(&self, lane: usize, state: State) -> Option<f64> {
        (!self.masks_distribution(lane)).then(|| self.lane(lane).distribution()[state.index()])
    }

    /// Names the step of a part that is behind the clock. While playing, a small lag passes unsaid.
    pub fn lag(&self, step: u64) -> Option<String> {
        let clock = self.screen.simulation.step();
        let allowed = if self.playing { clock / 2 + 1 } else { 0 };
        (step.abs_diff(clock) > allowed).then(|| self.words.lagging(&numbers::grouped(step)))
    }
}
