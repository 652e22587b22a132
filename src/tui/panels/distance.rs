//! How far the exact distribution and the walk's visits are from the long run.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::tui::chain_context::ChainContext;
use crate::tui::theme;
use crate::tui::widgets::{centered, distance_sparkline, panel, put};

pub fn sparklines(context: &ChainContext, area: Rect, buffer: &mut Buffer) {
    let (lane, words) = (context.first_lane(), context.words);
    let inner = panel(&words.distance_title(), area, buffer);
    if let Err(reason) = context.long_run(context.first_lane()) {
        return centered(&words.missing(reason), inner, buffer);
    }
    let labels = [words.exact_distribution(), words.walk_visits()];
    let indent = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    let [upper, lower] =
        inner.layout(&Layout::vertical([Constraint::Fill(1); 2]).spacing(u16::from(inner.height >= 5)));
    let label = |step, label: &String| context.lag(step).unwrap_or_else(|| label.clone());
    labelled(
        &label(lane.exact.step(), &labels[0]),
        indent,
        &lane.exact.state().samples,
        theme::ACCENT,
        upper,
        buffer,
    );
    labelled(
        &label(lane.visits.step(), &labels[1]),
        indent,
        &lane.visits.state().samples,
        theme::lane(0),
        lower,
        buffer,
    );
}

/// A sparkline after a label, which gets `indent` columns.
pub fn labelled(
    label: &str,
    indent: usize,
    samples: &[(u64, f64)],
    style: Style,
    area: Rect,
    buffer: &mut Buffer,
) {
    let [left, right] =
        area.layout(&Layout::horizontal([Constraint::Length(indent as u16), Constraint::Fill(1)]).spacing(1));
    put(label, theme::PLAIN, (0, usize::from(left.height).saturating_sub(1)), left, buffer);
    distance_sparkline(samples, style, right, buffer);
}
