//! `walklab generate`: new samples from a model of text.

use std::sync::Arc;

use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, load_text};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::limits;
use crate::models::text::{Conditioned, OnlyCopies, Rule, Split, Token, Unit, Writer};
use crate::problem::Problem;
use crate::scenario::{Source, TextModel};
use crate::words::numbers;

/// Samples of prose are seldom this long on average, in bytes.
const LONG_SENTENCE: usize = 400;

#[derive(clap::Args)]
pub struct Generate {
    /// How many samples to write, up to a million
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: u32,
    /// Keep only samples that are not in the source
    #[arg(long)]
    novel: bool,
    /// Write only samples of so many letters or words
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    length: Option<u32>,
    /// Write only samples that begin like this
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    prefix: Option<String>,
    #[command(flatten)]
    source: SourceArguments,
}

impl Generate {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (source, mut options) = (Source::find(&self.source.source)?, self.source.flags.options());
        if source.scenario_text()?.is_none() {
            options.text.split.get_or_insert_default();
        }
        let model = load_text(&source, &options)?.ok_or_else(|| {
            let problem = Problem::new("this is not a model of text").in_file(source.name());
            problem.help("give a text file, or a scenario with a [text] table")
        })?;
        if let Some(advice) = advice(&model) {
            note(advice);
        }
        let (seed, order) = (model.seed.unwrap_or(options.fresh_seed), model.ngrams.order());
        printer.note_seed(seed, model.seed.is_some());
        let corpus = model.ngrams.corpus().clone();
        let take = |samples: &mut dyn Iterator<Item = Vec<Token>>| {
            let count = self.count as usize;
            let taken = with_progress("writing", |_| {
                if self.novel { corpus.novel(samples, count) } else { Ok(samples.take(count).collect()) }
            });
            taken.map_err(|reason| too_few(reason, count, order).in_file(source.name()))
        };
        let (samples, log_probability) = if self.length.is_some() || self.prefix.is_some() {
            let ((model, chain), prefix, length) = (
                model.into_chain()?,
                self.prefix.as_deref().unwrap_or_default(),
                self.length.map(|length| length as usize),
            );
            let given = with_progress("solving", |progress| {
                Conditioned::new(&model, &chain, prefix, length, progress)
            })?;
            Problem::check_limit(
                u64::from(self.count) * u64::from(self.length.unwrap_or(0)),
                limits::LISTED_STEPS,
                "tokens to write",
            )?;
            (
                take(&mut given.samples(seed).filter(|sample| !sample.is_empty()))?,
                Some(given.log_probability()),
            )
        } else {
            (take(&mut Writer::new(Rule::Counts(Arc::new(model.ngrams)), seed).samples())?, None)
        };
        print(samples.iter().map(|sample| corpus.spell(sample)), seed, log_probability, printer)
    }
}

/// `log_probability` is that of the length or the prefix, if one was given.
fn print(
    texts: impl Iterator<Item = String> + Clone,
    seed: u64,
    log_probability: Option<f64>,
    printer: &Printer,
) -> Outcome {
    let condition =
        log_probability.map(|log| format!(", log probability of such a sample {}", numbers::tidy(log, 6)));
    let usual = [("seed", seed.into()), ("samples", Value::list(texts.clone()))];
    printer.print(
        || Value::object(usual.into_iter().chain(log_probability.map(|log| ("log_probability", log.into())))),
        || {
            vec![
                Table::new(&["samples"], ["sample"], texts.map(|text| row![text]))
                    .caption(format!("seed {seed}{}", condition.unwrap_or_default())),
            ]
        },
    )
}

/// What to say when the source looks unsuited to the way that it was cut.
fn advice(model: &TextModel) -> Option<&'static str> {
    let corpus = model.ngrams.corpus();
    let first: Vec<_> = corpus.samples().take(100).collect();
    let bytes: usize = first.iter().map(|sample| corpus.spell(sample).len()).sum();
    if model.split == Split::Sentences && bytes > LONG_SENTENCE * first.len() {
        Some("the sentences are very long; if the source has an item a line, add `--split lines`")
    } else if corpus.unit() == Unit::Word && first.iter().all(|sample| sample.len() == 1) {
        Some("words are found by spaces, and the samples have none; try `--unit letter`")
    } else {
        None
    }
}

fn too_few(OnlyCopies { found, copies }: OnlyCopies, count: usize, order: usize) -> Problem {
    let problem = Problem::new(format!(
        "found {found} of {count} novel samples: at order {order}, the model copied its source {copies} times in a row"
    ));
    match order.checked_sub(1) {
        Some(lower) => {
            problem.help(format!("try a lower order, such as `--order {lower}`, or a longer text"))
        }
        None => problem.help("there is no lower order, so try a longer text"),
    }
}
