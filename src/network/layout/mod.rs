//! Where to draw each node. Each component is laid out alone, and they are then packed side by side.

mod pivots;
mod stress;

use std::cmp::Reverse;
use std::f64::consts::TAU;

use nalgebra::{Rotation2, Vector2};

use super::simple_view;
use crate::chain::{Adjacency, State};
use crate::clock::Cost;
use crate::progress::{Progress, Unsolved};

/// Across and down.
pub type Point = Vector2<f64>;

/// Larger networks are drawn a neighbourhood at a time.
pub const MOST_NODES: usize = 1_000;
/// Larger networks get no rough layout either.
const MOST_ROUGH_NODES: usize = 2_000_000;
/// How many times as wide as it is high a packed picture is meant to be.
const ASPECT: f64 = 2.0;

/// What a layout takes for so many nodes.
pub(crate) fn cost(nodes: usize) -> Cost {
    1_000.0 * (nodes as Cost).powi(2)
}

/// A point for each node, with neighbours about 1 apart. Over [`MOST_NODES`] nodes are too costly.
pub fn stress_layout(links: &Adjacency, progress: &Progress) -> Result<Vec<Point>, Unsolved> {
    if links.len() > MOST_NODES {
        return Err(Unsolved::TooCostly);
    }
    by_component(
        links,
        |part| if is_dense(part) { Ok(ring(part.len())) } else { stress::layout(part, progress) },
    )
}

/// As [`stress_layout`], for a map of a network too large for that.
pub(crate) fn rough_layout(links: &Adjacency, progress: &Progress) -> Result<Vec<Point>, Unsolved> {
    if links.len() > MOST_ROUGH_NODES {
        return Err(Unsolved::TooCostly);
    }
    by_component(links, |part| match part.len() {
        count @ ..pivots::PIVOTS => Ok(ring(count)),
        _ => pivots::layout(part, progress).map(|points| spread(fitted(points))),
    })
}

/// Where most pairs of a few nodes are linked, only a ring keeps the edges off the nodes.
fn is_dense(neighbors: &Adjacency) -> bool {
    let count = neighbors.len();
    (4..=14).contains(&count) && 4 * neighbors.arc_count() >= 3 * count * (count - 1)
}

fn ring(count: usize) -> Vec<Point> {
    let angles = (0..count).map(|place| TAU * place as f64 / count as f64);
    angles.map(|angle| Point::new(angle.cos(), angle.sin())).collect()
}

fn by_component(
    links: &Adjacency,
    lay_out: impl Fn(&Adjacency) -> Result<Vec<Point>, Unsolved>,
) -> Result<Vec<Point>, Unsolved> {
    let neighbors = simple_view(links);
    let (components, mut places) = (components(&neighbors), vec![State::default(); links.len()]);
    let mut parts = Vec::new();
    for nodes in &components {
        nodes.iter().zip(State::all(nodes.len())).for_each(|(node, place)| places[node.index()] = place);
        let mut part = Adjacency::default();
        for &node in nodes {
            part.push_row(neighbors.targets(node).iter().map(|other| (places[other.index()], 1.0)));
        }
        parts.push(turned(lay_out(&part)?));
    }
    let mut points = vec![Point::zeros(); links.len()];
    components.iter().flatten().zip(packed(parts)).for_each(|(node, point)| points[node.index()] = point);
    Ok(points)
}

/// The nodes of each component in rising order, the largest component first.
fn components(neighbors: &Adjacency) -> Vec<Vec<State>> {
    let roots = super::measures::component_roots(neighbors);
    let mut nodes: Vec<State> = State::all(neighbors.len()).collect();
    nodes.sort_by_key(|node| roots[node.index()]);
    let mut components: Vec<_> =
        nodes.chunk_by(|a, b| roots[a.index()] == roots[b.index()]).map(<[State]>::to_vec).collect();
    components.sort_by_key(|nodes| (Reverse(nodes.len()), nodes[0]));
    components
}

/// The parts' points in one picture. Each part gets an area in proportion to its nodes, and they fill columns.
fn packed(mut parts: Vec<Vec<Point>>) -> Vec<Point> {
    let mut sizes = Vec::new();
    for part in &mut parts {
        let (low, size) = bounds(part);
        // A large part gets a little more for each node, since its edges need room too.
        let side = (part.len() as f64).sqrt() * (0.6 + 0.15 * (part.len() as f64).ln());
        let scale = side / size.product().sqrt().max(size.max() / 3.0).max(1e-9);
        part.iter_mut().for_each(|point| *point = (*point - low) * scale);
        sizes.push((size * scale).add_scalar(1.0));
    }
    let area: f64 = sizes.iter().map(|size| size.product()).sum();
    let height = sizes.iter().fold((area / ASPECT).sqrt(), |height, size| height.max(size.y));
    let (mut corner, mut right) = (Point::zeros(), 0.0);
    for (part, size) in parts.iter_mut().zip(sizes) {
        if corner.y + size.y > height + 0.5 {
            corner = Point::new(right, 0.0);
        }
        part.iter_mut().for_each(|point| *point += corner);
        (right, corner.y) = (f64::max(right, corner.x + size.x), corner.y + size.y);
    }
    parts.concat()
}

/// The least corner of the box around some points, and its size.
fn bounds(points: &[Point]) -> (Point, Point) {
    let low = points.iter().fold(Point::repeat(f64::INFINITY), |low, point| low.inf(point));
    (low, points.iter().fold(Point::zeros(), |size, point| size.sup(&(point - low))))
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
    let (low, size) = bounds(&points);
    let fit = |offset: f64, extent: f64| if extent > 0.06 * size.max() { offset / extent } else { 0.5 };
    points.iter().map(|point| (point - low).zip_map(&size, fit)).collect()
}

/// Points of the unit square, moved halfway to an even density along each axis, so that a crowded
/// middle gets more of the room. Points that were in line stay in line.
pub(crate) fn spread(mut points: Vec<Point>) -> Vec<Point> {
    const BANDS: usize = 12;
    let band = |value: f64| ((value * BANDS as f64) as usize).min(BANDS - 1);
    for axis in 0..2 {
        let mut shares = [0.0; BANDS];
        points.iter().for_each(|point| shares[band(point[axis])] += 1.0 / points.len() as f64);
        for point in &mut points {
            let (value, band) = (point[axis], band(point[axis]));
            let even =
                shares[..band].iter().sum::<f64>() + shares[band] * (value * BANDS as f64 - band as f64);
            point[axis] = value.midpoint(even).clamp(0.0, 1.0);
        }
    }
    points
}
