//! A document's model as grids of entries, each as it is written.

use std::sync::Arc;

use toml_edit::{DocumentMut, Item, Value};

use super::amounts::Amount;
use super::grid::{Cell, Grid, Part};
use super::layout::{entries, listed_names, name_of};
use super::parameters::written;
use super::{draft, network};
use crate::chain::Names;
use crate::formats::Convention;
use crate::problem::{Problem, Result};
use crate::scenario::kinds;
use crate::scenario::loaded::Scenario;
use crate::scenario::parameter::Parameter;

/// Everything in a model that can be edited.
#[derive(Clone, Debug)]
pub struct Editable {
    /// At least one, and none of them empty.
    pub grids: Vec<Grid>,
    /// A column each of the grid of [`Part::Parameters`].
    pub parameters: Vec<Parameter>,
    /// The name of the model's table.
    pub(super) table: &'static str,
}

impl Editable {
    /// Fails if the model is too large to edit.
    pub fn of(scenario: &Scenario) -> Result<Self> {
        Self::read(&draft::of(scenario)?, scenario)
    }

    pub(super) fn read(document: &DocumentMut, scenario: &Scenario) -> Result<Self> {
        let root = document.as_item();
        let states = scenario.finite().map_or_else(|_| Arc::default(), |finite| finite.chain.names().clone());
        let Some((name, table)) = kinds::KEYS.iter().find_map(|&name| Some((name, root.get(name)?))) else {
            return Err(Problem::new("the scenario has no model"));
        };
        let mut parameters = kinds::parameters(name, &|key| written(table, key), &scenario.model);
        parameters.retain(|parameter| parameter.value(table).is_some());
        let grids = [
            root.get("chain").map(|table| moves(table, &states)),
            root.get("network").map(|table| edges(table, &states)),
            root.get("hidden").map(|table| emissions(table, &states)),
            root.get("target").map(|table| target(table, &states)),
            Some(Ok(settings(&parameters, table))),
            root.get("board").map(|table| Ok(jumps(table, &states))),
        ];
        let mut grids = grids.into_iter().flatten().collect::<Result<Vec<_>>>()?;
        grids.retain(|grid| !grid.columns.is_empty());
        if grids.is_empty() {
            return Err(Problem::new("the scenario has no model"));
        }
        Ok(Self { grids, parameters, table: name })
    }

    pub(super) fn mark_typed(&mut self, typed: &[(Cell, String)]) {
        for (Cell { part, row, column }, text) in typed {
            let stands = |grid: &&mut Grid| {
                let values =
                    grid.amount(*row, *column).and_then(|now| Ok([now.value, Amount::parse(text)?.value]));
                grid.part == *part
                    && *column < grid.columns.len()
                    && values.is_ok_and(|[now, typed]| now == typed)
            };
            if let Some(grid) = self.grids.iter_mut().find(stands) {
                grid.typed.push((*row, *column));
            }
        }
    }

    /// The grid that lists the states, if they can be added and removed.
    pub fn states(&self) -> Option<&Grid> {
        self.grids.iter().find(|grid| matches!(grid.part, Part::Moves | Part::Edges))
    }

    pub(super) fn grid_at(&self, Cell { part, row, column }: Cell) -> Result<&Grid> {
        let holds = |grid: &&Grid| grid.part == part && row < grid.rows.len() && column < grid.columns.len();
        self.grids.iter().find(holds).ok_or_else(|| Problem::new("this model has no such entry"))
    }
}

fn moves(table: &Item, states: &Arc<Names>) -> Result<Grid> {
    let mut grid = Grid::new(Part::Moves, states, states);
    if let Some(rows) = table.get("matrix") {
        grid.is_transposed = table.get("convention").and_then(Item::as_str)
            == Some(&draft::convention_name(Convention::Columns));
        return grid.with_matrix(rows);
    }
    for (name, line) in entries(table.get("transitions")) {
        states.find(name).map(|from| grid.add_named(from.index(), line)).transpose()?;
    }
    Ok(grid)
}

fn edges(table: &Item, nodes: &Arc<Names>) -> Result<Grid> {
    let (mut grid, one) = (Grid::new(Part::Edges, nodes, nodes), Value::from(1));
    for edge in network::edges(table) {
        let [Some(from), Some(to)] = network::ends(edge).map(|name| nodes.find(&name)) else { continue };
        let weight = edge.as_array().and_then(|edge| edge.get(2)).unwrap_or(&one);
        grid.add((from.index(), to.index()), weight)?;
        if from != to && !network::is_directed(table) {
            grid.add((to.index(), from.index()), weight)?;
        }
    }
    Ok(grid)
}

fn emissions(table: &Item, states: &Arc<Names>) -> Result<Grid> {
    let symbols = Arc::new(listed_names(table.get("symbols")).collect());
    Grid::new(Part::Emissions, states, &symbols).with_matrix(table.get("emissions").unwrap_or(&Item::None))
}

fn target(table: &Item, states: &Arc<Names>) -> Result<Grid> {
    let mut grid = Grid::strip(Part::Target, states.clone());
    grid.add_named(0, table.get("weights").unwrap_or(&Item::None))?;
    Ok(grid)
}

fn settings(parameters: &[Parameter], table: &Item) -> Grid {
    let keys = parameters.iter().map(|parameter| parameter.key).collect();
    let values = parameters
        .iter()
        .enumerate()
        .filter_map(|(column, parameter)| Some(((0, column), parameter.value(table)?)));
    Grid { entries: values.collect(), ..Grid::strip(Part::Parameters, Arc::new(keys)) }
}

fn jumps(table: &Item, squares: &Names) -> Grid {
    let jump = |(from, to): (&str, &Item)| {
        Some(((0, from.parse::<usize>().ok()?.checked_sub(1)?), name_of(to.as_value()?)))
    };
    let between = Names::numbered(squares.len().saturating_sub(2));
    Grid {
        entries: entries(table.get("jumps")).filter_map(jump).collect(),
        ..Grid::strip(Part::Jumps, between.into())
    }
}
