//! A model that is loaded in the background, to be looked at before it is opened.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::problem::Result;
use crate::scenario::Scenario;
use crate::sim::{Jobs, Pending, Simulation};
use crate::tui::opening::Opening;
use crate::tui::stage::{Scene, Stage};
use crate::tui::theme;
use crate::tui::views::{self, View};
use crate::tui::widgets::{centered, paragraph};

const LARGEST_FILE: u64 = 2 << 20;

pub enum Preview {
    /// The job gives `None` for a file that is too large to read on a glance.
    Loading(Pending<Option<Result<Simulation>>>),
    Ready(Box<Stage>, Box<dyn View>),
    Large,
    Failed(String),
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
                    Self::Ready(Box::new(Stage::new(simulation)), view)
                }
                Some(Err(problem)) => Self::Failed(problem.to_string()),
                None => Self::Large,
            };
        }
        if let Self::Ready(stage, view) = self {
            view.refresh(stage, jobs);
        }
    }

    /// `caption` gives a heading and a few lines to stand above the picture.
    pub fn draw(
        &self,
        scene: &Scene,
        caption: impl Fn(&Scenario) -> [String; 2],
        area: Rect,
        buffer: &mut Buffer,
    ) {
        match self {
            Self::Ready(stage, view) => {
                let [heading, text] = caption(stage.simulation.scenario());
                let rest = paragraph(&heading, theme::STRONG, area, buffer);
                let rest = paragraph(&format!("{text}\n "), theme::PLAIN, rest, buffer);
                view.preview(&Scene { stage, ..*scene }, rest, buffer);
            }
            Self::Failed(report) => drop(paragraph(report, theme::BAD, area, buffer)),
            Self::Large => centered(&scene.words.preview_on_open(), area, buffer),
            Self::Loading(_) => centered(&scene.words.working(), area, buffer),
        }
    }
}
