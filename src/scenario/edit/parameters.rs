//! The single settings of each kind of model, and a board's jumps.

use toml_edit::{InlineTable, Item, Value};

use super::amounts::{Amount, Nudge};
use super::layout::{self, find, name_of, put};
use super::references;
use super::sheet::Grid;
use crate::limits;
use crate::models::text::{HIGHEST_ORDER, Unit};
use crate::problem::{Problem, Result};
use crate::scenario::USUAL_DAMPING;

/// The values that a parameter can take.
#[derive(Clone, Copy, Debug)]
pub enum Range {
    Chance,
    /// The multiples of `step` from `least` to `most`.
    Count {
        least: u64,
        most: u64,
        step: u64,
    },
    Choice(&'static [&'static str]),
}

impl Range {
    fn count(least: u64, most: u64) -> Self {
        Self::Count { least, most, step: 1 }
    }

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

    fn read(self, typed: &str) -> Result<Value> {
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

#[derive(Clone, Debug)]
pub struct Parameter {
    table: &'static str,
    pub key: &'static str,
    pub range: Range,
    /// As it is written, or else its default.
    pub(super) value: String,
}

impl Parameter {
    /// The parameters of the document's model. `unit` is the one that its text was cut into, if it has one.
    pub(super) fn all(root: &Item, unit: Option<Unit>) -> Vec<Self> {
        let written = |table: &str, key: &str| Some(name_of(root.get(table)?.get(key)?.as_value()?));
        let growth = |key| written("growth", key).and_then(|count| count.parse::<u64>().ok());
        let nodes = growth("nodes").unwrap_or(1);
        let joined = growth("neighbors").or(growth("neighbours")).or(growth("links")).unwrap_or(0);
        let neighbors = Range::Count { least: 2, most: nodes.saturating_sub(1), step: 2 };
        let damping = if root.get("network").and_then(|table| table.get("jump_to")).is_some() {
            USUAL_DAMPING
        } else {
            "1"
        };
        let unit = if unit == Some(Unit::Letter) { "letter" } else { "word" };
        let known = [
            ("network", "damping", Range::Chance, Some(damping)),
            ("growth", "nodes", Range::count(joined + 1, limits::STATES), None),
            ("growth", "neighbors", neighbors, None),
            ("growth", "neighbours", neighbors, None),
            ("growth", "links", Range::count(1, nodes.saturating_sub(1)), None),
            ("growth", "probability", Range::Chance, None),
            ("board", "squares", Range::count(1, limits::SQUARES), None),
            ("board", "die", Range::count(1, limits::SQUARES), Some("6")),
            ("board", "finish", Range::Choice(&["exact", "reach"]), Some("exact")),
            ("shuffle", "cards", Range::count(1, limits::CARDS), None),
            ("shuffle", "method", Range::Choice(&["random-to-top", "top-to-random", "riffle"]), None),
            ("text", "order", Range::count(0, HIGHEST_ORDER as u64), Some("2")),
            ("text", "unit", Range::Choice(&["word", "letter"]), Some(unit)),
        ];
        let present = |(table, key, range, default): (_, _, _, Option<&str>)| {
            root.get(table)?;
            Some(Self { table, key, range, value: written(table, key).or(default.map(str::to_owned))? })
        };
        known.into_iter().filter_map(present).collect()
    }

    /// Sets it, and drops what was said of any state that the model then lacks.
    pub(super) fn set(&self, root: &mut Item, typed: &str) -> Result<()> {
        let value = self.range.read(typed)?;
        let size = value.as_integer().unwrap_or_default();
        let is_past = |name: &str| name.parse().is_ok_and(|number: i64| number > size);
        let is_changed = name_of(&value) != self.value;
        put(&mut root[self.table], self.key, value);
        if let Some(jumps) = find(root, &["board", "jumps"]).filter(|_| self.key == "squares") {
            layout::remove_keys(jumps, |from, to| {
                from.parse().is_ok_and(|from: i64| from >= size)
                    || to.as_value().is_some_and(|to| is_past(&name_of(to)))
            });
        }
        match self.key {
            "nodes" | "squares" => references::forget(root, &is_past),
            "cards" | "order" | "unit" if is_changed => {
                references::forget(root, &|name| !["uniform", "stationary"].contains(&name))
            }
            _ => Ok(()),
        }
    }
}

/// Where a jump can end. The grid has a column for each square but the first and the last.
pub fn squares(jumps: &Grid) -> Range {
    Range::count(0, jumps.columns.len() as u64 + 1)
}

/// A jump to nowhere, or to its own square, is removed.
pub fn set_jump(board: &mut Item, grid: &Grid, from: usize, typed: &str) -> Result<()> {
    let to = (!typed.is_empty()).then(|| squares(grid).read(typed)).transpose()?;
    let to = to.filter(|to| to.as_integer() != Some(from as i64));
    if board.get("jumps").is_none() && to.is_some() {
        put(board, "jumps", InlineTable::new().into());
    }
    let Some(jumps) = find(board, &["jumps"]) else { return Ok(()) };
    // The square may be written another way, such as `07`.
    let is_replaced = |key: &str| key.parse() == Ok(from) && (to.is_none() || key != from.to_string());
    layout::remove_keys(jumps, |key, _| is_replaced(key));
    to.into_iter().for_each(|to| put(jumps, &from.to_string(), to));
    Ok(())
}
