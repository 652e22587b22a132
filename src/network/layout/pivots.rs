//! A rough layout of a large connected network, in O(pivots × edges).
//!
//! Each node is described by its distances from a few far-apart pivots, and projected on the two
//! directions in which those differ most (Brandes and Pich, 2006).

use nalgebra::DMatrix;

use super::Point;
use crate::chain::{Adjacency, State};
use crate::network::search::Search;
use crate::progress::{Progress, Unsolved};

pub const PIVOTS: usize = 16;

/// A point for each node, on no particular scale.
pub fn layout(neighbors: &Adjacency, progress: &Progress) -> Result<Vec<Point>, Unsolved> {
    let mut table = squared_distances(neighbors, progress)?;
    table.column_iter_mut().for_each(|mut column| column.add_scalar_mut(-column.mean()));
    let means = table.column_mean();
    table.column_iter_mut().for_each(|mut column| column -= &means);
    let eigen = table.tr_mul(&table).symmetric_eigen();
    let mut order: Vec<usize> = (0..table.ncols()).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let [across, down] = [0, 1].map(|axis| &table * eigen.eigenvectors.column(order[axis % order.len()]));
    Ok(across.iter().zip(&down).map(|(&x, &y)| Point::new(x, y)).collect())
}

/// A column for each pivot, which is the node furthest from the pivots before it.
fn squared_distances(neighbors: &Adjacency, progress: &Progress) -> Result<DMatrix<f64>, Unsolved> {
    let (nodes, mut search) = (State::all(neighbors.len()), Search::new(neighbors));
    let mut table = DMatrix::zeros(nodes.len(), PIVOTS.min(nodes.len()));
    let mut nearest = vec![usize::MAX; nodes.len()];
    for mut column in table.column_iter_mut() {
        progress.check()?;
        let search = search.run(nodes.clone().max_by_key(|node| nearest[node.index()]).unwrap_or_default());
        for node in nodes.clone() {
            let steps = search.distance(node).unwrap_or(0);
            nearest[node.index()] = nearest[node.index()].min(steps);
            column[node.index()] = (steps as f64).powi(2);
        }
    }
    Ok(table)
}
