//! A lab: its pages, and which model each shows.

use toml::Spanned;

use super::context::Context;
use super::document::Document;
use super::model::Model;
use super::options::Options;
use super::page::{Page, Task, page};
use super::source::Source;
use super::values::Text;
use super::vary::{self, Numbers};
use crate::expression::Constants;
use crate::formats::composed;
use crate::problem::{Problem, ProblemKind, Result};
use crate::progress::Progress;

/// The pages that a student works through.
#[derive(Clone, Debug)]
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
    numbers: Numbers,
    /// What `{p}` means in its texts.
    constants: Constants,
    /// What it was opened with.
    pub(super) options: Options,
}

/// Which model a page shows. Pages that have the same setting share a student's edits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    /// The page that began it, counted from 0.
    page: Option<usize>,
    scenario: Option<String>,
    parameters: Numbers,
    start: Option<String>,
}

impl Setting {
    /// Whether both come from one scenario, whatever they set in it.
    pub fn has_model_of(&self, other: &Self) -> bool {
        self.scenario == other.scenario
    }

    /// Whether it is the model in the lab's own file.
    pub fn is_own_model(&self) -> bool {
        self.scenario.is_none()
    }
}

impl Lab {
    pub(super) fn of(
        document: &Document,
        title: Text,
        source: &Source,
        options: Options,
        context: &Context,
    ) -> Result<Self> {
        let pages = document.lesson.iter().map(|table| page(table, context)).collect::<Result<_>>()?;
        let constants = context.scope.parameters.clone();
        let varied = document.vary.iter().flat_map(|table| &table.get_ref().0);
        let numbers = varied.filter_map(|(key, _)| constants.get(key.get_ref()));
        Ok(Self {
            title: title.filled(&constants),
            about: document.about.clone().unwrap_or_default().filled(&constants),
            source: source.clone(),
            pages,
            seed: document.seed,
            numbers: numbers.map(|number| (number.name.clone(), number.value.to_string())).collect(),
            constants,
            options,
        })
    }

    /// The name that it was opened for. It is empty if there was none.
    pub fn student(&self) -> &str {
        &self.options.student
    }

    /// What its `vary` gives to that student: each name, with its value.
    pub fn numbers(&self) -> &[(String, String)] {
        &self.numbers
    }

    /// Its [numbers](Self::numbers) on one line, such as `N = 8, p = 0.35`.
    pub fn numbers_text(&self) -> String {
        Vec::from_iter(self.numbers.iter().map(|(name, value)| format!("{name} = {value}"))).join(", ")
    }

    /// One of a page's texts, with the student's number in place of each `{p}`.
    pub fn filled(&self, text: &str) -> String {
        vary::filled(text, &self.constants)
    }

    /// The points of all its pages.
    pub fn total(&self) -> f64 {
        self.pages.iter().map(|page| page.points).sum()
    }

    /// The page that an answer belongs to. It goes by the `question`, so that pages may be added and moved;
    /// the page's `number`, counted from 1, only tells apart questions that read alike.
    pub fn page_asking(&self, question: &str, number: usize) -> Option<usize> {
        let asks = |&page: &usize| {
            !matches!(self.pages[page].task, Task::Read)
                && composed(self.pages[page].question()).split_whitespace().eq(question.split_whitespace())
        };
        match (0..self.pages.len()).filter(asks).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            ref alike => alike.iter().copied().find(|page| page + 1 == number),
        }
    }

    /// Which model a page shows.
    pub fn setting(&self, page: usize) -> Setting {
        Setting {
            page: self.beginning(page),
            scenario: self.naming(page).map(|name| name.get_ref().clone()),
            parameters: [&self.numbers[..], self.set_at(page)].concat(),
            start: self.start_at(page),
        }
    }

    /// The setting of the lab's own model, as its file gives it.
    pub fn own_setting(&self) -> Setting {
        Setting { parameters: self.numbers.clone(), ..Setting::default() }
    }

    /// The last page up to this one that starts a model afresh.
    fn beginning(&self, page: usize) -> Option<usize> {
        self.pages[..=page]
            .iter()
            .rposition(|page| page.scenario.is_some() || page.set.is_some() || page.start.is_some())
    }

    fn naming(&self, page: usize) -> Option<&Spanned<String>> {
        self.pages[..=page].iter().rev().find_map(|page| page.scenario.as_ref())
    }

    fn set_at(&self, page: usize) -> &[(String, String)] {
        self.beginning(page).and_then(|first| self.pages[first].set.as_ref()).map_or(&[], |set| set.get_ref())
    }

    fn start_at(&self, page: usize) -> Option<String> {
        self.pages[self.beginning(page)?].start.clone()
    }

    /// The pages that have shown a page's model, the latest first.
    fn since_beginning(&self, page: usize) -> impl Iterator<Item = &Page> {
        self.pages[self.beginning(page).unwrap_or(0)..=page].iter().rev()
    }

    /// The last view and step that were named for a page's setting.
    pub fn arrangement(&self, page: usize) -> (Option<&Spanned<String>>, Option<u64>) {
        let pages = || self.since_beginning(page);
        (pages().find_map(|page| page.view.as_ref()), pages().find_map(|page| page.step))
    }

    /// Whether a page's model is of the student's own making, since a goal has had them edit it.
    pub fn is_built_by_student(&self, page: usize) -> bool {
        self.since_beginning(page).any(|page| matches!(page.task, Task::Build { .. }))
    }

    /// The options for a page. The first page's model gets all of the user's, and other models only the seed.
    pub fn options_at(&self, page: usize) -> Options {
        let Options { seed, fresh_seed, .. } = self.options;
        let options = match self.setting(page) == self.setting(0) {
            true => self.options.clone(),
            false => Options { seed, fresh_seed, ..Options::default() },
        };
        self.page_options(page, options)
    }

    /// A lab's seed holds for every scenario that it visits, so that a class sees the same walks.
    pub(super) fn page_options(&self, page: usize, mut options: Options) -> Options {
        options.parameters.extend_from_slice(self.set_at(page));
        options.starts = self.start_at(page).map_or(options.starts, |start| vec![start]);
        let (seed, varied) = (options.seed.or(self.seed), Some(self.numbers.clone()));
        Options { seed, varied, skips_lessons: true, ..options }
    }

    /// The source of the model that a page shows.
    pub fn source_at(&self, page: usize) -> Result<Source> {
        match self.naming(page) {
            Some(name) => self.source.neighbor(name.get_ref()).map_err(|problem| self.blame(name, problem)),
            None => Ok(self.source.clone()),
        }
    }

    /// The number that a page asks for, in the model as the lab gives it. `None` if it asks for none.
    pub fn answer_at(&self, page: usize, progress: &Progress) -> Result<Option<f64>> {
        let Task::Number { answer, .. } = &self.pages[page].task else { return Ok(None) };
        let value = answer.get_ref().value(&self.scenario_at(page, self.options_at(page))?.model, progress);
        value.map(Some).map_err(|problem| self.blame(answer, problem))
    }

    /// Points a problem at a page's `set`, if it is that the model has no such parameter.
    pub(super) fn blame_set(&self, page: usize, problem: Problem) -> Problem {
        let set = self.beginning(page).and_then(|first| self.pages[first].set.as_ref());
        match (problem.kind(), set) {
            (ProblemKind::Unknown { name, .. }, Some(set))
                if set.get_ref().iter().any(|(key, _)| key == name) =>
            {
                self.blame(set, problem.unplaced())
            }
            _ => problem,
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
