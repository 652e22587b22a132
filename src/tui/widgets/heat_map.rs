//! A matrix as a heat map, with numbers where they fit. It scrolls to keep the cursor in sight.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::text::{clipped, put};
use super::window::window;
use crate::tui::theme;
use crate::words::numbers;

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

/// The rows and columns in sight, and where they are.
struct Grid {
    rows: Range<usize>,
    columns: Range<usize>,
    /// The width of the rows' names, with a gap.
    left: usize,
    cell_width: usize,
    cell_height: usize,
    /// The columns go by numbers, which the rows' names explain.
    is_numbered: bool,
}

impl Grid {
    fn x(&self, column: usize) -> usize {
        self.left + (column - self.columns.start) * self.cell_width
    }

    fn y(&self, row: usize) -> usize {
        1 + (row - self.rows.start) * self.cell_height
    }

    /// The narrowest columns are named only every other one.
    fn heading_width(&self) -> usize {
        if self.cell_width > 2 { self.cell_width - 1 } else { 3 }
    }
}

impl HeatMap<'_> {
    /// No more rows or columns than this are ever in sight.
    pub const MOST_SHOWN: usize = 40;
    const NUMBER_WIDTH: usize = 6;
    const LEAST_NUMBER_WIDTH: usize = 4;

    fn window(&self, cursor: usize, room: usize) -> Range<usize> {
        window(cursor, room.min(Self::MOST_SHOWN), self.size)
    }

    fn longest_name(&self) -> usize {
        (0..self.size.min(Self::MOST_SHOWN)).map(|index| (self.name)(index).width()).max().unwrap_or(0)
    }

    /// The columns that show every name and number whole.
    pub fn whole_width(&self) -> u16 {
        let (longest, totals) = (self.longest_name(), if self.total.is_some() { 4 } else { 0 });
        (longest + 2 + totals + self.size * (longest + 2).max(Self::NUMBER_WIDTH))
            .try_into()
            .unwrap_or(u16::MAX)
    }

    /// The columns that show every number, to two digits, and the beginning of each row's name.
    pub fn least_width(&self) -> u16 {
        (self.longest_name().min(10) + 4 + self.size * Self::LEAST_NUMBER_WIDTH)
            .try_into()
            .unwrap_or(u16::MAX)
    }

    /// Gives the value of the hottest colour, if the cells are too narrow for their numbers.
    pub fn render(&self, area: Rect, buffer: &mut Buffer) -> Option<f64> {
        let plain = self.grid(area, false);
        let grid = if self.cuts_names(&plain) { self.grid(area, true) } else { plain };
        let cells =
            || grid.rows.clone().flat_map(|row| grid.columns.clone().map(move |column| (row, column)));
        let hottest =
            cells().filter_map(|(row, column)| (self.value)(row, column)).fold(f64::MIN_POSITIVE, f64::max);
        self.draw_headings(&grid, area, buffer);
        for (row, column) in cells() {
            let (x, y) = (area.x + grid.x(column) as u16, area.y + grid.y(row) as u16);
            let spot = Rect::new(x, y, grid.cell_width as u16, grid.cell_height as u16);
            self.draw_cell((row, column), hottest, spot.intersection(area), buffer);
        }
        (grid.cell_width < Self::LEAST_NUMBER_WIDTH).then_some(hottest)
    }

    fn grid(&self, area: Rect, is_numbered: bool) -> Grid {
        let (width, height) = (usize::from(area.width), usize::from(area.height).saturating_sub(1));
        let (rows, right) = (self.window(self.cursor.0, height), if self.total.is_some() { 4 } else { 0 });
        let longest = rows.clone().map(|row| self.row_name(row, is_numbered).width()).max().unwrap_or(0);
        let needed =
            if is_numbered { Self::LEAST_NUMBER_WIDTH } else { (longest + 2).max(Self::NUMBER_WIDTH) };
        let spare = width.saturating_sub(2 + right + self.size * needed);
        let left = 2 + longest.min(spare.max(width / 5));
        let room = width.saturating_sub(left + right);
        // Without numbers, a middling matrix can be seen whole.
        let cell_width = match room / self.size {
            fit @ 2.. => fit.min(14),
            _ => Self::NUMBER_WIDTH,
        };
        let columns = self.window(self.cursor.1, room / cell_width);
        let cell_height = (height / self.size).clamp(1, cell_width.div_ceil(2).min(5));
        Grid { rows, columns, left, cell_width, cell_height, is_numbered }
    }

    /// Whether the name of some column would be cut.
    fn cuts_names(&self, grid: &Grid) -> bool {
        grid.columns.clone().any(|column| (self.name)(column).width() > grid.heading_width())
    }

    fn row_name(&self, row: usize, is_numbered: bool) -> String {
        if is_numbered { format!("{} {}", row + 1, (self.name)(row)) } else { (self.name)(row) }
    }

    fn draw_headings(&self, grid: &Grid, area: Rect, buffer: &mut Buffer) {
        for column in grid.columns.clone().filter(|column| grid.cell_width > 2 || column % 2 == 0) {
            let name = if grid.is_numbered { (column + 1).to_string() } else { (self.name)(column) };
            let (name, style) = self.heading(&name, column, true, grid.heading_width());
            put(
                &name,
                style,
                (grid.x(column) + grid.cell_width.saturating_sub(name.width()) / 2, 0),
                area,
                buffer,
            );
        }
        for row in grid.rows.clone() {
            let (name, style) =
                self.heading(&self.row_name(row, grid.is_numbered), row, false, grid.left - 1);
            let y = grid.y(row) + (grid.cell_height - 1) / 2;
            put(&name, style, (grid.left.saturating_sub(name.width() + 1), y), area, buffer);
            if let Some(total) = self.total {
                put(&total(row), theme::ACCENT.bold(), (grid.x(grid.columns.end) + 1, y), area, buffer);
            }
        }
        let more = [(grid.rows.end < self.size, "▼"), (grid.columns.end < self.size, "►")];
        let signs: String = more.into_iter().filter_map(|(is_more, sign)| is_more.then_some(sign)).collect();
        put(&signs, theme::ACCENT, (0, 0), area, buffer);
    }

    fn heading(&self, name: &str, index: usize, is_column: bool, width: usize) -> (String, Style) {
        let is_cursor = index == if is_column { self.cursor.1 } else { self.cursor.0 };
        match self.walker == (index, is_column) {
            true => (clipped(&format!("@{name}"), width + usize::from(is_column)), theme::walker(0)),
            false => (clipped(name, width), if is_cursor { theme::ACCENT.bold() } else { theme::PLAIN }),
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
        let (label, mut ink) = ((self.label)(value), style);
        // A narrow cell drops the leading zero and then digits.
        let text = match value {
            0.0 => "·",
            _ if label.width() < width => label.trim_start(),
            0.005..0.995 if width >= Self::LEAST_NUMBER_WIDTH => &format!("{value:.2}").split_off(1),
            0.995..9.95 if width >= Self::LEAST_NUMBER_WIDTH => &format!("{value:.1}"),
            _ => {
                // The shade has the colour of the cell's background, so it is visible only on a terminal
                // without colour.
                ink = style.fg(theme::heat(level));
                ["░", "▒", "▓"][((level * 3.0) as usize).min(2)]
            }
        };
        let (x, y) =
            (width.saturating_sub(text.width()).div_ceil(2), usize::from(area.height).saturating_sub(1) / 2);
        put(text, ink, (x, y), area, buffer);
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

/// What the colours stand for.
pub fn heat_key(hottest: f64) -> Line<'static> {
    let swatches = [0.0, 0.25, 0.5, 0.75, 1.0].map(|level| Span::styled("■", theme::heat(level)));
    [Span::from("0 ")]
        .into_iter()
        .chain(swatches)
        .chain([format!(" {}", numbers::tidy(hottest, 2)).into()])
        .collect()
}
