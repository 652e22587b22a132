//! The numbers that expressions work in. Unlike a chain's weights, they have signs.

use std::ops::{Neg, Sub};

use dashu_int::ops::{BitTest, SquareRoot};
use num_traits::One;

use super::constants::Constant;
use super::densities;
use crate::chain::{Exact, Scalar, Weight, simplest_fraction};
use crate::limits;
use crate::problem::{Problem, Result};

/// A difference within this share of the largest term that made it is only rounding.
const ROUNDING: f64 = 4.0 * f64::EPSILON;
const EXACT_WHOLES: f64 = (1u64 << 53) as f64;
const MOST_BITS: f64 = limits::DIGITS as f64 * std::f64::consts::LOG2_10;

pub trait Number: Scalar + Neg<Output = Self> + Sub<Output = Self> {
    fn ratio(fraction: (i64, i64)) -> Self;

    fn of(constant: &Constant) -> Result<Self>;

    fn to_weight<W: Scalar>(&self) -> W;

    /// Refuses a result that is undefined, or too large to go on with.
    fn checked(self) -> Result<Self>;

    /// The size of its rounding errors, in units of rounding. A fraction has none.
    fn scale(&self) -> f64;

    /// The whole number below.
    fn floor(&self) -> Self;

    fn power(self, exponent: Self) -> Result<Self>;

    fn square_root(self) -> Result<Self>;

    /// The chance of `k` successes in `n` trials, for `k <= n` and a probability `p`.
    fn binomial(k: u64, n: u64, p: Self) -> Result<Self>;

    /// Whether it is 0, but for the rounding of terms up to this `scale`. Whole numbers add exactly.
    #[inline]
    fn is_noise(&self, scale: f64) -> bool {
        let size = self.scale();
        !Self::EXACT && size <= ROUNDING * scale && (size < 1.0 || scale > EXACT_WHOLES)
    }

    /// The value of a function that has no fraction for an answer.
    fn irrational(function: &str, value: f64) -> Result<Self> {
        match Self::EXACT {
            true => Err(no_fraction(&format!("`{function}`"))),
            false => Self::from_float(value).checked(),
        }
    }
}

fn no_fraction(what: &str) -> Problem {
    Problem::new(format!("{what} has no exact fraction for an answer")).advise("leave out {}", "exact", "")
}

fn too_many_digits() -> Problem {
    Problem::new(format!("this fraction is past the limit of {} digits", limits::DIGITS))
}

#[cold]
fn not_finite(value: f64) -> Problem {
    Problem::new(if value.is_nan() {
        "this has no value"
    } else {
        "this is past the limit of 1e308 for a number"
    })
}

impl Number for f64 {
    #[inline]
    fn ratio((numerator, denominator): (i64, i64)) -> Self {
        numerator as f64 / denominator as f64
    }

    fn of(constant: &Constant) -> Result<Self> {
        Ok(constant.value)
    }

    #[inline]
    fn to_weight<W: Scalar>(&self) -> W {
        W::from_float(*self)
    }

    #[inline]
    fn checked(self) -> Result<Self> {
        if self.is_finite() { Ok(self) } else { Err(not_finite(self)) }
    }

    #[inline]
    fn scale(&self) -> f64 {
        self.abs()
    }

    fn floor(&self) -> Self {
        let nearest = self.round();
        if (self - nearest).is_noise(self.abs()) { nearest } else { f64::floor(*self) }
    }

    fn power(self, exponent: Self) -> Result<Self> {
        self.powf(exponent).checked()
    }

    fn square_root(self) -> Result<Self> {
        self.sqrt().checked()
    }

    fn binomial(k: u64, n: u64, p: Self) -> Result<Self> {
        Ok(densities::binomial(k as f64, n as f64, p))
    }
}

fn bits(value: &Exact) -> f64 {
    value.numerator().bit_len().max(value.denominator().bit_len()) as f64
}

impl Number for Exact {
    fn ratio((numerator, denominator): (i64, i64)) -> Self {
        Self::from_parts_signed(numerator.into(), denominator.into())
    }

    fn of(constant: &Constant) -> Result<Self> {
        constant.exact.clone()
    }

    fn to_weight<W: Scalar>(&self) -> W {
        W::from_exact(self)
    }

    fn checked(self) -> Result<Self> {
        if bits(&self) <= MOST_BITS { Ok(self) } else { Err(too_many_digits()) }
    }

    fn scale(&self) -> f64 {
        0.0
    }

    fn floor(&self) -> Self {
        Exact::floor(self).into()
    }

    fn power(self, exponent: Self) -> Result<Self> {
        if !exponent.is_int() {
            return Err(no_fraction("a power that is not whole"));
        }
        let times = exponent.to_float();
        match bits(&self) - 1.0 {
            // The powers of 0, 1 and -1 never grow.
            ..=0.0 if exponent.is_zero() || !self.is_zero() && (exponent / Self::from(2)).is_int() => {
                Ok(Self::one())
            }
            ..=0.0 => Ok(self),
            least if least * times.abs() > MOST_BITS => Err(too_many_digits()),
            _ => self.pow(times as isize).checked(),
        }
    }

    fn square_root(self) -> Result<Self> {
        let (numerator, denominator) = self.clone().into_parts();
        let root = Self::from_parts(numerator.into_parts().1.sqrt().into(), denominator.sqrt());
        if &root * &root == self { Ok(root) } else { Err(no_fraction("this square root")) }
    }

    fn binomial(k: u64, n: u64, p: Self) -> Result<Self> {
        let failures = (Self::one() - &p).power((n - k).into())?;
        (p.power(k.into())? * failures * choose::<Self>(n, k)?).checked()
    }
}

/// The ways to choose `k` of `n`, for `k <= n`. It is at least `2^k`, so a long loop soon meets the limit.
pub fn choose<N: Number>(n: u64, k: u64) -> Result<N> {
    let whole = |count: u64| N::from_float(count as f64);
    let ways = (0..k.min(n - k)).try_fold(N::one(), |ways, j| match ways.scale() < 1e290 {
        true => (ways * whole(n - j) / whole(j + 1)).checked(),
        // Multiplying first would overflow just before the answer does.
        false => (ways / whole(j + 1) * whole(n - j)).checked(),
    })?;
    Ok(if N::EXACT { ways } else { N::from_float(ways.to_float().round()) })
}

/// A number for a person to read: a short decimal, else a simple fraction, else six digits.
pub fn brief(value: f64) -> String {
    let rounded = |digits: usize| format!("{value:.digits$e}").parse::<f64>().unwrap_or(value) + 0.0;
    let written = |value: f64| format!("{value:?}").trim_end_matches(".0").to_owned();
    match simplest_fraction(value) {
        fraction if fraction.is_int() || rounded(14) == rounded(8) => written(rounded(14)),
        fraction if bits(&fraction) <= 14.0 => fraction.to_string(),
        _ => written(rounded(5)),
    }
}
