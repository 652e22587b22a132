//! A command's results as lazy values, so that a million rows are printed without being held.

use std::borrow::Cow;
use std::cell::RefCell;

use serde::{Serialize, Serializer};

use crate::chain::{Names, Scalar, State};

type Lazy<'a, T> = RefCell<Box<dyn Iterator<Item = T> + 'a>>;

pub enum Value<'a> {
    /// Infinite, undefined or unknown.
    Null,
    Flag(bool),
    Count(u64),
    Float(f64),
    /// A float, and what a person should read in its place, since not all of its digits are known.
    Rough(Option<f64>, String),
    /// A float that a table shows to four digits.
    Estimate(f64),
    /// An exact fraction, such as `82/117`.
    Fraction(String),
    Text(Cow<'a, str>),
    List(Lazy<'a, Value<'a>>),
    Object(Lazy<'a, (Cow<'a, str>, Value<'a>)>),
}

/// An object with fixed keys: `object! { "seed" => 7 }`.
macro_rules! object {
    ($($key:literal => $value:expr),* $(,)?) => {
        $crate::cli::value::Value::object([$(($key, $crate::cli::value::Value::from($value))),*])
    };
}

/// A table's row: `row![name, 0.5]`.
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::cli::value::Value::from($value)),*] };
}

impl<'a> Value<'a> {
    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T, IntoIter: 'a>) -> Self {
        Self::List(RefCell::new(Box::new(items.into_iter().map(|item| item.into()))))
    }

    pub fn object<K: Into<Cow<'a, str>>, T: Into<Self>>(
        entries: impl IntoIterator<Item = (K, T), IntoIter: 'a>,
    ) -> Self {
        Self::Object(RefCell::new(Box::new(
            entries.into_iter().map(|(key, value)| (key.into(), value.into())),
        )))
    }

    /// An estimate, of which a person needs only the first few digits.
    pub fn rounded(value: f64) -> Self {
        if value.is_nan() { Self::Null } else { Self::Estimate(value) }
    }

    /// A float, or a fraction if the weight is exact.
    pub fn weight(weight: &impl Scalar) -> Self {
        weight
            .as_exact()
            .map_or_else(|| Self::Float(weight.to_float()), |exact| Self::Fraction(exact.to_string()))
    }

    /// As [`Self::weight`], where `None` is infinite.
    pub fn or_infinite(weight: Option<&impl Scalar>) -> Self {
        weight.map_or(Self::Float(f64::INFINITY), Self::weight)
    }

    /// `{state: value}` for some states.
    pub fn by_state<T: Into<Self>>(
        names: &'a Names,
        states: impl Iterator<Item = State> + 'a,
        value: impl Fn(State) -> T + 'a,
    ) -> Self {
        Self::object(states.map(move |state| (names.name(state), value(state))))
    }

    pub fn names(names: &'a Names, states: impl Iterator<Item = State> + 'a) -> Self {
        Self::list(states.map(|state| names.name(state)))
    }
}

macro_rules! conversions {
    ($($kind:ty => $convert:expr),* $(,)?) => {
        $(impl<'a> From<$kind> for Value<'a> {
            fn from(value: $kind) -> Self {
                $convert(value)
            }
        })*
    };
}

conversions! {
    bool => Value::Flag,
    u64 => Value::Count,
    u32 => |count| Value::Count(u64::from(count)),
    usize => |count| Value::Count(count as u64),
    f64 => Value::Float,
    Cow<'a, str> => Value::Text,
    &'a str => |text| Value::Text(Cow::Borrowed(text)),
    String => |text| Value::Text(Cow::Owned(text)),
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Count(count) => serializer.serialize_u64(*count),
            Self::Float(value) | Self::Estimate(value) => serializer.serialize_f64(*value),
            Self::Rough(value, _) => value.serialize(serializer),
            Self::Fraction(text) => serializer.serialize_str(text),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(&mut *items.borrow_mut()),
            Self::Object(entries) => serializer.collect_map(&mut *entries.borrow_mut()),
        }
    }
}
