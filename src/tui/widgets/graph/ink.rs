//! The edges of a graph, cell by cell.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::curve::Curve;
use super::parts::{Edge, Emphasis};
use super::spot::{Cell, cell_of, index_of};
use crate::tui::widgets::{DOT_BITS, braille};

#[derive(Clone, Copy, Default)]
struct Stroke {
    dots: u8,
    /// Shown in place of the dots.
    glyph: Option<char>,
    style: Style,
    emphasis: Emphasis,
}

pub struct Ink {
    area: Rect,
    cells: Vec<Stroke>,
    inked: usize,
}

impl Ink {
    pub fn new(area: Rect) -> Self {
        Self { area, cells: vec![Stroke::default(); area.area() as usize], inked: 0 }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        index_of(cell, (self.area.width.into(), self.area.height.into()))
    }

    /// Edges come in rising order of emphasis. One near the walker has its cells to itself, so that its
    /// colour does not spread to the edges that it crosses. A thick edge has two dots for each, in the same cell.
    pub fn draw(&mut self, edge: &Edge, curve: &Curve, is_thick: bool) {
        let gap = if !edge.is_dashed {
            1
        } else if curve.glyph.is_some() {
            2
        } else {
            4
        };
        let course = curve.points.last().zip(curve.points.first()).map(|(last, first)| (last - first).abs());
        let is_steep = course.is_some_and(|course| course.y > course.x);
        for point in curve.points.iter().step_by(gap) {
            let Some(index) = self.index(cell_of(point)) else { continue };
            let stroke = &mut self.cells[index];
            self.inked += usize::from(stroke.dots == 0);
            if edge.emphasis >= Emphasis::Ahead && edge.emphasis > stroke.emphasis {
                *stroke = Stroke::default();
            }
            let (row, column) = ((point.y + 0.5) as usize % 4, (point.x + 0.5) as usize % 2);
            let twin = if is_steep {
                DOT_BITS[row][1 - column]
            } else {
                DOT_BITS[if row < 3 { row + 1 } else { 2 }][column]
            };
            stroke.dots |= DOT_BITS[row][column] | if is_thick { twin } else { 0 };
            stroke.glyph = match (stroke.glyph, curve.glyph, edge.emphasis) {
                (_, Some('─'), Emphasis::Focus) => Some('━'),
                (_, Some('│'), Emphasis::Focus) => Some('┃'),
                (Some('─' | '┼'), Some('│'), _) | (Some('│' | '┼'), Some('─'), _) => Some('┼'),
                (old, new, _) => new.or(old),
            };
            (stroke.style, stroke.emphasis) = (edge.style, edge.emphasis);
        }
    }

    pub fn is_inked(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.cells[index].dots != 0)
    }

    pub fn inked_share(&self) -> f64 {
        self.inked as f64 / self.cells.len().max(1) as f64
    }

    pub fn render(&self, buffer: &mut Buffer) {
        for (position, stroke) in
            self.area.positions().zip(&self.cells).filter(|(_, stroke)| stroke.dots != 0)
        {
            buffer[position].set_char(stroke.glyph.unwrap_or(braille(stroke.dots))).set_style(stroke.style);
        }
    }
}
