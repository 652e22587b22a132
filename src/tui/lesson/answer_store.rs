//! A student's answers, kept in step with their file.

use std::path::{Path, PathBuf};

use crate::formats::{Answer, composed, find_answer_file, record_answers};
use crate::problem::{Problem, Result};
use crate::scenario::Lab;
use crate::sim::{Jobs, Pending};

pub struct AnswerStore {
    lab: String,
    /// The student's name, and their file.
    owner: Option<(String, PathBuf)>,
    /// A name that was typed, until its file is known.
    looking_up: Option<(String, Pending<(PathBuf, usize)>)>,
    /// A name that is yet to be looked up, and what its file is named after.
    to_look_up: Option<(String, PathBuf)>,
    /// A name and its file, which has answers already. They may be someone else's.
    offered: Option<(String, PathBuf)>,
    /// What the file held when it was last read.
    saved: Vec<Answer>,
    unsaved: Vec<Answer>,
    needs_writing: bool,
    /// The write in progress, with the number of unsaved answers that it adds.
    writing: Option<(usize, Pending<Result<Vec<Answer>>>)>,
    problem: Option<Problem>,
}

impl AnswerStore {
    pub fn new(lab: &Lab) -> Self {
        let (saved, unsaved) = Default::default();
        Self {
            lab: composed(&lab.source.stem()),
            owner: None,
            looking_up: None,
            to_look_up: None,
            offered: None,
            saved,
            unsaved,
            needs_writing: false,
            writing: None,
            problem: None,
        }
    }

    /// Looks for `LAB-NAME.csv`, without the characters that some system refuses in a file's name.
    pub fn enrol(&mut self, student: &str, folder: &Path) {
        let is_refused = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        let name: String = composed(student).replace(is_refused, "_").chars().take(50).collect();
        self.to_look_up = Some((composed(student), folder.join(format!("{}-{name}", self.lab))));
    }

    /// Takes the file that exists for the name as the student's own, or does not.
    pub fn resume(&mut self, is_theirs: bool) {
        if let Some((student, file)) = self.offered.take().filter(|_| is_theirs) {
            self.save_in(student, file);
        }
    }

    pub fn save_in(&mut self, student: String, file: PathBuf) {
        // On a change of file, the answers saved in the old one must be written to the new one too.
        if self.file().is_some_and(|old| *old != file) {
            self.unsaved.splice(..0, self.saved.drain(..).filter(|answer| answer.lab == self.lab));
        }
        (self.owner, self.needs_writing) = (Some((composed(&student), file)), true);
    }

    /// Tries again to write what could not be written. Says whether there was any.
    pub fn retry(&mut self) -> bool {
        self.needs_writing |= self.has_failed_to_save();
        self.has_failed_to_save()
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some() || (self.needs_writing && self.owner.is_some())
    }

    pub fn file(&self) -> Option<&PathBuf> {
        self.owner.as_ref().map(|(_, file)| file)
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    pub fn has_failed_to_save(&self) -> bool {
        self.problem.is_some() && !self.unsaved.is_empty()
    }

    pub fn student(&self) -> &str {
        self.owner.as_ref().map_or("", |(student, _)| student)
    }

    /// Every attempt at a page, the first one first.
    pub fn attempts(&self, lab: &Lab, page: usize) -> Vec<&Answer> {
        let question = composed(lab.pages[page].question());
        let is_to_it = |answer: &&Answer| {
            answer.lab == self.lab
                && answer.question.split_whitespace().eq(question.split_whitespace())
                && lab.page_asking(&answer.question, answer.page) == Some(page)
        };
        self.saved.iter().chain(&self.unsaved).filter(is_to_it).collect()
    }

    /// The answer that has closed a page: one that is not wrong, or the last that the page allows.
    pub fn find(&self, lab: &Lab, page: usize) -> Option<&Answer> {
        let closes = |(number, answer): &(usize, &Answer)| {
            answer.is_correct != Some(false) || *number >= lab.pages[page].attempts
        };
        (1..).zip(self.attempts(lab, page)).find(closes).map(|(_, answer)| answer)
    }

    pub fn add(&mut self, lab: &Lab, page: usize, answer: String, is_correct: Option<bool>) {
        self.unsaved.push(Answer {
            student: String::new(),
            lab: self.lab.clone(),
            page: page + 1,
            question: composed(lab.pages[page].question()),
            answer: composed(&answer),
            is_correct,
            attempt: self.attempts(lab, page).len() + 1,
            worth: Some(lab.pages[page].points),
            total: Some(lab.total()),
            numbers: lab.numbers_text(),
        });
        self.needs_writing = true;
    }

    /// Drops the marked answers that were given for other numbers than the `lab`'s, before they are saved under
    /// a name that has these. Says whether there were any.
    pub fn drop_other_numbers(&mut self, lab: &Lab) -> bool {
        let (count, numbers) = (self.unsaved.len(), lab.numbers_text());
        self.unsaved.retain(|answer| answer.is_correct.is_none() || answer.numbers == numbers);
        self.unsaved.len() < count
    }

    /// Says what the files have turned out to hold, and writes what is due once the lab has been
    /// `drawn_for` this student, since some answers may be for other numbers.
    pub fn refresh(&mut self, drawn_for: Option<&str>, jobs: &mut Jobs) -> Option<AnswerFileEvent> {
        let found = self.look_up(jobs).or_else(|| self.finish_writing());
        let is_due = self.needs_writing && self.writing.is_none();
        let is_theirs = drawn_for == Some(self.student());
        if let Some((student, file)) = self.owner.clone().filter(|_| is_due && is_theirs) {
            // Those that were written before go too, since the file may have been moved away meanwhile.
            let signed = |answer: &Answer| Answer { student: student.clone(), ..answer.clone() };
            let all: Vec<_> = self.saved.iter().cloned().chain(self.unsaved.iter().map(signed)).collect();
            // As a quick job it is on disk before the next key is read.
            self.writing = Some((self.unsaved.len(), jobs.start(0.0, move |_| record_answers(&file, &all))));
            self.needs_writing = false;
        }
        found
    }

    fn look_up(&mut self, jobs: &mut Jobs) -> Option<AnswerFileEvent> {
        if let Some((student, stem)) = self.to_look_up.take() {
            self.looking_up =
                Some((student.clone(), jobs.start(0.0, move |_| find_answer_file(&stem, &student))));
        }
        let (file, answers) = self.looking_up.as_ref()?.1.take()?;
        let student = self.looking_up.take()?.0;
        if answers == 0 || self.file() == Some(&file) {
            self.save_in(student, file);
            return None;
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.offered = Some((student, file));
        Some(AnswerFileEvent::File { name, answers })
    }

    fn finish_writing(&mut self) -> Option<AnswerFileEvent> {
        let (count, result) = self.writing.as_ref().and_then(|(count, job)| Some((*count, job.take()?)))?;
        (self.writing, self.problem) = (None, result.as_ref().err().cloned());
        let was_empty = std::mem::replace(&mut self.saved, result.ok()?).is_empty();
        self.unsaved.drain(..count);
        (was_empty && count == 0 && !self.saved.is_empty()).then_some(AnswerFileEvent::Answers)
    }
}

pub enum AnswerFileEvent {
    /// The name that was typed has a file already, with so many answers.
    File { name: String, answers: usize },
    /// The student's own file has answers that were not known.
    Answers,
}
