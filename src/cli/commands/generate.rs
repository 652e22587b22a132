//! `walklab generate`: new samples from a model of text.

use std::sync::Arc;

use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, load_text};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::models::text::{OnlyCopies, Rule, Split, Unit, Writer};
use crate::problem::Problem;
use crate::scenario::{Source, TextModel};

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
        let (writer, count) = (Writer::new(Rule::Counts(Arc::new(model.ngrams)), seed), self.count as usize);
        let samples = with_progress("writing", |_| match self.novel {
            true => writer.novel_samples(count),
            false => Ok(writer.samples().take(count).collect()),
        });
        let samples = samples.map_err(|reason| too_few(reason, count, order).in_file(source.name()))?;
        let texts = || samples.iter().map(|sample| writer.corpus().spell(sample));
        printer.print(
            || object! { "seed" => seed, "samples" => Value::list(texts()) },
            || {
                vec![
                    Table::new(&["samples"], ["sample"], texts().map(|text| row![text]))
                        .caption(format!("seed {seed}")),
                ]
            },
        )
    }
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
