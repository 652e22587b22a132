//! Changing TOML's tables and lists without disturbing the comments and spacing around the change.

use toml_edit::{Array, Decor, Item, RawString, Value};
use unicode_width::UnicodeWidthStr;

/// A list that grows wraps past this many columns.
const LINE_WIDTH: usize = 84;

/// The text of a name or a number, with a decimal's digits as they are written.
pub fn name_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(number) => number.value().to_string(),
        _ => bare(value).replace('_', ""),
    }
}

/// A name as an author would write it: a whole number needs no quotation marks.
pub fn name_value(name: &str) -> Value {
    let number = name.parse::<i64>().ok().filter(|number| number.to_string() == name);
    number.map_or_else(|| name.into(), Value::from)
}

/// A value's TOML, without what surrounds it.
pub fn bare(value: &Value) -> String {
    value.clone().decorated("", "").to_string()
}

fn raw(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

pub fn before(decor: &Decor) -> String {
    raw(decor.prefix())
}

pub fn after(decor: &Decor) -> String {
    raw(decor.suffix())
}

/// Spacing up to its last line break, which is all that can hold comments.
fn whole_lines(spacing: &str) -> &str {
    spacing.rsplit_once('\n').map_or("", |(lines, _)| lines)
}

pub fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// Sets a key of a table in any of its three forms. A new key goes last.
pub fn put(table: &mut Item, key: &str, value: Value) {
    let is_inline = table.is_inline_table();
    let Some(table) = table.as_table_like_mut() else { return };
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        return replace(old, value);
    }
    let mut closing = String::new();
    if let Some(last) =
        table.iter_mut().last().and_then(|(_, last)| last.as_value_mut()).filter(|_| is_inline)
    {
        closing = after(last.decor());
        last.decor_mut().set_suffix("");
    }
    table.insert(key, Item::Value(value.decorated(" ", closing)));
}

/// Removes a key with its line. The comments above it pass to a neighbour.
pub fn remove_key(table: &mut Item, key: &str) {
    let is_inline = table.is_inline_table();
    let Some(table) = table.as_table_like_mut() else { return };
    let Some(place) = table.iter().position(|(other, _)| other == key) else { return };
    let above = table.key(key).map(|key| before(key.leaf_decor())).unwrap_or_default();
    let comments = if above.contains('#') { whole_lines(&above) } else { "" };
    let removed = table.remove(key);
    if let Some((mut next, _)) = table.iter_mut().skip(place).find(|(_, item)| item.is_value()) {
        if !comments.is_empty() {
            let own = before(next.leaf_decor());
            next.leaf_decor_mut().set_prefix(format!("{comments}\n{own}"));
        }
        return;
    }
    if let Some(last) = table.iter_mut().filter_map(|(_, item)| item.as_value_mut()).last() {
        let own = after(last.decor());
        let closing = removed.as_ref().and_then(Item::as_value).map(|value| after(value.decor()));
        last.decor_mut().set_suffix(match (is_inline, comments) {
            (true, "") => own + &closing.unwrap_or_default(),
            (true, _) => format!("{own}{comments}\n"),
            (false, "") => own,
            (false, _) => format!("{own}\n{comments}"),
        });
    }
}

pub fn remove_keys(table: &mut Item, is_gone: impl Fn(&str, &Item) -> bool) {
    let entries = table.as_table_like().into_iter().flat_map(|table| table.iter());
    let gone: Vec<String> =
        entries.filter(|(key, item)| is_gone(key, item)).map(|(key, _)| key.to_owned()).collect();
    gone.iter().for_each(|key| remove_key(table, key));
}

/// Appends to a list: on a line of its own if the last items have theirs, or if the line is full.
pub fn push(list: &mut Array, value: Value) {
    let spacing = |place: usize| list.get(place).map(|item| before(item.decor())).unwrap_or_default();
    let Some(last) = list.len().checked_sub(1) else { return list.push_formatted(value.decorated("", "")) };
    let opener = (0..=last).rfind(|&place| spacing(place).contains('\n'));
    let indent = opener.map(spacing).and_then(|spacing| Some(spacing.rsplit_once('\n')?.1.to_owned()));
    let line = (opener.unwrap_or(0)..=last).filter_map(|place| list.get(place)).chain([&value]);
    let is_full = line.map(|item| bare(item).width() + 2).sum::<usize>() > LINE_WIDTH;
    let is_column = opener == Some(last) && (last <= 1 || spacing(last - 1).contains('\n'));

    let mut closing = String::new();
    if let Some(item) = list.get_mut(last) {
        closing = after(item.decor());
        item.decor_mut().set_suffix("");
    }
    closing += &raw(Some(list.trailing()));
    // A comment after the last item stays beside it.
    let comment = if closing.contains('#') { whole_lines(&closing) } else { "" };
    let opening = match is_full || is_column || !comment.is_empty() {
        true => format!("{comment}\n{}", indent.as_deref().unwrap_or("  ")),
        false => " ".to_owned(),
    };
    list.set_trailing(&closing[comment.len()..]);
    list.push_formatted(value.decorated(opening, ""));
}

/// Removes an item of a list. What follows takes its place, and its comments stay.
pub fn remove_item(list: &mut Array, place: usize) {
    if place >= list.len() {
        return;
    }
    let removed = list.remove(place);
    let (opening, closing) = (before(removed.decor()), after(removed.decor()));
    let comments = if opening.contains('#') { whole_lines(&opening) } else { "" };
    let Some(next) = list.get_mut(place) else {
        let closing = closing + &raw(Some(list.trailing()));
        let separator = if comments.is_empty() || closing.contains('\n') { "" } else { "\n" };
        return list.set_trailing(format!("{comments}{separator}{closing}"));
    };
    let own = if closing.contains('#') { closing } else { String::new() } + &before(next.decor());
    if own.contains('#') {
        next.decor_mut().set_prefix(format!("{comments}{own}"));
    } else if place == 0 || opening.contains('\n') {
        next.decor_mut().set_prefix(opening);
    }
}

pub fn remove_items(list: &mut Item, is_gone: impl Fn(&Value) -> bool) {
    let Some(list) = list.as_array_mut() else { return };
    for place in (0..list.len()).rev() {
        if list.get(place).is_some_and(&is_gone) {
            remove_item(list, place);
        }
    }
}

/// Makes the list of names at `key` complete, given that it is missing or holds the first of them.
pub fn complete_names(table: &mut Item, key: &str, names: impl Iterator<Item = impl AsRef<str>>) {
    let mut list = table.get(key).and_then(Item::as_array).cloned().unwrap_or_default();
    names.skip(list.len()).for_each(|name| push(&mut list, name_value(name.as_ref())));
    put(table, key, list.into());
}

/// The item at the end of a path of keys. Unlike indexing, this adds no table on the way.
pub fn find<'a>(item: &'a mut Item, path: &[&str]) -> Option<&'a mut Item> {
    path.iter().try_fold(item, |item, key| item.as_table_like_mut()?.get_mut(key))
}

/// The keys and values of a table, if there is one.
pub fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

/// The names in a list, if there is one.
pub fn listed_names(list: Option<&Item>) -> impl Iterator<Item = String> {
    list.and_then(Item::as_array).into_iter().flatten().map(name_of)
}
