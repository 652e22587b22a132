//! Two networks growing side by side: from two seeds, or by two rules.
//!
//! ```text
//! ╭ one network ──────╮╭ the other ────────╮
//! ╭ their degrees ────╮╭ their measures ───╮
//! ```

use std::any::Any;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;

use super::grower::Grower;
use crate::clock::Cost;
use crate::network::growth::{Growth, Rule, Survey};
use crate::sim::{Derived, Jobs};
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::overlay::Request;
use crate::tui::panels::degrees::degree_plot;
use crate::tui::panels::plot_panel;
use crate::tui::record::Record;
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::views::view::View;
use crate::tui::widgets::{centered, grid, panel};
use crate::words::Language;

pub struct Pair {
    own: Grower,
    other: Option<Grower>,
    /// The other network grows by another rule, and not just from another seed.
    rival: bool,
    /// Each has its own plot of degrees, in place of one plot and the measures.
    has_two_plots: bool,
    /// Keyed by the value of `rival` that it was grown for.
    other_growth: Derived<Growth, bool>,
}

impl Pair {
    pub fn new(growth: &Growth) -> Self {
        Self {
            own: Grower::new(growth.clone()),
            other: None,
            rival: false,
            has_two_plots: false,
            other_growth: Derived::default(),
        }
    }

    fn draw_measures(surveys: [&Survey; 2], words: Language, area: Rect, buffer: &mut Buffer) {
        let line = |label: String, text: fn(&Survey) -> String| {
            let values = (0..2).map(|lane| Span::styled(text(surveys[lane]), theme::lane(lane)));
            [Span::styled(label, theme::MUTED)].into_iter().chain(values).collect()
        };
        let rows = [
            line(words.mean_degree(), |survey| format!("{:.2}", survey.mean_degree)),
            line(words.highest_degree(), |survey| survey.highest_degree().to_string()),
            line(words.components(), |survey| survey.components.to_string()),
            line(words.clustering(), |survey| format!("{:.2}", survey.clustering)),
            line(words.mean_path(), |survey| {
                survey.mean_path.map_or("-".to_owned(), |mean| format!("{mean:.2}"))
            }),
        ];
        grid(&rows, area, buffer);
    }
}

fn other_seed(screen: &ScreenState) -> u64 {
    screen.simulation.scenario().seed.wrapping_add(1)
}

impl View for Pair {
    fn name(&self, words: Language) -> String {
        words.view_compare()
    }

    fn keep_settings(&mut self, old: &dyn Any) {
        if let Some(old) = old.downcast_ref::<Self>() {
            (self.rival, self.has_two_plots) = (old.rival, old.has_two_plots);
        }
    }

    fn refresh(&mut self, screen: &mut ScreenState, jobs: &mut Jobs) {
        self.own.follow(screen.simulation.step(), jobs);
        let (own, is_rival, seed) = (self.own.growth(), self.rival, other_seed(screen));
        let plan = if is_rival { own.plan.rival() } else { own.plan };
        let cost = 100.0 * (plan.expected_edges() + plan.nodes as Cost);
        self.other_growth.demand(is_rival, cost, jobs, move |_| Ok(plan.grow(seed)));
        self.other.take_if(|other| other.growth().plan != plan);
        let Some(growth) = self.other_growth.read().ok().filter(|growth| growth.plan == plan) else { return };
        // The two take different numbers of steps, so they keep pace by their share of them.
        let done = if own.last_step() == 0 { 1.0 } else { self.own.step() as f64 / own.last_step() as f64 };
        let other = self.other.get_or_insert_with(|| Grower::new(growth.clone()));
        other.follow((done * growth.last_step() as f64).round() as u64, jobs);
    }

    fn act(&mut self, action: Action, _: &mut ScreenState) -> bool {
        self.rival ^= action == Action::Mode;
        self.has_two_plots ^= action == Action::Figure;
        matches!(action, Action::Mode | Action::Figure)
    }

    fn request(&self, action: Action) -> Option<Request> {
        self.own.request(action)
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (words, Some(other)) = (context.words, &self.other) else {
            return centered(&context.words.working(), area, buffer);
        };
        let lower = Constraint::Length((area.height * 2 / 5).max(7));
        let [top, bottom] = area.layout(&Layout::vertical([Constraint::Fill(1), lower]));
        let halves = Layout::horizontal([Constraint::Fill(1); 2]);
        let seeds = [context.screen.simulation.scenario().seed, other_seed(context.screen)];
        for (lane, (grower, area)) in [&self.own, other].into_iter().zip(top.layout::<2>(&halves)).enumerate()
        {
            let title = format!("{}, {}", words.rule(grower.growth().plan.rule), words.seed(seeds[lane]));
            grower.draw_panel(&title, lane, context, area, buffer);
        }
        let [chart, table] = bottom.layout(&halves);
        let surveys = context.answer(self.own.survey().and_then(|own| Ok([own, other.survey()?])));
        let is_log = !self.has_two_plots
            && [&self.own, other]
                .iter()
                .any(|grower| matches!(grower.growth().plan.rule, Rule::Preferential { .. }));
        let remark = if is_log { words.log_log() } else { words.nodes_by_degree() };
        let mut draw_plot = |shown, area| {
            let plot = surveys.map(|both| degree_plot(&both.map(|survey| &survey.degrees), shown, is_log));
            plot_panel(&words.degrees_title(), remark.clone(), plot, context, area, buffer);
        };
        draw_plot(0..2 - usize::from(self.has_two_plots), chart);
        if self.has_two_plots {
            return draw_plot(1..2, table);
        }
        let inner = panel(&words.view_measures(), table, buffer);
        if let Ok(both) = surveys {
            Self::draw_measures(both, words, inner, buffer);
        }
    }

    fn guide(&self, context: &DrawContext) -> Guide {
        super::guide(context.words.guide_pair(), context.words)
    }

    fn hints(&self, _: &ScreenState) -> Vec<Hint> {
        let switch = if self.rival { hints::OTHER_SEED } else { hints::OTHER_RULE };
        let figure = hints::figure(
            if self.has_two_plots { Language::view_measures } else { Language::hint_histograms },
            Language::figures_of_pair,
        );
        vec![switch, figure, hints::SEED, hints::GO_TO, hints::WALK_IT, hints::SPEED]
    }

    fn record(&self, _: &DrawContext) -> Option<Record> {
        Some(self.own.record())
    }

    fn reached(&self, _: &ScreenState) -> u64 {
        self.own.step()
    }

    fn last_step(&self) -> u64 {
        self.own.growth().last_step()
    }
}
