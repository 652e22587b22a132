//! Rows of probabilities as heat, for a table that need not be square.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::chain::{Names, State};
use crate::problem::printable;
use crate::tui::theme;
use crate::tui::widgets::{clipped, put};

/// A state's colour, which is the same in every panel.
pub fn color(state: State) -> Style {
    theme::category([0, 5, 1, 2, 3, 4, 6, 7][state.index() % 8])
}

pub struct Table<'a> {
    pub rows: &'a Names,
    pub columns: &'a Names,
    pub value: &'a dyn Fn(State, State) -> f64,
    /// A row and a column to mark and keep in sight.
    pub lit: (Option<State>, Option<State>),
}

impl Table<'_> {
    pub fn render(&self, area: Rect, buffer: &mut Buffer) {
        let (width, height) = (usize::from(area.width), usize::from(area.height).saturating_sub(1));
        let window = |names: &Names, lit: Option<State>, room: usize| {
            let first = lit.map_or(0, |lit| (lit.index() + 1).saturating_sub(room));
            (first..names.len().min(first + room)).map(State::new)
        };
        let rows = window(self.rows, self.lit.0, height);
        let left = 2 + rows.clone().map(|row| self.rows.name(row).width()).max().unwrap_or(0).min(width / 4);
        let room = width.saturating_sub(left);
        let (across, down) =
            ((room / self.columns.len()).clamp(4, 10), (height / self.rows.len()).clamp(1, 3));
        let columns = window(self.columns, self.lit.1, room / across);
        let top = height.saturating_sub(down * rows.len()) / 2;
        for (column, x) in columns.clone().zip((left..).step_by(across)) {
            let name = clipped(&printable(&self.columns.name(column)), across - 1);
            let style = if self.lit.1 == Some(column) { theme::walker(0) } else { theme::PLAIN };
            put(&name, style, (x + (across - name.width()).div_ceil(2), top), area, buffer);
        }
        for (row, y) in rows.zip((top + 1..).step_by(down)) {
            let (sign, middle) = (if self.lit.0 == Some(row) { "@" } else { " " }, y + (down - 1) / 2);
            let name = clipped(&printable(&self.rows.name(row)), left - 2);
            put(&format!("{sign}{name}"), color(row).bold(), (0, middle), area, buffer);
            for (column, x) in columns.clone().zip((left..).step_by(across)) {
                let value = (self.value)(row, column);
                let style = theme::heat_cell(value);
                (y..y + down).for_each(|y| put(&" ".repeat(across), style, (x, y), area, buffer));
                let text = format!("{value:.2}");
                let text = if across > 4 { &text } else { text.strip_prefix('0').unwrap_or("1.0") };
                let style =
                    if self.lit == (Some(row), Some(column)) { theme::STRONG.reversed() } else { style };
                put(
                    text,
                    Style::reset().patch(style),
                    (x + (across - text.len()).div_ceil(2), middle),
                    area,
                    buffer,
                );
            }
        }
    }
}
