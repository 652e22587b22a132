//! A braille canvas: two dots across and four down in each cell, so that dots are square.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::network::layout::Point;

/// The bit of each dot, by row and column (Unicode, Braille Patterns).
pub const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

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

    pub fn line(&mut self, from: Point, to: Point, style: Style) {
        let steps = (to - from).amax().ceil().clamp(1.0, 4_000.0);
        (0..=steps as usize).for_each(|step| self.dot(from.lerp(&to, step as f64 / steps), style));
    }

    pub fn is_inked(&self, x: i32, y: i32) -> bool {
        let inside =
            (0..i32::from(self.area.width)).contains(&x) && (0..i32::from(self.area.height)).contains(&y);
        inside && self.cells[(y * i32::from(self.area.width) + x) as usize].0 != 0
    }

    pub fn inked_share(&self) -> f64 {
        self.cells.iter().filter(|cell| cell.0 != 0).count() as f64 / self.cells.len().max(1) as f64
    }

    pub fn render(&self, buffer: &mut Buffer) {
        for (position, &(bits, style)) in
            self.area.positions().zip(&self.cells).filter(|(_, cell)| cell.0 != 0)
        {
            buffer[position]
                .set_char(char::from_u32(0x2800 + u32::from(bits)).unwrap_or(' '))
                .set_style(style);
        }
    }
}
