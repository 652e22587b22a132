//! The `[board]` table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::table::{ModelTable, Written};
use crate::chain::Scalar;
use crate::limits::{self, check_network_memory};
use crate::models::board::{Board, Finish};
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::model::{Kind, Model};
use crate::scenario::parameter::{Parameter, Range, States};
use crate::scenario::values::{Atom, Entries, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BoardTable {
    /// The last square. The game starts on 0.
    #[schemars(with = "u64")]
    squares: Spanned<u64>,
    /// The number of faces; by default 6.
    #[schemars(with = "Option<u64>")]
    die: Option<Spanned<u64>>,
    /// Ladders and chutes, from the square that is landed on: `{ 4 = 14, 16 = 6 }`.
    #[schemars(with = "Option<Entries<Atom>>")]
    jumps: Option<Entries<Value>>,
    /// Whether a roll past the last square stays put ("exact") or wins ("reach").
    #[serde(default)]
    finish: Finish,
}

impl ModelTable for BoardTable {
    fn build<W: Scalar>(table: &Spanned<Self>, context: &mut Context) -> Result<Model<W>> {
        let board = board(table.get_ref(), context)?;
        Ok(Model::new(board.chain(), Kind::Board(board.into())))
    }

    fn names_a_file(&self) -> bool {
        false
    }

    fn parameters(_: Written, _: &Model) -> Vec<Parameter> {
        vec![
            Parameter::new("squares", Range::count(1, limits::SQUARES), None, States::Counted),
            Parameter::new("die", Range::count(1, limits::SQUARES), Some("6"), States::Kept),
            Parameter::new("finish", Range::Choice(&["exact", "reach"]), Some("exact"), States::Kept),
        ]
    }
}

fn board(table: &BoardTable, context: &Context) -> Result<Board> {
    let squares = context.count(&table.squares, 1, limits::SQUARES, "squares")?;
    let die = table.die.as_ref().map_or(Ok(6), |die| context.count(die, 1, limits::SQUARES, "faces"))?;
    context.place(
        &table.squares,
        Problem::check_limit((squares * die) as u64, limits::EDGES, "rolls from all the squares"),
    )?;
    context.place(&table.squares, check_network_memory(squares, (squares * die.min(squares)) as u64))?;
    let mut jumps = BTreeMap::new();
    for (key, value) in table.jumps.iter().flat_map(|jumps| &jumps.0) {
        let Some(from) = key.get_ref().parse().ok().filter(|from| (1..squares).contains(from)) else {
            return context.fail(key, format!("a jump begins on a square from 1 to {}", squares - 1));
        };
        let Some(to) = context.text(value).parse().ok().filter(|&to| to <= squares) else {
            return context.fail(value, format!("a jump ends on a square from 0 to {squares}"));
        };
        if jumps.insert(from, to).is_some() {
            return context.fail(key, format!("square {from} has two jumps"));
        }
    }
    Ok(Board { squares, die, jumps, finish: table.finish })
}
