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
        let scenario = self.source.load::<W>()?;
        let chain = &scenario.finite()?.chain;
        let analysis = Analysis::of(chain, &chain.floats(), self.epsilon);
        if let Some(stationary) = &analysis.stationary {
            note_underflow(chain, stationary);
        }
        printer.print(|| analysis.json(), || analysis.tables())
    }
}

/// A part that is `None` is either undefined or named in `omitted`.
struct Analysis<'a, W> {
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

impl<'a, W: Scalar> Analysis<'a, W> {
    fn of(chain: &'a Chain<W>, floats: &Chain, epsilon: f64) -> Self {
        let mut omitted = Omitted::default();
        Self {
            chain,
            stationary: omitted.attempt("stationary", |progress| chain.stationary(progress)),
            absorption: omitted.attempt("absorption", |progress| chain.absorption(progress)),
            // Without settling, the second modulus is known to be 1 at any size.
            spectrum: omitted
                .attempt(if floats.settles() { "second_eigenvalue" } else { "eigenvalues" }, |progress| {
                    floats.spectrum(progress)
                }),
            mixing_time: omitted
                .attempt("mixing_time", |progress| floats.mixing_time_within(epsilon, progress))
                .flatten(),
            entropy_rate: omitted.attempt("entropy_rate", |progress| floats.entropy_rate(progress)).flatten(),
            kemeny: omitted.attempt("kemeny", |progress| chain.kemeny(progress)).flatten(),
            omitted,
        }
    }

    fn measures(&self) -> Vec<(&'static str, Value<'_>)> {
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
            Some(steps) => Value::weight(&steps),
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
                (names.name(state), object! { "steps" => Value::weight(absorption.steps(place)), "probabilities" => probabilities })
            }))
        });
        let eigenvalues = self.spectrum.as_ref().map(|spectrum| {
            Value::list(spectrum.values.iter().map(|value| Value::list([value.re, value.im])))
        });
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
                    let numbers = [absorption.steps(place)]
                        .into_iter()
                        .chain(absorption.probabilities(place))
                        .map(Value::weight);
                    [chain.names().name(state).into()].into_iter().chain(numbers).collect()
                });
                Table::new(
                    &["absorption"],
                    ["from".to_owned(), "mean steps".to_owned()].into_iter().chain(endings),
                    rows,
                )
                .caption(Language::English.endings_caption(chain))
            }),
        );
        tables
    }
}
