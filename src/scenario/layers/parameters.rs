//! The `[parameters]` table, and the values that a user sets in its place.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::expression::{Expression, check_name};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::dial::Dial;
use crate::scenario::values::{Atom, Either, Entries, Value};

pub type ParametersTable = Entries<Spanned<Either<Atom, DialTable>>>;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DialTable {
    /// The parameter's value.
    #[schemars(with = "Atom")]
    value: Value,
    /// The least value that its dial turns to.
    #[schemars(with = "Option<Atom>")]
    from: Option<Value>,
    /// The greatest value that its dial turns to.
    #[schemars(with = "Option<Atom>")]
    to: Option<Value>,
    /// How far one turn moves it.
    #[schemars(with = "Option<Atom>")]
    by: Option<Value>,
}

/// A parameter's value, and its `from`, `to` and `by`.
fn parts(entry: &Spanned<Either<Atom, DialTable>>) -> (Value, [Option<&Value>; 3]) {
    match entry.get_ref() {
        Either::Plain(atom) => (Spanned::new(entry.span(), atom.clone()), [None; 3]),
        Either::Table(DialTable { value, from, to, by }) => {
            (value.clone(), [from, to, by].map(Option::as_ref))
        }
    }
}

/// Adds the parameters to the context's scope, in order.
pub fn define(table: &ParametersTable, context: &mut Context) -> Result<()> {
    Problem::check_limit(table.0.len() as u64, limits::NAMES, "parameters")?;
    for (key, entry) in &table.0 {
        let (name, (value, dial), source) = (key.get_ref(), parts(entry), context.source);
        context.place(key, check_name(name))?;
        let written = context.expression(&value)?;
        if let Some(later) = written.names().into_iter().find(|used| {
            context.scope.parameters.get(used).is_none()
                && table.0.iter().any(|(key, _)| key.get_ref() == used)
        }) {
            let problem = Problem::new(format!("`{later}` has no value yet"));
            return Err(context.blame(&value, problem.help("a parameter can use only those above it")));
        }
        if written.names().is_empty() {
            let dial = read_dial(name, &value, dial, context)?;
            context.scope.dials.push(dial);
        }
        let parameters = &mut context.scope.parameters;
        match context.options.value_set(name) {
            None => parameters.define(name, &written, |problem| problem.placed_in(source))?,
            Some(typed) => {
                let place = |problem: Problem| {
                    problem.prefixed(format!("the value set for `{name}`")).typed_as(typed)
                };
                parameters.define(name, &Expression::read(typed.into()).map_err(place)?, place)?;
            }
        }
    }
    Ok(())
}

fn read_dial(name: &str, value: &Value, given: [Option<&Value>; 3], context: &Context) -> Result<Dial> {
    let [from, to, by] = given.map(|part| part.map(|part| context.number::<f64>(part)).transpose());
    let (written, [from, to, by]) = (context.number::<f64>(value)?, [from?, to?, by?]);
    if let Some(step) = given[2].filter(|_| by <= Some(0.0)) {
        return context.fail(step, "`by` must be more than 0");
    }
    if let Some(end) = given[1].filter(|_| to < from) {
        return context.fail(end, "`to` must not be less than `from`");
    }
    let is_count =
        written.fract() == 0.0 && (written.abs() > 1e3 || !context.text(value).contains(['.', '%']));
    Ok(Dial::new(name, written, is_count, [from, to, by]))
}

/// Refuses a value that is set for no parameter.
pub fn check_set(context: &Context) -> Result<()> {
    let parameters = &context.scope.parameters;
    match context.options.parameters.iter().find(|(name, _)| parameters.get(name).is_none()) {
        Some((name, _)) => {
            Err(Problem::unknown("parameter", name, parameters.iter().map(|known| &known.name)))
        }
        None => Ok(()),
    }
}

/// A scenario's `text`, which has this `table`, with the values that are `set` in place of its own.
/// `None` if it lacks one of those parameters.
pub fn written_in(text: &str, table: Option<&ParametersTable>, set: &[(String, String)]) -> Option<String> {
    let entries = table.map_or(&[][..], |table| &table.0);
    let mut changes = std::collections::BTreeMap::new();
    for (name, typed) in set {
        let (old, _) = parts(&entries.iter().find(|(key, _)| key.get_ref() == name)?.1);
        changes
            .insert((old.span().start, old.span().end), as_toml(typed.trim(), &text[old.span()]).to_string());
    }
    let mut text = text.to_owned();
    changes.iter().rev().for_each(|(&(start, end), new)| text.replace_range(start..end, new));
    Some(text)
}

/// A whole number that replaces a fraction keeps a point, so that its dial does not become a count's.
pub fn as_toml(typed: &str, old: &str) -> toml_edit::Value {
    match typed.parse() {
        Ok(toml_edit::Value::Integer(whole)) if old.contains(['.', '/', '%']) => {
            (*whole.value() as f64).into()
        }
        Ok(number @ (toml_edit::Value::Integer(_) | toml_edit::Value::Float(_))) => number,
        _ => typed.into(),
    }
}
