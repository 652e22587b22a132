//! What a kind of model tells the rest of walklab.

use toml::Spanned;

use crate::chain::Scalar;
use crate::problem::Result;
use crate::scenario::context::Context;
use crate::scenario::model::{Finite, Model};
use crate::scenario::parameter::Parameter;
use crate::scenario::revision::Revision;

/// The text of a key's value in the model's table, if it is there.
pub type Written<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The TOML table of a kind of model. The comments on its keys become the JSON Schema.
pub trait ModelTable: Sized {
    /// Checks the table and builds its model, in floats or in exact fractions.
    fn build<W: Scalar>(table: &Spanned<Self>, context: &mut Context) -> Result<Model<W>>;

    /// Whether a copy in another folder would lose a file.
    fn names_a_file(&self) -> bool;

    /// The keys that the editor offers, for the `model` that was built from a table like this.
    fn parameters(written: Written, model: &Model) -> Vec<Parameter>;

    /// The next stop of the dial, if this kind has one that way.
    fn turn_dial(_finite: &Finite, _up: bool) -> Option<Revision> {
        None
    }

    /// A table like this that gives the chain of `finite` with no other file, if there is one.
    fn write(_finite: &Finite) -> Option<String> {
        None
    }
}
