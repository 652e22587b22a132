//! Numbers that a lab computes from its model, so that they stay right when the model changes.

use schemars::{JsonSchema, json_schema};
use serde::Deserialize;
use toml::Spanned;

use super::context::Context;
use super::marking::is_within;
use super::model::Model;
use super::values::{Atom, Either, Entries, Value, schemas};
use crate::chain::{Evolution, Start, State};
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
    #[schemars(with = "Option<MeasureName>")]
    network: Option<Value>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GoalTable {
    /// The long-run share that each of these states must have.
    #[schemars(with = "Option<Entries<Atom>>")]
    stationary: Option<Entries<Value>>,
    /// The value that each of these measures of the network must have.
    #[schemars(with = "Option<MeasureValues>")]
    network: Option<Entries<Value>>,
    /// Whether the chain must be ergodic, or must not be.
    ergodic: Option<bool>,
}

/// A number that a lab asks for. States go by name, since the model may be edited.
#[derive(Clone, Debug)]
pub struct Quantity {
    what: What,
    /// Where the walker starts, if not at the first start.
    from: Option<String>,
}

#[derive(Clone, Debug)]
enum What {
    /// It may use the model's parameters.
    Given(Expression),
    LongRun {
        state: String,
    },
    Probability {
        state: String,
        after: u64,
    },
    MeanSteps {
        targets: Vec<String>,
    },
    Measure(&'static str),
}

type Measure = fn(&Network, &Structure, &Progress) -> std::result::Result<f64, Unsolved>;

const MEASURES: [(&str, Measure); 9] = [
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

/// The name of a network's measure.
enum MeasureName {}

/// A value for some of a network's measures.
enum MeasureValues {}

schemas! {
    MeasureName => |_| json_schema!({ "enum": MEASURES.map(|(name, _)| name) }),
    MeasureValues => |generator| {
        let keys = MEASURES.map(|(name, _)| {
            let mut value = generator.subschema_for::<Atom>();
            value.insert("description".into(), format!("The value that `{name}` must have.").into());
            (name, value)
        });
        json_schema!({ "type": "object", "properties": serde_json::Value::from_iter(keys), "additionalProperties": false })
    },
}

fn measure(name: &str) -> Result<(&'static str, Measure)> {
    let known = MEASURES.into_iter().find(|measure| measure.0 == name);
    known.ok_or_else(|| Problem::unknown("network measure", name, MEASURES.iter().map(|measure| measure.0)))
}

fn not_a_number(cause: Problem) -> Problem {
    Problem::new(format!("this is not a number: {}", cause.message()))
        .help("without `choices`, an answer is a number; leave it out for free text")
}

impl Quantity {
    pub(super) fn of(
        written: &Spanned<Either<Atom, QuantityTable>>,
        context: &Context,
    ) -> Result<Spanned<Self>> {
        let quantity = match written.get_ref() {
            Either::Plain(atom) => {
                let expression =
                    Expression::read(context.text(&Spanned::new(written.span(), atom.clone()))[..].into());
                let usable = expression.and_then(|given| {
                    if given.names().is_empty() { given.value().map(|_| given) } else { Ok(given) }
                });
                Self::at_first_start(What::Given(context.place(written, usable.map_err(not_a_number))?))
            }
            Either::Table(table) => context.place(written, Self::computed(table, context))?,
        };
        Ok(Spanned::new(written.span(), quantity))
    }

    fn computed(table: &QuantityTable, context: &Context) -> Result<Self> {
        let name = |value| context.name(value).map(String::from);
        let from = table.from.as_ref().map(name).transpose()?;
        let what = match (&table.stationary, &table.probability, &table.after, &table.hitting, &table.network)
        {
            (Some(state), None, None, None, None) => What::LongRun { state: name(state)? },
            (None, Some(state), Some(after), None, None) => {
                What::Probability { state: name(state)?, after: *after.get_ref() }
            }
            (None, None, None, Some(targets), None) => {
                What::MeanSteps { targets: targets.get_ref().iter().map(name).collect::<Result<_>>()? }
            }
            (None, None, None, None, Some(key)) if from.is_none() => What::Measure(measure(&name(key)?)?.0),
            _ => {
                let forms = "{ stationary = \"A\" }, { probability = \"A\", after = 2 }, { hitting = [\"A\"] } or { network = \"diameter\" }";
                return Err(Problem::new("this answer is not one that can be computed")
                    .help(format!("write {forms}")));
            }
        };
        Ok(Self { what, from })
    }

    fn at_first_start(what: What) -> Self {
        Self { what, from: None }
    }

    /// A measure of the network, such as `diameter`.
    pub fn measure(name: &str) -> Result<Self> {
        Ok(Self::at_first_start(What::Measure(measure(name)?.0)))
    }

    /// Whether it is a state's long-run share.
    pub fn is_long_run(&self) -> bool {
        matches!(self.what, What::LongRun { .. })
    }

    pub(super) fn uses_parameters(&self) -> bool {
        matches!(&self.what, What::Given(expression) if !expression.names().is_empty())
    }

    /// What it is for this model.
    pub fn value(&self, model: &Model, progress: &Progress) -> Result<f64> {
        let chain = || model.finite().map(|finite| &finite.chain);
        let total = |shares: Vec<f64>, set: &str| -> Result<f64> {
            Ok(states(model, set)?.iter().map(|state| shares[state.index()]).sum())
        };
        let start = || -> Result<Start> {
            let finite = model.finite()?;
            let origin = self.from.as_ref().map_or_else(|| Ok(finite.start()), |from| finite.origin(from));
            Ok(origin.map_err(Problem::unplaced)?.resolve(chain()?, progress)?)
        };
        match &self.what {
            What::Given(expression) => {
                let scope = model.finite().map(|finite| finite.scope.clone()).unwrap_or_default();
                expression.value_with(&scope.parameters).map_err(not_a_number)
            }
            What::LongRun { state } => total(chain()?.long_run(&start()?, progress)?, state),
            What::Probability { state, after } => {
                let evolution = Evolution::new(chain()?.clone(), start()?.into());
                if evolution.cost(0, *after) > PATIENCE {
                    return Err(Unsolved::TooCostly.into());
                }
                total(evolution.run(*after, progress)?, state)
            }
            What::MeanSteps { targets } => {
                let targets = model.finite()?.union(targets).map_err(Problem::unplaced)?;
                let steps = chain()?.hitting(&targets, progress)?.steps;
                let mean: Option<f64> =
                    start()?.shares().iter().map(|(state, share)| Some(share * steps[state.index()]?)).sum();
                mean.ok_or_else(|| {
                    Problem::new("the walker may never get there, so the mean steps are infinite")
                })
            }
            What::Measure(name) => {
                let network = Network::of_chain(chain()?);
                Ok(measure(name)?.1(&network, &Structure::of(&network), progress)?)
            }
        }
    }
}

/// An error has no place yet, since it belongs in the lab's file.
fn states(model: &Model, set: &str) -> Result<Vec<State>> {
    model.finite()?.states(set).map_err(Problem::unplaced)
}

/// What a student must make true of the model.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Each quantity with its name, and the value wanted.
    pub targets: Vec<(String, Quantity, f64)>,
    /// Whether the chain must be ergodic, or must not be.
    pub ergodic: Option<bool>,
}

/// How far a model is from a [`Goal`].
#[derive(Clone, Debug)]
pub struct Standing {
    /// For each target, its value now if it has one, and whether that is near enough.
    pub values: Vec<(Option<f64>, bool)>,
    /// Whether the chain is ergodic now.
    pub is_ergodic: bool,
    /// Whether the whole goal is met.
    pub is_met: bool,
}

impl Goal {
    pub(super) fn of(written: &Spanned<GoalTable>, context: &Context) -> Result<Spanned<Self>> {
        let (table, mut targets) = (written.get_ref(), Vec::new());
        for (state, share) in table.stationary.iter().flat_map(|entries| &entries.0) {
            let quantity = Quantity::at_first_start(What::LongRun { state: state.get_ref().clone() });
            targets.push((state.get_ref().clone(), quantity, context.probability(share)?.value));
        }
        if targets.iter().map(|target| target.2).sum::<f64>() > 1.05 {
            return context.fail(written, "these shares sum to more than 1, so no model can meet the goal");
        }
        for (key, value) in table.network.iter().flat_map(|entries| &entries.0) {
            let quantity = context.place(key, Quantity::measure(key.get_ref()))?;
            targets.push((key.get_ref().clone(), quantity, context.weight(value)?));
        }
        if targets.is_empty() && table.ergodic.is_none() {
            return context.fail(written, "a goal needs `stationary`, `network` or `ergodic`");
        }
        Ok(Spanned::new(written.span(), Self { targets, ergodic: table.ergodic }))
    }

    pub(super) fn check(&self, model: &Model) -> Result<()> {
        model.finite()?;
        let mut sets = self.targets.iter().filter(|target| target.1.is_long_run());
        sets.try_for_each(|target| states(model, &target.0).map(drop))
    }

    /// How near a model is, where each number may be off by `tolerance`.
    pub fn standing(&self, tolerance: f64, model: &Model, progress: &Progress) -> Standing {
        let judge = |(_, quantity, wanted): &(String, Quantity, f64)| {
            let value = quantity.value(model, progress).ok();
            (value, value.is_some_and(|value| is_within(tolerance, value, *wanted)))
        };
        let values: Vec<_> = self.targets.iter().map(judge).collect();
        let is_ergodic = model.finite().is_ok_and(|finite| finite.chain.classes().is_ergodic());
        let is_met =
            values.iter().all(|value| value.1) && self.ergodic.is_none_or(|wanted| wanted == is_ergodic);
        Standing { values, is_ergodic, is_met }
    }
}
