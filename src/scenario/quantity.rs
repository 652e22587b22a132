//! Numbers that a lab computes from its model, so that they stay right when the model changes.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::context::{Context, find_state};
use super::document::{Atom, Either, Entries, Value};
use super::marking::is_within;
use super::{Origin, Scenario};
use crate::chain::{Evolution, Start};
use crate::clock::Process;
use crate::expression::Expression;
use crate::network::Network;
use crate::network::measures::Structure;
use crate::problem::{Problem, Result};
use crate::progress::{PATIENCE, Progress, Unsolved};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuantityTable {
    /// The long-run share of this state.
    #[schemars(with = "Option<Atom>")]
    stationary: Option<Value>,
    /// The chance of being in this state, `after` some steps.
    #[schemars(with = "Option<Atom>")]
    probability: Option<Value>,
    /// The number of steps, for `probability`.
    #[schemars(with = "Option<u64>")]
    after: Option<Spanned<u64>>,
    /// The mean number of steps to reach any of these states.
    #[schemars(with = "Option<Vec<Atom>>")]
    hitting: Option<Spanned<Vec<Value>>>,
    /// Where the walker starts; by default the first of `starts`.
    #[schemars(with = "Option<Atom>")]
    from: Option<Value>,
    /// This measure of the network.
    #[schemars(with = "Option<super::schema::MeasureName>")]
    network: Option<Value>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GoalTable {
    /// The long-run share that each of these states must have.
    #[schemars(with = "Option<Entries<Atom>>")]
    stationary: Option<Entries<Value>>,
    /// The value that each of these measures of the network must have.
    #[schemars(with = "Option<super::schema::MeasureValues>")]
    network: Option<Entries<Value>>,
    /// Whether the chain must be ergodic, or must not be.
    ergodic: Option<bool>,
}

/// States go by name, since the model may be edited. Without a `from`, the first start is meant.
#[derive(Clone, Debug)]
pub enum Quantity {
    Given(f64),
    LongRun { state: String, from: Option<String> },
    Probability { state: String, after: u64, from: Option<String> },
    MeanSteps { targets: Vec<String>, from: Option<String> },
    Measure(&'static str),
}

type Measure = fn(&Network, &Structure, &Progress) -> std::result::Result<f64, Unsolved>;

pub(super) const MEASURES: [(&str, Measure); 9] = [
    ("nodes", |network, _, _| Ok(network.len() as f64)),
    ("edges", |network, _, _| Ok(network.edge_count() as f64)),
    ("mean_degree", |_, structure, _| Ok(structure.mean_degree())),
    ("components", |_, structure, _| Ok(structure.components().count as f64)),
    ("largest_component", |_, structure, _| Ok(structure.components().largest.len() as f64)),
    ("clustering", |_, structure, progress| Ok(structure.clustering(progress)?.mean)),
    ("transitivity", |_, structure, progress| Ok(structure.clustering(progress)?.transitivity)),
    ("mean_path", |_, structure, progress| Ok(structure.path_lengths(progress)?.mean)),
    ("diameter", |_, structure, progress| Ok(structure.path_lengths(progress)?.diameter as f64)),
];

fn measure(name: &str) -> Result<(&'static str, Measure)> {
    let known = MEASURES.into_iter().find(|measure| measure.0 == name);
    known.ok_or_else(|| Problem::unknown("network measure", name, MEASURES.iter().map(|measure| measure.0)))
}

impl Quantity {
    pub(super) fn of(
        written: &Spanned<Either<Atom, QuantityTable>>,
        context: &Context,
    ) -> Result<Spanned<Self>> {
        let quantity = match written.get_ref() {
            Either::Plain(atom) => {
                let number = Expression::parse(&context.text(&Spanned::new(written.span(), atom.clone())));
                let number = number
                    .and_then(|number| number.value())
                    .map_err(|_| Problem::new("this is not a number"));
                Self::Given(context.place(
                    written,
                    number.map_err(|problem| {
                        problem.help("without `choices`, an answer is a number; leave it out for free text")
                    }),
                )?)
            }
            Either::Table(table) => context.place(written, Self::computed(table, context))?,
        };
        Ok(Spanned::new(written.span(), quantity))
    }

    fn computed(table: &QuantityTable, context: &Context) -> Result<Self> {
        let name = |value| context.name(value).map(String::from);
        let from = table.from.as_ref().map(name).transpose()?;
        Ok(match (&table.stationary, &table.probability, &table.after, &table.hitting, &table.network) {
            (Some(state), None, None, None, None) => Self::LongRun { state: name(state)?, from },
            (None, Some(state), Some(after), None, None) => {
                Self::Probability { state: name(state)?, after: *after.get_ref(), from }
            }
            (None, None, None, Some(targets), None) => {
                Self::MeanSteps { targets: targets.get_ref().iter().map(name).collect::<Result<_>>()?, from }
            }
            (None, None, None, None, Some(key)) if from.is_none() => Self::Measure(measure(&name(key)?)?.0),
            _ => {
                let forms = "{ stationary = \"A\" }, { probability = \"A\", after = 2 }, { hitting = [\"A\"] } or { network = \"diameter\" }";
                return Err(Problem::new("this answer is not one that can be computed")
                    .help(format!("write {forms}")));
            }
        })
    }

    pub fn value(&self, scenario: &Scenario, progress: &Progress) -> Result<f64> {
        let chain = || scenario.require_chain();
        let place = |name: &String| find_state(chain()?.names(), name);
        let start = |from: &Option<String>| -> Result<Start> {
            let names = chain()?.names();
            let origin = from
                .as_ref()
                .map_or_else(|| Ok(scenario.starts[0].clone()), |from| Origin::parse(from, names))?;
            Ok(origin.resolve(chain()?, progress)?)
        };
        match self {
            Self::Given(value) => Ok(*value),
            Self::LongRun { state, from } => {
                Ok(chain()?.long_run(&start(from)?, progress)?[place(state)?.index()])
            }
            Self::Probability { state, after, from } => {
                let evolution = Evolution::new(chain()?.clone(), start(from)?.into());
                if evolution.cost(0, *after) > PATIENCE {
                    return Err(Unsolved::TooCostly.into());
                }
                Ok(evolution.run(*after, progress)?[place(state)?.index()])
            }
            Self::MeanSteps { targets, from } => {
                let steps = chain()?
                    .hitting(&targets.iter().map(place).collect::<Result<Vec<_>>>()?, progress)?
                    .steps;
                let mean: Option<f64> = start(from)?
                    .shares()
                    .iter()
                    .map(|(state, share)| Some(share * steps[state.index()]?))
                    .sum();
                mean.ok_or_else(|| {
                    Problem::new("the walker may never get there, so the mean steps are infinite")
                })
            }
            Self::Measure(name) => {
                let network = Network::of_chain(chain()?);
                Ok(measure(name)?.1(&network, &Structure::of(&network), progress)?)
            }
        }
    }
}

/// What a student must make true of the model.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Each quantity with its name, and the value wanted.
    pub targets: Vec<(String, Quantity, f64)>,
    pub ergodic: Option<bool>,
}

/// How far a model is from a [`Goal`].
#[derive(Clone, Debug)]
pub struct Standing {
    /// For each target, its value now if it has one, and whether that is near enough.
    pub values: Vec<(Option<f64>, bool)>,
    pub is_ergodic: bool,
    pub is_met: bool,
}

impl Goal {
    pub(super) fn of(written: &Spanned<GoalTable>, context: &Context) -> Result<Spanned<Self>> {
        let (table, mut targets) = (written.get_ref(), Vec::new());
        for (state, share) in table.stationary.iter().flat_map(|entries| &entries.0) {
            let quantity = Quantity::LongRun { state: state.get_ref().clone(), from: None };
            targets.push((state.get_ref().clone(), quantity, context.probability(share)?.value));
        }
        if targets.iter().map(|target| target.2).sum::<f64>() > 1.05 {
            return context.fail(written, "these shares sum to more than 1, so no model can meet the goal");
        }
        for (key, value) in table.network.iter().flat_map(|entries| &entries.0) {
            let name = context.place(key, measure(key.get_ref()))?.0;
            targets.push((name.to_owned(), Quantity::Measure(name), context.weight(value)?));
        }
        if targets.is_empty() && table.ergodic.is_none() {
            return context.fail(written, "a goal needs `stationary`, `network` or `ergodic`");
        }
        Ok(Spanned::new(written.span(), Self { targets, ergodic: table.ergodic }))
    }

    pub(super) fn check(&self, scenario: &Scenario) -> Result<()> {
        let names = scenario.require_chain()?.names();
        let mut states = self.targets.iter().filter(|target| matches!(target.1, Quantity::LongRun { .. }));
        states.try_for_each(|target| find_state(names, &target.0).map(drop))
    }

    pub fn standing(&self, tolerance: f64, scenario: &Scenario, progress: &Progress) -> Standing {
        let judge = |(_, quantity, wanted): &(String, Quantity, f64)| {
            let value = quantity.value(scenario, progress).ok();
            (value, value.is_some_and(|value| is_within(tolerance, value, *wanted)))
        };
        let values: Vec<_> = self.targets.iter().map(judge).collect();
        let is_ergodic = scenario.chain.as_ref().is_some_and(|chain| chain.classes().is_ergodic());
        let is_met =
            values.iter().all(|value| value.1) && self.ergodic.is_none_or(|wanted| wanted == is_ergodic);
        Standing { values, is_ergodic, is_met }
    }
}
