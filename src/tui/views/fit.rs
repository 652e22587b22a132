//! A chain that is estimated from observations, one more at each step.
//!
//! ```text
//! ╭ the matrix so far ──────────╮╭ each step's interval, and the truth ╮
//! ╭ the latest observations ────╮╭ one interval, narrowing by step ────╮
//! ```

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::chain_view::ChainView;
use crate::chain::{Chain, State, Walk};
use crate::clock::{Trace, Traced};
use crate::limits;
use crate::models::fit::{Estimate, Level};
use crate::scenario::Finite;
use crate::sim::{Counting, Counts, Jobs, Lanes, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::panels::{plot_panel, split_side};
use crate::tui::screen_state::ScreenState;
use crate::tui::targets::Target;
use crate::tui::theme;
use crate::tui::widgets::{
    Axis, HeatMap, Plot, Series, clipped, panel_with, paragraph, put, window, wrapped,
};
use crate::words::{Language, numbers};

/// The steps that can be chosen. Those of a larger chain are its first so many.
const MOST_LISTED: usize = 2_000;

pub struct Fit {
    counting: Counting,
    /// Each step that the chain can take.
    steps: Vec<(State, State)>,
    /// The place of the one that is plotted.
    chosen: usize,
    /// The inner trace is of that step's count, and the outer of all the steps from its state.
    track: Track<Traced<Traced<Counting>>>,
}

fn track_of(counting: &Counting, step: Option<&(State, State)>) -> Track<Traced<Traced<Counting>>> {
    let (from, to) = step.copied().unwrap_or_default();
    let process = Traced {
        process: counting.clone(),
        measure: Some(Arc::new(move |counts: &Counts| counts.of(from, to)[0])),
    };
    Track::new(Traced {
        process,
        measure: Some(Arc::new(move |trace: &Trace<Counts>| trace.state.of(from, to)[1])),
    })
}

impl Fit {
    pub fn new(Finite { chain, observations, .. }: &Finite, walk: &Walk) -> Self {
        let counting = observations.clone().map_or_else(|| Counting::Walk(walk.clone()), Counting::File);
        let from = |from| chain.row(from).into_iter().map(move |(to, _)| (from, to));
        let steps: Vec<_> = chain
            .states()
            .filter(|&state| !chain.is_absorbing(state))
            .flat_map(from)
            .take(MOST_LISTED)
            .collect();
        Self { track: track_of(&counting, steps.first()), counting, steps, chosen: 0 }
    }

    fn counts(&self) -> &Counts {
        &self.track.state().state.state
    }

    fn estimate(&self, (from, to): (State, State)) -> Estimate {
        let [count, trials] = self.counts().of(from, to);
        Estimate::of(count, trials, Level::USUAL)
    }

    /// The chain that made the observations, unless that is unknown or withheld.
    fn truth<'a>(&self, context: &ChainContext<'a>) -> Option<&'a Chain> {
        (matches!(self.counting, Counting::Walk(_)) && !context.hidden).then(|| &**context.chain())
    }

    fn choose(&mut self, place: usize) {
        (self.chosen, self.track) = (place, track_of(&self.counting, self.steps.get(place)));
    }

    fn draw_matrix(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (from, to) = self.counts().latest_step().unwrap_or_default();
        let chance = |from, to| {
            Some(self.estimate((State::new(from), State::new(to))).chance).filter(|chance| !chance.is_nan())
        };
        let map = HeatMap {
            size: context.chain().len(),
            name: &|index| context.name(State::new(index)),
            value: &chance,
            label: &|chance| format!("{chance:.2}"),
            total: None,
            cursor: (from.index(), to.index()),
            walker: (self.counts().trail.here().index(), false),
        };
        map.render(
            panel_with(&context.words.estimate_title(), context.words.by_rows(), area, buffer),
            buffer,
        );
    }

    fn draw_intervals(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, truth) = (context.words, self.truth(context));
        let key = [
            Some(Span::styled(words.interval_key(), theme::lane(0))),
            truth.map(|_| Span::styled(words.truth_key(), theme::ACCENT)),
        ];
        let inner =
            panel_with(&words.intervals_title(), key.into_iter().flatten().collect::<Line>(), area, buffer);
        let (width, shown) =
            (usize::from(inner.width), window(self.chosen, inner.height.into(), self.steps.len()));
        let name = |place: usize| self.step_name(context, self.steps[place], width / 6);
        let count = |place: usize| {
            self.counts().of(self.steps[place].0, self.steps[place].1).map(numbers::count).join("/")
        };
        let left = shown.clone().map(|place| name(place).width()).max().unwrap_or(0) + 2;
        let right = shown.clone().map(|place| count(place).width()).max().unwrap_or(0).max(5) + 1;
        let (length, pitch) = (
            width.saturating_sub(left + right),
            ((usize::from(inner.height) + 1) / shown.len().max(1)).clamp(1, 2),
        );
        for (place, y) in shown.zip((0..).step_by(pitch)) {
            let (step, is_chosen) = (self.steps[place], place == self.chosen);
            let style =
                if self.counts().latest_step() == Some(step) { theme::lane(0).bold() } else { theme::PLAIN };
            put(
                &format!("{}{}", if is_chosen { "►" } else { " " }, name(place)),
                style,
                (0, y),
                inner,
                buffer,
            );
            put(&count(place), style, (width.saturating_sub(count(place).width()), y), inner, buffer);
            let chance = truth.map(|truth| truth.probability(step.0, step.1));
            for (x, (sign, style)) in (left..).zip(interval_line(self.estimate(step), chance, length)) {
                put(sign, style, (x, y), inner, buffer);
            }
        }
    }

    fn step_name(&self, context: &ChainContext, (from, to): (State, State), room: usize) -> String {
        [from, to].map(|state| clipped(&context.name(state), room)).join(" → ")
    }

    fn draw_observations(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, counts) = (context.words, self.counts());
        let remark = self
            .counting
            .last_step()
            .map(|last| words.read_so_far(&numbers::grouped(self.track.step()), &numbers::grouped(last)));
        let inner = panel_with(&words.observations_so_far(), remark.unwrap_or_default(), area, buffer);
        let sentence = match counts.latest_step() {
            Some(step) => self.sentence(context, step),
            None if self.track.step() == 0 => words.fit_invitation(),
            None => words.sequence_breaks(),
        };
        let rest = paragraph(&sentence, theme::PLAIN, inner, buffer);
        let name =
            |state| if state == State::MISSING { "|".to_owned() } else { clipped(&context.name(state), 12) };
        let lines = wrapped(&Vec::from_iter(counts.trail.iter().rev().map(name)).join(" "), rest.width);
        paragraph(
            &lines[lines.len().saturating_sub(rest.height.into())..].join("\n"),
            theme::lane(0),
            rest,
            buffer,
        );
    }

    fn sentence(&self, context: &ChainContext, step: (State, State)) -> String {
        let ([count, trials], Estimate { chance, interval: [low, high], .. }) =
            (self.counts().of(step.0, step.1), self.estimate(step));
        let (share, name) = (
            format!("{}/{} = {chance:.2}", numbers::count(count), numbers::count(trials)),
            self.step_name(context, step, 16),
        );
        context.words.step_estimate(&name, &share, &format!("{low:.2}"), &format!("{high:.2}"))
    }

    fn draw_history(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let Some(&step) = self.steps.get(self.chosen) else { return };
        let trace = self.track.state();
        let estimates =
            trace.state.samples.iter().zip(&trace.samples).filter(|(_, (_, trials))| *trials > 0.0);
        let estimates = estimates
            .map(|(&(step, count), &(_, trials))| (step as f64, Estimate::of(count, trials, Level::USUAL)));
        let line = |part: fn(Estimate) -> f64, style| {
            Series::line(estimates.clone().map(|(step, own)| (step, part(own))), style)
        };
        let truth = self.truth(context).map(|truth| truth.probability(step.0, step.1));
        let mut series =
            vec![line(|own| own.interval[0], theme::MUTED), line(|own| own.interval[1], theme::MUTED)];
        series.extend(
            truth.map(|chance| {
                Series::line([(0.0, chance), (f64::MAX, chance)], theme::ACCENT).taking_turns()
            }),
        );
        series.push(line(|own| own.chance, theme::lane(0).bold()).taking_turns());
        let plot = Plot { x: Axis::steps(self.track.step()), y: Axis::linear(0.0, 1.0), series };
        let Estimate { interval: [low, high], .. } = self.estimate(step);
        let (title, key) = (
            context.words.value_title(&self.step_name(context, step, 12)),
            context.words.interval_is(low, high),
        );
        plot_panel(&title, key, Ok(plot), context, area, buffer);
    }
}

/// So many cells from 0 to 1, with the interval, the estimate, and any `truth`.
fn interval_line(
    estimate: Estimate,
    truth: Option<f64>,
    length: usize,
) -> impl Iterator<Item = (&'static str, Style)> {
    let cell = move |chance: f64| {
        (!chance.is_nan()).then(|| (chance * length.saturating_sub(1) as f64).round() as usize)
    };
    let [low, high] = estimate.interval.map(cell);
    (0..length).map(Some).map(move |place| {
        match (place == cell(estimate.chance), place == truth.and_then(cell)) {
            (true, true) => ("●", theme::ACCENT.bold()),
            (true, false) => ("●", theme::lane(0).bold()),
            (false, true) => ("┃", theme::ACCENT.bold()),
            _ if (low..=high).contains(&place) => ("━", theme::lane(0)),
            _ => ("·", theme::FAINT),
        }
    })
}

impl ChainView for Fit {
    fn name(&self, words: Language) -> String {
        words.view_fit()
    }

    fn keep_settings(&mut self, old: &Self) {
        self.choose(self.steps.iter().position(|step| Some(step) == old.steps.get(old.chosen)).unwrap_or(0));
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        self.track.follow(context.step.min(self.last_step()), jobs);
    }

    fn act(&mut self, action: Action, _: State, _: &mut ScreenState) -> bool {
        let Action::Steer(direction) = action else { return false };
        self.choose(direction.cycle(self.chosen, self.steps.len()));
        true
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        context.targets.add(area, Target::List);
        let lower = Constraint::Length(if area.height < 12 { 0 } else { area.height * 2 / 5 });
        let rows: [Rect; 2] = area.layout(&Layout::vertical([Constraint::Fill(1), lower]));
        let [[matrix, intervals], [observations, history]] = rows.map(|row| split_side(row, row.width / 2));
        self.draw_matrix(context, matrix, buffer);
        self.draw_intervals(context, intervals, buffer);
        self.draw_observations(context, observations, buffer);
        self.draw_history(context, history, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let (words, chosen) = (
            context.words,
            self.steps.get(self.chosen).filter(|step| !self.estimate(**step).chance.is_nan()),
        );
        let here = chosen.map(|&step| self.sentence(context, step));
        Guide::new(words.guide_fit()).term(words.term_estimate(), words.means_estimate(), None).term(
            words.term_interval(),
            words.means_interval(),
            here,
        )
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![hints::PLOTTED, hints::GO_TO, hints::SPEED, hints::HIDE, hints::SEED]
    }

    fn reached(&self, _: &Lanes, _: u64) -> u64 {
        self.track.step()
    }

    fn last_step(&self) -> u64 {
        self.counting.last_step().unwrap_or(limits::STEPS)
    }
}
