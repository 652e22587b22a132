//! The path of one edge: line characters where it runs straight, and braille dots elsewhere.

use super::spot::{Cell, Spot, cell_of, middle_of};
use crate::network::layout::Point;

/// The part of an edge that lies between its two nodes.
#[derive(Default)]
pub struct Curve {
    /// A dot apart, or a cell apart if it has a `glyph`.
    pub points: Vec<Point>,
    pub glyph: Option<char>,
}

/// What an edge has to get round.
pub struct Obstacles<'a> {
    /// The last dot across and down that a bend may reach.
    pub corner: Point,
    /// Whether a cell belongs to a node.
    pub is_covered: &'a dyn Fn(Cell) -> bool,
    /// An edge bends round any node, and not only to be seen at all.
    pub are_avoided: bool,
}

impl Curve {
    /// Straight if it can be, and to the left of an edge that runs the other way.
    pub fn route(from: Spot, to: Spot, has_opposite: bool, obstacles: &Obstacles) -> Self {
        let length = (to.center() - from.center()).norm();
        let usual = if has_opposite && !from.is_box() { (length * 0.06).clamp(2.5, 9.0) } else { 0.0 };
        let bent = |extra: f64| Self::bent(from, to, usual + extra, has_opposite, obstacles.corner);
        let first = Self::straight(from, to, has_opposite).unwrap_or_else(|| bent(0.0));
        let faults = |curve: &Self| match curve.cells().filter(|&cell| (obstacles.is_covered)(cell)).count() {
            covered if covered == curve.points.len() => usize::MAX,
            covered => covered * usize::from(obstacles.are_avoided),
        };
        if faults(&first) == 0 {
            return first;
        }
        let bends =
            [4.0, -4.0, 8.0, -8.0, 13.0, -13.0].into_iter().filter(|&extra| extra > 0.0 || !has_opposite);
        [first].into_iter().chain(bends.map(bent)).min_by_key(faults).unwrap_or_default()
    }

    /// The edge along a row, a column or a diagonal of cells, if the nodes lie so.
    fn straight(from: Spot, to: Spot, has_opposite: bool) -> Option<Self> {
        let (start, end) = match from.is_box() {
            true => facing(from, to, has_opposite)?,
            false => (!has_opposite).then(|| (from.mark(), to.mark()))?,
        };
        let (across, down) = (end.0 - start.0, end.1 - start.1);
        let glyph = match (across, down) {
            (_, 0) => '─',
            (0, _) => '│',
            _ if across == down => '╲',
            _ if across == -down => '╱',
            _ => return None,
        };
        let cells = (0..across.abs().max(down.abs()))
            .map(|step| (start.0 + step * across.signum(), start.1 + step * down.signum()));
        let points =
            cells.filter(|&cell| !from.contains(cell) && !to.contains(cell)).map(middle_of).collect();
        Some(Self { points, glyph: Some(glyph) })
    }

    /// A quadratic Bézier curve, whose middle lies `bend` dots to the left of the straight line.
    fn bent(from: Spot, to: Spot, bend: f64, has_opposite: bool, corner: Point) -> Self {
        let line = to.center() - from.center();
        let left = Point::new(line.y, -line.x) / line.norm().max(1.0);
        let aside = left
            * if has_opposite && from.is_box() { f64::from(from.height.min(to.height)) + 0.5 } else { 0.0 };
        let (start, end) = (from.center() + aside, to.center() + aside);
        let control = start.lerp(&end, 0.5) + left * 2.0 * bend;
        let steps = ((control - start).amax() + (end - control).amax()).ceil().max(1.0);
        let point = |step: usize| {
            let along = step as f64 / steps;
            let point = start.lerp(&control, along).lerp(&control.lerp(&end, along), along);
            // A bend that would leave the picture runs along its side.
            if bend == 0.0 {
                point
            } else {
                point.sup(&start.inf(&end).inf(&Point::zeros())).inf(&start.sup(&end).sup(&corner))
            }
        };
        let is_between = |point: &Point| !from.contains(cell_of(point)) && !to.contains(cell_of(point));
        Self { points: (0..=steps as usize).map(point).filter(is_between).collect(), glyph: None }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.points.iter().map(cell_of)
    }

    /// The cells that an arrowhead could take, from the target backwards, each with an arrow that points there.
    pub fn arrowheads(&self, target: Spot) -> impl Iterator<Item = (Cell, &'static str)> + '_ {
        let course = self.points.last().map_or(Point::zeros(), |last| target.center() - last);
        let mut cells: Vec<Cell> = self.cells().collect();
        cells.dedup();
        let count = cells.len().div_ceil(2).min(4);
        cells.into_iter().rev().take(count).enumerate().map(move |(back, (x, y))| {
            let is_upright = !(target.y..target.y + target.height).contains(&y);
            let head = match is_upright && (back == 0 || course.y.abs() > course.x.abs()) {
                true => {
                    if y < target.y {
                        "▼"
                    } else {
                        "▲"
                    }
                }
                false => {
                    if course.x > 0.0 {
                        "►"
                    } else {
                        "◄"
                    }
                }
            };
            ((x, y), head)
        })
    }

    /// Where a label of this width could begin, best first. A slanting pair would have its two side by side.
    pub fn label_places(&self, width: i32, has_opposite: bool) -> impl Iterator<Item = Cell> + '_ {
        let (shifts, first) =
            ([width / 2, width - 1, 0], if has_opposite && self.glyph.is_none() { 0.26 } else { 0.5 });
        shifts.into_iter().flat_map(move |shift| {
            [first, 0.34, 0.42, 0.18, 0.5, 0.58, 0.66, 0.74, 0.82, 0.1].into_iter().filter_map(move |along| {
                let (x, y) = cell_of(self.points.get((along * self.points.len() as f64) as usize)?);
                Some((x - shift, y))
            })
        })
    }
}

/// A cell in each of two boxes, on one row or one column that both have. Opposite edges keep to the left.
fn facing(from: Spot, to: Spot, has_opposite: bool) -> Option<(Cell, Cell)> {
    let shared = |low: i32, high: i32, keeps_low: bool, most: i32| {
        let aside = if has_opposite { ((high - low) / 2).clamp(1, most) } else { 0 };
        (high - low >= 2).then(|| low.midpoint(high) + if keeps_low { -aside } else { aside })
    };
    let last = |spot: Spot| (spot.x + spot.width - 1, spot.y + spot.height - 1);
    let (low, high) =
        ((from.x.max(to.x), from.y.max(to.y)), (last(from).0.min(last(to).0), last(from).1.min(last(to).1)));
    let row = shared(low.1, high.1, from.x < to.x, 1).map(|y| ((from.x, y), (to.x, y)));
    row.or_else(|| shared(low.0 + 1, high.0 - 1, from.y > to.y, 3).map(|x| ((x, from.y), (x, to.y))))
}
