//! Names and numbers as a scenario file has them.

use crate::chain::{Names, State};

pub fn matrix(rows: impl Iterator<Item = String>) -> String {
    format!("[\n  {},\n]", rows.collect::<Vec<_>>().join(",\n  "))
}

pub fn number_list(values: impl IntoIterator<Item = f64>) -> String {
    format!("[{}]", values.into_iter().map(number).collect::<Vec<_>>().join(", "))
}

pub fn quoted(text: &str) -> String {
    // One line, with escapes: the only form that is also a valid key.
    toml_writer::ToTomlValue::to_toml_value(&toml_writer::TomlStringBuilder::new(text).as_basic())
}

pub fn name_list(names: &Names, states: impl Iterator<Item = State>) -> String {
    format!("[{}]", states.map(|state| quoted(&names.name(state))).collect::<Vec<_>>().join(", "))
}

pub fn chances(names: &Names, row: impl Iterator<Item = (State, f64)>) -> String {
    let entries = row.map(|(state, chance)| format!("{} = {}", quoted(&names.name(state)), number(chance)));
    format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
}

/// A float that is a simple fraction is written as one, so that `--exact` finds it again.
pub fn number(value: f64) -> String {
    let decimal = format!("{value:?}");
    let is_exact = |parts: &f64| (value * parts).round() / parts == value;
    let is_long = decimal.len() > 12 && value < 1e6;
    match denominators(value).take_while(|&parts| is_long && parts <= 1_000.0).find(is_exact) {
        Some(parts) => format!("\"{}/{parts}\"", (value * parts).round()),
        None => decimal.trim_end_matches(".0").to_owned(),
    }
}

/// The denominators of the convergents of a continued fraction, which never end and soon grow. A fraction
/// within `1 / 2q²` of `value`, where `q` is its denominator, is among the convergents (Legendre).
fn denominators(value: f64) -> impl Iterator<Item = f64> {
    let next = |&(before, latest, rest): &(f64, f64, f64)| {
        let inverse = rest.recip();
        Some((latest, before + inverse.floor() * latest, inverse.fract()))
    };
    std::iter::successors(Some((0.0, 1.0, value.fract())), next).map(|(_, denominator, _)| denominator)
}
