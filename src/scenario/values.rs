//! The values of a scenario file, each with its place.
//!
//! `Spanned` has no schema, so a key that keeps its place names its bare type in `schemars(with)`.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, json_schema};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use toml::Spanned;

/// Words for people, in one language or two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    /// The words in English, or in the only language that they were given in.
    pub english: String,
    /// The words in Japanese, if they were given so.
    pub japanese: Option<String>,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { english: text.to_owned(), japanese: None }
    }
}

/// A whole table with its place, and with the schema of the table alone.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Placed<Table>(pub Spanned<Table>);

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

    /// As words for people. A decimal's digits are not known here, so it is refused.
    pub fn into_words<E: de::Error>(self) -> Result<Text, E> {
        match self {
            Self::Decimal => Err(E::custom("put this text in quotation marks")),
            atom => Ok(Text::from(&*atom.text(""))),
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

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Translations {
    /// The text in English.
    pub en: Option<String>,
    /// The text in Japanese.
    pub ja: Option<String>,
}

impl From<Translations> for Text {
    fn from(Translations { en, ja }: Translations) -> Self {
        Self { english: en.or_else(|| ja.clone()).unwrap_or_default(), japanese: ja }
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match Either::<Atom, Translations>::deserialize(deserializer)? {
            Either::Plain(atom) => atom.into_words(),
            Either::Table(translations) => Ok(translations.into()),
        }
    }
}

/// Allows a second spelling of a key, since schemars passes over serde's `alias`.
pub fn alias(key: &'static str, spelling: &'static str) -> impl FnMut(&mut Schema) {
    move |schema| {
        if let Some(keys) = schema.get_mut("properties") {
            keys[spelling] = keys[key].clone();
        }
    }
}

/// Gives a schema to each type that is read by hand.
macro_rules! schemas {
    ($($name:ident $(<$($parameter:ident),*>)? => $schema:expr,)*) => {
        $(impl$(<$($parameter: JsonSchema),*>)? schemars::JsonSchema for $name$(<$($parameter),*>)? {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema = $schema;
                schema(generator)
            }
        })*
    };
}

pub(super) use schemas;

schemas! {
    Atom => |_| json_schema!({ "type": ["string", "number"] }),
    Text => |generator| json_schema!({
        "anyOf": [{ "type": ["string", "integer"] }, generator.subschema_for::<Translations>()]
    }),
    Either<Plain, Table> => |generator| json_schema!({
        "anyOf": [generator.subschema_for::<Plain>(), generator.subschema_for::<Table>()]
    }),
    Entries<Entry> => |generator| json_schema!({
        "type": "object", "additionalProperties": generator.subschema_for::<Entry>()
    }),
    Placed<Table> => |generator| generator.subschema_for::<Table>(),
}
