//! The other places in a document that name its states, or have an entry for each.

use std::f64::consts::FRAC_PI_4;

use toml_edit::{Array, Item, TableLike, Value};

use super::amounts::{Amount, scaled};
use super::layout::{self, find, listed_names, name_of, remove_items, remove_keys};
use super::matrix;
use crate::chain::{Exact, State, Weight};
use crate::network::layout::Point;
use crate::problem::Result;
use crate::scenario::USUAL_DAMPING;

/// A new state has a target weight of 1, emits every symbol equally or a standard normal number, and is never the first.
pub fn add_state(root: &mut Item, name: &str) {
    if let Some(weights) = find(root, &["target", "weights"]) {
        layout::put(weights, name, 1.into());
    }
    let Some(hidden) = find(root, &["hidden"]) else { return };
    let symbols = listed_names(hidden.get("symbols")).count();
    let chance = || Amount::of(Exact::ONE / Exact::from_count(symbols));
    if let Some(emissions) = find(hidden, &["emissions"]) {
        matrix::edit(emissions, |rows| matrix::push_row(rows, (0..symbols).map(|_| chance())));
    }
    for (key, value) in [("initial", 0), ("means", 0), ("deviations", 1)] {
        find(hidden, &[key])
            .and_then(Item::as_array_mut)
            .into_iter()
            .for_each(|list| layout::push(list, value.into()));
    }
}

/// If the `neighbor` has a position, a new state takes the emptiest spot around it.
pub fn place_beside(root: &mut Item, name: &str, neighbor: State, positions: &[(State, Point)]) {
    let Some(&(_, center)) = positions.iter().find(|(state, _)| *state == neighbor) else { return };
    let distances = |x: f64, y: f64| positions.iter().map(move |(_, point)| (point.x - x).hypot(point.y - y));
    let radius =
        distances(center.x, center.y).filter(|&distance| distance > 0.0).reduce(f64::min).unwrap_or(1.0);
    let spots = (0..8).map(|eighth| (f64::from(eighth) * FRAC_PI_4).sin_cos());
    let spots = spots.map(|(down, across)| (center.x + radius * across, center.y + radius * down));
    let room = |&(x, y): &(f64, f64)| distances(x, y).map(|distance| distance.recip()).sum::<f64>().recip();
    let Some((x, y)) = spots.max_by(|a, b| room(a).total_cmp(&room(b))) else { return };
    let scale = 10f64.powf((1.0 - radius.log10().floor()).clamp(0.0, 15.0));
    // Authors count upwards.
    let place = Array::from_iter([x, -y].map(|coordinate| (coordinate * scale).round() / scale + 0.0));
    layout::put(&mut root["positions"], name, place.into());
}

pub fn remove_hidden_state(root: &mut Item, state: State) -> Result<()> {
    let Some(hidden) = find(root, &["hidden"]) else { return Ok(()) };
    for key in ["emissions", "means", "deviations"] {
        find(hidden, &[key])
            .into_iter()
            .for_each(|list| matrix::edit(list, |rows| layout::remove_item(rows, state.index())));
    }
    let Some(initial) = find(hidden, &["initial"]).and_then(Item::as_array_mut) else { return Ok(()) };
    layout::remove_item(initial, state.index());
    normalize(initial.iter_mut().collect())
}

/// Drops the names of the states that are gone, from everything but a lab's pages.
pub fn forget(root: &mut Item, is_gone: &dyn Fn(&str) -> bool) -> Result<()> {
    let names_one = |value: &Value| !value.is_inline_table() && is_gone(&name_of(value));
    if let Some(values) = find(root, &["values"]).and_then(Item::as_table_like_mut) {
        values.iter_mut().for_each(|(_, table)| remove_keys(table, |name, _| is_gone(name)));
    }
    for path in [&["positions"][..], &["labels"], &["target", "weights"]] {
        if let Some(table) = find(root, path) {
            remove_keys(table, |name, _| is_gone(name));
        }
    }
    if let Some(categories) = find(root, &["memory", "categories"]).and_then(Item::as_table_like_mut) {
        categories.iter_mut().for_each(|(_, members)| remove_items(members, names_one));
    }
    if let Some(network) = find(root, &["network"]).filter(|network| network.get("jump_to").is_some()) {
        remove_items(&mut network["jump_to"], names_one);
        if listed_names(network.get("jump_to")).next().is_none() {
            // The list alone implied a damping.
            if network.get("damping").is_none() {
                layout::put(network, "damping", Amount::parse(USUAL_DAMPING)?.to_value());
            }
            layout::remove_key(network, "jump_to");
        }
    }
    let Some(starts) = find(root, &["starts"]) else { return Ok(()) };
    if let Some(tables) = starts.as_array_of_tables_mut() {
        tables.iter_mut().try_for_each(|mixture| forget_in_mixture(mixture, is_gone))?;
        tables.retain(|mixture| !mixture.is_empty());
    }
    for mixture in starts.as_array_mut().into_iter().flat_map(|starts| starts.iter_mut()) {
        mixture.as_inline_table_mut().map(|mixture| forget_in_mixture(mixture, is_gone)).transpose()?;
    }
    remove_items(starts, |start| {
        names_one(start) || start.as_inline_table().is_some_and(|left| left.is_empty())
    });
    Ok(())
}

fn forget_in_mixture(mixture: &mut dyn TableLike, is_gone: &dyn Fn(&str) -> bool) -> Result<()> {
    let gone: Vec<String> =
        mixture.iter().map(|(name, _)| name.to_owned()).filter(|name| is_gone(name)).collect();
    if gone.is_empty() {
        return Ok(());
    }
    for name in gone {
        mixture.remove(&name);
    }
    mixture.fmt();
    normalize(mixture.iter_mut().filter_map(|(_, chance)| chance.as_value_mut()).collect())
}

fn normalize(chances: Vec<&mut Value>) -> Result<()> {
    let amounts = chances.iter().map(|chance| Amount::read(chance)).collect::<Result<Vec<_>>>()?;
    for (chance, amount) in chances.into_iter().zip(scaled(&amounts, &Exact::from_count(1))) {
        layout::replace(chance, amount.to_value());
    }
    Ok(())
}

/// Drops a board's jumps that do not fit on one whose `last` square is this.
pub fn forget_jumps(root: &mut Item, last: i64) {
    let Some(jumps) = find(root, &["board", "jumps"]) else { return };
    layout::remove_keys(jumps, |from, to| {
        from.parse().is_ok_and(|from: i64| from >= last)
            || to.as_value().is_some_and(|to| name_of(to).parse().is_ok_and(|to: i64| to > last))
    });
}
