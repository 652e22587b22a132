//! Arithmetic as people type it: `0.65*0.65 + 0.35*0.82`, `(1/2)^3`, `35%`.
//!
//! `^` binds most tightly, and from the right, so `-2^2` is `-(2^2)` and `2^3^2` is `2^(3^2)`.
//!
//! ```
//! use walklab::expression::Expression;
//!
//! assert_eq!(Expression::parse("1 - (1/2)^3")?.value()?, 0.875);
//! # Ok::<(), walklab::problem::Problem>(())
//! ```

mod parse;

use crate::problem::{Problem, Result};

/// A text that has been parsed.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression(Node);

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Number(f64),
    Negated(Box<Self>),
    /// Operations from left to right. A long sum is one node, so depth comes only from nesting.
    Run(Box<Self>, Vec<(Operator, Self)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

impl Expression {
    /// Reads arithmetic, such as `1 - (5/6)^4`.
    pub fn parse(text: &str) -> Result<Self> {
        parse::whole(text).map(Self)
    }

    /// Evaluates it. Fails if the result is infinite or undefined.
    pub fn value(&self) -> Result<f64> {
        self.0.value()
    }
}

impl Node {
    fn value(&self) -> Result<f64> {
        match self {
            Self::Number(value) => Ok(*value),
            Self::Negated(inner) => Ok(-inner.value()?),
            Self::Run(first, rest) => rest
                .iter()
                .try_fold(first.value()?, |left, (operator, right)| operator.apply(left, right.value()?)),
        }
    }
}

impl Operator {
    fn apply(self, left: f64, right: f64) -> Result<f64> {
        // A sum that cancels to within the rounding of its terms is 0, as `1 - 0.7 - 0.3` is.
        let cancelled =
            |sum: f64| if sum.abs() <= 4.0 * f64::EPSILON * left.abs().max(right.abs()) { 0.0 } else { sum };
        let value = match self {
            Self::Add => cancelled(left + right),
            Self::Subtract => cancelled(left - right),
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => return Err(Problem::new("this divides by zero")),
            Self::Divide => left / right,
            Self::Power => left.powf(right),
        };
        if value.is_finite() { Ok(value) } else { Err(Problem::new("this is too large, or has no value")) }
    }
}
