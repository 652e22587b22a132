//! What drawing may read.

use super::display_options::DisplayOptions;
use super::keys::{self, Hint};
use super::lesson::Lesson;
use super::screen_state::ScreenState;
use super::targets::Targets;
use super::views::View;
use crate::sim::{Missing, Reading};
use crate::words::{Language, numbers};

/// Everything that drawing may read.
#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub screen: &'a ScreenState,
    pub display: DisplayOptions,
    pub words: Language,
    /// The answers are withheld.
    pub hidden: bool,
    /// The user has hidden the answers so that a class can guess. Whatever converges to the long run is
    /// then withheld too.
    pub is_polling: bool,
    /// A lab's question is open, so what could be read off as its answer is withheld too.
    pub is_asking: bool,
    /// The first screen asks the scenario's question, so the long run waits for the first step.
    pub is_guessing: bool,
    /// A lab's page or the editor is on the screen too, and says what to do.
    pub is_guided: bool,
    pub playing: bool,
    pub view: &'a dyn View,
    pub lesson: Option<&'a Lesson>,
    pub targets: &'a Targets,
}

impl DrawContext<'_> {
    /// A hint's keys, and the words for what they do.
    pub fn key_hint(&self, hint: &Hint) -> (String, String) {
        (keys::label(hint.actions, self.display.ascii), (hint.label)(self.words))
    }

    /// What the screen calls the state of this name.
    pub fn label<'n>(&'n self, name: &'n str) -> &'n str {
        self.screen.simulation.scenario().labels.get(name).map_or(name, |label| self.words.pick(label))
    }

    /// A value that would give an answer away.
    pub fn answer<T>(&self, reading: Reading<T>) -> Reading<T> {
        if self.hidden { Err(self.withheld_reason()) } else { reading }
    }

    /// Whether the walker's states are themselves an answer that is withheld, as a hidden model's are.
    pub fn hides_states(&self) -> bool {
        self.hidden && self.screen.simulation.scenario().finite().is_ok_and(|finite| finite.hidden.is_some())
    }

    /// Why the answers are withheld.
    pub fn withheld_reason(&self) -> Missing {
        if self.is_asking { Missing::Asked } else { Missing::Withheld }
    }

    /// A remark that names the step of a part that is behind the clock. While playing, a small lag is
    /// normal and gets none.
    pub fn lag(&self, step: u64) -> Option<String> {
        let clock = self.screen.simulation.step();
        let allowed = if self.playing { clock / 2 + 1 } else { 0 };
        (step.abs_diff(clock) > allowed).then(|| self.words.lagging(&numbers::grouped(step)))
    }
}
