//! Edits to `[chain]`, as a matrix in either convention or as lines of transitions.

use toml_edit::{InlineTable, Item, Value};

use super::amounts::{Amount, Entry};
use super::grid::Grid;
use super::layout::{self, complete_names, find, name_of, put, remove_key};
use super::matrix;
use crate::chain::State;
use crate::problem::Result;

pub fn edit_rows(table: &mut Item, grid: &Grid, changed: &[(usize, Vec<Entry>)]) {
    let entries = changed
        .iter()
        .flat_map(|(from, row)| row.iter().map(move |(to, chance)| (*from, *to, chance)))
        .filter(|&(from, to, chance)| grid.entry(from, to).unwrap_or("0") != chance.text);
    if let Some(written) = find(table, &["matrix"]) {
        return matrix::edit(written, |rows| {
            for (from, to, chance) in entries {
                let (row, column) = grid.as_written((from, to));
                matrix::set(rows, row, column, chance);
            }
        });
    }
    // New entries are added before old ones are removed, since a line of dotted keys vanishes if it is empty.
    let (gone, kept): (Vec<_>, Vec<_>) = entries.partition(|(.., chance)| chance.is_zero());
    for (from, to, chance) in kept.into_iter().chain(gone) {
        let Some(line) = find(table, &["transitions", &grid.column_name(from)]) else { continue };
        match chance.is_zero() {
            true => remove_key(line, &grid.column_name(to)),
            false => put(line, &grid.column_name(to), chance.to_value()),
        }
    }
}

pub fn add_state(table: &mut Item, grid: &Grid, name: &str, leads_to: State) {
    let count = grid.rows.len();
    // A new line is written above any that are tables of their own, so only `states` can keep it last.
    let has_heading = |line: &Item| line.as_table().is_some_and(|line| !line.is_dotted());
    let lines = table.get("transitions").and_then(Item::as_table);
    let loses_order = lines.is_some_and(|lines| lines.iter().any(|(_, line)| has_heading(line)));
    if loses_order || table.get("matrix").is_some() || table.get("states").is_some() {
        complete_names(table, "states", grid.rows.iter().chain([name.into()]));
    }
    let Some(written) = find(table, &["matrix"]) else {
        let line = InlineTable::from_iter([(grid.column_name(leads_to.index()), Value::from(1))]);
        return put(&mut table["transitions"], name, line.into());
    };
    let entry = |place| Amount::whole(usize::from(grid.as_written(place) == (count, leads_to.index())));
    matrix::edit(written, |rows| {
        for (place, row) in matrix::each_row(rows).enumerate() {
            layout::push(row, entry((place, count)).to_value());
        }
        matrix::push_row(rows, (0..=count).map(|column| entry((count, column))));
    });
}

pub fn remove_state(table: &mut Item, grid: &Grid, state: State) -> Result<()> {
    let (gone, name) = (state.index(), grid.rows.name(state));
    let arriving = (0..grid.rows.len()).filter(|&from| from != gone && grid.entry(from, gone).is_some());
    let rows = arriving.map(|from| Ok((from, grid.rebalanced(from, vec![(gone, Amount::whole(0))])?)));
    edit_rows(table, grid, &rows.collect::<Result<Vec<_>>>()?);

    if let Some(written) = find(table, &["matrix"]) {
        matrix::edit(written, |rows| {
            layout::remove_item(rows, gone);
            matrix::each_row(rows).for_each(|row| layout::remove_item(row, gone));
        });
        // States that went by their numbers keep them.
        complete_names(table, "states", grid.rows.iter());
    } else if let Some(lines) = find(table, &["transitions"]) {
        remove_key(lines, &name);
        let lines = lines.as_table_like_mut().into_iter().flat_map(|lines| lines.iter_mut());
        lines.for_each(|(_, line)| remove_key(line, &name));
    }
    if let Some(states) = find(table, &["states"]) {
        layout::remove_items(states, |other| name_of(other) == name);
    }
    Ok(())
}
