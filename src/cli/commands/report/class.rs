//! Who answered what, once copies and namesakes are told apart.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::files::AnswerFile;
use super::questions::Repeated;
use crate::formats::{Answer, student_key};

/// What tells one question from another.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub lab: String,
    pub words: String,
    /// Only for words that are asked on several pages.
    pub page: Option<usize>,
}

pub struct Class {
    /// By name.
    pub students: Vec<Student>,
    pub notes: Vec<String>,
}

pub struct Student {
    pub name: String,
    /// The answer that counts for each question: the first right one, or else the last.
    pub answers: BTreeMap<Key, Answer>,
    /// By question and attempt.
    attempts: BTreeMap<(Key, usize), Answer>,
    /// The first file that they appear in.
    origin: String,
}

impl Class {
    pub fn of(files: Vec<AnswerFile>, repeated: &Repeated) -> Self {
        let given: usize = files.iter().map(|file| file.answers.len()).sum();
        let (mut by_name, mut notes) = (BTreeMap::<_, Vec<Student>>::new(), Vec::new());
        for file in files {
            for student in students_on(file, repeated, &mut notes) {
                let namesakes = by_name.entry(student_key(&student.name)).or_default();
                match namesakes.iter_mut().find(|earlier| earlier.agrees_with(&student)) {
                    Some(earlier) => earlier.absorb(student, &mut notes),
                    None => namesakes.push(student),
                }
            }
        }
        for namesakes in by_name.values_mut().filter(|namesakes| namesakes.len() > 1) {
            tell_apart(namesakes, &mut notes);
        }
        let mut students: Vec<_> = by_name.into_values().flatten().collect();
        let repeats = given - students.iter().map(|student| student.attempts.len()).sum::<usize>();
        students.iter_mut().for_each(Student::choose_answers);
        if repeats > 0 {
            notes.push(format!(
                "a student's first answer to a question counts, so repeats were left out ({repeats} in all)"
            ));
        }
        Self { students, notes }
    }
}

fn students_on(
    AnswerFile { origin, answers }: AnswerFile,
    repeated: &Repeated,
    notes: &mut Vec<String>,
) -> Vec<Student> {
    let mut students = BTreeMap::new();
    for answer in answers {
        let student = students.entry(student_key(&answer.student)).or_insert_with(|| Student {
            name: answer.student.clone(),
            answers: BTreeMap::new(),
            attempts: BTreeMap::new(),
            origin: origin.clone(),
        });
        match student
            .attempts
            .entry((repeated.key(&answer.lab, &answer.question, answer.page), answer.attempt))
        {
            Entry::Vacant(place) => drop(place.insert(answer)),
            Entry::Occupied(first) if are_alike(first.get(), &answer) => {}
            Entry::Occupied(_) => notes.push(format!(
                "{origin}: `{}` answered page {} of {} again, and `{}` is left out",
                answer.student, answer.page, answer.lab, answer.answer
            )),
        }
    }
    students.into_values().collect()
}

fn are_alike(one: &Answer, other: &Answer) -> bool {
    (&one.answer, one.is_correct) == (&other.answer, other.is_correct)
}

/// Nothing says whether they are two people or one who began again, so the teacher sees both.
fn tell_apart(namesakes: &mut [Student], notes: &mut Vec<String>) {
    let origins: Vec<_> = namesakes.iter().map(|student| &student.origin[..]).collect();
    notes.push(format!(
        "`{}` has different answers in {}, so each counts as a student",
        namesakes[0].name,
        origins.join(" and ")
    ));
    for student in namesakes {
        student.name = format!("{} ({})", student.name, student.origin);
    }
}

impl Student {
    pub fn correct(&self) -> usize {
        self.answers.values().filter(|answer| answer.is_correct == Some(true)).count()
    }

    /// How many of their answers are either right or wrong.
    pub fn marked(&self) -> usize {
        self.answers.values().filter(|answer| answer.is_correct.is_some()).count()
    }

    fn choose_answers(&mut self) {
        for ((key, _), attempt) in &self.attempts {
            if self.answers.get(key).is_none_or(|earlier| earlier.is_correct == Some(false)) {
                self.answers.insert(key.clone(), attempt.clone());
            }
        }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        other
            .attempts
            .iter()
            .all(|(key, theirs)| self.attempts.get(key).is_none_or(|ours| are_alike(ours, theirs)))
    }

    /// Takes in another file of theirs: a copy, a later save, or another lab.
    fn absorb(&mut self, other: Self, notes: &mut Vec<String>) {
        let continues = |key: &(Key, usize)| {
            !self.attempts.contains_key(key) && self.attempts.keys().any(|(ours, _)| ours.lab == key.0.lab)
        };
        if other.attempts.keys().any(continues) {
            notes.push(format!(
                "{} adds to the answers of `{}` in {}, and they count as one student",
                other.origin, self.name, self.origin
            ));
        }
        self.attempts.extend(other.attempts);
    }
}
