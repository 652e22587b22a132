//! A compiled expression, and its evaluation. A condition is 1 where it holds, and 0 elsewhere.

use std::ops::Range;

use super::functions::{Function, division_by_zero};
use super::number::Number;
use super::syntax::{Comparison, Operator, Sign};
use crate::problem::Result;

#[derive(Clone, Debug)]
pub enum Term<N> {
    Constant(N),
    /// A place among the values that are given to [`Term::evaluate`].
    Variable(usize),
    Sum(Vec<(Sign, Self)>, Range<usize>),
    /// Each span reaches from the first operand to that one.
    Product(Box<Self>, Vec<(Operator, Self, Range<usize>)>),
    Comparisons(Box<Self>, Vec<(Comparison, Self)>),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Call(Function, Vec<Self>, Range<usize>),
}

impl<N: Number> Term<N> {
    /// Most operands are leaves, which this spares a call.
    #[inline(always)]
    pub fn evaluate(&self, variables: &[N]) -> Result<N> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Variable(place) => Ok(variables[*place].clone()),
            _ => self.compute(variables),
        }
    }

    pub fn holds(&self, variables: &[N]) -> Result<bool> {
        match self {
            Self::Comparisons(first, rest) => compare(first, rest, variables),
            Self::All(parts) => Ok(!reaches(false, parts, variables)?),
            Self::Any(parts) => reaches(true, parts, variables),
            Self::Not(inner) => Ok(!inner.holds(variables)?),
            _ => Ok(!self.evaluate(variables)?.is_zero()),
        }
    }

    fn compute(&self, variables: &[N]) -> Result<N> {
        match self {
            Self::Constant(_) | Self::Variable(_) | Self::Sum(..) => Ok(self.with_scale(variables)?.0),
            Self::Product(first, rest) => {
                rest.iter().try_fold(first.evaluate(variables)?, |left, (operator, right, span)| {
                    apply(*operator, left, right.evaluate(variables)?)
                        .map_err(|problem| problem.spanning(span.clone()))
                })
            }
            Self::Comparisons(..) | Self::All(_) | Self::Any(_) | Self::Not(_) => {
                Ok(if self.holds(variables)? { N::one() } else { N::zero() })
            }
            Self::Call(Function::If, arguments, _) => {
                arguments[if arguments[0].holds(variables)? { 1 } else { 2 }].evaluate(variables)
            }
            Self::Call(function, arguments, span) => {
                let mut values = [N::zero(), N::zero(), N::zero()];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = argument.evaluate(variables)?;
                }
                function.apply(values).map_err(|problem| problem.spanning(span.clone()))
            }
        }
    }

    /// The value, and the scale of the largest term that was added to get it.
    #[inline(always)]
    fn with_scale(&self, variables: &[N]) -> Result<(N, f64)> {
        match self {
            Self::Sum(terms, span) => sum(terms, span, variables),
            _ => self.evaluate(variables).map(|value| {
                let scale = value.scale();
                (value, scale)
            }),
        }
    }
}

/// A sum that cancels to within the rounding of its terms is 0, as `1 - 0.7 - 0.3` is.
fn sum<N: Number>(terms: &[(Sign, Term<N>)], span: &Range<usize>, variables: &[N]) -> Result<(N, f64)> {
    let (mut total, mut largest) = (N::zero(), 0.0);
    for (sign, term) in terms {
        let (value, scale) = term.with_scale(variables)?;
        total = if *sign == Sign::Plus { total + value } else { total - value };
        largest = if scale > largest { scale } else { largest };
        if total.is_noise(largest) {
            (total, largest) = (N::zero(), 0.0);
        }
    }
    Ok((total.checked().map_err(|problem| problem.spanning(span.clone()))?, largest))
}

#[inline]
fn apply<N: Number>(operator: Operator, left: N, right: N) -> Result<N> {
    match operator {
        Operator::Multiply => (left * right).checked(),
        Operator::Divide if right.is_zero() => Err(division_by_zero()),
        Operator::Divide => (left / right).checked(),
        Operator::Power if left.is_zero() && right < N::zero() => Err(division_by_zero()),
        Operator::Power => left.power(right),
    }
}

fn compare<N: Number>(first: &Term<N>, rest: &[(Comparison, Term<N>)], variables: &[N]) -> Result<bool> {
    let (mut left, mut left_scale) = first.with_scale(variables)?;
    for (comparison, term) in rest {
        let (right, scale) = term.with_scale(variables)?;
        let is_equal = left == right || (left.clone() - right.clone()).is_noise(left_scale.max(scale));
        let holds = match comparison {
            Comparison::Less => !is_equal && left < right,
            Comparison::AtMost => is_equal || left < right,
            Comparison::Equal => is_equal,
            Comparison::Unequal => !is_equal,
            Comparison::AtLeast => is_equal || left > right,
            Comparison::Greater => !is_equal && left > right,
        };
        if !holds {
            return Ok(false);
        }
        (left, left_scale) = (right, scale);
    }
    Ok(true)
}

/// Whether some condition has this `truth`. Those after it are not evaluated, so it can guard them.
fn reaches<N: Number>(truth: bool, conditions: &[Term<N>], variables: &[N]) -> Result<bool> {
    for condition in conditions {
        if condition.holds(variables)? == truth {
            return Ok(true);
        }
    }
    Ok(false)
}
