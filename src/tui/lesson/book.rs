//! A student's answers, kept in step with their file.

use std::path::{Path, PathBuf};

use crate::formats::{Answer, composed, find_answer_file, record_answers};
use crate::problem::{Problem, Result};
use crate::scenario::Lab;
use crate::sim::{Jobs, Pending};

pub struct Book {
    lab: String,
    /// The student's name, and their file.
    owner: Option<(String, PathBuf)>,
    /// A name that was typed, until its file is known.
    claim: Option<(String, Pending<(PathBuf, usize)>)>,
    /// A name that is yet to be looked up, and what its file is named after.
    to_look_up: Option<(String, PathBuf)>,
    /// A name and its file, which has answers already. They may be someone else's.
    offered: Option<(String, PathBuf)>,
    /// What the file held when it was last read.
    kept: Vec<Answer>,
    unkept: Vec<Answer>,
    is_due: bool,
    /// With the number of answers that it adds.
    writing: Option<(usize, Pending<Result<Vec<Answer>>>)>,
    problem: Option<Problem>,
}

impl Book {
    pub fn new(lab: &Lab) -> Self {
        let (kept, unkept) = Default::default();
        Self {
            lab: composed(&lab.source.stem()),
            owner: None,
            claim: None,
            to_look_up: None,
            offered: None,
            kept,
            unkept,
            is_due: false,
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
            self.keep_in(student, file);
        }
    }

    pub fn keep_in(&mut self, student: String, file: PathBuf) {
        // Another file lacks what the last one holds.
        if self.file().is_some_and(|old| *old != file) {
            self.unkept.splice(..0, self.kept.drain(..).filter(|answer| answer.lab == self.lab));
        }
        (self.owner, self.is_due) = (Some((composed(&student), file)), true);
    }

    /// Tries again to write what could not be written. Says whether there was any.
    pub fn retry(&mut self) -> bool {
        self.is_due |= self.has_failed_to_keep();
        self.has_failed_to_keep()
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some() || (self.is_due && self.owner.is_some())
    }

    pub fn file(&self) -> Option<&PathBuf> {
        self.owner.as_ref().map(|(_, file)| file)
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    pub fn has_failed_to_keep(&self) -> bool {
        self.problem.is_some() && !self.unkept.is_empty()
    }

    /// The first answer to a page. It goes by the question, so that a teacher may add pages meanwhile;
    /// the page's number only tells apart questions that read alike.
    pub fn find(&self, lab: &Lab, page: usize) -> Option<&Answer> {
        let (written, question) = (lab.pages[page].question(), composed(lab.pages[page].question()));
        let is_unique = || lab.pages.iter().filter(|other| other.question() == written).count() == 1;
        self.kept.iter().chain(&self.unkept).find(|answer| {
            answer.lab == self.lab
                && answer.question.split_whitespace().eq(question.split_whitespace())
                && (answer.page == page + 1 || is_unique())
        })
    }

    pub fn add(&mut self, lab: &Lab, page: usize, answer: String, is_correct: Option<bool>) {
        let (student, question) = (String::new(), composed(lab.pages[page].question()));
        self.unkept.push(Answer {
            student,
            lab: self.lab.clone(),
            page: page + 1,
            question,
            answer: composed(&answer),
            is_correct,
        });
        self.is_due = true;
    }

    /// Writes what is due, and says what the files have turned out to hold.
    pub fn refresh(&mut self, jobs: &mut Jobs) -> Option<Found> {
        let found = self.look_up(jobs).or_else(|| self.finish_writing());
        if let Some((student, file)) = self.owner.clone().filter(|_| self.is_due && self.writing.is_none()) {
            // Those that were written before go too, since the file may have been moved away meanwhile.
            let signed = |answer: &Answer| Answer { student: student.clone(), ..answer.clone() };
            let all: Vec<_> = self.kept.iter().cloned().chain(self.unkept.iter().map(signed)).collect();
            // As a quick job it is on disk before the next key is read.
            self.writing = Some((self.unkept.len(), jobs.start(0.0, move |_| record_answers(&file, &all))));
            self.is_due = false;
        }
        found
    }

    fn look_up(&mut self, jobs: &mut Jobs) -> Option<Found> {
        if let Some((student, stem)) = self.to_look_up.take() {
            self.claim = Some((student.clone(), jobs.start(0.0, move |_| find_answer_file(&stem, &student))));
        }
        let (file, answers) = self.claim.as_ref()?.1.take()?;
        let student = self.claim.take()?.0;
        if answers == 0 || self.file() == Some(&file) {
            self.keep_in(student, file);
            return None;
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.offered = Some((student, file));
        Some(Found::File { name, answers })
    }

    fn finish_writing(&mut self) -> Option<Found> {
        let (count, result) = self.writing.as_ref().and_then(|(count, job)| Some((*count, job.take()?)))?;
        (self.writing, self.problem) = (None, result.as_ref().err().cloned());
        let was_empty = std::mem::replace(&mut self.kept, result.ok()?).is_empty();
        self.unkept.drain(..count);
        (was_empty && count == 0 && !self.kept.is_empty()).then_some(Found::Answers)
    }
}

pub enum Found {
    /// The name that was typed has a file already, with so many answers.
    File { name: String, answers: usize },
    /// The student's own file has answers that were not known.
    Answers,
}
