//! A scenario file as it is written, with the place of every value.
//!
//! The comment on each key is what an editor shows for it.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::context::Context;
use super::kinds::table::ModelTable;
use super::kinds::{self, with_kinds};
use super::layers::hidden::HiddenTable;
use super::layers::memory::MemoryTable;
use super::layers::parameters::{DialTable, ParametersTable};
use super::layers::target::TargetTable;
use super::layers::values::ValuesTable;
use super::mistakes;
use super::model::Model;
use super::page::PageTable;
use super::values::{Atom, Either, Entries, List, Placed, Text, Translations, Value};
use crate::chain::Scalar;
use crate::problem::Result;

// The kinds are fields of their own, since serde cannot flatten values that keep their places.
macro_rules! document {
    ($($(#[$doc:meta])* $key:ident: $table:ident => $kind:pat,)*) => {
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
            /// In continuous time, how far one key moves the clock.
            #[schemars(with = "Option<Atom>")]
            pub tick: Option<Value>,
            /// A lane each: a state, an expression, "uniform", "stationary", or a table of probabilities.
            #[serde(default)]
            #[schemars(with = "Vec<Either<Atom, Entries<Atom>>>")]
            pub starts: Vec<Spanned<Either<Atom, Entries<Value>>>>,
            /// A person's lists of words, whose network the Infer view looks for.
            #[serde(default)]
            #[schemars(with = "Vec<Vec<Atom>>")]
            pub lists: Vec<List>,
            /// In a lab: numbers that differ between students, each with its range, such as "0.1..0.4 by 0.05".
            #[schemars(with = "Option<Entries<Atom>>")]
            pub vary: Option<Spanned<Entries<Value>>>,
            /// Numbers that expressions may use, and that can be turned on the screen.
            #[schemars(with = "Option<Entries<Either<Atom, DialTable>>>")]
            pub parameters: Option<ParametersTable>,
            $($(#[$doc])* pub $key: Option<Placed<kinds::$key::$table>>,)*
            /// Makes the model the proposal of a sampler, whose long run is this distribution.
            #[schemars(with = "Option<TargetTable>")]
            pub target: Option<Spanned<TargetTable>>,
            /// Hides the states behind the symbols that they emit.
            #[schemars(with = "Option<HiddenTable>")]
            pub hidden: Option<Spanned<HiddenTable>>,
            /// Makes the walk a search of memory, which reports each item once.
            #[schemars(with = "Option<MemoryTable>")]
            pub memory: Option<Spanned<MemoryTable>>,
            /// Functions of the state: an expression, or a table such as `{ Rainy = 5 }`.
            #[schemars(with = "Option<Entries<Either<Atom, Entries<Atom>>>>")]
            pub values: Option<Spanned<ValuesTable>>,
            /// The pages of a lab, in order.
            #[serde(default)]
            #[schemars(with = "Vec<PageTable>")]
            pub lesson: Vec<Spanned<PageTable>>,
            /// What the screen calls a state, in each language, such as `Rain.ja = "雨"`.
            pub labels: Option<Entries<Translations>>,
            /// Where to draw each state, as `[x, y]` with y upwards.
            #[schemars(with = "Option<Entries<[f64; 2]>>")]
            pub positions: Option<Spanned<Entries<Spanned<[f64; 2]>>>>,
        }

        impl Document {
            /// The place of each table that gives a model.
            pub fn model_places(&self) -> impl Iterator<Item = Range<usize>> {
                [$(self.$key.as_ref().map(|table| table.0.span())),*].into_iter().flatten()
            }

            /// The model of the first such table.
            pub fn model<W: Scalar>(&self, context: &mut Context) -> Option<Result<Model<W>>> {
                None$(.or_else(|| self.$key.as_ref().map(|table| ModelTable::build(&table.0, context))))*
            }

            pub fn names_a_file(&self) -> bool {
                self.lesson.iter().any(|page| page.get_ref().names_a_file())
                    || self.memory.as_ref().is_some_and(|table| table.get_ref().names_a_file())
                    $(|| self.$key.as_ref().is_some_and(|table| table.0.get_ref().names_a_file()))*
            }
        }
    };
}
with_kinds!(document);

impl Document {
    pub fn parse(source: &str) -> Result<Self> {
        toml::from_str(source).map_err(|error| mistakes::explained(&error, source))
    }
}
