//! A model that is loaded in the background, to be looked at before it is opened.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::problem::{Problem, Result};
use crate::scenario::Scenario;
use crate::sim::{Jobs, Pending, Simulation};
use crate::tui::context::DrawContext;
use crate::tui::opening::Opening;
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::views::{self, View};
use crate::tui::widgets::{centered, paragraph};

const LARGEST_FILE: u64 = 2 << 20;

pub enum Preview {
    /// The job gives `None` for a file that is too large to read on a glance.
    Loading(Pending<Option<Result<Simulation>>>),
    Ready(Box<ScreenState>, Box<dyn View>),
    Large,
    Failed(Problem),
}

impl Preview {
    pub fn of(opening: Opening, jobs: &mut Jobs) -> Self {
        Self::Loading(jobs.start(opening.cost(), move |progress| {
            let is_large = opening.path.metadata().is_ok_and(|file| file.len() > LARGEST_FILE);
            (!is_large).then(|| Ok(Simulation::new(opening.load()?.into(), progress)?))
        }))
    }

    pub fn refresh(&mut self, jobs: &mut Jobs) {
        if let Self::Loading(pending) = self
            && let Some(loaded) = pending.take()
        {
            *self = match loaded {
                Some(Ok(simulation)) => {
                    let view = views::of(&simulation).swap_remove(0);
                    Self::Ready(Box::new(ScreenState::new(simulation)), view)
                }
                Some(Err(problem)) => Self::Failed(problem),
                None => Self::Large,
            };
        }
        if let Self::Ready(screen, view) = self {
            view.refresh(screen, jobs);
        }
    }

    /// `caption` gives a heading and a few lines to stand above the picture.
    pub fn draw(
        &self,
        context: &DrawContext,
        caption: impl Fn(&Scenario) -> [String; 2],
        area: Rect,
        buffer: &mut Buffer,
    ) {
        match self {
            Self::Ready(screen, view) => {
                let [heading, text] = caption(screen.simulation.scenario());
                let rest = paragraph(&heading, theme::STRONG, area, buffer);
                let rest = paragraph(&format!("{text}\n "), theme::PLAIN, rest, buffer);
                view.preview(&DrawContext { screen, ..*context }, rest, buffer);
            }
            Self::Failed(problem) => {
                paragraph(&context.words.report(problem), theme::BAD, area, buffer);
            }
            Self::Large => centered(&context.words.preview_on_open(), area, buffer),
            Self::Loading(_) => centered(&context.words.working(), area, buffer),
        }
    }
}
