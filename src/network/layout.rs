//! Where to draw each node: a deterministic stress layout, turned to its long axis.
//!
//! Stress is the weighted misfit between distances on the page and in the network. It is lowered one
//! pair at a time (Zheng, Pawar and Goodman, 2019), in O(nodes²) a sweep.

use nalgebra::{Rotation2, Vector2};

use super::search::Search;
use super::simple_view;
use crate::chain::{Adjacency, State};
use crate::clock::{Cost, Draws, Purpose};
use crate::progress::{Progress, Unsolved};

/// Across and down.
pub type Point = Vector2<f64>;

/// Larger networks are drawn a neighbourhood at a time.
pub const MOST_NODES: usize = 1_000;
const SWEEPS: usize = 30;

/// Two nodes and the distance wanted between them.
type Pair = (u16, u16, f32);

/// What [`stress_layout`] takes for so many nodes.
pub(crate) fn cost(nodes: usize) -> Cost {
    if nodes > MOST_NODES { 0.0 } else { 1_000.0 * (nodes as Cost).powi(2) }
}

/// A point for each node, with an edge about 1 long. Over [`MOST_NODES`] nodes are too costly.
pub fn stress_layout(links: &Adjacency, progress: &Progress) -> Result<Vec<Point>, Unsolved> {
    if links.len() > MOST_NODES {
        return Err(Unsolved::TooCostly);
    }
    let mut pairs = distances(&simple_view(links));
    // Small networks are the ones read closely, and can afford to pick the best of several tries.
    let tries = (20_000 / pairs.len().max(1)).clamp(1, 12);
    let mut best = (f64::INFINITY, Vec::new());
    for attempt in 0..tries {
        let points = relax(links.len(), &mut pairs, attempt as u64, progress)?;
        let misfit = |&(a, b, wanted): &Pair| {
            ((points[a as usize] - points[b as usize]).norm() / f64::from(wanted) - 1.0).powi(2)
        };
        let stress: f64 = pairs.iter().map(misfit).sum();
        if stress < best.0 {
            best = (stress, points);
        }
    }
    Ok(turned(best.1))
}

/// Nodes in different components are asked to lie a little beyond the longest path.
fn distances(neighbors: &Adjacency) -> Vec<Pair> {
    let (mut pairs, mut search) = (Vec::new(), Search::new(neighbors));
    for source in State::all(neighbors.len()) {
        let search = search.run(source);
        let pair = |other: State| {
            (other.index() as u16, source.index() as u16, search.distance(other).unwrap_or(0) as f32)
        };
        pairs.extend(State::all(source.index()).map(pair));
    }
    let apart = pairs.iter().map(|pair| pair.2).fold(1.0, f32::max) * 0.7 + 1.3;
    pairs.iter_mut().filter(|pair| pair.2 == 0.0).for_each(|pair| pair.2 = apart);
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

/// Lays the long axis flat, with the first node towards the upper left.
fn turned(mut points: Vec<Point>) -> Vec<Point> {
    let center = points.iter().sum::<Point>() / points.len() as f64;
    points.iter_mut().for_each(|point| *point -= center);
    let spread = points.iter().map(|point| point * point.transpose()).sum::<nalgebra::Matrix2<f64>>();
    let (stretch, skew) = (spread.m11 - spread.m22, 2.0 * spread.m12);
    let angle = match points[..] {
        // A regular shape has no long axis, and looks best with a level side.
        [first, second, ..] if stretch.hypot(skew) < 0.05 * spread.trace() => {
            (second.y - first.y).atan2(second.x - first.x)
        }
        _ => skew.atan2(stretch) / 2.0,
    };
    points.iter_mut().for_each(|point| *point = Rotation2::new(-angle) * *point);
    let flip =
        points.first().map_or(Point::zeros(), |first| first.map(|side| if side > 0.0 { -1.0 } else { 1.0 }));
    points.iter().map(|point| point.component_mul(&flip)).collect()
}

/// The points stretched to fill the unit square. A flat layout lies along its middle.
pub(crate) fn fitted(points: Vec<Point>) -> Vec<Point> {
    let low = points.iter().fold(Point::repeat(f64::INFINITY), |low, point| low.inf(point));
    let size = points.iter().fold(Point::zeros(), |size, point| size.sup(&(point - low)));
    let fit = |offset: f64, extent: f64| if extent > 0.06 * size.max() { offset / extent } else { 0.5 };
    points.iter().map(|point| (point - low).zip_map(&size, fit)).collect()
}
