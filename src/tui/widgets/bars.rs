//! Labelled bars, each with a mark for the value that it is heading for.
//!
//! ```text
//! @Cat  ███████┃█   0.320 0.250
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::text::{clipped, put};
use crate::tui::theme;
use crate::words::numbers;

#[derive(Default)]
pub struct Bar {
    pub name: String,
    pub has_walker: bool,
    pub value: f64,
    pub mark: Option<f64>,
    /// Where the mark was before an edit.
    pub earlier: Option<f64>,
    /// Its value is not spelled out.
    pub is_masked: bool,
}

pub struct Bars {
    pub bars: Vec<Bar>,
    pub style: Style,
    /// The value of a full bar.
    pub scale: f64,
    /// Whether the marks get a column of numbers too.
    pub lists_marks: bool,
}

impl Bars {
    /// The columns that show these bars' names and both numbers, with a bar worth looking at.
    /// Long names go above their bars if there are `rows` enough.
    pub fn width_for(bars: &[Bar], rows: usize) -> u16 {
        match bars.iter().map(|bar| bar.name.width()).max().unwrap_or(0) {
            13.. if 2 * bars.len() <= rows => 0,
            longest => longest.min(18) as u16 + 20,
        }
    }

    /// A round number that is at least every value and mark, so the scale seldom changes.
    pub fn scale_for<'a>(bars: impl IntoIterator<Item = &'a Bar>) -> f64 {
        let values =
            bars.into_iter().flat_map(|bar| bar.mark.into_iter().chain(bar.earlier).chain([bar.value]));
        Self::scale_over(values.fold(0.0, f64::max))
    }

    /// A round number that is at least `largest`, but for rounding.
    pub fn scale_over(largest: f64) -> f64 {
        let largest = largest.max(1e-300) * (1.0 - 1e-12);
        let decade = 10f64.powf(largest.log10().floor());
        [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.5]
            .into_iter()
            .map(|step| step * decade)
            .find(|&scale| scale >= largest)
            .unwrap_or(10.0 * decade)
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer) {
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        let pitch = ((height + 1) / self.bars.len().max(1))
            .clamp(1, if self.bars.len() * 8 <= height { 5 } else { 3 });
        let longest = self.bars.iter().map(|bar| bar.name.width()).max().unwrap_or(0);
        // A name that would be cut has the row above its bar, if there is one to spare.
        let is_stacked = longest > width * 2 / 5 && 2 * self.bars.len() <= height;
        let (names, name_room) =
            if is_stacked { (0, width.saturating_sub(1)) } else { [longest.min(width * 2 / 5); 2].into() };
        let lists_marks =
            self.lists_marks && width >= names + 19 && self.bars.iter().any(|bar| bar.mark.is_some());
        let numbers_at = width.saturating_sub(if lists_marks { 11 } else { 5 });
        let (left, length) = (names + 2 - usize::from(is_stacked), numbers_at.saturating_sub(names + 3));
        let thickness = if is_stacked { 2 } else { pitch.saturating_sub(1).max(1) };
        let top = height.saturating_sub((pitch * self.bars.len()).saturating_sub(pitch - thickness)) / 2;
        let spell_value = numbers::for_shares(self.bars.iter().map(|bar| bar.value));
        let spell_mark = numbers::for_shares(self.bars.iter().filter_map(|bar| bar.mark));
        for (bar, y) in self.bars.iter().zip((top..).step_by(pitch)) {
            let (first, middle) = (y + usize::from(is_stacked), y + (thickness - 1) / 2);
            let (sign, style) = if bar.has_walker { ("@", self.style.bold()) } else { (" ", theme::PLAIN) };
            put(&format!("{sign}{}", clipped(&bar.name, name_room)), style, (0, middle), area, buffer);
            (first..y + thickness)
                .for_each(|y| self.draw_bar(bar, pitch == 1, (left, y), length, area, buffer));
            let value = if bar.is_masked { "  ?".to_owned() } else { spell_value(bar.value) };
            put(&value, self.style, (numbers_at, first.max(middle)), area, buffer);
            if let Some(mark) = bar.mark.filter(|_| lists_marks) {
                put(&spell_mark(mark), theme::PLAIN, (numbers_at + 6, first.max(middle)), area, buffer);
            }
        }
    }

    /// Bars on neighbouring rows are `thin`, so that they do not fuse. Thin blocks come only in whole cells.
    fn draw_bar(
        &self,
        bar: &Bar,
        is_thin: bool,
        (x, y): (usize, usize),
        length: usize,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let eighths = |value: f64| ((value / self.scale).min(1.0) * length as f64 * 8.0).round() as usize;
        let filled = eighths(bar.value);
        let text = match filled {
            4.. if is_thin => "▆".repeat((filled + 4) / 8),
            _ => "█".repeat(filled / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][filled % 8],
        };
        put(&text, self.style, (x, y), area, buffer);
        for (mark, sign, style) in [(bar.earlier, "┊", theme::EARLIER), (bar.mark, "┃", theme::PLAIN)] {
            let Some(mark) = mark.filter(|_| length > 0) else { continue };
            let cell = (eighths(mark) / 8).min(length - 1);
            let behind = self
                .style
                .fg
                .filter(|_| filled >= 8 * cell + if is_thin { 4 } else { 7 })
                .unwrap_or(Color::Reset);
            put(sign, style.bg(behind), (x + cell, y), area, buffer);
        }
    }
}
