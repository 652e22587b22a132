//! The `[growth]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::table::{ModelTable, Written};
use crate::chain::Scalar;
use crate::limits::{self, check_network_memory};
use crate::network::growth::{Plan, Rule};
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::model::{Kind, Model};
use crate::scenario::parameter::{Parameter, Range, States};
use crate::scenario::values::{Atom, Value, alias};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = alias("neighbors", "neighbours"))]
pub struct GrowthTable {
    /// The rule by which the network grows.
    #[schemars(with = "RuleName")]
    model: Spanned<RuleName>,
    /// The number of nodes in the grown network.
    #[schemars(with = "u64")]
    nodes: Spanned<u64>,
    /// The chance of each edge ("random"), or of rewiring it ("small-world").
    #[schemars(with = "Option<Atom>")]
    probability: Option<Value>,
    /// For "small-world": the even number of neighbours that each node begins with.
    #[serde(alias = "neighbours")]
    #[schemars(with = "Option<u64>")]
    neighbors: Option<Spanned<u64>>,
    /// For "preferential": the number of edges that each new node brings.
    #[schemars(with = "Option<u64>")]
    links: Option<Spanned<u64>>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum RuleName {
    Random,
    SmallWorld,
    Preferential,
}

impl ModelTable for GrowthTable {
    fn build<W: Scalar>(table: &Spanned<Self>, context: &mut Context) -> Result<Model<W>> {
        let growth = plan(table.get_ref(), context)?.grow(context.seed);
        let chain = growth.at(context.options.grown_to.unwrap_or(u64::MAX)).network().walk();
        Ok(Model::new(chain, Kind::Growth(growth)))
    }

    fn names_a_file(&self) -> bool {
        false
    }

    fn parameters(written: Written, _: &Model) -> Vec<Parameter> {
        let count = |key| written(key).and_then(|count| count.parse::<u64>().ok());
        let others = count("nodes").unwrap_or(1).saturating_sub(1);
        let joined = count("neighbors").or(count("neighbours")).or(count("links")).unwrap_or(0);
        let even = Range::Count { least: 2, most: others, step: 2 };
        vec![
            Parameter::new("nodes", Range::count(joined + 1, limits::STATES), None, States::Counted),
            Parameter::new("neighbors", even, None, States::Kept),
            Parameter::new("neighbours", even, None, States::Kept),
            Parameter::new("links", Range::count(1, others), None, States::Kept),
            Parameter::new("probability", Range::Chance, None, States::Kept),
        ]
    }
}

fn plan(table: &GrowthTable, context: &Context) -> Result<Plan> {
    let nodes = context.count(&table.nodes, 1, limits::STATES, "nodes")?;
    refuse_unused_keys(table, context)?;
    let missing = |key| context.blame(&table.model, Problem::new(format!("this model needs `{key}`")));
    let probability = || -> Result<f64> {
        Ok(context.probability(table.probability.as_ref().ok_or_else(|| missing("probability"))?)?.value)
    };
    let fewer_than_nodes = |value: &Option<Spanned<u64>>, key, multiple: u64| {
        let value = value.as_ref().ok_or_else(|| missing(key))?;
        match *value.get_ref() {
            count if count >= nodes as u64 => {
                context.fail(value, format!("`{key}` must be fewer than the {nodes} nodes"))
            }
            count if count % multiple != 0 => {
                context.fail(value, format!("`{key}` must be even: half lie on each side"))
            }
            _ => context.count(value, multiple, limits::STATES, key),
        }
    };
    let rule = match table.model.get_ref() {
        RuleName::Random => Rule::Random { probability: probability()? },
        RuleName::SmallWorld => Rule::SmallWorld {
            neighbors: fewer_than_nodes(&table.neighbors, "neighbors", 2)?,
            probability: probability()?,
        },
        RuleName::Preferential => Rule::Preferential { links: fewer_than_nodes(&table.links, "links", 1)? },
    };
    let plan = Plan { nodes, rule };
    context.place(
        &table.nodes,
        Problem::check_limit(plan.expected_edges() as u64, limits::EDGES, "expected edges"),
    )?;
    context.place(&table.nodes, check_network_memory(nodes, 2 * plan.expected_edges() as u64))?;
    Ok(plan)
}

/// Refuses a key that this rule does not use, since it is probably a mistake.
fn refuse_unused_keys(table: &GrowthTable, context: &Context) -> Result<()> {
    let probability = table.probability.as_ref().map(Spanned::span);
    let [neighbors, links] = [&table.neighbors, &table.links].map(|count| count.as_ref().map(Spanned::span));
    let (unused, takes) = match table.model.get_ref() {
        RuleName::Random => (neighbors.or(links), "`nodes` and `probability`"),
        RuleName::SmallWorld => (links, "`nodes`, `neighbors` and `probability`"),
        RuleName::Preferential => (neighbors.or(probability), "`nodes` and `links`"),
    };
    unused.map_or(Ok(()), |span| {
        Err(Problem::new(format!("this model takes only {takes}")).at(context.source, span))
    })
}
