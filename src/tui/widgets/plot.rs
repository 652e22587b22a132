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
    /// No two ticks are closer than this.
    finest: f64,
}

impl Axis {
    pub fn linear(low: f64, high: f64) -> Self {
        Self { low, high: if high > low { high } else { low + 1.0 }, is_log: false, finest: 0.0 }
    }

    /// For whole numbers, which have no ticks between them.
    pub fn whole(low: f64, high: f64) -> Self {
        Self { finest: 1.0, ..Self::linear(low, high) }
    }

    /// From 0 to a round number that is at least `high`.
    pub fn up_to(high: f64) -> Self {
        Self::linear(0.0, round_up(high / 5.0) * (high / round_up(high / 5.0)).ceil())
    }

    /// Whole decades that hold both values, which are positive.
    pub fn log(low: f64, high: f64) -> Self {
        let low = 10f64.powf(low.log10().floor());
        Self { low, high: 10f64.powf(high.log10().ceil()).max(10.0 * low), is_log: true, finest: 1.0 }
    }

    /// For steps up to `last`. Far out, traces are sampled by doublings, and the axis follows suit.
    pub fn steps(last: u64) -> Self {
        if last > 2_000 {
            Self::log(1.0, last as f64)
        } else {
            Self::whole(0.0, round_up(last.max(10) as f64))
        }
    }

    /// For distances down to the least of `values`.
    pub fn distances(values: impl Iterator<Item = f64>) -> Self {
        Self::log(values.fold(0.001, f64::min).max(SMALLEST_DISTANCE), 1.0)
    }

    /// What is evenly spaced along the axis: a value, or its decades.
    fn measure(&self, value: f64) -> f64 {
        let value = value.clamp(self.low, self.high);
        if self.is_log { value.log10() } else { value }
    }

    /// The axis along so many cells, with ticks at least `gap` cells apart. Ticks are a whole number of cells
    /// apart, so that they look even, and the step between them is the one that leaves the fewest cells unused.
    fn along(self, cells: usize, gap: usize) -> Scale {
        let (span, cells) =
            (self.measure(self.high) - self.measure(self.low), cells.saturating_sub(1).max(1) as f64);
        let larger = |&step: &f64| Some(if self.is_log { step + 1.0 } else { round_up(1.1 * step) });
        let least = (span * gap as f64 / cells).min(span).max(self.finest);
        let steps =
            std::iter::successors(Some(if self.is_log { least.ceil() } else { round_up(least) }), larger);
        let scales = steps.take(2).map(|step| Scale {
            axis: self,
            step,
            cells_per_step: (cells * step / span + 1e-9).floor(),
        });
        let scales = scales.filter(|scale| scale.ticks().len() > 1);
        let fills = |scale: &Scale| scale.cells_per_step * span / scale.step / cells;
        let whole = Scale { axis: self, step: span, cells_per_step: cells };
        scales
            .reduce(
                |fine, coarse| {
                    if fills(&fine) < 0.8 && fills(&coarse) > fills(&fine) { coarse } else { fine }
                },
            )
            .unwrap_or(whole)
    }
}

/// An axis that has been given its cells.
struct Scale {
    axis: Axis,
    /// From one tick to the next, as the axis measures.
    step: f64,
    cells_per_step: f64,
}

impl Scale {
    /// The cells from the axis's low end to a value.
    fn place(&self, value: f64) -> f64 {
        (self.axis.measure(value) - self.axis.measure(self.axis.low)) / self.step * self.cells_per_step
    }

    /// Round values, or the two ends if the step spans the axis. A log axis counts down from its top.
    fn ticks(&self) -> Vec<f64> {
        let [low, high] = [self.axis.low, self.axis.high].map(|end| self.axis.measure(end));
        let count = ((high - low) / self.step + 1e-9) as usize + 1;
        let first = if self.step == high - low { low } else { (low / self.step - 1e-9).ceil() * self.step };
        let ticks = (0..count).map(|tick| tick as f64 * self.step);
        match self.axis.is_log {
            true => ticks.map(|below| 10f64.powi((high - below).round() as i32)).collect(),
            false => ticks
                .map(|above| first + above)
                .filter(|tick| *tick <= high + 1e-9 * self.step)
                .map(|tick| if tick.abs() < 1e-9 * self.step { 0.0 } else { tick })
                .collect(),
        }
    }
}

/// The next of 1, 2, 5, 10, 20, ...
pub fn round_up(value: f64) -> f64 {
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
    /// Where it lies on other such lines, each has a few columns in turn.
    takes_turns: bool,
}

impl Series {
    pub fn line(points: impl IntoIterator<Item = (f64, f64)>, style: Style) -> Self {
        Self { points: points.into_iter().collect(), style, marker: None, takes_turns: false }
    }

    pub fn trace(samples: &[(u64, f64)], style: Style) -> Self {
        Self::line(samples.iter().map(|&(step, value)| (step as f64, value)), style)
    }

    /// A line that stays in sight where others like it follow the same path.
    pub fn taking_turns(self) -> Self {
        Self { takes_turns: true, ..self }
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

/// The part of a plot that its axes enclose.
struct Field {
    area: Rect,
    x: Scale,
    y: Scale,
}

impl Field {
    /// Where a point lies, in dots. The low ends of the axes are in the middle of the lower left cell.
    fn spot(&self, (x, y): (f64, f64)) -> Point {
        Point::new(
            2.0 * self.x.place(x) + 0.4,
            4.0 * (f64::from(self.area.height - 1) - self.y.place(y)) + 1.9,
        )
    }
}

impl Plot {
    pub fn render(&self, area: Rect, buffer: &mut Buffer) {
        if area.width < 16 || area.height < 3 {
            return;
        }
        let field = self.draw_axes(area, buffer);
        let mut dots = Dots::new(field.area);
        let mut draw = |series: &Series, is_shown: &dyn Fn(usize) -> bool| {
            let spots = || series.points.iter().map(|&point| field.spot(point));
            // The first point is joined to itself, so that a lone one shows.
            let all =
                spots().take(1).chain(spots()).zip(spots()).flat_map(|(from, to)| Dots::along(from, to));
            all.filter(|&dot| is_shown(Dots::cell_of(dot).0)).for_each(|dot| dots.dot(dot, series.style));
        };
        self.series
            .iter()
            .filter(|series| series.marker.is_none())
            .for_each(|series| draw(series, &|_| true));
        let rivals: Vec<_> = self.series.iter().filter(|series| series.takes_turns).collect();
        for (turn, series) in rivals.iter().enumerate() {
            draw(series, &|column| column / 2 % rivals.len() == turn);
        }
        dots.render(buffer);
        for series in &self.series {
            let Some(marker) = series.marker else { continue };
            for &point in &series.points {
                put(marker, series.style, Dots::cell_of(field.spot(point)), field.area, buffer);
            }
        }
    }

    fn draw_axes(&self, area: Rect, buffer: &mut Buffer) -> Field {
        let rows = usize::from(area.height) - 1;
        let y = self.y.along(rows, if rows > 4 { 2 } else { 1 });
        let margin =
            y.ticks().into_iter().map(|tick| numbers::brief(tick).width()).max().unwrap_or(0).clamp(3, 8) + 1;
        let inner =
            Rect::new(area.x + margin as u16 + 1, area.y, area.width - margin as u16 - 1, rows as u16);
        let field = Field { area: inner, x: self.x.along(inner.width.into(), 7), y };
        (0..rows).for_each(|y| put("│", theme::MUTED, (margin, y), area, buffer));
        for tick in field.y.ticks() {
            let (label, (_, y)) = (numbers::brief(tick), Dots::cell_of(field.spot((0.0, tick))));
            put(&format!("{label:>0$} ┤", margin - 1), theme::MUTED, (0, y), area, buffer);
        }
        for tick in field.x.ticks() {
            let (label, (x, _)) = (numbers::brief(tick), Dots::cell_of(field.spot((tick, 0.0))));
            let last = usize::from(area.width).saturating_sub(label.width());
            let x = (margin + 1 + x).saturating_sub(label.width() / 2).min(last);
            put(&label, theme::MUTED, (x, rows), area, buffer);
        }
        field
    }
}
