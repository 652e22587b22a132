//! Drawing that knows nothing of the simulation. Every widget accepts an area of any size.

mod bars;
mod dots;
pub mod graph;
mod grid;
mod heat_map;
mod panel;
mod plot;
mod sparkline;
mod text;

use std::ops::Range;

pub use self::bars::{Bar, Bars};
pub use self::dots::{DOT_BITS, Dots};
pub use self::grid::grid;
pub use self::heat_map::HeatMap;
pub use self::panel::{aside, focus_panel, panel, panel_with, styled_panel};
pub use self::plot::{Axis, Plot, Series};
pub use self::sparkline::distance_sparkline;
pub use self::text::{centered, clipped, paragraph, put, row, wrapped};

/// As many of `count` things as there is `room` for, with the one at `cursor` near the middle.
pub fn window(cursor: usize, room: usize, count: usize) -> Range<usize> {
    let shown = room.min(count);
    let first = cursor.saturating_sub(shown / 2).min(count - shown);
    first..first + shown
}
