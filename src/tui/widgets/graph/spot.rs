//! The cells that a node takes.

use ratatui::layout::Rect;

use crate::network::layout::Point;

/// Across and down from the area's corner, and possibly outside it.
pub type Cell = (i32, i32);

/// The cell that holds a braille dot.
pub fn cell_of(point: &Point) -> Cell {
    (((point.x + 0.5).floor() as i32).div_euclid(2), ((point.y + 0.5).floor() as i32).div_euclid(4))
}

/// The middle of a cell, in braille dots.
pub fn middle_of((x, y): Cell) -> Point {
    Point::new(f64::from(2 * x) + 0.5, f64::from(4 * y) + 1.5)
}

/// A cell's place, row by row, among so many columns and rows. `None` if it is outside them.
pub fn index_of((x, y): Cell, (columns, rows): Cell) -> Option<usize> {
    ((0..columns).contains(&x) && (0..rows).contains(&y)).then(|| (y * columns + x) as usize)
}

/// A box, or one row that holds a mark and perhaps a name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    /// The name comes first and the mark last; or, for a box, its loop is below it.
    pub is_flipped: bool,
}

impl Spot {
    /// The row for a mark at `cell` and a name of this width.
    pub fn beside((x, y): Cell, name: i32, is_flipped: bool) -> Self {
        Self { x: if is_flipped { x - name } else { x }, y, width: name + 1, height: 1, is_flipped }
    }

    pub fn is_box(self) -> bool {
        self.height > 1
    }

    pub fn mark(self) -> Cell {
        (if self.is_flipped { self.x + self.width - 1 } else { self.x }, self.y)
    }

    /// The cells of its first row.
    pub fn row(self) -> impl Iterator<Item = Cell> + Clone {
        (self.x..self.x + self.width).map(move |x| (x, self.y))
    }

    /// Its cells on the screen, which are none if it is out of sight.
    pub fn within(self, area: Rect) -> Rect {
        let (Ok(x), Ok(y)) = (u16::try_from(self.x), u16::try_from(self.y)) else { return Rect::ZERO };
        Rect::new(area.x.saturating_add(x), area.y.saturating_add(y), self.width as u16, self.height as u16)
            .intersection(area)
    }

    pub fn contains(self, (x, y): Cell) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    /// Where edges aim, in braille dots: a box's middle, or the mark.
    pub fn center(self) -> Point {
        match self.is_box() {
            true => middle_of((self.x, self.y))
                .lerp(&middle_of((self.x + self.width - 1, self.y + self.height - 1)), 0.5),
            false => middle_of(self.mark()),
        }
    }

    /// The free columns and the free rows between two spots.
    pub fn gaps(self, other: Self) -> (i32, i32) {
        let across = (other.x - self.x - self.width).max(self.x - other.x - other.width);
        (across, (other.y - self.y - self.height).max(self.y - other.y - other.height))
    }
}
