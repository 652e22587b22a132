//! Panels that open over the view and take the keys until they close.

mod chooser;
mod help;
mod picker;
mod prompt;
mod states;

use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

pub use self::chooser::Field;
pub use self::picker::Picker;
use super::errand::Errand;
use super::frame::spell;
use super::keys::{self, Action, hints};
use super::stage::{Scene, Stage};
use super::theme;
use super::widgets::{panel_with, paragraph, wrapped};
use crate::chain::{State, Steer};
use crate::formats::Problem;
use crate::scenario::Revision;
use crate::sim::Jobs;

/// What an overlay or a view asks of the app.
pub enum Request {
    Act(Action),
    GoTo(u64),
    Steer(Steer),
    Find(State),
    Revise(Revision),
    Open(PathBuf),
    Show(Box<dyn Overlay>),
    Run(Errand),
}

pub enum Reply {
    Stay,
    /// Stay open, and ask.
    Ask(Request),
    Close(Option<Request>),
}

pub trait Overlay {
    fn press(&mut self, key: KeyEvent, stage: &Stage) -> Reply;

    fn refresh(&mut self, _jobs: &mut Jobs) {}

    /// The time between calls of [`Self::tick`], while it keeps time.
    fn tick_period(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _passed: Duration) {}

    fn draw(&self, scene: &Scene, area: Rect, buffer: &mut Buffer);

    /// Keys and what they do, for the footer.
    fn hints(&self, scene: &Scene) -> Vec<(String, String)> {
        vec![spell(&hints::CLOSE, scene), spell(&hints::QUIT, scene)]
    }
}

/// The overlay that an action opens, if it has one for this model.
pub fn for_action(action: Action, stage: &Stage) -> Option<Box<dyn Overlay>> {
    let has_lanes = !stage.simulation.lanes.is_empty();
    Some(match action {
        Action::Help => Box::new(help::Help),
        Action::Open => Box::new(Picker::new(None)),
        Action::GoTo => Box::new(prompt::Prompt::for_step()),
        Action::TypeDraw if has_lanes => Box::new(prompt::Prompt::for_draw()),
        Action::Starts if has_lanes => Box::new(states::Starts::new(stage)),
        Action::Find if has_lanes => Box::new(states::Finder::new(stage)),
        _ => return None,
    })
}

/// A frame in the middle of `area`, marked as having the focus. The sizes are those of its inside.
pub fn dialog(title: &str, (width, height): (u16, u16), area: Rect, buffer: &mut Buffer) -> Rect {
    let frame = area
        .centered(Constraint::Length(width.saturating_add(4)), Constraint::Length(height.saturating_add(2)));
    let inner = panel_with(title, theme::ACCENT.bold(), Line::default(), frame, buffer);
    let body = frame.inner(ratatui::layout::Margin::new(1, 1));
    for position in frame.positions().filter(|&position| !body.contains(position)) {
        buffer[position].set_style(theme::ACCENT);
    }
    inner
}

/// For an overlay that only informs: any key closes it, and then does its usual work.
fn dismiss(key: KeyEvent) -> Reply {
    Reply::Close(
        keys::action(key).filter(|action| !matches!(action, Action::Help | Action::Close)).map(Request::Act),
    )
}

/// Why something could not be opened or changed.
pub struct Report(pub Problem);

impl Overlay for Report {
    fn press(&mut self, key: KeyEvent, _: &Stage) -> Reply {
        dismiss(key)
    }

    fn draw(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let (text, width) = (self.0.to_string(), area.width.saturating_sub(6).min(100));
        let inner =
            dialog(&scene.words.problem_title(), (width, wrapped(&text, width).len() as u16), area, buffer);
        paragraph(&text, theme::BAD, inner, buffer);
    }
}
