//! What each state emits, where that is a number: a bell curve for each, over one axis.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::table::color;
use crate::chain::State;
use crate::models::hidden::Bell;
use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series};

const POINTS: u32 = 120;
/// More could not be told apart.
const MOST_CURVES: usize = 8;

/// The values that nearly all measurements lie between.
pub fn span(bells: &[Bell]) -> (f64, f64) {
    let ends = bells.iter().map(|bell| (bell.mean - 3.0 * bell.deviation, bell.mean + 3.0 * bell.deviation));
    ends.fold((f64::MAX, f64::MIN), |(low, high), (from, to)| (low.min(from), high.max(to)))
}

/// Over the values in a `span`, with a mark at the `latest` one.
pub fn draw(bells: &[Bell], (low, high): (f64, f64), latest: Option<f64>, area: Rect, buffer: &mut Buffer) {
    let curve = |(state, bell): (State, &Bell)| {
        let values = (0..=POINTS)
            .map(|point| bell.mean + bell.deviation * 7.0 * (f64::from(point) / f64::from(POINTS) - 0.5));
        let shown = values.filter(|value| (low..=high).contains(value));
        Series::line(shown.map(|value| (value, bell.log_density()(value).exp())), color(state))
    };
    let top = bells.iter().map(|bell| bell.log_density()(bell.mean).exp()).fold(0.0, f64::max);
    let mut series: Vec<_> = State::all(MOST_CURVES).zip(bells).map(curve).collect();
    series.push(Series::marks("▲", latest.map(|value| (value, 0.0)), theme::lane(0).bold()));
    Plot { x: Axis::linear(low, high), y: Axis::linear(0.0, top), series }.render(area, buffer);
}
