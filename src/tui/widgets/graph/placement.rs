//! Giving each node cells of its own, as near its point as can be.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Cell, FEW, Graph, Node};
use crate::network::layout::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Boxes,
    Names,
    Dots,
}

/// The cells of one node.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Spot {
    /// Its cells on the screen, which are none if it is out of sight.
    pub fn within(self, area: Rect) -> Rect {
        let (Ok(x), Ok(y)) = (u16::try_from(self.x), u16::try_from(self.y)) else { return Rect::ZERO };
        Rect::new(area.x.saturating_add(x), area.y.saturating_add(y), self.width as u16, self.height as u16)
            .intersection(area)
    }

    pub fn contains(self, (x, y): Cell) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    /// In braille dots.
    pub fn center(self) -> Point {
        Point::new(f64::from(2 * self.x + self.width) - 0.5, f64::from(4 * self.y + 2 * self.height) - 0.5)
    }

    /// The free columns and the free rows between two spots.
    fn gaps(self, other: Self) -> (i32, i32) {
        let across = (other.x - self.x - self.width).max(self.x - other.x - other.width);
        (across, (other.y - self.y - self.height).max(self.y - other.y - other.height))
    }
}

pub struct Placement {
    pub form: Form,
    pub spots: Vec<Spot>,
}

/// A loop points away from the middle of the picture.
pub fn loops_below(node: &Node) -> bool {
    node.point.y > 0.6
}

impl Placement {
    /// The largest form that fits. It depends on no walker, so nodes stay put as the walk goes on.
    pub fn choose(graph: &Graph, area: Rect) -> Self {
        let size = Point::new(area.width.into(), area.height.into());
        let canvas = ((size.x * graph.zoom) as i32, (size.y * graph.zoom) as i32);
        let text: usize = graph.nodes.iter().map(|node| node.name.width() + 2).sum();
        let has_room = graph.nodes.len() <= FEW || text as f64 <= 0.3 * f64::from(canvas.0 * canvas.1);
        let (form, spots) = None
            .or_else(|| Some((Form::Boxes, boxes(graph, canvas)?)))
            .or_else(|| Some((Form::Names, snapped(graph, Form::Names, canvas).filter(|_| has_room)?)))
            .unwrap_or_else(|| {
                (
                    Form::Dots,
                    snapped(graph, Form::Dots, canvas).unwrap_or_else(|| ideal(graph, Form::Dots, canvas)),
                )
            });
        let shift = (graph.center * graph.zoom).add_scalar(-0.5).component_mul(&size).map(f64::round);
        let shifted = |spot: Spot| Spot { x: spot.x - shift.x as i32, y: spot.y - shift.y as i32, ..spot };
        Self { form, spots: spots.into_iter().map(shifted).collect() }
    }
}

fn ideal(graph: &Graph, form: Form, (columns, rows): Cell) -> Vec<Spot> {
    let width = |node: &Node| match form {
        Form::Boxes => (node.name.width() + 4)
            .max(node.self_loop.as_ref().map_or(0, |(label, _)| label.width() + 4))
            as i32,
        Form::Names => node.name.width() as i32 + 1,
        Form::Dots => 1,
    };
    let height = if form == Form::Boxes { 3 } else { 1 };
    // Loops and bent edges need a row beyond the outermost nodes.
    let bends = graph.nodes.len() <= FEW
        && form == Form::Names
        && rows >= 7
        && graph.edges.iter().any(|edge| edge.has_opposite);
    let margin = |is_below: bool| {
        let has_loop =
            |node: &Node| node.self_loop.is_some() && loops_below(node) == is_below && form != Form::Dots;
        i32::from(rows >= 5 && (bends || graph.nodes.iter().any(has_loop))) + rows / 16
    };
    let (top, bottom, side) = (margin(false), margin(true), columns / 24);
    let half = |is_right: bool| {
        let outermost = graph
            .nodes
            .iter()
            .filter(|node| if is_right { node.point.x > 0.85 } else { node.point.x < 0.15 });
        f64::from(side) + f64::from(outermost.map(width).max().unwrap_or(0)) / 2.0
    };
    let (left, right) = (half(false), half(true));
    let spot = |node: &Node| {
        let middle = left + node.point.x * (f64::from(columns) - left - right);
        let x = ((middle - f64::from(width(node)) / 2.0).round() as i32).min(columns - width(node)).max(0);
        let y = top + (node.point.y * f64::from((rows - top - bottom - height).max(0))).round() as i32;
        Spot { x, y, width: width(node), height }
    };
    graph.nodes.iter().map(spot).collect()
}

/// Boxes, if they leave enough of every edge in sight.
fn boxes(graph: &Graph, canvas: Cell) -> Option<Vec<Spot>> {
    let needed = if graph.nodes.len() > 2 { 10 } else { 5 };
    if graph.nodes.len() > FEW || canvas.1 < needed {
        return None;
    }
    let spots = ideal(graph, Form::Boxes, canvas);
    let is_clear = |a: &Spot, b: &Spot| matches!(a.gaps(*b), (2.., _) | (_, 2..));
    let all_clear = spots
        .iter()
        .enumerate()
        .all(|(index, a)| a.width <= canvas.0 && spots[..index].iter().all(|b| is_clear(a, b)));
    let is_long = |edge: &super::Edge| matches!(spots[edge.from].gaps(spots[edge.to]), (9.., _) | (_, 3..));
    (all_clear && graph.edges.iter().filter(|edge| !edge.is_dashed).all(is_long)).then_some(spots)
}

/// Each node in the nearest free cells, or `None` if one finds none nearby.
fn snapped(graph: &Graph, form: Form, (columns, rows): Cell) -> Option<Vec<Spot>> {
    let reach = if form == Form::Dots { 12 } else { 8 };
    let mut offsets: Vec<Cell> =
        (-reach..=reach).flat_map(|x| (-reach / 2..=reach / 2).map(move |y| (x, y))).collect();
    offsets.sort_by_key(|&(x, y)| x * x + 4 * y * y);
    let (mut taken, mut placed) = (vec![false; (columns * rows) as usize], Vec::new());
    for wanted in ideal(graph, form, (columns, rows)) {
        let span = |spot: Spot| {
            (spot.y * columns + spot.x) as usize..(spot.y * columns + spot.x + spot.width) as usize
        };
        let is_inside =
            |spot: &Spot| spot.x >= 0 && spot.x + spot.width <= columns && (0..rows).contains(&spot.y);
        let candidates = offsets.iter().map(|(x, y)| Spot { x: wanted.x + x, y: wanted.y + y, ..wanted });
        let mut free = candidates.filter(is_inside).filter(|&spot| !taken[span(spot)].contains(&true));
        // Nodes that touch leave no cell for the edge between them.
        let is_apart = |spot: &Spot| {
            graph.nodes.len() > FEW
                || placed.iter().all(|&other| matches!(spot.gaps(other), (2.., _) | (_, 1..)))
        };
        let spot = free.clone().find(is_apart).or_else(|| free.next())?;
        taken[span(spot)].fill(true);
        placed.push(spot);
    }
    Some(placed)
}
