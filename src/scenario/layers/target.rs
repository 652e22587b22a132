//! The `[target]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::chain::{Chain, Scalar};
use crate::limits::{self, check_network_memory};
use crate::models::metropolis::Metropolis;
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::values::{Atom, Entries, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetTable {
    /// A weight for every state. Only their ratios matter.
    #[schemars(with = "Entries<Atom>")]
    weights: Spanned<Entries<Value>>,
}

pub fn build<W: Scalar>(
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
