//! A searcher that decides when to leave a patch, beside the censored walk that decides nothing.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::list;
use super::sample::{Sample, draw_profile};
use crate::chain::State;
use crate::clock::{Cost, Process};
use crate::models::memory::{self, Forager, Memory};
use crate::sim::{Derived, Jobs, Lane, Lanes, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::screen_state::ScreenState;
use crate::tui::views::chain_view::ChainView;
use crate::words::Language;

pub struct Foraging {
    forager: Track<Forager>,
    walker: Track<memory::Recall>,
    simulated: Derived<[Sample; 2]>,
}

impl Foraging {
    pub fn new(memory: &Arc<Memory>, lane: &Lane, seed: u64) -> Self {
        Self {
            forager: Track::new(Forager::new(memory, lane.chain()).numbered(lane.start(), seed, 0)),
            walker: Track::new(memory::Recall { memory: memory.clone(), walk: lane.walk.process().clone() }),
            simulated: Derived::default(),
        }
    }
}

impl ChainView for Foraging {
    fn name(&self, words: Language) -> String {
        words.view_forager()
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (step, seed, lane) =
            (context.step.min(self.last_step()), context.scenario.seed, &context.lanes.first);
        self.forager.follow(step, jobs);
        self.walker.follow(step, jobs);
        let (forager, memory) = (self.forager.process().clone(), self.walker.process().memory.clone());
        let (chain, start) = (lane.chain().clone(), lane.start().clone());
        self.simulated.demand((), Cost::INFINITY, jobs, move |progress| {
            let list = |index, steps| {
                forager
                    .numbered(&start, seed, index)
                    .run(steps, progress)
                    .map_or_else(|_| Vec::new(), |listing| listing.reports)
            };
            Ok([
                Sample::of(&memory, &chain, list, progress)?,
                Sample::of_walks(&memory, &chain, &start, seed, progress)?,
            ])
        });
    }

    fn act(&mut self, _: Action, _: State, _: &mut ScreenState) -> bool {
        false
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, memory) = (context.words, &self.walker.process().memory);
        let doing = self
            .forager
            .process()
            .cue(self.forager.state())
            .map_or_else(|| words.looking_anywhere(), |cue| words.looking_near(&context.name(cue)));
        let sides = [(doing, self.forager.state()), (words.only_walking(), self.walker.state())];
        let columns: [Rect; 2] = area.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        for (side, ((title, listing), column)) in sides.into_iter().zip(columns).enumerate() {
            let lower = Constraint::Length(if area.height < 14 { 0 } else { 9 });
            let [listed, times] = column.layout(&Layout::vertical([Constraint::Fill(1), lower]));
            list::draw(
                &title,
                &list::of_reports(&listing.reports, memory, context.chain().names()),
                memory,
                context,
                listed,
                buffer,
            );
            let sample = context.answer(self.simulated.read()).map(|samples| &samples[side]);
            let remark = sample
                .map(|sample| words.leave_time(sample.leave_time, sample.mean_time))
                .unwrap_or_default();
            draw_profile(sample, remark, context, times, buffer);
        }
    }

    fn preview(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        self.draw(context, area, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let words = context.words;
        Guide::new(words.guide_forager()).term(words.term_switch(), words.means_switch(), None).term(
            words.term_leave_time(),
            words.means_leave_time(),
            None,
        )
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![hints::SEED, hints::GO_TO, hints::HIDE]
    }

    fn reached(&self, _: &Lanes, _: u64) -> u64 {
        self.walker.step()
    }

    fn last_step(&self) -> u64 {
        Memory::LAST_FAULTY_STEP
    }
}
