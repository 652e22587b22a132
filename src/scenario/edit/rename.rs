//! Giving a state another name, in every list and table that has the old one.

use toml_edit::{Item, Key, TableLike, Value};

use super::layout::{self, complete_names, find, name_of, name_value};
use crate::chain::{Names, State};

pub fn state(root: &mut Item, names: &Names, state: State, new: &str) {
    let renaming = Renaming { old: &names.name(state), new };
    // States that went by their numbers need a list to hold the name.
    if let Some(table) = find(root, &["chain"]).filter(|table| table.get("matrix").is_some()) {
        complete_names(table, "states", names.iter());
    }
    for path in [&["chain", "states"][..], &["network", "nodes"], &["network", "jump_to"], &["starts"]] {
        find(root, path).into_iter().for_each(|list| renaming.in_list(list));
    }
    for edge in find(root, &["network", "edges"])
        .and_then(Item::as_array_mut)
        .into_iter()
        .flat_map(|edges| edges.iter_mut())
    {
        let ends = edge.as_array_mut().into_iter().flat_map(|edge| edge.iter_mut().take(2));
        ends.for_each(|end| renaming.in_value(end));
    }
    for path in [&["chain", "transitions"][..], &["values"], &["memory", "categories"]] {
        for (_, line) in
            find(root, path).and_then(Item::as_table_like_mut).into_iter().flat_map(|lines| lines.iter_mut())
        {
            renaming.in_list(line);
            line.as_table_like_mut().into_iter().for_each(|table| renaming.in_keys(table));
        }
    }
    for path in [&["chain", "transitions"][..], &["positions"], &["target", "weights"]] {
        find(root, path)
            .and_then(Item::as_table_like_mut)
            .into_iter()
            .for_each(|table| renaming.in_keys(table));
    }
    // A label would hide the new name.
    find(root, &["labels"]).into_iter().for_each(|labels| layout::remove_key(labels, renaming.old));
}

struct Renaming<'a> {
    old: &'a str,
    new: &'a str,
}

impl Renaming<'_> {
    /// A list of names, or of tables that are keyed by names.
    fn in_list(&self, list: &mut Item) {
        match list {
            Item::Value(Value::Array(values)) => values.iter_mut().for_each(|value| self.in_value(value)),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(|table| self.in_keys(table)),
            _ => {}
        }
    }

    fn in_value(&self, value: &mut Value) {
        match value {
            Value::InlineTable(table) => self.in_keys(table),
            _ if name_of(value) == self.old => layout::replace(value, name_value(self.new)),
            _ => {}
        }
    }

    /// A key cannot change in place, so it and those after it are taken out and put back in order.
    fn in_keys(&self, table: &mut dyn TableLike) {
        let names = table.iter().map(|(name, _)| name).skip_while(|name| *name != self.old);
        let keys: Vec<Key> = names.filter_map(|name| table.key(name).cloned()).collect();
        for key in keys {
            let Some(item) = table.remove(key.get()) else { continue };
            let key = match key.get() == self.old {
                true => Key::new(self.new).with_leaf_decor(key.leaf_decor().clone()),
                false => key,
            };
            table.entry_format(&key).or_insert(item);
        }
    }
}
