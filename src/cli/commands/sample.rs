//! `walklab sample`: several chains' estimate of a mean, how far to trust it, and the exact answers.

use rayon::prelude::*;

use crate::chain::{Moments, Start, State, Walk};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::clock::{Draws, Purpose};
use crate::limits::{self, check_memory};
use crate::models::metropolis::{Diagnostics, Metropolis, Samples};
use crate::problem::{Problem, Result};
use crate::progress::{Progress, Unsolved};
use crate::scenario::{Finite, Kind, Scenario};

/// Above this, the chains are taken to disagree (Vehtari and others, 2021).
const HIGHEST_R_HAT: f64 = 1.01;

#[derive(clap::Args)]
pub struct Sample {
    /// How many steps each chain takes
    #[arg(long, value_name = "N", value_parser = step_count)]
    steps: u64,
    /// How many chains to run, from starts that are spread out
    #[arg(long, value_name = "K", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=1000))]
    chains: u16,
    /// Drop this many draws from the start of each chain
    #[arg(long, value_name = "B", default_value_t = 0, value_parser = step_count)]
    burn: u64,
    /// One of the [values], a state, or an expression [default: the first variable]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    of: Option<String>,
    /// Also give the value at every draw
    #[arg(long)]
    draws: bool,
    #[command(flatten)]
    source: SourceArguments,
}

/// What the draws say, or what is exactly so.
struct Summary {
    mean: Option<f64>,
    acceptance: Option<f64>,
    autocorrelation_time: Option<f64>,
}

impl Sample {
    pub fn run(self, printer: &Printer) -> Outcome {
        self.check()?;
        let scenario: Scenario = self.source.load()?;
        let (finite, seed) = (scenario.finite()?, scenario.seed);
        let of = self.of.as_deref().or(finite.usual_value()).ok_or_else(|| {
            Problem::new("these states are not numbers, so there is no mean to estimate")
                .help("give --of a state, for its share of the draws")
        })?;
        let (values, starts) = (&finite.values(of)?, finite.spread_states(self.chains.into()));
        printer.note_seed(seed, scenario.has_fixed_seed);
        let path = |(lane, &start)| {
            Vec::from_iter(Walk::new(finite.chain.clone(), &Start::at(start), seed, lane).path(self.steps))
        };
        let paths: Vec<Vec<State>> = starts.par_iter().enumerate().map(path).collect();
        let samples =
            Samples { chains: paths.iter().map(|path| &path[self.burn as usize + 1..]).collect(), values };
        let model = if let Kind::Metropolis(model) = &finite.kind { Some(&**model) } else { None };
        let (diagnostics, draws) =
            (samples.diagnose(), ((self.steps - self.burn) * u64::from(self.chains)) as f64);
        let estimate = Summary {
            mean: Some(samples.mean()),
            acceptance: model.map(|model| self.accepted(model, finite, &paths, seed) as f64 / draws),
            autocorrelation_time: diagnostics.ess_bulk.map(|size| draws / size),
        };
        let exact = with_progress("solving", |progress| exact(finite, model, values, &starts, progress));
        let all = || {
            Value::list(
                samples
                    .chains
                    .iter()
                    .map(|chain| Value::list(chain.iter().map(|state| values[state.index()]))),
            )
        };
        let json = || {
            let Summary { mean, acceptance, autocorrelation_time } = exact;
            let entries = [
                ("seed", seed.into()),
                ("mean", estimate.mean.into()),
                ("r_hat", diagnostics.r_hat.into()),
                ("ess_bulk", diagnostics.ess_bulk.into()),
                ("ess_tail", diagnostics.ess_tail.into()),
                ("acceptance", estimate.acceptance.into()),
                (
                    "exact",
                    object! { "mean" => mean, "autocorrelation_time" => autocorrelation_time, "acceptance" => acceptance },
                ),
            ];
            Value::object(entries.into_iter().chain(self.draws.then(|| ("draws", all()))))
        };
        let tables = || {
            let caption = format!(
                "{of}, from {draws} draws of {} chains, seed {seed}\n{}",
                self.chains,
                verdict(diagnostics.r_hat)
            );
            let summary = summary_table(&estimate, &exact, diagnostics, draws).caption(caption);
            self.draws.then(|| self.draws_table(&samples)).into_iter().chain([summary]).collect()
        };
        printer.print(json, tables)
    }

    fn check(&self) -> Result<()> {
        if self.burn >= self.steps {
            return Err(Problem::new("no draws would be left").help("give more --steps than --burn"));
        }
        let draws = self.steps.saturating_mul(self.chains.into());
        Problem::check_limit(draws, limits::LISTED_STEPS, "draws of all the chains")?;
        // Besides the draws, each of three transforms has buffers as long as a chain.
        check_memory(self.steps, 4 * u64::from(self.chains) + 320, "steps")
    }

    /// The accepted proposals among the steps that are kept.
    fn accepted(&self, model: &Metropolis, finite: &Finite, paths: &[Vec<State>], seed: u64) -> usize {
        let count = |(lane, path): (usize, &Vec<State>)| {
            model.count_accepted(
                &finite.chain,
                path,
                self.burn as usize,
                Draws::new(seed, lane, Purpose::Detail),
            )
        };
        paths.par_iter().enumerate().map(count).sum()
    }

    fn draws_table<'a>(&self, samples: &'a Samples) -> Table<'a> {
        let first = self.burn + 1;
        let rows = (1u64..).zip(&samples.chains).flat_map(move |(chain, states)| {
            (first..).zip(*states).map(move |(step, state)| row![chain, step, samples.values[state.index()]])
        });
        Table::new(&["draws"], ["chain", "t", "value"], rows)
    }
}

/// A sampler's mean is its target's, whether or not the chain can reach all of that.
fn exact(
    finite: &Finite,
    model: Option<&Metropolis>,
    values: &[f64],
    starts: &[State],
    progress: &Progress,
) -> Summary {
    let long_run = || {
        let start = Start::weighted(starts.iter().map(|&state| (state, 1.0))).ok_or(Unsolved::OutOfRange)?;
        finite.chain.long_run(&start, progress)
    };
    let shares = model.map_or_else(long_run, |model| Ok(model.target().to_vec()));
    let known = |name: &str, result: std::result::Result<Option<f64>, Unsolved>| {
        result.inspect_err(|reason| note(&format!("the exact {name} is left out: {reason}"))).ok().flatten()
    };
    Summary {
        mean: known("mean", shares.map(|shares| Some(Moments::of(values, &shares).mean))),
        acceptance: model.map(Metropolis::acceptance_rate),
        autocorrelation_time: known(
            "autocorrelation time",
            finite.chain.autocorrelation_time(values, progress),
        ),
    }
}

fn verdict(r_hat: Option<f64>) -> &'static str {
    match r_hat {
        None => "R-hat needs two chains, four draws each, and a value that changes.",
        Some(..=HIGHEST_R_HAT) => "The chains agree: R-hat is at most 1.01.",
        Some(_) => "The chains disagree: R-hat is above 1.01, so do not trust the estimate yet.",
    }
}

fn summary_table<'a>(estimate: &Summary, exact: &Summary, diagnostics: Diagnostics, draws: f64) -> Table<'a> {
    let rows = [
        ("mean", estimate.mean, exact.mean),
        ("acceptance", estimate.acceptance, exact.acceptance),
        ("autocorrelation time", estimate.autocorrelation_time, exact.autocorrelation_time),
        ("effective draws, bulk", diagnostics.ess_bulk, exact.autocorrelation_time.map(|time| draws / time)),
        ("effective draws, tail", diagnostics.ess_tail, None),
        ("R-hat", diagnostics.r_hat, None),
    ];
    let rows = rows.into_iter().filter(|row| row.1.or(row.2).is_some());
    let rows = rows
        .map(|(name, estimate, exact)| row![name, estimate.map(Value::rounded), exact.map(Value::rounded)]);
    Table::new(&["mean", "exact"], ["of the draws", "estimate", "exact"], rows)
}
