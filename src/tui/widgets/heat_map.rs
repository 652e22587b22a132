//! A matrix as a heat map, with numbers where they fit. It scrolls to keep the cursor in sight.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::{clipped, put};
use crate::tui::theme;

pub struct HeatMap<'a> {
    /// Rows, and as many columns.
    pub size: usize,
    pub name: &'a dyn Fn(usize) -> String,
    /// By row and column. `None` is not known yet.
    pub value: &'a dyn Fn(usize, usize) -> Option<f64>,
    pub label: &'a dyn Fn(f64) -> String,
    /// A number for the end of each row.
    pub total: Option<&'a dyn Fn(usize) -> String>,
    pub cursor: (usize, usize),
    /// The walker's place, and whether that is a column and not a row.
    pub walker: (usize, bool),
}

impl HeatMap<'_> {
    /// No more rows or columns than this are ever in sight.
    pub const MOST_SHOWN: usize = 40;
    const NUMBER_WIDTH: usize = 6;

    fn window(&self, cursor: usize, room: usize) -> Range<usize> {
        super::window(cursor, room.min(Self::MOST_SHOWN), self.size)
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer) {
        let (width, height) = (usize::from(area.width), usize::from(area.height).saturating_sub(1));
        let rows = self.window(self.cursor.0, height);
        let left = 2 + rows.clone().map(|row| (self.name)(row).width()).max().unwrap_or(0).min(width / 5);
        let room = width.saturating_sub(left + if self.total.is_some() { 4 } else { 0 });
        // Without numbers, a middling matrix can be seen whole.
        let cell_width = match room / self.size {
            fit @ 2.. => fit.min(14),
            _ => Self::NUMBER_WIDTH,
        };
        let columns = self.window(self.cursor.1, room / cell_width);
        let cell_height = (height / self.size).clamp(1, cell_width.div_ceil(2).min(5));
        let cells = || rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)));
        let hottest =
            cells().filter_map(|(row, column)| (self.value)(row, column)).fold(f64::MIN_POSITIVE, f64::max);
        let place = |(row, column): (usize, usize)| {
            (left + (column - columns.start) * cell_width, 1 + (row - rows.start) * cell_height)
        };

        for column in columns.clone() {
            let is_labelled = cell_width > 2 || column % 2 == 0;
            let (name, style) = self.heading(column, true, if cell_width > 2 { cell_width - 1 } else { 3 });
            let x = place((rows.start, column)).0 + cell_width.saturating_sub(name.width()) / 2;
            put(if is_labelled { &name } else { "" }, style, (x, 0), area, buffer);
        }
        for row in rows.clone() {
            let ((name, style), y) =
                (self.heading(row, false, left - 1), place((row, columns.start)).1 + (cell_height - 1) / 2);
            put(&name, style, (left.saturating_sub(name.width() + 1), y), area, buffer);
            if let Some(total) = self.total {
                put(
                    &total(row),
                    theme::ACCENT.bold(),
                    (left + columns.len() * cell_width + 1, y),
                    area,
                    buffer,
                );
            }
        }
        for cell in cells() {
            let (x, y) = place(cell);
            let spot = Rect::new(area.x + x as u16, area.y + y as u16, cell_width as u16, cell_height as u16);
            self.draw_cell(cell, hottest, spot.intersection(area), buffer);
        }
    }

    fn heading(&self, index: usize, is_column: bool, width: usize) -> (String, Style) {
        let is_cursor = index == if is_column { self.cursor.1 } else { self.cursor.0 };
        match self.walker == (index, is_column) {
            true => (clipped(&format!("@{}", (self.name)(index)), width), theme::walker(0)),
            false => (
                clipped(&(self.name)(index), width),
                if is_cursor { theme::ACCENT.bold() } else { theme::PLAIN },
            ),
        }
    }

    fn draw_cell(&self, (row, column): (usize, usize), hottest: f64, area: Rect, buffer: &mut Buffer) {
        let Some(value) = (self.value)(row, column) else { return };
        let (level, width) = (value / hottest, usize::from(area.width));
        let is_lit = self.walker.0 == if self.walker.1 { column } else { row };
        let style = match (value > 0.0, is_lit) {
            (true, true) => theme::heat_cell(level).bold(),
            (true, false) => theme::heat_cell(level),
            (false, true) => theme::lane(0),
            (false, false) => theme::FAINT,
        };
        buffer.set_style(area, style);
        let label = (self.label)(value);
        // A narrow cell drops the leading zero and then digits. Shades still tell without colour.
        let text = match value {
            0.0 => "·",
            _ if label.width() < width => label.trim_start(),
            0.005..0.995 if width >= 4 => &format!("{value:.2}").split_off(1),
            0.995..9.95 if width >= 4 => &format!("{value:.1}"),
            _ => ["░", "▒", "▓"][((level * 3.0) as usize).min(2)],
        };
        let (x, y) =
            (width.saturating_sub(text.width()).div_ceil(2), usize::from(area.height).saturating_sub(1) / 2);
        put(text, style, (x, y), area, buffer);
        if (row, column) == self.cursor {
            put(
                "►",
                if value > 0.0 { style.bold() } else { theme::ACCENT },
                (x.saturating_sub(1), y),
                area,
                buffer,
            );
        }
    }
}
