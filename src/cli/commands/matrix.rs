//! `walklab matrix`: a number for each pair of states.

use crate::chain::{self, Chain, Exact, Scalar};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::limits::check_memory;
use crate::problem::{Problem, Result};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Matrix {
    /// Which matrix
    #[arg(long, value_enum, default_value_t = Which::Power)]
    of: Which,
    /// The power of P [default: 1]
    #[arg(long, value_name = "N", value_parser = step_count)]
    steps: Option<u64>,
    /// Answer in exact fractions
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    source: SourceArguments,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Which {
    /// The chance of being at each state after some steps
    Power,
    /// The fundamental matrix: the mean visits to each transient state
    Visits,
    /// The mean steps to first reach each state
    Passage,
    /// The chain run backwards
    Reversed,
}

impl Matrix {
    pub fn run(self, printer: &Printer) -> Outcome {
        if self.steps.is_some() && self.of != Which::Power {
            return Err(Problem::new("`--steps` applies only to `--of power`").help("leave it out").into());
        }
        if self.exact { self.print::<Exact>(printer) } else { self.print::<f64>(printer) }
    }

    fn print<W: Scalar>(&self, printer: &Printer) -> Outcome {
        let scenario = self.source.load::<W>()?;
        let chain = &scenario.finite()?.chain;
        let (matrix, names) =
            (&with_progress("solving", |progress| self.matrix(chain, progress))?, chain.names());
        let is_too_large = |entry: &W| !W::EXACT && entry.to_float().is_infinite();
        if (0..matrix.states.len()).flat_map(|place| matrix.row(place)).flatten().any(is_too_large) {
            note("some means are finite but above 1e308, and show as infinite; --exact gives them");
        }
        let rows =
            || matrix.states.iter().enumerate().map(|(place, &from)| (names.name(from), matrix.row(place)));
        // A mean passage time of 0 says something, and a chance of 0 need not be listed.
        let is_listed = |entry: &Option<W>| {
            self.of == Which::Passage || entry.as_ref().is_none_or(|value| !value.is_zero())
        };
        let object = |row| {
            let listed =
                matrix.states.iter().zip::<&[Option<W>]>(row).filter(move |(_, entry)| is_listed(entry));
            Value::object(listed.map(|(&to, entry)| (names.name(to), Value::or_infinite(entry.as_ref()))))
        };
        let headers = ["from".into()].into_iter().chain(matrix.states.iter().map(|&to| names.name(to)));
        let lines = rows().map(|(from, row)| {
            [from.into()]
                .into_iter()
                .chain(row.iter().map(|entry| Value::or_infinite(entry.as_ref())))
                .collect()
        });
        printer.print(
            || object! { "matrix" => Value::object(rows().map(move |(from, row)| (from, object(row)))) },
            || vec![Table::new(&["matrix"], headers, lines).caption(self.caption())],
        )
    }

    fn matrix<W: Scalar>(&self, chain: &Chain<W>, progress: &Progress) -> Result<chain::Matrix<W>> {
        let size = match self.of {
            Which::Visits => chain.states().filter(|&state| !chain.classes().of(state).closed).count(),
            Which::Power | Which::Passage | Which::Reversed => chain.len(),
        } as u64;
        Problem::check_limit(size, chain::Matrix::<W>::MOST_STATES as u64, "states in a matrix").map_err(
            |problem| {
                problem.help(
                    "`export` writes P, `evolve` gives a row of a power, and `hit` a column of passage times",
                )
            },
        )?;
        check_memory(size * size, 48, "entries")?;
        match self.of {
            Which::Power => Ok(chain.power(self.steps.unwrap_or(1), progress)?),
            Which::Visits if size == 0 => Err(Problem::new("no state is transient, so the mean visits have no end")
                .help("for the visits to A before B is reached, use `walklab mean SOURCE --of A --until B`")),
            Which::Visits => Ok(chain.visits(progress)?),
            Which::Passage => Ok(chain.passage_times(progress)?),
            Which::Reversed => chain.reversed(progress)?.ok_or_else(|| {
                Problem::new("this chain has transient states, which it cannot be run backwards from, since their long-run share is 0")
            }),
        }
    }

    fn caption(&self) -> String {
        match self.of {
            Which::Power => format!("The chance of being at each state at t = {}", self.steps.unwrap_or(1)),
            Which::Visits => "The mean visits to each transient state, counting the start".to_owned(),
            Which::Passage => "The mean steps to first reach each state".to_owned(),
            Which::Reversed => "The chance of each step backwards".to_owned(),
        }
    }
}
