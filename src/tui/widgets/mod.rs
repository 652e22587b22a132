//! Drawing that knows nothing of the simulation. Every widget accepts an area of any size.

mod bars;
mod dots;
mod field;
pub mod graph;
mod grid;
mod heat_map;
mod panel;
mod plot;
mod sparkline;
mod text;
mod window;

pub use self::bars::{Bar, Bars};
pub use self::dots::{DOT_BITS, Dots};
pub use self::field::Field;
pub use self::grid::grid;
pub use self::heat_map::HeatMap;
pub use self::panel::{aside, dialog, focus_panel, panel, panel_with, styled_panel};
pub use self::plot::{Axis, Plot, Series};
pub use self::sparkline::distance_sparkline;
pub use self::text::{centered, clipped, paragraph, put, row, wrapped};
pub use self::window::window;
