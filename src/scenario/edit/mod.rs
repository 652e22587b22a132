//! Changes to a model, made in its document so that comments and layout survive.
//!
//! An [`Editable`] shows the model as tables of entries. An [`Edit`] names an entry or a state, and
//! [`apply`] gives the whole new document.
//!
//! ```
//! use walklab::scenario::edit::{Cell, Edit, Part, apply};
//! use walklab::scenario::{Options, Scenario, Source};
//!
//! let scenario = Scenario::load(Source::find("chibany")?, Options::default())?;
//! let edit = Edit::Set(Cell { part: Part::Moves, row: 0, column: 1 }, "0.82".into());
//! assert!(apply(&scenario, &edit)?.contains("matrix = [[0.18, 0.82],"));
//! # Ok::<(), walklab::problem::Problem>(())
//! ```

mod amounts;
mod chain;
mod draft;
mod editable;
mod grid;
mod jumps;
mod layout;
mod matrix;
mod network;
mod parameters;
mod references;
mod rules;

use toml_edit::Item;

pub use self::amounts::Nudge;
pub use self::editable::Editable;
pub use self::grid::{Cell, Grid, Part};
use self::layout::put;
pub use self::rules::{RuleField, RuleLine};
use super::loaded::Scenario;
pub use super::parameter::{Parameter, Range};
use crate::chain::State;
use crate::problem::{Problem, Result};

/// One change to a model.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Gives an entry the value that was typed. The rest of a row of probabilities rebalances.
    Set(Cell, String),
    /// Moves an entry a little.
    Nudge(Cell, Nudge),
    /// Removes a transition, an edge or a board's jump, or makes a weight 0.
    Clear(Cell),
    /// Joins two nodes by one arc, from the first to the second. If that is so already, adds the way back.
    OneWay(State, State),
    /// A new last state, which leads to an old one.
    AddState {
        /// What it is called.
        name: String,
        /// Where it leads.
        leads_to: State,
    },
    /// Removes a state from the model, its starts and its positions. A lab's pages stay as they are.
    RemoveState(State),
}

/// The scenario's whole document after an edit.
pub fn apply(scenario: &Scenario, edit: &Edit) -> Result<String> {
    apply_after(scenario, edit, &[])
}

/// As [`apply`], after some entries were `typed`, the oldest first. Those that still stand as they were
/// typed are the last to give way when their row rebalances.
pub fn apply_after(scenario: &Scenario, edit: &Edit, typed: &[(Cell, String)]) -> Result<String> {
    let mut document = draft::of(scenario)?;
    let mut editable = Editable::read(&document, scenario)?;
    editable.mark_typed(typed);
    let root = document.as_item_mut();
    match edit {
        Edit::Set(cell, typed) => set(root, &editable, *cell, typed.trim())?,
        Edit::Nudge(cell, nudge) => {
            set(root, &editable, *cell, &nudged(scenario, &editable, *cell, *nudge)?)?
        }
        Edit::Clear(cell) if matches!(cell.part, Part::Jumps | Part::Rules) => {
            set(root, &editable, *cell, "")?
        }
        Edit::Clear(cell) => set(root, &editable, *cell, "0")?,
        Edit::OneWay(from, to) => {
            let cell = Cell { part: Part::Edges, row: from.index(), column: to.index() };
            network::make_one_way(&mut root["network"], editable.grid_at(cell)?, cell)?;
        }
        Edit::AddState { name, leads_to } => {
            add_state(root, &editable, name.trim(), *leads_to)?;
            references::place_beside(root, name.trim(), *leads_to, &scenario.finite()?.positions);
        }
        Edit::RemoveState(state) => remove_state(root, &editable, *state)?,
    }
    let text = document.to_string();
    // A model that is written out in full is small enough to check now. One that is built may not be.
    if editable.states().is_some() {
        scenario.with_document(&text)?;
    }
    Ok(text)
}

fn nudged(scenario: &Scenario, editable: &Editable, cell: Cell, nudge: Nudge) -> Result<String> {
    let grid = editable.grid_at(cell)?;
    let written = grid.entry(cell.row, cell.column);
    let follows = || Problem::new("this is an expression: turn its parameters, or press Enter to rewrite it");
    let amount = || {
        Some(grid.amount(cell.row, cell.column)?).filter(|amount| !amount.is_expression()).ok_or_else(follows)
    };
    Ok(match cell.part {
        Part::Moves | Part::Emissions => nudge.chance(&amount()?).text,
        Part::Edges | Part::Target => nudge.weight(&amount()?).text,
        Part::Rules => return Err(follows()),
        Part::Parameters if cell.column >= editable.parameters.len() => {
            let name = grid.column_name(cell.column);
            scenario.finite()?.scope.dials.iter().find(|dial| dial.name == name).ok_or_else(follows)?;
            scenario
                .turned(&name, if nudge.up { 1 } else { -1 })
                .ok_or_else(|| Problem::new("its dial goes no further"))?
        }
        Part::Jumps => {
            let own_square = (cell.column + 1).to_string();
            jumps::squares(grid).nudged(written.unwrap_or(&own_square), nudge)?
        }
        Part::Parameters => {
            editable.parameters[cell.column].range.nudged(written.unwrap_or_default(), nudge)?
        }
    })
}

fn set(root: &mut Item, editable: &Editable, cell: Cell, typed: &str) -> Result<()> {
    let (grid, Cell { row, column, .. }) = (editable.grid_at(cell)?, cell);
    match cell.part {
        Part::Moves => chain::set(&mut root["chain"], grid, cell, grid.read(typed)?.into_chance()?)?,
        Part::Edges => network::set(&mut root["network"], grid, cell, &grid.read(typed)?),
        Part::Emissions => {
            let chances = grid.rebalanced(row, column, grid.read(typed)?.into_chance()?)?;
            matrix::edit(&mut root["hidden"]["emissions"], |rows| {
                chances.iter().for_each(|(column, chance)| matrix::set(rows, row, *column, chance));
            });
        }
        Part::Target => {
            put(&mut root["target"]["weights"], &grid.column_name(column), grid.read(typed)?.to_value());
        }
        Part::Jumps => jumps::set(&mut root["board"], grid, column + 1, typed)?,
        Part::Parameters => match editable.parameters.get(column) {
            Some(parameter) => parameter.set(root, editable.table, typed)?,
            None => parameters::set_named(root, &grid.column_name(column), typed),
        },
        Part::Rules => {
            editable.rule(cell).ok_or_else(|| Problem::new("this model has no such entry"))?.set(root, typed)
        }
    }
    Ok(())
}

/// The grid of a model whose states are listed, which must have this state.
fn listing(editable: &Editable, state: State) -> Result<&Grid> {
    let grid = editable.states().ok_or_else(|| Problem::new("this model's parameters decide its states"))?;
    editable.grid_at(Cell { part: grid.part, row: state.index(), column: 0 })
}

fn add_state(root: &mut Item, editable: &Editable, name: &str, leads_to: State) -> Result<()> {
    let grid = listing(editable, leads_to)?;
    if name.is_empty() {
        return Err(Problem::new("a name cannot be empty"));
    }
    if grid.rows.find(name).is_some() {
        return Err(Problem::new(format!("there is already a state called `{name}`")));
    }
    match grid.part {
        Part::Edges => network::add_node(&mut root["network"], grid, name, leads_to),
        _ => chain::add_state(&mut root["chain"], grid, name, leads_to),
    }
    references::add_state(root, name);
    Ok(())
}

fn remove_state(root: &mut Item, editable: &Editable, state: State) -> Result<()> {
    let grid = listing(editable, state)?;
    if grid.rows.len() == 1 {
        return Err(Problem::new("a model needs at least one state"));
    }
    let name = grid.rows.name(state);
    match grid.part {
        Part::Edges => network::remove_node(&mut root["network"], grid, state),
        _ => chain::remove_state(&mut root["chain"], grid, state)?,
    }
    references::remove_hidden_state(root, state)?;
    references::forget(root, &|other| other == name)
}
