//! The path of one edge, in braille dots.

use ratatui::layout::Rect;

use super::placement::Spot;
use super::{Cell, Edge};
use crate::network::layout::Point;

/// The part of a quadratic Bézier curve that lies between its two nodes, about a dot apart.
pub struct Curve {
    pub points: Vec<Point>,
}

fn cell(point: &Point) -> Cell {
    ((point.x.round() as i32).div_euclid(2), (point.y.round() as i32).div_euclid(4))
}

impl Curve {
    /// Straight, or bent away from its opposite. If it `avoids` other nodes, it bends further as needed.
    pub fn route(edge: &Edge, spots: &[Spot], avoids: bool, area: Rect) -> Self {
        let (from, to) = (spots[edge.from], spots[edge.to]);
        let length = (to.center() - from.center()).norm();
        let usual = if edge.has_opposite { (length * 0.06).clamp(2.5, 9.0) } else { 0.0 };
        if !avoids {
            return Self::bent(from, to, usual / 2.0, false);
        }
        let obstacles = || spots.iter().enumerate().filter(|&(node, _)| node != edge.from && node != edge.to);
        let faults = |curve: &Self| {
            let is_outside =
                |(x, y): Cell| x < 0 || y < 0 || x >= area.width.into() || y >= area.height.into();
            curve
                .cells()
                .filter(|&cell| is_outside(cell) || obstacles().any(|(_, spot)| spot.contains(cell)))
                .count()
        };
        let bends = [0.0, 4.0, -4.0, 8.0, -8.0, 13.0, -13.0]
            .into_iter()
            .filter(|&extra| extra >= 0.0 || !edge.has_opposite);
        let curves = bends.map(|extra| Self::bent(from, to, usual + extra, edge.has_opposite));
        curves.min_by_key(faults).unwrap_or(Self { points: Vec::new() })
    }

    /// `bend` is how far the middle lies to the left of the straight line.
    fn bent(from: Spot, to: Spot, bend: f64, keeps_aside: bool) -> Self {
        let line = to.center() - from.center();
        let left = Point::new(line.y, -line.x) / line.norm().max(1.0);
        let aside = left * if keeps_aside && from.height > 1 { 2.0 } else { 0.0 };
        let (start, end) = (from.center() + aside, to.center() + aside);
        let control = start.lerp(&end, 0.5) + left * 2.0 * bend;
        let steps = ((control - start).amax() + (end - control).amax()).ceil().max(1.0);
        let point = |step: usize| {
            let along = step as f64 / steps;
            start.lerp(&control, along).lerp(&control.lerp(&end, along), along)
        };
        let is_between = |point: &Point| !from.contains(cell(point)) && !to.contains(cell(point));
        Self { points: (0..=steps as usize).map(point).filter(is_between).collect() }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.points.iter().map(cell)
    }

    /// The last cell before the target, and an arrow that points into it.
    pub fn arrowhead(&self, target: Spot) -> Option<(Cell, &'static str)> {
        let (x, y) = cell(self.points.last()?);
        let head = match () {
            () if y < target.y => "▼",
            () if y >= target.y + target.height => "▲",
            () if x < target.x => "►",
            () => "◄",
        };
        Some(((x, y), head))
    }

    /// Where a label of this width could begin, best first.
    pub fn label_places(&self, width: i32) -> impl Iterator<Item = Cell> + '_ {
        let shifts = [width / 2, width - 1, 0];
        shifts.into_iter().flat_map(move |shift| {
            [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18].into_iter().filter_map(move |along| {
                let (x, y) = cell(self.points.get((along * self.points.len() as f64) as usize)?);
                Some((x - shift, y))
            })
        })
    }
}
