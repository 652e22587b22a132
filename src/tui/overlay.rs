//! What an overlay is, and what it or a view can ask of the app.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::context::DrawContext;
use super::draft::SaveMode;
use super::file_job::FileJob;
use super::guide::Guide;
use super::keys::{self, Action, hints};
use super::opening::Exit;
use super::screen_state::StopTexts;
use crate::chain::{State, Steer};
use crate::problem::Problem;
use crate::scenario::{Blank, Revision, Scenario};
use crate::sim::Jobs;
use crate::words::Language;

/// What an overlay or a view asks of the app.
pub enum Request {
    Act(Action),
    GoTo(u64),
    GoToTime(f64),
    Steer(Steer),
    Find(State),
    Stop(StopTexts),
    Revise(Revision),
    Open(PathBuf),
    /// Begin a model with these states, which is to be saved in a file if that is known.
    New(Blank, Vec<String>, Option<PathBuf>),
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
    /// Save the model under a name that was typed, and then perhaps leave.
    SaveAs(String, Option<Exit>),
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
    fn press(&mut self, key: KeyEvent) -> Reply;

    fn refresh(&mut self, _scenario: &Arc<Scenario>, _jobs: &mut Jobs) {}

    /// Gives `true` if it will show why the edit that it asked for could not be made.
    fn takes_refusal(&mut self, _problem: &Problem) -> bool {
        false
    }

    /// The rows that it takes at the foot of `body`, if it leaves the view in sight.
    fn dock(&self, _words: Language, _body: Rect) -> Option<u16> {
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

    /// Its reply to a pasted `text` of several cells, if it has a use for those.
    fn take_cells(&mut self, _text: &str) -> Option<Reply> {
        None
    }

    /// What the help says of it, if the help can be opened over it.
    fn guide(&self, _context: &DrawContext) -> Option<Guide> {
        None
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
        vec![context.key_hint(&hints::CLOSE), context.key_hint(&hints::QUIT)]
    }
}

/// For an overlay that only informs: any key closes it, and then does its usual work.
pub fn dismiss(key: KeyEvent) -> Reply {
    Reply::Close(
        keys::action(key).filter(|action| !matches!(action, Action::Help | Action::Close)).map(Request::Act),
    )
}
