//! Placing marks and names so that they hide as little of the edges as can be.
//!
//! Nodes are placed hubs first. Each tries the free cells nearest its point, with its name on either
//! side, and takes the one of least cost. Later passes move each node again, given all the others.

use std::cmp::Reverse;

use unicode_width::UnicodeWidthStr;

use super::sketch::{FEW, Sketch};
use super::spot::{Cell, Spot, index_of};

/// The cells of edges that one placement may trace, which bounds its time to a few milliseconds.
const BUDGET: usize = 900_000;
const FLEETING_BUDGET: usize = 30_000;
const MOST_CANDIDATES: usize = 48;
/// Every name is shown if together they take at most this share of the cells.
const ALL_NAMES: f64 = 0.4;
/// Otherwise the hubs' names get this share, which leaves the edges in sight.
const HUBS_NAMES: f64 = 0.13;

// What a place costs, beside a cost of 1 for each cell of an edge that lies under a name.
const UNDER_A_MARK: f64 = 4.0;
const UNDER_ITS_OWN_NAME: f64 = 0.6;
const NO_EDGE_IN_SIGHT: f64 = 200.0;
const SHORT_EDGE: f64 = 3.0;
const STACKED: f64 = 0.5;
const OBLIQUE: f64 = 1.2;
/// For a move as long as the usual distance between nodes.
const MOVED: f64 = 5.0;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Empty,
    /// A mark with no name.
    Lone,
    Mark,
    Name,
}

struct Canvas {
    size: Cell,
    contents: Vec<Content>,
    /// How many edges cross each cell.
    edges: Vec<u16>,
    neighbors: Vec<Vec<usize>>,
    spots: Vec<Option<Spot>>,
}

/// A spot for each node. One that is a single cell has no room for its name.
pub fn place(sketch: &Sketch) -> Vec<Spot> {
    let mut order: Vec<usize> = (0..sketch.nodes.len()).collect();
    order.sort_by_key(|&node| Reverse(sketch.nodes[node].rank));
    let names = name_widths(sketch, &order);
    let (wanted, mut canvas) = (wanted_cells(sketch, &names), Canvas::new(sketch));
    let length =
        |&(a, b): &(usize, usize)| wanted[a].0.abs_diff(wanted[b].0).max(wanted[a].1.abs_diff(wanted[b].1));
    let work = 4 * sketch.links.iter().map(length).sum::<u32>() as usize + 30 * order.len();
    let tries = if sketch.is_fleeting { FLEETING_BUDGET } else { BUDGET } / work.max(1);
    let passes = (tries / 12).clamp(1, 4);
    let mut offsets: Vec<Cell> = (-16..=16).flat_map(|x| (-8..=8).map(move |y| (x, y))).collect();
    offsets.sort_by_key(|&(x, y)| x * x + 4 * y * y);
    for &node in order.iter().cycle().take(passes * order.len()) {
        let before = canvas.lift(node);
        let (x, y) = wanted[node];
        let near = |name: i32| {
            let cells = offsets.iter().map(move |offset| (x + offset.0, y + offset.1));
            let spots = cells.flat_map(move |cell| [false, true].map(|side| Spot::beside(cell, name, side)));
            spots.filter(move |spot| name > 0 || !spot.is_flipped)
        };
        let best = |name: i32| {
            let free = near(name).filter(|&spot| canvas.has_room(spot));
            let tried = free.take(2 * (tries / passes).clamp(1, MOST_CANDIDATES));
            let tried = before.filter(|spot| spot.width == name + 1).into_iter().chain(tried);
            let priced = tried.map(|spot| (canvas.cost(node, spot, wanted[node]), spot));
            priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
        };
        let squeezed = || near(0).find(|spot| canvas.content(spot.mark()) == Some(Content::Empty));
        let spot = best(names[node]).or_else(|| best(0)).or_else(squeezed);
        canvas.lay(node, spot.unwrap_or(Spot::beside(wanted[node], 0, false)));
    }
    canvas.spots.into_iter().flatten().collect()
}

/// The width of each name that gets room of its own, and 0 for the rest.
fn name_widths(sketch: &Sketch, order: &[usize]) -> Vec<i32> {
    let mut widths: Vec<i32> = sketch.nodes.iter().map(|node| node.name.width().min(1_000) as i32).collect();
    widths.iter_mut().filter(|width| **width >= sketch.canvas.0 * 3 / 4).for_each(|width| *width = 0);
    let cells = f64::from(sketch.canvas.0 * sketch.canvas.1);
    if order.len() > FEW && f64::from(widths.iter().map(|width| width + 3).sum::<i32>()) > ALL_NAMES * cells {
        let mut used = 0;
        for &node in order {
            widths[node] *= i32::from(f64::from(used) < HUBS_NAMES * cells);
            used += widths[node] + 3;
        }
    }
    widths
}

/// Where each mark would be if it were alone. The sides keep a margin for names that point outwards.
fn wanted_cells(sketch: &Sketch, names: &[i32]) -> Vec<Cell> {
    let (columns, rows) = sketch.canvas;
    let margin = |is_right: bool| {
        let is_outermost = |x: f64| if is_right { x > 0.9 } else { x < 0.1 };
        let outermost = sketch.nodes.iter().zip(names).filter(|(node, _)| is_outermost(node.point.x));
        outermost
            .map(|(_, &name)| name)
            .max()
            .unwrap_or(0)
            .min(columns / if names.len() > FEW { 10 } else { 7 })
    };
    // A few nodes need a row beyond the outermost, for loops and bent edges.
    let (left, right, top) = (margin(false), margin(true), i32::from(names.len() <= FEW && rows >= 7));
    let along = |share: f64, cells: i32| (share * f64::from(cells.max(0))).round() as i32;
    let points = sketch.nodes.iter().map(|node| node.point);
    points
        .map(|at| (left + along(at.x, columns - 1 - left - right), top + along(at.y, rows - 1 - 2 * top)))
        .collect()
}

/// The cells between two others.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let steps = across.abs().max(down.abs());
    let [across, down] = [across, down].map(|whole| (i64::from(whole) << 16) / i64::from(steps.max(1)));
    let along = |stride: i64, step: i32| ((stride * i64::from(step) + (1 << 15)) >> 16) as i32;
    (1..steps).map(move |step| (from.0 + along(across, step), from.1 + along(down, step)))
}

impl Canvas {
    fn new(sketch: &Sketch) -> Self {
        let (count, cells) = (sketch.nodes.len(), (sketch.canvas.0 * sketch.canvas.1) as usize);
        let mut neighbors = vec![Vec::new(); count];
        for &(a, b) in &sketch.links {
            neighbors[a].push(b);
            neighbors[b].push(a);
        }
        let (contents, edges) = (vec![Content::Empty; cells], vec![0; cells]);
        Self { size: sketch.canvas, contents, edges, neighbors, spots: vec![None; count] }
    }

    fn content(&self, cell: Cell) -> Option<Content> {
        index_of(cell, self.size).map(|index| self.contents[index])
    }

    fn is_taken(&self, cell: Cell) -> bool {
        self.content(cell).is_some_and(|content| content != Content::Empty)
    }

    /// Anything is a column away from anything else on its row, and a name is two from another.
    fn has_room(&self, spot: Spot) -> bool {
        let ends = |gap: i32| [spot.x - gap, spot.x + spot.width - 1 + gap].map(|x| (x, spot.y));
        let is_named = |&cell: &Cell| matches!(self.content(cell), Some(Content::Mark | Content::Name));
        spot.row().all(|cell| self.content(cell) == Some(Content::Empty))
            && !ends(1).into_iter().any(|cell| self.is_taken(cell))
            && (spot.width == 1 || !ends(2).iter().any(is_named))
    }

    fn placed_neighbors(&self, node: usize) -> impl Iterator<Item = Spot> {
        self.neighbors[node].iter().filter_map(|&other| self.spots[other])
    }

    fn cost(&self, node: usize, spot: Spot, wanted: Cell) -> f64 {
        let (x, y) = spot.mark();
        let room = self.contents.len() as f64 / self.spots.len() as f64;
        // A few nodes are a diagram, whose shape matters more than what it hides.
        let room = if self.spots.len() <= FEW { room.min(8.0) } else { room };
        let moved = f64::from((x - wanted.0).pow(2) + 4 * (y - wanted.1).pow(2)) / (2.0 * room);
        let hidden = spot.row().map(|cell| {
            let edges = index_of(cell, self.size).map_or(0, |index| self.edges[index]);
            let stacked = [-1, 1].into_iter().filter(|side| self.is_taken((cell.0, y + side))).count();
            f64::from(edges) * if cell == (x, y) { UNDER_A_MARK } else { 1.0 } + STACKED * stacked as f64
        });
        let edges = self.placed_neighbors(node).map(|other| self.edge_cost(spot, other));
        MOVED * moved + hidden.sum::<f64>() + edges.sum::<f64>()
    }

    fn edge_cost(&self, spot: Spot, other: Spot) -> f64 {
        let (from, to) = (spot.mark(), other.mark());
        let (across, down) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        let mut cost = if across == 0 || down == 0 || across == down { 0.0 } else { OBLIQUE };
        let mut in_sight = 0;
        for cell in between(from, to) {
            match self.content(cell) {
                _ if spot.contains(cell) || other.contains(cell) => cost += UNDER_ITS_OWN_NAME,
                Some(Content::Name) => cost += 1.0,
                Some(Content::Mark | Content::Lone) => cost += UNDER_A_MARK,
                Some(Content::Empty) | None => in_sight += 1,
            }
        }
        cost + [NO_EDGE_IN_SIGHT, SHORT_EDGE].get(in_sight).unwrap_or(&0.0)
    }

    fn lay(&mut self, node: usize, spot: Spot) {
        self.spots[node] = Some(spot);
        let mark = if spot.width == 1 { Content::Lone } else { Content::Mark };
        self.fill(node, spot, [mark, Content::Name], 1);
    }

    fn lift(&mut self, node: usize) -> Option<Spot> {
        self.spots[node].take().inspect(|&spot| self.fill(node, spot, [Content::Empty; 2], -1))
    }

    /// Sets a node's cells, and changes the count of edges along its own by `change`.
    fn fill(&mut self, node: usize, spot: Spot, [mark, name]: [Content; 2], change: i16) {
        for (cell, index) in spot.row().filter_map(|cell| Some((cell, index_of(cell, self.size)?))) {
            self.contents[index] = if cell == spot.mark() { mark } else { name };
        }
        for other in self.neighbors[node].iter().filter_map(|&other| self.spots[other]) {
            // Always from the same end, so that lifting takes away just what laying added.
            let cells = between(spot.mark().min(other.mark()), spot.mark().max(other.mark()));
            for index in cells.filter_map(|cell| index_of(cell, self.size)) {
                self.edges[index] = self.edges[index].saturating_add_signed(change);
            }
        }
    }
}
