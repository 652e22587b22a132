//! The `[[lesson]]` pages of a lab.

use schemars::JsonSchema;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::context::Context;
use super::document::{Atom, Document, Either, Value};
use super::quantity::{Goal, GoalTable, Quantity, QuantityTable};
use super::{Options, Scenario, Source, Text};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::progress::Progress;

/// For a goal. A number is [marked](super::TypedNumber::is_right) by its own size.
const USUAL_TOLERANCE: f64 = 0.01;
/// A choice is one digit.
const MOST_CHOICES: usize = 9;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PageTable {
    /// A preset, or a file beside the lab, to show from this page on.
    #[schemars(with = "Option<String>")]
    scenario: Option<Spanned<String>>,
    /// The view to open, such as "walk" or "compare".
    #[schemars(with = "Option<String>")]
    view: Option<Spanned<String>>,
    /// The step to go to when the page opens.
    #[schemars(with = "Option<u64>")]
    step: Option<Spanned<u64>>,
    /// What the page says.
    say: Option<Text>,
    /// A question. With no `choices` and no `answer`, it takes free text.
    ask: Option<Text>,
    /// From 2 to 9 answers to choose among.
    #[schemars(with = "Option<Vec<Text>>")]
    choices: Option<Spanned<Vec<Text>>>,
    /// The right choice, counted from 1; or a number; or a table that says how to compute one.
    #[schemars(with = "Option<Either<Atom, QuantityTable>>")]
    answer: Option<Spanned<Either<Atom, QuantityTable>>>,
    /// What the student must make true by editing the model.
    #[schemars(with = "Option<GoalTable>")]
    goal: Option<Spanned<GoalTable>>,
    /// How far a number may be from the answer or the goal; by default 1% of an answer, and 0.01 for a goal.
    #[schemars(with = "Option<Atom>")]
    tolerance: Option<Value>,
    /// What is shown once the student has answered.
    explain: Option<Text>,
    /// Whether to withhold the model's answers; by default true while a question is open.
    hide: Option<bool>,
}

impl PageTable {
    pub fn names_a_file(&self) -> bool {
        self.scenario.as_ref().is_some_and(|name| Source::preset(name.get_ref()).is_none())
    }
}

#[derive(Debug)]
pub struct Lab {
    pub title: Text,
    pub about: Text,
    pub source: Source,
    /// Never empty.
    pub pages: Vec<Page>,
    seed: Option<u64>,
    /// What it was opened with.
    options: Options,
}

/// Which model a page shows: the lab's own, or the scenario that a page, counted from 0, has named.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setting(Option<(usize, String)>);

impl Setting {
    pub fn is_own_model(&self) -> bool {
        self.0.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Page {
    scenario: Option<Spanned<String>>,
    pub view: Option<Spanned<String>>,
    pub step: Option<u64>,
    pub say: Option<Text>,
    pub ask: Option<Text>,
    pub task: Task,
    pub explain: Option<Text>,
    pub hiding: Hiding,
}

/// When a page withholds the model's answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hiding {
    Never,
    WhileAsking,
    /// Afterwards too, for the sake of a later question, until the student asks to see them.
    Throughout,
}

#[derive(Clone, Debug)]
pub enum Task {
    Read,
    /// A poll has no right choice.
    Choose {
        choices: Vec<Text>,
        right: Option<usize>,
    },
    Number {
        answer: Spanned<Quantity>,
        tolerance: Option<f64>,
    },
    Write,
    Build {
        goal: Spanned<Goal>,
        tolerance: f64,
    },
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

    /// The lab as its file is now. `None` if that has no pages any more.
    pub fn reread(&self) -> Result<Option<Arc<Self>>> {
        let source = self.source.path.as_ref().map_or_else(|| Ok(self.source.clone()), Source::find)?;
        Ok(Scenario::<f64>::load(source, self.options.clone())?.lab)
    }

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

    /// Flags such as `--start` are meant for the model that the lab opens on, and only the seed for all.
    pub fn options_at(&self, page: usize) -> Options {
        let Options { seed, fresh_seed, .. } = self.options;
        self.page_options(match self.setting(page) == self.setting(0) {
            true => self.options.clone(),
            false => Options { seed, fresh_seed, ..Options::default() },
        })
    }

    /// The scenario on show at a page. Its own lessons, if any, are not followed.
    pub fn scenario_at(&self, page: usize, options: Options) -> Result<Scenario> {
        Scenario::load(self.source_at(page)?, self.page_options(options))
    }

    /// A lab's seed holds for every scenario that it visits, so that a class sees the same walks.
    fn page_options(&self, options: Options) -> Options {
        Options { seed: options.seed.or(self.seed), skips_lessons: true, ..options }
    }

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

    /// Makes sure that a page's answer or goal means something for its `scenario`.
    pub fn check_page(&self, page: usize, scenario: &Scenario, progress: &Progress) -> Result<()> {
        match &self.pages[page].task {
            Task::Number { answer, .. } => answer
                .get_ref()
                .value(scenario, progress)
                .map(drop)
                .map_err(|problem| self.blame(answer, problem)),
            Task::Build { goal, .. } => {
                goal.get_ref().check(scenario).map_err(|problem| self.blame(goal, problem))
            }
            _ => Ok(()),
        }
    }
}

impl Page {
    /// What stands for this page in a file of answers, whatever language it was read in.
    pub fn question(&self) -> &str {
        self.ask.as_ref().or(self.say.as_ref()).map_or("", |text| text.english.trim())
    }

    pub fn is_question(&self) -> bool {
        !matches!(self.task, Task::Read | Task::Build { .. })
    }
}

fn page(spanned: &Spanned<PageTable>, context: &Context) -> Result<Page> {
    let table = spanned.get_ref();
    if table.say.is_none() && table.ask.is_none() {
        return context.fail(spanned, "a page needs something to `say` or to `ask`");
    }
    if table.ask.is_none() && (table.choices.is_some() || table.answer.is_some()) {
        return context.fail(spanned, "this page has an answer or choices, but nothing to `ask`");
    }
    Ok(Page {
        scenario: table.scenario.clone(),
        view: table.view.clone(),
        step: table
            .step
            .as_ref()
            .map(|step| context.count(step, 0, limits::DRAWN_STEPS, "steps").map(|_| *step.get_ref()))
            .transpose()?,
        say: table.say.clone(),
        ask: table.ask.clone(),
        task: task(table, context)?,
        explain: table.explain.clone(),
        hiding: table
            .hide
            .map_or(Hiding::WhileAsking, |hide| if hide { Hiding::Throughout } else { Hiding::Never }),
    })
}

fn task(table: &PageTable, context: &Context) -> Result<Task> {
    let tolerance = table.tolerance.as_ref().map(|value| context.weight(value)).transpose()?;
    match (&table.goal, &table.choices, &table.answer) {
        (Some(goal), None, None) => Ok(Task::Build {
            goal: Goal::of(goal, context)?,
            tolerance: tolerance.unwrap_or(USUAL_TOLERANCE),
        }),
        (Some(goal), ..) => context.fail(goal, "a page has a goal or a question, not both"),
        (None, Some(choices), _) if !(2..=MOST_CHOICES).contains(&choices.get_ref().len()) => {
            context.fail(choices, format!("a question has from 2 to {MOST_CHOICES} choices"))
        }
        (None, Some(choices), answer) => {
            let count = choices.get_ref().len();
            let place = |answer: &Spanned<_>| match *answer.get_ref() {
                Either::Plain(Atom::Integer(number)) if (1..=count as i128).contains(&number) => {
                    Ok(number as usize - 1)
                }
                _ => context.fail(answer, format!("the answer is the number of a choice, from 1 to {count}")),
            };
            Ok(Task::Choose {
                choices: choices.get_ref().clone(),
                right: answer.as_ref().map(place).transpose()?,
            })
        }
        (None, None, Some(answer)) => Ok(Task::Number { answer: Quantity::of(answer, context)?, tolerance }),
        (None, None, None) => Ok(if table.ask.is_some() { Task::Write } else { Task::Read }),
    }
}
