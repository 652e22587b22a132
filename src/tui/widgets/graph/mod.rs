//! Nodes and edges in terminal cells.
//!
//! Nodes are boxes where there is room, and otherwise marks, with as many names as fit. Edges are drawn
//! under them, with arrowheads and labels.

mod curve;
mod ink;
mod marks;
mod parts;
mod placement;
mod sketch;
mod spot;
#[cfg(test)]
mod tests;
mod text_layer;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use self::curve::{Curve, Obstacles};
use self::ink::Ink;
pub use self::parts::{Edge, Emphasis, Node};
pub use self::placement::Placements;
pub use self::sketch::FEW;
use self::sketch::{Outline, Sketch};
use self::spot::Spot;
use self::text_layer::TextLayer;
use super::Dots;
use crate::network::layout::Point;

/// Past this share of inked cells, no edge can be followed.
const CLUTTER: f64 = 0.8;
/// With so many cells for each, edges are drawn thick enough to be seen across a room.
const CELLS_PER_THICK_EDGE: usize = 70;
/// With fewer cells for each edge, arrowheads would bury the edges, and are drawn only near the walker.
const CELLS_PER_ARROW: usize = 12;

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Each linked pair once, whether or not it is among the edges.
    pub links: Vec<(usize, usize)>,
    pub zoom: f64,
    /// The point of the unit square in the middle of the area.
    pub center: Point,
    /// Its nodes change at each step.
    pub is_fleeting: bool,
}

pub struct Drawn {
    /// None were left out to keep the picture readable.
    pub has_all_edges: bool,
    pub has_all_arrows: bool,
    pub has_all_labels: bool,
    /// Where each node is on the screen.
    pub nodes: Vec<Rect>,
}

impl Graph {
    pub fn new(nodes: Vec<Node>, edges: Vec<Edge>, links: Vec<(usize, usize)>) -> Self {
        Self { nodes, edges, links, zoom: 1.0, center: Point::repeat(0.5), is_fleeting: false }
    }

    /// Whether so many nodes can each have a cell of their own, with room between.
    pub fn fits(count: usize, area: Rect, zoom: f64) -> bool {
        count <= FEW || count as f64 <= f64::from(area.area()) * zoom * zoom / 4.5
    }

    pub fn render(mut self, placements: &Placements, area: Rect, buffer: &mut Buffer) -> Drawn {
        if area.is_empty() {
            return Drawn {
                has_all_edges: true,
                has_all_arrows: true,
                has_all_labels: true,
                nodes: Vec::new(),
            };
        }
        self.edges.sort_by_key(|edge| edge.emphasis);
        let spots = self.spots(placements, area);
        let (curves, ink, has_all_edges) = self.ink(&spots, area);
        ink.render(buffer);
        let mut text = TextLayer::new(ink, area, buffer);
        text.nodes(&self.nodes, &spots);
        let is_roomy = self.nodes.len() <= FEW || curves.len() * CELLS_PER_ARROW <= area.area() as usize;
        if is_roomy {
            text.count_crossings(&curves);
        }
        for (edge, curve) in curves.iter().rev() {
            let has_arrow = edge.has_arrow && (is_roomy || edge.emphasis >= Emphasis::Ahead);
            text.edge(edge, curve, has_arrow.then_some(spots[edge.to]));
        }
        let has_all_labels = text.edge_labels(&curves);
        text.captions(&self.nodes, &spots);
        let has_all_arrows = is_roomy || self.edges.iter().all(|edge| !edge.has_arrow);
        Drawn {
            has_all_edges,
            has_all_arrows,
            has_all_labels,
            nodes: spots.iter().map(|spot| spot.within(area)).collect(),
        }
    }

    /// Each node's cells, counted from the corner of what is in sight.
    fn spots(&mut self, placements: &Placements, area: Rect) -> Vec<Spot> {
        let size = Point::new(area.width.into(), area.height.into());
        let outline = |node: &Node| Outline {
            point: node.point,
            name: node.name.clone(),
            loop_width: node.self_loop.as_ref().map_or(0, |(label, _)| label.width().max(4)),
            rank: node.rank,
        };
        let sketch = Sketch {
            nodes: self.nodes.iter().map(outline).collect(),
            links: std::mem::take(&mut self.links),
            canvas: ((size.x * self.zoom) as i32, (size.y * self.zoom) as i32),
            is_fleeting: self.is_fleeting,
        };
        let shift = (self.center * self.zoom).add_scalar(-0.5).component_mul(&size).map(f64::round);
        let shifted = |spot: &Spot| Spot { x: spot.x - shift.x as i32, y: spot.y - shift.y as i32, ..*spot };
        placements.of(sketch).iter().map(shifted).collect()
    }

    /// Draws all the edges or, if that is clutter, only those that matter most.
    fn ink(&self, spots: &[Spot], area: Rect) -> (Vec<(&Edge, Curve)>, Ink, bool) {
        let size = (area.width.into(), area.height.into());
        let mut covered = vec![false; area.area() as usize];
        let cells = spots
            .iter()
            .flat_map(|spot| (0..spot.height).flat_map(|down| spot.row().map(move |(x, y)| (x, y + down))));
        cells.filter_map(|cell| spot::index_of(cell, size)).for_each(|index| covered[index] = true);
        let obstacles = Obstacles {
            corner: Dots::corner_of(area),
            is_covered: &|cell| spot::index_of(cell, size).is_some_and(|index| covered[index]),
            are_avoided: self.nodes.len() <= FEW,
        };
        let attempt = |least: Emphasis, limit: f64| {
            let (mut curves, mut ink) = (Vec::new(), Ink::new(area));
            for edge in self.edges.iter().filter(|edge| edge.emphasis >= least) {
                let curve = Curve::route(spots[edge.from], spots[edge.to], edge.has_opposite, &obstacles);
                ink.draw(
                    edge,
                    &curve,
                    edge.emphasis == Emphasis::Focus
                        || self.edges.len() * CELLS_PER_THICK_EDGE <= covered.len(),
                );
                curves.push((edge, curve));
                if ink.inked_share() > limit && self.nodes.len() > FEW {
                    return None;
                }
            }
            Some((curves, ink, least == Emphasis::None))
        };
        let tries = [
            (Emphasis::None, CLUTTER),
            (Emphasis::Near, 0.4),
            (Emphasis::Ahead, CLUTTER),
            (Emphasis::Trail, 1.0),
        ];
        tries
            .into_iter()
            .find_map(|(least, limit)| attempt(least, limit))
            .unwrap_or_else(|| (Vec::new(), Ink::new(area), false))
    }
}
