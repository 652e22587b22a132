//! A hidden model: what is seen, what is true, and what can be inferred.
//!
//! ```text
//! ╭ the states ──────────╮╭ what each emits ───╮
//! ╭ symbols, truth, Viterbi path, posteriors ──╮
//! ```

mod learning;
mod strips;
mod table;

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use self::learning::Training;
use self::strips::Inference;
use self::table::Table;
use super::View;
use crate::chain::State;
use crate::clock::Cost;
use crate::limits;
use crate::models::hidden::{self, Parameters};
use crate::sim::{Derived, Emitting, Jobs, Simulation, Track};
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::panels::network::NetworkPicture;
use crate::tui::panels::step::{panel_of_step, welcome};
use crate::tui::panels::{Picture, picture_panel};
use crate::tui::stage::{Scene, Stage};
use crate::tui::theme;
use crate::tui::widgets::{centered, panel};
use crate::words::Language;

const LEARN: Hint = (&[Action::Select], Language::hint_learn);
const RETURN: Hint = (&[Action::Select], Language::hint_return);
const GUESSES: Hint = (&[Action::Mode], Language::hint_guesses);

pub struct Hidden {
    track: Track<Emitting>,
    truth: Derived<Arc<Parameters>>,
    inference: Derived<Inference, u64>,
    picture: NetworkPicture,
    /// While this is on show, the clock counts its updates.
    training: Option<Training>,
}

impl Hidden {
    pub fn new(hidden: &Arc<hidden::Hidden>, simulation: &Simulation) -> Self {
        let (walk, seed) = (simulation.lanes[0].walk.process().clone(), simulation.scenario().seed);
        Self {
            track: Track::new(Emitting { walk, hidden: hidden.clone(), seed }),
            truth: Derived::default(),
            inference: Derived::default(),
            picture: NetworkPicture::default(),
            training: None,
        }
    }

    fn draw_emissions(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let (hidden, Some(&(state, symbol))) = (&self.track.process().hidden, self.track.state().back())
        else {
            return;
        };
        Table {
            rows: scene.lane(0).chain().names(),
            columns: &hidden.symbols,
            value: &|state, symbol| hidden.emission(state, hidden::Symbol::from_entry(symbol)),
            lit: ((!scene.hidden).then_some(state), Some(symbol.entry())),
        }
        .render(panel(&scene.words.emissions_title(), area, buffer), buffer);
    }

    /// Gives the clock back to the walk.
    fn end_training(&mut self, stage: &mut Stage) -> bool {
        self.training.take().inspect(|_| stage.simulation.go_to(self.track.step())).is_some()
    }
}

impl View for Hidden {
    fn name(&self, words: Language) -> String {
        words.view_hidden()
    }

    fn refresh(&mut self, stage: &mut Stage, jobs: &mut Jobs) {
        let step = stage.simulation.step();
        if let Some(training) = &mut self.training {
            return training.follow(step, jobs);
        }
        stage.simulation.lanes[0].walk.follow(step, jobs);
        self.track.follow(step, jobs);
        self.picture.refresh(stage, jobs);
        let (chain, hidden) =
            (stage.simulation.lanes[0].chain().clone(), self.track.process().hidden.clone());
        let pairs = (chain.len() as Cost).powi(2);
        self.truth.demand((), 20.0 * pairs, jobs, move |_| Parameters::of(&chain, &hidden).map(Arc::new));
        let Ok(truth) = self.truth.read().cloned() else { return };
        let (record, step) = (self.track.state().clone(), self.track.step());
        let cost = record.len() as Cost * (60.0 + 3.0 * pairs);
        self.inference.demand(step, cost, jobs, move |_| Inference::of(&truth, record, step));
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> bool {
        match action {
            Action::Select | Action::Close if self.end_training(stage) => {}
            Action::View(_)
            | Action::NewSeed
            | Action::Starts
            | Action::TypeDraw
            | Action::Couple
            | Action::Dial(_) => {
                self.end_training(stage);
                return false;
            }
            _ if self.training.is_some() => return false,
            Action::Select => {
                let Ok(truth) = self.truth.read() else { return false };
                self.training = Some(Training::new(&self.track, truth));
                stage.simulation.go_to(0);
            }
            Action::Mode => stage.controls.hides_guesses ^= true,
            Action::Steer(way) => stage.pick_next(way),
            _ => return self.picture.act(action, stage),
        }
        true
    }

    fn draw(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        if let Some(training) = &self.training {
            return training.draw(self.track.process(), scene, area, buffer);
        }
        let is_steering = scene.stage.controls.steering.is_some() && !scene.hidden;
        let greeting = if self.track.step() == 0 || is_steering { 5 } else { 0 };
        let heights = [
            Constraint::Length((area.height * 2 / 5).min(16)),
            Constraint::Fill(1),
            Constraint::Length(greeting),
        ];
        let [top, middle, below] = area.layout(&Layout::vertical(heights));
        let [states, emissions] = top.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        match scene.hidden {
            true => centered(
                &scene.words.missing(scene.secrecy()),
                panel(&scene.words.hidden_states(), states, buffer),
                buffer,
            ),
            false => picture_panel(&self.picture, scene, states, buffer),
        }
        self.draw_emissions(scene, emissions, buffer);
        let inference = self.truth.read().and_then(|_| self.inference.read());
        strips::draw(&self.track, inference, scene, middle, buffer);
        if is_steering { panel_of_step(scene, below, buffer) } else { welcome(scene, below, buffer) }
    }

    fn preview(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        self.picture.draw(scene, 0, area, buffer);
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        match self.training {
            Some(_) => vec![RETURN, hints::GO_TO, hints::SPEED],
            None => vec![hints::HIDE, LEARN, GUESSES, hints::GO_TO, hints::STEER, hints::SEED],
        }
    }

    fn reached(&self, _: &Stage) -> u64 {
        self.training.as_ref().map_or(self.track.step(), Training::step)
    }

    fn last_step(&self, _: &Stage) -> u64 {
        if self.training.is_some() { Training::LAST_STEP } else { limits::STEPS }
    }

    fn can_hide_the_walker(&self) -> bool {
        true
    }
}

/// A state's colour, which is the same in every panel.
fn color(state: State) -> Style {
    theme::category([0, 5, 1, 2, 3, 4, 6, 7][state.index() % 8])
}
