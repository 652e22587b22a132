//! The text of a graph: nodes, arrowheads and labels, each in cells that nothing else has taken.

use std::collections::HashSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::curve::Curve;
use super::placement::{self, Form, Placement, Spot};
use super::{Cell, Edge, Emphasis, FEW, Node};
use crate::tui::theme;
use crate::tui::widgets::{Dots, put};

/// The picture, and which of its cells hold text.
pub struct TextLayer<'a> {
    area: Rect,
    buffer: &'a mut Buffer,
    dots: Dots,
    taken: HashSet<Cell>,
    /// The cells at which a word begins or ends.
    word_ends: HashSet<Cell>,
}

fn cells(text: &str, (x, y): Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
    (x..x + text.width() as i32).map(move |x| (x, y))
}

/// Each end of `text` that is a letter or a digit, with the cell beyond it.
fn word_ends(text: &str, (x, y): Cell) -> impl Iterator<Item = (Cell, Cell)> + use<> {
    let end = x + text.width() as i32;
    let first = text.starts_with(char::is_alphanumeric).then_some(((x, y), (x - 1, y)));
    first.into_iter().chain(text.ends_with(char::is_alphanumeric).then_some(((end - 1, y), (end, y))))
}

impl<'a> TextLayer<'a> {
    /// Text avoids the ink of `dots` where it can.
    pub fn new(dots: Dots, area: Rect, buffer: &'a mut Buffer) -> Self {
        Self { area, buffer, dots, taken: HashSet::new(), word_ends: HashSet::new() }
    }

    pub fn write(&mut self, text: &str, style: Style, (x, y): Cell) {
        self.taken.extend(cells(text, (x, y)));
        self.word_ends.extend(word_ends(text, (x, y)).map(|(cell, _)| cell));
        if x >= 0 && y >= 0 {
            put(text, Style::reset().patch(style), (x as usize, y as usize), self.area, self.buffer);
        }
    }

    /// Whether `text` would cover nothing, and run into no other word.
    fn is_free(&self, text: &str, at: Cell) -> bool {
        let is_inside = |(x, y): Cell| {
            (0..i32::from(self.area.width)).contains(&x) && (0..i32::from(self.area.height)).contains(&y)
        };
        cells(text, at).all(|cell| is_inside(cell) && !self.taken.contains(&cell))
            && word_ends(text, at).all(|(_, beyond)| !self.word_ends.contains(&beyond))
    }

    pub fn node(&mut self, node: &Node, spot: Spot, form: Form) {
        let sign = if node.has_walker { "@" } else { " " };
        match form {
            Form::Dots => {
                let mark = match node.emphasis {
                    _ if node.has_walker => "@",
                    Emphasis::Trail | Emphasis::Focus => "●",
                    _ => "•",
                };
                self.write(mark, node.style, (spot.x, spot.y));
            }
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

    /// A loop above or below a box.
    ///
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
    pub fn captions(&mut self, nodes: &[Node], placement: &Placement) {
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
                if !(is_labelled && self.beside(&format!("↺{label}"), *style, spot, false)) {
                    self.beside("↺", *style, spot, true);
                }
            }
            if let Some(badge) = &node.badge {
                // Among numbered nodes, a bare number would be taken for another node.
                let is_numbered = node.name.bytes().all(|byte| byte.is_ascii_digit());
                let badge = if is_numbered { format!("({badge})") } else { badge.clone() };
                self.beside(&badge, theme::ACCENT, spot, is_numbered);
            }
        }
    }

    /// Gives `false` if no side of `spot` has room.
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
    pub fn edge_labels(&mut self, curves: &[(&Edge, Curve)], is_roomy: bool) {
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
