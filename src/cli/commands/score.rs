//! `walklab score`: the probability of some sequences, or of a text.

use std::path::PathBuf;

use crate::chain::State;
use crate::cli::Outcome;
use crate::cli::flags::GapFlag;
use crate::cli::observed::Observed;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, load_beside_file, load_text};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Input, Settings, Vocabulary};
use crate::models::text::{self, Unseen};
use crate::problem::Problem;
use crate::scenario::{Scenario, Source, TextModel};

const AS_TEXT: &str = "to read a plain file as text, add `--unit word` or `--unit letter`";

#[derive(clap::Args)]
pub struct Score {
    #[command(flatten)]
    source: SourceArguments,
    /// Observed states, in any layout that `fit` reads; or for a model of text, a text
    file: PathBuf,
    /// Add K to every count of a text model, so that nothing is impossible
    #[arg(long, value_name = "K", value_parser = smoothing)]
    smoothing: Option<f64>,
    #[command(flatten)]
    gaps: GapFlag,
}

impl Score {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (source, options) = (Source::find(&self.source.source)?, self.source.flags.options());
        if let Some(model) = load_text(&source, &options)? {
            self.gaps.added_to(Settings::default()).allow_only(&[], &[], "a text")?;
            return self.score_text(
                &model,
                &Input::open(&self.file)?.encoded(options.settings.encoding),
                printer,
            );
        }
        if self.smoothing.is_some() {
            return Err(Problem::new("`--smoothing` is for a model of text").help(AS_TEXT).into());
        }
        let may_be_prose = source.input.extension() == "txt" && source.scenario_text()?.is_none();
        let (options, settings) = self.source.flags.split();
        let scenario = load_beside_file(source, options, &settings).inspect_err(|_| {
            if may_be_prose {
                note(AS_TEXT)
            }
        })?;
        self.score_paths(&scenario, &self.gaps.added_to(settings), printer)
    }

    fn score_text(&self, model: &TextModel, input: &Input, printer: &Printer) -> Outcome {
        let text = model.read_alike(input)?;
        let scores = with_progress("scoring", |_| model.ngrams.score(&text, self.smoothing.unwrap_or(0.0)));
        let total = text::Score::total(&scores);
        let unseen = total.unseen.as_ref().map(explain);
        unseen.iter().for_each(|reason| note(&format!("{reason}; `--smoothing 1` gives it a chance")));
        let labelled =
            (1..).map(|number: usize| number.to_string()).zip(&scores).chain([("all".to_owned(), &total)]);
        let rows = labelled
            .map(|(label, score)| row![label, score.tokens, score.log_probability, score.perplexity()]);
        printer.print(
            || {
                object! {
                    "log_probability" => total.log_probability,
                    "perplexity" => total.perplexity(),
                    "tokens" => total.tokens,
                    "unseen" => unseen,
                    "sequences" => Value::list(scores.iter().map(|score| score.log_probability)),
                }
            },
            || vec![Table::new(&["sequences"], ["sample", "tokens", "log probability", "perplexity"], rows)],
        )
    }

    fn score_paths(&self, scenario: &Scenario, settings: &Settings, printer: &Printer) -> Outcome {
        let chain = &scenario.finite()?.chain;
        let sequences =
            Observed::read(&self.file, settings, Vocabulary::States(Some(chain.names())))?.content;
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
        let each = || {
            scores.iter().zip(sequences.counted()).map(|((path, score), (_, count))| {
                let steps = path.windows(2).filter(|pair| !pair.contains(&State::MISSING)).count();
                (steps * count as usize, count * score.unwrap_or(f64::NEG_INFINITY))
            })
        };
        let total = each().fold((0, 0.0), |sum, (steps, score)| (sum.0 + steps, sum.1 + score));
        let labelled =
            (1..).map(|number: usize| number.to_string()).zip(each()).chain([("all".to_owned(), total)]);
        let rows = labelled.map(|(label, (steps, score))| row![label, steps, score, score.exp()]);
        printer.print(
            || object! { "log_probability" => total.1, "sequences" => Value::list(each().map(|(_, score)| score)) },
            || vec![Table::new(&["sequences"], ["sequence", "steps", "log probability", "probability"], rows)],
        )
    }
}

fn explain(Unseen { sample, context, at_start, token }: &Unseen) -> String {
    let token = token.as_ref().map_or("the end".to_owned(), |token| format!("`{token}`"));
    let place = match (context.is_empty(), at_start) {
        (true, true) => "comes first".to_owned(),
        (true, false) => "occurs".to_owned(),
        (false, true) => format!("follows an opening `{context}`"),
        (false, false) => format!("follows `{context}`"),
    };
    format!("sample {sample} is impossible: {token} never {place} in the source")
}

fn smoothing(text: &str) -> Result<f64, String> {
    let count = text.parse().ok().filter(|count| (0.0..=1e9).contains(count));
    count.ok_or_else(|| "expected a number from 0 to 1e9".to_owned())
}
