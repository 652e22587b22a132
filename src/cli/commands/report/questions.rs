//! The questions that a class was asked, and what each is worth.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::class::{Key, Student};
use super::files::AnswerFile;
use super::marking::Marker;
use crate::formats::{Answer, composed};
use crate::scenario::Task;

/// A question is known by its lab and its words, so that it may move. These are the words that one lab asks on
/// several pages, where the page tells them apart.
pub struct Repeated(BTreeSet<(String, String)>);

fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Repeated {
    pub fn among(files: &[AnswerFile], markers: &[Marker]) -> Self {
        let mut pages = BTreeMap::<_, BTreeSet<usize>>::new();
        for AnswerFile { origin, answers } in files {
            for Answer { student, lab, page, question, .. } in answers {
                pages
                    .entry(((lab.clone(), spaced(question)), Some((origin, student))))
                    .or_default()
                    .insert(*page);
            }
        }
        for Question { lab, page, text, .. } in markers.iter().flat_map(asked_by) {
            pages.entry(((lab.to_owned(), spaced(&text)), None)).or_default().insert(page);
        }
        Self(pages.into_iter().filter(|(_, pages)| pages.len() > 1).map(|((words, _), _)| words).collect())
    }

    pub fn key(&self, lab: &str, text: &str, page: usize) -> Key {
        let words = (lab.to_owned(), spaced(text));
        Key { page: self.0.contains(&words).then_some(page), lab: words.0, words: words.1 }
    }
}

#[derive(Default)]
pub struct Question<'a> {
    pub key: Key,
    pub lab: &'a str,
    /// The last of the pages that it has been on.
    pub page: usize,
    pub text: String,
    pub points: f64,
    /// What each student's file says that it is worth.
    worths: Vec<f64>,
    /// A poll or a written answer is neither right nor wrong.
    pub is_marked: bool,
    /// The commonest first.
    pub tallies: Vec<Tally<'a>>,
}

pub struct Tally<'a> {
    pub answer: &'a str,
    pub count: usize,
    pub correct: usize,
}

fn asked_by(Marker { name, lab, .. }: &Marker) -> impl Iterator<Item = Question<'_>> {
    let tasks = (1..).zip(&lab.pages).filter(|(_, page)| !matches!(page.task, Task::Read));
    tasks.map(move |(number, page)| Question {
        lab: name,
        page: number,
        text: composed(page.question()),
        points: page.points,
        is_marked: page.is_marked(),
        ..Question::default()
    })
}

/// Those that were answered, and those that the `markers`' labs ask, by lab and page.
pub fn of<'a>(students: &'a [Student], markers: &'a [Marker], repeated: &Repeated) -> Vec<Question<'a>> {
    let keyed =
        |question: Question<'a>| (repeated.key(question.lab, &question.text, question.page), question);
    let mut questions: BTreeMap<Key, Question> = markers.iter().flat_map(asked_by).map(keyed).collect();
    for (key, answer) in students.iter().flat_map(|student| &student.answers) {
        questions.entry(key.clone()).or_default().count(answer);
    }
    let mut questions: Vec<_> =
        questions.into_iter().map(|(key, question)| Question { key, ..question }).collect();
    for question in &mut questions {
        question.points = usual(&mut question.worths).unwrap_or(question.points);
        question.tallies.sort_by_key(|tally| (Reverse(tally.count), tally.answer));
    }
    questions.sort_by_key(|question| (question.lab, question.page));
    questions
}

/// The points of all the labs. A file has its lab's total, which counts the questions that nobody answered.
pub fn total(students: &[Student], questions: &[Question]) -> f64 {
    let of_lab = |questions: &[Question]| {
        let written = |student: &Student| {
            student
                .answers
                .values()
                .filter(|answer| answer.lab == questions[0].lab)
                .find_map(|answer| answer.total)
        };
        let sum: f64 = questions.iter().map(|question| question.points).sum();
        usual(&mut Vec::from_iter(students.iter().filter_map(written))).map_or(sum, |total| total.max(sum))
    };
    questions.chunk_by(|a, b| a.lab == b.lab).map(of_lab).sum()
}

/// The median, so that one student's file cannot change the marks of the rest.
fn usual(claims: &mut [f64]) -> Option<f64> {
    claims.sort_by(f64::total_cmp);
    claims.get(claims.len().checked_sub(1)? / 2).copied()
}

impl<'a> Question<'a> {
    /// A note, if the files disagree on what it is worth.
    pub fn dispute(&self) -> Option<String> {
        let Self { lab, page, points, .. } = self;
        self.worths.iter().any(|worth| worth != points).then(|| {
            format!("the files disagree on the points for page {page} of {lab}, so it has {points}: --lab settles it")
        })
    }

    fn count(&mut self, answer: &'a Answer) {
        (self.lab, self.page, self.text) = (&answer.lab, self.page.max(answer.page), answer.question.clone());
        self.worths.push(answer.worth.unwrap_or(answer.is_correct.is_some().into()));
        self.is_marked |= answer.is_correct.is_some();
        let correct = usize::from(answer.is_correct == Some(true));
        match self.tallies.iter_mut().find(|tally| tally.answer == answer.answer) {
            Some(tally) => (tally.count, tally.correct) = (tally.count + 1, tally.correct + correct),
            None => self.tallies.push(Tally { answer: &answer.answer, count: 1, correct }),
        }
    }

    pub fn title(&self) -> String {
        format!("{}, page {}: {}", self.lab, self.page, self.text)
    }

    pub fn answered(&self) -> usize {
        self.tallies.iter().map(|tally| tally.count).sum()
    }

    pub fn correct(&self) -> usize {
        self.tallies.iter().map(|tally| tally.correct).sum()
    }

    /// Whether a student earns its points. `None` if they have not answered it.
    pub fn is_earned_by(&self, student: &Student) -> Option<bool> {
        Some(student.answers.get(&self.key)?.is_correct.unwrap_or(!self.is_marked))
    }
}

/// The points that a student has earned.
pub fn score(student: &Student, questions: &[Question]) -> f64 {
    let earned = questions.iter().filter(|question| question.is_earned_by(student) == Some(true));
    earned.fold(0.0, |sum, question| sum + question.points)
}
