//! What a hidden state emits.

use std::borrow::Cow;

use crate::chain::{Names, State};

/// Something that can be observed: its place among a model's symbols, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(State);

impl Symbol {
    /// An observation that was not made, and so says nothing about the state.
    pub const MISSING: Self = Self(State::MISSING);

    /// The symbol at this place, which must fit in 32 bits.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(State::new(index))
    }

    /// Its column in a table of emissions.
    #[inline]
    pub fn index(self) -> usize {
        self.0.index()
    }

    /// The first `count` symbols.
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        State::all(count).map(Self)
    }

    /// What it is called among the names of the `symbols`. It panics if it is not one of them.
    pub fn name(self, symbols: &Names) -> Cow<'_, str> {
        symbols.name(self.0)
    }

    /// The symbol for an entry in the [`Names`] of the symbols, which numbers them as it does states.
    pub fn from_entry(entry: State) -> Self {
        Self(entry)
    }

    /// The reverse of [`Self::from_entry`].
    pub(crate) fn entry(self) -> State {
        self.0
    }

    /// [`Self::from_entry`] for every item of some sequences, as a file's reader gives them.
    pub fn sequences<'a>(entries: impl Iterator<Item = &'a [State]>) -> Vec<Vec<Self>> {
        entries.map(|sequence| sequence.iter().copied().map(Self).collect()).collect()
    }
}
