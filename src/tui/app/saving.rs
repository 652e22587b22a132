//! Saving edits and pictures, and leaving without losing any.

use super::changes::Change;
use super::{App, Effect};
use crate::clock::Cost;
use crate::formats::BYTE_ORDER_MARK;
use crate::sim::Jobs;
use crate::tui::draft::SaveMode;
use crate::tui::export::{Paper, to_svg};
use crate::tui::file_job::{FileJob, FileOutcome};
use crate::tui::opening::{Exit, scenario_file};
use crate::tui::overlays::{Confirmation, Prompt};

impl App {
    /// In a lab with no edits, what is left to save is the answers.
    pub(super) fn save(&mut self) {
        let (words, draft) = (self.setup.display.language, &self.drafts.current);
        match &mut self.lesson {
            _ if draft.is_unnamed() => self.ask_for_file(None),
            _ if self.drafts.unsaved().next().is_some() => self.save_and_leave(SaveMode::IfUnchanged, None),
            Some(lesson) if lesson.answers.file().is_some() && lesson.answers.problem().is_none() => {
                self.message = Some(words.nothing_to_save());
            }
            Some(_) => self.overlay = Some(Box::new(Prompt::for_name())),
            None if draft.file().is_some() => self.message = Some(words.nothing_to_save()),
            None => {
                if let Some(file_job) = draft.save(SaveMode::Copy, &self.setup.folder) {
                    self.file_jobs.push(file_job);
                }
            }
        }
    }

    /// Offers a name that is made of the title.
    pub(super) fn ask_for_file(&mut self, exit: Option<Exit>) {
        let title = self.setup.display.language.pick(&self.screen.simulation.scenario().title).to_lowercase();
        let title = title.replace(['\'', '’'], "");
        let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.take(6).collect::<Vec<_>>().join("-");
        let covered = self.overlay.replace(Box::new(Prompt::for_file(&name, None, exit)));
        self.under_prompt =
            covered.filter(|overlay| overlay.dock(self.setup.display.language, Default::default()).is_some());
    }

    pub(super) fn save_as(&mut self, name: &str, exit: Option<Exit>) {
        let file = self.setup.folder.join(scenario_file(name.as_ref()));
        if self.drafts.current.file() == Some(&file) && self.drafts.current.is_unsaved() {
            return self.save_and_leave(SaveMode::IfUnchanged, exit);
        }
        self.file_jobs.push(self.drafts.current.save_as(self.screen.simulation.scenario(), name, file));
        self.exit = exit;
    }

    /// A student's edits go to a copy, since answers are marked against the lab's own files, which a
    /// whole class may share.
    pub(super) fn save_and_leave(&mut self, mode: SaveMode, exit: Option<Exit>) {
        let is_student = self.lesson.as_ref().is_some_and(|lesson| lesson.answers.file().is_some());
        let file_jobs = self.drafts.unsaved().filter_map(|draft| {
            let mode = if is_student && !draft.has_a_copy() { SaveMode::Copy } else { mode };
            draft.save(mode, &self.setup.folder)
        });
        file_jobs.for_each(|file_job| self.file_jobs.push(file_job));
        self.exit = exit;
    }

    /// Answers that could not be saved are tried again first.
    pub(super) fn ask_to_leave(&mut self, exit: Exit) {
        match self.lesson.as_mut().is_some_and(|lesson| lesson.answers.retry()) {
            true => self.exit_after_retry = Some(exit),
            false => self.confirm_leaving(exit),
        }
    }

    fn confirm_leaving(&mut self, exit: Exit) {
        let has_typing = self.lesson.as_ref().is_some_and(|lesson| lesson.page_with_typing().is_some());
        let loses_answers = self.lesson.as_ref().is_some_and(|lesson| lesson.answers.has_failed_to_save());
        match exit {
            // A second quit leaves at once, without waiting for files that are still being written.
            Exit::Quit if self.exit.is_some() => self.effect = Some(Effect::Quit),
            _ if has_typing => self.overlay = Some(Box::new(Confirmation::of_typed_answers(exit))),
            _ if loses_answers => self.overlay = Some(Box::new(Confirmation::of_lost_answers(exit))),
            _ if self.drafts.unsaved().next().is_some() => {
                self.overlay = Some(Box::new(Confirmation::of_leaving(exit)));
            }
            _ => self.exit = Some(exit),
        }
    }

    /// Quits when the user cannot be asked, as after a hang-up. Edits go to a copy, so that they are not
    /// lost and the original is not changed without consent.
    pub(super) fn rescue_and_quit(&mut self) {
        if !matches!(self.exit, Some(Exit::Quit)) {
            self.save_and_leave(SaveMode::Copy, None);
        }
        self.effect = Some(Effect::Quit);
    }

    /// Writes what has been asked for and not begun, since nothing will refresh again.
    pub(in crate::tui) fn finish_saving(&mut self) {
        if let Some(lesson) = &mut self.lesson {
            lesson.answers.retry();
            Jobs::run_inline(|jobs| drop(lesson.refresh(None, false, jobs)));
        }
        Jobs::run_inline(|jobs| self.refresh_file_jobs(jobs));
    }

    /// The frame as a picture, and the run as a table.
    pub(super) fn export(&mut self, paper: Paper) {
        let stem = format!(
            "{}-t{}",
            self.screen.simulation.scenario().source.stem(),
            self.view().reached(&self.screen)
        );
        let (stem, picture) = (self.setup.folder.join(stem), to_svg(&self.frame().0, paper));
        self.file_jobs
            .push(FileJob::new_file(&stem, "svg", 0.0, move |out| out.write_all(picture.as_bytes())));
        if let Some(record) = self.view().record(&self.context(&Default::default())) {
            let cost = 500.0 * self.view().reached(&self.screen) as Cost;
            self.file_jobs.push(FileJob::new_file(&stem, "csv", cost, |out| {
                write!(out, "{BYTE_ORDER_MARK}").and_then(|()| record(out))
            }));
        }
    }

    pub(super) fn refresh_file_jobs(&mut self, jobs: &mut Jobs) {
        if let Some(exit) = self
            .exit_after_retry
            .take_if(|_| !self.lesson.as_ref().is_some_and(|lesson| lesson.answers.is_busy()))
        {
            self.confirm_leaving(exit);
        }
        let mut written = Vec::new();
        for result in self.file_jobs.refresh(jobs) {
            match result {
                Ok(FileOutcome::Wrote(file)) => written.push(file),
                Ok(FileOutcome::Saved { setting, file, document }) => {
                    self.drafts.mark_saved(&setting, &file, document);
                    self.reload_error = None;
                    written.push(file);
                }
                Ok(FileOutcome::SavedAs { setting, file, replaced, document }) => {
                    self.drafts.mark_saved_as(&setting, &file, replaced, document);
                    self.overlay = self.overlay.take().or(self.under_prompt.take());
                    self.reload_error = None;
                    written.push(file);
                }
                Ok(FileOutcome::Refused { name, problem }) => {
                    self.overlay = Some(Box::new(Prompt::for_file(&name, Some(problem), self.exit.take())))
                }
                Ok(FileOutcome::Conflict) => {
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
            let words = self.setup.display.language;
            let offer =
                names.iter().any(|name| name.ends_with("-edited.toml")).then(|| words.offer_save_as());
            self.message = Some(words.saved(&names.join(", ")) + &offer.unwrap_or_default());
        }
        match self.exit.take_if(|_| self.file_jobs.are_done()) {
            Some(Exit::Quit) => self.effect = Some(Effect::Quit),
            Some(Exit::Open(mut opening)) => {
                opening.options.fresh_seed = self.fresh_seed();
                self.changes.push(Change::Open(opening));
            }
            None => {}
        }
    }
}
