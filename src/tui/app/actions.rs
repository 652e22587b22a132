//! What each action and request does.

use super::changes::Change;
use super::{App, Effect, Exit};
use crate::clock::{Draws, Purpose};
use crate::scenario::{Options, Revision};
use crate::tui::keys::{Action, Way};
use crate::tui::opening::Opening;
use crate::tui::overlays::{self, Request};
use crate::tui::views;

impl App {
    /// The view has the first say.
    pub(super) fn act(&mut self, action: Action) {
        if self.views[self.current].act(action, &mut self.stage) {
            self.player.playing &= self.stage.controls.steering.is_none();
            self.stage.request.take().into_iter().for_each(|request| self.fulfil(request));
        } else if !(self.act_on_clock(action) || self.act_on_lesson(action)) {
            self.act_on_screen(action);
        }
    }

    fn act_on_clock(&mut self, action: Action) -> bool {
        match action {
            Action::Step(Way::More) if self.stage.controls.steering.is_some() => {
                self.stage.picked_step().into_iter().for_each(|steer| self.fulfil(Request::Steer(steer)));
            }
            Action::Step(way) => self.move_by(way, 1),
            Action::TenSteps(way) => self.move_by(way, 10),
            Action::Restart => self.stop_at(0),
            Action::Play if self.player.playing => self.stop_at(self.view().reached(&self.stage)),
            Action::Play => (self.player.playing, self.stage.controls.steering) = (true, None),
            Action::Speed(way) => self.player.change_speed(way),
            _ => return false,
        }
        true
    }

    fn act_on_screen(&mut self, action: Action) {
        let (words, simulation) = (self.setup.look.language, &mut self.stage.simulation);
        match action {
            Action::Close => {
                self.changes.cancel();
                self.trouble = None;
                self.stop_at(self.view().reached(&self.stage));
            }
            Action::View(way) => self.turn_to_view(way.cycle(self.current, self.views.len())),
            Action::NewSeed => {
                let seed = self.fresh_seed();
                self.changes.push(Change::Revise(Revision::Seed(seed)));
            }
            Action::Dial(way) => match simulation.scenario().turn_dial(way == Way::More) {
                Some(revision) => self.changes.push(Change::Revise(revision)),
                None => self.message = Some(words.dial_stops()),
            },
            Action::Couple if !simulation.lanes.is_empty() => {
                simulation.set_coupled(simulation.coupling.is_none());
                let _ = self.show_view("compare");
            }
            Action::Hide => self.setup.hidden ^= true,
            Action::Ascii => self.setup.look.ascii ^= true,
            Action::Language => self.setup.look.language = words.other(),
            Action::Undo => self.changes.push(Change::Undo),
            Action::Save | Action::Quit if self.changes.defer(action) => {}
            Action::Save => self.save(),
            Action::Export => self.export(),
            Action::Quit => self.ask_to_leave(Exit::Quit),
            Action::Suspend => self.effect = Some(Effect::Suspend),
            _ => match overlays::for_action(action, &self.stage) {
                Some(overlay) => {
                    self.overlay = Some(overlay);
                    self.player.playing &= action != Action::TypeDraw;
                }
                None => self.message = Some(words.not_here()),
            },
        }
    }

    pub(super) fn fulfil(&mut self, request: Request) {
        match request {
            Request::Act(action) => self.act(action),
            Request::GoTo(step) => self.stop_at(step),
            Request::Steer(steer) => {
                self.stage.simulation.steer(steer);
                self.stage.controls.steering = None;
                self.views = views::of(&self.stage.simulation);
            }
            Request::Find(state) => {
                (self.stage.controls.found, self.stage.controls.cell.1) = (Some(state), state);
                if let Ok(points) = self.stage.atlas.points() {
                    self.stage.controls.camera.look_at(points[state.index()]);
                }
            }
            Request::Revise(revision) => self.changes.push(Change::Revise(revision)),
            Request::Show(overlay) => (self.overlay, self.player.playing) = (Some(overlay), false),
            Request::Run(errand) => self.errands.push(errand),
            Request::Open(path) => self.ask_to_leave(Exit::Open(Box::new(Opening::of(path)))),
            Request::Enrol(_) | Request::Resume(_) | Request::ShowTyped | Request::DropTyped(_) => {
                self.fulfil_for_lesson(request)
            }
            Request::Save(manner, exit) => self.save_and_leave(manner, exit),
            Request::Leave(exit) => self.exit = Some(exit),
        }
    }

    /// The view that is left may be in a mode of its own, which it ends as it would for Tab.
    pub(super) fn turn_to_view(&mut self, place: usize) {
        self.views[self.current].act(Action::View(Way::More), &mut self.stage);
        self.current = place;
        self.go_to(self.stage.simulation.step());
    }

    fn move_by(&mut self, way: Way, steps: isize) {
        self.stop_at(self.stage.simulation.step().saturating_add_signed((way.sign() * steps) as i64));
    }

    pub(super) fn stop_at(&mut self, step: u64) {
        self.player.playing = false;
        self.go_to(step);
    }

    pub(super) fn fresh_seed(&mut self) -> u64 {
        self.setup.entropy =
            Draws::new(self.setup.entropy, 0, Purpose::Method).at(0).index(usize::MAX) as u64;
        Options::short_seed(self.setup.entropy >> 11)
    }
}
