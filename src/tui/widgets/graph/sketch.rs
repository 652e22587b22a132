//! All that decides where a graph's nodes go. Nothing in it moves with the walker.

use super::spot::Cell;
use crate::network::layout::Point;

/// So few nodes may have boxes, keep every edge, and have theirs routed round one another.
pub const FEW: usize = 14;

#[derive(Clone, PartialEq)]
pub struct Sketch {
    pub nodes: Vec<Outline>,
    /// Each linked pair, once.
    pub links: Vec<(usize, usize)>,
    /// The columns and the rows to fill.
    pub canvas: Cell,
    /// It is placed anew at each step, and so has to be placed quickly.
    pub is_fleeting: bool,
}

#[derive(Clone, PartialEq)]
pub struct Outline {
    /// In the unit square.
    pub point: Point,
    pub name: String,
    /// The width of its loop's label, or 0 without a loop.
    pub loop_width: usize,
    /// Nodes of higher rank are named first.
    pub rank: usize,
}
