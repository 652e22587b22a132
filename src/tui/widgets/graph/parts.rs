//! The nodes and the edges of a graph, as they are to look.

use ratatui::style::Style;

use crate::network::layout::Point;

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
    /// Nodes of higher rank are named first.
    pub rank: usize,
    /// The size of its mark, from 0 to 1.
    pub size: f64,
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
    pub style: Style,
    pub emphasis: Emphasis,
}
