//! A measurement's history, after its present value.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Sparkline, Widget};

use super::plot::round_up;
use super::text::put;
use crate::words::numbers::{self, SMALLEST_DISTANCE};

const VALUE_WIDTH: u16 = 8;

/// A distance on a log scale that reaches from 1 to below the least so far, so that a slow fall shows too.
pub fn distance_sparkline(samples: &[(u64, f64)], style: Style, area: Rect, buffer: &mut Buffer) {
    let depth = |distance: f64| -distance.clamp(SMALLEST_DISTANCE, 1.0).log10();
    let deepest = samples.iter().map(|sample| depth(sample.1)).fold(1e-3, f64::max);
    let decades = if deepest > 0.5 { deepest.ceil().max(2.0) } else { round_up(1.5 * deepest) };
    sparkline(samples, |distance| 1.0 - depth(distance) / decades, numbers::distance, style, area, buffer);
}

/// What is left of 1 after each sample, on a linear scale.
pub fn share_sparkline(samples: &[(u64, f64)], style: Style, area: Rect, buffer: &mut Buffer) {
    let share = |rest: f64| (1.0 - rest).clamp(0.0, 1.0);
    sparkline(samples, share, |rest| format!("{:.3}", share(rest)), style, area, buffer);
}

/// A cell a sample until the room is used up, and from then on the whole history, thinned.
fn sparkline(
    samples: &[(u64, f64)],
    height: impl Fn(f64) -> f64,
    spell: impl Fn(f64) -> String,
    style: Style,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (Some(&(_, latest)), Some(width @ 1..)) = (samples.last(), area.width.checked_sub(VALUE_WIDTH))
    else {
        return;
    };
    let (count, levels) = (samples.len().min(width.into()), u64::from(area.height) * 8);
    let values = (0..count).map(|cell| samples[cell * (samples.len() - 1) / (count - 1).max(1)].1);
    // The lowest value keeps one level, so that it does not look like missing data, and the highest
    // leaves a gap below whatever is above.
    let range = levels.saturating_sub(2 + u64::from(area.height).min(3)) as f64;
    let heights: Vec<_> = values.map(|value| 1 + (height(value) * range).round() as u64).collect();
    Sparkline::default()
        .data(heights)
        .max(levels)
        .style(style)
        .render(Rect { x: area.x + VALUE_WIDTH, width, ..area }, buffer);
    let place = (0, usize::from(area.height).saturating_sub(1));
    put(&spell(latest), style.bold(), place, area, buffer);
}
