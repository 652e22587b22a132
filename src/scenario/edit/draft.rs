//! The document that an edit begins from. It states the running model in full, with what data files,
//! flags and the dial had added.

use std::path::Path;

use toml_edit::{Array, DocumentMut, Item, Table, Value};

use super::amounts::Amount;
use super::layout::{self, find, name_value, put};
use crate::chain::Chain;
use crate::formats::Convention;
use crate::problem::{Problem, Result};
use crate::scenario::file_keys::FileKeys;
use crate::scenario::kinds;
use crate::scenario::loaded::Scenario;
use crate::scenario::model::Finite;
use crate::scenario::options::{Options, TextOptions};
use crate::scenario::write::{with_parameters, write_scenario};

// Each key rewrites the document and reads it back, so these keep it quick.
const MOST_STATES: u64 = 1_000;
const MOST_LINKS: u64 = 10_000;
const MOST_BYTES: u64 = 1_000_000;

pub fn of(scenario: &Scenario) -> Result<DocumentMut> {
    if let Some(Finite { chain, .. }) = scenario
        .finite()
        .ok()
        .filter(|finite| finite.kind.is_listed() && finite.chain.names().lattice().is_none())
    {
        check_size(chain)?;
    }
    let mut document = match scenario.source.document() {
        Some(text) => parse(&with_parameters(text, &scenario.options.parameters)?.unwrap_or_default())?,
        None if scenario.options.text.are_given() => of_text_file(scenario)?,
        None => return parse(&write_scenario(scenario, Path::new(""))?),
    };
    for name in ["chain", "network"] {
        let Some(table) = document.get(name) else { continue };
        if table.get("file").is_some() || (name == "network" && scenario.options.undirected) {
            write_inline(&mut document, name, scenario)?;
            break;
        }
    }
    write_options(document.as_item_mut(), &scenario.options)?;
    Ok(document)
}

pub fn check_size(chain: &Chain) -> Result<()> {
    Problem::check_limit(chain.len() as u64, MOST_STATES, "states to edit")?;
    Problem::check_limit(chain.given_links().arc_count() as u64, MOST_LINKS, "transitions to edit")
}

fn parse(text: &str) -> Result<DocumentMut> {
    Problem::check_limit(text.len() as u64, MOST_BYTES, "bytes to edit")?;
    text.parse().map_err(|error: toml_edit::TomlError| Problem::new(error.message()))
}

fn of_text_file(scenario: &Scenario) -> Result<DocumentMut> {
    let (key, value) = match scenario.source.path.as_deref().and_then(Path::file_name) {
        Some(name) => ("file", name.to_string_lossy().into_owned()),
        None => ("text", scenario.source.input.text()?),
    };
    parse(&format!("[text]\n{key} = {}\n", Value::from(value)))
}

/// Puts the model that the table called `name` gives in place of the keys that gave it.
fn write_inline(document: &mut DocumentMut, name: &str, scenario: &Scenario) -> Result<()> {
    // Alone, the table gives a sampler's proposal and not the sampler.
    let mut alone = DocumentMut::new();
    for key in ["parameters", name] {
        alone.extend(document.get(key).map(|table| (key, table.clone())));
    }
    let options =
        Options { damping: None, jump_to: Vec::new(), starts: Vec::new(), ..scenario.options.clone() };
    let given: Scenario = Scenario::load(scenario.source.with_text(&alone.to_string()), options)?;
    put_model(document, name, given.finite()?)
}

/// Writes a model into the table called `name`, which becomes a `[chain]` or a `[network]` to suit it.
pub fn put_model(document: &mut DocumentMut, name: &str, given: &Finite) -> Result<()> {
    let (chain, text) = (&given.chain, kinds::write(given));
    let new_name = if given.follows_edges() { "network" } else { "chain" };
    if let Some(table) = (new_name != name).then(|| document.remove(name)).flatten() {
        document.insert(new_name, table);
    }
    let (table, written) = (&mut document[new_name], parse(&text)?);
    if new_name == "chain" {
        layout::complete_names(table, "states", chain.names().iter());
    }
    for (key, item) in written[new_name].as_table().into_iter().flatten() {
        if let Some(value) = item.as_value() {
            put(table, key, value.clone());
        } else if let Some((lines, table)) = item.as_table().zip(table.as_table_like_mut()) {
            // A fresh table has no place of its own in the file, so it follows its parent.
            table.insert(key, Table::from_iter(lines.iter().map(|(from, line)| (from, line.clone()))).into());
        }
    }
    layout::remove_keys(table, |key, _| FileKeys::NAMES.contains(&key));
    Ok(())
}

pub fn convention_name(convention: Convention) -> String {
    format!("{}s", convention.line())
}

fn write_options(root: &mut Item, options: &Options) -> Result<()> {
    let matrix = find(root, &["chain"]).filter(|table| table.get("matrix").is_some());
    if let Some((table, convention)) = matrix.zip(options.settings.convention) {
        put(table, "convention", convention_name(convention).into());
    }
    if let Some(table) = find(root, &["network"]) {
        if let Some(damping) = &options.damping {
            put(table, "damping", Amount::chance(damping.trim())?.to_value());
        }
        if !options.jump_to.is_empty() {
            put(
                table,
                "jump_to",
                Array::from_iter(options.jump_to.iter().map(|node| name_value(node))).into(),
            );
        }
    }
    if let Some(table) = find(root, &["text"]) {
        let TextOptions { unit, order, split } = options.text;
        let encoding = options
            .settings
            .encoding
            .filter(|_| table.get("file").is_some())
            .map(|encoding| encoding.name().into());
        let order = order.map(|order| Value::from(order as i64));
        for (key, value) in [
            ("unit", unit.and_then(choice)),
            ("order", order),
            ("split", split.and_then(choice)),
            ("encoding", encoding),
        ] {
            if let Some(value) = value {
                put(table, key, value);
            }
        }
    }
    Ok(())
}

fn choice(value: impl serde::Serialize) -> Option<Value> {
    Some(serde_json::to_value(value).ok()?.as_str()?.into())
}
