//! Whether some sequences need a memory, a longer one, or a chain for each group (Anderson and Goodman, 1957).
//!
//! Each test asks whether the next item is independent of something, within each of some strata. Its statistic is
//! the likelihood ratio `G = 2 Σ N ln(N / E)`, which is then about chi-squared.

use std::collections::BTreeMap;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::counting::{Tuples, Windows};
use crate::models::text::Token;

/// Cochran's (1954) rule: chi-squared is a fair guide if at most a fifth of the expected counts are below 5.
const LEAST_EXPECTED: f64 = 5.0;

/// A likelihood-ratio test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    /// The statistic.
    pub g: f64,
    /// A stratum has (rows seen - 1)(columns seen - 1). It is at least 1.
    pub degrees_of_freedom: u64,
    /// The chance of so large a statistic if there is no dependence.
    pub p: f64,
    /// Whether the counts are large enough for `p` to be trusted.
    pub is_reliable: bool,
}

/// How well one order explains the observations that every order is scored on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrderScore {
    /// How many items the next one depends on.
    pub order: usize,
    /// At the likeliest chances.
    pub log_likelihood: f64,
    /// The chances that are free.
    pub parameters: f64,
    /// Akaike's criterion. Lower is better.
    pub aic: f64,
    /// The Bayesian criterion, which asks more of each parameter.
    pub bic: f64,
}

impl Windows {
    /// Whether the observations were too varied to keep the counts of one order more than the fit's.
    pub fn is_shortened(&self) -> bool {
        !self.are_whole
    }

    /// Order 1 against order 0. Each test is `None` if nothing varies enough to test.
    pub fn independence(&self) -> Option<Test> {
        test(&self.select(&self.last(2)))
    }

    /// Order 2 against order 1.
    pub fn markov(&self) -> Option<Test> {
        let [before, middle, next] = self.last(3)[..] else { return None };
        (self.are_whole || self.order > 1).then(|| test(&self.select(&[middle, before, next])))?
    }

    /// A chain for each group against one for all.
    pub fn homogeneity(&self) -> Option<Test> {
        let mut columns = self.last(self.order + 1);
        columns.insert(self.order, Self::GROUP);
        test(&self.select(&columns))
    }

    /// From order 0 to one more than the fit's, on the observations that have that many before them.
    pub fn orders(&self, items: usize) -> Vec<OrderScore> {
        let longest = self.order + 2;
        let Some(scored) = self.are_whole.then(|| self.select(&self.last(longest))) else {
            return Vec::new();
        };
        let score = |order: usize| {
            let steps = scored.select(&Vec::from_iter(longest - order - 1..longest));
            let log_likelihood =
                steps.runs(1).iter().map(|row| spread(row.iter().map(|step| step.1))).sum::<f64>();
            let parameters = (items as f64).powi(order as i32) * (items as f64 - 1.0);
            let penalized = |penalty: f64| penalty * parameters - 2.0 * log_likelihood;
            OrderScore {
                order,
                log_likelihood,
                parameters,
                aic: penalized(2.0),
                bic: penalized(scored.total().ln()),
            }
        };
        (0..longest).filter(|_| scored.total() > 0.0).map(score).collect()
    }
}

/// `Σ N ln(N / total)`: the log likelihood of some counts at their own shares.
fn spread(counts: impl Iterator<Item = f64> + Clone) -> f64 {
    let total: f64 = counts.clone().sum();
    counts.map(|count| count * (count / total).ln()).sum()
}

/// The last two columns are a table's row and column, and those before them say which table.
fn test(tuples: &Tuples) -> Option<Test> {
    let (mut g, mut degrees_of_freedom, mut cells, mut small_cells) = (0.0, 0, 0, 0);
    for table in tuples.runs(2) {
        let [rows, columns] = [2, 1].map(|back| margin(&table, back));
        if rows.len() < 2 || columns.len() < 2 {
            continue;
        }
        let total: f64 = rows.values().sum();
        let expected = |cell: &[Token]| rows[&cell[cell.len() - 2]] * columns[&cell[cell.len() - 1]] / total;
        g += table.iter().map(|&(cell, count)| 2.0 * count * (count / expected(cell)).ln()).sum::<f64>();
        degrees_of_freedom += (rows.len() as u64 - 1) * (columns.len() as u64 - 1);
        let mut sizes = Vec::from_iter(columns.values().copied());
        sizes.sort_by(f64::total_cmp);
        cells += rows.len() * sizes.len();
        small_cells += rows
            .values()
            .map(|row| sizes.partition_point(|size| row * size < LEAST_EXPECTED * total))
            .sum::<usize>();
    }
    let (g, null) = (f64::max(g, 0.0), ChiSquared::new(degrees_of_freedom as f64).ok()?);
    Some(Test { g, degrees_of_freedom, p: null.sf(g), is_reliable: 5 * small_cells <= cells })
}

/// The total for each token that is so far `back` from the end of a tuple.
fn margin(table: &[(&[Token], f64)], back: usize) -> BTreeMap<Token, f64> {
    let mut totals = BTreeMap::new();
    table.iter().for_each(|(cell, count)| *totals.entry(cell[cell.len() - back]).or_default() += count);
    totals
}
