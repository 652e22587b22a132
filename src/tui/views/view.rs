//! What the app needs of a view.

use std::any::Any;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::limits;
use crate::sim::Jobs;
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint};
use crate::tui::overlay::Request;
use crate::tui::record::{self, Record};
use crate::tui::screen_state::ScreenState;
use crate::words::Language;

/// One tab. It owns the values that only it needs, and is made anew when the simulation changes.
pub trait View: Any {
    fn name(&self, words: Language) -> String;

    /// Copies the settings that the user chose in `old`, if that is a view of the same type.
    fn keep_settings(&mut self, _old: &dyn Any) {}

    /// Asks for all that [`Self::draw`] reads.
    fn refresh(&mut self, screen: &mut ScreenState, jobs: &mut Jobs);

    /// Gives `true` if the view has its own use for the action.
    fn act(&mut self, _action: Action, _screen: &mut ScreenState) -> bool {
        false
    }

    /// What the view asks of the app for this action. If it asks anything, [`Self::act`] is not called.
    fn request(&self, _action: Action) -> Option<Request> {
        None
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer);

    /// Its main picture alone, for the picker.
    fn preview(&self, _context: &DrawContext, _area: Rect, _buffer: &mut Buffer) {}

    /// How to read it, for the help.
    fn guide(&self, context: &DrawContext) -> Guide;

    /// Its most useful keys first.
    fn hints(&self, screen: &ScreenState) -> Vec<Hint>;

    /// The step that is on show, which trails the clock during a long seek.
    fn reached(&self, screen: &ScreenState) -> u64 {
        screen.simulation.first_lane().map_or(screen.simulation.step(), |lane| lane.walk.step())
    }

    fn last_step(&self) -> u64 {
        limits::STEPS
    }

    /// The run so far, as CSV.
    fn record(&self, context: &DrawContext) -> Option<Record> {
        record::of_lanes(context)
    }

    /// Whether it keeps a hidden model's states from view while the answers are withheld.
    fn can_hide_the_walker(&self) -> bool {
        false
    }
}
