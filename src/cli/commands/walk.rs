use crate::chain::{self, Tally};
use crate::cli::Outcome;
use crate::cli::output::{Format, Table, note};
use crate::cli::source::{SourceArguments, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::clock::Process;
use crate::scenario::Scenario;

#[derive(clap::Args)]
pub struct Walk {
    /// How many steps to take
    #[arg(long, value_name = "N", value_parser = step_count)]
    steps: u64,
    /// A state, "uniform" or "stationary"
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    start: Option<String>,
    /// Count the visits to each state, and keep no path
    #[arg(long)]
    counts: bool,
    #[command(flatten)]
    source: SourceArguments,
}

impl Walk {
    pub fn run(self, format: Format) -> Outcome {
        let scenario: Scenario = self.source.load_from(self.start.as_slice())?;
        let (chain, seed) = (scenario.require_chain()?, scenario.seed);
        let start = with_progress("solving", |progress| scenario.starts[0].resolve(chain, progress))?;
        let (walk, names) = (chain::Walk::new(chain.clone(), &start, seed, 0), chain.names());
        if format == Format::Csv && self.source.reading.seed.is_none() {
            note(&format!("the seed is {seed}"));
        }
        if self.counts {
            return self.count(Tally(walk), seed, format);
        }
        let rows = || walk.path(self.steps).enumerate().map(|(step, state)| row![step, names.name(state)]);
        format.print(
            || object! { "seed" => seed, "path" => Value::names(names, walk.path(self.steps)) },
            || vec![Table::new(["t", "state"], rows()).caption(format!("seed {seed}"))],
        )
    }

    fn count(&self, tally: Tally, seed: u64, format: Format) -> Outcome {
        let (chain, names) = (tally.0.chain(), tally.0.chain().names());
        let visits = &with_progress("walking", |progress| tally.run(self.steps, progress))?;
        let count = |state: chain::State| visits.counts[state.index()];
        let rows = chain.states().map(|state| row![names.name(state), count(state), visits.share(state)]);
        format.print(
            || object! { "seed" => seed, "counts" => Value::by_state(names, chain.states(), count) },
            || vec![Table::new(["state", "visits", "share"], rows).caption(format!("seed {seed}"))],
        )
    }
}
