//! A lab: its pages, and which model each shows.

use toml::Spanned;

use super::context::Context;
use super::document::Document;
use super::model::Model;
use super::options::Options;
use super::page::{Page, Task, page};
use super::source::Source;
use super::values::Text;
use crate::problem::{Problem, Result};
use crate::progress::Progress;

/// The pages that a student works through.
#[derive(Debug)]
pub struct Lab {
    /// Its name.
    pub title: Text,
    /// A sentence or two about it.
    pub about: Text,
    /// Where it came from.
    pub source: Source,
    /// Never empty.
    pub pages: Vec<Page>,
    seed: Option<u64>,
    /// What it was opened with.
    pub(super) options: Options,
}

/// Which model a page shows: the lab's own, or the scenario that a page, counted from 0, has named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setting(Option<(usize, String)>);

impl Setting {
    /// Whether it is the model in the lab's own file.
    pub fn is_own_model(&self) -> bool {
        self.0.is_none()
    }
}

impl Lab {
    pub(super) fn of(document: &Document, title: Text, source: &Source, context: &Context) -> Result<Self> {
        let pages = document.lesson.iter().map(|table| page(table, context)).collect::<Result<_>>()?;
        Ok(Self {
            title,
            about: document.about.clone().unwrap_or_default(),
            source: source.clone(),
            pages,
            seed: document.seed,
            options: context.options.clone(),
        })
    }

    /// Which model a page shows.
    pub fn setting(&self, page: usize) -> Setting {
        Setting(self.naming(page).map(|(page, name)| (page, name.get_ref().clone())))
    }

    fn naming(&self, page: usize) -> Option<(usize, &Spanned<String>)> {
        (0..=page).rev().find_map(|page| Some((page, self.pages[page].scenario.as_ref()?)))
    }

    /// The last view and step that were named for a page's setting.
    pub fn arrangement(&self, page: usize) -> (Option<&Spanned<String>>, Option<u64>) {
        let pages = || self.pages[self.naming(page).map_or(0, |naming| naming.0)..=page].iter().rev();
        (pages().find_map(|page| page.view.as_ref()), pages().find_map(|page| page.step))
    }

    /// The options for a page. The first page's model gets all of the user's, and other models only the seed.
    pub fn options_at(&self, page: usize) -> Options {
        let Options { seed, fresh_seed, .. } = self.options;
        self.page_options(match self.setting(page) == self.setting(0) {
            true => self.options.clone(),
            false => Options { seed, fresh_seed, ..Options::default() },
        })
    }

    /// A lab's seed holds for every scenario that it visits, so that a class sees the same walks.
    pub(super) fn page_options(&self, options: Options) -> Options {
        Options { seed: options.seed.or(self.seed), skips_lessons: true, ..options }
    }

    /// The source of the model that a page shows.
    pub fn source_at(&self, page: usize) -> Result<Source> {
        match self.naming(page) {
            Some((_, name)) => {
                self.source.neighbor(name.get_ref()).map_err(|problem| self.blame(name, problem))
            }
            None => Ok(self.source.clone()),
        }
    }

    /// Points a problem at a value in the lab's file.
    pub fn blame<T>(&self, value: &Spanned<T>, problem: Problem) -> Problem {
        problem.at(self.source.document().map_or("", |text| text), value.span()).in_file(self.source.name())
    }

    /// Makes sure that a page's answer or goal means something for its `model`.
    pub fn check_page(&self, page: usize, model: &Model, progress: &Progress) -> Result<()> {
        match &self.pages[page].task {
            Task::Number { answer, .. } => answer
                .get_ref()
                .value(model, progress)
                .map(drop)
                .map_err(|problem| self.blame(answer, problem)),
            Task::Build { goal, .. } => {
                goal.get_ref().check(model).map_err(|problem| self.blame(goal, problem))
            }
            _ => Ok(()),
        }
    }
}
