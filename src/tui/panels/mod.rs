//! The panels that views are made of. Each reads a draw context and fills one area.

pub mod arrivals;
pub mod board;
pub mod degrees;
pub mod distance;
pub mod equation;
pub mod fractions;
pub mod grid;
pub mod line;
pub mod metropolis;
pub mod network;
mod overview;
pub mod paths;
pub mod ranking;
pub mod shape;
pub mod shares;
pub mod step;
pub mod value;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::chain_context::{ChainContext, RefreshContext};
use super::context::DrawContext;
use super::keys::{Action, Hint};
use super::screen_state::{Controls, ScreenState, Shading};
use super::widgets::{Plot, aside, centered, clipped, panel};
use crate::chain::{Chain, State};
use crate::sim::{Jobs, Lane, Reading};
use crate::words::Language;

/// A model as a picture with one lane's walker on it.
pub trait Picture {
    fn title(&self, context: &ChainContext) -> String;

    /// How to read it, for the help.
    fn guide(&self, words: Language) -> String;

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs);

    /// Gives `true` if the picture has a use for the action. `walker` is where the first lane's walker is.
    fn act(&self, _action: Action, _walker: State, _screen: &mut ScreenState) -> bool {
        false
    }

    /// Gives a few words on what is shown, or left out.
    fn draw(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> String;

    /// The keys that it has a use for, most useful first.
    fn hints(&self, _chain: &Chain) -> Vec<Hint> {
        Vec::new()
    }

    /// Says that every lane will be drawn, side by side.
    fn compare_lanes(&mut self) {}

    /// Whether it shows a distribution itself, and so needs no bars beside it in a lane.
    fn fills_lane(&self) -> bool {
        false
    }

    /// Whether it reads each lane's visits.
    fn shows_visits(&self, controls: &Controls) -> bool {
        controls.shading == Shading::Visits
    }

    /// Draws the model's own panel in place of the bars, or gives `false`.
    fn draw_side(&self, _context: &ChainContext, _area: Rect, _buffer: &mut Buffer) -> bool {
        false
    }

    /// Draws the model's own account of the last step in place of the draw, or gives `false`.
    fn draw_step(&self, _context: &ChainContext, _area: Rect, _buffer: &mut Buffer) -> bool {
        false
    }
}

/// The picture's part of `area` and the side panel's, which a narrow screen goes without.
pub fn split_side(area: Rect, wanted: u16) -> [Rect; 2] {
    let side = if area.width < 60 { 0 } else { wanted.max(area.width / 3).clamp(30, area.width / 2) };
    area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(side)]))
}

/// The first lane's picture, with its remarks in the frame.
pub fn picture_panel(picture: &dyn Picture, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
    let remark =
        picture.draw(context, context.first_lane(), panel(&picture.title(context), area, buffer), buffer);
    aside(clipped(&remark, usize::from(area.width).saturating_sub(4)), area, buffer);
}

/// A plot and its key in a panel, or the reason that there is none.
pub fn plot_panel<'a>(
    title: &str,
    key: impl Into<Line<'a>>,
    plot: Reading<Plot>,
    context: &DrawContext,
    area: Rect,
    buffer: &mut Buffer,
) {
    let inner = panel(title, area, buffer);
    let Some(plot) = ready(plot, context, inner, buffer) else { return };
    plot.render(inner, buffer);
    aside(key, area, buffer);
}

/// The value, if there is one to draw. Otherwise `area` says why there is not.
pub fn ready<T>(reading: Reading<T>, context: &DrawContext, area: Rect, buffer: &mut Buffer) -> Option<T> {
    reading.inspect_err(|&reason| centered(&context.words.missing(reason), area, buffer)).ok()
}
