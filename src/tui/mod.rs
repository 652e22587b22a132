//! The screen.
//!
//! A key becomes an [`keys::Action`], [`App::update`] applies it, [`App::refresh`] asks for the work
//! that the current view needs, and the view draws. Only `event_loop`, `terminal` and `watch` touch
//! the terminal, the time or a thread.

mod app;
mod camera;
mod chain_context;
mod context;
mod dials;
mod display_options;
mod draft;
mod event_loop;
mod export;
mod file_job;
mod guide;
mod keys;
mod lesson;
mod node_layout;
mod opening;
mod overlay;
mod overlays;
mod panels;
mod player;
mod record;
mod screen_state;
mod targets;
mod terminal;
mod theme;
mod views;
mod watch;
mod widgets;

pub use self::app::{AnswerLocation, App, Effect, Event, Setup};
pub use self::display_options::DisplayOptions;
pub use self::event_loop::run;
pub use self::export::{Paper, to_svg, to_text};
pub use self::keys::reference as key_reference;
pub use self::opening::{Opening, scenario_file};
pub use self::views::check_view;
