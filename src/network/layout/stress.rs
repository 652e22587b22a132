//! A deterministic stress layout of a connected network.
//!
//! Stress is the weighted misfit between distances on the page and in the network. It is lowered one
//! pair at a time (Zheng, Pawar and Goodman, 2019), in O(nodes²) a sweep.

use super::Point;
use crate::chain::{Adjacency, State};
use crate::clock::{Draws, Purpose};
use crate::network::search::Search;
use crate::progress::{Progress, Unsolved};

const SWEEPS: usize = 30;

/// Two nodes and the distance wanted between them.
type Pair = (u16, u16, f32);

/// A point for each node, with an edge about 1 long.
pub fn layout(neighbors: &Adjacency, progress: &Progress) -> Result<Vec<Point>, Unsolved> {
    let mut pairs = distances(neighbors);
    // Small networks are the ones read closely, and can afford to pick the best of several tries.
    let tries = (20_000 / pairs.len().max(1)).clamp(1, 12);
    let mut best = (f64::INFINITY, Vec::new());
    for attempt in 0..tries {
        let points = relax(neighbors.len(), &mut pairs, attempt as u64, progress)?;
        let misfit = |&(a, b, wanted): &Pair| {
            ((points[a as usize] - points[b as usize]).norm() / f64::from(wanted) - 1.0).powi(2)
        };
        let stress: f64 = pairs.iter().map(misfit).sum();
        if stress < best.0 {
            best = (stress, points);
        }
    }
    Ok(best.1)
}

fn distances(neighbors: &Adjacency) -> Vec<Pair> {
    let (mut pairs, mut search) = (Vec::new(), Search::new(neighbors));
    for source in State::all(neighbors.len()) {
        let search = search.run(source);
        let pair = |other: State| {
            (other.index() as u16, source.index() as u16, search.distance(other).unwrap_or(0) as f32)
        };
        pairs.extend(State::all(source.index()).map(pair));
    }
    pairs
}

fn relax(
    count: usize,
    pairs: &mut [Pair],
    attempt: u64,
    progress: &Progress,
) -> Result<Vec<Point>, Unsolved> {
    let mut stream = Draws::new(attempt, 0, Purpose::Method).stream(0);
    let mut points: Vec<Point> =
        (0..count).map(|_| Point::new(stream.draw().value(), stream.draw().value())).collect();
    let first_rate = f64::from(pairs.iter().map(|pair| pair.2).fold(1.0, f32::max)).powi(2);
    let sweeps = if count <= 100 { 4 * SWEEPS } else { SWEEPS };
    stream.shuffle(pairs);
    for sweep in 0..sweeps {
        let done = sweep as f64 / sweeps as f64;
        progress.report(done)?;
        let rate = first_rate * (0.01 / first_rate).powf(done);
        for &(a, b, wanted) in pairs.iter() {
            let (a, b, wanted) = (a as usize, b as usize, f64::from(wanted));
            let offset = points[a] - points[b];
            let pull = (rate / (wanted * wanted)).min(1.0) * (1.0 - wanted / offset.norm().max(1e-9)) / 2.0;
            points[a] -= offset * pull;
            points[b] += offset * pull;
        }
    }
    Ok(points)
}
