//! Clicks and the wheel, which do what some keys would.

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::App;
use crate::chain::State;
use crate::tui::keys::{Action, Direction};
use crate::tui::targets::Target;

impl App {
    pub(super) fn take_mouse(&mut self, mouse: MouseEvent) {
        let under: Vec<Target> = self.frame().1.at(Position::new(mouse.column, mouse.row));
        let is_covered = self.overlay.is_some() && !self.is_editing();
        let mut under = under.into_iter().filter(|target| !is_covered || matches!(target, Target::Row(_)));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                if let Some(target) = under.next() {
                    self.click(target);
                }
            }
            MouseEventKind::ScrollUp => self.turn_wheel(Direction::Less, under),
            MouseEventKind::ScrollDown => self.turn_wheel(Direction::More, under),
            _ => {}
        }
    }

    fn click(&mut self, target: Target) {
        self.message = None;
        match target {
            Target::Act(action) => self.act(action),
            Target::View(place) if place != self.current => self.turn_to_view(place),
            Target::Row(0) => self.take_key(KeyCode::Enter.into()),
            Target::Row(offset) => {
                let arrow = if offset < 0 { KeyCode::Up } else { KeyCode::Down };
                (0..offset.unsigned_abs()).for_each(|_| self.take_key(arrow.into()));
            }
            Target::Node(state) => self.click_node(state),
            Target::Choice(choice) => self.click_lesson(Some(choice)),
            Target::Lesson(_) => self.click_lesson(None),
            Target::View(_) | Target::Picture | Target::List => {}
        }
    }

    fn click_lesson(&mut self, choice: Option<usize>) {
        if let Some(lesson) = &mut self.lesson {
            lesson.click(choice);
        }
    }

    /// The walker steps to a node that it can reach, in a view that steers. Any other node is lit.
    fn click_node(&mut self, state: State) {
        if let Some(place) = self.screen.segment_to(state) {
            self.act(Action::Steer(Direction::More));
            if let Some(steering) = &mut self.screen.controls.steering {
                *steering = place;
                return self.act(Action::Step(Direction::More));
            }
        }
        let controls = &mut self.screen.controls;
        (controls.found, controls.selected) = ((controls.found != Some(state)).then_some(state), state);
    }

    /// The wheel scrolls what scrolls, zooms a network, and elsewhere turns the clock.
    fn turn_wheel(&mut self, direction: Direction, mut under: impl Iterator<Item = Target>) {
        let action = under.find_map(|target| match target {
            Target::Lesson(_) => Some(Action::Scroll(direction)),
            Target::Picture => Some(Action::Zoom(direction.reversed())),
            Target::List => Some(Action::Steer(direction)),
            _ => None,
        });
        match (action, &self.overlay) {
            (None, Some(overlay)) if overlay.scrolls() => {
                self.take_key(if direction == Direction::More { KeyCode::Down } else { KeyCode::Up }.into());
            }
            (None, Some(_)) => {}
            _ => self.act(action.unwrap_or(Action::Step(direction))),
        }
    }
}
