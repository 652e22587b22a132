//! Edits to the edges and nodes of `[network]`.

use toml_edit::{Array, Item, Value};

use super::amounts::Amount;
use super::grid::{Cell, Grid};
use super::layout::{self, complete_names, find, listed_names, name_of, name_value, put};
use crate::chain::{Names, State};
use crate::problem::{Problem, Result};

pub fn is_directed(table: &Item) -> bool {
    table.get("directed").and_then(Item::as_bool) == Some(true)
}

/// The names at the two ends of an edge.
pub fn ends(edge: &Value) -> [String; 2] {
    [0, 1].map(|end| edge.as_array().and_then(|edge| edge.get(end)).map(name_of).unwrap_or_default())
}

pub fn edges(table: &Item) -> impl Iterator<Item = &Value> {
    table.get("edges").and_then(Item::as_array).into_iter().flatten()
}

/// Gives an edge its weight. It is added if it is new, and removed at 0.
pub fn set(table: &mut Item, grid: &Grid, cell: Cell, weight: &Amount) {
    set_between(table, [cell.row, cell.column].map(|node| grid.column_name(node)), weight);
    keep_nodes(table, &grid.rows);
}

fn set_between(table: &mut Item, pair: [String; 2], weight: &Amount) {
    let is_directed = is_directed(table);
    let is_it = |edge: &Value| {
        let [from, to] = ends(edge);
        [&from, &to] == [&pair[0], &pair[1]] || (!is_directed && [to, from] == pair)
    };
    let Some(edges) = find(table, &["edges"]).and_then(Item::as_array_mut) else { return };
    if !weight.is_zero() && !edges.iter().any(is_it) {
        layout::push(edges, Array::from_iter(pair.iter().map(|name| name_value(name))).into());
    }
    // Repeats of an edge add up, so only the first stays.
    let places: Vec<usize> =
        edges.iter().enumerate().filter(|(_, edge)| is_it(edge)).map(|edge| edge.0).collect();
    let (kept, gone) = places.split_at(usize::from(!weight.is_zero()));
    gone.iter().rev().for_each(|&place| layout::remove_item(edges, place));
    if let Some(edge) = kept.first().and_then(|&place| edges.get_mut(place)?.as_array_mut()) {
        match edge.get_mut(2) {
            _ if weight.value.is_one() => layout::remove_item(edge, 2),
            Some(old) => layout::replace(old, weight.to_value()),
            None => layout::push(edge, weight.to_value()),
        }
    }
}

pub fn make_one_way(table: &mut Item, grid: &Grid, Cell { row, column, .. }: Cell) -> Result<()> {
    if row == column {
        return Err(Problem::new("a loop has no direction; choose an edge between two nodes"));
    }
    let (out, back) = (grid.amount(row, column)?, grid.amount(column, row)?);
    let weight =
        [&out, &back].into_iter().find(|weight| !weight.is_zero()).cloned().unwrap_or(Amount::whole(1));
    let new_back = if back.is_zero() { out } else { Amount::whole(0) };
    if !is_directed(table) {
        spell_out_arcs(table);
    }
    set_between(table, [row, column].map(|node| grid.column_name(node)), &weight);
    set_between(table, [column, row].map(|node| grid.column_name(node)), &new_back);
    keep_nodes(table, &grid.rows);
    Ok(())
}

/// Makes the network directed, with the way back along each edge listed after them all.
pub fn spell_out_arcs(table: &mut Item) {
    let reversed = |edge: &Value| {
        let ([from, to], weight) = (ends(edge), edge.as_array()?.get(2).cloned());
        let parts = [name_value(&to), name_value(&from)].into_iter();
        (from != to).then(|| Array::from_iter(parts.chain(weight.map(|weight| weight.decorated(" ", "")))))
    };
    let ways_back: Vec<Array> = edges(table).filter_map(reversed).collect();
    if let Some(edges) = find(table, &["edges"]).and_then(Item::as_array_mut) {
        for arc in ways_back {
            layout::push(edges, arc.into());
        }
    }
    put(table, "directed", true.into());
}

pub fn add_node(table: &mut Item, grid: &Grid, name: &str, leads_to: State) {
    set_between(table, [name.to_owned(), grid.column_name(leads_to.index())], &Amount::whole(1));
    if table.get("nodes").is_some() {
        complete_names(table, "nodes", grid.rows.iter().chain([name.into()]));
    }
}

pub fn remove_node(table: &mut Item, grid: &Grid, node: State) {
    let name = grid.column_name(node.index());
    layout::remove_items(&mut table["edges"], |edge| ends(edge).contains(&name));
    if let Some(nodes) = find(table, &["nodes"]) {
        layout::remove_items(nodes, |other| name_of(other) == name);
    }
    keep_nodes(table, &grid.rows.iter().filter(|other| *other != name).collect());
}

/// Lists the nodes, if the edges alone would lose one or change their order.
fn keep_nodes(table: &mut Item, nodes: &Names) {
    let implied: Names = listed_names(table.get("nodes")).chain(edges(table).flat_map(ends)).collect();
    if !implied.iter().eq(nodes.iter()) {
        complete_names(table, "nodes", nodes.iter());
    }
}
