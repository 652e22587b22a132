//! The weights of a list of arcs, in as little memory as they need.

use std::borrow::Cow;

use crate::chain::Weight;

#[derive(Clone, Debug)]
pub enum Weights<W> {
    Ones,
    /// How often each arc was listed, in a list without weights.
    Counts(Vec<u16>),
    Values(Vec<W>),
}

impl<W> Weights<W> {
    pub fn map<V>(&self, convert: impl Fn(&W) -> V) -> Weights<V> {
        match self {
            Self::Ones => Weights::Ones,
            Self::Counts(counts) => Weights::Counts(counts.clone()),
            Self::Values(values) => Weights::Values(values.iter().map(convert).collect()),
        }
    }
}

impl<W: Weight> Weights<W> {
    /// No `values` at all stand for ones.
    pub fn of(values: Vec<W>) -> Self {
        if values.is_empty() { Self::Ones } else { Self::Values(values) }
    }

    /// Empty for ones.
    pub fn values(&self) -> Cow<'_, [W]> {
        match self {
            Self::Ones => Cow::Borrowed(&[]),
            Self::Counts(counts) => counts.iter().map(|&count| W::from_count(count.into())).collect(),
            Self::Values(values) => Cow::Borrowed(values),
        }
    }

    /// Written out, for a list of `length` arcs.
    pub fn into_values(self, length: usize) -> Vec<W> {
        match self {
            Self::Ones => vec![W::one(); length],
            Self::Counts(_) => self.values().into_owned(),
            Self::Values(values) => values,
        }
    }

    #[inline]
    pub fn get(&self, arc: usize) -> W {
        match self {
            Self::Ones => W::one(),
            Self::Counts(counts) => W::from_count(counts[arc].into()),
            Self::Values(values) => values[arc].clone(),
        }
    }

    /// Adds to a list of `length` arcs.
    #[inline]
    pub fn push(&mut self, length: usize, weight: W) {
        match self {
            Self::Values(values) => values.push(weight),
            Self::Ones if weight.is_one() => {}
            _ => self.extend(length, [weight]),
        }
    }

    /// The same for many weights, which are written out.
    pub fn extend(&mut self, length: usize, later: impl IntoIterator<Item = W>) {
        let mut values = std::mem::replace(self, Self::Ones).into_values(length);
        values.extend(later);
        *self = Self::of(values);
    }
}
