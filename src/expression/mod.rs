//! Expressions as people type them: `0.65*0.65 + 0.35*0.82`, `choose(N, k) / 2^N`, `i > 0 and i < N`.
//!
//! One language serves rules, parameters, values, sets of states and a student's answer. A text is parsed
//! once into an [`Expression`], and compiled once for floats or for exact fractions.
//!
//! `^` binds most tightly, and from the right, so `-2^2` is `-(2^2)` and `2^3^2` is `2^(3^2)`.
//!
//! ```
//! use walklab::expression::Expression;
//!
//! assert_eq!(Expression::parse("1 - choose(3, 0) * (1/2)^3")?.value()?, 0.875);
//! # Ok::<(), walklab::problem::Problem>(())
//! ```

mod compile;
mod constants;
mod densities;
mod formula;
mod functions;
mod mistakes;
mod number;
mod parse;
mod range;
mod syntax;
mod term;

pub(crate) use self::compile::Known;
pub use self::constants::{Constant, Constants};
pub(crate) use self::formula::Formula;
pub(crate) use self::number::{Number, brief};
pub(crate) use self::range::{Range, RangeFormula};
use self::syntax::{Form, Node};
use crate::problem::{Problem, Result};

/// Some text, and where it starts in the text around it. Errors about it carry a span of that text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fragment<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> From<&'a str> for Fragment<'a> {
    fn from(text: &'a str) -> Self {
        Self { text, start: 0 }
    }
}

/// A text that has been parsed.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    root: Node,
    /// As in [`Fragment`].
    start: usize,
}

impl Expression {
    /// Reads an expression, such as `1 - (5/6)^4`.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text.into()).map_err(|problem| problem.placed_in(text))
    }

    /// Evaluates one that has no names. Fails if the result is infinite or undefined.
    pub fn value(&self) -> Result<f64> {
        self.value_with(&Constants::default())
    }

    pub(crate) fn read(fragment: Fragment) -> Result<Self> {
        parse::single(fragment).map(|root| Self { root, start: fragment.start })
    }

    /// Expressions between commas, such as `s - 1, i + 1`. There is at least one.
    pub(crate) fn read_list(fragment: Fragment) -> Result<Vec<Self>> {
        Ok(parse::list(fragment)?.into_iter().map(|root| Self { root, start: fragment.start }).collect())
    }

    pub(crate) fn value_with<N: Number>(&self, constants: &Constants) -> Result<N> {
        self.compile(Known { constants, variables: &[] })?.evaluate(&[])
    }

    /// Whether it is true or false, and not a number.
    pub(crate) fn is_condition(&self) -> bool {
        self.root.is_condition()
    }

    /// Whether it is one name or one number, with nothing done to it.
    pub(crate) fn is_bare(&self) -> bool {
        matches!(self.root.form, Form::Name(_) | Form::Number(_))
    }

    /// Each name that it uses, once, in the order written.
    pub(crate) fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.root.collect_names(&mut names);
        names
    }

    /// Points a problem at the whole expression.
    pub(crate) fn blame(&self, problem: Problem) -> Problem {
        problem.spanning(self.root.span.clone()).shifted(self.start)
    }
}

/// Refuses a name that an expression could not use.
pub(crate) fn check_name(name: &str) -> Result<()> {
    if parse::is_name(name) {
        return Ok(());
    }
    Err(Problem::new(format!("`{name}` cannot be a name in an expression"))
        .help("a name is a letter, and then letters, digits or _; and, or, not and by are taken"))
}
