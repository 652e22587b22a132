//! A lab's `vary`: numbers that are drawn for each student, and shown in its texts.

use super::context::Context;
use super::document::Document;
use super::options::Options;
use super::values::{Entries, Text, Value};
use crate::clock::{Draws, Purpose};
use crate::expression::{Constants, Expression, Known, Range, brief, check_name};
use crate::formats::student_key;
use crate::limits;
use crate::problem::{Problem, Result};

/// Names, each with the text of its value.
pub type Numbers = Vec<(String, String)>;

/// The options to load a document with. A varied number that is one of its `[parameters]` is set like any
/// other, so that it can be turned and edited, and only the rest stay in `varied`.
pub fn applied(document: &Document, context: &Context) -> Result<Options> {
    let is_parameter = |name: &str| {
        document.parameters.iter().flat_map(|table| &table.0).any(|(key, _)| key.get_ref() == name)
    };
    let mut options = context.options.clone();
    let numbers = match (options.varied.take(), &document.vary) {
        (Some(numbers), _) => numbers,
        (None, None) => Vec::new(),
        (None, Some(table)) if document.lesson.is_empty() => {
            return context.fail(table, "`vary` is for a lab, and this has no [[lesson]] pages");
        }
        (None, Some(table)) => {
            let mut numbers = draw(table.get_ref(), document, context)?;
            // With no student, a parameter has the value that its author wrote.
            numbers.retain(|(name, _)| !options.student.trim().is_empty() || !is_parameter(name));
            numbers
        }
    };
    let (parameters, others): (Numbers, Numbers) =
        numbers.into_iter().partition(|(name, _)| is_parameter(name));
    options.parameters.splice(..0, parameters);
    Ok(Options { varied: Some(others), ..options })
}

/// Each draw depends on the lab's own seed, the student and the number's name, and on nothing else.
fn draw(table: &Entries<Value>, document: &Document, context: &Context) -> Result<Numbers> {
    Problem::check_limit(table.0.len() as u64, limits::NAMES, "parameters")?;
    let student = student_key(&context.options.student);
    let (mut constants, mut numbers) = (Constants::default(), Numbers::new());
    for (key, range) in &table.0 {
        let name = key.get_ref();
        context.place(key, check_name(name))?;
        let known = Known { constants: &constants, variables: &[] };
        let axis = context.read(range, |text| Range::read(text)?.compile::<f64>(known)?.axis(&[]))?;
        if axis.count() == 0 {
            let problem = Problem::new(format!("`{name}` has no values")).help("put the lower end first");
            return Err(context.blame(range, problem));
        }
        let draws =
            Draws::of_text(document.seed.unwrap_or(0), &format!("{student}\n{name}"), Purpose::Student);
        let value = axis.name(draws.at(0).index(axis.count() as usize) as u64);
        constants.define(name, &Expression::parse(&value)?, |problem| problem)?;
        numbers.push((name.clone(), value));
    }
    Ok(numbers)
}

/// Adds to the scope the varied numbers that are not among the `[parameters]`.
pub fn define(context: &mut Context) -> Result<()> {
    for (name, drawn) in context.options.varied.iter().flatten() {
        let value = Expression::parse(context.options.value_set(name).unwrap_or(drawn))?;
        context.scope.parameters.define(name, &value, |problem| problem)?;
    }
    Ok(())
}

/// A text with the value of each `{p}` or `{1 - p}`. Braces around anything else stay as they are.
pub fn filled(text: &str, constants: &Constants) -> String {
    let fill = |piece: &str| {
        let (inside, rest) = piece.split_once('}')?;
        let expression = Expression::parse(inside).ok().filter(|parsed| !parsed.names().is_empty())?;
        Some(brief(expression.value_with(constants).ok()?) + rest)
    };
    let mut pieces = text.split('{');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + &fill(piece).unwrap_or_else(|| format!("{{{piece}")))
}

impl Text {
    pub(super) fn filled(&self, constants: &Constants) -> Self {
        let japanese = self.japanese.as_ref().map(|text| filled(text, constants));
        Self { english: filled(&self.english, constants), japanese }
    }
}
