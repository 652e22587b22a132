//! The expressions of `[rules]` and `[values]`, each of which is edited as text.

use toml_edit::{InlineTable, Item, Value};

use super::layout::{self, entries, find, put, remove_key};
use super::parameters::written;
use super::references;
use crate::expression::check_name;
use crate::problem::{Problem, Result};

/// One expression, or the place for one that is left out.
#[derive(Clone, Debug)]
pub struct RuleField {
    /// What stands before it, such as `when`, or `for k in`.
    pub label: String,
    /// `None` if it is left out.
    pub text: Option<String>,
    /// The place of its move, if it belongs to one.
    owner: Option<usize>,
    /// The keys that lead to its table, from its move or else from the document.
    table: &'static [&'static str],
    key: String,
}

/// What a line of fields is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleLine {
    /// The variables, `where` and `outside`.
    States,
    /// A move, counted from 1.
    Move(usize),
    /// The `[values]` that are expressions, and those of a `[target]`.
    Values,
}

/// No line is empty.
pub fn lines(root: &Item) -> Vec<(RuleLine, Vec<RuleField>)> {
    let Some(rules) = root.get("rules") else { return Vec::new() };
    let mut states = each_of(root, None, &["rules", "variables"], |name| format!("{name} in"));
    states.extend(["where", "outside"].map(|key| field(rules, None, &["rules"], key)));
    let moves =
        (0..).map_while(|place| Some((place, rules.get("moves")?.get(place)?))).map(|(place, table)| {
            let mut fields = each_of(table, Some(place), &["for"], |name| format!("for {name} in"));
            fields.extend(["when", "to", size_key(table)].map(|key| field(table, Some(place), &[], key)));
            (RuleLine::Move(place + 1), fields)
        });
    let values =
        [&["values"], &["target"]].map(|table| each_of(root, None, table, |name| format!("{name} =")));
    let values = (RuleLine::Values, values.concat());
    [(RuleLine::States, states)]
        .into_iter()
        .chain(moves)
        .chain([values])
        .filter(|line| !line.1.is_empty())
        .collect()
}

fn field(holder: &Item, owner: Option<usize>, table: &'static [&'static str], key: &str) -> RuleField {
    RuleField { label: key.to_owned(), text: written(holder, key), owner, table, key: key.to_owned() }
}

/// A field for each expression in the `table` that lies under `item`.
fn each_of(
    item: &Item,
    owner: Option<usize>,
    table: &'static [&'static str],
    label: fn(&str) -> String,
) -> Vec<RuleField> {
    let Some(holder) = table.iter().try_fold(item, |item, key| item.get(key)) else { return Vec::new() };
    let keys = entries(Some(holder)).filter(|(_, value)| !value.is_table_like());
    keys.map(|(key, _)| RuleField { label: label(key), ..field(holder, owner, table, key) }).collect()
}

impl RuleField {
    /// Whether the rules can do without it.
    pub fn is_optional(&self) -> bool {
        ["when", "where", "outside"].contains(&self.label.as_str())
    }

    /// An empty text removes a field that is optional.
    pub(super) fn set(&self, root: &mut Item, text: &str) {
        let owner = match self.owner {
            Some(place) => find(root, &["rules", "moves"]).and_then(|moves| moves.get_mut(place)),
            None => Some(root),
        };
        match owner.and_then(|owner| find(owner, self.table)) {
            Some(table) if text.is_empty() && self.is_optional() => remove_key(table, &self.key),
            Some(table) if self.text.as_deref() != Some(text) => put(table, &self.key, text.into()),
            _ => {}
        }
    }
}

/// It begins as a move that stays put, so that the rules are valid at every edit.
pub fn add_move(root: &mut Item) {
    let Some(rules) = find(root, &["rules"]) else { return };
    let to = Vec::from_iter(entries(rules.get("variables")).map(|(name, _)| name)).join(", ");
    let size = size_key(rules.get("moves").and_then(|moves| moves.get(0)).unwrap_or(&Item::None));
    let new = InlineTable::from_iter([("to", Value::from(to)), (size, 0.into())]);
    match find(rules, &["moves"]) {
        Some(Item::Value(Value::Array(moves))) => layout::push(moves, new.into()),
        Some(Item::ArrayOfTables(moves)) => moves.push(new.into_table()),
        _ => {}
    }
}

pub fn remove_move(root: &mut Item, place: usize) {
    match find(root, &["rules", "moves"]) {
        Some(Item::Value(Value::Array(moves))) => layout::remove_item(moves, place),
        Some(Item::ArrayOfTables(moves)) if place < moves.len() => drop(moves.remove(place)),
        _ => {}
    }
}

/// Every state gets a new name, so the starts and the positions are dropped.
pub fn add_variable(root: &mut Item, name: &str) -> Result<()> {
    check_name(name)?;
    let Some(variables) = find(root, &["rules", "variables"]) else { return Ok(()) };
    if variables.get(name).is_some() {
        return Err(Problem::new(format!("`{name}` is already a variable or a parameter")));
    }
    put(variables, name, "0..1".into());
    for field in lines(root).into_iter().flat_map(|(_, fields)| fields).filter(|field| field.label == "to") {
        field.set(root, &format!("{}, {name}", field.text.as_deref().unwrap_or_default()));
    }
    references::forget(root, &|name| !["uniform", "stationary"].contains(&name))
}

fn size_key(a_move: &Item) -> &'static str {
    ["weight", "rate"].into_iter().find(|key| a_move.get(key).is_some()).unwrap_or("chance")
}
