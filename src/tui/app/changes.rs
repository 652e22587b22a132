//! Swapping the simulation. The new one is built as a job, while the old one keeps running.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;

use super::App;
use crate::clock::Cost;
use crate::problem::{Problem, Result};
use crate::scenario::{Options, Origin, Revision, Scenario, Setting, Source};
use crate::sim::{Jobs, Pending, Simulation, solving_cost};
use crate::tui::keys::Action;
use crate::tui::opening::Opening;
use crate::tui::screen_state::ScreenState;
use crate::tui::views;

pub enum Change {
    Open(Box<Opening>),
    Revise(Revision),
    Undo,
    /// The model's file has changed on disk.
    Reload,
    /// A data file that the model names has changed on disk. The edits to the model are kept.
    Reread(PathBuf),
    /// A lab's page, which shows another model.
    Visit(Setting, Box<(Source, Options)>),
    /// Saving or quitting, which waits for the edits before it.
    Then(Action),
}

/// Why a file that changed on disk was not reloaded.
pub enum ReloadError {
    Broken(Problem),
    /// Reloading would lose edits.
    Outdated,
}

/// Changes are made one at a time, each to the result of the last.
#[derive(Default)]
pub struct Changes {
    waiting: VecDeque<Change>,
    running: Option<(Change, Pending<Result<Simulation>>)>,
}

impl Changes {
    /// A key that is held down must not leave a queue of the same change behind it.
    pub(super) fn push(&mut self, change: Change) {
        // An edit carries the whole document of the old model, so it would overwrite the model that is
        // being loaded. It is dropped instead.
        if matches!(change, Change::Revise(Revision::Document(_)))
            && self.any(|change| matches!(change, Change::Open(_) | Change::Visit(..)))
        {
            return;
        }
        if let (
            Some(Change::Revise(Revision::Turn { parameter, stops })),
            Change::Revise(Revision::Turn { parameter: same, stops: more }),
        ) = (self.waiting.back_mut(), &change)
            && parameter == same
        {
            return *stops += more;
        }
        self.waiting.pop_back_if(|last| match (&*last, &change) {
            (Change::Revise(Revision::Turn { .. }), _) => false,
            (Change::Revise(last), Change::Revise(new)) => discriminant(last) == discriminant(new),
            (Change::Undo | Change::Then(_), _) => false,
            (last, new) => discriminant(last) == discriminant(new),
        });
        self.waiting.push_back(change);
    }

    /// Queues `action` behind an edit that is still being built, and says whether it did. The same action
    /// a second time is not queued, so that a slow edit cannot trap the user.
    pub(super) fn defer(&mut self, action: Action) -> bool {
        let waits = self.any(|change| matches!(change, Change::Revise(Revision::Document(_)) | Change::Undo))
            && !self.any(|change| matches!(change, Change::Then(waiting) if *waiting == action));
        self.waiting.extend(waits.then_some(Change::Then(action)));
        waits
    }

    fn any(&self, is_it: impl Fn(&Change) -> bool) -> bool {
        self.running.iter().map(|(change, _)| change).chain(&self.waiting).any(is_it)
    }

    /// Cancels every change except the loading of a lab page's model.
    pub(super) fn cancel(&mut self) {
        self.waiting.retain(|change| matches!(change, Change::Visit(..)));
        self.running.take_if(|(change, _)| !matches!(change, Change::Visit(..)));
    }

    /// Cancels the loading of a page's model, once the student has left that page.
    pub(super) fn cancel_visit(&mut self) {
        self.waiting.retain(|change| !matches!(change, Change::Visit(..)));
        self.running.take_if(|(change, _)| matches!(change, Change::Visit(..)));
    }

    pub(super) fn are_done(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// The name of the source that is being opened, if any.
    pub fn opening(&self) -> Option<String> {
        match &self.running.as_ref()?.0 {
            Change::Open(opening) => Some(opening.path.display().to_string()),
            _ => None,
        }
    }
}

impl App {
    pub(super) fn refresh_changes(&mut self, jobs: &mut Jobs) {
        if let Some(result) = self.changes.running.as_ref().and_then(|(_, pending)| pending.take())
            && let Some((change, _)) = self.changes.running.take()
        {
            match (result, change) {
                (Ok(simulation), change) => self.finish(change, simulation),
                (Err(problem), Change::Reload | Change::Reread(_)) => {
                    self.reload_error = Some(ReloadError::Broken(problem))
                }
                (Err(problem), Change::Open(opening)) => self.failed_to_open(&opening, problem),
                // The key may be held down, so no dialog gets in its way.
                (Err(problem), Change::Revise(Revision::Turn { .. })) => {
                    self.message = Some(self.setup.display.language.summary(&problem).0)
                }
                (Err(problem), Change::Revise(Revision::Document(_)))
                    if self.overlay.as_mut().is_some_and(|overlay| overlay.takes_refusal(&problem)) => {}
                (Err(problem), _) => self.report(problem),
            }
            // The model may have changed, so the lesson's answers and goals are checked against it at
            // once.
            self.refresh_lesson(jobs);
        }
        // Quitting must know whether a save before it has worked.
        while self.changes.running.is_none()
            && let Some(change) = self
                .changes
                .waiting
                .pop_front_if(|change| !matches!(change, Change::Then(_)) || self.file_jobs.are_done())
        {
            self.changes.running = self.start(&change, jobs).map(|pending| (change, pending));
        }
    }

    fn start(&mut self, change: &Change, jobs: &mut Jobs) -> Option<Pending<Result<Simulation>>> {
        let old = self.screen.simulation.scenario().clone();
        Some(match change {
            Change::Open(opening) => {
                let opening = opening.clone();
                build(jobs, if opening.is_new { 0.0 } else { Cost::INFINITY }, move || opening.load())
            }
            Change::Revise(revision) => {
                let revision = revision.clone();
                build(jobs, revising_cost(&old, &revision), move || old.revised(revision))
            }
            Change::Undo => {
                let earlier = self.drafts.current.before_last_edit().cloned();
                self.message = earlier.is_none().then(|| self.setup.display.language.nothing_to_undo());
                let (source, options) = earlier?;
                let cost = source.document().map_or(Cost::INFINITY, |_| rebuilding_cost(&old));
                build(jobs, cost, move || old.rebuilt(source, options))
            }
            Change::Reload => {
                let path = self.drafts.current.file()?.clone();
                build(jobs, Cost::INFINITY, move || old.reloaded(&path))
            }
            Change::Reread(_) => {
                build(jobs, Cost::INFINITY, move || old.rebuilt(old.source.clone(), old.options.clone()))
            }
            Change::Then(action) => {
                self.act(*action);
                self.refresh_file_jobs(jobs);
                return None;
            }
            Change::Visit(_, recipe) => {
                let (source, options) = Clone::clone(&**recipe);
                // A preset is small, and is on show in the same frame as its page.
                let cost = if source.is_preset() { 0.0 } else { Cost::INFINITY };
                build(jobs, cost, move || Scenario::load(source, options))
            }
        })
    }

    fn finish(&mut self, change: Change, simulation: Simulation) {
        match change {
            Change::Open(opening) => {
                *self = Self { area: self.area, ..Self::new(simulation, self.setup.clone()) };
                self.player.playing = opening.plays;
                if opening.is_new {
                    self.drafts.current.mark_new();
                    self.act(Action::Edit);
                }
                if let Some(Err(problem)) = opening.view.map(|view| self.show_view(&view)) {
                    self.report(problem);
                }
            }
            Change::Revise(Revision::Document(_)) => {
                let old = self.swap(simulation, true);
                self.drafts.current.edit(old.scenario(), self.screen.simulation.scenario());
                self.screen.earlier.get_or_insert(old);
            }
            Change::Revise(Revision::Turn { .. }) => self.screen.earlier = Some(self.swap(simulation, true)),
            Change::Revise(revision) => {
                self.swap(simulation, !revision.restarts());
                if let Revision::Grown(_) = revision {
                    let _ = self.show_view("walk");
                }
            }
            Change::Undo => {
                self.swap(simulation, true);
                self.drafts.current.undo();
                self.screen.earlier.take_if(|_| self.drafts.current.before_last_edit().is_none());
                if matches!(self.reload_error, Some(ReloadError::Outdated)) {
                    self.changes.push(Change::Reload);
                }
            }
            Change::Reload => self.take_from_disk(simulation),
            Change::Reread(file) => self.show_reloaded(simulation, &file.display().to_string()),
            Change::Then(_) => {}
            Change::Visit(setting, _) => {
                self.drafts.visit(setting, simulation.scenario());
                (self.views, self.current) = (views::of(&simulation), 0);
                (self.notes, self.reload_error) = (simulation.scenario().notes.clone(), None);
                self.screen = ScreenState::new(simulation);
                self.arrange_page(true);
            }
        }
    }

    fn take_from_disk(&mut self, simulation: Simulation) {
        let (new, draft) = (simulation.scenario().clone(), &mut self.drafts.current);
        self.reload_error = None;
        if draft.was_saved_as(&new.source) {
            return;
        }
        if draft.is_unsaved() {
            self.reload_error = Some(ReloadError::Outdated);
            return;
        }
        draft.reopen(&new);
        self.show_reloaded(simulation, new.source.name());
        if self.lesson.is_none()
            && let Some(lab) = &new.lab
        {
            self.begin_lab(lab.clone());
        }
    }

    fn show_reloaded(&mut self, simulation: Simulation, file: &str) {
        self.notes = simulation.scenario().notes.clone();
        self.screen.earlier = Some(self.swap(simulation, true));
        self.message = Some(self.setup.display.language.reloaded(file));
    }

    /// Shows a changed simulation in the same view, and gives the old one.
    fn swap(&mut self, mut simulation: Simulation, carries_on: bool) -> Simulation {
        let view = self.view().name(Default::default());
        simulation.set_coupled(self.screen.simulation.is_coupled());
        self.views = views::rebuilt(&simulation, &self.views);
        self.current = views::find(&self.views, &view).unwrap_or_default();
        let old = self.screen.replace(simulation);
        self.go_to(if carries_on { old.step() } else { 0 });
        old
    }
}

fn build(
    jobs: &mut Jobs,
    cost: Cost,
    load: impl FnOnce() -> Result<Scenario> + Send + 'static,
) -> Pending<Result<Simulation>> {
    jobs.start(cost, move |progress| Ok(Simulation::new(Arc::new(load()?), progress)?))
}

fn revising_cost(old: &Scenario, revision: &Revision) -> Cost {
    match revision {
        Revision::Document(_) => rebuilding_cost(old),
        // One stop of a dial keeps a model about its size, unless a file has to be read again.
        Revision::Turn { stops: -1..=1, .. } => match old.finite() {
            Ok(finite) if old.data_files.is_empty() && !finite.starts.contains(&Origin::Stationary) => {
                100.0 * finite.chain.size() as Cost
            }
            _ => rebuilding_cost(old),
        },
        Revision::Turn { .. } => rebuilding_cost(old),
        _ => old.finite().map_or(0.0, |finite| solving_cost(&finite.chain)),
    }
}

/// An edit keeps a listed chain about its size, but one parameter can make any other model huge.
fn rebuilding_cost(old: &Scenario) -> Cost {
    match old.finite() {
        Ok(old) if old.starts.contains(&Origin::Stationary) => solving_cost(&old.chain),
        Ok(old) if old.kind.is_listed() => 500.0 * old.chain.size() as Cost,
        _ => Cost::INFINITY,
    }
}
