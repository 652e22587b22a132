//! Panels that open over the view and take the keys until they close.

mod chooser;
mod confirmation;
mod editor;
mod field;
mod help;
mod picker;
mod preview;
mod prompt;
mod readings;
mod states;

use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};

pub use self::confirmation::Confirmation;
pub use self::field::Field;
pub use self::picker::Picker;
pub use self::prompt::Prompt;
pub use self::readings::Readings;
use super::app::Exit;
use super::draft::SaveMode;
use super::file_job::FileJob;
use super::frame::spell;
use super::keys::{self, Action, hints};
use super::screen_state::{DrawContext, ScreenState};
use super::theme;
use super::widgets::{focus_panel, paragraph, wrapped};
use crate::chain::{State, Steer};
use crate::problem::Problem;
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
    Run(FileJob),
    /// Keep a lab's answers under this name.
    Enrol(String),
    /// Carry on with the answers in a file that exists, or else ask for another name.
    Resume(bool),
    /// Turn to the page of an answer that is typed and not committed.
    ShowTyped,
    /// Drop the answers that are typed and not committed, and go on leaving.
    DropTyped(Exit),
    /// Save the edits, and then perhaps leave.
    Save(SaveMode, Option<Exit>),
    /// Leave, whatever is unsaved.
    Leave(Exit),
}

pub enum Reply {
    Stay,
    /// Stay open, and ask.
    Ask(Request),
    Close(Option<Request>),
}

pub trait Overlay {
    fn press(&mut self, key: KeyEvent, screen: &ScreenState) -> Reply;

    fn refresh(&mut self, _stage: &ScreenState, _jobs: &mut Jobs) {}

    /// The rows that it takes at the foot of `body`, if it leaves the view in sight.
    fn dock(&self, _stage: &ScreenState, _body: Rect) -> Option<u16> {
        None
    }

    /// Whether it is part of the way through a change, so that the model is not yet what the user means.
    fn is_midway(&self) -> bool {
        false
    }

    /// Whether the wheel may press its up and down keys.
    fn scrolls(&self) -> bool {
        true
    }

    /// Whether `text`, if it were typed now, would all go into a field.
    fn takes_text(&self, _text: &str) -> bool {
        false
    }

    /// Whether even Ctrl-C and Ctrl-Z are its own.
    fn takes_every_key(&self) -> bool {
        false
    }

    /// The time between calls of [`Self::tick`], while it keeps time.
    fn tick_period(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _passed: Duration) {}

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer);

    /// Keys and what they do, for the footer.
    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        vec![spell(&hints::CLOSE, context), spell(&hints::QUIT, context)]
    }
}

/// The overlay that an action opens, if it has one for this model.
pub fn for_action(action: Action, screen: &ScreenState) -> Option<Box<dyn Overlay>> {
    let has_lanes = !screen.simulation.lanes.is_empty();
    Some(match action {
        Action::Help => Box::new(help::Help),
        Action::Edit => Box::new(editor::Editor::new(screen)),
        Action::Open => Box::new(Picker::new(None)),
        Action::GoTo => Box::new(prompt::Prompt::for_step()),
        Action::TypeDraw if has_lanes => Box::new(prompt::Prompt::for_draw()),
        Action::Starts if has_lanes => Box::new(states::Starts::new(screen)),
        Action::Find if has_lanes => Box::new(states::Finder::new(screen)),
        _ => return None,
    })
}

/// A frame in the middle of `area`, marked as having the focus. The sizes are those of its inside.
pub fn dialog(title: &str, (width, height): (u16, u16), area: Rect, buffer: &mut Buffer) -> Rect {
    let frame = area
        .centered(Constraint::Length(width.saturating_add(4)), Constraint::Length(height.saturating_add(2)));
    focus_panel(title, frame, buffer)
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
    fn scrolls(&self) -> bool {
        false
    }

    fn press(&mut self, key: KeyEvent, _: &ScreenState) -> Reply {
        dismiss(key)
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (text, width) = (self.0.to_string(), area.width.saturating_sub(6).min(100));
        let inner =
            dialog(&context.words.problem_title(), (width, wrapped(&text, width).len() as u16), area, buffer);
        paragraph(&text, theme::BAD, inner, buffer);
    }
}
