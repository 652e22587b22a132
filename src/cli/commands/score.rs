use std::path::PathBuf;

use crate::cli::Outcome;
use crate::cli::output::{Format, Table, note};
use crate::cli::source::SourceArguments;
use crate::cli::value::Value;
use crate::formats::{Input, Sequences, Vocabulary};
use crate::scenario::Scenario;

#[derive(clap::Args)]
pub struct Score {
    #[command(flatten)]
    source: SourceArguments,
    /// Sequences of states, one a line
    file: PathBuf,
}

impl Score {
    pub fn run(self, format: Format) -> Outcome {
        let scenario: Scenario = self.source.load()?;
        let chain = scenario.require_chain()?;
        let sequences = Sequences::read(&Input::open(&self.file)?, Vocabulary::Known(chain.names()))?;
        let scores: Vec<_> = sequences.iter().map(|path| (path, chain.log_probability(path))).collect();
        if let Some((number, path, place)) =
            scores.iter().zip(1..).find_map(|((path, score), number)| Some((number, path, score.err()?)))
        {
            let (from, to) = (chain.names().name(path[place - 1]), chain.names().name(path[place]));
            note(&format!(
                "sequence {number} is impossible at item {}: `{to}` never follows `{from}`",
                place + 1
            ));
        }
        let each = || scores.iter().map(|(path, score)| (path.len() - 1, score.unwrap_or(f64::NEG_INFINITY)));
        let total = each().fold((0, 0.0), |sum, (steps, score)| (sum.0 + steps, sum.1 + score));
        let labelled =
            (1..).map(|number: usize| number.to_string()).zip(each()).chain([("all".to_owned(), total)]);
        let rows = labelled.map(|(label, (steps, score))| row![label, steps, score, score.exp()]);
        format.print(
            || object! { "log_probability" => total.1, "sequences" => Value::list(each().map(|(_, score)| score)) },
            || vec![Table::new(["sequence", "steps", "log probability", "probability"], rows)],
        )
    }
}
