//! A Metropolis sampler: its histogram against the target, each proposal, and its trace.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::Picture;
use super::line::{LinePicture, Order};
use super::shares::Shares;
use crate::chain::{Chain, State, Walk};
use crate::clock::{Draws, Purpose};
use crate::models::metropolis::{Acceptances, Method, Metropolis, Proposal};
use crate::sim::{Derived, Jobs, Lane, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::keys::{Action, Hint};
use crate::tui::screen_state::{Controls, ScreenState};
use crate::tui::theme;
use crate::tui::widgets::{Bar, Bars, panel, paragraph};
use crate::words::{Language, numbers};

pub struct MetropolisPicture {
    line: LinePicture,
    model: Arc<Metropolis>,
    acceptances: Track<Acceptances>,
    long_run_rate: Derived<f64>,
}

impl MetropolisPicture {
    pub fn new(model: &Arc<Metropolis>, walk: &Walk, seed: u64) -> Self {
        let details = Draws::new(seed, 0, Purpose::Detail);
        let names = walk.chain().names();
        let order = Order::of(names);
        let walk = walk.clone();
        Self {
            line: LinePicture::new(Arc::new(order), Shares::Visits),
            model: model.clone(),
            acceptances: Track::new(Acceptances { model: model.clone(), walk, details }),
            long_run_rate: Derived::default(),
        }
    }
}

impl Picture for MetropolisPicture {
    fn guide(&self, words: Language) -> String {
        words.guide_of_metropolis()
    }

    fn title(&self, context: &ChainContext) -> String {
        match self.line.shares(&context.screen.controls) {
            Shares::Visits => context.words.histogram_title(),
            _ => self.line.title(context),
        }
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (step, model) = (context.step, self.model.clone());
        self.acceptances.follow(step, jobs);
        self.long_run_rate.demand((), 100.0 * context.lanes.chain().size() as f64, jobs, move |_| {
            Ok(model.acceptance_rate())
        });
    }

    fn act(&self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        self.line.act(action, walker, screen)
    }

    fn draw(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> String {
        if context.screen.controls.crowd {
            return self.line.draw(context, lane, area, buffer);
        }
        let rejected = last_proposal(&self.model, context)
            .filter(|(_, proposal)| lane.index == 0 && !proposal.is_accepted);
        let sign = rejected.map(|(_, proposal)| (proposal.to, "×", theme::BAD.bold().reversed()));
        let key = self.line.draw_with(context, lane, &context.words.target_key(), sign, area, buffer);
        format!("{}  {key}", context.words.rejected_key()).trim_end().to_owned()
    }

    fn hints(&self, chain: &Chain) -> Vec<Hint> {
        self.line.hints(chain)
    }

    fn compare_lanes(&mut self) {
        self.line.compare_lanes();
    }

    fn fills_lane(&self) -> bool {
        true
    }

    fn shows_visits(&self, controls: &Controls) -> bool {
        self.line.shows_visits(controls)
    }

    fn draw_side(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        if context.screen.controls.crowd {
            return self.line.draw_side(context, area, buffer);
        }
        let (words, (_, accepted), proposed) =
            (context.words, **self.acceptances.state(), self.acceptances.step());
        let [upper, lower] = area.layout(&Layout::vertical([Constraint::Length(4), Constraint::Fill(1)]));
        let inner = panel(&words.acceptance_rate(), upper, buffer);
        let rest = paragraph(
            &words.accepted_count(&numbers::brief(accepted as f64), &numbers::brief(proposed as f64)),
            theme::PLAIN,
            inner,
            buffer,
        );
        let bar = Bar {
            value: accepted as f64 / proposed.max(1) as f64,
            mark: context.answer(self.long_run_rate.read()).ok().copied(),
            is_masked: context.masks_visits(context.first_lane()),
            ..Bar::default()
        };
        Bars { bars: vec![bar], style: theme::GOOD, scale: 1.0, lists_marks: true }.render(rest, buffer);
        self.line.draw_paths(context, lower, buffer);
        true
    }

    fn draw_step(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        last_proposal(&self.model, context)
            .map(|step| draw_proposal(&self.model, step, context, area, buffer))
            .is_some()
    }
}

/// The first lane's last proposal, and where it was made.
pub fn last_proposal(model: &Metropolis, context: &ChainContext) -> Option<(State, Proposal)> {
    let trail = context.first_lane().trail();
    trail.before(1).map(|from| (from, model.explain(from, trail.here(), context.detail())))
}

/// A panel with the ratio, the chance, the draw and the verdict.
pub fn draw_proposal(
    model: &Metropolis,
    (from, proposal): (State, Proposal),
    context: &ChainContext,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (words, Proposal { to, ratio, acceptance, draw, is_accepted }) = (context.words, proposal);
    let (here, is_outside) = (context.name(from), to == from && !is_accepted);
    let there = if is_outside { words.outside_the_states() } else { context.name(to) };
    let reason = match (ratio, model.method()) {
        (Some(ratio), method) => {
            let rule = if method == Method::Barker { "r/(1 + r)" } else { "min(1, r)" };
            let test =
                format!("{draw:.2} {} {}", if is_accepted { "<" } else { "≥" }, numbers::chance(acceptance));
            words.proposal_test(&numbers::tidy(ratio, 3), rule, &numbers::chance(acceptance), &test)
        }
        _ if is_outside => words.never_accepted(),
        (_, Method::Gibbs) => words.gibbs_step(),
        _ => words.always_accepted(),
    };
    let inner = panel(&words.proposal_title(&here, &there), area, buffer);
    let reason = if inner.width > 60 || inner.height < 4 { reason.replace('\n', " ") } else { reason };
    let rest = paragraph(&reason, theme::PLAIN, inner, buffer);
    match is_accepted {
        true => paragraph(&words.accepted(&there), theme::GOOD.bold(), rest, buffer),
        false => paragraph(&words.rejected(&here), theme::BAD.bold(), rest, buffer),
    };
}
