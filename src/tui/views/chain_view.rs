//! Views that need a chain's lanes, and the adaptor that hands the lanes to them.

use std::any::Any;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::view::View;
use crate::chain::State;
use crate::limits;
use crate::sim::{Jobs, Lanes};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint};
use crate::tui::overlay::Request;
use crate::tui::screen_state::ScreenState;
use crate::words::Language;

/// As [`View`], whose methods these mirror, but given the lanes.
pub trait ChainView: Sized + 'static {
    fn name(&self, words: Language) -> String;

    fn keep_settings(&mut self, _old: &Self) {}

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs);

    /// `walker` is where the first lane's walker is.
    fn act(&mut self, action: Action, walker: State, screen: &mut ScreenState) -> bool;

    fn request(&self, _action: Action) -> Option<Request> {
        None
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer);

    fn preview(&self, _context: &ChainContext, _area: Rect, _buffer: &mut Buffer) {}

    fn guide(&self, context: &ChainContext) -> Guide;

    fn hints(&self, lanes: &Lanes) -> Vec<Hint>;

    fn reached(&self, lanes: &Lanes, _clock: u64) -> u64 {
        lanes.first.walk.step()
    }

    fn last_step(&self) -> u64 {
        limits::STEPS
    }

    fn can_hide_the_walker(&self) -> bool {
        false
    }

    fn into_view(self) -> Box<dyn View> {
        Box::new(WithLanes(self))
    }
}

/// Without lanes it does nothing, though `views::of` makes one only for a simulation that has them.
struct WithLanes<V>(V);

impl<V: ChainView> View for WithLanes<V> {
    fn name(&self, words: Language) -> String {
        self.0.name(words)
    }

    fn keep_settings(&mut self, old: &dyn Any) {
        if let Some(Self(old)) = old.downcast_ref() {
            self.0.keep_settings(old);
        }
    }

    fn refresh(&mut self, screen: &mut ScreenState, jobs: &mut Jobs) {
        if let Some(mut context) = RefreshContext::of(screen) {
            self.0.refresh(&mut context, jobs);
        }
    }

    fn act(&mut self, action: Action, screen: &mut ScreenState) -> bool {
        let walker = screen.simulation.lanes.as_ref().map(|lanes| lanes.first.trail().here());
        walker.is_some_and(|walker| self.0.act(action, walker, screen))
    }

    fn request(&self, action: Action) -> Option<Request> {
        self.0.request(action)
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        if let Some(context) = ChainContext::of(context) {
            self.0.draw(&context, area, buffer);
        }
    }

    fn preview(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        if let Some(context) = ChainContext::of(context) {
            self.0.preview(&context, area, buffer);
        }
    }

    fn guide(&self, context: &DrawContext) -> Guide {
        ChainContext::of(context).map(|context| self.0.guide(&context)).unwrap_or_default()
    }

    fn hints(&self, screen: &ScreenState) -> Vec<Hint> {
        screen.simulation.lanes.as_ref().map_or_else(Vec::new, |lanes| self.0.hints(lanes))
    }

    fn reached(&self, screen: &ScreenState) -> u64 {
        let clock = screen.simulation.step();
        screen.simulation.lanes.as_ref().map_or(clock, |lanes| self.0.reached(lanes, clock))
    }

    fn last_step(&self) -> u64 {
        self.0.last_step()
    }

    fn can_hide_the_walker(&self) -> bool {
        self.0.can_hide_the_walker()
    }
}

/// The keys that every view with a walker shares.
pub fn act_on_walker(action: Action, screen: &mut ScreenState) -> bool {
    match action {
        Action::Steer(direction) => screen.pick_next(direction),
        Action::Crowd => screen.controls.crowd ^= true,
        _ => return false,
    }
    true
}

/// The keys that move the cursor through the states.
pub fn move_selection(action: Action, screen: &mut ScreenState) -> bool {
    let (Action::Steer(direction), Some(lanes)) = (action, &screen.simulation.lanes) else { return false };
    screen.controls.selected =
        State::new(direction.cycle(screen.controls.selected.index(), lanes.chain().len()));
    true
}
