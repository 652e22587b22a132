//! `walklab score`: the probability of some sequences, or of a text.

use std::path::PathBuf;

use crate::chain::State;
use crate::cli::Outcome;
use crate::cli::flags::GapFlag;
use crate::cli::observed::{Observed, hidden_model};
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, load_beside_file, load_text, print_notes, smoothing};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Input, Sequences, Settings, Vocabulary};
use crate::models::text::{self, Unseen};
use crate::problem::{Problem, Result};
use crate::scenario::{Scenario, Source, TextModel};

const AS_TEXT: &str = "to read a plain file as text, add `--unit word` or `--unit letter`";

#[derive(clap::Args)]
pub struct Score {
    #[command(flatten)]
    source: SourceArguments,
    /// Observed states, or what a hidden model emits; or for a model of text, a text
    file: PathBuf,
    /// For a hidden model, what the file holds [default: whichever fits]
    #[arg(long, value_name = "WHAT")]
    of: Option<Scored>,
    /// Add K to every count of a text model, so that nothing is impossible
    #[arg(long, value_name = "K", value_parser = smoothing)]
    smoothing: Option<f64>,
    #[command(flatten)]
    gaps: GapFlag,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Scored {
    /// The hidden states themselves
    States,
    /// What the states emit
    Observations,
}

impl Score {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (source, options) = (Source::find(&self.source.source)?, self.source.flags.options());
        if let Some(model) = load_text(&source, &options)? {
            self.gaps.added_to(Settings::default()).allow_only(&[], &[], "a text")?;
            if self.of.is_some() {
                return Err(Problem::new("`--of` does not apply to a text").help("leave it out").into());
            }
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
        let (input, settings) = (Input::open(&self.file)?, self.gaps.added_to(settings));
        match self.of.map_or_else(|| only_fit(&scenario, &input, &settings), Ok)? {
            Scored::States => score_paths(&scenario, &input, &settings, printer),
            Scored::Observations => score_observations(&scenario, &input, &settings, printer),
        }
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
}

/// What a file holds, by the names in it. The output of `walk` has both, and its states are meant.
fn only_fit(scenario: &Scenario, input: &Input, settings: &Settings) -> Result<Scored> {
    let (Ok(hidden), states) = (hidden_model(scenario), scenario.finite()?.chain.names()) else {
        return Ok(Scored::States);
    };
    let fits = |vocabulary| Sequences::read(input, settings, vocabulary).is_ok();
    if hidden.is_normal() || !fits(Vocabulary::States(Some(states))) {
        return Ok(Scored::Observations);
    }
    let are_alike = hidden.symbols.iter().any(|symbol| states.find(&symbol).is_some());
    if are_alike && fits(Vocabulary::Symbols(Some(&hidden.symbols))) {
        let problem = Problem::new("these may be the model's states, or its symbols");
        return Err(problem.help("add `--of states` or `--of observations`").in_file(input.name()));
    }
    Ok(Scored::States)
}

fn score_observations(scenario: &Scenario, input: &Input, settings: &Settings, printer: &Printer) -> Outcome {
    let (observed, model) = Observed::of_model(input, settings, scenario)?;
    let sequences = observed.sequences();
    let scores = &with_progress("scoring", |_| model.log_likelihoods(&sequences));
    if let Some(place) =
        scores.contains(&f64::NEG_INFINITY).then(|| model.log_likelihood(&sequences).err()).flatten()
    {
        note(observed.explain(place).message());
    }
    let total: f64 = scores.iter().sum();
    let labelled = (1..)
        .map(|number: usize| number.to_string())
        .zip(scores.iter().copied())
        .chain([("all".to_owned(), total)]);
    let rows = labelled.map(|(label, score)| row![label, score]);
    printer.print(
        || object! { "log_probability" => total, "sequences" => Value::list(scores.iter().copied()) },
        || vec![Table::new(&["sequences"], ["sequence", "log likelihood"], rows)],
    )
}

fn score_paths(scenario: &Scenario, input: &Input, settings: &Settings, printer: &Printer) -> Outcome {
    let chain = &scenario.finite()?.chain;
    let sequences = with_progress("reading", |_| {
        Sequences::read(input, settings, Vocabulary::States(Some(chain.names())))
    })?;
    print_notes(&sequences.notes);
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
