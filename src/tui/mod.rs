//! The screen.
//!
//! A key becomes an [`keys::Action`], [`App::update`] applies it, [`App::refresh`] asks for the work
//! that the current view needs, and the view draws. Only `event_loop`, `terminal` and `watch` touch
//! the terminal, the time or a thread.

mod app;
mod atlas;
mod draft;
mod errand;
mod event_loop;
mod export;
mod frame;
mod keys;
mod lesson;
mod look;
mod opening;
mod overlays;
mod panels;
mod player;
mod record;
mod stage;
mod targets;
mod terminal;
mod theme;
mod views;
mod watch;
mod widgets;

pub use self::app::{App, Effect, Event, Keeping, Setup};
pub use self::event_loop::run;
pub use self::export::{to_svg, to_text};
pub use self::keys::reference as key_reference;
pub use self::look::Look;
pub use self::opening::Opening;
pub use self::views::check_view;
