//! Recall as a censored walk.
//!
//! ```text
//! ╭ the network, by category ──────╮╭ the list so far ───╮
//! ╭ the walk, censored steps struck╮╭ times at a switch ─╮
//! ```

mod forager;
mod infer;
mod list;
mod own;
mod sample;
mod trial;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

pub use self::forager::Foraging;
pub use self::infer::Infer;
use self::list::color;
pub use self::own::OwnList;
use self::sample::Sample;
use self::trial::{Items, Trial};
use super::chain_view::ChainView;
use crate::chain::{State, Walk};
use crate::clock::Cost;
use crate::limits;
use crate::models::memory::{self, Fate, Memory};
use crate::sim::{Derived, Jobs, Lanes, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::overlay::Request;
use crate::tui::panels::network::NetworkPicture;
use crate::tui::panels::step::{panel_of_step, welcome};
use crate::tui::panels::{Picture, split_side};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{aside, clipped, panel, paragraph, put_line, row};
use crate::words::Language;

pub struct Recall {
    track: Track<memory::Recall>,
    picture: NetworkPicture,
    /// Many lists, and as many from before any damage.
    simulated: Derived<(Sample, Option<Sample>)>,
    own_list: Rc<RefCell<Items>>,
}

impl Recall {
    pub fn new(memory: &Arc<Memory>, walk: &Walk) -> Self {
        let (walk, tinted) = (walk.clone(), memory.clone());
        Self {
            track: Track::new(memory::Recall { memory: memory.clone(), walk }),
            picture: NetworkPicture::tinted(move |state| color(tinted.categories_of(state))),
            simulated: Derived::default(),
            own_list: Rc::default(),
        }
    }

    fn memory(&self) -> &Arc<Memory> {
        &self.track.process().memory
    }

    fn trial(&self) -> Trial {
        let model = self.simulated.read().map(|(sample, _)| sample.first.clone()).unwrap_or_default();
        let names = self.track.process().walk.chain().names().clone();
        Trial::new(self.memory().clone(), names, model, self.own_list.clone())
    }

    fn draw_network(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        self.picture.draw(
            context,
            context.first_lane(),
            panel(&context.words.network(), area, buffer),
            buffer,
        );
        let (chain, memory) = (context.chain(), self.memory());
        let mut used: Vec<_> =
            chain.states().take(500).filter_map(|state| memory.categories_of(state).first()).collect();
        used.sort();
        used.dedup();
        let mut legend = Line::default();
        for &category in used {
            let name =
                Span::styled(format!(" {}", list::category_name(memory, category)), color(&[category]));
            if legend.width() + name.width() + 4 <= area.width.into() {
                legend.push_span(name);
            }
        }
        aside(legend, area, buffer);
    }

    fn draw_walk(&self, walk: &Track<Walk>, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, inner) = (context.words, panel(&context.words.censored_title(), area, buffer));
        let fate =
            |age: usize, state| self.memory().fate(self.track.state(), state, walk.step() - age as u64);
        let (mut spans, mut room) = (Vec::new(), usize::from(inner.width));
        for (age, state) in walk.state().iter().enumerate().filter(|_| walk.step() <= self.track.step()) {
            let name = clipped(&context.name(state), 20);
            // Brackets say the same as the line through a word, on terminals that draw none.
            let span = match fate(age, state) {
                Fate::Reported => Span::styled(name, color(self.memory().categories_of(state)).bold()),
                Fate::Slip => Span::styled(format!("{name}!"), theme::BAD.bold()),
                Fate::Repeat => Span::styled(format!("({name})"), theme::MUTED.crossed_out()),
                Fate::Outside => Span::styled(format!("[{name}]"), theme::MUTED.crossed_out()),
            };
            let Some(left) = room.checked_sub(span.width() + 1) else { break };
            room = left;
            spans.extend([" ".into(), span]);
        }
        put_line(&spans.into_iter().rev().collect(), inner, buffer);
        let (here, name) = (walk.state().here(), context.name(walk.state().here()));
        let (reason, style) = match fate(0, here) {
            Fate::Reported => (words.reported(&name), theme::STRONG),
            Fate::Slip => (words.slipped(&name), theme::BAD.bold()),
            Fate::Repeat => (words.repeated(&name), theme::PLAIN),
            Fate::Outside => (words.outside(&name), theme::PLAIN),
        };
        paragraph(&reason, style, row(inner, usize::from(inner.height).saturating_sub(1).max(1)), buffer);
        aside(words.censored_key(), area, buffer);
    }

    fn draw_profile(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        match context.answer(self.simulated.read()) {
            Ok((damaged, Some(intact))) => damaged.draw_against(intact, context, area, buffer),
            samples => sample::draw_profile(
                samples.map(|samples| &samples.0),
                context.words.people_credit(),
                context,
                area,
                buffer,
            ),
        }
    }
}

impl ChainView for Recall {
    fn name(&self, words: Language) -> String {
        words.view_recall()
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (step, seed) = (context.step.min(self.last_step()), context.scenario.seed);
        self.track.follow(step, jobs);
        context.follow_first_lane(jobs);
        self.picture.refresh(context, jobs);
        let lane = &context.lanes.first;
        let (memory, chain, start) = (self.memory().clone(), lane.chain().clone(), lane.start().clone());
        self.simulated.demand((), Cost::INFINITY, jobs, move |progress| {
            let mut sound = Memory::clone(&memory);
            sound.fault = 0.0;
            let intact = memory
                .intact
                .as_ref()
                .map(|intact| Sample::of_walks(&Arc::new(sound), intact, &start, seed, progress));
            Ok((Sample::of_walks(&memory, &chain, &start, seed, progress)?, intact.transpose()?))
        });
    }

    fn request(&self, action: Action) -> Option<Request> {
        (action == Action::Select).then(|| Request::Show(Box::new(self.trial())))
    }

    fn act(&mut self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        match action {
            Action::Steer(direction) => screen.pick_next(direction),
            _ => return self.picture.act(action, walker, screen),
        }
        true
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (walk, is_steering) = (&context.first_lane().walk, context.screen.controls.steering.is_some());
        let is_wide_step = is_steering || walk.step() == 0;
        let heights = [
            Constraint::Fill(1),
            Constraint::Length(if is_steering {
                5
            } else if is_wide_step {
                6
            } else {
                4
            }),
        ];
        let [top, below] = area.layout(&Layout::vertical(heights));
        let [network, side] = split_side(top, 32);
        let profile = if side.height < 15 { 0 } else { 9 };
        let [listed, times] =
            side.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(profile)]));
        self.draw_network(context, network, buffer);
        let entries = list::of_reports(&self.track.state().reports, self.memory(), context.chain().names());
        list::draw(
            &context.words.list_title(entries.len()),
            &entries,
            self.memory(),
            context,
            listed,
            buffer,
        );
        self.draw_profile(context, times, buffer);
        match (is_steering, is_wide_step) {
            (true, _) => panel_of_step(context, below, buffer),
            (_, true) => welcome(context, below, buffer),
            _ => self.draw_walk(walk, context, below, buffer),
        }
    }

    fn preview(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        self.picture.draw(context, context.first_lane(), area, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let words = context.words;
        Guide::new(words.guide_recall()).term(words.term_switch(), words.means_switch(), None).term(
            words.term_time(),
            words.means_time(),
            None,
        )
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![hints::TRY_IT, hints::STEER, hints::ZOOM, hints::SEED, hints::GO_TO, hints::HIDE]
    }

    fn last_step(&self) -> u64 {
        if self.memory().fault > 0.0 { Memory::LAST_FAULTY_STEP } else { limits::STEPS }
    }

    fn reached(&self, _: &Lanes, _: u64) -> u64 {
        self.track.step()
    }
}
