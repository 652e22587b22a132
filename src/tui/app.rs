//! The screen's state, and how keys and ticks change it. Nothing here touches a clock, a file or a thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{KeyEvent, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::errand::Errands;
use super::keys::{self, Action, Way};
use super::look::Look;
use super::overlays::{self, Overlay, Reply, Request};
use super::player::Player;
use super::stage::{Scene, Stage};
use super::views::{self, View};
use crate::clock::{Cost, Draws, Purpose};
use crate::formats::{Note, Problem, Result};
use crate::scenario::{Options, Revision, Scenario, Source};
use crate::sim::{Jobs, Pending, Simulation, solving_cost};

pub enum Event {
    Key(KeyEvent),
    /// So much time has passed while playing.
    Tick(Duration),
}

/// What only the event loop can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    pub look: Look,
    pub hidden: bool,
    /// Where new seeds come from.
    pub entropy: u64,
}

/// A simulation on its way, while the old one keeps running.
enum Change {
    Open(PathBuf),
    Revise(Revision),
}

pub struct App {
    pub(super) stage: Stage,
    /// Never empty.
    pub(super) views: Vec<Box<dyn View>>,
    pub(super) current: usize,
    pub(super) overlay: Option<Box<dyn Overlay>>,
    pub(super) player: Player,
    /// Shown until the next key.
    pub(super) notes: Vec<Note>,
    pub(super) message: Option<String>,
    setup: Setup,
    errands: Errands,
    change: Option<(Change, Option<Pending<Result<Simulation>>>)>,
}

impl App {
    pub fn new(simulation: Simulation, setup: Setup) -> Self {
        Self {
            views: views::of(&simulation),
            notes: simulation.scenario().notes.clone(),
            stage: Stage::new(simulation),
            current: 0,
            overlay: None,
            player: Player::default(),
            message: None,
            setup,
            errands: Errands::default(),
            change: None,
        }
    }

    pub fn show_view(&mut self, name: &str) -> Result<()> {
        let names = self.views.iter().map(|view| view.name(Default::default()).to_lowercase());
        let place = names.clone().position(|known| known.eq_ignore_ascii_case(name));
        self.current = place.ok_or_else(|| Problem::unknown("view of this model", name, names))?;
        Ok(())
    }

    pub fn browse(&mut self, folder: PathBuf) {
        self.overlay = Some(Box::new(overlays::Picker::new(Some(folder))));
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.player.playing = playing;
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    pub fn go_to(&mut self, step: u64) {
        self.stage.controls.steering = None;
        self.stage.simulation.go_to(step.min(self.view().last_step(&self.stage)));
    }

    pub fn tick_period(&self) -> Option<Duration> {
        self.overlay.as_ref().and_then(|overlay| overlay.tick_period()).or(self.player.period())
    }

    pub fn update(&mut self, event: Event) -> Option<Effect> {
        let key = match event {
            Event::Key(key) => key,
            Event::Tick(elapsed) => {
                self.tick(elapsed);
                return None;
            }
        };
        self.notes.clear();
        self.message = None;
        let action = keys::action(key);
        let is_urgent =
            key.modifiers == KeyModifiers::CONTROL && matches!(action, Some(Action::Quit | Action::Suspend));
        match self.overlay.as_mut().filter(|_| !is_urgent).map(|overlay| overlay.press(key, &self.stage)) {
            Some(Reply::Stay) => None,
            Some(Reply::Ask(request)) => self.fulfil(request),
            Some(Reply::Close(request)) => {
                self.overlay = None;
                self.fulfil(request?)
            }
            None => self.act(action?),
        }
    }

    /// Collects finished jobs, and asks for whatever the screen still lacks.
    pub fn refresh(&mut self, jobs: &mut Jobs) {
        self.refresh_change(jobs);
        match self.errands.refresh(jobs) {
            Some(Ok(file)) => {
                self.message = Some(self.setup.look.language.saved(&file.display().to_string()))
            }
            Some(Err(problem)) => self.report(problem),
            None => {}
        }
        self.views[self.current].refresh(&mut self.stage, jobs);
        if let Some(overlay) = &mut self.overlay {
            overlay.refresh(jobs);
        }
    }

    /// Presses the keys named in `script`, each after the work of the last is done. Other words are typed.
    pub fn press(&mut self, script: &str) {
        for word in script.split_whitespace() {
            let typed = || word.chars().filter_map(|letter| keys::parse(&letter.to_string())).collect();
            for key in keys::parse(word).map_or_else(typed, |key| vec![key]) {
                Jobs::run_inline(|jobs| self.refresh(jobs));
                self.update(Event::Key(key));
            }
        }
    }

    /// The frame once all work is done.
    pub fn snapshot(&mut self, columns: u16, rows: u16) -> Buffer {
        Jobs::run_inline(|jobs| self.refresh(jobs));
        let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.draw(&mut buffer);
        buffer
    }

    pub(super) fn view(&self) -> &dyn View {
        &*self.views[self.current]
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let Setup { look, hidden, .. } = self.setup;
        Scene { stage: &self.stage, look, words: look.language, hidden, playing: self.player.playing }
    }

    fn tick(&mut self, elapsed: Duration) {
        self.overlay.iter_mut().for_each(|overlay| overlay.tick(elapsed));
        let (steps, step) = (self.player.steps_due(elapsed), self.stage.simulation.step());
        // The clock waits for the walker, which is how "full speed" finds the machine's limit.
        if steps > 0 && self.view().reached(&self.stage) == step {
            self.go_to(step + steps);
            self.player.playing = self.stage.simulation.step() > step;
        }
    }

    fn act(&mut self, action: Action) -> Option<Effect> {
        if self.views[self.current].act(action, &mut self.stage) {
            self.player.playing &= self.stage.controls.steering.is_none();
            return self.stage.request.take().and_then(|request| self.fulfil(request));
        }
        let has_lanes = !self.stage.simulation.lanes.is_empty();
        match action {
            Action::Step(Way::More) if self.stage.controls.steering.is_some() => {
                self.fulfil(Request::Steer(self.stage.picked_step()?));
            }
            Action::Step(way) => self.move_by(way, 1),
            Action::TenSteps(way) => self.move_by(way, 10),
            Action::Restart => self.stop_at(0),
            Action::Play if self.player.playing => self.stop_at(self.view().reached(&self.stage)),
            Action::Play => (self.player.playing, self.stage.controls.steering) = (true, None),
            Action::Close => {
                self.change = None;
                self.stop_at(self.view().reached(&self.stage));
            }
            Action::Speed(way) => self.player.change_speed(way),
            Action::View(way) => {
                self.stage.controls.steering = None;
                self.current = way.cycle(self.current, self.views.len());
                self.go_to(self.stage.simulation.step());
            }
            Action::NewSeed => {
                let seed = self.fresh_seed();
                self.fulfil(Request::Revise(Revision::Seed(seed)));
            }
            Action::Dial(way) => match self.stage.simulation.scenario().turn_dial(way == Way::More) {
                Some(revision) => return self.fulfil(Request::Revise(revision)),
                None => self.message = Some(self.setup.look.language.dial_stops()),
            },
            Action::Couple if has_lanes => {
                self.stage.simulation.set_coupled(self.stage.simulation.coupling.is_none());
                let _ = self.show_view("compare");
            }
            Action::Hide => self.setup.hidden ^= true,
            Action::Ascii => self.setup.look.ascii ^= true,
            Action::Language => self.setup.look.language = self.setup.look.language.other(),
            Action::Quit => return Some(Effect::Quit),
            Action::Suspend => return Some(Effect::Suspend),
            _ => {
                self.overlay = overlays::for_action(action, &self.stage);
                self.message = self.overlay.is_none().then(|| self.setup.look.language.not_here());
                self.player.playing &= action != Action::TypeDraw;
            }
        }
        None
    }

    fn fulfil(&mut self, request: Request) -> Option<Effect> {
        match request {
            Request::Act(action) => return self.act(action),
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
            Request::Revise(revision) => self.change = Some((Change::Revise(revision), None)),
            Request::Show(overlay) => (self.overlay, self.player.playing) = (Some(overlay), false),
            Request::Run(errand) => self.errands.push(errand),
            Request::Open(path) => self.change = Some((Change::Open(path), None)),
        }
        None
    }

    /// An open overlay may hold what the user has typed, so it is never replaced.
    fn report(&mut self, problem: Problem) {
        match self.overlay {
            Some(_) => self.message = problem.to_string().lines().next().map(str::to_owned),
            None => self.overlay = Some(Box::new(overlays::Report(problem))),
        }
    }

    fn move_by(&mut self, way: Way, steps: isize) {
        self.stop_at(self.stage.simulation.step().saturating_add_signed((way.sign() * steps) as i64));
    }

    fn stop_at(&mut self, step: u64) {
        self.player.playing = false;
        self.go_to(step);
    }

    fn fresh_seed(&mut self) -> u64 {
        self.setup.entropy =
            Draws::new(self.setup.entropy, 0, Purpose::Method).at(0).index(usize::MAX) as u64;
        Options::short_seed(self.setup.entropy >> 11)
    }

    /// The name of the file that is being opened, if any.
    pub(super) fn opening(&self) -> Option<String> {
        match &self.change {
            Some((Change::Open(path), _)) => Some(path.display().to_string()),
            _ => None,
        }
    }

    fn refresh_change(&mut self, jobs: &mut Jobs) {
        let Some((change, pending)) = self.change.take() else { return };
        let pending = pending.unwrap_or_else(|| self.start_change(&change, jobs));
        match (pending.take(), change) {
            (None, change) => self.change = Some((change, Some(pending))),
            (Some(Err(problem)), _) => self.report(problem),
            (Some(Ok(simulation)), Change::Open(_)) => *self = Self::new(simulation, self.setup),
            (Some(Ok(mut simulation)), Change::Revise(revision)) => {
                let old = &self.stage.simulation;
                simulation.set_coupled(old.coupling.is_some());
                let step = if revision.restarts() { 0 } else { old.step() };
                self.views = views::of(&simulation);
                self.current = self.current.min(self.views.len() - 1);
                self.stage.replace(simulation);
                if let Revision::Grown(_) = revision {
                    let _ = self.show_view("walk");
                }
                self.go_to(step);
            }
        }
    }

    fn start_change(&mut self, change: &Change, jobs: &mut Jobs) -> Pending<Result<Simulation>> {
        match change {
            Change::Open(path) => {
                let (path, options) =
                    (path.clone(), Options { fresh_seed: self.fresh_seed(), ..Options::default() });
                jobs.start(Cost::INFINITY, move |progress| {
                    Ok(Simulation::new(Arc::new(Scenario::load(Source::find(path)?, options)?), progress)?)
                })
            }
            Change::Revise(revision) => {
                let (scenario, revision) = (self.stage.simulation.scenario().clone(), revision.clone());
                let cost = scenario.chain.as_deref().map_or(0.0, solving_cost);
                jobs.start(cost, move |progress| {
                    Ok(Simulation::new(Arc::new(scenario.revised(revision)?), progress)?)
                })
            }
        }
    }
}
