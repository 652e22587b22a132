//! Observations that are numbers on a scale, and not names.

use crate::chain::Names;
use crate::formats::is_fractional;
use crate::problem::{Problem, Result};

/// A decimal may have a point or a comma.
#[inline]
pub fn value(name: &str) -> Option<f64> {
    let parsed = fast_float2::parse::<f64, _>(name)
        .ok()
        .or_else(|| name.replace(',', ".").replace('−', "-").parse().ok());
    parsed.filter(|value| value.abs() < 1e100)
}

pub fn not_a_number(name: &str) -> Problem {
    Problem::new(format!("`{name}` is not a number, as a measurement must be"))
}

/// If all the items are numbers, the first that has decimals.
pub fn first_measurement(names: &Names) -> Option<String> {
    let first = names
        .iter()
        .all(|name| value(&name).is_some())
        .then(|| names.iter().find(|name| is_fractional(name)));
    Some(first??.into_owned())
}

/// The value of each item.
pub fn measurements(names: &Names) -> Result<Vec<f64>> {
    // Beside `950` or `3.5`, the comma of `1,200` may only mark the thousands.
    let decimals = |name: &str| name.split_once(',').map(|(_, rest)| rest.len());
    let is_plain = |name: &str| !name.contains(',') && (name.len() > 2 || name.contains('.'));
    if let Some(name) = names.those_with(|text| text.contains(',')).next()
        && names.iter().all(|name| decimals(&name).is_none_or(|length| length == 3))
        && names.iter().any(|name| is_plain(&name))
    {
        let problem = Problem::new(format!("the comma of `{name}` may mark decimals or thousands"));
        return Err(problem.help("save the numbers with a decimal point, and no mark between thousands"));
    }
    names.iter().map(|name| value(&name).ok_or_else(|| not_a_number(&name))).collect()
}
