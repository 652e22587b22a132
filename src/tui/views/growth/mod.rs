//! A network growing.
//!
//! ```text
//! ╭ the network so far ─────╮╭ what its rule is known for ╮
//! │                         │╭ a second chart ────────────╮
//! ╭ the last step, and the measures now ──────────────────╮
//! ```

mod charts;
mod grower;
mod pair;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use self::charts::Charts;
use self::grower::Grower;
pub use self::pair::Pair;
use crate::network::growth::{self, Rule};
use crate::sim::Jobs;
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::overlay::Request;
use crate::tui::panels::step::welcome;
use crate::tui::record::Record;
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::views::view::View;
use crate::tui::widgets::{panel, paragraph};
use crate::words::Language;

pub struct Growth {
    grower: Grower,
    charts: Charts,
}

impl Growth {
    pub fn new(growth: &growth::Growth) -> Self {
        Self { grower: Grower::new(growth.clone()), charts: Charts::default() }
    }

    fn last_change(&self, words: Language) -> Option<String> {
        let (grown, growth) = (self.grower.grown(), self.grower.growth());
        let latest = &grown.edges[grown.latest.clone()];
        let [from, to] = latest.first()?.map(|node| node.index() + 1);
        let change = match (growth.plan.rule, grown.removed) {
            (_, Some([_, old])) => words.edge_rewired(from, old.index() + 1, to),
            (Rule::Preferential { .. }, _) => {
                let chosen: Vec<_> =
                    latest.iter().take(8).map(|[_, old]| (old.index() + 1).to_string()).collect();
                words.node_arrived(from, &(chosen.join(", ") + if latest.len() > 8 { ", …" } else { "" }))
            }
            _ => words.edge_added(from, to),
        };
        let ending = (self.grower.step() == growth.last_step()).then(|| words.fully_grown());
        Some(words.sentences(&[change].into_iter().chain(ending).collect::<Vec<_>>()))
    }
}

impl View for Growth {
    fn name(&self, words: Language) -> String {
        words.view_growth()
    }

    fn refresh(&mut self, screen: &mut ScreenState, jobs: &mut Jobs) {
        self.grower.follow(screen.simulation.step(), jobs);
        self.charts.refresh(self.grower.growth(), screen.simulation.scenario().seed, jobs);
    }

    fn request(&self, action: Action) -> Option<Request> {
        self.grower.request(action)
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let is_low = area.height < 17;
        let foot = match self.grower.step() {
            0 if is_low && context.is_guided => 0,
            1.. if is_low && area.width >= 76 => 4,
            _ => 5,
        };
        let [top, below] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(foot)]));
        let side = match area.width {
            ..60 => 0,
            width if Charts::stack(top) => width * 9 / 20,
            width => width * 7 / 10,
        };
        let [picture, charts] =
            top.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(side)]));
        self.grower.draw_panel(
            &context.words.rule(self.grower.growth().plan.rule),
            0,
            context,
            picture,
            buffer,
        );
        self.charts.draw(&self.grower, context, charts, buffer);
        let Some(change) = self.last_change(context.words) else { return welcome(context, below, buffer) };
        let inner = panel(
            &context.words.growth_step(self.grower.step(), self.grower.growth().last_step()),
            below,
            buffer,
        );
        let rest = paragraph(&change, theme::lane(0).bold(), inner, buffer);
        if let Ok(survey) = context.answer(self.grower.survey()) {
            paragraph(&context.words.survey(survey), theme::PLAIN, rest, buffer);
        }
    }

    fn preview(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        self.grower.draw_finished(context, area, buffer);
    }

    fn guide(&self, context: &DrawContext) -> Guide {
        guide(context.words.guide_growth(), context.words)
    }

    fn hints(&self, _: &ScreenState) -> Vec<Hint> {
        vec![hints::WALK_IT, hints::SEED, hints::GO_TO, hints::HIDE, hints::SPEED]
    }

    fn record(&self, _: &DrawContext) -> Option<Record> {
        Some(self.grower.record())
    }

    fn reached(&self, _: &ScreenState) -> u64 {
        self.grower.step()
    }

    fn last_step(&self) -> u64 {
        self.grower.growth().last_step()
    }
}

/// With the terms of the charts.
fn guide(about: String, words: Language) -> Guide {
    Guide::new(about)
        .term(words.mean_degree(), words.means_degree(), None)
        .term(words.components(), words.means_components(), None)
        .term(words.clustering(), words.means_clustering(), None)
        .term(words.mean_path(), words.means_mean_path(), None)
}
