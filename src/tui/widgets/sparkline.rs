//! A distance's history on a log scale, with its present value beside it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Sparkline, Widget};

use super::text::put;
use crate::words::numbers::{self, SMALLEST_DISTANCE};

const VALUE_WIDTH: u16 = 7;

/// A cell a sample until the room is used up, and from then on the whole history, thinned.
pub fn distance_sparkline(samples: &[(u64, f64)], style: Style, area: Rect, buffer: &mut Buffer) {
    let (Some(&(_, latest)), Some(width @ 1..)) = (samples.last(), area.width.checked_sub(VALUE_WIDTH))
    else {
        return;
    };
    let count = samples.len().min(width.into());
    let values = (0..count)
        .map(|cell| samples[cell * (samples.len() - 1) / (count - 1).max(1)].1.max(SMALLEST_DISTANCE));
    let decades = -values.clone().fold(0.01, f64::min).log10().floor();
    let levels = u64::from(area.height) * 8;
    // The lowest value keeps one level, so that it does not look like missing data, and the highest
    // leaves a gap below whatever is above.
    let heights = values.map(|value| {
        1 + ((1.0 + value.log10() / decades)
            * levels.saturating_sub(1 + u64::from(area.height).min(3)) as f64)
            .round() as u64
    });
    Sparkline::default()
        .data(heights.collect::<Vec<_>>())
        .max(levels)
        .style(style)
        .render(Rect { width, ..area }, buffer);
    let place = (usize::from(width) + 1, usize::from(area.height).saturating_sub(1));
    put(&numbers::distance(latest), style.bold(), place, area, buffer);
}
