//! `walklab hit`: the chance of reaching some states, and the mean steps.

use crate::chain::{Exact, Scalar, State};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::SourceArguments;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;

#[derive(clap::Args)]
pub struct Hit {
    /// A target: a state, or a condition such as "i == 0"; give several to stop at any of them
    #[arg(long, value_name = "S", required = true, num_args = 1.., allow_negative_numbers = true)]
    to: Vec<String>,
    /// Answer in exact fractions
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    source: SourceArguments,
}

impl Hit {
    pub fn run(self, printer: &Printer) -> Outcome {
        if self.exact { self.solve::<Exact>(printer) } else { self.solve::<f64>(printer) }
    }

    fn solve<W: Scalar>(&self, printer: &Printer) -> Outcome {
        let scenario = self.source.load::<W>()?;
        let finite = scenario.finite()?;
        let (chain, names, targets) = (&finite.chain, finite.chain.names(), finite.union(&self.to)?);
        let hitting = with_progress("solving", |progress| chain.hitting(&targets, progress))?;
        if !W::EXACT && hitting.steps.iter().flatten().any(|steps| steps.to_float().is_infinite()) {
            note("some means are finite but above 1e308, and show as infinite; --exact gives them");
        }
        let probability = |state: State| Value::weight(&hitting.probabilities[state.index()]);
        let steps =
            |state: State| hitting.steps[state.index()].as_ref().map_or(f64::INFINITY.into(), Value::weight);
        let rows = chain.states().map(|state| row![names.name(state), probability(state), steps(state)]);
        printer.print(
            || {
                object! {
                    "probability" => Value::by_state(names, chain.states(), probability),
                    "steps" => Value::by_state(names, chain.states(), steps),
                }
            },
            || vec![Table::new(&["probability", "steps"], ["from", "probability", "mean steps"], rows)],
        )
    }
}
