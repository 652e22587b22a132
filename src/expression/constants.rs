//! Named numbers, such as a scenario's parameters.

use super::Expression;
use super::number::brief;
use crate::chain::{Exact, Weight};
use crate::problem::{Problem, Result};

/// A name for a number.
#[derive(Clone, Debug)]
pub struct Constant {
    /// What expressions call it.
    pub name: String,
    /// The nearest float.
    pub value: f64,
    /// The fraction, or the reason that there is none.
    pub(super) exact: Result<Exact>,
}

impl Constant {
    /// Its value as a short decimal or a fraction.
    pub fn text(&self) -> String {
        brief(self.value)
    }
}

/// Constants, in the order in which they were defined.
#[derive(Clone, Debug, Default)]
pub struct Constants(Vec<Constant>);

impl Constants {
    /// The one with this name.
    pub fn get(&self, name: &str) -> Option<&Constant> {
        self.0.iter().find(|constant| constant.name == name)
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = &Constant> + Clone {
        self.0.iter()
    }

    /// Adds one that is an expression of those before it. `place` is given any error, now or on exact use.
    pub(crate) fn define(
        &mut self,
        name: &str,
        expression: &Expression,
        place: impl Fn(Problem) -> Problem,
    ) -> Result<()> {
        let exact = expression.value_with::<Exact>(self).map_err(&place);
        let value = match exact.as_ref().map(Weight::to_float) {
            Ok(nearest) if nearest.is_finite() => nearest,
            _ => expression.value_with(self).map_err(&place)?,
        };
        self.0.push(Constant { name: name.to_owned(), value, exact });
        Ok(())
    }
}
