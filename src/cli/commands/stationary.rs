//! `walklab stationary`: a distribution for each closed class.

use crate::chain::{self, Chain, Exact, Scalar};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table};
use crate::cli::source::SourceArguments;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;

#[derive(clap::Args)]
pub struct Stationary {
    /// Answer in exact fractions
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    source: SourceArguments,
}

impl Stationary {
    pub fn run(self, printer: &Printer) -> Outcome {
        if self.exact { self.solve::<Exact>(printer) } else { self.solve::<f64>(printer) }
    }

    fn solve<W: Scalar>(&self, printer: &Printer) -> Outcome {
        let scenario = self.source.load::<W>()?;
        let chain = scenario.require_chain()?;
        let stationary = with_progress("solving", |progress| chain.stationary(progress))?;
        printer.print(
            || object! { "stationary" => distributions(chain, &stationary) },
            || vec![table(chain, &stationary)],
        )
    }
}

/// An object for each closed class, over that class's states.
pub fn distributions<'a, W: Scalar>(chain: &'a Chain<W>, stationary: &'a chain::Stationary<W>) -> Value<'a> {
    let share = |state| Value::weight(stationary.share(state));
    Value::list(
        chain
            .classes()
            .closed()
            .map(move |class| Value::by_state(chain.names(), class.states.iter().copied(), share)),
    )
}

fn table<'a, W: Scalar>(chain: &'a Chain<W>, stationary: &'a chain::Stationary<W>) -> Table<'a> {
    let rows = chain.classes().closed().zip(1u64..).flat_map(move |(class, number)| {
        class.states.iter().map(move |&state| {
            row![number, chain.names().name(state), Value::weight(stationary.share(state))]
        })
    });
    let table = Table::new(&["stationary"], ["class", "state", "probability"], rows);
    match chain.classes().closed().count() {
        1 => table,
        count => {
            table.caption(format!("Each of the {count} closed classes has its own stationary distribution."))
        }
    }
}
