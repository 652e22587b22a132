use std::path::PathBuf;

use crate::cli::output::{Format, Table, tell};
use crate::cli::source::{Reading, load};
use crate::cli::value::Value;
use crate::cli::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Check {
    /// Presets, scenario files or data files
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

impl Check {
    pub fn run(self, format: Format) -> Outcome {
        let check = |path: &PathBuf| {
            let scenario = load::<f64>(path, self.reading.options()).map_err(tell).ok();
            let states = scenario.as_ref().and_then(|scenario| Some(scenario.chain.as_ref()?.len()));
            (path.display().to_string(), scenario.is_some(), states)
        };
        let results: Vec<_> = self.sources.iter().map(check).collect();
        let each = || results.iter().map(|(source, valid, states)| (&source[..], *valid, *states));
        let entry =
            |(source, valid, states)| object! { "source" => source, "valid" => valid, "states" => states };
        let printed = format.print(
            || object! { "sources" => Value::list(each().map(entry)) },
            || {
                vec![Table::new(
                    ["source", "valid", "states"],
                    each().map(|(source, valid, states)| row![source, valid, states]),
                )]
            },
        );
        if results.iter().all(|(_, valid, _)| *valid) { printed } else { Err(Failure::Reported) }
    }
}
