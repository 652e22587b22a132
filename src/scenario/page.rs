//! One `[[lesson]]` page of a lab.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::context::Context;
use super::presets::PRESETS;
use super::quantity::{Goal, GoalTable, Quantity, QuantityTable};
use super::values::{Atom, Either, Text, Value};
use crate::limits;
use crate::problem::Result;

/// A goal's default tolerance. A numeric answer's is 1% instead.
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
        self.scenario.as_ref().is_some_and(|name| PRESETS.iter().all(|preset| preset.name != name.get_ref()))
    }
}

/// One page of a lab.
#[derive(Clone, Debug)]
pub struct Page {
    pub(super) scenario: Option<Spanned<String>>,
    /// The view to open.
    pub view: Option<Spanned<String>>,
    /// The step to go to.
    pub step: Option<u64>,
    /// What it says.
    pub say: Option<Text>,
    /// What it asks.
    pub ask: Option<Text>,
    /// What the student does.
    pub task: Task,
    /// What is shown after the answer.
    pub explain: Option<Text>,
    /// When it withholds the model's answers.
    pub hiding: Hiding,
}

/// When a page withholds the model's answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hiding {
    /// Not even while it asks.
    Never,
    /// Until the student has answered.
    WhileAsking,
    /// Afterwards too, for the sake of a later question, until the student asks to see them.
    Throughout,
}

/// What a page wants of the student.
#[derive(Clone, Debug)]
pub enum Task {
    /// Nothing but to read it.
    Read,
    /// A poll has no right choice.
    Choose {
        /// What there is to choose among.
        choices: Vec<Text>,
        /// The right one, counted from 0.
        right: Option<usize>,
    },
    /// A number, which is marked.
    Number {
        /// The right one.
        answer: Spanned<Quantity>,
        /// How far off it may be, if the author has said.
        tolerance: Option<f64>,
    },
    /// Free text.
    Write,
    /// An edit of the model.
    Build {
        /// What must become true.
        goal: Spanned<Goal>,
        /// How far off each number may be.
        tolerance: f64,
    },
}

impl Page {
    /// What stands for this page in a file of answers, whatever language it was read in.
    pub fn question(&self) -> &str {
        self.ask.as_ref().or(self.say.as_ref()).map_or("", |text| text.english.trim())
    }

    /// Whether it takes an answer.
    pub fn is_question(&self) -> bool {
        !matches!(self.task, Task::Read | Task::Build { .. })
    }
}

pub(super) fn page(spanned: &Spanned<PageTable>, context: &Context) -> Result<Page> {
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
