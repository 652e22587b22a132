//! How far the exact distribution and the walk's visits are from the long run.
//!
//! Where the long run lies wholly on absorbing states, the distance is the chance of not yet being absorbed.
//! The rest of 1 is then shown in its place, and the visits are left out, since one walk says nothing of it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::sim::Lane;
use crate::tui::chain_context::ChainContext;
use crate::tui::theme;
use crate::tui::widgets::{centered, distance_sparkline, panel, put, share_sparkline};

/// The first lane's panel. With one row, the two sparklines share it.
pub fn sparklines(context: &ChainContext, area: Rect, buffer: &mut Buffer) {
    let (lane, words) = (context.first_lane(), context.words);
    let inner = panel(
        &if is_absorbed(context, lane) { words.absorbed_title() } else { words.distance_title() },
        area,
        buffer,
    );
    if let Err(reason) = context.long_run(lane) {
        return centered(&words.missing(reason), inner, buffer);
    }
    if is_absorbed(context, lane) {
        return of_lane(context, lane, theme::ACCENT, inner, buffer);
    }
    let (labels, halves) = match inner.height {
        1 => ([words.exact(), words.visits()], Layout::horizontal([Constraint::Fill(1); 2]).spacing(1)),
        rows => (
            [words.exact_distribution(), words.walk_visits()],
            Layout::vertical([Constraint::Fill(1); 2]).spacing(u16::from(rows >= 5)),
        ),
    };
    let indent = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    let traces = [
        (lane.exact.step(), &lane.exact.state().samples, theme::ACCENT),
        (lane.visits.step(), &lane.visits.state().samples, theme::lane(0)),
    ];
    for ((label, half), (step, samples, style)) in
        labels.into_iter().zip(inner.layout::<2>(&halves)).zip(traces)
    {
        let label = context.lag(step).unwrap_or(label);
        distance_sparkline(samples, style, after_label(&label, indent, half, buffer), buffer);
    }
}

/// The sparkline of a lane's exact distribution, after a word for what it measures.
pub fn of_lane(context: &ChainContext, lane: &Lane, style: Style, area: Rect, buffer: &mut Buffer) {
    let (words, samples) = (context.words, &lane.exact.state().samples);
    let label = if is_absorbed(context, lane) { words.absorbed() } else { words.distance() };
    let area = after_label(&context.lag(lane.exact.step()).unwrap_or(label), 0, area, buffer);
    let sparkline = if is_absorbed(context, lane) { share_sparkline } else { distance_sparkline };
    sparkline(samples, style, area, buffer);
}

fn is_absorbed(context: &ChainContext, lane: &Lane) -> bool {
    context.long_run(lane).is_ok_and(|long_run| long_run.is_absorbed)
}

/// Writes a label in at least `indent` columns, and gives the rest of the area.
fn after_label(label: &str, indent: usize, area: Rect, buffer: &mut Buffer) -> Rect {
    let widths = [Constraint::Length(indent.max(label.width()) as u16), Constraint::Fill(1)];
    let [left, right] = area.layout(&Layout::horizontal(widths).spacing(1));
    put(label, theme::PLAIN, (0, usize::from(left.height).saturating_sub(1)), left, buffer);
    right
}
