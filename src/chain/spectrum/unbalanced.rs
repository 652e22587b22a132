//! The eigenvalues of a class without detailed balance, which rounding alone can move by a tenth.
//!
//! That happens in long chains with a drift, and where 0 is an eigenvalue many times over. So zeros are
//! taken out exactly, the rest is solved twice, once with noise far above rounding's, and only the digits
//! of the slowest decay that both solves share are kept. If they share too few, the drift is scaled away
//! (Osborne, 1960), and both are tried again.

use std::collections::HashMap;

use faer::linalg::solvers::Solve;
use faer::{Col, Mat, c64};

use super::{Part, sort};
use crate::chain::threads::both;
use crate::chain::{Adjacency, Arcs, State};
use crate::clock::{Draws, Purpose};
use crate::progress::{Progress, Unsolved};

const NOISE: f64 = 1e-13;
/// A doubt below the first is out of sight, and one above the second leaves no useful digit.
const SLIGHT_DOUBT: f64 = 1e-10;
const GREATEST_DOUBT: f64 = 1e-4;
const MOST_SCALINGS: usize = 40;
const LARGE_BLOCK: usize = 100;

/// The first `on_circle` of them, by modulus, are known to lie on the unit circle.
pub(super) fn eigenvalues(block: Mat<f64>, on_circle: usize, progress: &Progress) -> Result<Part, Unsolved> {
    let size = block.nrows();
    let mut block = without_twins(&without_twins(&block).transpose().to_owned());
    let (mut values, mut doubt) = solve_twice(&block, on_circle)?;
    if doubt > SLIGHT_DOUBT {
        level(&mut block, progress)?;
        let levelled = solve_twice(&block, on_circle)?;
        if levelled.1 < doubt {
            (values, doubt) = levelled;
        }
    }
    let doubtful_modulus =
        values.get(on_circle).filter(|_| doubt > GREATEST_DOUBT).map(|value| value.norm() + doubt);
    if (SLIGHT_DOUBT..=GREATEST_DOUBT).contains(&doubt) {
        let scale = 10f64.powf((-doubt.log10()).floor());
        let round = |part: f64| (part * scale).round() / scale;
        values
            .iter_mut()
            .skip(on_circle)
            .for_each(|value| *value = c64::new(round(value.re), round(value.im)));
    }
    values.resize(size, c64::ZERO);
    Ok(Part { values, doubtful_modulus })
}

/// The eigenvalues by falling modulus, and how far noise moves the first modulus after those `on_circle`.
fn solve_twice(block: &Mat<f64>, on_circle: usize) -> Result<(Vec<c64>, f64), Unsolved> {
    let mut stream = Draws::new(0, 0, Purpose::Method).stream(0);
    let noisy = Mat::from_fn(block.nrows(), block.ncols(), |i, j| {
        block[(i, j)] + NOISE * (stream.draw().value() - 0.5)
    });
    let solve = |matrix: &Mat<f64>| {
        let mut values = matrix.eigenvalues().map_err(|_| Unsolved::NotConverged)?;
        sort(&mut values);
        Ok((values.get(on_circle).map_or(0.0, |value| value.norm()), values))
    };
    let (plain, moved) = both(block.nrows() > LARGE_BLOCK, || solve(block), || solve(&noisy));
    let ((decay, values), (other, _)) = (plain?, moved?);
    Ok((values, (decay - other).abs()))
}

/// Merges states with equal rows, for as long as there are any. Each merger takes out one eigenvalue of 0.
fn without_twins(block: &Mat<f64>) -> Mat<f64> {
    let (states, mut rows) = (State::all(block.nrows()), Adjacency::default());
    for from in states.clone() {
        rows.push_row(states.clone().map(|to| (to, block[(from.index(), to.index())])));
    }
    while let Some(merged) = with_twins_merged(&rows) {
        rows = merged;
    }
    let mut reduced = Mat::zeros(rows.len(), rows.len());
    rows.arcs().for_each(|(from, to, chance)| reduced[(from.index(), to.index())] = chance);
    reduced
}

/// `None` if no two rows are equal. Merging their columns too can make more rows equal.
fn with_twins_merged(rows: &Adjacency) -> Option<Adjacency> {
    let (mut groups, mut kept) = (HashMap::new(), Vec::new());
    let group = |state| {
        let row: Vec<_> = rows.row(state).map(|(to, chance)| (to, chance.to_bits())).collect();
        *groups.entry(row).or_insert_with(|| {
            kept.push(state);
            State::new(kept.len() - 1)
        })
    };
    let places: Vec<State> = State::all(rows.len()).map(group).collect();
    let place = |state: State| places[state.index()];
    let arcs = kept
        .iter()
        .flat_map(|&from| rows.row(from).map(move |(to, chance)| (place(from), place(to), chance)));
    (kept.len() < rows.len()).then(|| arcs.collect::<Arcs>().into_rows(kept.len()))
}

/// Scales rows down and their columns up alike, which keeps the eigenvalues, until each row sums to what its
/// column does. That makes the sum of all entries least, which Newton's method finds in a few steps.
fn level(block: &mut Mat<f64>, progress: &Progress) -> Result<(), Unsolved> {
    let size = block.nrows();
    let links: Vec<_> = (0..size)
        .flat_map(|j| (0..size).map(move |i| (i, j)))
        .filter(|&(i, j)| i != j && block[(i, j)] > 0.0)
        .collect();
    for _ in 0..MOST_SCALINGS {
        progress.check()?;
        let (mut curvature, mut excess) = (Mat::<f64>::zeros(size, size), Col::<f64>::zeros(size));
        for &(i, j) in &links {
            for (own, other, sign) in [(i, j, 1.0), (j, i, -1.0)] {
                curvature[(own, own)] += block[(i, j)] * (1.0 + 1e-12);
                curvature[(own, other)] -= block[(i, j)];
                excess[own] += sign * block[(i, j)];
            }
        }
        let logs = curvature.partial_piv_lu().solve(&excess);
        let steepest = links.iter().map(|&(i, j)| (logs[j] - logs[i]).abs()).fold(0.0, f64::max);
        if steepest * (size as f64) < 0.1 || !logs.iter().all(|log| log.is_finite()) {
            break;
        }
        links.iter().for_each(|&(i, j)| block[(i, j)] *= ((logs[j] - logs[i]) / steepest.max(1.0)).exp());
    }
    Ok(())
}
