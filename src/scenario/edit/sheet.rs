//! A document's model as grids of entries, each as it is written.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml_edit::{DocumentMut, Item, Value};

use super::amounts::{Amount, Entry, is_over_one, rebalanced};
use super::layout::name_of;
use super::parameters::Parameter;
use super::{draft, listed_names, network};
use crate::chain::{Names, State};
use crate::formats::{Convention, Literal};
use crate::problem::{Problem, Result};
use crate::scenario::Scenario;

/// What a grid holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The chance of a step from the row's state to the column's.
    Moves,
    /// The weight of the edge from the row's node to the column's.
    Edges,
    /// The chance that the row's state emits the column's symbol.
    Emissions,
    /// One row: the weight of each state.
    Target,
    /// One row.
    Parameters,
    /// One row: where each square, from 1 on, sends the token.
    Jumps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub part: Part,
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub part: Part,
    pub rows: Arc<Names>,
    pub columns: Arc<Names>,
    /// The author writes it the other way round.
    pub is_transposed: bool,
    /// Without the chances and weights that are 0.
    entries: BTreeMap<(usize, usize), String>,
    /// The entries that stand as they were typed, the oldest first.
    typed: Vec<(usize, usize)>,
}

impl Grid {
    fn new(part: Part, rows: &Arc<Names>, columns: &Arc<Names>) -> Self {
        Self {
            part,
            rows: rows.clone(),
            columns: columns.clone(),
            is_transposed: false,
            entries: BTreeMap::new(),
            typed: Vec::new(),
        }
    }

    fn strip(part: Part, columns: Arc<Names>) -> Self {
        Self::new(part, &Arc::new(Names::numbered(1)), &columns)
    }

    pub fn entry(&self, row: usize, column: usize) -> Option<&str> {
        self.entries.get(&(row, column)).map(String::as_str)
    }

    pub fn column_name(&self, column: usize) -> String {
        self.columns.name(State::new(column)).into_owned()
    }

    /// A row and a column in the author's order, or back again.
    pub fn as_written<T>(&self, (row, column): (T, T)) -> (T, T) {
        if self.is_transposed { (column, row) } else { (row, column) }
    }

    pub(super) fn amount(&self, row: usize, column: usize) -> Result<Amount> {
        Amount::parse(self.entry(row, column).unwrap_or("0"))
    }

    /// A row of probabilities with one of them changed. The entries that were not typed give way, and then
    /// those typed longest ago. A walker with nowhere else to go stays put.
    pub(super) fn rebalanced(&self, row: usize, column: usize, chance: Amount) -> Result<Vec<Entry>> {
        let (length, entry) = (self.columns.len(), |column: usize| Ok((column, self.amount(row, column)?)));
        let typed =
            self.typed.iter().filter(|place| place.0 == row && place.1 != column).map(|place| entry(place.1));
        let mut kept: Vec<Entry> = typed.chain([Ok((column, chance))]).collect::<Result<_>>()?;
        let is_in = |entries: &[Entry], column: usize| entries.iter().any(|entry| entry.0 == column);
        let untyped = self
            .entries
            .range((row, 0)..(row + 1, 0))
            .map(|(place, _)| place.1)
            .filter(|&column| !is_in(&kept, column));
        let (mut others, mut emptied): (Vec<Entry>, Vec<Entry>) =
            (untyped.map(entry).collect::<Result<_>>()?, Vec::new());
        while kept.len() > 1 && (kept.len() == length || is_over_one(&kept)) {
            emptied.extend(others.drain(..).map(|(column, _)| (column, Amount::whole(0))));
            others.push(kept.remove(0));
        }
        // Someone who is typing along a row comes to the next entry next.
        let next = (column + 1..length)
            .chain(0..column)
            .find(|&next| !is_in(&kept, next))
            .filter(|_| kept.len() > 1);
        let spare = (self.part == Part::Moves && !is_in(&kept, row)).then_some(row).or(next);
        Ok([emptied, rebalanced(others, kept, length, spare)?].concat())
    }

    /// An entry that is written twice is the sum.
    fn add(&mut self, (row, column): (usize, usize), value: &Value) -> Result<()> {
        let text = name_of(value);
        if Literal::<f64>::parse(&text)?.value > 0.0 {
            let text = match self.entry(row, column) {
                Some(earlier) => Amount::of(Amount::parse(earlier)?.value + Amount::parse(&text)?.value).text,
                None => text,
            };
            self.entries.insert((row, column), text);
        }
        Ok(())
    }

    fn with_matrix(mut self, rows: &Item) -> Result<Self> {
        for (row, values) in rows.as_array().into_iter().flatten().enumerate() {
            for (column, value) in values.as_array().into_iter().flatten().enumerate() {
                self.add(self.as_written((row, column)), value)?;
            }
        }
        Ok(self)
    }

    /// Reads a row from a table that is keyed by the columns' names.
    fn add_named(&mut self, row: usize, table: &Item) -> Result<()> {
        for (name, item) in entries(Some(table)) {
            if let Some((column, value)) = self.columns.find(name).zip(item.as_value()) {
                self.add((row, column.index()), value)?;
            }
        }
        Ok(())
    }
}

/// Everything in a model that can be edited.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// At least one, and none of them empty.
    pub grids: Vec<Grid>,
    /// A column each of the grid of [`Part::Parameters`].
    pub parameters: Vec<Parameter>,
}

impl Sheet {
    /// Fails if the model is too large to edit.
    pub fn of(scenario: &Scenario) -> Result<Self> {
        Self::read(&draft::of(scenario)?, scenario)
    }

    pub(super) fn read(document: &DocumentMut, scenario: &Scenario) -> Result<Self> {
        let root = document.as_item();
        let states = scenario.chain.as_ref().map_or_else(Arc::default, |chain| chain.names().clone());
        let parameters = Parameter::all(root, scenario.text().map(|model| model.ngrams().corpus().unit()));
        let grids = [
            root.get("chain").map(|table| moves(table, &states)),
            root.get("network").map(|table| edges(table, &states)),
            root.get("hidden").map(|table| emissions(table, &states)),
            root.get("target").map(|table| target(table, &states)),
            Some(Ok(settings(&parameters))),
            root.get("board").map(|table| Ok(jumps(table, &states))),
        ];
        let mut grids = grids.into_iter().flatten().collect::<Result<Vec<_>>>()?;
        grids.retain(|grid| !grid.columns.is_empty());
        if grids.is_empty() {
            return Err(Problem::new("the scenario has no model"));
        }
        Ok(Self { grids, parameters })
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

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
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

fn settings(parameters: &[Parameter]) -> Grid {
    let keys = parameters.iter().map(|parameter| parameter.key).collect();
    let values =
        parameters.iter().enumerate().map(|(column, parameter)| ((0, column), parameter.value.clone()));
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
