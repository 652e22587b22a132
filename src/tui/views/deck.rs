//! A deck being shuffled, above its exact distance from uniform.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::view::View;
use crate::models::shuffle::{self, Method, Orders, Shuffle};
use crate::scenario::Shuffling;
use crate::sim::{Derived, Jobs, Track};
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{Hint, hints};
use crate::tui::panels::ready;
use crate::tui::panels::step::welcome;
use crate::tui::record::{self, Record};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series, panel_with, put};
use crate::words::Language;
use crate::words::numbers::{self, SMALLEST_DISTANCE};

pub struct Deck {
    shuffle: Shuffle,
    /// A small deck is the first lane's walker instead, so that every view shows the same order.
    track: Track<shuffle::Deck>,
    /// At every step until it is too small to show.
    distances: Derived<Vec<f64>>,
}

impl Deck {
    pub fn new(shuffle: Shuffle, seed: u64) -> Self {
        Self { shuffle, track: Track::new(shuffle::Deck::new(shuffle, seed)), distances: Derived::default() }
    }

    fn orders(&self, screen: &ScreenState) -> Orders {
        match screen.simulation.first_lane().map(|lane| lane.trail()) {
            Some(trail) => Orders {
                now: self.shuffle.order(trail.here()),
                before: trail.before(1).map(|state| self.shuffle.order(state)),
            },
            None => Orders::clone(self.track.state()),
        }
    }

    fn face(&self, card: u16) -> String {
        const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
        match (self.shuffle.cards, usize::from(card)) {
            (52, card) => format!("{}{}", RANKS[card % 13], ["♠", "♥", "♣", "♦"][card / 13]),
            (_, card) => (card + 1).to_string(),
        }
    }

    fn draw_cards(&self, orders: &Orders, area: Rect, buffer: &mut Buffer) {
        let (cards, width, height) = (self.shuffle.cards, usize::from(area.width), usize::from(area.height));
        let moved = orders.before.as_ref().map_or(&[][..], |before| self.shuffle.moved(before, &orders.now));
        // Thirteen to a row if that fits, and otherwise as many as it takes.
        let across = cards.min(13).max(cards.div_ceil(height.max(1)));
        let (pitch, row_pitch) =
            ((width / across).clamp(1, 12), (height / cards.div_ceil(across)).clamp(1, 6));
        let (card_width, card_height) =
            (pitch - usize::from(pitch > 4), row_pitch - usize::from(row_pitch > 1));
        let (left, top) = (
            width.saturating_sub(across * pitch) / 2,
            (height + 1).saturating_sub(cards.div_ceil(across) * row_pitch) / 2,
        );
        for (place, card) in orders.now.iter().enumerate() {
            let (x, y) = (left + place % across * pitch, top + place / across * row_pitch);
            let is_moved = moved.contains(card);
            let style = theme::heat_cell(f64::from(*card) / cards as f64);
            let style = if is_moved && moved.len() == 1 { theme::STRONG.reversed() } else { style };
            let face = if card_width < 4 { String::new() } else { self.face(*card) };
            let text = format!("{}{face}", if is_moved { "►" } else { "" });
            for line in 0..card_height {
                let text = if line == (card_height - 1) / 2 { &text[..] } else { "" };
                put(&format!("{text:^card_width$}"), style.bold(), (x, y + line), area, buffer);
            }
        }
    }

    fn draw_distances(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (words, step, reading) =
            (context.words, self.reached(context.screen), context.answer(self.distances.read()));
        let now =
            reading.ok().and_then(|distances| distances.get(step as usize)).map_or(0.0, |&distance| distance);
        let first_below =
            |distances: &[f64], level: f64| distances.partition_point(|&distance| distance >= level);
        let remark = reading
            .map(|distances| words.cutoff(&numbers::distance(now), first_below(distances, 0.5)))
            .unwrap_or_default();
        let inner = panel_with(&words.from_uniform(), Line::styled(remark, theme::lane(0)), area, buffer);
        let Some(distances) = ready(reading, context, inner, buffer) else { return };
        let end = first_below(distances, 0.01);
        let points = |last: usize| {
            distances.iter().take(last + 1).enumerate().map(|(step, &distance)| (step as f64, distance))
        };
        let series = vec![
            Series::line(points(end + 1), theme::MUTED),
            Series::line(points((end + 1).min(step as usize)), theme::lane(0)),
            Series::marks("●", [(step as f64, now)], theme::lane(0)),
        ];
        Plot { x: Axis::linear(0.0, (end + 1).max(5) as f64), y: Axis::linear(0.0, 1.0), series }
            .render(inner, buffer);
    }
}

impl View for Deck {
    fn name(&self, words: Language) -> String {
        words.view_deck()
    }

    fn refresh(&mut self, screen: &mut ScreenState, jobs: &mut Jobs) {
        let (step, shuffle) = (screen.simulation.step(), self.shuffle);
        match &mut screen.simulation.lanes {
            Some(lanes) => lanes.first.walk.follow(step, jobs),
            None => self.track.follow(step, jobs),
        }
        let visible = move |_: &_| {
            Ok(shuffle.distances().take_while(|&distance| distance >= SMALLEST_DISTANCE).collect())
        };
        self.distances.demand((), 300.0 * shuffle.cards.pow(2) as f64, jobs, visible);
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (words, orders) = (context.words, self.orders(context.screen));
        let [upper, lower] = area.layout(&Layout::vertical([Constraint::Fill(1); 2]));
        let method = match self.shuffle.method {
            Method::RandomToTop => words.random_to_top(),
            Method::TopToRandom => words.top_to_random(),
            Method::Riffle => words.riffle(),
        };
        let remark = match (&orders.before, self.shuffle.method) {
            (None, _) => words.deck_remark(),
            (_, Method::Riffle) => words.packet_remark(),
            _ => words.moved_remark(),
        };
        let inner = panel_with(&words.deck_title(self.shuffle.cards, &method), remark, upper, buffer);
        self.draw_cards(&orders, inner, buffer);
        let greeting = if orders.before.is_none() && lower.height >= 10 { 5 } else { 0 };
        let [above, chart] =
            lower.layout(&Layout::vertical([Constraint::Length(greeting), Constraint::Fill(1)]));
        welcome(context, above, buffer);
        self.draw_distances(context, chart, buffer);
    }

    fn preview(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        self.draw_cards(&self.orders(context.screen), area, buffer);
    }

    fn guide(&self, context: &DrawContext) -> Guide {
        Guide::new(context.words.guide_deck()).term(
            context.words.distance(),
            context.words.means_deck_distance(),
            None,
        )
    }

    fn hints(&self, _: &ScreenState) -> Vec<Hint> {
        vec![hints::HIDE, hints::SEED, hints::GO_TO, hints::SPEED]
    }

    fn record(&self, context: &DrawContext) -> Option<Record> {
        let run = Shuffling { shuffle: self.shuffle, seed: context.screen.simulation.scenario().seed };
        record::of_lanes(context).or(Some(record::of(
            vec![run],
            vec!["order".to_owned()],
            None,
            self.track.step(),
        )))
    }

    fn reached(&self, screen: &ScreenState) -> u64 {
        screen.simulation.first_lane().map_or(self.track.step(), |lane| lane.walk.step())
    }
}
