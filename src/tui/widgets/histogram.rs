//! A distribution as upright columns over a number line.
//!
//! ```text
//!       ━█━
//!     ▃━███▆━
//! ─┬────@────┬─
//!  0   @4   10
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Sparkline, Widget};
use unicode_width::UnicodeWidthStr;

use super::ruler::Ruler;
use super::text::{clipped, put};
use crate::tui::theme;

const WIDEST_COLUMN: usize = 14;

pub struct Histogram {
    pub ruler: Ruler,
    /// The columns, the line below them, and a row of names.
    area: Rect,
    left: usize,
    rows: usize,
}

impl Histogram {
    /// The `ruler` is for the width of `area`.
    pub fn new(mut ruler: Ruler, area: Rect) -> Self {
        ruler.pitch = ruler.pitch.min(WIDEST_COLUMN);
        let left = usize::from(area.width).saturating_sub(ruler.length()) / 2;
        Self { ruler, area, left, rows: usize::from(area.height).saturating_sub(2) }
    }

    /// The mean of a value over each column's places, so that a short last column does not seem low.
    pub fn means(&self, value: impl Fn(usize) -> f64) -> Vec<f64> {
        self.ruler.bins().map(|bin| bin.clone().map(&value).sum::<f64>() / bin.len() as f64).collect()
    }

    fn column_width(&self) -> usize {
        self.ruler.pitch - usize::from(self.ruler.pitch > 2)
    }

    fn middle(&self, place: usize) -> Option<usize> {
        Some(self.left + self.ruler.cell(place)? + (self.column_width() - 1) / 2)
    }

    /// In eighths of a row.
    fn level(&self, share: f64) -> usize {
        (share * (8 * self.rows) as f64).round() as usize
    }

    /// `scale` is the value that fills a column.
    pub fn draw_columns(&self, values: &[f64], scale: f64, style: Style, buffer: &mut Buffer) {
        let heights = values.iter().flat_map(|value| {
            let level = self.level(value / scale) as u64;
            (0..self.ruler.pitch).map(move |part| if part < self.column_width() { level } else { 0 })
        });
        let (area, left) = (self.area, self.left as u16);
        let field = Rect { x: area.x + left, width: area.width - left, height: self.rows as u16, ..area };
        Sparkline::default().data(heights).max(8 * self.rows as u64).style(style).render(field, buffer);
    }

    /// A mark takes the colour of the columns as its background where its own reaches past it. One that is too
    /// low to see is left out, since it would hide a low column.
    pub fn draw_marks(
        &self,
        [marks, values]: [&[f64]; 2],
        scale: f64,
        (sign, style): (&str, Style),
        columns: Style,
        buffer: &mut Buffer,
    ) {
        for (bin, (mark, value)) in marks.iter().zip(values).enumerate() {
            let level @ 2.. = self.level(mark / scale) else { continue };
            let row = (level / 8).min(self.rows - 1);
            let behind = columns.fg.filter(|_| self.level(value / scale) >= 8 * row + 4).unwrap_or_default();
            let at = (self.left + bin * self.ruler.pitch, self.rows - 1 - row);
            put(&sign.repeat(self.column_width()), style.bg(behind), at, self.area, buffer);
        }
    }

    /// The line, with its names evenly spaced. It ends in an arrow where it goes on.
    pub fn draw_line(
        &self,
        count: usize,
        name: impl Fn(usize) -> String,
        value: impl Fn(usize) -> f64,
        buffer: &mut Buffer,
    ) {
        let (places, length) = (&self.ruler.places, self.ruler.length());
        put(&"─".repeat(length), theme::MUTED, (self.left, self.rows), self.area, buffer);
        let samples = places.clone().step_by(places.len().div_ceil(101)).chain([places.end - 1]);
        let widest =
            samples.map(|place| name(place).width()).max().unwrap_or(0).min(self.ruler.pitch.max(9) - 1);
        for (place, x) in self
            .ruler
            .ticks((widest + 1 + usize::from(self.ruler.pitch < 3), 1), value)
            .filter_map(|place| Some((place, self.middle(place)?)))
        {
            put("┬", theme::MUTED, (x, self.rows), self.area, buffer);
            // A number that is cut would be misread, and so is left out.
            let name =
                Some(name(place)).filter(|name| name.width() <= widest || name.parse::<f64>().is_err());
            self.write_below(&clipped(&name.unwrap_or_default(), widest), theme::MUTED, x, buffer);
        }
        for (goes_on, arrow, x) in [(places.start > 0, "◄", 0), (places.end < count, "►", length - 1)] {
            put(
                if goes_on { arrow } else { "" },
                theme::ACCENT,
                (self.left + x, self.rows),
                self.area,
                buffer,
            );
        }
    }

    fn write_below(&self, text: &str, style: Style, x: usize, buffer: &mut Buffer) {
        let x = x
            .saturating_sub(text.width().saturating_sub(1) / 2)
            .min(usize::from(self.area.width).saturating_sub(text.width()));
        put(text, style, (x, self.rows + 1), self.area, buffer);
    }

    /// Writes on the line itself, from a place's middle.
    pub fn draw_sign(&self, place: usize, text: &str, style: Style, buffer: &mut Buffer) {
        if let Some(x) = self.middle(place) {
            put(
                text,
                style,
                (x.min(usize::from(self.area.width).saturating_sub(text.width())), self.rows),
                self.area,
                buffer,
            );
        }
    }
}
