//! What drawing may read.

use super::display_options::DisplayOptions;
use super::keys::{self, Hint};
use super::screen_state::ScreenState;
use super::targets::Targets;
use crate::chain::State;
use crate::clock::{Draw, Draws, Purpose};
use crate::problem::printable;
use crate::scenario::Origin;
use crate::sim::{Lane, LongRun, Missing, Reading};
use crate::words::{Language, numbers};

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

    /// A hint's keys, and the words for what they do.
    pub fn key_hint(&self, (actions, phrase): &Hint) -> (String, String) {
        (keys::label(actions, self.display.ascii), phrase(self.words))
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
