//! Saving edits and pictures, and leaving without losing any.

use super::changes::Change;
use super::{App, Effect};
use crate::clock::Cost;
use crate::formats::BYTE_ORDER_MARK;
use crate::sim::Jobs;
use crate::tui::draft::Manner;
use crate::tui::errand::{Done, Errand};
use crate::tui::export::to_svg;
use crate::tui::opening::Opening;
use crate::tui::overlays::{Confirmation, Prompt};

/// A way of leaving the present model behind.
#[derive(Clone, Debug)]
pub enum Exit {
    Quit,
    Open(Box<Opening>),
}

impl App {
    /// In a lab with no edits, what is left to save is the answers.
    pub(super) fn save(&mut self) {
        let (words, draft) = (self.setup.look.language, &self.drafts.current);
        match &mut self.lesson {
            _ if self.drafts.unsaved().next().is_some() => self.save_and_leave(Manner::IfUnchanged, None),
            Some(lesson) if lesson.book.file().is_some() && lesson.book.problem().is_none() => {
                self.message = Some(words.nothing_to_save());
            }
            Some(_) => self.overlay = Some(Box::new(Prompt::for_name())),
            None if draft.file().is_some() => self.message = Some(words.nothing_to_save()),
            None => draft
                .save(Manner::Copy, &self.setup.folder)
                .into_iter()
                .for_each(|errand| self.errands.push(errand)),
        }
    }

    /// A student's edits go to a copy, since the lab's files decide what is right, perhaps for a whole class.
    pub(super) fn save_and_leave(&mut self, manner: Manner, exit: Option<Exit>) {
        let is_student = self.lesson.as_ref().is_some_and(|lesson| lesson.book.file().is_some());
        let errands = self.drafts.unsaved().filter_map(|draft| {
            let manner = if is_student && !draft.has_a_copy() { Manner::Copy } else { manner };
            draft.save(manner, &self.setup.folder)
        });
        errands.for_each(|errand| self.errands.push(errand));
        self.exit = exit;
    }

    /// Answers that could not be saved are tried again first.
    pub(super) fn ask_to_leave(&mut self, exit: Exit) {
        match self.lesson.as_mut().is_some_and(|lesson| lesson.book.retry()) {
            true => self.exit_after_retry = Some(exit),
            false => self.confirm_leaving(exit),
        }
    }

    fn confirm_leaving(&mut self, exit: Exit) {
        let has_typing = self.lesson.as_ref().is_some_and(|lesson| lesson.page_with_typing().is_some());
        let loses_answers = self.lesson.as_ref().is_some_and(|lesson| lesson.book.has_failed_to_keep());
        match exit {
            // Whoever asks twice will not wait for a long export.
            Exit::Quit if self.exit.is_some() => self.effect = Some(Effect::Quit),
            _ if has_typing => self.overlay = Some(Box::new(Confirmation::of_typed_answers(exit))),
            _ if loses_answers => self.overlay = Some(Box::new(Confirmation::of_lost_answers(exit))),
            _ if self.drafts.unsaved().next().is_some() => {
                self.overlay = Some(Box::new(Confirmation::of_leaving(exit)));
            }
            _ => self.exit = Some(exit),
        }
    }

    /// A connection that drops must cost no edits, and must change no file that nobody chose to change.
    pub(super) fn rescue_and_quit(&mut self) {
        if !matches!(self.exit, Some(Exit::Quit)) {
            self.save_and_leave(Manner::Copy, None);
        }
        self.effect = Some(Effect::Quit);
    }

    /// Writes what has been asked for and not begun, since nothing will refresh again.
    pub(in crate::tui) fn finish_saving(&mut self) {
        if let Some(lesson) = &mut self.lesson {
            lesson.book.retry();
            Jobs::run_inline(|jobs| drop(lesson.book.refresh(jobs)));
        }
        Jobs::run_inline(|jobs| self.refresh_errands(jobs));
    }

    /// The frame as a picture, and the run as a table.
    pub(super) fn export(&mut self) {
        let stem = format!(
            "{}-t{}",
            self.stage.simulation.scenario().source.stem(),
            self.view().reached(&self.stage)
        );
        let (stem, picture) = (self.setup.folder.join(stem), to_svg(&self.frame().0));
        self.errands.push(Errand::new_file(&stem, "svg", 0.0, move |out| out.write_all(picture.as_bytes())));
        if let Some(record) = self.view().record(&self.scene(&Default::default())) {
            let cost = 500.0 * self.view().reached(&self.stage) as Cost;
            self.errands.push(Errand::new_file(&stem, "csv", cost, |out| {
                write!(out, "{BYTE_ORDER_MARK}").and_then(|()| record(out))
            }));
        }
    }

    pub(super) fn refresh_errands(&mut self, jobs: &mut Jobs) {
        if let Some(exit) = self
            .exit_after_retry
            .take_if(|_| !self.lesson.as_ref().is_some_and(|lesson| lesson.book.is_busy()))
        {
            self.confirm_leaving(exit);
        }
        let mut written = Vec::new();
        for result in self.errands.refresh(jobs) {
            match result {
                Ok(Done::Wrote(file)) => written.push(file),
                Ok(Done::Saved { setting, file, document }) => {
                    self.drafts.mark_saved(&setting, &file, document);
                    self.trouble = None;
                    written.push(file);
                }
                Ok(Done::Conflict) => {
                    self.overlay = Some(Box::new(Confirmation::of_overwriting(self.exit.take())))
                }
                Err(problem) => {
                    self.exit = None;
                    self.report(problem);
                }
            }
        }
        if !written.is_empty() {
            let names: Vec<_> = written.iter().map(|file| file.display().to_string()).collect();
            self.message = Some(self.setup.look.language.saved(&names.join(", ")));
        }
        match self.exit.take_if(|_| self.errands.are_done()) {
            Some(Exit::Quit) => self.effect = Some(Effect::Quit),
            Some(Exit::Open(mut opening)) => {
                opening.options.fresh_seed = self.fresh_seed();
                self.changes.push(Change::Open(opening));
            }
            None => {}
        }
    }
}
