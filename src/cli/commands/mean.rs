//! `walklab mean`: the mean of a value of the state, in the long run, step by step or in total.

use crate::chain::{Exact, Moments, Names, Scalar, Start, State};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::start::StartFlag;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::expression::Expression;
use crate::formats::looks_numeric;
use crate::limits::{self, check_memory};
use crate::problem::{Problem, Result};
use crate::progress::Unsolved;
use crate::scenario::Finite;
use crate::words::Language;

#[derive(clap::Args)]
pub struct Mean {
    /// One of the [values], a state (1 there and 0 elsewhere), or an expression such as "i^2"
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    of: String,
    /// Also give its mean at each step up to this one
    #[arg(long, value_name = "N", value_parser = step_count)]
    steps: Option<u64>,
    /// Also give its mean total before any of these states is reached
    #[arg(long, value_name = "S", num_args = 1.., allow_negative_numbers = true)]
    until: Vec<String>,
    /// Also give its mean total over all time, where each step counts D times the one before
    #[arg(long, value_name = "D", conflicts_with = "until", allow_negative_numbers = true)]
    discount: Option<String>,
    #[command(flatten)]
    start: StartFlag,
    /// Answer in exact fractions
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    source: SourceArguments,
}

struct Answer<'a, W> {
    names: &'a Names,
    states: Vec<State>,
    caption: String,
    /// The mean, the variance and the autocorrelation time.
    long_run: [Option<W>; 3],
    by_step: Option<Vec<W>>,
    totals: Option<Vec<Option<W>>>,
    /// The start, if it is a mixture of states.
    mixed: Option<Start<W>>,
}

impl Mean {
    pub fn run(self, printer: &Printer) -> Outcome {
        Problem::check_limit(self.steps.unwrap_or(0), limits::LISTED_STEPS, "steps, each with its mean,")?;
        check_memory(self.steps.unwrap_or(0), 2 * size_of::<f64>() as u64, "steps")?;
        if self.exact { self.solve::<Exact>(printer) } else { self.solve::<f64>(printer) }
    }

    fn solve<W: Scalar>(&self, printer: &Printer) -> Outcome {
        let scenario = self.start.load::<W>(&self.source)?;
        let finite = scenario.finite()?;
        let (chain, values, (start, states)) =
            (&finite.chain, finite.values(&self.of)?, self.start.resolve(finite)?);
        self.steps.iter().try_for_each(|_| {
            finite
                .require_steps("--steps")
                .map_err(|problem| problem.help("`evolve --time` gives the chances at a time"))
        })?;
        self.discount.iter().try_for_each(|_| finite.require_steps("--discount"))?;
        self.advise(finite, &start);
        let totals = self.totals(finite, &values)?;
        let by_step = self.steps.map(|last| {
            with_progress("evolving", |progress| chain.means_by_step(&values, &start, last, progress))
        });
        let long_run = match long_run(finite, &values, &start) {
            // What was asked for by a flag is still worth having.
            Err(reason) if totals.is_some() || by_step.is_some() => {
                note(&format!("the long run is left out: {reason}"));
                [None, None, None]
            }
            long_run => long_run?,
        };
        let caption =
            format!("{}, from {}", self.of, Language::English.origin(&finite.start(), chain.names()));
        let answer = Answer {
            names: chain.names(),
            states,
            caption,
            long_run,
            by_step: by_step.transpose()?,
            totals,
            mixed: Some(start).filter(|start| start.shares().len() > 1),
        };
        printer.print(|| answer.json(), || answer.tables())
    }

    /// Tells of two readings that a user may not have meant.
    fn advise<W: Scalar>(&self, finite: &Finite<W>, start: &Start<W>) {
        if looks_numeric(&self.of) && finite.chain.names().find(&self.of).is_some() {
            note(&format!(
                "`{0}` is a state, so the value is 1 there and 0 elsewhere; for the number itself, write `({0})`",
                self.of
            ));
        }
        let is_plain = self.steps.is_none() && self.until.is_empty() && self.discount.is_none();
        if is_plain && start.shares().iter().any(|(state, _)| !finite.chain.classes().of(*state).closed) {
            note(
                "the long run is what comes after the transient states; for the total on the way, add `--until`",
            );
        }
    }

    fn totals<W: Scalar>(&self, finite: &Finite<W>, values: &[W]) -> Result<Option<Vec<Option<W>>>> {
        let (chain, stops) = (&finite.chain, finite.union(&self.until)?);
        let totals = match self.discount.as_deref().map(|text| discount(text, finite)).transpose()? {
            Some(discount) => {
                with_progress("solving", |progress| chain.discounted_total(values, discount, progress))?
                    .into_iter()
                    .map(Some)
                    .collect()
            }
            None if stops.is_empty() => return Ok(None),
            None => with_progress("solving", |progress| chain.total_until(values, &stops, progress))?,
        };
        if totals.iter().any(Option::is_none) {
            note(
                "from some states the walk may never stop, and goes on adding to the total, which so has no value",
            );
        }
        Ok(Some(totals.into_iter().map(|total| total.map(|total| finite.time(total))).collect()))
    }
}

fn discount<W: Scalar>(text: &str, finite: &Finite<W>) -> Result<W> {
    let value: Exact = Expression::parse(text)?
        .value_with(&finite.scope.parameters)
        .map_err(|problem| problem.typed_as(text))?;
    Some(W::from_exact(&value)).filter(|value| (W::zero()..W::one()).contains(value)).ok_or_else(|| {
        Problem::new(format!("a discount is at least 0 and below 1, and `{text}` is not"))
            .help("for a total with no discount, use `--until`")
    })
}

fn long_run<W: Scalar>(
    finite: &Finite<W>,
    values: &[W],
    start: &Start<W>,
) -> std::result::Result<[Option<W>; 3], Unsolved> {
    let Moments { mean, variance } =
        Moments::of(values, &with_progress("solving", |progress| finite.chain.long_run(start, progress))?);
    let time = with_progress("solving", |progress| finite.autocorrelation_time(values, progress));
    let time = time.inspect_err(|reason| note(&format!("autocorrelation_time is left out: {reason}")));
    Ok([Some(mean), Some(variance), time.ok().flatten()])
}

impl<W: Scalar> Answer<'_, W> {
    const KEYS: [&'static str; 3] = ["long_run", "variance", "autocorrelation_time"];

    fn measures(&self) -> impl Iterator<Item = (&str, Value<'_>)> {
        Self::KEYS.into_iter().zip(self.long_run.iter().map(|value| value.as_ref().map(Value::weight).into()))
    }

    /// The total for a start that is a mixture, if there are both.
    fn mixed_total(&self) -> Option<Value<'_>> {
        let (start, totals) = self.mixed.as_ref().zip(self.totals.as_ref())?;
        Some(start.mean_of(|state| totals[state.index()].clone()).as_ref().map(Value::weight).into())
    }

    fn json(&self) -> Value<'_> {
        let by_step =
            self.by_step.iter().map(|means| ("by_step", Value::list(means.iter().map(Value::weight))));
        let totals = self.totals.iter().map(|totals| {
            (
                "total",
                Value::by_state(self.names, self.states.iter().copied(), |state| {
                    totals[state.index()].as_ref().map(Value::weight)
                }),
            )
        });
        Value::object(
            self.measures()
                .chain(by_step)
                .chain(totals)
                .chain(self.mixed_total().map(|total| ("from_start", total))),
        )
    }

    /// What a flag asked for comes first, since CSV holds only the first table.
    fn tables(&self) -> Vec<Table<'_>> {
        let totals = self.totals.iter().map(|totals| {
            let rows = self.states.iter().map(|&state| {
                row![self.names.name(state), totals[state.index()].as_ref().map(Value::weight)]
            });
            Table::new(&["total"], ["from", "mean total"], rows)
        });
        let by_step = self.by_step.iter().map(|means| {
            let rows = means.iter().enumerate().map(|(step, mean)| row![step, Value::weight(mean)]);
            Table::new(&["by_step"], ["t", "mean"], rows).caption(format!("The mean of {}", self.caption))
        });
        let measures = Table::new(
            &Self::KEYS,
            ["measure", "value"],
            self.measures().map(|(key, value)| row![key, value]),
        );
        let mixed = self
            .mixed_total()
            .map(|total| Table::new(&["from_start"], ["mean total for the start as a whole"], [vec![total]]));
        totals
            .chain(mixed)
            .chain(by_step)
            .chain([measures.caption(format!("The long run of {}", self.caption))])
            .collect()
    }
}
