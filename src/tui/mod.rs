//! The screen.
//!
//! A key becomes an [`keys::Action`], [`App::update`] applies it, [`App::refresh`] asks for the work
//! that the current view needs, and the view draws. Only `event_loop` and `terminal` touch the
//! terminal, the time or a thread.

mod app;
mod atlas;
mod errand;
mod event_loop;
mod export;
mod frame;
mod keys;
mod look;
mod overlays;
mod panels;
mod player;
mod stage;
mod terminal;
mod theme;
mod views;
mod widgets;

pub use self::app::{App, Effect, Event, Setup};
pub use self::event_loop::run;
pub use self::export::{to_svg, to_text};
pub use self::keys::reference as key_reference;
pub use self::look::Look;
