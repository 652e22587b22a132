//! A single value in a model's table, as the editor offers it.

/// The values that a parameter can take.
#[derive(Clone, Copy, Debug)]
pub enum Range {
    /// A probability.
    Chance,
    /// The multiples of `step` from `least` to `most`.
    Count {
        /// The smallest.
        least: u64,
        /// The largest.
        most: u64,
        /// What it changes by.
        step: u64,
    },
    /// One of these words.
    Choice(&'static [&'static str]),
}

impl Range {
    pub(super) fn count(least: u64, most: u64) -> Self {
        Self::Count { least, most, step: 1 }
    }
}

/// What a change of a parameter does to the names of the states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    /// They stay the same.
    Kept,
    /// They are numbers up to the parameter.
    Counted,
    /// They all change, so starts and positions that name them are dropped.
    Renamed,
}

/// A key of the model's table that can be edited.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name in the table.
    pub key: &'static str,
    /// What it may be.
    pub range: Range,
    /// Its value where none is written. Without one, it is offered only where it is written.
    pub(super) usual: Option<&'static str>,
    pub(super) states: States,
}

impl Parameter {
    pub(super) fn new(key: &'static str, range: Range, usual: Option<&'static str>, states: States) -> Self {
        Self { key, range, usual, states }
    }
}
