//! Edits to the `rates` of a `[chain]`, as a generator or as lines.

use std::sync::Arc;

use toml_edit::Item;

use super::amounts::Amount;
use super::grid::{Cell, Grid, Part};
use super::layout::{entries, put, remove_key};
use super::matrix;
use crate::chain::{Exact, Names, Weight};
use crate::problem::{Problem, Result};
use crate::scenario::scope::Scope;

pub fn grid(rates: &Item, states: &Arc<Names>, scope: &Arc<Scope>) -> Result<Grid> {
    let mut grid = Grid::new(Part::Rates, states, states, scope).with_matrix(rates)?;
    for (name, line) in entries(Some(rates)) {
        states.find(name).map(|from| grid.add_named(from.index(), line)).transpose()?;
    }
    grid.entries.retain(|(row, column), _| row != column);
    Ok(grid)
}

pub fn set(rates: &mut Item, grid: &Grid, Cell { row, column, .. }: Cell, typed: &str) -> Result<()> {
    if row == column {
        return Err(Problem::new("staying put has no rate: the diagonal follows from the rest of its row"));
    }
    let rate = grid.read(typed)?;
    if !rates.is_array() {
        let (from, to) = (grid.column_name(row), grid.column_name(column));
        if rates.get(&from).is_none() {
            put(rates, &from, toml_edit::InlineTable::new().into());
        }
        put(&mut rates[&from], &to, rate.to_value());
        remove_key(&mut rates[&from], &from);
        return Ok(());
    }
    let amount = |other: usize| if other == column { Ok(rate.clone()) } else { grid.amount(row, other) };
    let mut ways_out = (0..grid.columns.len()).map(amount).collect::<Result<Vec<_>>>()?;
    ways_out.retain(|amount| amount.is_expression() || !amount.is_zero());
    let total = Amount::of(Exact::total(ways_out.iter().map(|amount| amount.value.clone())));
    let text = match ways_out.iter().any(Amount::is_expression) {
        true => format!("-({})", Vec::from_iter(ways_out.into_iter().map(|amount| amount.text)).join(" + ")),
        false if total.is_zero() => total.text.clone(),
        false => format!("-{}", total.text),
    };
    matrix::edit(rates, |rows| {
        matrix::set(rows, row, column, &rate);
        matrix::set(rows, row, row, &Amount { text, value: -total.value });
    });
    Ok(())
}
