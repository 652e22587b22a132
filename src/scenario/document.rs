//! A scenario file as it is written, with the place of every value.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use toml::Spanned;

use super::Text;
use super::growth_table::GrowthTable;
use super::hidden_table::HiddenTable;
use super::lab::PageTable;
use super::memory_table::MemoryTable;
use super::text_table::TextTable;
use crate::formats::{Convention, Problem, ReadAs, Result};
use crate::models::board::Finish;
use crate::models::shuffle::Method;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    pub title: Option<Text>,
    pub about: Option<Text>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub starts: Vec<Spanned<Either<Atom, Entries<Value>>>>,
    pub chain: Option<Spanned<ChainTable>>,
    pub network: Option<Spanned<NetworkTable>>,
    pub growth: Option<Spanned<GrowthTable>>,
    pub board: Option<Spanned<BoardTable>>,
    pub shuffle: Option<Spanned<ShuffleTable>>,
    pub text: Option<Spanned<TextTable>>,
    pub target: Option<Spanned<TargetTable>>,
    pub hidden: Option<Spanned<HiddenTable>>,
    pub memory: Option<Spanned<MemoryTable>>,
    #[serde(default)]
    pub lesson: Vec<Spanned<PageTable>>,
    pub positions: Option<Spanned<Entries<Spanned<[f64; 2]>>>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChainTable {
    pub states: Option<List>,
    pub matrix: Option<Spanned<Vec<List>>>,
    pub convention: Option<Spanned<Convention>>,
    pub transitions: Option<Spanned<Entries<Entries<Value>>>>,
    pub file: Option<Spanned<String>>,
    pub read_as: Option<ReadAs>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NetworkTable {
    pub nodes: Option<List>,
    pub edges: Option<Spanned<Vec<List>>>,
    pub file: Option<Spanned<String>>,
    pub read_as: Option<ReadAs>,
    pub directed: Option<bool>,
    pub damping: Option<Value>,
    pub jump_to: Option<List>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardTable {
    pub squares: Spanned<u64>,
    pub die: Option<Spanned<u64>>,
    pub jumps: Option<Entries<Value>>,
    #[serde(default)]
    pub finish: Finish,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShuffleTable {
    pub cards: Spanned<u64>,
    pub method: Method,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetTable {
    pub weights: Spanned<Entries<Value>>,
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
        toml::from_str(source).map_err(|error| {
            let span = error.span().unwrap_or_default();
            explain(error.message(), source.get(span.clone()).unwrap_or_default()).at(source, span)
        })
    }
}

/// Puts the parser's message in a user's words. `found` is the text that it points at.
fn explain(message: &str, found: &str) -> Problem {
    for (opening, kind) in [("unknown field `", "key"), ("unknown variant `", "choice")] {
        if let Some((name, expected)) =
            message.strip_prefix(opening).and_then(|rest| rest.rsplit_once("`, expected"))
        {
            let problem = Problem::unknown(kind, name, expected.split('`').skip(1).step_by(2));
            let is_misplaced = kind == "key" && ["title", "about", "seed", "starts"].contains(&name);
            return if is_misplaced {
                problem.help(format!("`{name}` goes at the top, above the first [table]"))
            } else {
                problem
            };
        }
    }
    let plain = [
        ("a sequence", "a list"),
        ("sequence", "a list"),
        ("u64", "a whole number, 0 or more"),
        ("f64", "a number"),
        ("missing field", "missing key"),
    ];
    let problem =
        Problem::new(plain.iter().fold(message.to_owned(), |text, (term, word)| text.replace(term, word)));
    if found.contains(['/', '%']) && !found.contains(['"', '\'', ' ']) {
        return problem.help(format!("put a fraction or a percentage in quotation marks: \"{found}\""));
    }
    if found.contains(['“', '”', '‘', '’']) {
        return problem.help("use straight quotation marks, not curly ones");
    }
    problem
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

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Translations {
            en: Option<String>,
            ja: Option<String>,
        }
        match Either::<Atom, Translations>::deserialize(deserializer)? {
            Either::Plain(Atom::Decimal) => Err(de::Error::custom("put this text in quotation marks")),
            Either::Plain(atom) => Ok(Text::from(&*atom.text(""))),
            Either::Table(Translations { en, ja }) => {
                Ok(Text { english: en.or_else(|| ja.clone()).unwrap_or_default(), japanese: ja })
            }
        }
    }
}
