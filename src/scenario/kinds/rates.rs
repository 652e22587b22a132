//! The `rates` of a `[chain]`: a generator, or a line for each state.

use std::fmt::{self, Write};

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::chain::{Arcs, Names, Rates, Scalar, State};
use crate::formats::check_diagonal;
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::toml_text::{chances, quoted};
use crate::scenario::values::{Entries, List, Value};

#[derive(Debug)]
pub enum RatesTable {
    Matrix(Vec<List>),
    Lines(Entries<Entries<Value>>),
}

impl<'de> Deserialize<'de> for RatesTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Self::Matrix(Vec::new()))
    }
}

impl<'de> Visitor<'de> for RatesTable {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a matrix, or a table such as { up = { down = 0.2 } }")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> std::result::Result<Self, A::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(rows)).map(Self::Matrix)
    }

    fn visit_map<A: MapAccess<'de>>(self, lines: A) -> std::result::Result<Self, A::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(lines)).map(Self::Lines)
    }
}

/// A state, and the entries of its row.
type Row<'a> = (State, Vec<(State, &'a Value)>);

pub fn read<W: Scalar>(
    table: &Spanned<RatesTable>,
    states: Option<Names>,
    context: &Context,
) -> Result<Rates<W>> {
    let (names, rows) = match table.get_ref() {
        RatesTable::Matrix(rows) => {
            of_matrix(rows, states.unwrap_or_else(|| Names::numbered(rows.len())), table, context)?
        }
        RatesTable::Lines(lines) => of_lines(lines, states, context)?,
    };
    if names.is_empty() {
        return context.fail(table, "there are no transitions");
    }
    let mut arcs = Arcs::default();
    for (from, row) in rows {
        let (name, mut total) = (names.name(from), 0.0);
        for &(to, value) in row.iter().filter(|entry| entry.0 != from) {
            let rate: W =
                context.weight(value).map_err(|problem| problem.prefixed(format!("the row for `{name}`")))?;
            total += rate.to_float();
            arcs.push(from, to, rate);
        }
        if let Some((_, diagonal)) = row.iter().find(|entry| entry.0 == from) {
            context.place(diagonal, check_diagonal(&name, context.number(diagonal)?, total, 0.0))?;
        }
    }
    let links = arcs.into_rows(names.len());
    Ok(Rates::new(names.into(), &links))
}

fn of_matrix<'a>(
    rows: &'a [List],
    names: Names,
    table: &Spanned<RatesTable>,
    context: &Context,
) -> Result<(Names, Vec<Row<'a>>)> {
    let count = names.len();
    if rows.len() != count {
        return context
            .fail(table, format!("there are {count} states, and the matrix has {} rows", rows.len()));
    }
    let row = |(from, row): (State, &'a List)| match row.get_ref().len() {
        length if length == count => Ok((from, State::all(count).zip(row.get_ref()).collect())),
        length => Err(context.blame(
            row,
            Problem::new(format!(
                "the row for `{}` needs {count} entries, and has {length}",
                names.name(from)
            )),
        )),
    };
    let rows = State::all(count).zip(rows).map(row).collect::<Result<_>>()?;
    Ok((names, rows))
}

/// Every state needs a line, so that a misspelt name cannot become a state that absorbs.
fn of_lines<'a>(
    lines: &'a Entries<Entries<Value>>,
    states: Option<Names>,
    context: &Context,
) -> Result<(Names, Vec<Row<'a>>)> {
    let names = states.unwrap_or_else(|| lines.0.iter().map(|(key, _)| key.get_ref()).collect());
    let entry = |(key, value): &'a (Spanned<String>, Value)| match context.key_state(&names, key) {
        Err(problem) if !problem.has_suggestion() => {
            Err(problem.help(format!("if it is never left, add: {} = {{}}", quoted(key.get_ref()))))
        }
        state => Ok((state?, value)),
    };
    let row = |(key, line): &'a (_, Entries<Value>)| {
        Ok((context.key_state(&names, key)?, line.0.iter().map(entry).collect::<Result<_>>()?))
    };
    let rows = lines.0.iter().map(row).collect::<Result<_>>()?;
    Ok((names, rows))
}

pub fn write(rates: &Rates) -> String {
    let (names, mut text) = (
        rates.chain.names(),
        "# A line for each state: where it leads, and at what rates.\n[chain.rates]\n".to_owned(),
    );
    for from in rates.chain.states() {
        let _ = writeln!(text, "{} = {}", quoted(&names.name(from)), chances(names, rates.ways_out(from)));
    }
    text
}
