//! Baum-Welch on the symbols so far, beside the model that made them.
//!
//! ```text
//! ╭ learned: moves, emissions ╮╭ true: moves, emissions ╮
//! ╭ the rising likelihood ──────────────────────────────╮
//! ```

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::bells;
use super::table::Table;
use crate::chain::Names;
use crate::clock::{Draws, Purpose};
use crate::models::hidden::{Hidden, Parameters, Symbol};
use crate::sim::{Emitting, Jobs, Learning, Track};
use crate::tui::context::DrawContext;
use crate::tui::panels::plot_panel;
use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series, centered, styled_panel};
use crate::words::numbers;

/// With fewer symbols than this, the screen suggests taking more.
const ENOUGH: usize = 1_000;

pub struct Training {
    track: Track<Learning>,
    truth: Arc<Parameters>,
    true_likelihood: f64,
}

impl Training {
    pub const LAST_STEP: u64 = 500;

    pub fn new(emitted: &Track<Emitting>, truth: &Arc<Parameters>) -> Self {
        let (truth, symbols) = truth.seeing(emitted.state().iter().map(|entry| entry.1));
        let first_guess =
            truth.guessed(&mut Draws::new(emitted.process().seed, 0, Purpose::Method).stream(0));
        let learning =
            Learning { symbols: symbols.into(), first_guess: Arc::new(first_guess), states: truth.states() };
        let true_likelihood = learning.log_likelihood(&truth.begun_anywhere());
        Self { true_likelihood, truth: Arc::new(truth), track: Track::new(learning) }
    }

    pub fn step(&self) -> u64 {
        self.track.step()
    }

    pub fn follow(&mut self, step: u64, jobs: &mut Jobs) {
        self.track.follow(step.min(Self::LAST_STEP), jobs);
    }

    pub fn draw(&self, model: &Emitting, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (words, count) = (context.words, self.track.process().symbols.len());
        let [top, chart] = area.layout(&Layout::vertical([Constraint::Percentage(55), Constraint::Fill(1)]));
        let [left, right] = top.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        let remark = if count < ENOUGH { words.few_symbols() } else { words.any_order() };
        let title = words.learned_from(&numbers::grouped(count as u64));
        let inner = styled_panel(&title, theme::lane(0).bold(), remark, left, buffer);
        let guessed: Names =
            (1..=self.track.process().states).map(|number| words.guessed_state(number)).collect();
        tables(&self.track.state().parameters, &guessed, &model.hidden, inner, buffer);
        let inner = styled_panel(&words.true_model(), theme::ACCENT.bold(), "", right, buffer);
        match context.hidden {
            true => centered(&words.missing(context.withheld_reason()), inner, buffer),
            false => tables(&self.truth, model.walk.chain().names(), &model.hidden, inner, buffer),
        }
        let now = self.track.state().log_likelihoods.last().copied().unwrap_or_default();
        let remark = Line::styled(words.true_likelihood(self.true_likelihood), theme::ACCENT);
        plot_panel(&words.likelihood_title(now), remark, Ok(self.plot()), context, chart, buffer);
    }

    fn plot(&self) -> Plot {
        let curve = &self.track.state().log_likelihoods;
        // The first guess is so poor that it would flatten all that follows.
        let shown = curve[usize::from(curve.len() > 1)..]
            .iter()
            .chain([&self.true_likelihood])
            .filter(|value| value.is_finite());
        let (low, high) = shown.fold((0.0, f64::MIN), |(low, high), value| (value.min(low), value.max(high)));
        let (margin, end) = (0.15 * (high - low).max(1.0), (curve.len() as f64 * 1.25).max(20.0));
        let points = || curve.iter().enumerate().map(|(step, &value)| (step as f64, value));
        let series = vec![
            Series::line([0.0, end].map(|step| (step, self.true_likelihood)), theme::ACCENT),
            Series::line(points(), theme::lane(0)),
            Series::marks("●", points().next_back(), theme::lane(0)),
        ];
        Plot { x: Axis::up_to(end), y: Axis::linear(low - margin, high.max(low) + margin), series }
    }
}

fn tables(model: &Parameters, states: &Names, hidden: &Hidden, area: Rect, buffer: &mut Buffer) {
    let [upper, lower] = area.layout(&Layout::vertical([Constraint::Fill(1); 2]));
    let lit = (None, None);
    Table { rows: states, columns: states, value: &|from, to| model.transition(from, to), lit }
        .render(upper, buffer);
    if hidden.is_normal() {
        return bells::draw(model.bells(), bells::span(&hidden.bells), None, lower, buffer);
    }
    Table {
        rows: states,
        columns: &hidden.symbols,
        value: &|state, symbol| model.emission(state, Symbol::from_entry(symbol)),
        lit,
    }
    .render(lower, buffer);
}
