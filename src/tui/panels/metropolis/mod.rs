//! A Metropolis sampler: its histogram against the target, each proposal, and its trace.

mod histogram;

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use self::histogram::Histogram;
use super::Picture;
use crate::chain::{State, Trail, Walk};
use crate::clock::{Draws, Purpose};
use crate::models::metropolis::{Acceptances, Metropolis, Proposal};
use crate::sim::{Derived, Jobs, Lane, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::screen_state::Controls;
use crate::tui::theme;
use crate::tui::widgets::{Axis, Bar, Bars, Plot, Series, panel, paragraph};
use crate::words::numbers;

pub struct MetropolisPicture {
    model: Arc<Metropolis>,
    acceptances: Track<Acceptances>,
    long_run_rate: Derived<f64>,
}

impl MetropolisPicture {
    pub fn new(model: &Arc<Metropolis>, walk: &Walk, seed: u64) -> Self {
        let details = Draws::new(seed, 0, Purpose::Detail);
        let walk = walk.clone();
        Self {
            model: model.clone(),
            acceptances: Track::new(Acceptances { model: model.clone(), walk, details }),
            long_run_rate: Derived::default(),
        }
    }

    /// The first lane's last proposal, and where it was made.
    fn proposal(&self, context: &ChainContext) -> Option<(State, Proposal)> {
        let trail = context.first_lane().trail();
        trail.before(1).map(|from| (from, self.model.explain(from, trail.here(), context.detail())))
    }
}

impl Picture for MetropolisPicture {
    fn title(&self, context: &ChainContext) -> String {
        context.words.histogram_title()
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (step, model) = (context.step, self.model.clone());
        self.acceptances.follow(step, jobs);
        self.long_run_rate.demand((), 100.0 * context.lanes.chain().size() as f64, jobs, move |_| {
            Ok(model.acceptance_rate())
        });
    }

    fn draw(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> String {
        let target = &self.model.target;
        let (here, visits) = (lane.trail().here(), &lane.visits.state().state);
        let histogram = Histogram::new(target, here, area);
        histogram.draw_visits(visits, theme::lane(lane.index), buffer);
        histogram.draw_names(context, buffer);
        histogram.draw_walker(here, &context.name(here), theme::walker(lane.index), buffer);
        if let Some((_, proposal)) = self.proposal(context)
            && lane.index == 0
            && !proposal.is_accepted
        {
            histogram.draw_rejection(proposal.to, buffer);
        }
        if context.hidden {
            return context.words.rejected_key();
        }
        histogram.draw_target(target, visits, theme::lane(lane.index), buffer);
        format!("{}   {}", context.words.target_key(), context.words.rejected_key())
    }

    fn fills_lane(&self) -> bool {
        true
    }

    fn shows_visits(&self, _: &Controls) -> bool {
        true
    }

    fn draw_side(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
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

        let (lane, inner) = (context.first_lane(), panel(&words.trace_title(), lower, buffer));
        let (step, length) = (lane.walk.step() as f64, (2 * usize::from(inner.width)).min(Trail::LENGTH));
        let points = lane
            .trail()
            .iter()
            .take(length)
            .enumerate()
            .map(|(age, state)| (step - age as f64, state.index() as f64 + 1.0));
        let first = (step - length as f64).max(0.0);
        let (x, y) = (
            Axis::linear(first, first + length as f64),
            Axis::linear(0.0, self.model.target.len() as f64 + 1.0),
        );
        Plot { x, y, series: vec![Series::line(points, theme::lane(0))] }.render(inner, buffer);
        true
    }

    fn draw_step(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        let (words, Some((from, proposal))) = (context.words, self.proposal(context)) else { return false };
        let inner =
            panel(&words.proposal_title(&context.name(from), &context.name(proposal.to)), area, buffer);
        let share = |state: State| {
            let share = numbers::significant(self.model.target[state.index()], 2);
            words.target_at(&context.name(state), if context.hidden { "?" } else { &share })
        };
        let rest = paragraph(
            &words.proposal_chance(&share(from), &share(proposal.to), &numbers::chance(proposal.acceptance)),
            theme::PLAIN,
            inner,
            buffer,
        );
        match proposal.is_accepted {
            true => paragraph(&words.accepted(&context.name(proposal.to)), theme::GOOD.bold(), rest, buffer),
            false => paragraph(&words.rejected(&context.name(from)), theme::BAD.bold(), rest, buffer),
        };
        true
    }
}
