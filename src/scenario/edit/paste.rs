//! Cells that were copied from a spreadsheet: a block of numbers, or a whole model with its names.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item};

use super::editable::Editable;
use super::grid::{Cell, Grid, Part};
use super::{draft, layout, network, references, set, set_chances};
use crate::problem::{Problem, Result};
use crate::scenario::{Options, Scenario, Source};

/// Each is an edit of its own to a list of edges, so this keeps a paste quick.
const MOST_CELLS: u64 = 2_500;

/// The text for each row and column of a grid. An empty one is 0.
type Cells<'a> = BTreeMap<(usize, usize), &'a str>;

pub fn entries(root: &mut Item, editable: &Editable, corner: Cell, block: &[Vec<String>]) -> Result<()> {
    let grid = editable.grid_at(corner)?;
    let cells = placed(grid, corner, block)?;
    if grid.part.has_chances() {
        let cells = Vec::from_iter(cells);
        return cells.chunk_by(|a, b| a.0.0 == b.0.0).try_for_each(|row| {
            let typed = row.iter().map(|&((_, column), text)| (column, or_zero(text)));
            set_chances(root, grid, row[0].0.0, &Vec::from_iter(typed))
        });
    }
    let is_undirected = grid.part == Part::Edges && !network::is_directed(&root["network"]);
    let mirror = |(row, column)| cells.get(&(column, row)).filter(|text| is_undirected && !text.is_empty());
    let value = |text| grid.read(text).ok().map(|amount| amount.value);
    let is_one_way = cells.iter().any(|(&place, &text)| {
        !text.is_empty() && mirror(place).is_some_and(|&back| value(back) != value(text))
    });
    if is_one_way {
        network::spell_out_arcs(&mut root["network"]);
    }
    for (&(row, column), &text) in &cells {
        // Half of a symmetric matrix may be left empty.
        let text = mirror((row, column)).filter(|_| text.is_empty() && !is_one_way).unwrap_or(&text);
        set(root, editable, Cell { row, column, ..corner }, or_zero(text))?;
    }
    Ok(())
}

fn or_zero(text: &str) -> &str {
    if text.is_empty() { "0" } else { text }
}

/// A block that is as tall or as wide as the grid can lie in only one place that way, wherever the cursor is.
fn placed<'a>(grid: &Grid, corner: Cell, block: &'a [Vec<String>]) -> Result<Cells<'a>> {
    let (height, width) = (block.len(), block.iter().map(Vec::len).max().unwrap_or(0));
    Problem::check_limit((height * width) as u64, MOST_CELLS, "cells to paste")?;
    let (rows, columns) = grid.as_written((grid.rows.len(), grid.columns.len()));
    let (top, left) = grid.as_written((corner.row, corner.column));
    let (top, left) = (if height == rows { 0 } else { top }, if width == columns { 0 } else { left });
    if top + height > rows || left + width > columns {
        let message = format!(
            "the block is {height} by {width}, and {} by {} fit from here",
            rows - top,
            columns - left
        );
        return Err(
            Problem::new(message).help("move the cursor, add states, or copy the names with the numbers")
        );
    }
    let places = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
    let text = |row: usize, column: usize| block[row].get(column).map_or("", |text| text.trim());
    Ok(places.map(|(row, column)| (grid.as_written((top + row, left + column)), text(row, column))).collect())
}

/// The text is read as a data file would be. Edges that are pasted into an undirected network go both ways.
pub fn model(document: &mut DocumentMut, editable: &Editable, text: &str) -> Result<()> {
    editable.states().ok_or_else(|| Problem::new("this model's parameters decide its states"))?;
    let undirected = document.get("network").is_some_and(|table| !network::is_directed(table));
    let source = Source::from_text("the pasted text", text);
    let pasted: Scenario = Scenario::load(source, Options { undirected, ..Options::default() })?;
    let finite = pasted.finite()?;
    draft::check_size(&finite.chain)?;
    layout::remove_keys(&mut document[editable.table], |key, _| key != "damping");
    draft::put_model(document, editable.table, finite)?;
    let is_gone =
        |name: &str| finite.chain.names().find(name).is_none() && !["uniform", "stationary"].contains(&name);
    references::forget(document.as_item_mut(), &is_gone)
}
