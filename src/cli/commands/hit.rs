//! `walklab hit`: the chance of reaching some states, and how long that takes.

use std::sync::Arc;

use crate::chain::{
    Exact, Names, Passage, PassageFrom, Race, Scalar, Standings, Start, State, Stops, at_most_one,
};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::start::StartFlag;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::limits::{self, check_memory};
use crate::problem::{Problem, Result};
use crate::scenario::Scenario;
use crate::words::Language;

#[derive(clap::Args)]
pub struct Hit {
    /// A target: a state, or a condition such as "i == 0"; give several to stop at any of them
    #[arg(long, value_name = "S", required = true, num_args = 1.., allow_negative_numbers = true)]
    to: Vec<String>,
    /// Count only a walk that reaches a target before any of these
    #[arg(long, value_name = "S", num_args = 1.., allow_negative_numbers = true)]
    before: Vec<String>,
    /// Also give the chance of first arriving at each step up to this one
    #[arg(long, value_name = "N", value_parser = step_count)]
    within: Option<u64>,
    /// Also let so many walkers run until they arrive
    #[arg(long, value_name = "R", value_parser = step_count)]
    runs: Option<u64>,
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
    /// The start's name.
    start: String,
    passage: Passage<W>,
    is_in_time: bool,
    /// The numbers for a start that is a mixture of states.
    mixed: Option<PassageFrom<W>>,
    distribution: Option<Vec<W>>,
    /// The runs, their seed, and how they ended.
    simulated: Option<(u64, u64, Standings)>,
}

impl Hit {
    pub fn run(self, printer: &Printer) -> Outcome {
        Problem::check_limit(self.within.unwrap_or(0), limits::LISTED_STEPS, "steps, each with its chance,")?;
        check_memory(self.within.unwrap_or(0), 2 * size_of::<f64>() as u64, "steps")?;
        Problem::check_limit(self.runs.unwrap_or(0), limits::RUNS, "runs")?;
        if self.exact { self.solve::<Exact>(printer) } else { self.solve::<f64>(printer) }
    }

    fn solve<W: Scalar>(&self, printer: &Printer) -> Outcome {
        let scenario = self.start.load::<W>(&self.source)?;
        let finite = scenario.finite()?;
        let (chain, stops, (start, states)) =
            (&finite.chain, finite.stops(&self.to, &self.before)?, self.start.resolve(finite)?);
        self.within.iter().try_for_each(|_| finite.require_steps("--within"))?;
        self.runs.iter().try_for_each(|_| finite.require_steps("--runs"))?;
        let passage = with_progress("solving", |progress| finite.passage(&stops, progress))?;
        if !W::EXACT
            && passage
                .hitting
                .steps
                .iter()
                .chain(&passage.variances)
                .flatten()
                .any(|value| value.to_float().is_infinite())
        {
            note(
                "some means or variances are finite but too large for a float, and show as infinite; --exact gives them",
            );
        }
        let distribution = self
            .within
            .map(|last| with_progress("evolving", |progress| chain.arrivals(&start, &stops, last, progress)));
        let simulated = self.runs.map(|runs| {
            printer.note_seed(scenario.seed, scenario.has_fixed_seed);
            simulate(&scenario, &start, &stops, &passage, runs)
                .map(|standings| (runs, scenario.seed, standings))
        });
        let answer = Answer {
            names: chain.names(),
            states,
            start: Language::English.origin(&finite.start(), chain.names()),
            distribution: distribution.transpose()?,
            simulated: simulated.transpose()?,
            mixed: (start.shares().len() > 1).then(|| passage.from(&start)),
            passage,
            is_in_time: finite.rates.is_some(),
        };
        printer.print(|| answer.json(), || answer.tables())
    }
}

fn simulate<W: Scalar>(
    scenario: &Scenario<W>,
    start: &Start<W>,
    stops: &Stops,
    passage: &Passage<W>,
    runs: u64,
) -> Result<Standings> {
    let exact = passage.from(start);
    let least_steps = exact.steps_if_hit.map_or(0.0, |steps| (steps * exact.probability).to_float());
    let race = Race::new(
        scenario.finite()?.chain.floats(),
        Arc::new(start.to_float()),
        stops,
        runs as usize,
        scenario.seed,
    );
    let standings = with_progress("walking", |progress| race.finish(least_steps, progress));
    standings.map_err(|reason| {
        Problem::from(reason).help("these walks take too many steps in all: ask for fewer runs")
    })
}

impl<W: Scalar> Answer<'_, W> {
    fn keys(&self) -> &'static [&'static str] {
        match self.is_in_time {
            true => &["probability", "time", "variance", "time_if_hit"],
            false => &["probability", "steps", "variance", "steps_if_hit"],
        }
    }

    fn number(&self, column: usize, state: State) -> Value<'_> {
        let (Passage { hitting, variances, steps_if_hit }, state) = (&self.passage, state.index());
        match column {
            0 => Value::weight(&hitting.probabilities[state]),
            1 => Value::or_infinite(hitting.steps[state].as_ref()),
            2 => Value::or_infinite(variances[state].as_ref()),
            _ => steps_if_hit[state].as_ref().map(Value::weight).into(),
        }
    }

    fn mixed_numbers(&self) -> Option<[Value<'_>; 4]> {
        let PassageFrom { probability, steps, variance, steps_if_hit } = self.mixed.as_ref()?;
        Some([
            Value::weight(probability),
            Value::or_infinite(steps.as_ref()),
            Value::or_infinite(variance.as_ref()),
            steps_if_hit.as_ref().map(Value::weight).into(),
        ])
    }

    fn json(&self) -> Value<'_> {
        let column = move |column| {
            Value::by_state(self.names, self.states.iter().copied(), move |state| self.number(column, state))
        };
        let distribution = self
            .distribution
            .iter()
            .map(|chances| ("distribution", Value::list(chances.iter().map(Value::weight))));
        let simulated = self.simulated.iter().map(|(runs, seed, standings)| {
            ("simulated", object! { "runs" => *runs, "hits" => standings.hits(), "mean" => standings.mean(), "seed" => *seed })
        });
        let mixed = self
            .mixed_numbers()
            .map(|numbers| ("from_start", Value::object(self.keys().iter().copied().zip(numbers))));
        Value::object(
            self.keys()
                .iter()
                .copied()
                .zip((0..).map(column))
                .chain(mixed)
                .chain(distribution)
                .chain(simulated),
        )
    }

    /// What a flag asked for comes first, since CSV holds only the first table.
    fn tables(&self) -> Vec<Table<'_>> {
        let row = |&state: &State| {
            [self.names.name(state).into()]
                .into_iter()
                .chain((0..4).map(|column| self.number(column, state)))
                .collect()
        };
        let headers = [
            "from",
            "probability",
            if self.is_in_time { "mean time" } else { "mean steps" },
            "variance",
            "mean if hit",
        ];
        let mut tables = Vec::new();
        tables.extend(self.distribution.iter().map(|chances| {
            let rows = chances.iter().enumerate().scan(W::zero(), |sum, (step, chance)| {
                *sum += chance.clone();
                Some(row![step, Value::weight(chance), Value::weight(&at_most_one(sum.clone()))])
            });
            Table::new(&["distribution"], ["t", "first at t", "by t"], rows)
                .caption(format!("Arriving from {}", self.start))
        }));
        tables.extend(self.simulated.iter().map(|(runs, seed, standings)| {
            Table::new(
                &["simulated"],
                ["runs", "hits", "mean steps of the hits"],
                [row![*runs, standings.hits(), standings.mean()]],
            )
            .caption(format!("Simulated from {}, with seed {seed}", self.start))
        }));
        tables.push(Table::new(self.keys(), headers, self.states.iter().map(row)));
        let mixed = self
            .mixed_numbers()
            .map(|numbers| [self.start.as_str().into()].into_iter().chain(numbers).collect());
        tables.extend(
            mixed.map(|row| Table::new(&["from_start"], headers, [row]).caption("For the start as a whole")),
        );
        tables
    }
}
