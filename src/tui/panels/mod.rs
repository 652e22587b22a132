//! The panels that views are made of. Each reads a [`super::stage::Scene`] and fills one area.

pub mod board;
pub mod degrees;
pub mod distance;
pub mod draw;
pub mod metropolis;
mod neighborhood;
pub mod network;
pub mod paths;
pub mod ranking;
pub mod shares;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keys::Action;
use super::stage::{Scene, Shading, Stage};
use super::theme;
use super::widgets::{Plot, centered, panel_with};
use crate::sim::{Jobs, Reading};

/// A model as a picture with one lane's walker on it.
pub trait Picture {
    fn title(&self, scene: &Scene) -> String;

    fn refresh(&mut self, stage: &mut Stage, jobs: &mut Jobs);

    /// Gives `true` if the picture has a use for the action.
    fn act(&self, _action: Action, _stage: &mut Stage) -> bool {
        false
    }

    /// Gives a few words on what is shown, or left out.
    fn draw(&self, scene: &Scene, lane: usize, area: Rect, buffer: &mut Buffer) -> String;

    /// Whether it shows a distribution itself, and so needs no bars beside it in a lane.
    fn fills_lane(&self) -> bool {
        false
    }

    /// Whether it reads each lane's visits.
    fn shows_visits(&self, stage: &Stage) -> bool {
        stage.controls.shading == Shading::Visits
    }

    /// Draws the model's own panel in place of the bars, or gives `false`.
    fn draw_side(&self, _scene: &Scene, _area: Rect, _buffer: &mut Buffer) -> bool {
        false
    }

    /// Draws the model's own account of the last step in place of the draw, or gives `false`.
    fn draw_step(&self, _scene: &Scene, _area: Rect, _buffer: &mut Buffer) -> bool {
        false
    }
}

/// A plot in a panel, or the reason that there is none.
pub fn plot_panel(
    title: &str,
    remark: Line,
    plot: Reading<Plot>,
    scene: &Scene,
    area: Rect,
    buffer: &mut Buffer,
) {
    let inner = panel_with(title, theme::STRONG, remark, area, buffer);
    match plot {
        Ok(plot) => plot.render(inner, buffer),
        Err(reason) => centered(&scene.words.missing(reason), inner, buffer),
    }
}
