//! The tables of the models that build their own chain.

use std::collections::BTreeMap;

use toml::Spanned;

use super::context::Context;
use super::document::{BoardTable, ShuffleTable, TargetTable, Value};
use crate::chain::{Chain, Scalar};
use crate::limits;
use crate::limits::check_network_memory;
use crate::models::board::Board;
use crate::models::metropolis::Metropolis;
use crate::models::shuffle::Shuffle;
use crate::problem::{Problem, Result};

pub fn board(table: &BoardTable, context: &Context) -> Result<Board> {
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

pub fn shuffle(table: &ShuffleTable, context: &Context) -> Result<Shuffle> {
    Ok(Shuffle { cards: context.count(&table.cards, 1, limits::CARDS, "cards")?, method: table.method })
}

pub fn metropolis<W: Scalar>(
    table: &Spanned<TargetTable>,
    proposal: Chain<W>,
    context: &Context,
) -> Result<Metropolis<W>> {
    let (names, listed) = (proposal.names().clone(), &table.get_ref().weights);
    let landings = proposal.jump().map_or(0, |jump| jump.landing().len());
    context.place(
        table,
        Problem::check_limit((names.len() * landings) as u64, limits::STATES, "proposed jumps"),
    )?;
    context.place(table, check_network_memory(names.len(), 2 * (names.len() * landings) as u64))?;
    let mut weights: Vec<Option<&Value>> = vec![None; names.len()];
    for (key, value) in &listed.get_ref().0 {
        weights[context.key_state(&names, key)?.index()] = Some(value);
    }
    let weight = |(name, value): (_, Option<&Value>)| match value {
        Some(value) => context.weight(value),
        None => Err(context.blame(
            listed,
            Problem::new(format!("`{name}` has no weight")).help("give every state a weight, which may be 0"),
        )),
    };
    let weights = names.iter().zip(weights).map(weight).collect::<Result<_>>()?;
    Metropolis::new(proposal, weights)
        .map_or_else(|| context.fail(listed, "at least one weight must be more than 0"), Ok)
}
