//! The `[target]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::chain::{Chain, Names, Scalar, State};
use crate::expression::brief;
use crate::limits::{self, check_network_memory};
use crate::models::metropolis::{Method, Metropolis, Target};
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::values::{Atom, Entries, Text, Value};

/// The largest weight must lie between this and its inverse, so that those that matter have all their digits.
const SMALLEST_PEAK: f64 = 1e-290;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetTable {
    /// A weight for every state. Only their ratios matter.
    #[schemars(with = "Option<Entries<Atom>>")]
    weights: Option<Spanned<Entries<Value>>>,
    /// The weight as an expression of the variables, such as "p^7 * (1 - p)^3".
    #[schemars(with = "Option<Atom>")]
    weight: Option<Value>,
    /// The natural log of the weight, for weights that are too small or too large to write.
    #[schemars(with = "Option<Atom>")]
    log_weight: Option<Value>,
    /// How a step is taken; by default "metropolis".
    #[serde(default)]
    pub method: Method,
    /// What a person is asked to pick the better example of. The two variables are a cup's width and height.
    pub category: Option<Text>,
}

pub fn build<W: Scalar>(
    table: &Spanned<TargetTable>,
    proposal: Chain<W>,
    context: &mut Context,
) -> Result<Metropolis<W>> {
    let (names, written) = (proposal.names().clone(), table.get_ref());
    let variables = names.lattice().map_or(&[][..], |lattice| lattice.variables());
    let (links, things) = match written.method {
        Method::Gibbs if variables.is_empty() => {
            return context.fail(table, "a Gibbs sampler needs the variables of [rules]");
        }
        Method::Gibbs => (variables.iter().map(|(_, axis)| axis.count()).sum(), "steps of a Gibbs sampler"),
        _ => (proposal.jump().map_or(0, |jump| jump.landing().len() as u64), "proposed jumps"),
    };
    context.place(table, Problem::check_limit(names.len() as u64 * links, limits::STATES, things))?;
    context.place(table, check_network_memory(names.len(), 2 * names.len() as u64 * links))?;
    if written.category.is_some() && (variables.len() != 2 || written.method != Method::Barker) {
        return context.fail(table, "a `category` needs two variables, and method = \"barker\"");
    }
    let target = match written {
        TargetTable { weights: Some(listed), weight: None, log_weight: None, .. } => {
            listed_target(listed, &names, context)
        }
        TargetTable { weights: None, weight: Some(weight), log_weight: None, .. } => {
            computed_target(weight, &names, context)
        }
        TargetTable { weights: None, weight: None, log_weight: Some(log), .. } if W::EXACT => {
            context.fail(log, "a `log_weight` has no exact fractions: write `weight`, or leave out --exact")
        }
        TargetTable { weights: None, weight: None, log_weight: Some(log), .. } => {
            any_weight(Target::of_logs(column(log, &names, context)?), log, context)
        }
        _ => context.fail(table, "a target needs exactly one of `weights`, `weight` and `log_weight`"),
    };
    Ok(Metropolis::new(proposal, std::mem::take(&mut context.leaving), target?, written.method))
}

fn any_weight<W, T>(target: Option<Target<W>>, place: &Spanned<T>, context: &Context) -> Result<Target<W>> {
    target.map_or_else(|| context.fail(place, "at least one weight must be more than 0"), Ok)
}

fn listed_target<W: Scalar>(
    listed: &Spanned<Entries<Value>>,
    names: &Names,
    context: &Context,
) -> Result<Target<W>> {
    let mut weights: Vec<Option<&Value>> = vec![None; names.len()];
    for (key, value) in &listed.get_ref().0 {
        weights[context.key_state(names, key)?.index()] = Some(value);
    }
    let weight = |(name, value): (_, Option<&Value>)| match value {
        Some(value) => context.weight(value),
        None => Err(context.blame(
            listed,
            Problem::new(format!("`{name}` has no weight")).help("give every state a weight, which may be 0"),
        )),
    };
    any_weight(
        Target::of_weights(names.iter().zip(weights).map(weight).collect::<Result<_>>()?),
        listed,
        context,
    )
}

fn column<W: Scalar>(value: &Value, names: &Names, context: &Context) -> Result<Vec<W>> {
    context.located(context.scope.values_of(names, &context.expression(value)?))
}

fn computed_target<W: Scalar>(weight: &Value, names: &Names, context: &Context) -> Result<Target<W>> {
    let weights: Vec<W> = column(weight, names, context)?;
    if let Some(place) = weights.iter().position(|weight| *weight < W::zero()) {
        let problem =
            Problem::new(format!("this comes to {}, which is negative", brief(weights[place].to_float())));
        return Err(
            context.blame(weight, problem.prefixed(format!("at state `{}`", names.name(State::new(place)))))
        );
    }
    let peak = weights.iter().map(W::to_float).fold(0.0, f64::max);
    if !W::EXACT && !(SMALLEST_PEAK..SMALLEST_PEAK.recip()).contains(&peak) {
        let problem = Problem::new(format!("the largest weight is {}, which is out of range", brief(peak)));
        return Err(context.blame(weight, problem.help("write the logarithm of the weight as `log_weight`")));
    }
    any_weight(Target::of_weights(weights), weight, context)
}
