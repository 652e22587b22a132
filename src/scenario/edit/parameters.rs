//! Edits to the single values of a model's table, and to its `[parameters]`.

use toml_edit::{Item, Value};

use super::amounts::{Amount, Nudge};
use super::layout::{find, name_of, put, remove_key, replace};
use super::references;
use crate::expression::check_name;
use crate::problem::{Problem, Result};
use crate::scenario::layers::parameters::as_toml;
use crate::scenario::parameter::{Parameter, Range, States};

impl Range {
    pub(super) fn nudged(self, written: &str, nudge: Nudge) -> Result<String> {
        Ok(match self {
            Self::Chance => nudge.chance(&Amount::parse(written)?).text,
            Self::Count { least, most, step } => {
                let old = written.parse().unwrap_or(least);
                let new = if nudge.up { old + step } else { old.saturating_sub(step) };
                if (least..=most).contains(&new) { new } else { old }.to_string()
            }
            Self::Choice(choices) => {
                let place = choices.iter().position(|&choice| choice == written).unwrap_or(0);
                choices[(place + if nudge.up { 1 } else { choices.len() - 1 }) % choices.len()].to_owned()
            }
        })
    }

    pub(super) fn read(self, typed: &str) -> Result<Value> {
        match self {
            Self::Chance => Ok(Amount::chance(typed)?.to_value()),
            Self::Count { least, most, step } => {
                let kind = if step == 2 { "an even" } else { "a whole" };
                let count =
                    typed.parse().ok().filter(|count| (least..=most).contains(count) && count % step == 0);
                let problem =
                    || Problem::new(format!("`{typed}` is not {kind} number from {least} to {most}"));
                count.map(|count: u64| Value::from(count as i64)).ok_or_else(problem)
            }
            Self::Choice(choices) if choices.contains(&typed) => Ok(typed.into()),
            Self::Choice(choices) => Err(Problem::unknown("choice", typed, choices.iter())),
        }
    }
}

/// The text of a key's value in a `table`.
pub fn written(table: &Item, key: &str) -> Option<String> {
    Some(name_of(table.get(key)?.as_value()?))
}

/// Sets one of the `[parameters]`, and keeps its dial.
pub fn set_named(root: &mut Item, name: &str, typed: &str) {
    let Some(entry) = find(root, &["parameters", name]) else { return };
    let path: &[&str] = if entry.is_table_like() { &["value"] } else { &[] };
    if let Some(old) = find(entry, path).and_then(Item::as_value_mut) {
        replace(old, as_toml(typed, &name_of(old)));
    }
}

impl Parameter {
    /// As it is written in the model's `table`, or else its default.
    pub(super) fn value(&self, table: &Item) -> Option<String> {
        written(table, self.key).or(self.usual.map(str::to_owned))
    }

    /// Sets it in the table with this name, and drops what was said of any state that the model then lacks.
    pub(super) fn set(&self, root: &mut Item, table: &str, typed: &str) -> Result<()> {
        let value = self.range.read(typed)?;
        let size = value.as_integer().unwrap_or_default();
        let is_changed = Some(name_of(&value)) != self.value(&root[table]);
        put(&mut root[table], self.key, value);
        match self.states {
            States::Counted => {
                references::forget_jumps(root, size);
                references::forget(root, &|name| name.parse().is_ok_and(|number: i64| number > size))
            }
            States::Renamed if is_changed => {
                references::forget(root, &|name| !["uniform", "stationary"].contains(&name))
            }
            States::Renamed | States::Kept => Ok(()),
        }
    }
}

pub fn add(root: &mut Item, name: &str) -> Result<()> {
    check_name(name)?;
    let Some(table) =
        root.as_table_like_mut().map(|root| root.entry("parameters").or_insert(toml_edit::table()))
    else {
        return Ok(());
    };
    if table.get(name).is_some() {
        return Err(Problem::new(format!("`{name}` is already a variable or a parameter")));
    }
    put(table, name, 1.into());
    Ok(())
}

pub fn remove(root: &mut Item, name: &str) {
    find(root, &["parameters"]).into_iter().for_each(|table| remove_key(table, name));
}
