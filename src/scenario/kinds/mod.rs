//! A module for each kind of model, which implements [`ModelTable`], and the one list of them.

pub mod board;
pub mod chain;
pub mod growth;
pub mod network;
mod rates;
pub mod rules;
pub mod shuffle;
pub mod table;
pub mod text;

use self::table::{ModelTable, Written};
use super::model::{Finite, Kind, Model};
use super::parameter::Parameter;
use super::revision::Revision;

/// Hands the list of kinds to the macro `user`. Each has what an editor says of it; its key, which
/// also names its module; its table; and the `Kind` that it builds. A `Kind` that is left out does not compile.
macro_rules! with_kinds {
    ($user:ident) => {
        $user! {
            /// A Markov chain, given by its probabilities.
            chain: ChainTable => Kind::Chain | Kind::Metropolis(_),
            /// A Markov chain, given by variables and the moves between their values.
            rules: RulesTable => Kind::Rules,
            /// A walk on a network, or a PageRank surfer.
            network: NetworkTable => Kind::Network,
            /// A network that grows by a random rule.
            growth: GrowthTable => Kind::Growth(_),
            /// A race with one die, with ladders and chutes.
            board: BoardTable => Kind::Board(_),
            /// A deck of cards, shuffled again and again.
            shuffle: ShuffleTable => Kind::Shuffle(_),
            /// A model of the letters or words of a text.
            text: TextTable => Kind::Text(_),
        }
    };
}
pub(super) use with_kinds;

macro_rules! ask_each_kind {
    ($($(#[$doc:meta])* $key:ident: $table:ident => $kind:pat,)*) => {
        /// The names of the tables that give a model.
        pub const KEYS: &[&str] = &[$(stringify!($key)),*];

        /// What can be edited in the table with this `key`.
        pub fn parameters(key: &str, written: Written, model: &Model) -> Vec<Parameter> {
            match key {
                $(stringify!($key) => $key::$table::parameters(written, model),)*
                _ => Vec::new(),
            }
        }

        /// The kind's own dial, or else the damping.
        pub fn turn_dial(finite: &Finite, up: bool) -> Option<Revision> {
            let own = match finite.kind {
                $($kind => $key::$table::turn_dial(finite, up),)*
            };
            own.or_else(|| network::NetworkTable::turn_dial(finite, up))
        }

        /// A table that gives this chain with no other file: the kind's own, or else its edges or its transitions.
        pub fn write(finite: &Finite) -> String {
            if let Some(rates) = &finite.rates {
                return rates::write(rates);
            }
            let own = match finite.kind {
                $($kind => $key::$table::write(finite),)*
            };
            own.or_else(|| network::NetworkTable::write(finite)).unwrap_or_else(|| chain::write_transitions(&finite.chain))
        }
    };
}
with_kinds!(ask_each_kind);
