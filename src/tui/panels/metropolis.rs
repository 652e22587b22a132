//! A Metropolis sampler: its histogram against the target, each proposal, and its trace.

use std::ops::Range;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Sparkline, Widget};
use unicode_width::UnicodeWidthStr;

use super::Picture;
use crate::chain::{State, Trail};
use crate::clock::{Draws, Purpose};
use crate::models::metropolis::{Acceptances, Metropolis, Proposal};
use crate::sim::{Derived, Jobs, Simulation, Track};
use crate::tui::stage::{Scene, Stage};
use crate::tui::theme;
use crate::tui::widgets::{Axis, Bar, Bars, Plot, Series, clipped, panel, panel_with, paragraph, put};
use crate::words::numbers;

pub struct Sampler {
    model: Arc<Metropolis>,
    acceptances: Track<Acceptances>,
    long_run_rate: Derived<f64>,
}

impl Sampler {
    pub fn new(model: &Arc<Metropolis>, simulation: &Simulation) -> Self {
        let details = Draws::new(simulation.scenario().seed, 0, Purpose::Detail);
        let walk = simulation.lanes[0].walk.process().clone();
        Self {
            model: model.clone(),
            acceptances: Track::new(Acceptances { model: model.clone(), walk, details }),
            long_run_rate: Derived::default(),
        }
    }

    /// The first lane's last proposal, and where it was made.
    fn proposal(&self, scene: &Scene) -> Option<(State, Proposal)> {
        let trail = scene.lane(0).trail();
        trail.before(1).map(|from| (from, self.model.explain(from, trail.here(), scene.detail())))
    }

    /// The states that have a column: all, or those around the walker.
    fn window(&self, walker: State, width: usize) -> Range<usize> {
        let count = self.model.target.len().min(width.max(1));
        let first = walker.index().saturating_sub(count / 2).min(self.model.target.len() - count);
        first..first + count
    }
}

impl Picture for Sampler {
    fn title(&self, scene: &Scene) -> String {
        scene.words.histogram_title()
    }

    fn refresh(&mut self, stage: &mut Stage, jobs: &mut Jobs) {
        let (step, model) = (stage.simulation.step(), self.model.clone());
        self.acceptances.follow(step, jobs);
        self.long_run_rate.demand(
            (),
            100.0 * stage.simulation.lanes[0].chain().size() as f64,
            jobs,
            move |_| Ok(model.acceptance_rate()),
        );
    }

    fn draw(&self, scene: &Scene, index: usize, area: Rect, buffer: &mut Buffer) -> String {
        let (lane, rows) = (scene.lane(index), usize::from(area.height).saturating_sub(2));
        let (here, visits) = (lane.trail().here(), &lane.visits.state().state);
        let states = self.window(here, area.width.into());
        let pitch = (usize::from(area.width) / states.len()).clamp(1, 14);
        let (width, left) = (
            pitch - usize::from(pitch > 2),
            usize::from(area.width).saturating_sub(pitch * states.len()) / 2,
        );
        // The scale leaves room for a walker that is trapped on one peak.
        let scale = (2.0 * self.model.target[states.clone()].iter().copied().fold(1e-300, f64::max)).min(1.0);
        let level = |share: f64| (share / scale * (8 * rows) as f64).round() as usize;
        let column = |state: usize| left + (state - states.start) * pitch;
        let heights = states.clone().flat_map(|state| {
            (0..pitch)
                .map(move |part| if part < width { level(visits.share(State::new(state))) as u64 } else { 0 })
        });
        let field =
            Rect { x: area.x + left as u16, width: area.width - left as u16, height: rows as u16, ..area };
        Sparkline::default()
            .data(heights.collect::<Vec<_>>())
            .max(8 * rows as u64)
            .style(theme::lane(index))
            .render(field, buffer);
        let mut free_from = 0;
        for state in states.clone() {
            let mark = level(self.model.target[state]) / 8;
            let is_covered = level(visits.share(State::new(state))) >= 8 * mark + 4;
            let style = theme::STRONG.bg(theme::lane(index).fg.filter(|_| is_covered).unwrap_or_default());
            if !scene.hidden && rows > 0 {
                put(
                    &"━".repeat(width),
                    style,
                    (column(state), (rows - 1).saturating_sub(mark)),
                    area,
                    buffer,
                );
            }
            let name = clipped(&scene.name(State::new(state)), pitch.max(5) - 1);
            if column(state) >= free_from {
                put(
                    &name,
                    theme::MUTED,
                    (column(state) + width.saturating_sub(name.width()) / 2, rows),
                    area,
                    buffer,
                );
                free_from = column(state) + name.width() + 1;
            }
        }
        let walker = format!("@{}", scene.name(here));
        put(
            &walker,
            theme::walker(index),
            (column(here.index()).min(usize::from(area.width).saturating_sub(walker.width())), rows + 1),
            area,
            buffer,
        );
        if let Some((_, refused)) = self.proposal(scene).filter(|(_, proposal)| {
            index == 0 && !proposal.is_accepted && states.contains(&proposal.to.index())
        }) {
            put(
                "×",
                theme::BAD.bold().reversed(),
                (column(refused.to.index()) + (width - 1) / 2, rows),
                area,
                buffer,
            );
        }
        scene.words.histogram_remark()
    }

    fn fills_lane(&self) -> bool {
        true
    }

    fn shows_visits(&self, _: &Stage) -> bool {
        true
    }

    fn draw_side(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) -> bool {
        let (words, (_, accepted), proposed) =
            (scene.words, **self.acceptances.state(), self.acceptances.step());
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
            mark: scene.answer(self.long_run_rate.read()).ok().copied(),
            is_masked: scene.is_asking,
            ..Bar::default()
        };
        Bars { bars: vec![bar], style: theme::GOOD, scale: 1.0, lists_marks: true }.render(rest, buffer);

        let (lane, inner) =
            (scene.lane(0), panel_with(&words.trace_title(), theme::STRONG, Line::default(), lower, buffer));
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

    fn draw_step(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) -> bool {
        let (words, Some((from, proposal))) = (scene.words, self.proposal(scene)) else { return false };
        let inner = panel(&words.proposal_title(&scene.name(from), &scene.name(proposal.to)), area, buffer);
        let share = |state: State| {
            if scene.hidden {
                "?".to_owned()
            } else {
                numbers::significant(self.model.target[state.index()], 2)
            }
        };
        let rest = paragraph(
            &words.proposal_chance(&share(from), &share(proposal.to), &numbers::chance(proposal.acceptance)),
            theme::PLAIN,
            inner,
            buffer,
        );
        match proposal.is_accepted {
            true => paragraph(&words.accepted(&scene.name(proposal.to)), theme::GOOD.bold(), rest, buffer),
            false => paragraph(&words.rejected(&scene.name(from)), theme::BAD.bold(), rest, buffer),
        };
        true
    }
}
