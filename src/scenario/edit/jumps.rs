//! Edits to a board's ladders and chutes.

use toml_edit::{InlineTable, Item};

use super::grid::Grid;
use super::layout::{self, find, put};
use crate::problem::Result;
use crate::scenario::parameter::Range;

/// Where a jump can end. The grid has a column for each square but the first and the last.
pub fn squares(jumps: &Grid) -> Range {
    Range::count(0, jumps.columns.len() as u64 + 1)
}

/// A jump to nowhere, or to its own square, is removed.
pub fn set(board: &mut Item, grid: &Grid, from: usize, typed: &str) -> Result<()> {
    let to = (!typed.is_empty()).then(|| squares(grid).read(typed)).transpose()?;
    let to = to.filter(|to| to.as_integer() != Some(from as i64));
    if board.get("jumps").is_none() && to.is_some() {
        put(board, "jumps", InlineTable::new().into());
    }
    let Some(jumps) = find(board, &["jumps"]) else { return Ok(()) };
    // The square may be written another way, such as `07`.
    let is_replaced = |key: &str| key.parse() == Ok(from) && (to.is_none() || key != from.to_string());
    layout::remove_keys(jumps, |key, _| is_replaced(key));
    if let Some(to) = to {
        put(jumps, &from.to_string(), to);
    }
    Ok(())
}
