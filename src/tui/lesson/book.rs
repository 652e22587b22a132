//! A student's answers, kept in step with their file.

use std::path::PathBuf;

use crate::formats::{Answer, Problem, Result, record_answers};
use crate::scenario::Lab;
use crate::sim::{Jobs, Pending};

pub struct Book {
    lab: String,
    /// The student's name, and their file.
    owner: Option<(String, PathBuf)>,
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
            lab: lab.source.stem(),
            owner: None,
            kept,
            unkept,
            is_due: false,
            writing: None,
            problem: None,
        }
    }

    /// `LAB-NAME.csv`, without the characters that some system refuses in a file's name.
    pub fn file_name(&self, student: &str) -> String {
        let is_refused = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        let student: String = student.replace(is_refused, "_").chars().take(50).collect();
        format!("{}-{student}.csv", self.lab)
    }

    pub fn keep_in(&mut self, student: String, file: PathBuf) {
        // Another file lacks what the last one holds.
        if self.file().is_some_and(|old| *old != file) {
            self.unkept.splice(..0, self.kept.drain(..).filter(|answer| answer.lab == self.lab));
        }
        (self.owner, self.is_due) = (Some((student, file)), true);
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
        let question = lab.pages[page].question();
        let is_unique = || lab.pages.iter().filter(|other| other.question() == question).count() == 1;
        self.kept.iter().chain(&self.unkept).find(|answer| {
            answer.lab == self.lab
                && answer.question.split_whitespace().eq(question.split_whitespace())
                && (answer.page == page + 1 || is_unique())
        })
    }

    pub fn add(&mut self, lab: &Lab, page: usize, answer: String, is_correct: Option<bool>) {
        let (student, question) = (String::new(), lab.pages[page].question().to_owned());
        self.unkept.push(Answer {
            student,
            lab: self.lab.clone(),
            page: page + 1,
            question,
            answer,
            is_correct,
        });
        self.is_due = true;
    }

    /// Writes what is due. Gives `true` when the file turns out to hold answers that were not known.
    pub fn refresh(&mut self, jobs: &mut Jobs) -> bool {
        let mut has_news = false;
        if let Some((count, result)) =
            self.writing.as_ref().and_then(|(count, job)| Some((*count, job.take()?)))
        {
            self.writing = None;
            self.problem = result.as_ref().err().cloned();
            if let Ok(answers) = result {
                has_news = self.kept.is_empty() && count == 0 && !answers.is_empty();
                self.kept = answers;
                self.unkept.drain(..count);
            }
        }
        if let Some((student, file)) = self.owner.clone().filter(|_| self.is_due && self.writing.is_none()) {
            let signed = |answer: &Answer| Answer { student: student.clone(), ..answer.clone() };
            let new: Vec<_> = self.unkept.iter().map(signed).collect();
            // As a quick job it is on disk before the next key is read.
            self.writing = Some((new.len(), jobs.start(0.0, move |_| record_answers(&file, &new))));
            self.is_due = false;
        }
        has_news
    }
}
