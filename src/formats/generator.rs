//! The check that makes a square of numbers a generator: rates, with minus each row's total on its diagonal.

use super::tidy_sum;
use crate::problem::Problem;

/// No rounding excuses a diagonal that misses by a larger share.
const MOST_SLACK: f64 = 0.05;

/// `slack` is what the rounding of the row's numbers could explain.
pub fn check_diagonal(name: &str, diagonal: f64, total: f64, slack: f64) -> Result<(), Problem> {
    if (diagonal + total).abs() <= 1e-9 * total + slack.min(MOST_SLACK * total) {
        return Ok(());
    }
    let problem = Problem::new(format!("the row for `{name}` sums to {}, not 0", tidy_sum(diagonal + total)));
    Err(problem.help(format!("its diagonal is minus the sum of its rates: {}", tidy_sum(0.0 - total))))
}
