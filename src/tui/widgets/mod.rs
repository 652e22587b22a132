//! Drawing that knows nothing of the simulation. Every widget accepts an area of any size.

mod bars;
mod dots;
pub mod graph;
mod grid;
mod heat_map;
mod plot;
mod sparkline;
mod text;

pub use self::bars::{Bar, Bars};
pub use self::dots::{DOT_BITS, Dots};
pub use self::grid::grid;
pub use self::heat_map::HeatMap;
pub use self::plot::{Axis, Plot, Series};
pub use self::sparkline::distance_sparkline;
pub use self::text::{
    aside, centered, clipped, focus_panel, panel, panel_with, paragraph, put, row, wrapped,
};
