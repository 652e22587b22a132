//! The files of a fluency study: people's lists, the categories of items, and spelling corrections.

mod columns;
mod labels;
mod lists;
mod pairs;

pub use self::lists::{Selection, read_lists};
pub use self::pairs::{read_categories, read_spelling};
use super::Note;

/// Counts the cases of something that the user should hear of, and keeps the first as an example.
#[derive(Debug, Default)]
pub struct Cases {
    count: usize,
    first: String,
}

impl Cases {
    pub fn add(&mut self, example: impl FnOnce() -> String) {
        if self.count == 0 {
            self.first = example();
        }
        self.count += 1;
    }

    pub fn note(self, remark: Remark) -> Option<Note> {
        (self.count > 0).then_some(Note::Fluency { remark, count: self.count, first: self.first })
    }
}

/// What was changed, skipped or assumed in a study's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// An item lost capitals, spaces or punctuation.
    Cleaned,
    /// A spelling was corrected.
    Corrected,
    /// Responses that were missing, or had no letters.
    NoItem,
    /// Rows of a category or spelling file that lacked one of their two parts.
    HalfPair,
    /// Misspellings that were given two corrections.
    TwoCorrections,
    /// Labels that were read as an earlier one that is written a little differently.
    Variant,
    /// Lists whose rows were not together.
    Scattered,
    /// Ids that are in several groups.
    SharedId,
    /// Rows that sum up the others.
    Total,
    /// Lists whose rows were not in the order of their `itemnum`.
    Reordered,
    /// Items that are no node of the network.
    NoNode,
    /// The same, where they are left out.
    Dropped,
    /// Items that are in no category, and are left out.
    Intrusion,
}
