//! The panels that views are made of. Each reads a [`super::stage::Scene`] and fills one area.

pub mod distance;
pub mod draw;
mod neighborhood;
pub mod network;
pub mod paths;
pub mod shares;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::keys::Action;
use super::stage::{Scene, Stage};
use crate::sim::Jobs;

/// A model as a picture with one lane's walker on it.
pub trait Picture {
    fn title(&self, scene: &Scene) -> String;

    fn refresh(&self, stage: &mut Stage, jobs: &mut Jobs);

    /// Gives `true` if the picture has a use for the action.
    fn act(&self, _action: Action, _stage: &mut Stage) -> bool {
        false
    }

    /// Gives a few words on what is shown, or left out.
    fn draw(&self, scene: &Scene, lane: usize, area: Rect, buffer: &mut Buffer) -> String;
}
