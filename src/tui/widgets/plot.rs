//! A line or scatter chart with labelled axes.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::dots::Dots;
use super::text::put;
use crate::network::layout::Point;
use crate::tui::theme;
use crate::words::numbers::{self, SMALLEST_DISTANCE};

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    low: f64,
    high: f64,
    is_log: bool,
}

impl Axis {
    pub fn linear(low: f64, high: f64) -> Self {
        Self { low, high: if high > low { high } else { low + 1.0 }, is_log: false }
    }

    /// From 0 to a round number that is at least `high`.
    pub fn up_to(high: f64) -> Self {
        Self::linear(0.0, round_up(high / 5.0) * (high / round_up(high / 5.0)).ceil())
    }

    /// Whole decades that hold both values, which are positive.
    pub fn log(low: f64, high: f64) -> Self {
        let low = 10f64.powf(low.log10().floor());
        Self { low, high: 10f64.powf(high.log10().ceil()).max(10.0 * low), is_log: true }
    }

    /// For steps up to `last`. Far out, traces are sampled by doublings, and the axis follows suit.
    pub fn steps(last: u64) -> Self {
        if last > 2_000 {
            Self::log(1.0, last as f64)
        } else {
            Self::linear(0.0, round_up(last.max(10) as f64))
        }
    }

    /// For distances down to the least of `values`.
    pub fn distances(values: impl Iterator<Item = f64>) -> Self {
        Self::log(values.fold(0.001, f64::min).max(SMALLEST_DISTANCE), 1.0)
    }

    /// From 0 to 1 along the axis.
    fn place(&self, value: f64) -> f64 {
        let value = value.clamp(self.low, self.high);
        match self.is_log {
            true => (value / self.low).ln() / (self.high / self.low).ln(),
            false => (value - self.low) / (self.high - self.low),
        }
    }

    /// Round values, with at most `gaps` gaps between them.
    fn ticks(&self, gaps: usize) -> Vec<f64> {
        let gaps = gaps.max(1);
        if self.is_log {
            let (low, high) = (self.low.log10().round() as i32, self.high.log10().round() as i32);
            return (low..=high)
                .rev()
                .step_by(((high - low) as usize).div_ceil(gaps).max(1))
                .map(|power| 10f64.powi(power))
                .collect();
        }
        let step = round_up((self.high - self.low) / gaps as f64);
        ((self.low / step).ceil() as i64..=(self.high / step + 1e-9).floor() as i64)
            .map(|count| count as f64 * step)
            .collect()
    }
}

/// The next of 1, 2, 5, 10, 20, ...
fn round_up(value: f64) -> f64 {
    let decade = 10f64.powf(value.max(1e-300).log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * decade)
        .find(|&step| step >= value * (1.0 - 1e-9))
        .unwrap_or(10.0 * decade)
}

pub struct Series {
    points: Vec<(f64, f64)>,
    style: Style,
    /// Drawn at each point. Without one, the points are joined.
    marker: Option<&'static str>,
}

impl Series {
    pub fn line(points: impl IntoIterator<Item = (f64, f64)>, style: Style) -> Self {
        Self { points: points.into_iter().collect(), style, marker: None }
    }

    pub fn trace(samples: &[(u64, f64)], style: Style) -> Self {
        Self::line(samples.iter().map(|&(step, value)| (step as f64, value)), style)
    }

    pub fn marks(marker: &'static str, points: impl IntoIterator<Item = (f64, f64)>, style: Style) -> Self {
        Self { marker: Some(marker), ..Self::line(points, style) }
    }
}

pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// Later ones are drawn over earlier ones.
    pub series: Vec<Series>,
}

impl Plot {
    pub fn render(&self, area: Rect, buffer: &mut Buffer) {
        if area.width < 16 || area.height < 3 {
            return;
        }
        let field = self.draw_axes(area, buffer);
        let mut dots = Dots::new(field);
        for series in self.series.iter().filter(|series| series.marker.is_none()) {
            let spots = || series.points.iter().map(|&point| self.spot(point, field));
            // The first point is joined to itself, so that a lone one shows.
            for (from, to) in spots().take(1).chain(spots()).zip(spots()) {
                dots.line(from, to, series.style);
            }
        }
        dots.render(buffer);
        for series in &self.series {
            let Some(marker) = series.marker else { continue };
            for &point in &series.points {
                put(marker, series.style, Dots::cell_of(self.spot(point, field)), field, buffer);
            }
        }
    }

    /// Where a point lies in `field`, in dots.
    fn spot(&self, (x, y): (f64, f64), field: Rect) -> Point {
        Point::new(self.x.place(x), 1.0 - self.y.place(y)).component_mul(&Dots::corner_of(field))
    }

    /// Gives the field that the axes enclose.
    fn draw_axes(&self, area: Rect, buffer: &mut Buffer) -> Rect {
        let rows = usize::from(area.height) - 1;
        let ticks = self.y.ticks((rows / 2).max(2).min(rows - 1));
        let margin =
            ticks.iter().map(|&tick| numbers::brief(tick).width()).max().unwrap_or(0).clamp(4, 8) + 1;
        let field =
            Rect::new(area.x + margin as u16 + 1, area.y, area.width - margin as u16 - 1, rows as u16);
        (0..rows).for_each(|y| put("│", theme::MUTED, (margin, y), area, buffer));
        for tick in ticks {
            let (label, (_, y)) = (numbers::brief(tick), Dots::cell_of(self.spot((0.0, tick), field)));
            put(&format!("{label:>0$} ┤", margin - 1), theme::MUTED, (0, y), area, buffer);
        }
        for tick in self.x.ticks(usize::from(field.width) / 9) {
            let (label, (x, _)) = (numbers::brief(tick), Dots::cell_of(self.spot((tick, 0.0), field)));
            let last = usize::from(area.width).saturating_sub(label.width());
            let x = (margin + 1 + x).saturating_sub(label.width() / 2).min(last);
            put(&label, theme::MUTED, (x, rows), area, buffer);
        }
        field
    }
}
