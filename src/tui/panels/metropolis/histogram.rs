//! A walker's visits as upright columns, with the target marked on each.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Sparkline, Widget};
use unicode_width::UnicodeWidthStr;

use crate::chain::{State, Visits};
use crate::tui::chain_context::ChainContext;
use crate::tui::theme;
use crate::tui::widgets::{clipped, put, window};

/// A column for each state, or for those around the walker, above a row of names and a row for the walker.
pub struct Histogram {
    states: Range<usize>,
    /// From one column to the next.
    pitch: usize,
    left: usize,
    rows: usize,
    /// The share that fills a column.
    scale: f64,
    area: Rect,
}

impl Histogram {
    pub fn new(target: &[f64], walker: State, area: Rect) -> Self {
        let width = usize::from(area.width);
        let states = window(walker.index(), width.max(1), target.len());
        let pitch = (width / states.len()).clamp(1, 14);
        Self {
            left: width.saturating_sub(pitch * states.len()) / 2,
            rows: usize::from(area.height).saturating_sub(2),
            // Twice the target's peak, since a walker that is trapped on one peak overshoots it.
            scale: (2.0 * target[states.clone()].iter().copied().fold(1e-300, f64::max)).min(1.0),
            states,
            pitch,
            area,
        }
    }

    fn states(&self) -> impl Iterator<Item = State> + use<> {
        self.states.clone().map(State::new)
    }

    fn column(&self, state: State) -> usize {
        self.left + (state.index() - self.states.start) * self.pitch
    }

    fn column_width(&self) -> usize {
        self.pitch - usize::from(self.pitch > 2)
    }

    /// In eighths of a row.
    fn level(&self, share: f64) -> usize {
        (share / self.scale * (8 * self.rows) as f64).round() as usize
    }

    pub fn draw_visits(&self, visits: &Visits, style: Style, buffer: &mut Buffer) {
        let heights = self.states().flat_map(|state| {
            let level = self.level(visits.share(state)) as u64;
            (0..self.pitch).map(move |part| if part < self.column_width() { level } else { 0 })
        });
        let (area, left) = (self.area, self.left as u16);
        let field = Rect { x: area.x + left, width: area.width - left, height: self.rows as u16, ..area };
        Sparkline::default().data(heights).max(8 * self.rows as u64).style(style).render(field, buffer);
    }

    /// A mark takes the colour of `bars` as its background where the visits reach past it.
    pub fn draw_target(&self, target: &[f64], visits: &Visits, bars: Style, buffer: &mut Buffer) {
        let Some(bottom) = self.rows.checked_sub(1) else { return };
        for state in self.states() {
            let mark = self.level(target[state.index()]) / 8;
            let is_covered = self.level(visits.share(state)) >= 8 * mark + 4;
            let style = theme::STRONG.bg(bars.fg.filter(|_| is_covered).unwrap_or_default());
            let place = (self.column(state), bottom.saturating_sub(mark));
            put(&"━".repeat(self.column_width()), style, place, self.area, buffer);
        }
    }

    /// Draws each name that does not run into the one before.
    pub fn draw_names(&self, context: &ChainContext, buffer: &mut Buffer) {
        let mut free_from = 0;
        for state in self.states() {
            let (name, column) = (clipped(&context.name(state), self.pitch.max(5) - 1), self.column(state));
            if column >= free_from {
                let x = column + self.column_width().saturating_sub(name.width()) / 2;
                put(&name, theme::MUTED, (x, self.rows), self.area, buffer);
                free_from = column + name.width() + 1;
            }
        }
    }

    pub fn draw_walker(&self, state: State, name: &str, style: Style, buffer: &mut Buffer) {
        let x = self.column(state).min(usize::from(self.area.width).saturating_sub(name.width() + 1));
        put(&format!("@{name}"), style, (x, self.rows + 1), self.area, buffer);
    }

    pub fn draw_rejection(&self, state: State, buffer: &mut Buffer) {
        if self.states.contains(&state.index()) {
            let x = self.column(state) + (self.column_width() - 1) / 2;
            put("×", theme::BAD.bold().reversed(), (x, self.rows), self.area, buffer);
        }
    }
}
