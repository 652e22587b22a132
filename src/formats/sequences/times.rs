//! The times of a long table: reading them, and finding the gaps between them.

use jiff::Timestamp;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::formats::Gaps;
use crate::formats::table::Row;
use crate::problem::{Problem, Result};

const DAY: f64 = 86_400.0;
/// A wait of at least so many usual spacings is a gap.
const GAP: f64 = 1.5;
/// The usual spacing is found among this many.
const SAMPLE: usize = 10_000;

/// Whether a cell is an ISO date, perhaps with a time of day: `2024-01-31`, `2024-01` or `2024/01/31 09:30`.
pub fn is_date(cell: &str) -> bool {
    matches!(cell.as_bytes().get(4), Some(b'-' | b'/')) && seconds(cell).is_some()
}

/// Since 1970. A time with no zone is taken as UTC, which keeps its order and its spacings.
fn seconds(date: &str) -> Option<f64> {
    let tidied;
    let mut date = date.strip_suffix(" UTC").unwrap_or(date);
    if date.len() == 7 || date.contains('/') {
        tidied = date.replace('/', "-") + if date.len() == 7 { "-01" } else { "" };
        date = &tidied;
    }
    let pieces = Pieces::parse(date).ok()?;
    let civil = pieces.date().to_datetime(pieces.time().unwrap_or_default());
    Some(
        pieces
            .to_numeric_offset()
            .unwrap_or(Offset::UTC)
            .to_timestamp(civil)
            .ok()?
            .as_duration()
            .as_secs_f64(),
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Numbers,
    Dates,
}

impl Scale {
    /// By a column's `name` and its first cell. Under `date`, `20240131` is one.
    pub fn of(name: &str, cell: &str) -> Self {
        let is_compact = name.eq_ignore_ascii_case("date") && cell.len() == 8 && seconds(cell).is_some();
        if is_date(cell) || is_compact { Self::Dates } else { Self::Numbers }
    }

    #[inline]
    pub fn read(self, row: &Row, column: usize) -> Result<f64> {
        let cell = row.cell(column);
        let number = || match cell.parse::<i64>() {
            Ok(whole) => Some(whole as f64),
            Err(_) => {
                let (sign, digits) = cell.strip_prefix('-').map_or((1.0, cell), |digits| (-1.0, digits));
                Some(sign * row.parse::<f64>(digits).ok().filter(|_| !cell.contains(['/', '%']))?.value)
            }
        };
        if self == Self::Dates { seconds(cell) } else { number() }.ok_or_else(|| unread(row, column, self))
    }
}

#[cold]
fn unread(row: &Row, column: usize, scale: Scale) -> Problem {
    let message = match (row.cell(column), scale) {
        ("", _) => "this row has no time".to_owned(),
        (cell, Scale::Dates) => format!("`{cell}` is not a date such as 2024-01-31, as the first time is"),
        (cell, Scale::Numbers) => {
            format!("`{cell}` is not a time: that is a number, or a date such as 2024-01-31")
        }
    };
    row.blame(
        column,
        Problem::new(message).advise(
            "if the rows are in order and have no gaps, add {}",
            "columns",
            "time=none",
        ),
    )
}

/// Counts dates in months if they share a day of the month, or are all month ends, since months are uneven.
pub fn count_in_months(times: &mut [f64]) {
    let date =
        |time: f64| Timestamp::from_second(time as i64).ok().map(|time| Offset::UTC.to_datetime(time).date());
    let Some(&first) = times.first() else { return };
    let day = date(first).map(|date| date.day());
    let all = |test: &dyn Fn(jiff::civil::Date) -> bool| {
        times.iter().all(|&time| (time - first) % DAY == 0.0 && date(time).is_some_and(test))
    };
    if all(&|date| Some(date.day()) == day) || all(&|date| date == date.last_of_month()) {
        for time in times {
            *time = date(*time).map_or(0.0, |date| 12.0 * f64::from(date.year()) + f64::from(date.month()));
        }
    }
}

/// The spacing that over three quarters of them have; or under [`Gaps::Break`], the commonest.
pub fn usual_spacing(
    spacings: impl Iterator<Item = f64> + Clone,
    count: usize,
    gaps: Option<Gaps>,
) -> Option<f64> {
    let mut sample: Vec<f64> =
        spacings.clone().step_by(count / SAMPLE + 1).filter(|&spacing| spacing > 0.0).collect();
    sample.sort_by(f64::total_cmp);
    let usual = sample.chunk_by(are_equal).rev().max_by_key(|equal| equal.len())?[0];
    match gaps {
        Some(Gaps::Ignore) => None,
        Some(Gaps::Break) => Some(usual),
        None => {
            (4 * spacings.filter(|spacing| are_equal(spacing, &usual)).count() > 3 * count).then_some(usual)
        }
    }
}

/// Decimal times do not subtract exactly.
#[inline]
pub fn are_equal(one: &f64, other: &f64) -> bool {
    (one - other).abs() <= 1e-4 * other
}

#[inline]
pub fn is_gap(spacing: f64, usual: f64) -> bool {
    spacing >= GAP * usual * (1.0 - 1e-9)
}
