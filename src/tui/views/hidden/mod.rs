//! A hidden model: what is seen, what is true, and what can be inferred.
//!
//! ```text
//! ╭ the states ──────────╮╭ what each emits ───╮
//! ╭ symbols, truth, Viterbi path, posteriors ──╮
//! ```

mod bells;
mod learning;
mod strips;
mod table;

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use self::learning::Training;
use self::strips::Inference;
use self::table::Table;
use crate::chain::{State, Walk};
use crate::clock::Cost;
use crate::limits;
use crate::models::hidden::{self, Observation, Parameters};
use crate::sim::{Derived, Emitting, Jobs, Lanes, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::panels::network::NetworkPicture;
use crate::tui::panels::step::{panel_of_step, welcome};
use crate::tui::panels::{Picture, picture_panel};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::views::chain_view::ChainView;
use crate::tui::widgets::{aside, centered, clipped, panel};
use crate::words::{Language, numbers};

pub struct Hidden {
    track: Track<Emitting>,
    truth: Derived<Arc<Parameters>>,
    inference: Derived<Inference, u64>,
    picture: NetworkPicture,
    /// What the model infers from its symbols is left for the class to guess.
    hides_guesses: bool,
    /// While this is on show, the clock counts its updates.
    training: Option<Training>,
}

impl Hidden {
    pub fn new(hidden: &Arc<hidden::Hidden>, walk: &Walk, seed: u64) -> Self {
        Self {
            track: Track::new(Emitting { walk: walk.clone(), hidden: hidden.clone(), seed }),
            truth: Derived::default(),
            inference: Derived::default(),
            picture: NetworkPicture::default(),
            hides_guesses: false,
            training: None,
        }
    }

    fn draw_emissions(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (hidden, inner) =
            (&self.track.process().hidden, panel(&context.words.emissions_title(), area, buffer));
        match self.track.state().back() {
            Some(&(state, Observation::Symbol(symbol))) => Table {
                rows: context.chain().names(),
                columns: &hidden.symbols,
                value: &|state, symbol| hidden.emission(state, hidden::Symbol::from_entry(symbol)),
                lit: ((!context.hidden).then_some(state), Some(symbol.entry())),
            }
            .render(inner, buffer),
            Some(&(_, Observation::Measurement(value))) => {
                bells::draw(&hidden.bells, bells::span(&hidden.bells), Some(value), inner, buffer);
                let name = |state| {
                    Span::styled(format!("━ {}  ", clipped(&context.name(state), 10)), table::color(state))
                };
                let latest = Span::styled(format!("▲ {}", numbers::tidy(value, 4)), theme::lane(0));
                aside(
                    [latest, "  ".into()]
                        .into_iter()
                        .chain(context.chain().states().take(8).map(name))
                        .collect::<Line>(),
                    area,
                    buffer,
                );
            }
            None => {}
        }
    }

    /// Gives the clock back to the walk.
    fn end_training(&mut self, screen: &mut ScreenState) -> bool {
        self.training.take().inspect(|_| screen.simulation.go_to(self.track.step())).is_some()
    }
}

impl ChainView for Hidden {
    fn name(&self, words: Language) -> String {
        words.view_hidden()
    }

    fn keep_settings(&mut self, old: &Self) {
        self.hides_guesses = old.hides_guesses;
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        if let Some(training) = &mut self.training {
            return training.follow(context.step, jobs);
        }
        context.lanes.first.walk.follow(context.step, jobs);
        self.track.follow(context.step, jobs);
        self.picture.refresh(context, jobs);
        let (chain, hidden) = (context.lanes.chain().clone(), self.track.process().hidden.clone());
        let pairs = (chain.len() as Cost).powi(2);
        self.truth.demand((), 20.0 * pairs, jobs, move |_| Parameters::of(&chain, &hidden).map(Arc::new));
        let Ok(truth) = self.truth.read().cloned() else { return };
        let (record, step) = (self.track.state().clone(), self.track.step());
        let cost = record.len() as Cost * (60.0 + 3.0 * pairs);
        self.inference.demand(step, cost, jobs, move |_| Inference::of(&truth, record, step));
    }

    fn act(&mut self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        match action {
            Action::Select | Action::Close if self.end_training(screen) => {}
            Action::View(_)
            | Action::NewSeed
            | Action::Starts
            | Action::TypeDraw
            | Action::Couple
            | Action::Dial(_) => {
                self.end_training(screen);
                return false;
            }
            _ if self.training.is_some() => return false,
            Action::Select => {
                let Ok(truth) = self.truth.read() else { return false };
                self.training = Some(Training::new(&self.track, truth));
                screen.simulation.go_to(0);
            }
            Action::Mode => self.hides_guesses ^= true,
            Action::Steer(direction) => screen.pick_next(direction),
            _ => return self.picture.act(action, walker, screen),
        }
        true
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        if let Some(training) = &self.training {
            return training.draw(self.track.process(), context, area, buffer);
        }
        let is_steering = context.screen.controls.steering.is_some() && !context.hidden;
        let greeting = if self.track.step() == 0 || is_steering { 5 } else { 0 };
        let heights = [
            Constraint::Length((area.height * 2 / 5).min(16)),
            Constraint::Fill(1),
            Constraint::Length(greeting),
        ];
        let [top, middle, below] = area.layout(&Layout::vertical(heights));
        let [states, emissions] = top.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        match context.hidden {
            true => centered(
                &context.words.missing(context.withheld_reason()),
                panel(&context.words.hidden_states(), states, buffer),
                buffer,
            ),
            false => picture_panel(&self.picture, context, states, buffer),
        }
        self.draw_emissions(context, emissions, buffer);
        let inference = self.truth.read().and_then(|_| self.inference.read());
        strips::draw(&self.track, inference, !self.hides_guesses, context, middle, buffer);
        if is_steering { panel_of_step(context, below, buffer) } else { welcome(context, below, buffer) }
    }

    fn preview(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        self.picture.draw(context, context.first_lane(), area, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let words = context.words;
        match self.training {
            Some(_) => Guide::new(words.guide_learning()).term(
                words.term_likelihood(),
                words.means_likelihood(),
                None,
            ),
            None => Guide::new(words.guide_hidden())
                .term("P( )".to_owned(), words.means_posterior(), None)
                .term(words.viterbi(), words.means_viterbi(), None),
        }
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        match self.training {
            Some(_) => vec![hints::RETURN, hints::GO_TO, hints::SPEED],
            None => vec![hints::HIDE, hints::LEARN, hints::GUESSES, hints::GO_TO, hints::STEER, hints::SEED],
        }
    }

    fn reached(&self, _: &Lanes, _: u64) -> u64 {
        self.training.as_ref().map_or(self.track.step(), Training::step)
    }

    fn last_step(&self) -> u64 {
        if self.training.is_some() { Training::LAST_STEP } else { limits::STEPS }
    }

    fn can_hide_the_walker(&self) -> bool {
        true
    }
}
