//! One block of subtraction-free elimination on a dense front.
//!
//! A front has a row and a column for each of its nodes, and a last column for the exits. Its
//! diagonal collects returns to the same node, which never matter and are never read.

use std::ops::Range;

use nalgebra::{DMatrix, DMatrixViewMut};
use rayon::prelude::*;

use crate::chain::Weight;

/// Columns to a parallel task. It is fixed, so that rounding does not depend on the thread count.
const STRIP: usize = 128;

/// What is kept of some eliminated nodes. "Later" nodes are those after them in the front.
pub struct Block<W> {
    /// `(I - Q)⁻¹` within the block: the mean visits to each node from each, before leaving it.
    pub visits: DMatrix<W>,
    /// From each later node into each of the block.
    pub inward: DMatrix<W>,
    /// From each node of the block, the chance of coming out at each later node, or at an exit.
    pub onward: DMatrix<W>,
}

/// Removes `pivots` from the front, and sends the later nodes' steps through them on to where they lead.
pub fn eliminate<W: Weight>(front: &mut DMatrix<W>, pivots: Range<usize>) -> Block<W> {
    let (size, start, count, end) = (front.nrows(), pivots.start, pivots.len(), pivots.end);
    let leaving = front.view((start, end), (count, size + 1 - end));
    let mut exits = vec![W::zero(); count];
    for column in leaving.column_iter() {
        add_scaled(&mut exits, column.as_slice(), &W::one());
    }
    let visits = invert(front.view((start, start), (count, count)).into_owned(), exits);
    let onward = &visits * leaving;
    let inward = front.view((end, start), (size - end, count)).into_owned();

    let update = |(strip, columns): (usize, &mut [W])| {
        let width = columns.len() / size;
        let mut columns = DMatrixViewMut::from_slice(columns, size, width);
        let onward = onward.columns(strip * STRIP, width);
        columns.rows_mut(end, size - end).gemm(W::one(), &inward, &onward, W::one());
    };
    let later_columns = &mut front.as_mut_slice()[end * size..];
    match size - end {
        0 => {}
        1..=STRIP => later_columns.chunks_mut(STRIP * size).enumerate().for_each(update),
        _ => later_columns.par_chunks_mut(STRIP * size).enumerate().for_each(update),
    }
    Block { visits, inward, onward }
}

/// Gauss-Jordan in place: each column of `Q`, once eliminated, becomes that column of `(I - Q)⁻¹`.
fn invert<W: Weight>(mut matrix: DMatrix<W>, mut exits: Vec<W>) -> DMatrix<W> {
    let count = exits.len();
    let mut into_pivot = Vec::with_capacity(count);
    for pivot in 0..count {
        let ways_out = (pivot + 1..count).map(|later| matrix[(pivot, later)].clone());
        let stay = W::one() / (W::total(ways_out) + exits[pivot].clone());
        into_pivot.clear();
        into_pivot.extend(matrix.column(pivot).iter().cloned());
        matrix.column_mut(pivot).fill(W::zero());
        matrix[(pivot, pivot)] = W::one();
        for column in matrix.as_mut_slice().chunks_mut(count).chain([&mut exits[..]]) {
            let through = column[pivot].clone() * stay.clone();
            add_scaled(column, &into_pivot, &through);
            column[pivot] = through;
        }
    }
    matrix
}

/// `sums += terms × factor`.
#[inline]
pub fn add_scaled<W: Weight>(sums: &mut [W], terms: &[W], factor: &W) {
    if !factor.is_zero() {
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term.clone() * factor.clone());
    }
}
