//! What `,` and `.` turn: one of the parameters, or after them the model's own dial.

use ratatui::text::Span;

use super::keys::Direction;
use super::screen_state::ScreenState;
use super::theme;
use crate::problem::printable;
use crate::scenario::{Dial, Revision};

impl ScreenState {
    pub fn dials(&self) -> &[Dial] {
        self.simulation.scenario().finite().map_or(&[], |finite| &finite.scope.dials)
    }

    /// The number of things that can be turned.
    pub fn dial_count(&self) -> usize {
        let has_own = [true, false].iter().any(|&up| self.simulation.scenario().turn_dial(up).is_some());
        self.dials().len() + usize::from(has_own)
    }

    /// Until the user chooses, it is the first parameter whose author gave it a dial.
    fn dial_place(&self) -> usize {
        let chosen = self.controls.dial.filter(|&place| place < self.dial_count());
        chosen.or_else(|| self.dials().iter().position(|dial| dial.is_given)).unwrap_or(0)
    }

    /// The parameter on the dial. `None` if the model's own dial is.
    pub fn dial(&self) -> Option<&Dial> {
        self.dials().get(self.dial_place())
    }

    pub fn choose_next_dial(&mut self) {
        self.controls.dial = Some(Direction::More.cycle(self.dial_place(), self.dial_count()));
    }

    /// The next stop, if there is one that way.
    pub fn turn_dial(&self, direction: Direction) -> Option<Revision> {
        let (scenario, stops) = (self.simulation.scenario(), direction.sign());
        match self.dial() {
            Some(Dial { name, .. }) => {
                scenario.turned(name, stops).map(|_| Revision::Turn { parameter: name.clone(), stops })
            }
            None => scenario.turn_dial(direction == Direction::More),
        }
    }

    /// `p = 0.45` for each parameter that is not withheld, and whether that is the one on the dial.
    pub fn dial_labels(&self, is_withheld: impl Fn(&str) -> bool) -> Vec<(Span<'static>, bool)> {
        let Ok(finite) = self.simulation.scenario().finite() else { return Vec::new() };
        let current = self.dial();
        let label = |dial: &Dial| {
            let text =
                format!("{} = {}  ", printable(&dial.name), finite.scope.parameters.get(&dial.name)?.text());
            let is_current = current == Some(dial);
            Some((
                Span::styled(text, if is_current { theme::ACCENT.bold() } else { theme::MUTED }),
                is_current,
            ))
        };
        self.dials().iter().filter(|dial| !is_withheld(&dial.name)).filter_map(label).collect()
    }
}
