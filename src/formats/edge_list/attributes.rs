//! What an edge list holds beside the ends: columns, or networkx's dictionaries.

use crate::formats::printed::python_value;
use crate::formats::table::Row;
use crate::formats::weights::Attribute;

/// The attributes that show in the first rows, which may or may not be `all` of them.
pub fn of(
    rows: &[Row],
    names: &[String],
    ends: [usize; 2],
    has_dictionaries: bool,
    are_all: bool,
) -> Vec<Attribute> {
    let mut attributes = if has_dictionaries { of_dictionaries(rows) } else { of_columns(rows, names, ends) };
    // Later rows may hold anything.
    attributes.iter_mut().for_each(|attribute| attribute.varies |= !are_all);
    attributes
}

fn of_columns(rows: &[Row], names: &[String], ends: [usize; 2]) -> Vec<Attribute> {
    let numbers_the_rows = |column: usize| {
        let counts_from =
            |first: usize| rows.iter().zip(first..).all(|(row, place)| row.cell(column).parse() == Ok(place));
        column < ends[0].min(ends[1]) && (counts_from(0) || counts_from(1))
    };
    let attribute = |(column, name): (usize, &String)| {
        if ends.contains(&column) || numbers_the_rows(column) {
            return Attribute::new("");
        }
        let mut attribute = Attribute::new(name);
        for row in rows {
            attribute.count(row.cell(column));
        }
        attribute
    };
    names.iter().enumerate().map(attribute).collect()
}

fn of_dictionaries(rows: &[Row]) -> Vec<Attribute> {
    let mut attributes = vec![Attribute::new("weight")];
    for (key, value) in rows.iter().flat_map(|row| entries(row.cell(2))) {
        let place = attributes.iter().position(|attribute| attribute.name == key).unwrap_or(attributes.len());
        if place == attributes.len() {
            attributes.push(Attribute::new(key));
        }
        attributes[place].count(value);
    }
    attributes
}

/// The keys and values of `{'weight': 2, 'kind': 'a, b'}`.
pub fn entries(dictionary: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut quote, mut depth) = (None, 0);
    let ends_entry = move |letter: char| {
        match (quote, letter) {
            (None, '\'' | '"') => quote = Some(letter),
            (Some(open), _) if letter == open => quote = None,
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        quote.is_none() && depth == 0 && letter == ','
    };
    let inside = dictionary.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or_default();
    let pairs = inside.split(ends_entry).filter_map(|entry| entry.split_once(':'));
    pairs.map(|(key, value)| (python_value(key.trim()), python_value(value.trim())))
}
