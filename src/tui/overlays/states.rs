//! Choosing states by name: a node to find, or the lanes' starts.

use std::borrow::Cow;
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::chooser::{Chooser, list_hints};
use crate::chain::{Names, State};
use crate::problem::printable;
use crate::scenario::{Origin, Revision};
use crate::sim::Lanes;
use crate::tui::context::DrawContext;
use crate::tui::keys::Direction;
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::theme;
use crate::tui::widgets::dialog;
use crate::tui::widgets::put;

/// Every state, with the one called `typed` first, so that it is listed however many others match.
fn named<'a>(names: &'a Names, typed: &str) -> impl Iterator<Item = (State, Cow<'a, str>)> + use<'a> {
    let exact = names.find(typed.trim());
    exact
        .into_iter()
        .chain(State::all(names.len()).filter(move |&state| Some(state) != exact))
        .map(|state| (state, names.name(state)))
}

pub struct Finder {
    names: Arc<Names>,
    chooser: Chooser<State>,
}

impl Finder {
    pub fn new(lanes: &Lanes) -> Self {
        let (names, mut chooser) = (lanes.chain().names().clone(), Chooser::default());
        chooser.offer(named(&names, ""));
        Self { names, chooser }
    }
}

impl Overlay for Finder {
    fn takes_text(&self, _: &str) -> bool {
        true
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        match key.code {
            KeyCode::Esc => return Reply::Close(None),
            KeyCode::Enter => return Reply::Close(self.chooser.selected().copied().map(Request::Find)),
            _ if self.chooser.press(key) => self.chooser.offer(named(&self.names, self.chooser.field.text())),
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        self.chooser.draw(context, dialog(&context.words.find_title(), (36, 12), area, buffer), buffer);
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        list_hints(context)
    }
}

/// Enter sets one lane's start and goes on to the next. After the last, all take effect.
pub struct Starts {
    names: Arc<Names>,
    starts: Vec<Origin>,
    /// One past the last lane is a new one.
    lane: usize,
    /// `None` is no lane.
    chooser: Chooser<Option<Origin>>,
}

impl Starts {
    pub fn new(lanes: &Lanes) -> Self {
        let starts = lanes.iter().map(|lane| lane.origin.clone()).collect();
        let mut overlay =
            Self { names: lanes.chain().names().clone(), starts, lane: 0, chooser: Chooser::default() };
        overlay.turn_to(0);
        overlay
    }

    fn turn_to(&mut self, lane: usize) {
        (self.lane, self.chooser) = (lane, Chooser::default());
        self.offer();
        self.chooser.select(|start| start.as_ref() == self.starts.get(lane));
    }

    fn offer(&mut self) {
        let present = self
            .starts
            .get(self.lane)
            .filter(|start| matches!(start, Origin::Mixture(_)))
            .map(|start| (Some(start.clone()), "mixture"));
        let others = [(Some(Origin::Uniform), "uniform"), (Some(Origin::Stationary), "stationary")];
        let others = (self.lane >= 2).then_some((None, "-")).into_iter().chain(present).chain(others);
        let states = named(&self.names, self.chooser.field.text())
            .map(|(state, name)| (Some(Origin::State(state)), name));
        let others: Vec<_> = others.map(|(start, label)| (start, Cow::from(format!("({label})")))).collect();
        // While a name is being typed, its states come before the special starts.
        match self.chooser.field.text().is_empty() {
            true => self.chooser.offer(others.into_iter().chain(states)),
            false => self.chooser.offer(states.chain(others)),
        }
    }

    /// Keeps the selection as this lane's start. Gives the place of the next lane.
    fn keep(&mut self) -> usize {
        let Some(choice) = self.chooser.selected().cloned() else { return self.lane };
        let next = self.lane + usize::from(choice.is_some());
        self.starts.splice(self.lane..self.starts.len().min(self.lane + 1), choice);
        next
    }
}

impl Overlay for Starts {
    fn takes_text(&self, _: &str) -> bool {
        true
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        match key.code {
            KeyCode::Esc => return Reply::Close(None),
            KeyCode::Enter => match self.keep() {
                next if next >= self.starts.len() => {
                    return Reply::Close(Some(Request::Revise(Revision::Starts(self.starts.clone()))));
                }
                next => self.turn_to(next),
            },
            KeyCode::Tab | KeyCode::BackTab => {
                self.keep();
                let direction = if key.code == KeyCode::Tab { Direction::More } else { Direction::Less };
                self.turn_to(direction.cycle(self.lane, Lanes::MOST.min(self.starts.len() + 1)));
            }
            _ if self.chooser.press(key) => self.offer(),
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let inner = dialog(&context.words.starts_title(), (52, 12), area, buffer);
        let [lanes, list] = inner.layout(&Layout::horizontal([Constraint::Fill(1); 2]).spacing(2));
        for lane in 0..Lanes::MOST.min(self.starts.len() + 1) {
            let name = self
                .starts
                .get(lane)
                .map_or_else(|| context.words.no_lane(), |start| context.words.origin(start, &self.names));
            let style = if lane == self.lane { theme::walker(lane) } else { theme::lane(lane) };
            put(&format!(" {}  {} ", lane + 1, printable(&name)), style, (0, 1 + 2 * lane), lanes, buffer);
        }
        self.chooser.draw(context, list, buffer);
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        let mut hints = list_hints(context);
        hints.insert(2, ("Tab".to_owned(), context.words.hint_lane()));
        hints
    }
}
