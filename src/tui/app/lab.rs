//! Keeping the simulation in step with a lab's pages and with the files on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::changes::Change;
use super::{AnswerLocation, App, ReloadError};
use crate::scenario::Lab;
use crate::sim::Jobs;
use crate::tui::keys::{Action, Direction};
use crate::tui::lesson::{Lesson, LessonEvent};
use crate::tui::overlay::Request;
use crate::tui::overlays::{Confirmation, Prompt};
use crate::tui::targets::Target;

impl App {
    pub(super) fn begin_lab(&mut self, lab: Arc<Lab>) {
        let mut lesson = Lesson::new(lab);
        match &self.setup.answers {
            AnswerLocation::Nowhere => {}
            AnswerLocation::ByName => self.overlay = Some(Box::new(Prompt::for_name())),
            AnswerLocation::File(file) => {
                lesson
                    .answers
                    .save_in(file.file_stem().unwrap_or_default().to_string_lossy().into(), file.clone());
            }
        }
        self.lesson = Some(lesson);
        self.show_page();
    }

    /// Carries out what a dialog about a lab's answers has asked for.
    pub(super) fn fulfil_for_lesson(&mut self, request: Request) {
        let Some(lesson) = &mut self.lesson else { return };
        match request {
            Request::Enrol(name) => lesson.answers.enrol(&name, &self.setup.folder),
            Request::Resume(is_theirs) => {
                lesson.answers.resume(is_theirs);
                self.overlay = (!is_theirs).then(|| Box::new(Prompt::for_name()) as _);
            }
            Request::ShowTyped => {
                lesson.open(lesson.page_with_typing().unwrap_or(lesson.page_index()));
                self.show_page();
            }
            Request::DropTyped(exit) => {
                lesson.drop_typing();
                self.ask_to_leave(exit);
            }
            _ => {}
        }
    }

    pub(super) fn lab_file(&self) -> Option<&PathBuf> {
        self.lesson.as_ref()?.lab().source.path.as_ref()
    }

    pub(super) fn follow_file(&mut self, file: &Path) {
        let is_data = self.screen.simulation.scenario().data_files.iter().any(|named| named == file);
        // A scenario that failed to reload may have failed on this data file, so it is tried again.
        if self.drafts.current.file().is_some_and(|own| own == file)
            || (is_data && self.reload_error.is_some())
        {
            self.changes.push(Change::Reload);
        }
        if is_data {
            self.changes.push(Change::Reread(file.to_owned()));
        }
        if self.lab_file().is_some_and(|own| own == file)
            && let Some(lesson) = &mut self.lesson
        {
            lesson.reread();
        }
    }

    /// Gives `true` if a lab has a use for the action.
    pub(super) fn act_on_lesson(&mut self, action: Action) -> bool {
        let words = self.setup.display.language;
        let scroll = matches!(action, Action::Scroll(_)).then(|| self.frame().1.find_map(Target::scroll));
        let Some(lesson) = &mut self.lesson else { return false };
        match action {
            Action::Page(direction) if lesson.turn(direction) => {
                self.message = lesson.skipped().map(|page| words.skipped_page(page + 1));
                self.show_page()
            }
            Action::Page(Direction::More) => self.message = Some(words.last_page()),
            Action::Page(Direction::Less) => {}
            Action::Scroll(direction) => lesson.scroll(direction, scroll.flatten().unwrap_or_default()),
            Action::Fold => lesson.fold(),
            Action::Hint => self.message = (!lesson.show_hint()).then(|| words.no_hint()),
            Action::Edit | Action::TypeDraw if lesson.withholds_model() => {
                self.message = Some(words.answer_first())
            }
            Action::Dial(_)
                if self.screen.dial().is_some_and(|dial| lesson.withholds_parameter(&dial.name)) =>
            {
                self.message = Some(words.answer_first())
            }
            Action::Hide if lesson.withholds() => {
                let why = lesson
                    .skipped()
                    .map_or_else(|| words.answer_first(), |page| words.skipped_page(page + 1));
                self.message = (!lesson.reveal()).then_some(why)
            }
            _ => return false,
        }
        true
    }

    pub(super) fn refresh_lesson(&mut self, jobs: &mut Jobs) {
        let Some(lesson) = &mut self.lesson else { return };
        let is_on_show = self.changes.are_done() && self.drafts.current.setting == lesson.setting();
        let screen_setup = lesson.screen_setup();
        let is_half_typed = self.overlay.as_ref().is_some_and(|overlay| overlay.is_midway());
        match lesson.refresh(is_on_show.then(|| self.screen.simulation.scenario()), is_half_typed, jobs) {
            None => {}
            Some(LessonEvent::FileExists(file, answers)) => {
                self.overlay = Some(Box::new(Confirmation::of_resuming(file, answers)))
            }
            Some(LessonEvent::Resumed) => self.show_page(),
            Some(LessonEvent::Renumbered) => {
                self.message = Some(self.setup.display.language.renumbered());
                self.show_page();
            }
            Some(LessonEvent::Reread(Ok(true))) => {
                self.reload_error.take_if(|reload_error| matches!(reload_error, ReloadError::Broken(_)));
                if lesson.screen_setup() != screen_setup {
                    self.show_page();
                }
            }
            Some(LessonEvent::Reread(Ok(false))) => self.lesson = None,
            Some(LessonEvent::Reread(Err(problem))) => self.reload_error = Some(ReloadError::Broken(problem)),
        }
    }

    /// Brings the model, the view and the step to what the page asks for.
    fn show_page(&mut self) {
        let Some(lesson) = &self.lesson else { return };
        let (lab, page, setting) = (lesson.lab(), lesson.page_index(), lesson.setting());
        self.changes.cancel_visit();
        if setting == self.drafts.current.setting {
            return self.arrange_page(false);
        }
        self.player.playing = false;
        let as_given = || Ok((lab.source_at(page)?, lab.options_at(page)));
        match self.drafts.edited(&setting).map_or_else(as_given, Ok) {
            Ok(recipe) => self.changes.push(Change::Visit(setting, Box::new(recipe))),
            Err(problem) => self.report(problem),
        }
    }

    /// A model that `is_new` is arranged as the pages before this one would have left it.
    pub(super) fn arrange_page(&mut self, is_new: bool) {
        let Some(lesson) = &self.lesson else { return };
        let (lab, page) = (lesson.lab().clone(), lesson.page_index());
        let own = (lab.pages[page].view.as_ref(), lab.pages[page].step);
        let (view, step) = if is_new { lab.arrangement(page) } else { own };
        if let Some(view) = view {
            self.show_view(view.get_ref()).unwrap_or_else(|problem| self.report(lab.blame(view, problem)));
        }
        if let Some(step) = step {
            self.stop_at(step);
        }
    }
}
