//! Nodes and edges in terminal cells.
//!
//! Nodes are boxes where there is room, bare names where there is less, and dots where there is
//! little. Edges are braille curves under them, with arrowheads and labels.

mod curve;
mod placement;
mod text_layer;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use self::curve::Curve;
use self::placement::{Form, Placement};
use self::text_layer::TextLayer;
use super::Dots;
use crate::network::layout::Point;

/// Past this share of inked cells, edges hide each other.
const CLUTTER: f64 = 0.36;
/// So few nodes keep every edge, and have theirs routed round one another.
const FEW: usize = 14;

/// How much an element matters. What matters less gives way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emphasis {
    #[default]
    None,
    /// Next to the trail.
    Near,
    /// Next to the walker.
    Ahead,
    Trail,
    Focus,
}

#[derive(Clone, Default)]
pub struct Node {
    /// In the unit square.
    pub point: Point,
    pub name: String,
    pub has_walker: bool,
    /// The chance of staying put.
    pub self_loop: Option<(String, Style)>,
    /// A few characters beside the node.
    pub badge: Option<String>,
    pub style: Style,
    pub emphasis: Emphasis,
}

#[derive(Clone, Default)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub has_arrow: bool,
    /// It bends aside for an edge that runs the other way.
    pub has_opposite: bool,
    pub is_dashed: bool,
    pub label: Option<String>,
    /// The label stays when there is no room for all.
    pub keeps_label: bool,
    pub style: Style,
    pub emphasis: Emphasis,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub zoom: f64,
    /// The point of the unit square in the middle of the area.
    pub center: Point,
}

pub struct Drawn {
    /// None were left out to keep the picture readable.
    pub has_all_edges: bool,
    /// Where each node is on the screen.
    pub nodes: Vec<Rect>,
}

impl Graph {
    pub fn new(nodes: Vec<Node>, edges: Vec<Edge>) -> Self {
        Self { nodes, edges, zoom: 1.0, center: Point::repeat(0.5) }
    }

    /// Whether so many nodes can each have a cell of their own, with room between.
    pub fn fits(count: usize, area: Rect, zoom: f64) -> bool {
        count <= FEW || count as f64 <= f64::from(area.area()) * zoom * zoom / 4.0
    }

    pub fn render(mut self, area: Rect, buffer: &mut Buffer) -> Drawn {
        if area.is_empty() {
            return Drawn { has_all_edges: true, nodes: Vec::new() };
        }
        self.edges.sort_by_key(|edge| edge.emphasis);
        let placement = Placement::choose(&self, area);
        let (curves, dots, is_complete) = self.ink(&placement, area);
        dots.render(buffer);
        let mut text_layer = TextLayer::new(dots, area, buffer);
        for (node, &spot) in self.nodes.iter().zip(&placement.spots) {
            text_layer.node(node, spot, placement.form);
        }
        let shows_all_arrows = self.nodes.len() <= 3 * FEW;
        for (edge, curve) in curves
            .iter()
            .filter(|(edge, _)| edge.has_arrow && (shows_all_arrows || edge.emphasis >= Emphasis::Ahead))
        {
            if let Some((cell, head)) = curve.arrowhead(placement.spots[edge.to]) {
                text_layer.write(head, edge.style.not_dim(), cell);
            }
        }
        text_layer.captions(&self.nodes, &placement);
        if placement.form != Form::Dots {
            text_layer.edge_labels(&curves, placement.form == Form::Boxes || curves.len() <= 10);
        }
        Drawn {
            has_all_edges: is_complete,
            nodes: placement.spots.iter().map(|spot| spot.within(area)).collect(),
        }
    }

    /// Draws all the edges or, if that is clutter, only those that matter most.
    fn ink(&self, placement: &Placement, area: Rect) -> (Vec<(&Edge, Curve)>, Dots, bool) {
        let attempt = |least: Emphasis, limit: f64| {
            let (mut curves, mut dots) = (Vec::new(), Dots::new(area));
            for edge in self.edges.iter().filter(|edge| edge.emphasis >= least) {
                let curve = Curve::route(edge, &placement.spots, self.nodes.len() <= FEW, area);
                let shown =
                    curve.points.iter().enumerate().filter(|(index, _)| !edge.is_dashed || index % 4 == 0);
                shown.for_each(|(_, &point)| dots.dot(point, edge.style));
                curves.push((edge, curve));
                if curves.len() % 64 == 0 && dots.inked_share() > limit {
                    return None;
                }
            }
            (dots.inked_share() <= limit).then_some((curves, dots, least == Emphasis::None))
        };
        let limit = if self.nodes.len() <= FEW { 1.0 } else { CLUTTER };
        let tries = [
            (Emphasis::None, limit),
            (Emphasis::Near, limit),
            (Emphasis::Ahead, 0.6),
            (Emphasis::Trail, 1.0),
        ];
        tries
            .into_iter()
            .find_map(|(least, limit)| attempt(least, limit))
            .unwrap_or_else(|| (Vec::new(), Dots::new(area), false))
    }
}

/// Across and down from the area's corner, and possibly outside it.
type Cell = (i32, i32);
