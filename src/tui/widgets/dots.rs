//! A braille canvas: two dots across and four down in each cell, so that dots are square.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::network::layout::Point;

/// The bit of each dot, by row and column (Unicode, Braille Patterns).
pub const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub fn braille(bits: u8) -> char {
    char::from_u32(0x2800 + u32::from(bits)).unwrap_or(' ')
}

pub struct Dots {
    area: Rect,
    /// A cell has one style: that of the last dot put in it.
    cells: Vec<(u8, Style)>,
}

impl Dots {
    pub fn new(area: Rect) -> Self {
        Self { area, cells: vec![(0, Style::new()); area.area() as usize] }
    }

    /// The last dot across and down.
    pub fn corner(&self) -> Point {
        Self::corner_of(self.area)
    }

    pub fn corner_of(area: Rect) -> Point {
        Point::new(f64::from(area.width) * 2.0 - 1.0, f64::from(area.height) * 4.0 - 1.0)
    }

    /// The column and the row of the cell that holds a dot.
    pub fn cell_of(point: Point) -> (usize, usize) {
        (point.x.round() as usize / 2, point.y.round() as usize / 4)
    }

    pub fn dot(&mut self, point: Point, style: Style) {
        let (x, y) = (point.x.round(), point.y.round());
        if (0.0..=self.corner().x).contains(&x) && (0.0..=self.corner().y).contains(&y) {
            let (x, y) = (x as usize, y as usize);
            let cell = &mut self.cells[y / 4 * usize::from(self.area.width) + x / 2];
            *cell = (cell.0 | DOT_BITS[y % 4][x % 2], style);
        }
    }

    /// The dots of a straight line.
    pub fn along(from: Point, to: Point) -> impl Iterator<Item = Point> {
        let steps = (to - from).amax().ceil().clamp(1.0, 4_000.0);
        (0..=steps as usize).map(move |step| from.lerp(&to, step as f64 / steps))
    }

    pub fn line(&mut self, from: Point, to: Point, style: Style) {
        Self::along(from, to).for_each(|point| self.dot(point, style));
    }

    pub fn render(&self, buffer: &mut Buffer) {
        for (position, &(bits, style)) in
            self.area.positions().zip(&self.cells).filter(|(_, cell)| cell.0 != 0)
        {
            buffer[position].set_char(braille(bits)).set_style(style);
        }
    }
}
