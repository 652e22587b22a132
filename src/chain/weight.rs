//! The numbers that chains are made of: floats, or exact fractions.

use std::fmt::Debug;
use std::ops::{AddAssign, Div, MulAssign, Neg, Sub};

use dashu_int::{IBig, ops::BitTest};
use dashu_ratio::RBig;
use num_traits::{One, Zero};

use crate::clock::Cost;

/// A fraction of any size.
pub type Exact = RBig;

/// A non-negative number that can add, multiply and divide, but not subtract.
///
/// Without subtraction nothing cancels, so a solver written over this trait keeps the relative
/// accuracy of every entry, however small.
pub trait Weight:
    Clone + Debug + PartialOrd + Zero + One + AddAssign + MulAssign + Div<Output = Self> + Send + Sync + 'static
{
    /// Whether arithmetic never rounds.
    const EXACT: bool = false;

    /// The value of a finite float, to its last binary digit: as a fraction, 0.1 is not 1/10.
    fn from_float(value: f64) -> Self;

    /// The nearest float, which may be 0 or infinite for a number beyond their range.
    fn to_float(&self) -> f64;

    /// What one multiplication and addition takes, with numbers of this one's size.
    fn effort(&self) -> Cost;

    /// Whether a product of two such numbers is safe from overflow and underflow.
    fn is_moderate(&self) -> bool {
        true
    }

    /// A whole number, which is exact up to 2⁵³.
    fn from_count(count: usize) -> Self {
        Self::from_float(count as f64)
    }

    /// The sum, taken in order, so that its rounding is repeatable.
    fn total(terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().fold(Self::zero(), |sum, term| sum + term)
    }
}

/// A number as a source states it, which may be negative. Models are built from these; solvers see only the [`Weight`].
pub trait Scalar: Weight + Sub<Output = Self> + Neg<Output = Self> {
    /// The value of a checked, non-negative decimal such as `6.5e-1`, whose nearest float is given.
    fn from_decimal(text: &str, nearest: f64) -> Self;

    /// The nearest value to a fraction.
    fn from_exact(value: &Exact) -> Self;

    /// How far this exceeds `other`, or 0. It is for rules that are stated as a difference.
    fn excess_over(&self, other: &Self) -> Self;

    /// The fraction, if this is one.
    fn as_exact(&self) -> Option<&Exact>;
}

impl Weight for f64 {
    #[inline]
    fn from_float(value: f64) -> Self {
        value
    }

    #[inline]
    fn to_float(&self) -> f64 {
        *self
    }

    fn effort(&self) -> Cost {
        0.05
    }

    fn is_moderate(&self) -> bool {
        (1e-140..=1e140).contains(self)
    }
}

impl Scalar for f64 {
    #[inline]
    fn from_decimal(_: &str, nearest: f64) -> Self {
        nearest
    }

    fn from_exact(value: &Exact) -> Self {
        value.to_float()
    }

    fn excess_over(&self, other: &Self) -> Self {
        (self - other).max(0.0)
    }

    fn as_exact(&self) -> Option<&Exact> {
        None
    }
}

impl Weight for Exact {
    const EXACT: bool = true;

    fn from_float(value: f64) -> Self {
        Self::try_from(value).unwrap_or_default()
    }

    fn to_float(&self) -> f64 {
        self.to_f64().value()
    }

    fn effort(&self) -> Cost {
        // Reducing to lowest terms dominates, and is quadratic in the digits.
        let words = (self.numerator().bit_len() + self.denominator().bit_len()) as Cost / 64.0;
        60.0 + words * (150.0 + 2.0 * words)
    }
}

impl Scalar for Exact {
    fn from_decimal(text: &str, nearest: f64) -> Self {
        // Zero may carry any exponent. For other values, the float's range has bounded it.
        if nearest == 0.0 {
            return Self::zero();
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: IBig = format!("{whole}{decimals}").parse().unwrap_or_default();
        let exponent = exponent.parse().unwrap_or(0) - decimals.len() as isize;
        Self::from(digits) * Self::from_count(10).pow(exponent)
    }

    fn from_exact(value: &Exact) -> Self {
        value.clone()
    }

    fn excess_over(&self, other: &Self) -> Self {
        (self - other).max(Self::zero())
    }

    fn as_exact(&self) -> Option<&Exact> {
        Some(self)
    }
}
