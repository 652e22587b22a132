//! The staircase, the shares and the race of a chain in continuous time.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::InTime;
use crate::chain::{State, Stay};
use crate::problem::printable;
use crate::sim::{Journey, Lane, Reading};
use crate::tui::chain_context::ChainContext;
use crate::tui::panels::grid::Map;
use crate::tui::panels::{plot_panel, ready};
use crate::tui::theme;
use crate::tui::widgets::{
    Axis, Bar, Bars, Histogram, Plot, Ruler, Series, clipped, panel, paragraph, put_line, round_up, row,
};
use crate::words::numbers;

/// So many states can be listed by name beside a path.
const MOST_NAMED: usize = 6;

impl InTime {
    /// A line for each variable, over as much of the latest time as the journey remembers.
    pub(super) fn draw_staircase(
        &self,
        title: &str,
        lane: &Lane,
        context: &ChainContext,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (names, states) = (self.rates.chain.names(), self.rates.chain.states());
        let variables = names.lattice().map_or(&[][..], |lattice| lattice.variables());
        let value = |variable: usize, state: State| match names.lattice() {
            Some(lattice) => variables[variable].1.value(lattice.places(state)[variable]),
            None => self.order.value(names, state),
        };
        let style = |variable: usize| {
            if variables.len() > 1 { theme::category(variable) } else { theme::lane(lane.index) }
        };
        let plot = self.journey(lane).map(|Journey { time, stays, .. }| {
            let (first, lines) = (stays.front().map_or(0.0, |stay| stay.from), 0..variables.len().max(1));
            let flat = move |variable, stay: &Stay| {
                [stay.from, stay.until.min(*time)].map(|at| (at, value(variable, stay.state)))
            };
            let series = lines.clone().map(|variable| {
                Series::line(stays.iter().flat_map(|stay| flat(variable, stay)), style(variable))
            });
            let shown = Vec::from_iter(
                states
                    .clone()
                    .take(if names.len() <= 40 { 40 } else { 0 })
                    .chain(stays.iter().map(|stay| stay.state)),
            );
            let heights = lines.flat_map(|variable| shown.iter().map(move |&state| value(variable, state)));
            let (low, high) = heights.fold((f64::MAX, f64::MIN), |(low, high), y| (low.min(y), high.max(y)));
            let last = if first > 0.0 {
                *time
            } else {
                round_up(time.max(20.0 * context.screen.tick().unwrap_or(1.0)))
            };
            Plot {
                x: Axis::linear(first, last),
                y: if (high - low).fract() == 0.0 && high - low > 1.0 {
                    Axis::whole(low, high)
                } else {
                    Axis::linear(low, high)
                },
                series: series.collect(),
            }
        });
        let is_number = |state: State| context.name(state).parse::<f64>().is_ok();
        let key: Line = match variables.len() {
            0 if names.len() <= MOST_NAMED && !states.clone().all(is_number) => states
                .map(|state| {
                    Span::from(format!(" {} {} ", value(0, state), clipped(&context.name(state), 9)))
                })
                .collect(),
            _ => variables
                .iter()
                .enumerate()
                .map(|(place, (name, _))| Span::styled(format!(" {} ", printable(name)), style(place)))
                .collect(),
        };
        plot_panel(title, key, plot, context, area, buffer);
    }

    /// Some shares against the long run: as a map for two variables, and else as bars if they fit, or as columns.
    pub(super) fn draw_shares(
        &self,
        shares: Reading<&[f64]>,
        lane: &Lane,
        context: &ChainContext,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (Some(shares), Some(here)) = (ready(shares, context, area, buffer), self.here(lane.index)) else {
            return;
        };
        let (chain, style) = (&self.rates.chain, theme::lane(lane.index));
        let mark = |state: State| context.long_run(lane).ok().map(|long_run| long_run.shares[state.index()]);
        if let Some(lattice) = chain.names().lattice().filter(|lattice| lattice.variables().len() == 2) {
            let map = Map::new(lattice, here, 1.0, area);
            map.draw(|state| shares[state.index()], theme::heat, area, buffer);
            return map.mark(here, "@", theme::walker(lane.index), buffer);
        }
        if chain.len() <= area.height.into() {
            let bar = |state: State| Bar {
                name: context.name(state),
                has_walker: state == here,
                value: shares[state.index()],
                mark: mark(state),
                ..Bar::default()
            };
            let bars = Vec::from_iter(chain.states().map(bar));
            return Bars { scale: Bars::scale_for(&bars), bars, style, lists_marks: true }
                .render(area, buffer);
        }
        let (order, place) = (&self.order, self.order.place(here));
        let histogram = Histogram::new(Ruler::new(chain.len(), place, area.width.into(), 8, 1.0), area);
        let values = histogram.means(|place| shares[order.state(place).index()]);
        let marks = histogram.means(|place| mark(order.state(place)).unwrap_or_default());
        let scale = Bars::scale_over(values.iter().copied().fold(0.0, f64::max));
        histogram.draw_columns(&values, scale, style, buffer);
        histogram.draw_marks([&marks, &values], scale, ("━", theme::STRONG), style, buffer);
        histogram.draw_line(
            chain.len(),
            |place| context.name(order.state(place)),
            |place| order.value(chain.names(), order.state(place)),
            buffer,
        );
        histogram.draw_sign(place, "@", theme::walker(lane.index), buffer);
    }

    /// The last race that was decided, or else the one that is under way.
    pub(super) fn draw_race(
        &self,
        journey: &Journey,
        context: &ChainContext,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (words, mut latest) = (context.words, journey.stays.iter().rev());
        let (Some(now), before) = (latest.next(), latest.next()) else { return };
        let (stay, about) = (before.unwrap_or(now), words.pick(&context.screen.simulation.scenario().about));
        if journey.time == 0.0 && !context.is_guided && !about.is_empty() {
            paragraph(about, theme::PLAIN, panel(&words.welcome(), area, buffer), buffer);
            return;
        }
        let (inner, total) =
            (panel(&words.race_title(&context.name(stay.state)), area, buffer), self.rates.total(stay.state));
        let (winner, number) = (before.map(|_| now.state), |number: f64| numbers::tidy(number, 3));
        let mut ways = Vec::from_iter(self.rates.ways_out(stay.state));
        if ways.len() > 3 {
            // The winner must be in sight.
            ways.sort_by_key(|way| Some(way.0) != winner);
        }
        let way = |&(to, rate): &(State, f64)| {
            let style = if Some(to) == winner { theme::lane(0).bold().reversed() } else { theme::PLAIN };
            [Span::styled(words.way_out(&context.name(to), &number(rate)), style), "   ".into()]
        };
        put_line(&ways.iter().take(12).flat_map(way).collect(), inner, buffer);
        let chance = |to: State| numbers::chance(self.rates.entry(stay.state, to) / total);
        let sentences = [
            (total > 0.0 && !context.is_asking)
                .then(|| words.race_total(&number(total), &number(total.recip()))),
            winner.map(|to| {
                words.race_won(
                    &number(stay.until - stay.from),
                    &context.name(to),
                    &if context.is_asking { "?".to_owned() } else { chance(to) },
                    &numbers::tidy(stay.until, 6),
                )
            }),
            now.until.is_infinite().then(|| words.never_left(&context.name(now.state))),
            (winner.is_none() && now.until.is_finite()).then(|| words.race_open()),
        ];
        for (place, sentence) in sentences.into_iter().flatten().enumerate() {
            paragraph(&sentence, theme::PLAIN, row(inner, place + 1), buffer);
        }
    }
}
