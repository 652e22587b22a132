//! One `[[lesson]]` page of a lab.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::context::Context;
use super::presets::PRESETS;
use super::quantity::{Goal, GoalTable, Quantity, QuantityTable};
use super::values::{Atom, Either, Entries, Text, Translations, Value};
use super::vary::Numbers;
use crate::formats::composed;
use crate::limits;
use crate::problem::Result;

/// A goal's default tolerance. A numeric answer's is 1% instead.
const USUAL_TOLERANCE: f64 = 0.01;
/// A choice is one digit.
const MOST_CHOICES: usize = 9;
const MOST_ATTEMPTS: u64 = 100;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PageTable {
    /// A preset, or a file beside the lab, to show from this page on.
    #[schemars(with = "Option<String>")]
    scenario: Option<Spanned<String>>,
    /// Values for the model's parameters, from this page on. The model starts afresh.
    #[schemars(with = "Option<Entries<Atom>>")]
    set: Option<Spanned<Entries<Value>>>,
    /// Where the walker starts, from this page on. The model starts afresh.
    #[schemars(with = "Option<Atom>")]
    start: Option<Value>,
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
    #[schemars(with = "Option<Vec<Either<Atom, ChoiceTable>>>")]
    choices: Option<Spanned<Vec<Choice>>>,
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
    /// A help, shown when the student asks for it, or after a wrong attempt.
    hint: Option<Text>,
    /// How many times the student may answer; by default once.
    #[schemars(with = "Option<u64>")]
    attempts: Option<Spanned<u64>>,
    /// What the page is worth; by default 1 if it has an `answer` or a `goal`, and otherwise 0.
    #[schemars(with = "Option<Atom>")]
    points: Option<Value>,
    /// Whether to withhold the answers, by default while a question is open; "model" shows only the walk.
    hide: Option<Hide>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, false or \"model\"")]
enum Hide {
    Answers(bool),
    Part(HiddenPart),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum HiddenPart {
    Model,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ChoiceTable {
    /// The choice, in one language.
    text: Option<Text>,
    /// The choice in English.
    en: Option<String>,
    /// The choice in Japanese.
    ja: Option<String>,
    /// What is shown to a student who picks this choice.
    explain: Option<Text>,
}

#[derive(Debug)]
struct Choice {
    text: Text,
    explain: Option<Text>,
}

impl<'de> Deserialize<'de> for Choice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match Either::<Atom, ChoiceTable>::deserialize(deserializer)? {
            Either::Plain(atom) => Ok(Self { text: atom.into_words()?, explain: None }),
            Either::Table(ChoiceTable { text, en, ja, explain }) => {
                Ok(Self { text: text.unwrap_or_else(|| Translations { en, ja }.into()), explain })
            }
        }
    }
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
    pub(super) set: Option<Spanned<Numbers>>,
    pub(super) start: Option<String>,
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
    /// For each choice, what is shown to a student who picks it.
    pub choice_explanations: Vec<Option<Text>>,
    /// What is shown to a student who is stuck.
    pub hint: Option<Text>,
    /// How many times it may be answered. It is at least 1.
    pub attempts: usize,
    /// What a right answer earns, or any answer where none is right or wrong.
    pub points: f64,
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
    /// Until the student has answered, and the model's own chances too, since they are what it asks for.
    Model,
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
    /// Whether it asks something that is either right or wrong.
    pub fn is_marked(&self) -> bool {
        !matches!(self.task, Task::Read | Task::Write | Task::Choose { right: None, .. })
    }

    /// What stands for this page in a file of answers, whatever language it was read in.
    pub fn question(&self) -> &str {
        self.ask.as_ref().or(self.say.as_ref()).map_or("", |text| text.english.trim())
    }

    /// The place of the choice that a file of answers has as `answer`.
    pub fn choice(&self, answer: &str) -> Option<usize> {
        let Task::Choose { choices, .. } = &self.task else { return None };
        let is_it =
            |choice: &Text| composed(&choice.english).split_whitespace().eq(answer.split_whitespace());
        choices.iter().position(is_it)
    }

    /// Whether what it says or asks gives the value of a parameter.
    pub fn states_value_of(&self, parameter: &str) -> bool {
        self.say.iter().chain(&self.ask).any(|text| text.english.contains(&format!("{{{parameter}}}")))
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
    let (task, choices) = (task(table, context)?, table.choices.iter().flat_map(Spanned::get_ref));
    let step =
        |step: &Spanned<u64>| context.count(step, 0, limits::DRAWN_STEPS, "steps").map(|_| *step.get_ref());
    Ok(Page {
        scenario: table.scenario.clone(),
        set: table.set.as_ref().map(|set| set_values(set, context)).transpose()?,
        start: table.start.as_ref().map(|start| context.text(start).into_owned()),
        view: table.view.clone(),
        step: table.step.as_ref().map(step).transpose()?,
        say: table.say.clone(),
        ask: table.ask.clone(),
        explain: table.explain.clone(),
        choice_explanations: choices.map(|choice| choice.explain.clone()).collect(),
        hint: table.hint.clone(),
        attempts: attempts(table, context)?,
        points: points(table, &task, context)?,
        hiding: hiding(table, &task),
        task,
    })
}

/// An expression is worked out here, since its names are the lab's and the model may be another file's.
fn set_values(set: &Spanned<Entries<Value>>, context: &Context) -> Result<Spanned<Numbers>> {
    let value = |(key, value): &(Spanned<String>, Value)| {
        let (number, is_plain) =
            (context.number::<f64>(value)?, context.expression(value)?.names().is_empty());
        Ok((
            key.get_ref().clone(),
            if is_plain { context.text(value).into_owned() } else { number.to_string() },
        ))
    };
    Ok(Spanned::new(set.span(), set.get_ref().0.iter().map(value).collect::<Result<_>>()?))
}

fn attempts(table: &PageTable, context: &Context) -> Result<usize> {
    match &table.attempts {
        None => Ok(1),
        Some(count) if table.answer.is_none() => {
            context.fail(count, "`attempts` is for a page with an `answer`")
        }
        Some(count) => context.count(count, 1, MOST_ATTEMPTS, "attempts"),
    }
}

fn points(table: &PageTable, task: &Task, context: &Context) -> Result<f64> {
    match &table.points {
        None => Ok(f64::from(table.answer.is_some() || table.goal.is_some())),
        Some(points) if matches!(task, Task::Read) => {
            context.fail(points, "`points` is for a page with a question or a goal")
        }
        Some(points) => context.weight(points),
    }
}

fn hiding(table: &PageTable, task: &Task) -> Hiding {
    match (table.hide, task) {
        (Some(Hide::Answers(true)), _) => Hiding::Throughout,
        (Some(Hide::Answers(false)), _) => Hiding::Never,
        (Some(Hide::Part(HiddenPart::Model)), _) => Hiding::Model,
        (None, Task::Number { answer, .. }) if answer.get_ref().is_parameter() => Hiding::Model,
        (None, _) => Hiding::WhileAsking,
    }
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
                choices: choices.get_ref().iter().map(|choice| choice.text.clone()).collect(),
                right: answer.as_ref().map(place).transpose()?,
            })
        }
        (None, None, Some(answer)) => Ok(Task::Number { answer: Quantity::of(answer, context)?, tolerance }),
        (None, None, None) => Ok(if table.ask.is_some() { Task::Write } else { Task::Read }),
    }
}
