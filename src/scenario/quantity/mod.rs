//! Numbers that a lab computes from its model, so that they stay right when the model changes.

mod goal;
mod measures;
mod table;

use toml::Spanned;

pub use self::goal::{Goal, GoalTable, Label, Standing};
use self::measures::measure;
pub use self::table::QuantityTable;
use super::context::Context;
use super::model::{Finite, Kind, Model};
use super::values::{Atom, Either};
use crate::chain::{Evolution, Moments, Start, State, Stops};
use crate::clock::{Cost, Process};
use crate::expression::Expression;
use crate::models::text::Conditioned;
use crate::network::Network;
use crate::network::measures::Structure;
use crate::problem::{Problem, Result};
use crate::progress::{PATIENCE, Progress, Unsolved};

/// A number that a lab asks for. States go by name, since the model may be edited.
#[derive(Clone, Debug)]
pub struct Quantity(Form);

#[derive(Clone, Debug)]
enum Form {
    /// It may use the model's parameters.
    Given(Expression),
    Asked {
        what: What,
        /// Where the walker starts, if not at the first start.
        from: Option<String>,
    },
}

#[derive(Clone, Debug)]
enum What {
    LongRun(String),
    Probability {
        state: String,
        after: u64,
    },
    Hit {
        targets: Vec<String>,
        avoided: Vec<String>,
        part: HitPart,
    },
    Mean {
        value: String,
        part: MeanPart,
    },
    Visits(String),
    Reversed(String),
    MixingTime(f64),
    /// The log of the chance of such a sample of text.
    Sample {
        prefix: String,
        length: Option<usize>,
    },
    Measure(&'static str),
}

#[derive(Clone, Copy, Debug)]
enum HitPart {
    Probability,
    Steps,
    Variance,
    StepsIfHit,
    /// The chance of first arriving at any step from the one to the other.
    Between(u64, u64),
}

#[derive(Clone, Debug)]
enum MeanPart {
    LongRun,
    Variance,
    AutocorrelationTime,
    After(u64),
    Until(Vec<String>),
    Discounted(f64),
}

impl What {
    /// Whether it has no meaning in continuous time.
    fn counts_steps(&self) -> bool {
        match self {
            Self::LongRun(_) | Self::Probability { .. } => false,
            Self::Hit { part, .. } => matches!(part, HitPart::Between(..)),
            Self::Mean { part, .. } => matches!(part, MeanPart::Discounted(_)),
            Self::Visits(_)
            | Self::Reversed(_)
            | Self::MixingTime(_)
            | Self::Sample { .. }
            | Self::Measure(_) => true,
        }
    }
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
                Self(Form::Given(context.place(written, usable.map_err(not_a_number))?))
            }
            Either::Table(table) => context.place(written, table.quantity(context))?,
        };
        Ok(Spanned::new(written.span(), quantity))
    }

    fn at_first_start(what: What) -> Self {
        Self(Form::Asked { what, from: None })
    }

    /// A measure of the network, such as `diameter`.
    pub fn measure(name: &str) -> Result<Self> {
        Ok(Self::at_first_start(What::Measure(measure(name)?.0)))
    }

    pub(super) fn uses_parameters(&self) -> bool {
        matches!(&self.0, Form::Given(expression) if !expression.names().is_empty())
    }

    /// Whether it is just the value of one parameter.
    pub(super) fn is_parameter(&self) -> bool {
        self.uses_parameters() && matches!(&self.0, Form::Given(expression) if expression.is_bare())
    }

    /// Makes sure that the states and the values that it names exist, whether or not it has a value now.
    fn check_names(&self, finite: &Finite) -> Result<()> {
        let Form::Asked { what, from } = &self.0 else { return Ok(()) };
        let named = match what {
            What::LongRun(state)
            | What::Probability { state, .. }
            | What::Visits(state)
            | What::Reversed(state) => finite.states(state).map(drop),
            What::Hit { targets, avoided, .. } => finite.stops(targets, avoided).map(drop),
            What::Mean { value, part: MeanPart::Until(stops) } => {
                finite.values(value).and(finite.union(stops)).map(drop)
            }
            What::Mean { value, .. } => finite.values(value).map(drop),
            What::MixingTime(_) | What::Sample { .. } | What::Measure(_) => Ok(()),
        };
        named
            .and_then(|()| from.iter().try_for_each(|from| finite.origin(from).map(drop)))
            .map_err(Problem::unplaced)
    }

    /// What it is for this model. An error has no place yet, since it belongs in the lab's file.
    pub fn value(&self, model: &Model, progress: &Progress) -> Result<f64> {
        match &self.0 {
            Form::Given(expression) => {
                let scope = model.finite().map(|finite| finite.scope.clone()).unwrap_or_default();
                expression.value_with(&scope.parameters).map_err(not_a_number)
            }
            Form::Asked { what, from } => {
                let finite = model.finite()?;
                self.check_names(finite)?;
                Question { finite, from: from.as_deref(), progress }.answer(what)
            }
        }
    }
}

/// A model and a start to ask about.
struct Question<'a> {
    finite: &'a Finite,
    from: Option<&'a str>,
    progress: &'a Progress,
}

impl Question<'_> {
    /// A start may take a solve, and not every question needs it.
    fn start(&self) -> Result<Start> {
        let origin = self.from.map_or_else(|| Ok(self.finite.start()), |from| self.finite.origin(from))?;
        Ok(origin.resolve(&self.finite.chain, self.progress)?)
    }

    fn long_run(&self) -> Result<Vec<f64>> {
        Ok(self.finite.chain.long_run(&self.start()?, self.progress)?)
    }

    fn answer(&self, what: &What) -> Result<f64> {
        let (finite, chain, progress) = (self.finite, &self.finite.chain, self.progress);
        let total =
            |set: Vec<State>, shares: Vec<f64>| Ok(set.iter().map(|state| shares[state.index()]).sum());
        if what.counts_steps() {
            finite.require_steps("this answer")?;
        }
        match what {
            What::LongRun(set) => total(finite.states(set)?, self.long_run()?),
            What::Probability { state, after } => total(finite.states(state)?, self.distribution(*after)?),
            What::Hit { targets, avoided, part } => self.hit(&finite.stops(targets, avoided)?, *part),
            What::Mean { value, part } => self.mean(&finite.values(value)?, part),
            What::Visits(set) => {
                let mut is_visit = vec![0.0; chain.len()];
                finite.states(set)?.iter().for_each(|state| is_visit[state.index()] = 1.0);
                self.mean(&is_visit, &MeanPart::Until(Vec::new()))
            }
            What::Reversed(set) => {
                let (earlier, start, stationary) =
                    (finite.states(set)?, self.start()?, chain.stationary(progress)?);
                let back =
                    |from: State| earlier.iter().map(|&to| stationary.step_back(chain, from, to)).sum();
                start
                    .mean_of(back)
                    .ok_or_else(|| Problem::new("the chain cannot be run backwards from a transient state"))
            }
            What::MixingTime(distance) => {
                let steps = chain.mixing_time_within(*distance, progress)?;
                steps.map(|steps| steps as f64).ok_or_else(|| Problem::new("this chain never mixes"))
            }
            What::Sample { prefix, length } => match &finite.kind {
                Kind::Text(model) => {
                    Ok(Conditioned::new(model, chain, prefix, *length, progress)?.log_probability())
                }
                _ => Err(Problem::new("`length` and `prefix` need a model of text")),
            },
            What::Measure(name) => {
                let network = Network::of_chain(chain);
                Ok(measure(name)?.1(&network, &Structure::of(&network), progress)?)
            }
        }
    }

    fn distribution(&self, after: u64) -> Result<Vec<f64>> {
        if let Some(rates) = &self.finite.rates {
            return Ok(rates.distribution(&self.start()?, after as f64, self.progress)?);
        }
        let evolution = Evolution::new(self.finite.chain.clone(), self.start()?.into());
        if evolution.cost(0, after) > PATIENCE {
            return Err(Unsolved::TooCostly.into());
        }
        Ok(evolution.run(after, self.progress)?)
    }

    fn hit(&self, stops: &Stops, part: HitPart) -> Result<f64> {
        let (chain, start) = (&self.finite.chain, self.start()?);
        let numbers = || self.finite.passage(stops, self.progress).map(|passage| passage.from(&start));
        let infinite = || Problem::new("the walker may never get there, so the mean steps are infinite");
        match part {
            HitPart::Probability => Ok(numbers()?.probability),
            HitPart::Steps => numbers()?.steps.ok_or_else(infinite),
            HitPart::Variance => numbers()?.variance.ok_or_else(infinite),
            HitPart::StepsIfHit => {
                numbers()?.steps_if_hit.ok_or_else(|| Problem::new("the walker can never get there"))
            }
            HitPart::Between(_, last) if last as Cost * (1_000.0 + chain.size() as Cost) > PATIENCE => {
                Err(Unsolved::TooCostly.into())
            }
            HitPart::Between(first, last) => {
                Ok(chain.arrivals(&start, stops, last, self.progress)?[first as usize..].iter().sum())
            }
        }
    }

    fn mean(&self, values: &[f64], part: &MeanPart) -> Result<f64> {
        let (chain, progress) = (&self.finite.chain, self.progress);
        let long_run = || self.long_run().map(|shares| Moments::of(values, &shares));
        match part {
            MeanPart::LongRun => Ok(long_run()?.mean),
            MeanPart::Variance => Ok(long_run()?.variance),
            MeanPart::After(steps) => Ok(Moments::of(values, &self.distribution(*steps)?).mean),
            MeanPart::AutocorrelationTime => {
                self.finite.autocorrelation_time(values, progress)?.ok_or_else(|| {
                    Problem::new(
                        "an autocorrelation time needs an irreducible chain, and a value that varies",
                    )
                })
            }
            MeanPart::Until(stops) => {
                let (stops, start) = (self.finite.union(stops)?, self.start()?);
                let totals = chain.total_until(values, &stops, progress)?;
                start
                    .mean_of(|state| totals[state.index()])
                    .map(|total| self.finite.time(total))
                    .ok_or_else(|| Problem::new("the walk may go on adding to this total for ever"))
            }
            MeanPart::Discounted(discount) => {
                let shares = self.start()?.to_vector(chain.len());
                Ok(Moments::of(&chain.discounted_total(values, *discount, progress)?, &shares).mean)
            }
        }
    }
}
