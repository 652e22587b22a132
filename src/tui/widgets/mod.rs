//! Drawing that knows nothing of the simulation. Every widget accepts an area of any size.

mod bars;
mod dots;
mod field;
pub mod graph;
mod grid;
mod heat_map;
mod histogram;
mod panel;
mod plot;
mod ruler;
mod sparkline;
mod text;
mod window;

pub use self::bars::{Bar, Bars};
pub use self::dots::{DOT_BITS, Dots, braille};
pub use self::field::Field;
pub use self::grid::grid;
pub use self::heat_map::{HeatMap, heat_key};
pub use self::histogram::Histogram;
pub use self::panel::{aside, dialog, focus_panel, panel, panel_with, styled_panel};
pub use self::plot::{Axis, Plot, Series, round_up};
pub use self::ruler::Ruler;
pub use self::sparkline::{distance_sparkline, share_sparkline};
pub use self::text::{VOICING_MARKS, centered, clipped, paragraph, put, put_line, row, wrapped};
pub use self::window::window;
