//! States along a line: a distribution over them in order, and the path against time.

mod order;

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

pub use self::order::Order;
use super::Picture;
use super::shares::{Shares, act_on_shares};
use crate::chain::{Chain, State, Trail};
use crate::sim::{Jobs, Lane};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::screen_state::{Controls, ScreenState};
use crate::tui::theme;
use crate::tui::widgets::{Axis, Bars, Histogram, Plot, Ruler, Series, centered, panel, round_up, window};
use crate::words::{Language, numbers};

/// A longer line is shown around the walker, since a distribution on it is usually narrow.
const MOST_PER_COLUMN: usize = 8;
/// A path is plotted against the whole of a line of up to this many states.
const MOST_PLOTTED_WHOLE: usize = 120;

pub struct LinePicture {
    order: Arc<Order>,
    /// What the columns show until the user chooses.
    usual: Shares,
    /// The lanes share one scale.
    is_compared: bool,
}

impl LinePicture {
    pub fn new(order: Arc<Order>, usual: Shares) -> Self {
        Self { order, usual, is_compared: false }
    }

    pub fn shares(&self, controls: &Controls) -> Shares {
        self.usual.as_chosen(controls)
    }

    /// The picture, with a `sign` on the line at some state. Gives the key to it, where `marks` names its marks.
    pub fn draw_with(
        &self,
        context: &ChainContext,
        lane: &Lane,
        marks: &str,
        sign: Option<(State, &str, Style)>,
        area: Rect,
        buffer: &mut Buffer,
    ) -> String {
        let (order, here, count) = (&self.order, lane.trail().here(), lane.chain().len());
        let histogram = self.histogram(context, lane, area);
        let key = self.draw_distribution(context, lane, marks, &histogram, area, buffer);
        let (name, names) = (|place| context.name(order.state(place)), lane.chain().names());
        histogram.draw_line(count, name, |place| order.value(names, order.state(place)), buffer);
        for (age, state) in lane.trail().iter().enumerate().take(theme::TRAIL_LENGTH).rev() {
            histogram.draw_sign(order.place(state), "●", theme::trail(lane.index, age), buffer);
        }
        histogram.draw_sign(
            order.place(here),
            &format!("@{}", context.name(here)),
            theme::walker(lane.index),
            buffer,
        );
        let picked = context.picked_state(lane).map(|state| (state, "◆", theme::ACCENT.bold()));
        if let Some((state, sign, style)) = picked.or(sign) {
            histogram.draw_sign(order.place(state), sign, style, buffer);
        }
        key
    }

    /// Where states would share columns, it closes in on a narrow distribution until they no longer do.
    fn histogram(&self, context: &ChainContext, lane: &Lane, area: Rect) -> Histogram {
        let (count, walker, zoom) = (
            lane.chain().len(),
            self.order.place(lane.trail().here()),
            context.screen.controls.camera.zoom(),
        );
        let around = |place, zoom| {
            Histogram::new(Ruler::new(count, place, area.width.into(), MOST_PER_COLUMN, zoom), area)
        };
        let wide = around(walker, zoom);
        let (shown, columns) = (wide.ruler.places.len(), usize::from(area.width).max(1));
        if self.is_compared || shown <= 3 * columns {
            return wide;
        }
        let value = self.shares(&context.screen.controls).values(context, lane);
        let occupied = wide.ruler.places.clone().filter(|&place| value(self.order.state(place)) > 1e-4);
        let (low, high) =
            occupied.fold((walker, walker), |(low, high), place| (low.min(place), high.max(place)));
        let wanted = (3 * (high - low) / 2).div_ceil(columns).next_power_of_two() * columns;
        if wanted < shown { around(low.midpoint(high), zoom * shown as f64 / wanted as f64) } else { wide }
    }

    fn draw_distribution(
        &self,
        context: &ChainContext,
        lane: &Lane,
        marks_name: &str,
        histogram: &Histogram,
        area: Rect,
        buffer: &mut Buffer,
    ) -> String {
        let (shares, style) = (self.shares(&context.screen.controls), theme::lane(lane.index));
        if shares == Shares::Exact && context.masks_distribution(lane) {
            centered(&context.words.missing(context.withheld_reason()), area, buffer);
            return String::new();
        }
        let means = |value: &dyn Fn(State) -> Option<f64>| {
            value(lane.trail().here())?;
            Some(histogram.means(|place| value(self.order.state(place)).unwrap_or_default()))
        };
        let columns = |lane: &Lane| {
            let value = shares.values(context, lane);
            histogram.means(|place| value(self.order.state(place)))
        };
        let values = columns(lane);
        let marks = means(&|state| shares.mark(context, lane, state));
        let earlier = means(&|state| context.earlier_share(lane, state)).filter(|_| shares != Shares::Crowd);
        let highest = |means: &[f64]| means.iter().copied().fold(0.0, f64::max);
        let peak = marks.iter().chain(&earlier).map(|marks| highest(marks)).fold(0.0, f64::max);
        // Marks far above the columns, as at an absorbing end, are cut off, so that the columns keep their shape.
        let others = context.lanes.iter().filter(|_| self.is_compared).map(|lane| highest(&columns(lane)));
        let tallest = others.fold(highest(&values), f64::max);
        let scale = Bars::scale_over(tallest.max(peak.min(3.0 * tallest)));
        histogram.draw_columns(&values, scale, style, buffer);
        for (marks, sign) in [(&earlier, ("╌", theme::EARLIER)), (&marks, ("━", theme::STRONG))] {
            marks.iter().for_each(|marks| histogram.draw_marks([marks, &values], scale, sign, style, buffer));
        }
        let keys = [
            marks.map(|_| format!("━ {marks_name}")),
            earlier.map(|_| format!("╌ {}", context.words.before_edits())),
            (!context.masks_visits(lane)).then(|| context.words.top_of_scale(&numbers::brief(scale))),
        ];
        keys.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    /// The first lane's latest steps against time, or its crowd's as a fan.
    pub fn draw_paths(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (lane, words, is_crowd) = (context.first_lane(), context.words, context.screen.controls.crowd);
        let (title, step, trails) = match is_crowd {
            true => (
                words.crowd_fan(lane.crowd.state().trails.len()),
                lane.crowd.step(),
                &lane.crowd.state().trails[..],
            ),
            false => (words.path_title(), lane.walk.step(), std::slice::from_ref(lane.trail())),
        };
        let inner = panel(&title, area, buffer);
        let longest = (2 * usize::from(inner.width)).min(Trail::LENGTH - 1) as f64;
        let (step, value) = (step as f64, |state| self.order.value(lane.chain().names(), state));
        let length = round_up(step.max(10.0)).min(longest);
        let points = |trail: &Trail| -> Vec<(f64, f64)> {
            trail
                .iter()
                .take(length as usize + 1)
                .enumerate()
                .map(|(age, state)| (step - age as f64, value(state)))
                .collect()
        };
        let paths: Vec<_> = trails.iter().map(points).collect();
        let count = lane.chain().len();
        let here = self.order.place(trails[0].here());
        let around = match count {
            _ if self.order.is_uneven => window(here, 3, count),
            ..=MOST_PLOTTED_WHOLE => 0..count,
            _ => window(here / 10 * 10 + 5, 30, count),
        };
        let ends = [around.start, around.end - 1].map(|place| value(self.order.state(place)));
        let (low, high) =
            paths.iter().flatten().fold(ends.into(), |(low, high), &(_, y)| (y.min(low), y.max(high)));
        let style = |index: usize| if is_crowd { theme::category(index) } else { theme::lane(0) };
        let mut series: Vec<_> =
            paths.into_iter().enumerate().map(|(index, path)| Series::line(path, style(index))).collect();
        series
            .extend((!is_crowd).then(|| Series::marks("●", [(step, value(lane.trail().here()))], style(0))));
        let first = (step - length).max(0.0);
        Plot { x: Axis::whole(first, first + length), y: Axis::linear(low, high), series }
            .render(inner, buffer);
    }
}

impl Picture for LinePicture {
    fn guide(&self, words: Language) -> String {
        words.guide_of_line()
    }

    fn title(&self, context: &ChainContext) -> String {
        self.shares(&context.screen.controls).title(context)
    }

    fn refresh(&mut self, _: &mut RefreshContext, _: &mut Jobs) {}

    fn act(&self, action: Action, _: State, screen: &mut ScreenState) -> bool {
        act_on_shares(self.usual, action, &mut screen.controls)
    }

    fn draw(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> String {
        let words = context.words;
        let mark = if context.screen.controls.crowd { words.exact() } else { words.long_run() };
        self.draw_with(context, lane, &mark, None, area, buffer)
    }

    fn hints(&self, chain: &Chain) -> Vec<Hint> {
        [hints::SHARES].into_iter().chain((chain.len() > 40).then_some(hints::ZOOM)).collect()
    }

    fn compare_lanes(&mut self) {
        self.is_compared = true;
    }

    fn fills_lane(&self) -> bool {
        true
    }

    fn shows_visits(&self, controls: &Controls) -> bool {
        self.shares(controls) == Shares::Visits
    }

    fn draw_side(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        self.draw_paths(context, area, buffer);
        true
    }
}
