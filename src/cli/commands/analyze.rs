//! `walklab analyze`: what kind of chain this is, in sentences and in numbers.

use std::sync::Arc;

use super::stationary::{distributions, note_underflow, share};
use crate::chain::{Absorption, Chain, Class, Exact, Scalar, Spectrum, State, Stationary};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::SourceArguments;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::expression::Expression;
use crate::progress::{Progress, Unsolved};
use crate::scenario::Finite;
use crate::words::{Language, numbers};

#[derive(clap::Args)]
pub struct Analyze {
    /// The distance to the long run at which the mixing time is taken
    #[arg(long, value_name = "E", default_value = "0.25", value_parser = epsilon)]
    epsilon: f64,
    /// Give probabilities and mean times in exact fractions
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    source: SourceArguments,
}

fn epsilon(text: &str) -> Result<f64, &'static str> {
    let value = Expression::parse(text).and_then(|expression| expression.value()).ok();
    value
        .filter(|value| Chain::MIXING_DISTANCES.contains(value))
        .ok_or("expected a number from 1e-12 up to 1, such as 0.01")
}

impl Analyze {
    pub fn run(self, printer: &Printer) -> Outcome {
        if self.exact { self.analyze::<Exact>(printer) } else { self.analyze::<f64>(printer) }
    }

    fn analyze<W: Scalar>(&self, printer: &Printer) -> Outcome {
        let scenario = self.source.load_timed::<W>(&[])?;
        let finite @ Finite { chain, .. } = scenario.finite()?;
        if self.epsilon != 0.25 {
            finite.require_steps("--epsilon")?;
        }
        let analysis = Analysis::of(finite, &chain.floats(), self.epsilon);
        if let Some(stationary) = &analysis.stationary {
            note_underflow(chain, stationary);
        }
        printer.print(|| analysis.json(), || analysis.tables())
    }
}

/// A part that is `None` is either undefined or named in `omitted`.
struct Analysis<'a, W> {
    finite: &'a Finite<W>,
    chain: &'a Chain<W>,
    stationary: Option<Arc<Stationary<W>>>,
    absorption: Option<Absorption<W>>,
    spectrum: Option<Spectrum>,
    mixing_time: Option<u64>,
    entropy_rate: Option<f64>,
    kemeny: Option<W>,
    omitted: Omitted,
}

#[derive(Default)]
struct Omitted(Vec<(&'static str, Unsolved)>);

impl Omitted {
    fn attempt<T>(
        &mut self,
        name: &'static str,
        work: impl FnOnce(&Progress) -> Result<T, Unsolved>,
    ) -> Option<T> {
        let omit = |reason| {
            note(&format!("{name} is left out: {reason}"));
            self.0.push((name, reason));
        };
        with_progress(name, work).map_err(omit).ok()
    }
}

/// A generator's eigenvalues are right only to the rounding of its fastest rate, so the slowest may have no digits.
fn with_digits(mut spectrum: Spectrum, chain: &Chain) -> Result<Spectrum, Unsolved> {
    let (ones, rest) = spectrum.values.split_at_mut(chain.classes().closed().count());
    ones.fill(1.0.into());
    if rest.iter().all(|value| 1.0 - value.re > 1e-10) { Ok(spectrum) } else { Err(Unsolved::Sensitive) }
}

impl<'a, W: Scalar> Analysis<'a, W> {
    fn of(finite: &'a Finite<W>, floats: &Chain, epsilon: f64) -> Self {
        let (chain, has_steps, mut omitted) = (&*finite.chain, finite.rates.is_none(), Omitted::default());
        Self {
            finite,
            chain,
            stationary: omitted.attempt("stationary", |progress| chain.stationary(progress)),
            absorption: omitted.attempt("absorption", |progress| chain.absorption(progress)),
            // Without settling, the second modulus is known to be 1 at any size.
            spectrum: omitted.attempt(
                if floats.settles() { "second_eigenvalue" } else { "eigenvalues" },
                |progress| {
                    floats.spectrum(progress).and_then(|spectrum| {
                        if has_steps { Ok(spectrum) } else { with_digits(spectrum, floats) }
                    })
                },
            ),
            mixing_time: has_steps
                .then(|| {
                    omitted.attempt("mixing_time", |progress| floats.mixing_time_within(epsilon, progress))?
                })
                .flatten(),
            entropy_rate: has_steps
                .then(|| omitted.attempt("entropy_rate", |progress| floats.entropy_rate(progress))?)
                .flatten(),
            kemeny: omitted
                .attempt("kemeny", |progress| chain.kemeny(progress))
                .flatten()
                .map(|steps| finite.time(steps)),
            omitted,
        }
    }

    /// Those of `P` by falling modulus, or those of a generator by falling real part.
    fn eigenvalues(&self) -> Option<Vec<[f64; 2]>> {
        let mut values =
            Vec::from_iter(self.spectrum.as_ref()?.values.iter().map(|value| [value.re, value.im]));
        if let Some(speed) = self.finite.rates.as_ref().map(|rates| rates.speed.to_float()) {
            values.iter_mut().for_each(|[re, im]| (*re, *im) = (speed * (*re - 1.0).min(0.0), speed * *im));
            values.sort_by(|a, b| b[0].total_cmp(&a[0]));
        }
        Some(values)
    }

    /// What a mean is counted in.
    fn unit(&self) -> &'static str {
        if self.finite.rates.is_some() { "time" } else { "steps" }
    }

    fn measures(&self) -> Vec<(&'static str, Value<'_>)> {
        if self.finite.rates.is_some() {
            let gap = self.eigenvalues().and_then(|values| Some(-values.get(1)?[0]));
            return vec![
                ("ergodic", self.chain.classes().is_ergodic().into()),
                ("reversible", self.chain.is_reversible().into()),
                ("spectral_gap", if self.chain.settles() { gap } else { Some(0.0) }.into()),
                ("kemeny", self.kemeny.as_ref().map(Value::weight).into()),
            ];
        }
        let (second, gap) = match &self.spectrum {
            _ if !self.chain.settles() => (Some(1.0), Some(0.0)),
            Some(spectrum) => (Some(spectrum.second()), spectrum.gap()),
            None => (None, None),
        };
        vec![
            ("ergodic", self.chain.classes().is_ergodic().into()),
            ("reversible", self.chain.is_reversible().into()),
            ("second_eigenvalue", second.into()),
            ("spectral_gap", gap.into()),
            ("mixing_time", self.mixing_time.into()),
            ("entropy_rate", self.entropy_rate.into()),
            ("kemeny", self.kemeny.as_ref().map(Value::weight).into()),
        ]
    }

    fn return_time(&self, state: State) -> Option<Value<'_>> {
        let stationary = self.stationary.as_ref()?;
        Some(match stationary.return_time(state) {
            _ if self.chain.share_underflows(stationary, state) => {
                Value::Rough(None, numbers::HUGE_RETURN_TIME.to_owned())
            }
            // In continuous time it is from one arrival to the next, and a state that is never left has none.
            Some(steps) => match self.finite.rates.as_ref().map(|rates| rates.total(state)) {
                Some(rate) if rate.is_zero() => Value::Null,
                rate => Value::weight(&(steps / rate.unwrap_or_else(W::one))),
            },
            None => f64::INFINITY.into(),
        })
    }

    fn json(&self) -> Value<'_> {
        let (chain, names) = (self.chain, self.chain.names());
        let class = move |class: Class<'a>| {
            object! { "states" => Value::names(names, class.states.iter().copied()), "recurrent" => class.closed, "period" => class.period }
        };
        let absorption = self.absorption.as_ref().map(|absorption| {
            Value::object(absorption.states.iter().enumerate().map(move |(place, &state)| {
                let probabilities = Value::list(absorption.probabilities(place).map(Value::weight));
                (
                    names.name(state),
                    Value::object([
                        (self.unit(), Value::weight(&self.finite.time(absorption.steps(place).clone()))),
                        ("probabilities", probabilities),
                    ]),
                )
            }))
        });
        let eigenvalues = self.eigenvalues().map(|values| Value::list(values.into_iter().map(Value::list)));
        let parts = [
            (
                "stationary",
                self.stationary.as_ref().map(|stationary| distributions(chain, stationary)).into(),
            ),
            ("classes", Value::list(chain.classes().iter().map(class))),
            ("absorption", absorption.into()),
            ("return_times", Value::by_state(names, chain.states(), |state| self.return_time(state))),
            ("eigenvalues", eigenvalues.into()),
            ("verdicts", Value::list(Language::English.character(chain))),
            (
                "omitted",
                Value::object(self.omitted.0.iter().map(|(name, reason)| (*name, reason.to_string()))),
            ),
        ];
        Value::object(self.measures().into_iter().chain(parts))
    }

    fn tables(&self) -> Vec<Table<'_>> {
        let measures = self.measures().into_iter().map(|(name, value)| {
            match self.omitted.0.iter().find(|entry| entry.0 == name) {
                Some((_, reason)) => row![name, reason.to_string()],
                None => row![name, value],
            }
        });
        let (chain, classes) = (self.chain, self.chain.classes());
        let state_row = move |state| {
            let (class, share) = (
                classes.of(state),
                self.stationary.as_ref().map(|stationary| share(chain, stationary, state)),
            );
            row![
                chain.names().name(state),
                class.index + 1,
                class.closed,
                class.period,
                share,
                self.return_time(state)
            ]
        };
        let mut tables = vec![
            Table::new(&["measures"], ["measure", "value"], measures)
                .caption(Language::English.character(chain).join("\n") + "\n\n"),
            Table::new(
                &["stationary", "return_times", "classes"],
                ["state", "class", "recurrent", "period", "stationary", "mean return"],
                chain.states().map(state_row),
            ),
        ];
        // Where a walk ends matters more than the classes.
        tables.splice(
            1..1,
            self.absorption.iter().filter(|absorption| !absorption.states.is_empty()).map(|absorption| {
                let endings = classes.closed().map(|class| format!("ends in class {}", class.index + 1));
                let rows = absorption.states.iter().enumerate().map(move |(place, &state)| {
                    let time = Value::weight(&self.finite.time(absorption.steps(place).clone()));
                    let numbers =
                        [time].into_iter().chain(absorption.probabilities(place).map(Value::weight));
                    [chain.names().name(state).into()].into_iter().chain(numbers).collect()
                });
                Table::new(
                    &["absorption"],
                    ["from".to_owned(), format!("mean {}", self.unit())].into_iter().chain(endings),
                    rows,
                )
                .caption(Language::English.endings_caption(chain))
            }),
        );
        tables
    }
}
