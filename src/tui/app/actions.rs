//! What each action and request does.

use super::changes::Change;
use super::{App, Effect};
use crate::clock::{Draws, Purpose};
use crate::scenario::{Options, Revision};
use crate::tui::keys::{Action, Direction};
use crate::tui::opening::{Exit, Opening};
use crate::tui::overlay::Request;
use crate::tui::overlays;
use crate::tui::views;

impl App {
    /// Offers the action to the view, then the clock, then the lesson, and last the screen.
    pub(super) fn act(&mut self, action: Action) {
        if let Some(request) = self.view().request(action) {
            self.player.playing &= self.screen.controls.steering.is_none();
            self.fulfil(request);
        } else if self.views[self.current].act(action, &mut self.screen) {
            self.player.playing &= self.screen.controls.steering.is_none();
        } else if !(self.act_on_clock(action) || self.act_on_lesson(action)) {
            self.act_on_screen(action);
        }
    }

    fn act_on_clock(&mut self, action: Action) -> bool {
        match action {
            Action::Step(Direction::More) if self.screen.controls.steering.is_some() => {
                if let Some(steer) = self.screen.picked_step() {
                    self.fulfil(Request::Steer(steer));
                }
            }
            Action::Step(direction) => self.move_by(direction, 1),
            Action::TenSteps(direction) => self.move_by(direction, 10),
            Action::Restart => self.stop_at(0),
            Action::Play if self.player.playing => self.stop_at(self.view().reached(&self.screen)),
            Action::Play => (self.player.playing, self.screen.controls.steering) = (true, None),
            Action::Speed(direction) => self.player.change_speed(direction),
            _ => return false,
        }
        true
    }

    fn act_on_screen(&mut self, action: Action) {
        let has_dials = self.screen.dial_count() > 1;
        let (words, simulation) = (self.setup.display.language, &mut self.screen.simulation);
        match action {
            Action::Close => {
                self.changes.cancel();
                self.reload_error = None;
                self.stop_at(self.view().reached(&self.screen));
            }
            Action::View(direction) => self.turn_to_view(direction.cycle(self.current, self.views.len())),
            Action::NewSeed => {
                let seed = self.fresh_seed();
                self.changes.push(Change::Revise(Revision::Seed(seed)));
            }
            Action::Dial(direction) => match self.screen.turn_dial(direction) {
                Some(revision) => self.changes.push(Change::Revise(revision)),
                None => self.message = Some(words.dial_stops()),
            },
            Action::NextDial if has_dials => self.screen.choose_next_dial(),
            Action::Couple if simulation.lanes.is_some() => {
                simulation.set_coupled(!simulation.is_coupled());
                let _ = self.show_view("compare");
            }
            Action::Hide => (self.setup.hidden, self.has_chosen_hiding) = (!self.setup.hidden, true),
            Action::Ascii => self.setup.display.ascii ^= true,
            Action::Language => self.setup.display.language = words.other(),
            Action::Undo => self.changes.push(Change::Undo),
            Action::Save | Action::SaveAs | Action::Quit if self.changes.defer(action) => {}
            Action::Save => self.save(),
            Action::SaveAs => self.ask_for_file(None),
            Action::Help => self.overlay = Some(Box::new(overlays::Help::over(self.overlay.take()))),
            Action::Export(paper) => self.export(paper),
            Action::Quit => self.ask_to_leave(Exit::Quit),
            Action::Suspend => self.effect = Some(Effect::Suspend),
            _ => match overlays::for_action(action, simulation) {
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
            Request::GoToTime(time) => {
                self.stop_at((time / self.screen.tick().unwrap_or(1.0) + 1e-9) as u64);
                let is_within = time <= self.view().last_step() as f64 * self.screen.tick().unwrap_or(1.0);
                self.screen.controls.moment = is_within.then_some((self.screen.simulation.step(), time));
            }
            Request::Steer(steer) => {
                self.screen.simulation.steer(steer);
                self.screen.controls.steering = None;
                self.views = views::rebuilt(&self.screen.simulation, &self.views);
            }
            Request::Find(state) => {
                (self.screen.controls.found, self.screen.controls.selected) = (Some(state), state);
                if let Ok(points) = self.screen.node_layout.points() {
                    self.screen.controls.camera.look_at(points[state.index()]);
                }
            }
            Request::Stop(texts) => self.screen.controls.stops = texts,
            Request::Revise(revision) => self.changes.push(Change::Revise(revision)),
            Request::Show(overlay) => (self.overlay, self.player.playing) = (Some(overlay), false),
            Request::Run(file_job) => self.file_jobs.push(file_job),
            Request::Open(path) => self.ask_to_leave(Exit::Open(Box::new(Opening::of(path)))),
            Request::New(kind, states, file) => {
                let states = Vec::from_iter(states.iter().map(String::as_str));
                match Opening::of_blank(kind, &states, file.as_deref(), self.setup.display.language) {
                    Ok(opening) => self.ask_to_leave(Exit::Open(Box::new(opening))),
                    Err(problem) => self.report(problem),
                }
            }
            Request::Enrol(_) | Request::Resume(_) | Request::ShowTyped | Request::DropTyped(_) => {
                self.fulfil_for_lesson(request)
            }
            Request::Save(_, exit) if self.drafts.current.is_unnamed() => self.ask_for_file(exit),
            Request::Save(mode, exit) => self.save_and_leave(mode, exit),
            Request::SaveAs(name, exit) => self.save_as(&name, exit),
            Request::Leave(exit) => self.exit = Some(exit),
        }
    }

    /// The old view is sent Tab first, so that it ends any mode of its own, such as training.
    pub(super) fn turn_to_view(&mut self, place: usize) {
        self.views[self.current].act(Action::View(Direction::More), &mut self.screen);
        self.current = place;
        self.go_to(self.screen.simulation.step());
    }

    fn move_by(&mut self, direction: Direction, steps: isize) {
        self.stop_at(self.screen.simulation.step().saturating_add_signed((direction.sign() * steps) as i64));
    }

    pub(super) fn stop_at(&mut self, step: u64) {
        (self.player.playing, self.screen.controls.moment) = (false, None);
        self.go_to(step);
    }

    pub(super) fn fresh_seed(&mut self) -> u64 {
        self.setup.entropy =
            Draws::new(self.setup.entropy, 0, Purpose::Method).at(0).index(usize::MAX) as u64;
        Options::short_seed(self.setup.entropy >> 11)
    }
}
