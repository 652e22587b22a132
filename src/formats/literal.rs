//! Numbers as people write them: `0.35`, `3.5e-1`, `7/20`, `35%`.

use crate::chain::Scalar;
use crate::limits;
use crate::problem::{Problem, Result};

/// Sums of such weights stay finite.
const LARGEST: f64 = 1e290;

/// A non-negative number, and how precisely it was written.
#[derive(Clone, Debug)]
pub struct Literal<W> {
    /// The number.
    pub value: W,
    /// How far rounding may have moved it: half a unit in its last decimal place. Whole numbers
    /// and fractions are taken at their word.
    pub slack: f64,
}

impl<W: Scalar> Literal<W> {
    /// Reads a decimal, a fraction or a percentage.
    #[inline]
    pub fn parse(text: &str) -> Result<Self> {
        match Self::decimal(text) {
            Ok(literal) => Ok(literal),
            Err(_) => Self::compound(text.trim()).map_err(|fault| Problem::new(format!("`{text}` {fault}"))),
        }
    }

    /// Whether it has no fractional part.
    pub fn is_whole(&self) -> bool {
        self.value.to_float().fract() == 0.0
    }

    fn compound(text: &str) -> std::result::Result<Self, &'static str> {
        if let Some(percent) = text.strip_suffix(['%', '％']) {
            let Self { value, slack } = Self::decimal(percent.trim())?;
            let slack = if slack == 0.0 && !value.is_zero() { 0.5 } else { slack };
            return Ok(Self { value: value / W::from_count(100), slack: slack / 100.0 });
        }
        let Some((above, below)) = text.split_once('/') else {
            return Self::decimal(text);
        };
        let (above, below) = (Self::decimal(above.trim())?.value, Self::decimal(below.trim())?.value);
        if below.is_zero() {
            return Err("divides by zero");
        }
        match above / below {
            value if value.to_float() > LARGEST => Err("is too large"),
            value => Ok(Self { value, slack: 0.0 }),
        }
    }

    #[inline]
    fn decimal(text: &str) -> std::result::Result<Self, &'static str> {
        if text.len() > limits::DIGITS {
            return Err("is too long for a number");
        }
        let nearest: f64 = fast_float2::parse(text).map_err(|_| "is not a number")?;
        if !(f64::MIN_POSITIVE..=LARGEST).contains(&nearest) {
            let has_digits = || {
                text.split(['e', 'E'])
                    .next()
                    .is_some_and(|digits| digits.contains(|digit| ('1'..='9').contains(&digit)))
            };
            match nearest {
                _ if nearest.is_nan() => return Err("is not a number"),
                ..0.0 => return Err("is negative"),
                LARGEST.. => return Err("is too large"),
                0.0 if has_digits() => return Err("is too small to tell from 0"),
                _ => {}
            }
        }
        Ok(Self { value: W::from_decimal(text, nearest.abs()), slack: slack(text) })
    }
}

#[inline]
fn slack(text: &str) -> f64 {
    // So many digits leave less slack than any row is allowed anyway.
    if text.len() > 16 {
        return 0.0;
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let decimals = mantissa.bytes().rev().position(|byte| byte == b'.').unwrap_or(0);
    match exponent.parse().unwrap_or(0i32).saturating_sub(decimals as i32) {
        0.. => 0.0,
        place => 0.5 * 10f64.powi(place),
    }
}

/// Whether text has the shape of a number, though it may not be an allowed one.
pub fn looks_numeric(text: &str) -> bool {
    if text.starts_with(char::is_alphabetic) {
        return false;
    }
    let is_decimal = |part: &str| {
        part.trim().replace(',', ".").parse::<f64>().is_ok()
            && part.contains(|digit: char| digit.is_ascii_digit())
    };
    text.trim_end_matches(['%', '％']).splitn(2, '/').all(is_decimal)
}

/// Whether text is a number that is not whole: `0.5`, `1/3` or `35%`, but not `-1` or `2.0`.
pub fn is_fractional(text: &str) -> bool {
    let value = || text.replace(',', ".").parse::<f64>().ok();
    looks_numeric(text) && value().is_none_or(|value| value.is_finite() && value.fract() != 0.0)
}

/// Whether text is what R, pandas, a database or a spreadsheet writes for a missing value.
#[inline]
pub fn is_missing_mark(text: &str) -> bool {
    text.starts_with(['N', 'n', '<', '#']) && is_among_marks(text)
}

#[cold]
fn is_among_marks(text: &str) -> bool {
    matches!(text, "NA" | "N/A" | "n/a" | "NaN" | "nan" | "<NA>" | "NULL")
        || matches!(
            text,
            "#N/A" | "#DIV/0!" | "#NAME?" | "#NULL!" | "#NUM!" | "#REF!" | "#SPILL!" | "#VALUE!"
        )
}
