//! The `[text]` table, and plain text files.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::table::{ModelTable, Written};
use crate::chain::{Chain, Scalar};
use crate::formats::{Encoding, Input};
use crate::models::text::{Corpus, HIGHEST_ORDER, MOST_BYTES, Ngrams, Split, TextChain, Unit};
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::model::{Finite, Kind, Model};
use crate::scenario::options::{Options, TextOptions};
use crate::scenario::parameter::{Parameter, Range, States};
use crate::scenario::revision::Revision;
use crate::settings::SettingValue;

const USUAL_ORDER: u64 = 2;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextTable {
    /// The text itself.
    #[schemars(with = "Option<String>")]
    text: Option<Spanned<String>>,
    /// A plain text file, relative to this file.
    #[schemars(with = "Option<String>")]
    file: Option<Spanned<String>>,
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

impl ModelTable for TextTable {
    fn build<W: Scalar>(table: &Spanned<Self>, context: &mut Context) -> Result<Model<W>> {
        TextModel::of_table(table, context)?.into_model()
    }

    fn names_a_file(&self) -> bool {
        self.file.is_some()
    }

    fn parameters(_: Written, model: &Model) -> Vec<Parameter> {
        let unit = match model {
            Model::Finite(Finite { kind: Kind::Text(text), .. })
                if text.ngrams().corpus().unit() == Unit::Letter =>
            {
                "letter"
            }
            _ => "word",
        };
        vec![
            Parameter::new("order", Range::count(0, HIGHEST_ORDER as u64), Some("2"), States::Renamed),
            Parameter::new("unit", Range::Choice(&["word", "letter"]), Some(unit), States::Renamed),
        ]
    }

    fn turn_dial(finite: &Finite, up: bool) -> Option<Revision> {
        let Kind::Text(text) = &finite.kind else { return None };
        let order = text.ngrams().order().checked_add_signed(if up { 1 } else { -1 })?;
        (order <= HIGHEST_ORDER).then_some(Revision::Order(order))
    }
}

/// A text model without its chain, which writing and scoring do not need.
#[derive(Debug)]
pub struct TextModel {
    /// What follows each context, and how often.
    pub ngrams: Ngrams,
    /// What one sample of the text is.
    pub split: Split,
    /// The seed that the user or the source chose.
    pub seed: Option<u64>,
}

impl TextModel {
    pub(in crate::scenario) fn of_file(input: &Input, options: &Options) -> Result<Self> {
        Self::of_text(&input.encoded(options.settings.encoding), options)
    }

    fn of_text(input: &Input, options: &Options) -> Result<Self> {
        options.settings.allow_only(&["encoding"], &[], "a text")?;
        if options.undirected {
            return Err(Problem::unused(SettingValue::new("undirected", ""), "a text"));
        }
        let TextOptions { unit, order, split } = options.text;
        let (order, split) = (checked_order(order.unwrap_or(USUAL_ORDER))?, split.unwrap_or_default());
        let corpus = read_corpus(input, unit, split)?;
        Ok(Self { ngrams: Ngrams::new(Arc::new(corpus), order), split, seed: options.seed })
    }

    pub(in crate::scenario) fn of_table(written: &Spanned<TextTable>, context: &mut Context) -> Result<Self> {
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

    pub(in crate::scenario) fn into_model<W: Scalar>(self) -> Result<Model<W>> {
        self.into_chain().map(|(model, chain)| Model::new(chain, Kind::Text(model.into())))
    }

    /// Its chain, and the key to that chain's states.
    pub fn into_chain<W: Scalar>(self) -> Result<(TextChain, Chain<W>)> {
        if self.ngrams.order() == 0 {
            let (count, limit) =
                (self.ngrams.corpus().vocabulary() as u64 - 1, TextChain::MOST_TOKENS_AT_ORDER_ZERO);
            Problem::check_limit(count, limit, "different words or letters in a chain of order 0").map_err(
                |problem| problem.help("use order 1 or more; plain `generate` and `score` take any text"),
            )?;
        }
        Ok(TextChain::build(self.ngrams))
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
