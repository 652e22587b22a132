//! The Walk, Compare and Matrix views of a chain in continuous time.
//!
//! Each is computed afresh for the clock's time, since that may lie anywhere between two ticks.

mod panels;

use std::sync::Arc;

use nalgebra::DMatrix;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::View;
use crate::chain::{Rates, State, distance};
use crate::clock::Cost;
use crate::formats::{escape_formula, write_csv_row};
use crate::progress::Unsolved;
use crate::sim::{Derived, Jobs, Journey, Lane, Reading};
use crate::tui::chain_context::ChainContext;
use crate::tui::context::DrawContext;
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::overlay::Request;
use crate::tui::panels::line::Order;
use crate::tui::panels::{ready, split_side};
use crate::tui::record::{MOST_ROWS, Record};
use crate::tui::screen_state::ScreenState;
use crate::tui::widgets::{HeatMap, panel, panel_with};
use crate::words::{Language, numbers};

/// The clock stops where the fastest state would have jumped so often.
const MOST_JUMPS: f64 = 1e8;
const MOST_STATES_IN_MATRIX: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Walk,
    Compare,
    Matrix,
}

pub struct InTime {
    tab: Tab,
    rates: Arc<Rates>,
    order: Order,
    last_step: u64,
    /// For the first two lanes, by the time.
    journeys: [Derived<Journey, f64>; 2],
    chances: [Derived<Vec<f64>, f64>; 2],
    transitions: Derived<DMatrix<f64>, f64>,
    /// `None` while the first lane's walker is behind the clock, or if it will never jump.
    next_jump: Option<f64>,
}

impl InTime {
    pub fn views(rates: &Arc<Rates>, tick: f64) -> Vec<Box<dyn View>> {
        let view = |tab| {
            let (journeys, chances, transitions, next_jump) = Default::default();
            let (names, last_step) =
                (rates.chain.names(), (MOST_JUMPS / (rates.speed * tick)).clamp(1e3, 1e12) as u64);
            let order = Order::of(names);
            Box::new(Self {
                tab,
                rates: rates.clone(),
                order,
                last_step,
                journeys,
                chances,
                transitions,
                next_jump,
            }) as _
        };
        [Tab::Walk, Tab::Compare, Tab::Matrix].map(view).into()
    }

    fn follow(&mut self, lane: &mut Lane, seed: u64, time: f64, jobs: &mut Jobs) {
        lane.find_long_run(jobs);
        let (rates, walk) = (self.rates.clone(), self.rates.walk(lane.start(), seed, lane.index));
        let cost = 40.0 * rates.speed * time + rates.chain.len() as Cost;
        self.journeys[lane.index]
            .demand(time, cost, jobs, move |progress| Journey::until(&rates, &walk, time, progress));
        if self.tab == Tab::Compare {
            let (rates, start) = (self.rates.clone(), lane.start().clone());
            self.chances[lane.index].demand(time, rates.cost_to_reach(time), jobs, move |progress| {
                rates.distribution(&start, time, progress)
            });
        }
    }

    fn draw_walk(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, lane, journey) = (context.words, context.first_lane(), self.journeys[0].read());
        let race = Constraint::Length(if area.height < 12 { 0 } else { 6 });
        let [top, below] = area.layout(&Layout::vertical([Constraint::Fill(1), race]));
        let [path, side] = split_side(top, top.width * 2 / 5);
        self.draw_staircase(&words.staircase_title(), lane, context, path, buffer);
        let shares = if context.is_asking {
            Err(context.withheld_reason())
        } else {
            journey.map(|journey| &journey.shares[..])
        };
        let is_map = self.rates.chain.names().lattice().is_some_and(|lattice| lattice.variables().len() == 2);
        let key = (!is_map && context.long_run(lane).is_ok()).then(|| format!("━ {}", words.long_run()));
        let inner = panel_with(&words.time_shares_title(), key.unwrap_or_default(), side, buffer);
        self.draw_shares(shares, lane, context, inner, buffer);
        journey.iter().for_each(|journey| self.draw_race(journey, context, below, buffer));
    }

    fn draw_compare(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let columns: [Rect; 2] = area.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        for (lane, column) in context.lanes.iter().zip(columns) {
            let [path, below] = column.layout(&Layout::vertical([Constraint::Fill(1); 2]));
            self.draw_staircase(
                &context.words.staircase_from(&context.start_name(lane)),
                lane,
                context,
                path,
                buffer,
            );
            let chances = context.answer(self.chances[lane.index].read()).map(Vec::as_slice);
            let apart = chances
                .ok()
                .zip(context.long_run(lane).ok())
                .map(|(now, long_run)| distance(now.iter().copied(), &long_run.shares));
            let remark =
                apart.map(|apart| context.words.distance_now(&numbers::distance(apart))).unwrap_or_default();
            self.draw_shares(
                chances,
                lane,
                context,
                panel_with(&context.words.chances_now(), remark, below, buffer),
                buffer,
            );
        }
    }

    /// The colours of `Q` are shares of the highest rate, and its diagonal has none.
    fn draw_matrices(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let [left, right] = area.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        let (speed, here) = (self.rates.speed, self.here(0).unwrap_or_default().index());
        let map = |value: &dyn Fn(usize, usize) -> Option<f64>,
                   label: &dyn Fn(f64) -> String,
                   area,
                   buffer: &mut Buffer| {
            let name = |index| context.name(State::new(index));
            HeatMap {
                size: self.rates.chain.len(),
                name: &name,
                value,
                label,
                total: None,
                cursor: (here, here),
                walker: (here, false),
            }
            .render(area, buffer);
        };
        let rate = |from, to| Some(self.rates.entry(State::new(from), State::new(to)) / speed);
        map(
            &rate,
            &|share| numbers::tidy(share * speed, 3),
            panel(&context.words.generator_title(), left, buffer),
            buffer,
        );
        let time = numbers::tidy(self.transitions.key().copied().unwrap_or_default(), 6);
        let inner = panel(&context.words.exponential_title(&time), right, buffer);
        if let Some(matrix) = ready(context.answer(self.transitions.read()), context, inner, buffer) {
            map(&|from, to| Some(matrix[(from, to)]), &|chance| format!("{chance:.2}"), inner, buffer);
        }
    }

    fn here(&self, lane: usize) -> Option<State> {
        Some(self.journeys[lane].read().ok()?.stays.back()?.state)
    }

    fn journey(&self, lane: &Lane) -> Reading<&Journey> {
        self.journeys[lane.index].read()
    }
}

impl View for InTime {
    fn name(&self, words: Language) -> String {
        match self.tab {
            Tab::Walk => words.view_walk(),
            Tab::Compare => words.view_compare(),
            Tab::Matrix => words.view_matrix(),
        }
    }

    fn refresh(&mut self, screen: &mut ScreenState, jobs: &mut Jobs) {
        let (time, seed) = (screen.time().unwrap_or_default(), screen.simulation.scenario().seed);
        let lanes = screen.simulation.lanes.iter_mut().flat_map(|lanes| lanes.iter_mut());
        lanes
            .take(if self.tab == Tab::Compare { 2 } else { 1 })
            .for_each(|lane| self.follow(lane, seed, time, jobs));
        let stay = self.journeys[0]
            .read()
            .ok()
            .filter(|journey| journey.time == time)
            .and_then(|journey| journey.stays.back());
        self.next_jump = stay.map(|stay| stay.until).filter(|until| until.is_finite());
        if self.tab == Tab::Matrix {
            let (rates, states) = (self.rates.clone(), self.rates.chain.len());
            self.transitions.demand(
                time,
                10.0 * (states as Cost).powi(3),
                jobs,
                move |progress| match states {
                    ..=MOST_STATES_IN_MATRIX => rates.transitions(time, progress),
                    _ => Err(Unsolved::TooCostly),
                },
            );
        }
    }

    /// The lanes' own steps are not the walker's jumps, so the keys that act on those are turned into one that does nothing.
    fn request(&self, action: Action) -> Option<Request> {
        match action {
            Action::Select => self.next_jump.map(Request::GoToTime),
            Action::TypeDraw | Action::Couple | Action::Find => Some(Request::Act(Action::Mode)),
            _ => None,
        }
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let Some(context) = &ChainContext::of(context) else { return };
        match self.tab {
            Tab::Walk => self.draw_walk(context, area, buffer),
            Tab::Compare => self.draw_compare(context, area, buffer),
            Tab::Matrix => self.draw_matrices(context, area, buffer),
        }
    }

    fn preview(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        self.draw(context, area, buffer);
    }

    fn guide(&self, context: &DrawContext) -> Guide {
        let words = context.words;
        let about = match self.tab {
            Tab::Walk => words.guide_in_time(),
            Tab::Compare => words.guide_compare_in_time(),
            Tab::Matrix => words.guide_generator(),
        };
        Guide::new(about).term(words.term_rate(), words.means_rate(), None).term(
            words.time_shares_title(),
            words.means_time_shares(),
            None,
        )
    }

    fn hints(&self, _: &ScreenState) -> Vec<Hint> {
        vec![hints::NEXT_JUMP, hints::GO_TO, hints::HIDE, hints::STARTS, hints::SEED, hints::SPEED]
    }

    fn reached(&self, screen: &ScreenState) -> u64 {
        screen.simulation.step()
    }

    fn last_step(&self) -> u64 {
        self.last_step
    }

    /// The first lane's first jumps, as `fit --continuous` reads them.
    fn record(&self, context: &DrawContext) -> Option<Record> {
        let (simulation, rates, time) =
            (&context.screen.simulation, self.rates.clone(), context.screen.time()?);
        let walk = rates.walk(simulation.first_lane()?.start(), simulation.scenario().seed, 0);
        Some(Box::new(move |out| {
            write_csv_row(out, ["t", "state"])?;
            let name = |state| escape_formula(&rates.chain.names().name(state)).into_owned();
            rates
                .stays(&walk, time)
                .take(MOST_ROWS as usize)
                .try_for_each(|stay| write_csv_row(out, [stay.from.to_string(), name(stay.state)]))
        }))
    }
}
