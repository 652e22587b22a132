//! Nodes and edges in terminal cells.
//!
//! Nodes are boxes where there is room, bare names where there is less, and dots where there is
//! little. Edges are braille curves under them, with arrowheads and labels.

mod curve;
mod placement;

use std::collections::HashSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use self::curve::Curve;
use self::placement::{Form, Placement, Spot};
use super::{Dots, put};
use crate::network::layout::Point;
use crate::tui::theme;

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
        let mut sheet = Sheet { area, buffer, dots, taken: HashSet::new() };
        for (node, &spot) in self.nodes.iter().zip(&placement.spots) {
            sheet.node(node, spot, placement.form);
        }
        let shows_all_arrows = self.nodes.len() <= 3 * FEW;
        for (edge, curve) in curves
            .iter()
            .filter(|(edge, _)| edge.has_arrow && (shows_all_arrows || edge.emphasis >= Emphasis::Ahead))
        {
            if let Some((cell, head)) = curve.arrowhead(placement.spots[edge.to]) {
                sheet.write(head, edge.style.not_dim(), cell);
            }
        }
        sheet.captions(&self.nodes, &placement);
        if placement.form != Form::Dots {
            sheet.edge_labels(&curves, placement.form == Form::Boxes || curves.len() <= 10);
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

/// The picture, and which of its cells hold text.
struct Sheet<'a> {
    area: Rect,
    buffer: &'a mut Buffer,
    dots: Dots,
    taken: HashSet<Cell>,
}

fn cells(text: &str, (x, y): Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
    (x..x + text.width() as i32).map(move |x| (x, y))
}

impl Sheet<'_> {
    fn write(&mut self, text: &str, style: Style, (x, y): Cell) {
        self.taken.extend(cells(text, (x, y)));
        if x >= 0 && y >= 0 {
            put(text, Style::reset().patch(style), (x as usize, y as usize), self.area, self.buffer);
        }
    }

    fn is_free(&self, text: &str, at: Cell) -> bool {
        let is_inside = |(x, y): Cell| {
            (0..i32::from(self.area.width)).contains(&x) && (0..i32::from(self.area.height)).contains(&y)
        };
        cells(text, at).all(|cell| is_inside(cell) && !self.taken.contains(&cell))
    }

    fn node(&mut self, node: &Node, spot: Spot, form: Form) {
        let sign = if node.has_walker { "@" } else { " " };
        match form {
            Form::Dots => self.write(
                if node.has_walker {
                    "@"
                } else if node.emphasis >= Emphasis::Trail {
                    "●"
                } else {
                    "•"
                },
                node.style,
                (spot.x, spot.y),
            ),
            Form::Names if node.has_walker => {
                self.write(&format!("@{}", node.name), node.style, (spot.x, spot.y))
            }
            Form::Names => {
                self.taken.insert((spot.x, spot.y));
                self.write(&node.name, node.style, (spot.x + 1, spot.y));
            }
            Form::Boxes => {
                let inner = spot.width as usize - 2;
                let frame = if node.style == theme::PLAIN {
                    theme::MUTED
                } else {
                    node.style.not_reversed().not_bold()
                };
                let left = (inner - node.name.width()) / 2;
                let text =
                    format!("{sign:>left$}{}{}", node.name, " ".repeat(inner - left - node.name.width()));
                self.write(&format!("╭{}╮", "─".repeat(inner)), frame, (spot.x, spot.y));
                self.write(&format!("│{}│", " ".repeat(inner)), frame, (spot.x, spot.y + 1));
                self.write(&text, node.style, (spot.x + 1, spot.y + 1));
                self.write(&format!("╰{}╯", "─".repeat(inner)), frame, (spot.x, spot.y + 2));
                if let Some((label, style)) = &node.self_loop {
                    self.boxed_loop(label, *style, frame, spot, placement::loops_below(node));
                }
            }
        }
    }

    /// ```text
    ///  ╭0.65╮
    /// ╭┴────▼╮
    /// ```
    fn boxed_loop(&mut self, label: &str, style: Style, frame: Style, spot: Spot, is_below: bool) {
        let (x, length) = (spot.x + (spot.width - label.width() as i32 - 2) / 2, label.width() as i32);
        let (edge, outside, [start, end, root, head]) = match is_below {
            true => (spot.y + 2, spot.y + 3, ["╰", "╯", "┬", "▲"]),
            false => (spot.y, spot.y - 1, ["╭", "╮", "┴", "▼"]),
        };
        self.write(&format!("{start}{label}{end}"), style, (x, outside));
        self.write(root, frame, (x, edge));
        self.write(head, style, (x + length + 1, edge));
    }

    /// Loops, badges and the names of dots, each in the clearest free place beside its node.
    fn captions(&mut self, nodes: &[Node], placement: &Placement) {
        let mut order: Vec<_> = nodes.iter().zip(&placement.spots).collect();
        order.sort_by_key(|(node, _)| std::cmp::Reverse((node.has_walker, node.emphasis)));
        let is_sparse = nodes.len() * 14 < self.area.area() as usize;
        for (node, &spot) in order {
            if placement.form == Form::Dots && node.has_walker {
                let x = spot.x.min(i32::from(self.area.width) - node.name.width() as i32 - 1);
                if (0..i32::from(self.area.width)).contains(&spot.x) {
                    self.write(&format!("@{}", node.name), node.style, (x.max(0), spot.y));
                }
            } else if placement.form == Form::Dots && (is_sparse || node.emphasis >= Emphasis::Ahead) {
                self.beside(&node.name, node.style, spot, true);
            }
            if let Some((label, style)) = node.self_loop.as_ref().filter(|_| placement.form != Form::Boxes) {
                let is_labelled = label != "1.00" && (nodes.len() <= 6 || node.has_walker);
                let _ = (is_labelled && self.beside(&format!("↺{label}"), *style, spot, false))
                    || self.beside("↺", *style, spot, true);
            }
            if let Some(badge) = &node.badge {
                self.beside(badge, theme::ACCENT, spot, false);
            }
        }
    }

    fn beside(&mut self, text: &str, style: Style, spot: Spot, prefers_sides: bool) -> bool {
        let (width, middle) = (text.width() as i32, spot.y + spot.height / 2);
        let x = (spot.x + (spot.width - width + 1) / 2).min(i32::from(self.area.width) - width).max(0);
        let mut places = [
            (x, spot.y - 1),
            (x, spot.y + spot.height),
            (spot.x + spot.width, middle),
            (spot.x - width, middle),
        ];
        if prefers_sides {
            places.rotate_left(2);
        }
        let is_in_sight = (0..i32::from(self.area.width)).contains(&(spot.x + spot.width / 2));
        let ink = |&at: &Cell| cells(text, at).filter(|&(x, y)| self.dots.is_inked(x, y)).count();
        let best = places.into_iter().filter(|&at| is_in_sight && self.is_free(text, at)).min_by_key(ink);
        best.inspect(|&at| self.write(text, style, at)).is_some()
    }

    /// Every label if the picture is roomy and all fit, and otherwise those that must stay.
    fn edge_labels(&mut self, curves: &[(&Edge, Curve)], is_roomy: bool) {
        let mut plan = Vec::new();
        let mut all_fit = is_roomy;
        let labelled = || {
            curves
                .iter()
                .enumerate()
                .filter_map(|(index, (edge, curve))| Some((index, *edge, curve, edge.label.as_ref()?)))
        };
        let tracks: Vec<HashSet<Cell>> =
            curves.iter().take(8 * FEW).map(|(_, curve)| curve.cells().collect()).collect();
        for (index, edge, curve, label) in labelled()
            .filter(|entry| entry.1.keeps_label)
            .chain(labelled().filter(|entry| !entry.1.keeps_label))
        {
            let crossed = |&at: &Cell| {
                let others = tracks.iter().enumerate().filter(|&(other, _)| other != index);
                others.filter(|(_, track)| cells(label, at).any(|cell| track.contains(&cell))).count()
            };
            let is_apart = |&(x, y): &Cell| {
                self.is_free(label, (x, y))
                    && !plan.iter().any(|&(_, other, (left, top)): &(_, &String, Cell)| {
                        top == y && x <= left + other.width() as i32 && left <= x + label.width() as i32
                    })
            };
            match curve.label_places(label.width() as i32).filter(is_apart).min_by_key(crossed) {
                Some(at) => plan.push((edge, label, at)),
                None => all_fit = false,
            }
        }
        for (edge, label, at) in plan.into_iter().filter(|(edge, ..)| all_fit || edge.keeps_label) {
            self.write(label, if edge.keeps_label { edge.style.bold() } else { edge.style }.not_dim(), at);
        }
    }
}
