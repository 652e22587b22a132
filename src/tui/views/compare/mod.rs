//! The starts side by side.
//!
//! ```text
//! ╭ picture, bars, distance ╮╭ picture, bars, distance ╮
//! ╭ one chart of their distances, and the verdict ─────╮
//! ```

mod history;

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use self::history::History;
use super::chain_view::{ChainView, act_on_walker, move_selection};
use crate::chain::{Spectrum, State, top_states};
use crate::progress::Unsolved;
use crate::sim::{Convergence, Derived, Jobs, Lane, Lanes, Meeting, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::panels::shares::Shares;
use crate::tui::panels::{Picture, distance, paths, step};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{
    Axis, Bars, Plot, Series, aside, centered, panel_with, paragraph, styled_panel, wrapped,
};
use crate::words::{Language, numbers};

const NARROWEST_LANE: u16 = 26;
/// The rate of convergence is a nicety, not worth a long computation.
const MOST_STATES_FOR_RATE: usize = 300;

/// What is under the lanes.
#[derive(Clone, Copy, Default, PartialEq)]
enum Figure {
    #[default]
    Distances,
    Table,
    OneState,
}

pub struct Compare {
    figure: Figure,
    history: History,
    picture: Box<dyn Picture>,
    /// How the two lanes that are furthest apart compare, keyed by the step.
    convergence: Derived<Convergence, u64>,
    spectrum: Derived<Spectrum>,
}

impl Compare {
    pub fn new(mut picture: Box<dyn Picture>) -> Self {
        picture.compare_lanes();
        Self {
            picture,
            figure: Figure::default(),
            history: History::default(),
            convergence: Derived::default(),
            spectrum: Derived::default(),
        }
    }

    fn refresh_verdict(&mut self, lanes: &Lanes, jobs: &mut Jobs) {
        let (chain, step) = (lanes.first.chain().clone(), lanes.first.exact.step());
        let ready = lanes.iter().map(|lane| {
            let long_run = lane.long_run().ok().filter(|_| lane.exact.step() == step)?;
            Some((lane.exact.state().clone(), long_run.shares.clone()))
        });
        if let Some(distributions) = ready.collect::<Option<Vec<_>>>() {
            let chain = chain.clone();
            self.convergence.demand(step, 100.0 * chain.len() as f64, jobs, move |_| {
                let pairs = distributions
                    .iter()
                    .enumerate()
                    .flat_map(|(index, a)| distributions[..index].iter().map(move |b| (a, b)));
                let verdicts =
                    pairs.map(|(a, b)| Convergence::of(&chain, [&a.0.state, &b.0.state], [&a.1, &b.1]));
                verdicts.max_by(|a, b| a.gap.total_cmp(&b.gap)).ok_or(Unsolved::Cancelled)
            });
        }
        if chain.len() <= MOST_STATES_FOR_RATE {
            self.spectrum
                .demand((), 20.0 * solving_cost(&chain), jobs, move |progress| chain.spectrum(progress));
        }
    }

    /// What each lane shows, or just its start unless every title fits in `width`.
    fn titles(&self, context: &ChainContext, shown: &[&Lane], width: u16) -> Vec<String> {
        let starts: Vec<_> = shown.iter().map(|lane| context.start_name(lane)).collect();
        let title = |start: &String| match (context.screen.controls.crowd, self.picture.fills_lane()) {
            (true, _) => context.words.crowd_from(start),
            (false, true) => context.words.starting_at(start),
            (false, false) => context.words.probability_from(start),
        };
        let titles: Vec<_> = starts.iter().map(title).collect();
        if titles.iter().all(|title| title.width() + 4 <= width.into()) { titles } else { starts }
    }

    fn draw_lanes(&self, context: &ChainContext, shown: &[&Lane], area: Rect, buffer: &mut Buffer) {
        let shares = Shares::Exact.or_crowd(context);
        let (states, rows) = (context.chain().len(), area.height.saturating_sub(2));
        let spark_height = if rows >= 20 { 2 } else { u16::from(rows >= 4) };
        let room = rows - spark_height;
        let fills_lane = self.picture.fills_lane();
        let bar_height = match u16::try_from(states) {
            _ if fills_lane => 0,
            Ok(states @ ..=12) if room >= 3 * states + 12 => 2 * states,
            Ok(states @ ..=12) if room >= states + 6 + states / 2 => states,
            _ if room >= 18 && states > 12 => room / 3,
            _ => room,
        };
        let states = listed(shares, context, shown, bar_height.into());
        let bars: Vec<_> = shown.iter().map(|lane| shares.bars_of(states.clone(), context, lane)).collect();
        let scale = Bars::scale_for(bars.iter().flatten());
        let columns = Layout::horizontal(vec![Constraint::Fill(1); shown.len()]).split(area);
        let titles =
            self.titles(context, shown, columns.iter().map(|column| column.width).min().unwrap_or(0));
        for (((&lane, title), bars), &column) in shown.iter().zip(titles).zip(bars).zip(columns.iter()) {
            let legend = if fills_lane {
                Line::default()
            } else {
                shares.legend(context, lane, bars.len(), column.width)
            };

            let inner = styled_panel(&title, theme::lane(lane.index).bold(), legend, column, buffer);
            let heights =
                [Constraint::Fill(1), Constraint::Length(bar_height), Constraint::Length(spark_height)];
            let [picture, middle, spark] = inner.layout(&Layout::vertical(heights));
            if picture.height > 0 {
                let remark = self.picture.draw(context, lane, picture, buffer);
                aside(if fills_lane { remark } else { String::new() }, column, buffer);
            }
            Bars { bars, style: theme::lane(lane.index), scale, lists_marks: false }.render(middle, buffer);
            if context.long_run(lane).is_ok() {
                distance::of_lane(context, lane, theme::lane(lane.index), spark, buffer);
            }
        }
    }

    fn verdict(&self, context: &ChainContext) -> String {
        let words = context.words;
        let rate = self.spectrum.read().ok().map(Spectrum::decay);
        let convergence = context
            .answer(self.convergence.read())
            .ok()
            .map(|convergence| words.convergence(*convergence, rate, context.lanes.count()));
        let meeting = context.lanes.coupling.as_ref().map(|coupling| match **coupling.state() {
            Meeting::Met { step, state } => words.walkers_met(&numbers::grouped(step), &context.name(state)),
            Meeting::Apart(_) => words.walkers_apart(),
        });
        convergence.into_iter().chain(meeting).collect::<Vec<_>>().join("\n")
    }

    fn draw_chart(&self, context: &ChainContext, shown: &[&Lane], area: Rect, buffer: &mut Buffer) {
        let hidden_lanes = context.lanes.count() - shown.len();
        let remark = if hidden_lanes > 0 { context.words.lanes_hidden(hidden_lanes) } else { String::new() };
        let inner = panel_with(&context.words.distance_title(), remark, area, buffer);
        let verdict = self.verdict(context);
        let heights = [Constraint::Fill(1), Constraint::Length(wrapped(&verdict, inner.width).len() as u16)];
        let [chart, below] = inner.layout(&Layout::vertical(heights));
        paragraph(&verdict, theme::PLAIN, below, buffer);
        if let Err(reason) = context.long_run(context.first_lane()) {
            return centered(&context.words.missing(reason), chart, buffer);
        }
        let traces = || shown.iter().rev().map(|lane| (lane, &lane.exact.state().samples));
        let series = traces().flat_map(|(lane, samples)| {
            let last = samples.last().map(|&(step, value)| (step as f64, value));
            [
                Series::trace(samples, theme::lane(lane.index)).taking_turns(),
                Series::marks("●", last, theme::lane(lane.index)),
            ]
        });
        let y = Axis::distances(traces().flat_map(|(_, samples)| samples).map(|sample| sample.1));
        Plot { x: Axis::steps(context.first_lane().exact.step()), y, series: series.collect() }
            .render(chart, buffer);
    }
}

/// The states that have bars, the same in every lane so that the lanes can be compared by eye.
fn listed(shares: Shares, context: &ChainContext, lanes: &[&Lane], rows: usize) -> Vec<State> {
    let states: BTreeSet<State> = lanes.iter().flat_map(|lane| shares.listed(context, lane, rows)).collect();
    let values: Vec<_> = lanes.iter().map(|lane| shares.values(context, lane)).collect();
    match context.chain().len() <= rows {
        true => states.into_iter().collect(),
        false => top_states(states.into_iter(), rows, |state| values.iter().map(|value| value(state)).sum()),
    }
}

impl ChainView for Compare {
    fn name(&self, words: Language) -> String {
        words.view_compare()
    }

    fn keep_settings(&mut self, old: &Self) {
        self.figure = old.figure;
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let shows_visits = self.picture.shows_visits(context.controls);
        let step = context.step;
        for lane in context.lanes.iter_mut() {
            lane.walk.follow(step, jobs);
            lane.follow_exact(step, jobs);
            if context.controls.crowd {
                lane.crowd.follow(step, jobs);
            }
            if shows_visits {
                lane.follow_visits(step, jobs);
            }
        }
        if let Some(coupling) = &mut context.lanes.coupling {
            coupling.follow(step, jobs);
        }
        if self.figure != Figure::Distances {
            self.history.refresh(context, jobs);
        }
        self.refresh_verdict(context.lanes, jobs);
        self.picture.refresh(context, jobs);
    }

    fn act(&mut self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        self.figure = match (action, self.figure) {
            (Action::Figure, Figure::Distances) => Figure::Table,
            (Action::Figure, Figure::Table) => Figure::OneState,
            (Action::Figure, Figure::OneState) => Figure::Distances,
            (Action::Steer(_), Figure::Table | Figure::OneState) => return move_selection(action, screen),
            _ => return act_on_walker(action, screen) || self.picture.act(action, walker, screen),
        };
        true
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let shown: Vec<_> =
            context.lanes.iter().take(usize::from(area.width / NARROWEST_LANE).max(2)).collect();
        let controls = &context.screen.controls;
        let lower_height = match area.height {
            height if self.figure != Figure::Distances => height / 2,
            ..16 => 4,
            _ if controls.crowd => 7,
            ..26 if self.picture.fills_lane() => 8,
            height => (height * 2 / 5).max(9),
        };
        let [lanes, lower] =
            area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(lower_height)]));
        self.draw_lanes(context, &shown, lanes, buffer);
        let columns = Layout::horizontal(vec![Constraint::Fill(1); shown.len()]).split(lower);
        let each_lane = shown.iter().zip(columns.iter().copied());
        match self.figure {
            _ if controls.steering.is_some() => step::panel_of_step(context, lower, buffer),
            Figure::Table => {
                each_lane.for_each(|(lane, column)| self.history.draw_table(context, lane, column, buffer))
            }
            Figure::OneState => self.history.draw_curves(context, &shown, lower, buffer),
            Figure::Distances if controls.crowd => {
                each_lane.for_each(|(lane, column)| paths::crowd_panel(context, lane, column, buffer))
            }
            Figure::Distances => self.draw_chart(context, &shown, lower, buffer),
        }
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let (words, convergence) = (context.words, context.answer(self.convergence.read()).ok());
        let gap = convergence.map(|convergence| words.here_is(&numbers::distance(convergence.gap)));
        Guide::new(words.guide_compare()).long_run(context).distance(context).term(
            words.gap(),
            words.means_gap(),
            gap,
        )
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        let own = match self.figure {
            Figure::Distances => {
                vec![hints::STARTS, hints::figure(Language::hint_table, Language::figures_of_compare)]
            }
            Figure::Table => vec![
                hints::figure(Language::hint_one_state, Language::figures_of_compare),
                hints::STATE,
                hints::STARTS,
            ],
            Figure::OneState => vec![
                hints::figure(Language::hint_distances, Language::figures_of_compare),
                hints::STATE,
                hints::STARTS,
            ],
        };
        [own, vec![hints::COUPLE, hints::CROWD, hints::HIDE, hints::GO_TO, hints::SEED, hints::SPEED]]
            .concat()
    }
}
