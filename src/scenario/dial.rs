//! The values that a parameter stops at when it is turned.

use crate::chain::{Exact, Weight, simplest_fraction};

/// A parameter that can be turned. It stops every `by` from `from` to `to`, and at its written value.
#[derive(Clone, Debug, PartialEq)]
pub struct Dial {
    /// The parameter's name.
    pub name: String,
    /// Whether its author gave any of `from`, `to` and `by`.
    pub is_given: bool,
    pub(super) from: Option<f64>,
    pub(super) to: Option<f64>,
    pub(super) by: f64,
    pub(super) written: f64,
}

impl Dial {
    /// The dial of a number that is `written` so, with what its author gave. A count turns by 1, or by its
    /// second digit; a probability by 0.05, or by its first digit if it is small.
    pub(super) fn new(name: &str, written: f64, is_count: bool, [from, to, by]: [Option<f64>; 3]) -> Self {
        let digit = |place: i32| 10f64.powi((written.abs().log10() + 1e-12).floor() as i32 - place);
        let is_count = is_count && !(from == Some(0.0) && to == Some(1.0));
        let is_chance = !is_count && (0.0..=1.0).contains(&written);
        let usual = match written.abs() {
            ..100.0 if is_count => 1.0,
            0.0 => 0.05,
            ..0.1 => digit(0),
            ..=1.0 => 0.05,
            _ => digit(1),
        };
        Self {
            name: name.to_owned(),
            is_given: from.or(to).or(by).is_some(),
            from: from.or((written >= 0.0).then_some(0.0)),
            to: to.or((is_chance && by.is_none_or(|by| by < 1.0)).then_some(1.0)),
            by: by.unwrap_or(usual),
            written,
        }
    }

    /// The next stop after `value`, as text that is read exactly. `None` at the dial's end.
    pub fn next(&self, value: f64, up: bool) -> Option<String> {
        let (value, by) = (simplest_fraction(value), simplest_fraction(self.by));
        let origin = simplest_fraction(self.from.unwrap_or(0.0));
        let steps = (&value - &origin) / &by;
        let regular = origin + by * Exact::from(if up { steps.floor() + 1 } else { steps.ceil() - 1 });
        let ends = self.from.unwrap_or(f64::MIN)..=self.to.unwrap_or(f64::MAX);
        let stops = [self.from, self.to, Some(self.written)].into_iter().flatten().map(simplest_fraction);
        let stops = stops.chain(ends.contains(&regular.to_float()).then_some(regular));
        let stop = if up {
            stops.filter(|stop| *stop > value).min()
        } else {
            stops.filter(|stop| *stop < value).max()
        }?;
        let decimal = stop.to_float().to_string();
        Some(if decimal.len() <= 12 { decimal } else { stop.to_string() })
    }
}
