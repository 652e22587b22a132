//! A module for each kind of model, which implements [`ModelTable`], and the one list of them.

pub mod board;
pub mod chain;
pub mod growth;
pub mod network;
pub mod shuffle;
pub mod table;
pub mod text;

use self::table::{ModelTable, Written};
use super::model::{Finite, Model};
use super::parameter::Parameter;
use super::revision::Revision;

/// Hands the list of kinds to the macro `user`. Each has its key, its table, and what an editor says of it.
macro_rules! with_kinds {
    ($user:ident) => {
        $user! {
            /// A Markov chain, given by its probabilities.
            chain: ChainTable,
            /// A walk on a network, or a PageRank surfer.
            network: NetworkTable,
            /// A network that grows by a random rule.
            growth: GrowthTable,
            /// A race with one die, with ladders and chutes.
            board: BoardTable,
            /// A deck of cards, shuffled again and again.
            shuffle: ShuffleTable,
            /// A model of the letters or words of a text.
            text: TextTable,
        }
    };
}
pub(super) use with_kinds;

macro_rules! ask_each_kind {
    ($($(#[$doc:meta])* $key:ident: $table:ident,)*) => {
        /// The names of the tables that give a model.
        pub const KEYS: &[&str] = &[$(stringify!($key)),*];

        /// What can be edited in the table with this `key`.
        pub fn parameters(key: &str, written: Written, model: &Model) -> Vec<Parameter> {
            match key {
                $(stringify!($key) => $key::$table::parameters(written, model),)*
                _ => Vec::new(),
            }
        }

        pub fn turn_dial(finite: &Finite, up: bool) -> Option<Revision> {
            [$($key::$table::turn_dial),*].into_iter().find_map(|turn| turn(finite, up))
        }

        /// A table that gives this chain with no other file. `[chain]` takes any that `[network]` does not.
        pub fn write(finite: &Finite) -> String {
            [$($key::$table::write),*].into_iter().find_map(|write| write(finite)).unwrap_or_default()
        }
    };
}
with_kinds!(ask_each_kind);
