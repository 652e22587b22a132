//! A text field.

use std::ops::Range;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;
use unicode_width::UnicodeWidthStr;

use super::text::{put, wrapped};
use crate::problem::printable;
use crate::tui::theme;

const PROMPT: &str = "> ";
/// The prompt's columns, and one for the cursor at the end of a line.
const MARGIN: u16 = 3;

#[derive(Default)]
pub struct Field {
    input: Input,
    /// The text is only offered, so the first letter that is typed replaces it.
    is_selected: bool,
}

impl Field {
    /// With this text in it already, and the cursor at its end.
    pub fn with(text: &str) -> Self {
        Self { input: Input::new(text.replace(['\n', '\r', '\t'], " ")), is_selected: false }
    }

    /// With this text selected: typing replaces it, and an arrow keeps it to be mended.
    pub fn offering(text: &str) -> Self {
        Self { is_selected: true, ..Self::with(text) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Gives `true` if the text changed.
    pub fn press(&mut self, key: KeyEvent) -> bool {
        let replaces = matches!(key.code, KeyCode::Char(_) | KeyCode::Backspace | KeyCode::Delete);
        if std::mem::take(&mut self.is_selected) && replaces && key.modifiers != KeyModifiers::CONTROL {
            self.input.reset();
        }
        self.input.handle_event(&Event::Key(key)).is_some_and(|change| change.value)
    }

    /// On one row, which scrolls sideways.
    pub fn draw(&self, placeholder: &str, area: Rect, buffer: &mut Buffer) {
        let scroll = self.input.visual_scroll(area.width.saturating_sub(MARGIN).into());
        let mut skipped = 0;
        let is_left_out = |letter: &char| {
            let is_before = skipped < scroll;
            skipped += letter.to_string().width();
            is_before
        };
        let shown: String = printable(self.text()).chars().skip_while(is_left_out).collect();
        self.draw_lines(&[shown], placeholder, area, buffer);
        cursor((self.input.visual_cursor().saturating_sub(scroll), 0), area, buffer);
    }

    /// Underlines some bytes of a field that [`Self::draw`] has drawn.
    pub fn mark(&self, marked: Range<usize>, area: Rect, buffer: &mut Buffer) {
        let scroll = self.input.visual_scroll(area.width.saturating_sub(MARGIN).into());
        let [start, end] = [marked.start, marked.end].map(|offset| {
            (self.text().get(..offset).map_or(0, str::width).saturating_sub(scroll) + PROMPT.len()) as u16
        });
        let cells = Rect::new(area.x.saturating_add(start), area.y, end.saturating_sub(start), 1);
        buffer.set_style(cells.intersection(area), theme::BAD.bold().underlined());
    }

    /// How many rows [`Self::draw_wrapped`] needs.
    pub fn rows(&self, width: u16) -> u16 {
        self.lines(width).len().clamp(1, 1_000) as u16
    }

    pub fn draw_wrapped(&self, placeholder: &str, has_focus: bool, area: Rect, buffer: &mut Buffer) {
        let lines = self.lines(area.width);
        self.draw_lines(&lines, placeholder, area, buffer);
        let (mut column, mut row) = (self.input.visual_cursor(), 0);
        while row + 1 < lines.len() && column >= lines[row].width() {
            (column, row) = (column - lines[row].width(), row + 1);
        }
        if has_focus {
            cursor((column, row), area, buffer);
        }
    }

    fn lines(&self, width: u16) -> Vec<String> {
        wrapped(self.text(), width.saturating_sub(MARGIN + 1))
    }

    fn draw_lines(&self, lines: &[String], placeholder: &str, area: Rect, buffer: &mut Buffer) {
        put(PROMPT, theme::ACCENT.bold(), (0, 0), area, buffer);
        if self.text().is_empty() {
            put(placeholder, theme::MUTED, (MARGIN.into(), 0), area, buffer);
        }
        for (row, line) in lines.iter().enumerate() {
            let style = if self.is_selected { theme::STRONG.reversed() } else { theme::STRONG };
            put(line, style, (PROMPT.len(), row), area, buffer);
        }
    }
}

fn cursor((column, row): (usize, usize), area: Rect, buffer: &mut Buffer) {
    let [x, y] = [(area.x, PROMPT.len() + column), (area.y, row)]
        .map(|(edge, offset)| edge.saturating_add(offset as u16));
    buffer.set_style(Rect::new(x, y, 1, 1).intersection(area), Style::new().reversed());
}
