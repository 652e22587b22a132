//! Binomial and Poisson probabilities that keep their digits for any size.
//!
//! Differences of log-gammas, which the libraries use, lose a digit for each digit of `n`. The saddle-point
//! form has no large terms to cancel (Loader, "Fast and accurate computation of binomial probabilities", 2000).

use std::f64::consts::TAU;

/// Up to this, factorials and binomial coefficients are exact as floats.
const SMALL: f64 = 18.0;

fn factorial(n: f64) -> f64 {
    (1..=n as u32).map(f64::from).product()
}

/// `ln n!` less Stirling's approximation to it.
fn stirling_error(n: f64) -> f64 {
    if n <= SMALL {
        return (factorial(n) * n.exp() / n.powf(n) / (TAU * n).sqrt()).ln();
    }
    let series = [1.0 / 12.0, 1.0 / 360.0, 1.0 / 1260.0, 1.0 / 1680.0, 1.0 / 1188.0];
    let inverse_square = (n * n).recip();
    series.iter().rev().fold(0.0, |rest, term| term - rest * inverse_square) / n
}

/// `x ln(x / mean) + mean - x`, by a series where those terms would cancel.
fn deviance(x: f64, mean: f64) -> f64 {
    let ratio = (x - mean) / (x + mean);
    if ratio.abs() >= 0.1 {
        return x * (x / mean).ln() + mean - x;
    }
    let square = ratio * ratio;
    let series = (1..10).rev().fold(0.0, |rest, j| (rest + 1.0 / f64::from(2 * j + 1)) * square);
    (x - mean) * ratio + 2.0 * x * ratio * series
}

/// For whole numbers `k <= n`, and a probability `p`.
pub fn binomial(k: f64, n: f64, p: f64) -> f64 {
    if n <= SMALL || k == n || p == 0.0 || p == 1.0 {
        let ways = if n <= SMALL { factorial(n) / factorial(k) / factorial(n - k) } else { 1.0 };
        return ways * p.powf(k) * (1.0 - p).powf(n - k);
    }
    if k == 0.0 {
        return (n * (-p).ln_1p()).exp();
    }
    let errors = stirling_error(n) - stirling_error(k) - stirling_error(n - k);
    let exponent = errors - deviance(k, n * p) - deviance(n - k, n * (1.0 - p));
    exponent.exp() * (n / (TAU * k * (n - k))).sqrt()
}

/// For a whole number `k`, and a `mean` that is not negative.
pub fn poisson(k: f64, mean: f64) -> f64 {
    match k {
        0.0 => (-mean).exp(),
        _ => (-stirling_error(k) - deviance(k, mean)).exp() / (TAU * k).sqrt(),
    }
}
