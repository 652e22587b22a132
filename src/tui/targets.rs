//! What the mouse can reach. Whatever draws a thing says where it is, so no layout is worked out twice.

use std::cell::RefCell;

use ratatui::layout::{Position, Rect};

use super::keys::Action;
use crate::chain::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Act(Action),
    /// A tab, by its place.
    View(usize),
    /// A row of an overlay's list, so far below the one that is selected.
    Row(isize),
    /// A view whose cursor moves up and down.
    List,
    /// A network that zooms.
    Picture,
    Node(State),
    Lesson(Scroll),
    Choice(usize),
}

/// How far a lab's page is scrolled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scroll {
    pub first: usize,
    /// The rows out of sight, above and below together.
    pub hidden_rows: usize,
}

impl Target {
    pub fn scroll(self) -> Option<Scroll> {
        if let Self::Lesson(scroll) = self { Some(scroll) } else { None }
    }
}

/// The areas of a frame that respond to the mouse, collected while it is drawn.
#[derive(Default)]
pub struct Targets(RefCell<Vec<(Rect, Target)>>);

impl Targets {
    pub fn add(&self, area: Rect, target: Target) {
        self.0.borrow_mut().push((area, target));
    }

    /// All that is under a cell, topmost first.
    pub fn at(self, cell: Position) -> Vec<Target> {
        self.0
            .into_inner()
            .into_iter()
            .rev()
            .filter(|(area, _)| area.contains(cell))
            .map(|entry| entry.1)
            .collect()
    }

    pub fn find_map<T>(self, read: impl Fn(Target) -> Option<T>) -> Option<T> {
        self.0.into_inner().into_iter().find_map(|entry| read(entry.1))
    }
}
