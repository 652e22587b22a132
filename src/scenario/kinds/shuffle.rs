//! The `[shuffle]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::table::{ModelTable, Written};
use crate::chain::Scalar;
use crate::limits;
use crate::models::shuffle::{Method, Shuffle};
use crate::problem::Result;
use crate::scenario::context::Context;
use crate::scenario::model::{Kind, Model};
use crate::scenario::parameter::{Parameter, Range, States};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShuffleTable {
    /// The number of cards in the deck.
    #[schemars(with = "u64")]
    cards: Spanned<u64>,
    /// What one shuffle does.
    method: Method,
}

impl ModelTable for ShuffleTable {
    fn build<W: Scalar>(table: &Spanned<Self>, context: &mut Context) -> Result<Model<W>> {
        let Self { cards, method } = table.get_ref();
        let shuffle = Shuffle { cards: context.count(cards, 1, limits::CARDS, "cards")?, method: *method };
        Ok(shuffle.chain().map_or(Model::Deck(shuffle), |chain| Model::new(chain, Kind::Shuffle(shuffle))))
    }

    fn names_a_file(&self) -> bool {
        false
    }

    fn parameters(_: Written, _: &Model) -> Vec<Parameter> {
        let methods = Range::Choice(&["random-to-top", "top-to-random", "riffle"]);
        vec![
            Parameter::new("cards", Range::count(1, limits::CARDS), None, States::Renamed),
            Parameter::new("method", methods, None, States::Kept),
        ]
    }
}
