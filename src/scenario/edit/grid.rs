//! One table of a model's entries, each as it is written.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml_edit::{Item, Value};

use super::amounts::{Amount, Entry, is_over_one, rebalanced};
use super::layout::{entries, name_of};
use crate::chain::{Names, State};
use crate::formats::Literal;
use crate::problem::{Problem, Result};
use crate::scenario::scope::Scope;

/// What a grid holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The chance of a step from the row's state to the column's.
    Moves,
    /// The rate of a jump from the row's state to the column's. The diagonal follows from the rest.
    Rates,
    /// The weight of the edge from the row's node to the column's.
    Edges,
    /// The chance that the row's state emits the column's symbol.
    Emissions,
    /// The mean and the deviation of the numbers that the row's state emits.
    Bells,
    /// One row: the chance that a hidden model begins in each state.
    Initial,
    /// One row: the weight of each state.
    Target,
    /// One row.
    Parameters,
    /// One row: where each square, from 1 on, sends the token.
    Jumps,
    /// A row for each line of [`Editable::rules`](super::Editable::rules).
    Rules,
}

impl Part {
    /// Whether each of its rows sums to 1.
    pub fn has_chances(self) -> bool {
        matches!(self, Self::Moves | Self::Emissions | Self::Initial)
    }
}

/// The place of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The grid that it is in.
    pub part: Part,
    /// Counted from 0.
    pub row: usize,
    /// Counted from 0.
    pub column: usize,
}

/// One table of entries, as they are written.
#[derive(Clone, Debug)]
pub struct Grid {
    /// What they are.
    pub part: Part,
    /// The name of each row.
    pub rows: Arc<Names>,
    /// The name of each column.
    pub columns: Arc<Names>,
    /// The author writes it the other way round.
    pub is_transposed: bool,
    /// Without the chances and weights that are 0.
    pub(super) entries: BTreeMap<(usize, usize), String>,
    /// The entries that stand as they were typed, the oldest first.
    pub(super) typed: Vec<(usize, usize)>,
    /// What the names in its entries mean.
    scope: Arc<Scope>,
}

impl Grid {
    pub(super) fn new(part: Part, rows: &Arc<Names>, columns: &Arc<Names>, scope: &Arc<Scope>) -> Self {
        Self {
            part,
            rows: rows.clone(),
            columns: columns.clone(),
            is_transposed: false,
            entries: BTreeMap::new(),
            typed: Vec::new(),
            scope: scope.clone(),
        }
    }

    pub(super) fn strip(part: Part, columns: Arc<Names>, scope: &Arc<Scope>) -> Self {
        Self::new(part, &Arc::new(Names::numbered(1)), &columns, scope)
    }

    /// With these texts, which are not read as numbers.
    pub(super) fn with_texts(self, texts: impl Iterator<Item = ((usize, usize), String)>) -> Self {
        Self { entries: texts.collect(), ..self }
    }

    /// The text of an entry, unless it is 0 or left out.
    pub fn entry(&self, row: usize, column: usize) -> Option<&str> {
        self.entries.get(&(row, column)).map(String::as_str)
    }

    /// The name of a column, counted from 0.
    pub fn column_name(&self, column: usize) -> String {
        self.columns.name(State::new(column)).into_owned()
    }

    /// A row and a column in the author's order, or back again.
    pub fn as_written<T>(&self, (row, column): (T, T)) -> (T, T) {
        if self.is_transposed { (column, row) } else { (row, column) }
    }

    pub(super) fn amount(&self, row: usize, column: usize) -> Result<Amount> {
        self.read(self.entry(row, column).unwrap_or("0"))
    }

    pub(super) fn read(&self, text: &str) -> Result<Amount> {
        Amount::evaluate(text, &self.scope.parameters)
    }

    /// A row of probabilities with some of them `given`. The entries that were not typed give way, and then
    /// those typed longest ago. A walker with nowhere else to go stays put.
    pub(super) fn rebalanced(&self, row: usize, given: Vec<Entry>) -> Result<Vec<Entry>> {
        let (length, entry) = (self.columns.len(), |column: usize| Ok((column, self.amount(row, column)?)));
        let (count, column) = (given.len(), given.last().map_or(0, |entry| entry.0));
        // A whole row has nothing to give way, so it is checked as it would be in a file.
        if count == length && count > 1 {
            return Ok(given);
        }
        if is_over_one(&given) {
            return Err(Problem::new("these chances of one row sum to more than 1"));
        }
        let is_in = |entries: &[Entry], column: usize| entries.iter().any(|entry| entry.0 == column);
        let typed = self.typed.iter().filter(|place| place.0 == row && !is_in(&given, place.1));
        let mut kept: Vec<Entry> = typed.map(|place| entry(place.1)).collect::<Result<_>>()?;
        kept.extend(given);
        let untyped = self
            .entries
            .range((row, 0)..(row + 1, 0))
            .map(|(place, _)| place.1)
            .filter(|&column| !is_in(&kept, column));
        let (mut others, mut emptied): (Vec<Entry>, Vec<Entry>) =
            (untyped.map(entry).collect::<Result<_>>()?, Vec::new());
        while kept.len() > count && (kept.len() == length || is_over_one(&kept)) {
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
    pub(super) fn add(&mut self, (row, column): (usize, usize), value: &Value) -> Result<()> {
        let text = name_of(value);
        if Literal::<f64>::parse(&text).ok().is_none_or(|literal| literal.value > 0.0) {
            let text = match self.entry(row, column) {
                Some(earlier) => Amount::of(self.read(earlier)?.value + self.read(&text)?.value).text,
                None => text,
            };
            self.entries.insert((row, column), text);
        }
        Ok(())
    }

    pub(super) fn with_matrix(mut self, rows: &Item) -> Result<Self> {
        for (row, values) in rows.as_array().into_iter().flatten().enumerate() {
            for (column, value) in values.as_array().into_iter().flatten().enumerate() {
                self.add(self.as_written((row, column)), value)?;
            }
        }
        Ok(self)
    }

    /// Reads a row from a table that is keyed by the columns' names.
    pub(super) fn add_named(&mut self, row: usize, table: &Item) -> Result<()> {
        for (name, item) in entries(Some(table)) {
            if let Some((column, value)) = self.columns.find(name).zip(item.as_value()) {
                self.add((row, column.index()), value)?;
            }
        }
        Ok(())
    }
}
