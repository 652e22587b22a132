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
mod paste;
mod rates;
mod references;
mod rename;
mod rules;

use toml_edit::Item;

use self::amounts::Amount;
pub use self::amounts::Nudge;
use self::editable::BELL_KEYS;
pub use self::editable::Editable;
pub use self::grid::{Cell, Grid, Part};
use self::layout::put;
pub use self::rules::{RuleField, RuleLine};
use super::layers::parameters::as_toml;
use super::loaded::Scenario;
pub use super::parameter::{Parameter, Range};
use crate::chain::State;
use crate::expression::brief;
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
    /// Gives a state another name, everywhere but in a lab's pages.
    Rename(State, String),
    /// Sets the title. An empty text removes it.
    Title(String),
    /// Sets the `about`. An empty text removes it.
    About(String),
    /// Gives values to a block of entries, row by row as they are written, with its corner at a cell.
    Paste(Cell, Vec<Vec<String>>),
    /// Puts the matrix or the list of edges in this text in place of the chain or the network.
    PasteModel(String),
    /// A new last move of the rules, which is never made until it is given a size.
    AddMove,
    /// Removes a move of the rules, counted from 0.
    RemoveMove(usize),
    /// A new last variable of the rules, which is 0 or 1, and which no move changes.
    AddVariable(String),
    /// A new last parameter, with the value 1.
    AddParameter(String),
    /// Removes one of the `[parameters]`.
    RemoveParameter(String),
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
        Edit::Rename(state, name) => rename_state(root, &editable, *state, name.trim())?,
        Edit::Title(text) => describe(root, "title", text.trim()),
        Edit::About(text) => describe(root, "about", text.trim()),
        Edit::Paste(corner, block) => paste::entries(root, &editable, *corner, block)?,
        Edit::PasteModel(text) => paste::model(&mut document, &editable, text)?,
        Edit::AddMove => rules::add_move(root),
        Edit::RemoveMove(place) => rules::remove_move(root, *place),
        Edit::AddVariable(name) => rules::add_variable(root, name.trim())?,
        Edit::AddParameter(name) => parameters::add(root, name.trim())?,
        Edit::RemoveParameter(name) => parameters::remove(root, name),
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
        Part::Moves | Part::Emissions | Part::Initial => nudge.chance(&amount()?).text,
        Part::Edges | Part::Rates | Part::Target => nudge.weight(&amount()?).text,
        Part::Rules => return Err(follows()),
        // Both move by the place of the deviation's first digit.
        Part::Bells => {
            let number = |column| {
                grid.entry(cell.row, column).and_then(|text| text.parse::<f64>().ok()).ok_or_else(follows)
            };
            let step = 10f64.powf(number(1)?.log10().floor() - f64::from(nudge.fine));
            brief(number(cell.column)? + if nudge.up { step } else { -step })
        }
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
        Part::Moves | Part::Emissions | Part::Initial => set_chances(root, grid, row, &[(column, typed)])?,
        Part::Edges => network::set(&mut root["network"], grid, cell, &grid.read(typed)?),
        Part::Rates => rates::set(&mut root["chain"]["rates"], grid, cell, typed)?,
        Part::Bells => {
            if let Some(old) =
                root["hidden"][BELL_KEYS[column]].as_array_mut().and_then(|list| list.get_mut(row))
            {
                layout::replace(old, as_toml(typed, ""));
            }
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

/// Sets some entries of a row of probabilities, each given by its column, and rebalances the others.
fn set_chances(root: &mut Item, grid: &Grid, row: usize, typed: &[(usize, &str)]) -> Result<()> {
    let given = typed.iter().map(|&(column, text)| Ok((column, grid.read(text)?.into_chance()?)));
    let chances = grid.rebalanced(row, given.collect::<Result<_>>()?)?;
    match grid.part {
        Part::Moves => chain::edit_rows(&mut root["chain"], grid, &[(row, chances)]),
        Part::Emissions => matrix::edit(&mut root["hidden"]["emissions"], |rows| {
            chances.iter().for_each(|(column, chance)| matrix::set(rows, row, *column, chance));
        }),
        _ => {
            let mut list = vec![Amount::whole(0); grid.columns.len()];
            chances.into_iter().for_each(|(column, chance)| list[column] = chance);
            put(&mut root["hidden"], "initial", list.iter().map(Amount::to_value).collect());
        }
    }
    Ok(())
}

/// A text in two languages gives way whole, since the other would now be wrong.
fn describe(root: &mut Item, key: &str, text: &str) {
    if text.is_empty() || root.get(key).is_some_and(|old| !old.is_value()) {
        layout::remove_key(root, key);
    }
    if !text.is_empty() {
        put(root, key, text.into());
    }
}

/// The grid of a model whose states are listed, which must have this state.
fn listing(editable: &Editable, state: State) -> Result<&Grid> {
    let grid = editable.states().ok_or_else(|| Problem::new("this model's parameters decide its states"))?;
    editable.grid_at(Cell { part: grid.part, row: state.index(), column: 0 })
}

fn check_new_name(grid: &Grid, name: &str) -> Result<()> {
    if name.is_empty() {
        return Err(Problem::new("a name cannot be empty"));
    }
    if grid.rows.find(name).is_some() {
        return Err(Problem::new(format!("there is already a state called `{name}`")));
    }
    Ok(())
}

fn rename_state(root: &mut Item, editable: &Editable, state: State, name: &str) -> Result<()> {
    let grid = listing(editable, state)?;
    if grid.rows.name(state) != name {
        check_new_name(grid, name)?;
        rename::state(root, &grid.rows, state, name);
    }
    Ok(())
}

fn add_state(root: &mut Item, editable: &Editable, name: &str, leads_to: State) -> Result<()> {
    let grid = listing(editable, leads_to)?;
    check_new_name(grid, name)?;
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
