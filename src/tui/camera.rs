//! Which part of a network is in sight.

use super::keys::Direction;
use crate::network::layout::Point;

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    pub level: usize,
    /// From the middle of the unit square.
    pub offset: Point,
    pub follows: bool,
}

impl Camera {
    const ZOOMS: [f64; 7] = [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];

    pub fn zoom(&self) -> f64 {
        Self::ZOOMS[self.level]
    }

    pub fn change_zoom(&mut self, direction: Direction) {
        self.level = direction.nudge(self.level, Self::ZOOMS.len());
    }

    pub fn look_at(&mut self, point: Point) {
        (self.offset, self.follows) = (point.add_scalar(-0.5), false);
    }

    /// Moves by a fifth of the view.
    pub fn pan(&mut self, walker: Point, direction: Point) {
        self.look_at(self.center(walker) + direction * 0.2 / self.zoom());
    }

    /// The middle of the view, which never leaves the picture.
    pub fn center(&self, walker: Point) -> Point {
        let half = 0.5 / self.zoom();
        let wanted = if self.follows { walker } else { self.offset.add_scalar(0.5) };
        wanted.map(|side| side.clamp(half, 1.0 - half))
    }
}
