//! A scenario file as it is written, with the place of every value.
//!
//! The comment on each key is what an editor shows for it: see [`super::schema`].

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use toml::Spanned;

use super::file_keys::{Columns, FileKeys, Header};
use super::growth_table::GrowthTable;
use super::hidden_table::HiddenTable;
use super::lab::PageTable;
use super::memory_table::MemoryTable;
use super::text_table::TextTable;
use super::{Text, mistakes};
use crate::formats::{Convention, Encoding, ReadAs};
use crate::models::board::Finish;
use crate::models::shuffle::Method;
use crate::problem::Result;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "walklab scenario")]
pub struct Document {
    /// The name at the top of the screen.
    pub title: Option<Text>,
    /// A sentence or two, shown before the first step.
    pub about: Option<Text>,
    /// Fixes every random draw. Without it, a fresh seed is drawn and shown.
    pub seed: Option<u64>,
    /// A lane each: a state, "uniform", "stationary", or a table of probabilities.
    #[serde(default)]
    #[schemars(with = "Vec<Either<Atom, Entries<Atom>>>")]
    pub starts: Vec<Spanned<Either<Atom, Entries<Value>>>>,
    /// A Markov chain, given by its probabilities.
    #[schemars(with = "Option<ChainTable>")]
    pub chain: Option<Spanned<ChainTable>>,
    /// A walk on a network, or a PageRank surfer.
    #[schemars(with = "Option<NetworkTable>")]
    pub network: Option<Spanned<NetworkTable>>,
    /// A network that grows by a random rule.
    #[schemars(with = "Option<GrowthTable>")]
    pub growth: Option<Spanned<GrowthTable>>,
    /// A race with one die, with ladders and chutes.
    #[schemars(with = "Option<BoardTable>")]
    pub board: Option<Spanned<BoardTable>>,
    /// A deck of cards, shuffled again and again.
    #[schemars(with = "Option<ShuffleTable>")]
    pub shuffle: Option<Spanned<ShuffleTable>>,
    /// A model of the letters or words of a text.
    #[schemars(with = "Option<TextTable>")]
    pub text: Option<Spanned<TextTable>>,
    /// Makes the chain or network the proposal of a Metropolis-Hastings sampler.
    #[schemars(with = "Option<TargetTable>")]
    pub target: Option<Spanned<TargetTable>>,
    /// Hides the states behind the symbols that they emit.
    #[schemars(with = "Option<HiddenTable>")]
    pub hidden: Option<Spanned<HiddenTable>>,
    /// Makes the walk a search of memory, which reports each item once.
    #[schemars(with = "Option<MemoryTable>")]
    pub memory: Option<Spanned<MemoryTable>>,
    /// The pages of a lab, in order.
    #[serde(default)]
    #[schemars(with = "Vec<PageTable>")]
    pub lesson: Vec<Spanned<PageTable>>,
    /// Where to draw each state, as `[x, y]` with y upwards.
    #[schemars(with = "Option<Entries<[f64; 2]>>")]
    pub positions: Option<Spanned<Entries<Spanned<[f64; 2]>>>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChainTable {
    /// The names of the states; by default 1, 2, ...
    #[schemars(with = "Option<Vec<Atom>>")]
    pub states: Option<List>,
    /// A row for each state, with the chance of each next state: 0.5, "1/3" or "35%".
    #[schemars(with = "Option<Vec<Vec<Atom>>>")]
    pub matrix: Option<Spanned<Vec<List>>>,
    /// Whether the rows or the columns of the matrix sum to 1; by default the rows.
    #[schemars(with = "Option<Convention>")]
    pub convention: Option<Spanned<Convention>>,
    /// A line for each state, such as `A = { A = 0.9, B = 0.1 }`. What is left out is 0.
    #[schemars(with = "Option<Entries<Entries<Atom>>>")]
    pub transitions: Option<Spanned<Entries<Entries<Value>>>>,
    /// A data file that holds the chain, relative to this file.
    #[schemars(with = "Option<String>")]
    pub file: Option<Spanned<String>>,
    /// How the file's table is laid out, where its shape does not say.
    pub read_as: Option<ReadAs>,
    /// Whether the first row of the file's table is names.
    header: Option<Header>,
    /// Which of the file's columns is which, by name or by number: `{ source = "Sender", weight = "none" }`.
    #[schemars(with = "Option<Either<Atom, Entries<Atom>>>")]
    columns: Option<Columns>,
    /// Which sheet, relation or network, where the file holds several.
    #[schemars(with = "Option<Atom>")]
    part: Option<Value>,
    /// The file's encoding, such as "shift_jis" or "latin1"; by default UTF-8.
    #[schemars(with = "Option<String>")]
    encoding: Option<Encoding>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NetworkTable {
    /// Fixes the order of the nodes, and adds those that have no edge.
    #[schemars(with = "Option<Vec<Atom>>")]
    pub nodes: Option<List>,
    /// Pairs of names, each with an optional weight: `["Cat", "Lion", 2.5]`.
    #[schemars(with = "Option<Vec<Vec<Atom>>>")]
    pub edges: Option<Spanned<Vec<List>>>,
    /// A data file that holds the network, relative to this file.
    #[schemars(with = "Option<String>")]
    pub file: Option<Spanned<String>>,
    /// How the file's table is laid out, where its shape does not say.
    pub read_as: Option<ReadAs>,
    /// Whether the first row of the file's table is names.
    header: Option<Header>,
    /// Which of the file's columns is which, by name or by number: `{ source = "Sender", weight = "none" }`.
    #[schemars(with = "Option<Either<Atom, Entries<Atom>>>")]
    columns: Option<Columns>,
    /// Which sheet, relation or network, where the file holds several.
    #[schemars(with = "Option<Atom>")]
    part: Option<Value>,
    /// The file's encoding, such as "shift_jis" or "latin1"; by default UTF-8.
    #[schemars(with = "Option<String>")]
    encoding: Option<Encoding>,
    /// Whether edges go one way only; by default false for `edges`.
    pub directed: Option<bool>,
    /// The chance of following an edge. Otherwise the walker jumps.
    #[schemars(with = "Option<Atom>")]
    pub damping: Option<Value>,
    /// The nodes on which a jump lands; by default all.
    #[schemars(with = "Option<Vec<Atom>>")]
    pub jump_to: Option<List>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BoardTable {
    /// The last square. The game starts on 0.
    #[schemars(with = "u64")]
    pub squares: Spanned<u64>,
    /// The number of faces; by default 6.
    #[schemars(with = "Option<u64>")]
    pub die: Option<Spanned<u64>>,
    /// Ladders and chutes, from the square that is landed on: `{ 4 = 14, 16 = 6 }`.
    #[schemars(with = "Option<Entries<Atom>>")]
    pub jumps: Option<Entries<Value>>,
    /// Whether a roll past the last square stays put ("exact") or wins ("reach").
    #[serde(default)]
    pub finish: Finish,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShuffleTable {
    /// The number of cards in the deck.
    #[schemars(with = "u64")]
    pub cards: Spanned<u64>,
    /// What one shuffle does.
    pub method: Method,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetTable {
    /// A weight for every state. Only their ratios matter.
    #[schemars(with = "Entries<Atom>")]
    pub weights: Spanned<Entries<Value>>,
}

impl ChainTable {
    pub fn file_keys(&self) -> FileKeys<'_> {
        FileKeys { header: self.header, columns: &self.columns, part: &self.part, encoding: self.encoding }
    }
}

impl NetworkTable {
    pub fn file_keys(&self) -> FileKeys<'_> {
        FileKeys { header: self.header, columns: &self.columns, part: &self.part, encoding: self.encoding }
    }
}

impl Document {
    pub fn names_a_file(&self) -> bool {
        self.lesson.iter().any(|page| page.get_ref().names_a_file())
            || self.chain.as_ref().is_some_and(|table| table.get_ref().file.is_some())
            || self.text.as_ref().is_some_and(|table| table.get_ref().file.is_some())
            || self
                .memory
                .as_ref()
                .is_some_and(|table| matches!(table.get_ref().categories.get_ref(), Either::Plain(_)))
            || self.network.as_ref().is_some_and(|table| table.get_ref().file.is_some())
    }

    pub fn parse(source: &str) -> Result<Self> {
        toml::from_str(source).map_err(|error| mistakes::explained(&error, source))
    }
}

/// A name or a number.
#[derive(Clone, Debug)]
pub enum Atom {
    Text(String),
    Integer(i128),
    /// Its digits are read from the source, so that they are exact.
    Decimal,
}

impl Atom {
    /// The text of this value, which is `written` in the source.
    pub fn text<'a>(&'a self, written: &'a str) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Integer(number) => number.to_string().into(),
            Self::Decimal if written.contains('_') => written.replace('_', "").into(),
            Self::Decimal => written.into(),
        }
    }
}

pub type Value = Spanned<Atom>;
pub type List = Spanned<Vec<Value>>;

/// A table's keys and values, in the order written.
#[derive(Debug)]
pub struct Entries<V>(pub Vec<(Spanned<String>, V)>);

/// A plain value or a table. serde's `untagged` would lose the places inside it.
#[derive(Debug)]
pub enum Either<Plain, Table> {
    Plain(Plain),
    Table(Table),
}

impl<'de> Deserialize<'de> for Atom {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match Either::<Atom, de::IgnoredAny>::deserialize(deserializer)? {
            Either::Plain(atom) => Ok(atom),
            Either::Table(_) => Err(de::Error::custom("expected a name or a number")),
        }
    }
}

impl<'de, Table: Deserialize<'de>> Deserialize<'de> for Either<Atom, Table> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(EitherVisitor(PhantomData))
    }
}

struct EitherVisitor<Table>(PhantomData<Table>);

impl<'de, Table: Deserialize<'de>> Visitor<'de> for EitherVisitor<Table> {
    type Value = Either<Atom, Table>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text or a number")
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<Self::Value, E> {
        Ok(Either::Plain(Atom::Text(text.to_owned())))
    }

    fn visit_i64<E>(self, number: i64) -> std::result::Result<Self::Value, E> {
        Ok(Either::Plain(Atom::Integer(number.into())))
    }

    fn visit_u64<E>(self, number: u64) -> std::result::Result<Self::Value, E> {
        Ok(Either::Plain(Atom::Integer(number.into())))
    }

    fn visit_f64<E>(self, _: f64) -> std::result::Result<Self::Value, E> {
        Ok(Either::Plain(Atom::Decimal))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> std::result::Result<Self::Value, A::Error> {
        Table::deserialize(de::value::MapAccessDeserializer::new(map)).map(Either::Table)
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a table, such as { name = value }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Translations {
    /// The text in English.
    en: Option<String>,
    /// The text in Japanese.
    ja: Option<String>,
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match Either::<Atom, Translations>::deserialize(deserializer)? {
            Either::Plain(Atom::Decimal) => Err(de::Error::custom("put this text in quotation marks")),
            Either::Plain(atom) => Ok(Text::from(&*atom.text(""))),
            Either::Table(Translations { en, ja }) => {
                Ok(Text { english: en.or_else(|| ja.clone()).unwrap_or_default(), japanese: ja })
            }
        }
    }
}
