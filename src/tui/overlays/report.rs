//! A problem, shown until the next key.

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::problem::Problem;
use crate::tui::context::DrawContext;
use crate::tui::overlay::{Overlay, Reply, dismiss};
use crate::tui::theme;
use crate::tui::widgets::{dialog, paragraph, wrapped};

/// Why something could not be opened or changed.
pub struct Report(pub Problem);

impl Overlay for Report {
    fn scrolls(&self) -> bool {
        false
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        dismiss(key)
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (text, width) = (context.words.report(&self.0), area.width.saturating_sub(6).min(100));
        let inner =
            dialog(&context.words.problem_title(), (width, wrapped(&text, width).len() as u16), area, buffer);
        paragraph(&text, theme::BAD, inner, buffer);
    }
}
