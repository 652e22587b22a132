//! Numbers as people read them.

use crate::scenario::TypedNumber;
/// A smaller distance is lost in rounding.
pub const SMALLEST_DISTANCE: f64 = 1e-12;

/// `1,234,567`. Four digits stand without a comma.
pub fn grouped(number: u64) -> String {
    let mut text = number.to_string();
    if number >= 10_000 {
        (1..text.len()).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
    }
    text
}

/// A count that may be too large for a whole number: `2926`, `134,217,728`, `1.15e18`.
pub fn count(value: f64) -> String {
    if value < 1e9 { grouped(value.round() as u64) } else { tidy(value, 3) }
}

/// `digits` significant digits, in scientific form where that is shorter to read.
pub fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 || !value.is_finite() {
        return format!("{}", value.abs());
    }
    let scientific = format!("{value:.*e}", digits - 1);
    let exponent: i32 = scientific.rsplit('e').next().and_then(|exponent| exponent.parse().ok()).unwrap_or(0);
    match exponent {
        -3..9 => format!("{value:.*}", (digits as i32 - 1 - exponent).max(0) as usize),
        _ => scientific,
    }
}

/// As [`significant`], without zeros at the end.
pub fn tidy(value: f64, digits: usize) -> String {
    let text = significant(value, digits);
    let (number, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let number =
        if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number };
    format!("{number}{exponent}")
}

/// A positive number with only the digits that are certain despite its `error`, and at most ten. If no
/// digit is certain, a bound on the number.
pub fn known_digits(value: f64, error: f64) -> String {
    let digits = value.log10().floor() - (2.0 * error).log10().ceil() + 1.0;
    match digits {
        _ if error == 0.0 => tidy(value, 10),
        1.0.. => tidy(value, digits.min(10.0) as usize),
        _ => format!("<1e{}", (value + error).log10().ceil()),
    }
}

/// A share that is too small for a float, and the mean steps between visits to its state.
pub const TINY_SHARE: &str = "<1e-307";
pub const HUGE_RETURN_TIME: &str = ">1e307";

/// A probability in a column, five characters wide. A tiny one is never shown as 0.
pub fn share(value: f64) -> String {
    match value {
        ..=0.0 | 0.0005.. => format!("{:.3}", value.abs()),
        ..1e-99 => "1e-99".to_owned(),
        _ => format!("{value:5.0e}"),
    }
}

/// How to write a column of shares. Where all are below 0.01, the leading zero gives way to a digit.
pub fn for_shares(column: impl Iterator<Item = f64>) -> fn(f64) -> String {
    let fine = |value: f64| match value {
        0.0 | 0.00005.. => format!("{value:.4}").split_off(1),
        _ => share(value),
    };
    if column.fold(0.0, f64::max) < 0.01 { fine } else { share }
}

/// A transition probability, as briefly as is exact: `0.65`, `1/3`.
pub fn chance(value: f64) -> String {
    let is_whole = |scale: f64| (value * scale - (value * scale).round()).abs() < 1e-9 && value * scale > 0.5;
    if is_whole(100.0) || value == 0.0 {
        return format!("{value:.2}");
    }
    match (3..=20).map(f64::from).find(|&parts| is_whole(parts)) {
        Some(parts) => format!("{:.0}/{parts}", value * parts),
        None if value > 0.9995 => ">0.999".to_owned(),
        None => significant(value, if value < 0.1 { 2 } else { 3 }),
    }
}

pub fn distance(value: f64) -> String {
    match value {
        ..SMALLEST_DISTANCE => "<1e-12".to_owned(),
        ..0.001 => format!("{value:.1e}"),
        _ => format!("{value:.3}"),
    }
}

/// A short label for an axis: `0.01`, `1e-6`, `250`, `20k`, `5M`.
pub fn brief(value: f64) -> String {
    match value {
        1e12.. => tidy(value, 3),
        1e9.. => format!("{}G", tidy(value / 1e9, 3)),
        1e6.. => format!("{}M", tidy(value / 1e6, 3)),
        1e4.. => format!("{}k", tidy(value / 1e3, 3)),
        _ => tidy(value, 4),
    }
}

/// The ASCII character on the key that types `letter` through a Japanese input method.
pub fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        '\u{3000}' => ' ',
        '。' => '.',
        '、' => ',',
        '・' => '/',
        'ー' => '-',
        _ => letter,
    }
}

pub fn narrowed(text: &str) -> String {
    text.trim().chars().map(narrow).collect()
}

/// A typed number with a point for its decimal comma. `None` for one like `1,500`, which could be either.
pub fn with_decimal_point(text: &str) -> Option<String> {
    let text = narrowed(text);
    // In a function's brackets, a comma is between arguments.
    if text.contains('(') && text.contains(|letter: char| letter.is_alphabetic() && letter != 'e') {
        return Some(text);
    }
    let is_grouped = text.split_once(',').is_some_and(|(whole, rest)| {
        !whole.trim_start_matches(['-', '0']).is_empty()
            && rest.len() == 3
            && rest.bytes().all(|byte| byte.is_ascii_digit())
    });
    (!is_grouped).then(|| text.replace(',', "."))
}

/// A step within the clock's limit, written as `1000000`, `1,000,000` or `1e6`.
pub fn parse_step(text: &str) -> Option<u64> {
    let value: f64 = narrowed(text).replace([',', '_', ' '], "").parse().ok()?;
    (value.fract() == 0.0 && (0.0..=crate::limits::STEPS as f64).contains(&value)).then_some(value as u64)
}

/// A student's answer, as a number.
pub fn typed_number(typed: &str) -> Option<TypedNumber> {
    TypedNumber::parse(&with_decimal_point(typed)?).ok()
}
