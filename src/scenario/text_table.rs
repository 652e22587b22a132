//! The `[text]` table, and plain text files.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::build::check_one_model;
use super::context::Context;
use super::document::Document;
use super::{Model, Options, Source};
use crate::chain::{Chain, Scalar};
use crate::formats::{Encoding, Input};
use crate::models::text::{Corpus, HIGHEST_ORDER, MOST_BYTES, Ngrams, Split, TextChain, Unit};
use crate::problem::{Problem, Result};

const USUAL_ORDER: u64 = 2;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextTable {
    /// The text itself.
    #[schemars(with = "Option<String>")]
    text: Option<Spanned<String>>,
    /// A plain text file, relative to this file.
    #[schemars(with = "Option<String>")]
    pub file: Option<Spanned<String>>,
    /// The file's encoding, such as "shift_jis" or "latin1"; by default UTF-8.
    #[schemars(with = "Option<String>")]
    encoding: Option<Encoding>,
    /// Whether to model letters or words; by default words, if the script has spaces.
    unit: Option<Unit>,
    /// How many letters or words the next one depends on; by default 2.
    #[schemars(with = "Option<u64>")]
    order: Option<Spanned<u64>>,
    /// What one sample of the text is; by default a sentence.
    split: Option<Split>,
}

/// How to model a text. Any of these marks a plain file as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::Args))]
pub struct TextOptions {
    /// Model a text by letters or by words [default: word, if the script has spaces]
    #[cfg_attr(feature = "app", arg(long, help_heading = "Modelling a text"))]
    pub unit: Option<Unit>,
    /// How many letters or words the next one depends on [default: 2]
    #[cfg_attr(feature = "app", arg(long, value_name = "K", help_heading = "Modelling a text"))]
    pub order: Option<u64>,
    /// What one sample of a text is [default: sentences]
    #[cfg_attr(feature = "app", arg(long, help_heading = "Modelling a text"))]
    pub split: Option<Split>,
}

impl TextOptions {
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }
}

/// A text model without its chain, which writing and scoring do not need.
#[derive(Debug)]
pub struct TextModel {
    pub ngrams: Ngrams,
    pub split: Split,
    /// The seed that the user or the source chose.
    pub seed: Option<u64>,
}

impl TextModel {
    /// `None` for a scenario of another kind, or a plain file that no option marks as text.
    pub fn load(source: &Source, options: &Options) -> Result<Option<Self>> {
        Self::find(source, options).map_err(|problem| problem.in_file(source.name()))
    }

    fn find(source: &Source, options: &Options) -> Result<Option<Self>> {
        let Some(text) = source.scenario_text()? else {
            return options.text.are_given().then(|| Self::of_file(&source.input, options)).transpose();
        };
        let document = Document::parse(&text)?;
        let mut context = Context::new(&text, &source.folder, options);
        check_one_model(&document, &context)?;
        let model = document.text.as_ref().map(|table| Self::of_table(table, &mut context)).transpose()?;
        Ok(model.map(|model| Self { seed: model.seed.or(document.seed), ..model }))
    }

    pub(super) fn of_file(input: &Input, options: &Options) -> Result<Self> {
        Self::of_text(&input.encoded(options.settings.encoding), options)
    }

    fn of_text(input: &Input, options: &Options) -> Result<Self> {
        options.settings.allow_only(&["encoding"], &[], "a text")?;
        if options.undirected {
            return Err(Problem::new("`--undirected` does not apply to a text").help("leave it out"));
        }
        let TextOptions { unit, order, split } = options.text;
        let (order, split) = (checked_order(order.unwrap_or(USUAL_ORDER))?, split.unwrap_or_default());
        let corpus = read_corpus(input, unit, split)?;
        Ok(Self { ngrams: Ngrams::new(Arc::new(corpus), order), split, seed: options.seed })
    }

    pub(super) fn of_table(written: &Spanned<TextTable>, context: &mut Context) -> Result<Self> {
        let (table, typed) = (written.get_ref(), context.options.text);
        let input = match (&table.text, &table.file) {
            (Some(text), None) if text.get_ref().trim().is_empty() => {
                return context.fail(text, "there is no text");
            }
            (Some(text), None) => Input::from_text("`text`", text.get_ref()),
            (None, Some(file)) => {
                context.file(file)?.encoded(context.options.settings.encoding.or(table.encoding))
            }
            _ => return context.fail(written, "[text] needs exactly one of `text` and `file`"),
        };
        if let Some(order) = &table.order {
            context.place(order, checked_order(*order.get_ref()))?;
        }
        let text = TextOptions {
            unit: typed.unit.or(table.unit),
            order: typed.order.or(table.order.as_ref().map(|order| *order.get_ref())),
            split: typed.split.or(table.split),
        };
        Self::of_text(&input, &Options { text, ..context.options.clone() })
    }

    /// Another text, cut as the source was.
    pub fn read_alike(&self, input: &Input) -> Result<Corpus> {
        read_corpus(input, Some(self.ngrams.corpus().unit()), self.split)
    }

    pub(super) fn into_chain<W: Scalar>(self) -> Result<(Model, Option<Chain<W>>)> {
        if self.ngrams.order() == 0 {
            let (count, limit) =
                (self.ngrams.corpus().vocabulary() as u64 - 1, TextChain::MOST_TOKENS_AT_ORDER_ZERO);
            Problem::check_limit(count, limit, "different words or letters in a chain of order 0").map_err(
                |problem| problem.help("use order 1 or more; `generate` and `score` take any text"),
            )?;
        }
        let (model, chain) = TextChain::build(self.ngrams);
        Ok((Model::Text(Arc::new(model)), Some(chain)))
    }
}

fn checked_order(order: u64) -> Result<usize> {
    if order > HIGHEST_ORDER as u64 {
        return Err(Problem::new(format!("order {order} is past the limit of {HIGHEST_ORDER}")));
    }
    Ok(order as usize)
}

fn read_corpus(input: &Input, unit: Option<Unit>, split: Split) -> Result<Corpus> {
    let read = || {
        let text = input.text_within(MOST_BYTES)?;
        // The two codings of an accent are one letter.
        let text = if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() };
        let unit = unit.unwrap_or_else(|| Unit::suited_to(&text));
        Corpus::read(&text, unit, split).ok_or_else(|| Problem::new("there is no text"))
    };
    read().map_err(|problem| problem.in_file(input.name()))
}
