//! A float with a 64-bit exponent, for chains whose probabilities span more than `f64` can hold.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign};

use num_traits::{One, Zero};

use crate::chain::Weight;
use crate::clock::Cost;

/// `mantissa × 2^exponent`, with the mantissa in [1, 2), or zero. The fields' order is the values'.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Wide {
    exponent: i64,
    mantissa: f64,
}

impl Wide {
    fn mantissa_at(self, exponent: i64) -> f64 {
        self.mantissa * power_of_two(self.exponent - exponent)
    }

    fn new(value: f64, exponent: i64) -> Self {
        if value == 0.0 {
            return Self::zero();
        }
        if value < f64::MIN_POSITIVE {
            return Self::new(value * power_of_two(64), exponent - 64);
        }
        let bits = value.to_bits();
        Self {
            exponent: exponent + (bits >> 52) as i64 - 1023,
            mantissa: f64::from_bits(bits & ((1 << 52) - 1) | 1f64.to_bits()),
        }
    }
}

/// 0 or infinity outside the range of normal floats.
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023).clamp(0, 2047) as u64) << 52)
}

impl Weight for Wide {
    fn from_float(value: f64) -> Self {
        Self::new(value, 0)
    }

    fn to_float(&self) -> f64 {
        self.mantissa * power_of_two(self.exponent)
    }

    fn effort(&self) -> Cost {
        3.0
    }
}

impl Zero for Wide {
    fn zero() -> Self {
        // Below every other exponent, with room to add two of them.
        let exponent = i64::MIN / 4;
        Self { exponent, mantissa: 0.0 }
    }

    fn is_zero(&self) -> bool {
        self.mantissa == 0.0
    }
}

impl One for Wide {
    fn one() -> Self {
        Self::from_float(1.0)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(self.mantissa_at(exponent) + other.mantissa_at(exponent), exponent)
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::new(self.mantissa / other.mantissa, self.exponent - other.exponent)
    }
}

impl AddAssign for Wide {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign for Wide {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}
