//! Showing a small chain's answers as the fractions that a student would work out.

use std::sync::Arc;

use crate::chain::{Chain, Exact, Scalar};
use crate::progress::{Progress, Unsolved};
use crate::scenario::Scenario;
use crate::sim::{Derived, Jobs, solving_cost};
use crate::tui::chain_context::RefreshContext;
use crate::words::numbers;

/// Larger chains seldom have short fractions.
const MOST_STATES: usize = 40;
const LONGEST_FRACTION: usize = 7;

/// Asks for what `solve` finds on the chain in fractions, if the chain is small.
pub fn demand<T: Send + 'static, Key: PartialEq>(
    answer: &mut Derived<T, Key>,
    key: Key,
    context: &RefreshContext,
    jobs: &mut Jobs,
    solve: impl FnOnce(&Chain<Exact>, &Progress) -> Result<T, Unsolved> + Send + 'static,
) {
    let (chain, scenario) = (Arc::clone(context.lanes.chain()), context.scenario.clone());
    if chain.len() > MOST_STATES {
        return;
    }
    answer.demand(key, 2_000.0 * solving_cost(&chain), jobs, move |progress| {
        let exact = Scenario::<Exact>::load(scenario.source.clone(), scenario.options.clone()).ok();
        let exact = exact.and_then(|exact| Some(exact.finite().ok()?.chain.clone()));
        // A data file may have changed on disk since the screen read it.
        solve(
            &*exact
                .filter(|exact| exact.names().iter().eq(chain.names().iter()))
                .ok_or(Unsolved::TooCostly)?,
            progress,
        )
    });
}

pub fn spelled(value: &impl Scalar) -> String {
    value.as_exact().map_or_else(|| numbers::tidy(value.to_float(), 4), Exact::to_string)
}

/// Puts the `exact` text in each column of a table so wide, if all its fractions are short.
pub fn prefer(rows: &mut [Vec<String>], exact: &[Vec<String>], width: u16) {
    let longest = LONGEST_FRACTION.max(usize::from(width) / 7);
    let columns = if exact.first().map(Vec::len) == rows.first().map(Vec::len) {
        rows.first().map_or(0, Vec::len)
    } else {
        0
    };
    for column in (0..columns).filter(|&column| exact.iter().all(|row| row[column].len() <= longest)) {
        rows.iter_mut().zip(exact).for_each(|(row, exact)| row[column].clone_from(&exact[column]));
    }
}
