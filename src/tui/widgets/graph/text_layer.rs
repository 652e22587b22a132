//! The text of a graph: nodes, arrowheads and labels, each in cells that nothing else has taken.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::curve::Curve;
use super::ink::Ink;
use super::parts::{Edge, Emphasis, Node};
use super::placement::lines_of;
use super::spot::{Cell, Spot, index_of};
use crate::tui::theme;
use crate::tui::widgets::{clipped, put};

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Free,
    /// One cell of an edge, which keeps the edge in sight.
    Edge,
    /// A mark, an arrowhead or a frame.
    Sign,
    /// A name or a number.
    Word,
}

/// The picture, and what each of its cells holds.
pub struct TextLayer<'a> {
    area: Rect,
    buffer: &'a mut Buffer,
    ink: Ink,
    contents: Vec<Content>,
    /// How many edges cross each cell.
    crossings: Vec<usize>,
    /// The nodes whose names are yet to be shown.
    unnamed: Vec<usize>,
}

fn cells(width: usize, (x, y): Cell) -> impl Iterator<Item = Cell> + Clone {
    (x..x + width as i32).map(move |x| (x, y))
}

impl<'a> TextLayer<'a> {
    /// Text avoids the `ink` where it can.
    pub fn new(ink: Ink, area: Rect, buffer: &'a mut Buffer) -> Self {
        let cells = area.area() as usize;
        Self {
            area,
            buffer,
            ink,
            contents: vec![Content::Free; cells],
            crossings: vec![0; cells],
            unnamed: Vec::new(),
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        index_of(cell, (self.area.width.into(), self.area.height.into()))
    }

    fn content(&self, cell: Cell) -> Option<Content> {
        self.index(cell).map(|index| self.contents[index])
    }

    fn claim(&mut self, width: usize, at: Cell, content: Content) {
        for cell in cells(width, at) {
            if let Some(index) = self.index(cell) {
                self.contents[index] = content;
            }
        }
    }

    fn write(&mut self, text: &str, content: Content, style: Style, (x, y): Cell) {
        self.claim(text.width(), (x, y), content);
        if x >= 0 && y >= 0 {
            put(text, Style::reset().patch(style), (x as usize, y as usize), self.area, self.buffer);
        }
    }

    /// Whether a word would be wholly in sight, cover nothing, and be `gap` columns from any other.
    fn has_room(&self, width: usize, (x, y): Cell, gap: i32) -> bool {
        cells(width, (x, y)).all(|cell| self.content(cell) == Some(Content::Free))
            && cells(width + 2 * gap as usize, (x - gap, y))
                .all(|cell| self.content(cell) != Some(Content::Word))
    }

    /// The boxes, or else the walker, the marks, and each name that has room of its own.
    pub fn nodes(&mut self, nodes: &[Node], spots: &[Spot]) {
        let all = || nodes.iter().zip(spots.iter().copied());
        if spots.iter().any(|spot| spot.is_box()) {
            return all().for_each(|(node, spot)| self.boxed(node, spot));
        }
        for (node, spot) in all().filter(|(node, _)| !node.has_walker) {
            let mark = ["•", "●", "◉"][usize::from(node.size > 0.3) + usize::from(node.size > 0.7)];
            self.write(mark, Content::Sign, node.style.not_underlined(), spot.mark());
        }
        all().filter(|(node, _)| node.has_walker).for_each(|(node, spot)| self.walker(node, spot, spots));
        for (index, (node, spot)) in all().enumerate().filter(|(_, (node, _))| !node.has_walker) {
            let at = (spot.x + i32::from(!spot.is_flipped), spot.y);
            match spot.width > 1 && self.has_room(node.name.width(), at, 2) {
                true => self.write(&node.name, Content::Word, node.style, at),
                false => self.unnamed.push(index),
            }
        }
    }

    /// The walker is always named. Without room of its own, it lies over its mark so as to hide the fewest others,
    /// or just above or below if that spares a hub's name.
    fn walker(&mut self, node: &Node, own: Spot, spots: &[Spot]) {
        if self.index(own.mark()).is_none() {
            return;
        }
        let text = clipped(&format!("@{}", node.name), self.area.width.into());
        let width = text.width() as i32;
        let starts =
            (own.x + own.width - width..=own.x).rev().map(|x| x.clamp(0, i32::from(self.area.width) - width));
        let places = [0, -1, 1]
            .into_iter()
            .flat_map(|down| starts.clone().map(move |x| Spot { x, y: own.y + down, width, ..own }));
        let named: Vec<_> = spots
            .iter()
            .filter(|other| other.width > 1 && **other != own && other.y.abs_diff(own.y) <= 1)
            .collect();
        let harm = |place: &Spot| {
            let names = named.iter().filter(|other| other.y == place.y && other.gaps(*place).0 < 2).count();
            let marks = place.row().filter(|&cell| self.content(cell) != Some(Content::Free)).count();
            (names, place.y != own.y, marks)
        };
        let place = places.filter(|place| self.index(place.mark()).is_some()).min_by_key(harm).unwrap_or(own);
        self.write("●", Content::Sign, node.style, own.mark());
        self.write(&text, Content::Word, node.style, (place.x, place.y));
    }

    fn boxed(&mut self, node: &Node, spot: Spot) {
        let (inner, bottom) = (spot.width as usize - 2, spot.y + spot.height - 1);
        let frame =
            if node.style == theme::PLAIN { theme::MUTED } else { node.style.not_reversed().not_bold() };
        self.write(&format!("╭{}╮", "─".repeat(inner)), Content::Sign, frame, (spot.x, spot.y));
        self.write(&format!("╰{}╯", "─".repeat(inner)), Content::Sign, frame, (spot.x, bottom));
        for y in spot.y + 1..bottom {
            self.write(&format!("│{}│", " ".repeat(inner)), Content::Sign, frame, (spot.x, y));
            self.write(&" ".repeat(inner), Content::Sign, node.style, (spot.x + 1, y));
        }
        let lines = lines_of(&node.name, spot.width - 4);
        for (line, y) in lines.iter().zip(spot.y + (spot.height - lines.len() as i32) / 2..) {
            let sign = if node.has_walker && std::ptr::eq(line, &lines[0]) { "@" } else { " " };
            let x = spot.x + (inner.saturating_sub(line.width()) / 2) as i32;
            self.write(&format!("{sign}{line}"), Content::Sign, node.style, (x, y));
        }
        if let Some(badge) = node.badge.as_ref().filter(|badge| badge.width() <= inner) {
            let y = if spot.is_flipped { spot.y } else { bottom };
            self.write(
                badge,
                Content::Sign,
                theme::ACCENT,
                (spot.x + (spot.width - badge.width() as i32) / 2, y),
            );
        }
        if let Some((label, style)) = &node.self_loop {
            self.boxed_loop(label, *style, frame, spot);
        }
    }

    /// A loop above or below a box. A large box has one that is wider, and a row higher.
    ///
    /// ```text
    ///  ╭0.65╮
    /// ╭┴────▼╮
    /// ```
    fn boxed_loop(&mut self, label: &str, style: Style, frame: Style, spot: Spot) {
        let is_large = spot.height >= 5
            && spot.width >= label.width() as i32 + 8
            && (2..i32::from(self.area.height) - spot.height - 1).contains(&spot.y);
        let label = if is_large { format!("─ {label} ─") } else { label.to_owned() };
        let length = label.width() as i32;
        let x = spot.x + (spot.width - length - 2) / 2;
        let (edge, outwards, [start, end, root, head]) = match spot.is_flipped {
            true => (spot.y + spot.height - 1, 1, ["╰", "╯", "┬", "▲"]),
            false => (spot.y, -1, ["╭", "╮", "┴", "▼"]),
        };
        let tip = edge + outwards * i32::from(is_large);
        self.write(&format!("{start}{label}{end}"), Content::Sign, style, (x, tip + outwards));
        self.claim(length as usize + 2, (x, tip), Content::Sign);
        self.write("│", Content::Sign, style, (x, tip));
        self.write(root, Content::Sign, frame, (x, edge));
        self.write(head, Content::Sign, style, (x + length + 1, tip));
    }

    /// Notes where the edges run, so that arrowheads and labels can keep off other edges.
    pub fn count_crossings(&mut self, curves: &[(&Edge, Curve)]) {
        for (_, curve) in curves {
            self.track(curve).into_iter().for_each(|index| self.crossings[index] += 1);
        }
    }

    /// Gives an edge a cell that no caption will cover: one for its arrowhead, if it points at a `target`.
    pub fn edge(&mut self, edge: &Edge, curve: &Curve, target: Option<Spot>) {
        let is_open = |cell: Cell| matches!(self.content(cell), Some(Content::Free | Content::Edge));
        // A head on another edge would seem to be that edge's.
        let is_shared =
            |&(cell, _): &(Cell, _)| self.index(cell).is_some_and(|index| self.crossings[index] > 1);
        let head = target
            .and_then(|target| curve.arrowheads(target).filter(|head| is_open(head.0)).min_by_key(is_shared));
        if let Some((cell, head)) = head {
            self.write(head, Content::Sign, edge.style, cell);
        } else if let Some(cell) = curve.cells().find(|&cell| is_open(cell)).filter(|_| edge.label.is_none())
        {
            self.claim(1, cell, Content::Edge);
        }
    }

    /// Loops, badges and the names of nodes near the walker, each in the clearest free place beside its node.
    pub fn captions(&mut self, nodes: &[Node], spots: &[Spot]) {
        let mut unnamed = std::mem::take(&mut self.unnamed);
        unnamed.retain(|&node| spots[node].width > 1 || nodes[node].emphasis >= Emphasis::Ahead);
        unnamed.sort_by_key(|&node| Reverse((nodes[node].emphasis, nodes[node].rank)));
        for node in unnamed.into_iter().take(8) {
            self.name_beside(&nodes[node], spots[node].mark());
        }
        for (node, &spot) in nodes.iter().zip(spots) {
            if let Some((label, style)) = node.self_loop.as_ref().filter(|_| !spot.is_box())
                && !((nodes.len() <= 8 || node.has_walker) && self.beside(&format!("↺{label}"), *style, spot))
            {
                self.beside("↺", *style, spot);
            }
            if let Some(badge) = node.badge.as_ref().filter(|_| !spot.is_box()) {
                // A bare number would be taken for a probability, or for another node.
                self.beside(&format!("({badge})"), theme::ACCENT, spot);
            }
        }
    }

    /// On its mark's own row, where no other mark is as near, so that it cannot be taken for another's.
    fn name_beside(&mut self, node: &Node, (x, y): Cell) {
        let width = node.name.width();
        let places = [((x + 1, y), x + 1 + width as i32), ((x - width as i32, y), x - 1 - width as i32)];
        let is_clear = |&(at, beyond): &(Cell, i32)| {
            self.has_room(width, at, 2) && self.content((beyond, y)) != Some(Content::Sign)
        };
        if let Some((at, _)) = places.into_iter().find(is_clear) {
            self.write(&node.name, Content::Word, node.style, at);
        }
    }

    /// Gives `false` if no side of `spot` has room.
    fn beside(&mut self, text: &str, style: Style, spot: Spot) -> bool {
        let (width, middle) = (text.width() as i32, spot.y + spot.height / 2);
        let x = if spot.is_flipped { spot.x + spot.width - width } else { spot.x };
        let x = x.min(i32::from(self.area.width) - width).max(0);
        let (above, below, right) = (spot.y - 1, spot.y + spot.height, spot.x + spot.width);
        let places = [
            (x, above),
            (x, below),
            (right, above),
            (right, below),
            (right + 2, middle),
            (spot.x - width - 2, middle),
        ];
        // Between two names, it could be taken for the other's.
        let is_between = |(x, y): Cell| {
            y != middle
                && cells(text.width(), (x, 2 * y - middle))
                    .any(|cell| self.content(cell) == Some(Content::Word))
        };
        let is_in_sight = self.index((spot.x + spot.width / 2, middle)).is_some();
        let ink = |&at: &Cell| cells(text.width(), at).filter(|&cell| self.ink.is_inked(cell)).count();
        let best = places
            .into_iter()
            .filter(|&at| is_in_sight && !is_between(at) && self.has_room(text.width(), at, 2))
            .min_by_key(ink);
        best.inspect(|&at| self.write(text, Content::Word, style, at)).is_some()
    }

    /// Each label on its own edge, where it covers the fewest others. Short edges have least choice, and go first.
    /// Gives `false` if some found no room.
    pub fn edge_labels(&mut self, curves: &[(&Edge, Curve)]) -> bool {
        let mut labelled: Vec<_> = curves.iter().filter(|(edge, _)| edge.label.is_some()).collect();
        labelled.sort_by_key(|(edge, curve)| (self.track(curve).len(), edge.from, edge.to));
        let mut has_all = true;
        for (edge, curve) in labelled {
            let (label, own) = (edge.label.as_deref().unwrap_or_default(), self.track(curve));
            let crossed = |&at: &Cell| {
                let indexes = cells(label.width(), at).filter_map(|cell| self.index(cell));
                indexes
                    .map(|index| self.crossings[index].saturating_sub(own.contains(&index).into()))
                    .sum::<usize>()
            };
            let shifted = |down: i32| {
                curve.label_places(label.width() as i32, edge.has_opposite).map(move |(x, y)| (x, y + down))
            };
            let best = |down: i32| {
                shifted(down).filter(|&at| self.has_room(label.width(), at, 2)).min_by_key(crossed)
            };
            // An edge too short to hold its label has it on the next row.
            let place = best(0).or_else(|| best(-1)).or_else(|| best(1));
            let style = if edge.emphasis >= Emphasis::Ahead { edge.style.bold() } else { theme::PLAIN };
            has_all &= place.inspect(|&at| self.write(label, Content::Word, style, at)).is_some();
        }
        has_all
    }

    /// The places of a curve's cells.
    fn track(&self, curve: &Curve) -> Vec<usize> {
        let mut track: Vec<usize> = curve.cells().filter_map(|cell| self.index(cell)).collect();
        track.dedup();
        track
    }
}
