//! Means with their errors, and tests of the difference between two.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::{Data, OrderStatistics, RankTieBreaker, Statistics};

/// A running mean and variance (Welford, 1962).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    pub count: usize,
    mean: f64,
    squares: f64,
}

impl Spread {
    /// Of those of some values that are known.
    pub fn of(values: impl IntoIterator<Item = Option<f64>>) -> Self {
        let mut spread = Self::default();
        values.into_iter().for_each(|value| spread.add(value));
        spread
    }

    pub fn add(&mut self, value: Option<f64>) {
        let Some(value) = value else { return };
        let before = value - self.mean;
        self.count += 1;
        self.mean += before / self.count as f64;
        self.squares += before * (value - self.mean);
    }

    pub fn mean(self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The sample standard deviation.
    pub fn deviation(self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }

    /// The standard error of the mean.
    pub fn error(self) -> Option<f64> {
        Some(self.deviation()? / (self.count as f64).sqrt())
    }
}

/// Welch's (1947) test of two means, whose variances may differ.
#[derive(Clone, Copy, Debug)]
pub struct Welch {
    /// The first mean less the second.
    pub difference: f64,
    pub t: f64,
    pub degrees_of_freedom: f64,
    /// Two-sided.
    pub p: f64,
}

impl Welch {
    /// `None` unless each has two values, and some of them differ.
    pub fn of(one: Spread, other: Spread) -> Option<Self> {
        let (a, b, difference) = (one.error()?.powi(2), other.error()?.powi(2), one.mean - other.mean);
        let degrees_of_freedom =
            (a + b).powi(2) / (a * a / (one.count - 1) as f64 + b * b / (other.count - 1) as f64);
        let (t, null) = (difference / (a + b).sqrt(), StudentsT::new(0.0, 1.0, degrees_of_freedom).ok()?);
        Some(Self { difference, t, degrees_of_freedom, p: 2.0 * null.sf(t.abs()) })
    }
}

/// Spearman's correlation, in which ties share their mean rank. `None` if either side is all one value.
pub fn rank_correlation(one: Vec<f64>, other: Vec<f64>) -> Option<f64> {
    let [one, other] = [one, other].map(|values| Data::new(values).ranks(RankTieBreaker::Average));
    let scale = (&one).std_dev() * (&other).std_dev();
    (scale > 0.0).then(|| one.covariance(other) / scale)
}
