//! A computed answer as it is written.

use schemars::JsonSchema;
use serde::Deserialize;

use super::measures::{MeasureName, measure};
use super::{Form, HitPart, MeanPart, Quantity, What};
use crate::chain::Chain;
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::values::{Atom, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuantityTable {
    /// The long-run share of this state.
    #[schemars(with = "Option<Atom>")]
    stationary: Option<Value>,
    /// The chance of being in this state, `after` some steps.
    #[schemars(with = "Option<Atom>")]
    probability: Option<Value>,
    /// The number of steps, for `probability` or `mean`.
    #[schemars(with = "Option<Atom>")]
    after: Option<Value>,
    /// The mean number of steps to reach any of these states.
    #[schemars(with = "Option<Vec<Atom>>")]
    hitting: Option<Vec<Value>>,
    /// For `hitting`: the walk must not meet these states first.
    #[schemars(with = "Option<Vec<Atom>>")]
    before: Option<Vec<Value>>,
    /// For `hitting`: the chance of first arriving at just this step.
    #[schemars(with = "Option<Atom>")]
    at: Option<Value>,
    /// For `hitting`: the chance of having arrived by this step.
    #[schemars(with = "Option<Atom>")]
    within: Option<Value>,
    /// The long-run mean of one of the values, of a state or of an expression.
    #[schemars(with = "Option<Atom>")]
    mean: Option<Value>,
    /// For `mean`: its total before any of these states is reached.
    #[schemars(with = "Option<Vec<Atom>>")]
    until: Option<Vec<Value>>,
    /// For `mean`: its total over all time, where each step counts this much of the one before.
    #[schemars(with = "Option<Atom>")]
    discount: Option<Value>,
    /// Another number of `hitting` or of `mean`.
    of: Option<Part>,
    /// The mean visits to this transient state.
    #[schemars(with = "Option<Atom>")]
    visits: Option<Value>,
    /// The chance that the reversed chain steps to this state.
    #[schemars(with = "Option<Atom>")]
    reversed: Option<Value>,
    /// The mixing time for this distance.
    #[schemars(with = "Option<Atom>")]
    mixing_time: Option<Value>,
    /// The log of the chance that a text's sample has so many tokens.
    length: Option<u32>,
    /// The log of the chance that a text's sample begins like this.
    prefix: Option<String>,
    /// Where the walker starts; by default the first of `starts`.
    #[schemars(with = "Option<Atom>")]
    from: Option<Value>,
    /// This measure of the network.
    #[schemars(with = "Option<MeasureName>")]
    network: Option<Value>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Part {
    Probability,
    Steps,
    Variance,
    StepsIfHit,
    LongRun,
    AutocorrelationTime,
}

const FORMS: &str = "write { stationary = \"A\" }, { probability = \"A\", after = 2 }, { hitting = [\"A\"] }, \
    { mean = \"gain\" }, { visits = \"A\" } or { network = \"diameter\" }";

impl QuantityTable {
    pub fn quantity(&self, context: &Context) -> Result<Quantity> {
        let what = self.what(context)?;
        let what =
            what.ok_or_else(|| Problem::new("this answer is not one that can be computed").help(FORMS))?;
        let from = self.from.as_ref().map(|from| context.name(from).map(String::from)).transpose()?;
        Ok(Quantity(Form::Asked { what, from }))
    }

    /// The keys that are given, in alphabetical order.
    fn keys(&self) -> Vec<&'static str> {
        macro_rules! given {
            ($($key:ident),*) => { [$(self.$key.is_some().then_some(stringify!($key))),*] };
        }
        let keys = given!(
            after,
            at,
            before,
            discount,
            from,
            hitting,
            length,
            mean,
            mixing_time,
            network,
            of,
            prefix,
            probability,
            reversed,
            stationary,
            until,
            visits,
            within
        );
        keys.into_iter().flatten().collect()
    }

    /// `None` if the keys do not go together.
    fn what(&self, context: &Context) -> Result<Option<What>> {
        let name = |value: &Value| context.name(value).map(String::from);
        let names =
            |values: &Option<Vec<Value>>| values.iter().flatten().map(name).collect::<Result<Vec<_>>>();
        let has_only = |allowed: &[&str]| self.keys().iter().all(|key| allowed.contains(key));
        Ok(match self {
            Self { stationary: Some(state), .. } if has_only(&["stationary", "from"]) => {
                Some(What::LongRun(name(state)?))
            }
            Self { probability: Some(state), after: Some(after), .. }
                if has_only(&["probability", "after", "from"]) =>
            {
                Some(What::Probability { state: name(state)?, after: steps(after, context)? })
            }
            Self { hitting: Some(_), .. }
                if has_only(&["hitting", "before", "at", "within", "of", "from"]) =>
            {
                let (targets, avoided) = (names(&self.hitting)?, names(&self.before)?);
                self.hit_part(context)?.map(|part| What::Hit { targets, avoided, part })
            }
            Self { mean: Some(value), .. }
                if has_only(&["mean", "after", "until", "discount", "of", "from"]) =>
            {
                let value = name(value)?;
                self.mean_part(names(&self.until)?, context)?.map(|part| What::Mean { value, part })
            }
            Self { visits: Some(state), .. } if has_only(&["visits", "from"]) => {
                Some(What::Visits(name(state)?))
            }
            Self { reversed: Some(state), .. } if has_only(&["reversed", "from"]) => {
                Some(What::Reversed(name(state)?))
            }
            Self { mixing_time: Some(distance), .. } if has_only(&["mixing_time"]) => {
                match context.weight(distance)? {
                    value if Chain::MIXING_DISTANCES.contains(&value) => Some(What::MixingTime(value)),
                    _ => return context.fail(distance, "a distance for mixing is from 1e-12 up to 1"),
                }
            }
            Self { length: Some(_), .. } | Self { prefix: Some(_), .. }
                if has_only(&["length", "prefix"]) =>
            {
                Some(What::Sample {
                    prefix: self.prefix.clone().unwrap_or_default(),
                    length: self.length.map(|length| length as usize),
                })
            }
            Self { network: Some(key), .. } if has_only(&["network"]) => {
                Some(What::Measure(measure(&name(key)?)?.0))
            }
            _ => None,
        })
    }

    fn hit_part(&self, context: &Context) -> Result<Option<HitPart>> {
        Ok(Some(match (self.of, &self.at, &self.within) {
            (None | Some(Part::Steps), None, None) => HitPart::Steps,
            (Some(Part::Probability), None, None) => HitPart::Probability,
            (Some(Part::Variance), None, None) => HitPart::Variance,
            (Some(Part::StepsIfHit), None, None) => HitPart::StepsIfHit,
            (None, Some(step), None) => HitPart::Between(steps(step, context)?, steps(step, context)?),
            (None, None, Some(step)) => HitPart::Between(0, steps(step, context)?),
            _ => return Ok(None),
        }))
    }

    fn mean_part(&self, until: Vec<String>, context: &Context) -> Result<Option<MeanPart>> {
        Ok(Some(match (self.of, &self.after, &self.until, &self.discount) {
            (None | Some(Part::LongRun), None, None, None) => MeanPart::LongRun,
            (Some(Part::Variance), None, None, None) => MeanPart::Variance,
            (Some(Part::AutocorrelationTime), None, None, None) => MeanPart::AutocorrelationTime,
            (None, Some(after), None, None) => MeanPart::After(steps(after, context)?),
            (None, None, Some(_), None) => MeanPart::Until(until),
            (None, None, None, Some(discount)) => match context.weight(discount)? {
                value @ ..1.0 => MeanPart::Discounted(value),
                _ => return context.fail(discount, "a discount is at least 0 and below 1"),
            },
            _ => return Ok(None),
        }))
    }
}

/// A number of steps, which may be an expression of the lab's parameters.
fn steps(value: &Value, context: &Context) -> Result<u64> {
    match context.number::<f64>(value)? {
        count if count >= 0.0 && count.fract() == 0.0 => Ok(count as u64),
        _ => context.fail(value, "a number of steps is a whole number, 0 or more"),
    }
}
