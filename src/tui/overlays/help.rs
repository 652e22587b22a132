//! The key table, in two columns.

use crossterm::event::KeyEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use unicode_width::UnicodeWidthStr;

use crate::tui::context::DrawContext;
use crate::tui::keys::BINDINGS;
use crate::tui::overlay::{Overlay, Reply, dismiss};
use crate::tui::theme;
use crate::tui::widgets::dialog;
use crate::tui::widgets::put;

pub struct Help;

impl Overlay for Help {
    fn scrolls(&self) -> bool {
        false
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        dismiss(key)
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let rows = BINDINGS.len().div_ceil(2);
        let inner = dialog(&context.words.keys_title(), (80, rows as u16 + 2), area, buffer);
        let columns: [Rect; 2] =
            inner.layout(&Layout::horizontal([Constraint::Fill(36), Constraint::Fill(38)]).spacing(2));
        let top = usize::from(usize::from(inner.height) > rows);
        for (bindings, column) in BINDINGS.chunks(rows).zip(columns) {
            let widest = bindings
                .iter()
                .map(|binding| binding.label(context.display.ascii).width())
                .max()
                .unwrap_or(0);
            for (index, binding) in bindings.iter().enumerate() {
                let label = binding.label(context.display.ascii);
                put(&label, theme::ACCENT.bold(), (0, top + index), column, buffer);
                put(&(binding.help)(context.words), theme::PLAIN, (widest + 1, top + index), column, buffer);
            }
        }
    }
}
