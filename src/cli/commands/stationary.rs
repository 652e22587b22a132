//! `walklab stationary`: a distribution for each closed class.

use crate::chain::{self, Chain, Exact, Scalar, State};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::SourceArguments;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::words::numbers;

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
        let scenario = self.source.load_timed::<W>(&[])?;
        let chain = &scenario.finite()?.chain;
        let stationary = with_progress("solving", |progress| chain.stationary(progress))?;
        note_underflow(chain, &stationary);
        printer.print(
            || object! { "stationary" => distributions(chain, &stationary) },
            || vec![table(chain, &stationary)],
        )
    }
}

/// A share below the range of floats is rounded up to the least of them, since 0 would mean never.
pub fn share<'a, W: Scalar>(chain: &Chain<W>, stationary: &chain::Stationary<W>, state: State) -> Value<'a> {
    match chain.share_underflows(stationary, state) {
        true => Value::Rough(Some(f64::MIN_POSITIVE), numbers::TINY_SHARE.to_owned()),
        false => Value::weight(stationary.share(state)),
    }
}

pub fn note_underflow<W: Scalar>(chain: &Chain<W>, stationary: &chain::Stationary<W>) {
    let mut tiny = chain.states().filter(|&state| chain.share_underflows(stationary, state));
    if let Some(first) = tiny.next() {
        note(&format!(
            "some shares are too small for a float, and only their bound is given ({} in all, the first `{}`); --exact gives them",
            1 + tiny.count(),
            chain.names().name(first)
        ));
    }
}

/// An object for each closed class, over that class's states.
pub fn distributions<'a, W: Scalar>(chain: &'a Chain<W>, stationary: &'a chain::Stationary<W>) -> Value<'a> {
    let share = |state| share(chain, stationary, state);
    Value::list(
        chain
            .classes()
            .closed()
            .map(move |class| Value::by_state(chain.names(), class.states.iter().copied(), share)),
    )
}

fn table<'a, W: Scalar>(chain: &'a Chain<W>, stationary: &'a chain::Stationary<W>) -> Table<'a> {
    let rows = chain.classes().closed().zip(1u64..).flat_map(move |(class, number)| {
        class
            .states
            .iter()
            .map(move |&state| row![number, chain.names().name(state), share(chain, stationary, state)])
    });
    let table = Table::new(&["stationary"], ["class", "state", "probability"], rows);
    match chain.classes().closed().count() {
        1 => table,
        count => {
            table.caption(format!("Each of the {count} closed classes has its own stationary distribution."))
        }
    }
}
