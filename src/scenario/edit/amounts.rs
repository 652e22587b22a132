//! Exact arithmetic on numbers as they are written: nudging one, and rebalancing a row around one.

use num_traits::{One, Zero};
use toml_edit::Value;

use super::layout::name_of;
use crate::chain::{Exact, Scalar, Weight, simplest_fraction};
use crate::expression::{Constants, Expression};
use crate::formats::{Literal, looks_numeric};
use crate::problem::{Problem, Result};
use crate::scenario::context::at_most_one;

/// A number with no more decimal places than this is short.
const SHORT_PLACES: i32 = 4;
/// A fraction is short up to this denominator.
const SHORT_DENOMINATOR: usize = 1_000;

/// A number, and how it is written.
#[derive(Clone, Debug)]
pub struct Amount {
    pub value: Exact,
    pub text: String,
}

/// An amount at its place in a row.
pub type Entry = (usize, Amount);

impl Amount {
    pub fn parse(text: &str) -> Result<Self> {
        let value = Literal::parse(text)?.value;
        Ok(Self { value, text: if text.starts_with('.') { format!("0{text}") } else { text.to_owned() } })
    }

    /// A number, or an expression of the `parameters`.
    pub fn evaluate(text: &str, parameters: &Constants) -> Result<Self> {
        if looks_numeric(text.trim()) {
            return Self::parse(text);
        }
        let expression = Expression::parse(text)?;
        let rounded = |_| expression.value_with(parameters).map(simplest_fraction);
        match expression.value_with(parameters).or_else(rounded).map_err(|problem| problem.typed_as(text))? {
            value if value < Exact::ZERO => Err(Problem::new(format!("`{text}` is negative"))),
            value => Ok(Self { value, text: text.to_owned() }),
        }
    }

    pub fn chance(text: &str) -> Result<Self> {
        Self::parse(text)?.into_chance()
    }

    pub fn into_chance(self) -> Result<Self> {
        Ok(Self { value: at_most_one(Literal { value: self.value, slack: 0.0 }, &self.text)?.value, ..self })
    }

    pub fn is_expression(&self) -> bool {
        !looks_numeric(self.text.trim())
    }

    pub fn read(value: &Value) -> Result<Self> {
        Self::parse(&name_of(value))
    }

    pub fn whole(count: usize) -> Self {
        Self::of(Exact::from_count(count))
    }

    /// A decimal, unless the value has none or a short fraction is plainer.
    pub fn of(value: Exact) -> Self {
        let most = if has_short_fraction(&value) { SHORT_PLACES } else { 400 };
        let text = match (0..=most).find(|&places| has_places(&value, places)) {
            Some(places @ 1..) => {
                let (digits, places) = ((&value * power_of_ten(places)).trunc(), places as usize);
                let digits = format!("{digits:0width$}", width = places + 1);
                let (whole, decimals) = digits.split_at(digits.len() - places);
                format!("{whole}.{decimals}")
            }
            _ => value.to_string(),
        };
        Self { value, text }
    }

    /// Another value, in this one's style.
    fn changed_to(&self, value: Exact) -> Self {
        if value == self.value {
            self.clone()
        } else if self.text.ends_with('%') && has_places(&value, SHORT_PLACES) {
            Self { text: Self::of(&value * power_of_ten(2)).text + "%", value }
        } else {
            Self::of(value)
        }
    }

    /// An expression is not, since another value of a parameter would change it.
    pub fn is_zero(&self) -> bool {
        self.value.is_zero() && !self.is_expression()
    }

    /// A TOML number where the text is one, and otherwise a string.
    pub fn to_value(&self) -> Value {
        let number = self.text.parse().ok().filter(|value: &Value| value.is_integer() || value.is_float());
        number.unwrap_or_else(|| self.text.as_str().into())
    }
}

fn power_of_ten(exponent: i32) -> Exact {
    Exact::from_count(10).pow(exponent as isize)
}

fn has_places(value: &Exact, places: i32) -> bool {
    (value * power_of_ten(places)).is_int()
}

fn has_short_fraction(value: &Exact) -> bool {
    *value.denominator() <= SHORT_DENOMINATOR.into()
}

/// The exponent of a positive number's first digit.
fn magnitude(value: &Exact) -> i32 {
    (value.to_float().log10() + 1e-12).floor().max(-330.0) as i32
}

/// A small change to an entry.
#[derive(Clone, Copy, Debug)]
pub struct Nudge {
    /// Whether the value grows.
    pub up: bool,
    /// Whether a chance or a weight moves by a smaller step.
    pub fine: bool,
}

impl Nudge {
    /// By 0.05, or finely by 0.01.
    pub(super) fn chance(self, old: &Amount) -> Amount {
        let step = Exact::from_count(if self.fine { 1 } else { 5 }) * power_of_ten(-2);
        old.changed_to(self.moved(&old.value, &step, 2).min(Exact::one()))
    }

    /// By 1, or by the first digit of a smaller weight; finely, by a tenth of that.
    pub(super) fn weight(self, old: &Amount) -> Amount {
        let places = i32::from(self.fine) - if old.is_zero() { 0 } else { magnitude(&old.value).min(0) };
        old.changed_to(self.moved(&old.value, &power_of_ten(-places), places))
    }

    /// A value that is not a short decimal is first rounded to so many `places`.
    fn moved(self, value: &Exact, step: &Exact, places: i32) -> Exact {
        let start = match has_places(value, places.max(SHORT_PLACES)) {
            true => value.clone(),
            false => (value * power_of_ten(places)).round() * power_of_ten(-places),
        };
        if self.up { start + step } else { start.excess_over(step) }
    }
}

fn sum(entries: &[Entry]) -> Exact {
    Exact::total(entries.iter().map(|entry| entry.1.value.clone()))
}

pub fn is_over_one(entries: &[Entry]) -> bool {
    sum(entries) > Exact::one()
}

/// The entries of a row of `length` that change or are not 0, once the `others` are scaled to make a sum of
/// exactly 1 with those that are `kept`. If there are no others, what is left goes to the `spare` place, or
/// else to every other place equally.
pub fn rebalanced(
    mut others: Vec<Entry>,
    kept: Vec<Entry>,
    length: usize,
    spare: Option<usize>,
) -> Result<Vec<Entry>> {
    let rest = Exact::one() - sum(&kept);
    if others.is_empty() && !rest.is_zero() {
        let places = spare
            .map_or(0..length, |spare| spare..spare + 1)
            .filter(|&place| kept.iter().all(|entry| entry.0 != place));
        others = places.map(|place| (place, Amount::whole(0))).collect();
        if others.is_empty() {
            return Err(Problem::new("the only entry of a row must be 1"));
        }
    }
    let (places, amounts): (Vec<usize>, Vec<Amount>) = others.into_iter().unzip();
    Ok(places.into_iter().zip(scaled(&amounts, &rest)).chain(kept).collect())
}

/// Amounts in the same proportions that sum to `total`. Zeros alone share it equally.
pub fn scaled(amounts: &[Amount], total: &Exact) -> Vec<Amount> {
    let mut weights: Vec<Exact> = amounts.iter().map(|amount| amount.value.clone()).collect();
    if weights.iter().all(Zero::is_zero) {
        weights.fill(Exact::one());
    }
    let sum = Exact::total(weights.iter().cloned());
    let mut shares: Vec<Exact> = weights.iter().map(|weight| weight * total / &sum).collect();
    if !shares.iter().all(|share| has_short_fraction(share) || has_places(share, SHORT_PLACES)) {
        shares = rounded(&shares, total);
    }
    amounts.iter().zip(shares).map(|(amount, share)| amount.changed_to(share)).collect()
}

/// Each share to three significant digits. The largest makes up the `total`, so there are more digits
/// if that would move it by over a hundredth of itself.
fn rounded(shares: &[Exact], total: &Exact) -> Vec<Exact> {
    let Some(largest) = (0..shares.len()).max_by_key(|&place| &shares[place]) else { return Vec::new() };
    let to_digits = |digits: i32| {
        let round = |share: &Exact| {
            let unit = power_of_ten(if share.is_zero() { 0 } else { magnitude(share) + 1 - digits });
            (share / &unit).round() * unit
        };
        let mut rounded: Vec<Exact> = shares.iter().map(round).collect();
        let miss = total - Exact::total(rounded.iter().cloned());
        rounded[largest] += &miss;
        (miss.to_float().abs() <= shares[largest].to_float() / 100.0).then_some(rounded)
    };
    (3..10).find_map(to_digits).unwrap_or_else(|| shares.to_vec())
}
