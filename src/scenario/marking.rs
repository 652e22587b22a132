//! Whether a student's number is right.

use crate::expression::Expression;
use crate::problem::Result;

/// The share of the answer by which a number may miss it, where a lab gives no `tolerance`.
const USUAL_SHARE: f64 = 0.01;
/// One digit says too little: 0.06 is not 0.0562.
const LEAST_DIGITS: usize = 2;

/// A number as it was typed, which may be arithmetic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TypedNumber {
    /// What it comes to.
    pub value: f64,
    /// The significant digits of a plain number.
    digits: Option<usize>,
}

impl TypedNumber {
    /// Reads a number, or arithmetic that gives one.
    pub fn parse(text: &str) -> Result<Self> {
        let plain = text.trim().trim_start_matches(['-', '−', '+']).trim_end_matches(['%', ' ']);
        let digits = plain.parse::<f64>().ok().map(|_| {
            let mantissa = plain.split(['e', 'E']).next().unwrap_or_default();
            // The zeros at the end of `1200` may only say how large it is.
            let mantissa = if mantissa.contains('.') { mantissa } else { mantissa.trim_end_matches('0') };
            let digits = mantissa.replace('.', "").trim_start_matches('0').len();
            if plain.ends_with('0') && !plain.contains('.') { digits.max(LEAST_DIGITS) } else { digits }
        });
        Ok(Self { value: Expression::parse(text)?.value()?, digits })
    }

    /// With a lab's `tolerance`, whether it is within that of the `answer`. Otherwise, whether it is
    /// within 1%, or is the answer rounded to the two or more digits that were typed.
    pub fn is_right(self, answer: f64, tolerance: Option<f64>) -> bool {
        if let Some(tolerance) = tolerance {
            return is_within(tolerance, self.value, answer);
        }
        let half_a_unit =
            |digits: usize| 0.5 * 10f64.powf(answer.abs().log10().floor() + 1.0 - digits as f64);
        let rounding = self.digits.filter(|&digits| digits >= LEAST_DIGITS).map_or(0.0, half_a_unit);
        (self.value - answer).abs() <= rounding.max(USUAL_SHARE * answer.abs()) * (1.0 + 1e-9)
    }
}

/// Whether two numbers are within `tolerance`, which a difference of exactly that much is.
pub fn is_within(tolerance: f64, a: f64, b: f64) -> bool {
    (a - b).abs() <= tolerance + 1e-12 * a.abs().min(b.abs()).max(1.0)
}
