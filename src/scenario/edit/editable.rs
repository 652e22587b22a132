//! A document's model as grids of entries, each as it is written.

use std::sync::Arc;

use toml_edit::{DocumentMut, Item, Value};

use super::grid::{Cell, Grid, Part};
use super::layout::{entries, listed_names, name_of};
use super::parameters::written;
use super::rules::{self, RuleField, RuleLine};
use super::{draft, network};
use crate::chain::Names;
use crate::formats::Convention;
use crate::problem::{Problem, Result};
use crate::scenario::kinds;
use crate::scenario::loaded::Scenario;
use crate::scenario::parameter::Parameter;
use crate::scenario::scope::Scope;

/// The lists of a hidden model that emits numbers, a column each.
pub(super) const BELL_KEYS: [&str; 2] = ["means", "deviations"];

/// Everything in a model that can be edited.
#[derive(Clone, Debug)]
pub struct Editable {
    /// At least one, and none of them empty.
    pub grids: Vec<Grid>,
    /// A column each of the grid of [`Part::Parameters`]. The columns after them are the `[parameters]`.
    pub parameters: Vec<Parameter>,
    /// A row each of the grid of [`Part::Rules`].
    pub rules: Vec<(RuleLine, Vec<RuleField>)>,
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
        let scope = &scenario.finite().map(|finite| finite.scope.clone()).unwrap_or_default();
        parameters.retain(|parameter| {
            parameter.value(table).is_some() && scope.parameters.get(parameter.key).is_none()
        });
        let rules = rules::lines(root);
        let grids = [
            root.get("chain").map(|table| moves(table, &states, scope)),
            root.get("network").map(|table| edges(table, &states, scope)),
            root.get("hidden").map(|table| emissions(table, &states, scope)),
            root.get("hidden").map(|table| initial(table, &states, scope)),
            root.get("target")
                .filter(|table| table.get("weights").is_some())
                .map(|table| target(table, &states, scope)),
            Some(Ok(settings(&parameters, table, root.get("parameters"), scope))),
            Some(Ok(rule_texts(&rules, scope))),
            root.get("board").map(|table| Ok(jumps(table, &states, scope))),
        ];
        let mut grids = grids.into_iter().flatten().collect::<Result<Vec<_>>>()?;
        grids.retain(|grid| !grid.columns.is_empty());
        if grids.is_empty() {
            return Err(Problem::new("the scenario has no model"));
        }
        Ok(Self { grids, parameters, rules, table: name })
    }

    pub(super) fn mark_typed(&mut self, typed: &[(Cell, String)]) {
        for (Cell { part, row, column }, text) in typed {
            let stands = |grid: &&mut Grid| {
                let values =
                    grid.amount(*row, *column).and_then(|now| Ok([now.value, grid.read(text)?.value]));
                grid.part == *part
                    && *column < grid.columns.len()
                    && values.is_ok_and(|[now, typed]| now == typed)
            };
            if let Some(grid) = self.grids.iter_mut().find(stands) {
                grid.typed.push((*row, *column));
            }
        }
    }

    /// The expression at a cell, if that is one of the rules.
    pub fn rule(&self, Cell { part, row, column }: Cell) -> Option<&RuleField> {
        self.rules.get(row)?.1.get(column).filter(|_| part == Part::Rules)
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

fn moves(table: &Item, states: &Arc<Names>, scope: &Arc<Scope>) -> Result<Grid> {
    if let Some(rates) = table.get("rates") {
        return super::rates::grid(rates, states, scope);
    }
    let mut grid = Grid::new(Part::Moves, states, states, scope);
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

fn edges(table: &Item, nodes: &Arc<Names>, scope: &Arc<Scope>) -> Result<Grid> {
    let (mut grid, one) = (Grid::new(Part::Edges, nodes, nodes, scope), Value::from(1));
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

fn emissions(table: &Item, states: &Arc<Names>, scope: &Arc<Scope>) -> Result<Grid> {
    if table.get("means").is_some() {
        let lists = BELL_KEYS.iter().enumerate().flat_map(|(column, key)| {
            listed_names(table.get(key)).enumerate().map(move |(row, text)| ((row, column), text))
        });
        return Ok(Grid::new(Part::Bells, states, &Arc::new(BELL_KEYS.into_iter().collect()), scope)
            .with_texts(lists));
    }
    let symbols = Arc::new(listed_names(table.get("symbols")).collect());
    Grid::new(Part::Emissions, states, &symbols, scope)
        .with_matrix(table.get("emissions").unwrap_or(&Item::None))
}

fn initial(table: &Item, states: &Arc<Names>, scope: &Arc<Scope>) -> Result<Grid> {
    let mut grid = Grid::strip(Part::Initial, states.clone(), scope);
    let (written, equal) =
        (table.get("initial").and_then(Item::as_array), format!("1/{}", states.len()).into());
    for column in 0..states.len() {
        grid.add((0, column), written.and_then(|list| list.get(column)).unwrap_or(&equal))?;
    }
    Ok(grid)
}

fn target(table: &Item, states: &Arc<Names>, scope: &Arc<Scope>) -> Result<Grid> {
    let mut grid = Grid::strip(Part::Target, states.clone(), scope);
    grid.add_named(0, table.get("weights").unwrap_or(&Item::None))?;
    Ok(grid)
}

fn settings(own: &[Parameter], table: &Item, named: Option<&Item>, scope: &Arc<Scope>) -> Grid {
    let own = own.iter().map(|parameter| (parameter.key, parameter.value(table)));
    let named =
        entries(named).map(|(name, item)| (name, item.get("value").unwrap_or(item).as_value().map(name_of)));
    let (keys, values): (Vec<_>, Vec<_>) = own.chain(named).unzip();
    let texts = values.into_iter().enumerate().filter_map(|(column, value)| Some(((0, column), value?)));
    Grid::strip(Part::Parameters, Arc::new(keys.into_iter().collect()), scope).with_texts(texts)
}

fn rule_texts(lines: &[(RuleLine, Vec<RuleField>)], scope: &Arc<Scope>) -> Grid {
    let longest = lines.iter().map(|(_, fields)| fields.len()).max().unwrap_or(0);
    let texts = lines.iter().enumerate().flat_map(|(row, (_, fields))| {
        fields
            .iter()
            .enumerate()
            .filter_map(move |(column, field)| Some(((row, column), field.text.clone()?)))
    });
    Grid::new(Part::Rules, &Names::numbered(lines.len()).into(), &Names::numbered(longest).into(), scope)
        .with_texts(texts)
}

fn jumps(table: &Item, squares: &Names, scope: &Arc<Scope>) -> Grid {
    let jump = |(from, to): (&str, &Item)| {
        Some(((0, from.parse::<usize>().ok()?.checked_sub(1)?), name_of(to.as_value()?)))
    };
    let between = Names::numbered(squares.len().saturating_sub(2));
    Grid::strip(Part::Jumps, between.into(), scope).with_texts(entries(table.get("jumps")).filter_map(jump))
}
