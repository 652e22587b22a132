//! What a student must make true of a model.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::measures::MeasureValues;
use super::{Quantity, QuantityTable, What};
use crate::problem::Result;
use crate::progress::Progress;
use crate::scenario::context::Context;
use crate::scenario::marking::is_within;
use crate::scenario::model::Model;
use crate::scenario::values::{Atom, Entries, Text, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GoalTable {
    /// The long-run share that each of these states must have.
    #[schemars(with = "Option<Entries<Atom>>")]
    stationary: Option<Entries<Value>>,
    /// The value that each of these measures of the network must have.
    #[schemars(with = "Option<MeasureValues>")]
    network: Option<Entries<Value>>,
    /// Any computed numbers, each with the value that it must have.
    #[serde(default)]
    numbers: Vec<NumberTable>,
    /// Whether the chain must be ergodic, or must not be.
    ergodic: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NumberTable {
    /// What the student is to call it.
    label: Text,
    /// How it is computed, as for an `answer`.
    #[schemars(with = "QuantityTable")]
    number: Spanned<QuantityTable>,
    /// The value that it must have.
    #[schemars(with = "Atom")]
    is: Value,
}

/// What one of a goal's numbers is called.
#[derive(Clone, Debug)]
pub enum Label {
    /// The long-run share of this state.
    LongRun(String),
    /// This measure of the network.
    Measure(String),
    /// As its author wrote.
    Written(Text),
}

/// What a student must make true of the model.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Each quantity with its name, and the value wanted.
    pub targets: Vec<(Label, Quantity, f64)>,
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
    pub(in crate::scenario) fn of(written: &Spanned<GoalTable>, context: &Context) -> Result<Spanned<Self>> {
        let (table, mut targets) = (written.get_ref(), Vec::new());
        for (state, share) in table.stationary.iter().flat_map(|entries| &entries.0) {
            let quantity = Quantity::at_first_start(What::LongRun(state.get_ref().clone()));
            targets.push((
                Label::LongRun(state.get_ref().clone()),
                quantity,
                context.probability(share)?.value,
            ));
        }
        if targets.iter().map(|target| target.2).sum::<f64>() > 1.05 {
            return context.fail(written, "these shares sum to more than 1, so no model can meet the goal");
        }
        for (key, value) in table.network.iter().flat_map(|entries| &entries.0) {
            let quantity = context.place(key, Quantity::measure(key.get_ref()))?;
            targets.push((Label::Measure(key.get_ref().clone()), quantity, context.weight(value)?));
        }
        for NumberTable { label, number, is } in &table.numbers {
            let quantity = context.place(number, number.get_ref().quantity(context))?;
            targets.push((Label::Written(label.clone()), quantity, context.number(is)?));
        }
        if targets.is_empty() && table.ergodic.is_none() {
            return context.fail(written, "a goal needs `stationary`, `network`, `numbers` or `ergodic`");
        }
        Ok(Spanned::new(written.span(), Self { targets, ergodic: table.ergodic }))
    }

    pub(in crate::scenario) fn check(&self, model: &Model) -> Result<()> {
        let finite = model.finite()?;
        self.targets.iter().try_for_each(|target| target.1.check_names(finite))
    }

    /// How near a model is, where each number may be off by `tolerance`.
    pub fn standing(&self, tolerance: f64, model: &Model, progress: &Progress) -> Standing {
        let judge = |(_, quantity, wanted): &(Label, Quantity, f64)| {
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
