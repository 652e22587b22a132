//! Who answered what, once copies and namesakes are told apart.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::files::AnswerFile;
use crate::formats::Answer;

/// The lab, the page and the question's text, since a teacher may change a page between classes.
type Key = (String, usize, String);

pub struct Class {
    /// By name.
    pub students: Vec<Student>,
    pub notes: Vec<String>,
}

pub struct Student {
    pub name: String,
    /// Their first answer to each question.
    pub answers: BTreeMap<Key, Answer>,
    /// The first file that they appear in.
    origin: String,
}

pub struct Question<'a> {
    pub lab: &'a str,
    pub page: usize,
    pub text: &'a str,
    /// The commonest first.
    pub tallies: Vec<Tally<'a>>,
}

#[derive(Default)]
pub struct Tally<'a> {
    pub answer: &'a str,
    pub count: usize,
    pub correct: usize,
    is_marked: bool,
}

impl Class {
    pub fn of(files: Vec<AnswerFile>) -> Self {
        let given: usize = files.iter().map(|file| file.answers.len()).sum();
        let (mut by_name, mut notes) = (BTreeMap::<_, Vec<Student>>::new(), Vec::new());
        for file in files {
            for student in students_on(file, &mut notes) {
                let namesakes =
                    by_name.entry((student.name.to_lowercase(), student.name.clone())).or_default();
                match namesakes.iter_mut().find(|earlier| earlier.agrees_with(&student)) {
                    Some(earlier) => earlier.absorb(student, &mut notes),
                    None => namesakes.push(student),
                }
            }
        }
        for namesakes in by_name.values_mut().filter(|namesakes| namesakes.len() > 1) {
            tell_apart(namesakes, &mut notes);
        }
        let students: Vec<_> = by_name.into_values().flatten().collect();
        let repeats = given - students.iter().map(|student| student.answers.len()).sum::<usize>();
        if repeats > 0 {
            notes.push(format!(
                "a student's first answer to a question counts, so repeats were left out ({repeats} in all)"
            ));
        }
        Self { students, notes }
    }

    /// By lab and page.
    pub fn questions(&self) -> Vec<Question<'_>> {
        let mut questions = BTreeMap::<&Key, BTreeMap<&str, Tally>>::new();
        for (key, Answer { answer, is_correct, .. }) in
            self.students.iter().flat_map(|student| &student.answers)
        {
            let tally = questions.entry(key).or_default().entry(answer).or_default();
            tally.answer = answer;
            tally.count += 1;
            tally.correct += usize::from(*is_correct == Some(true));
            tally.is_marked |= is_correct.is_some();
        }
        let questions = questions.into_iter().map(|((lab, page, text), tallies)| {
            let mut tallies: Vec<_> = tallies.into_values().collect();
            tallies.sort_by_key(|tally| Reverse(tally.count));
            Question { lab, page: *page, text, tallies }
        });
        questions.collect()
    }
}

fn students_on(AnswerFile { origin, answers }: AnswerFile, notes: &mut Vec<String>) -> Vec<Student> {
    let mut students = BTreeMap::new();
    for answer in answers {
        let Answer { student: name, lab, page, question, .. } = answer.clone();
        let student = students.entry(name).or_insert_with_key(|name: &String| Student {
            name: name.clone(),
            answers: BTreeMap::new(),
            origin: origin.clone(),
        });
        match student.answers.entry((lab, page, question)) {
            Entry::Vacant(place) => drop(place.insert(answer)),
            Entry::Occupied(first) if *first.get() == answer => {}
            Entry::Occupied(_) => notes.push(format!(
                "{origin}: `{}` answered page {page} of {} again, and `{}` is left out",
                answer.student, answer.lab, answer.answer
            )),
        }
    }
    students.into_values().collect()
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

    pub fn answer_to(&self, question: &Question) -> Option<&str> {
        let key = (question.lab.to_owned(), question.page, question.text.to_owned());
        self.answers.get(&key).map(|answer| &answer.answer[..])
    }

    fn agrees_with(&self, other: &Self) -> bool {
        other.answers.iter().all(|(key, theirs)| self.answers.get(key).is_none_or(|ours| ours == theirs))
    }

    /// Takes in another file of theirs: a copy, a later save, or another lab.
    fn absorb(&mut self, other: Self, notes: &mut Vec<String>) {
        let continues =
            |key: &Key| !self.answers.contains_key(key) && self.answers.keys().any(|(lab, ..)| *lab == key.0);
        if other.answers.keys().any(continues) {
            notes.push(format!(
                "{} adds to the answers of `{}` in {}, and they count as one student",
                other.origin, self.name, self.origin
            ));
        }
        self.answers.extend(other.answers);
    }
}

impl Question<'_> {
    pub fn answered(&self) -> usize {
        self.tallies.iter().map(|tally| tally.count).sum()
    }

    pub fn correct(&self) -> usize {
        self.tallies.iter().map(|tally| tally.correct).sum()
    }

    /// A poll or a written answer is neither right nor wrong.
    pub fn is_marked(&self) -> bool {
        self.tallies.iter().any(|tally| tally.is_marked)
    }
}
