//! Marking answers again from a lab's file, so that what a student's file says of them does not count.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::files::AnswerFile;
use crate::cli::source::load_quietly;
use crate::formats::{Answer, composed};
use crate::problem::{Problem, Result};
use crate::progress::Progress;
use crate::scenario::{Lab, Options, Task};
use crate::words::numbers::typed_number;

/// Names, each with the text of its value.
type Numbers = Vec<(String, String)>;

pub struct Marker {
    /// What the files of answers call the lab.
    pub name: String,
    pub lab: Arc<Lab>,
    by_student: HashMap<String, Arc<Lab>>,
    /// By the student's numbers and the page. Most of a class share a few.
    expected: HashMap<(Numbers, usize), Option<f64>>,
}

impl Marker {
    pub fn open(path: &Path) -> Result<Self> {
        let lab = load_quietly::<f64>(path, Options::default())?.lab;
        let lab = lab.ok_or_else(|| Problem::new("this has no [[lesson]] pages").in_file(path.display()))?;
        Ok(Self {
            name: composed(&lab.source.stem()),
            lab,
            by_student: HashMap::new(),
            expected: HashMap::new(),
        })
    }

    /// Gives `false` for an attempt past those that its page allows.
    fn mark(
        &mut self,
        answer: &mut Answer,
        notes: &mut BTreeSet<String>,
        progress: &Progress,
    ) -> Result<bool> {
        let (name, claimed) = (self.name.clone(), answer.is_correct);
        answer.total = Some(self.lab.total());
        let Some(place) = self.lab.page_asking(&answer.question, answer.page) else {
            notes.insert(format!("{name} does not ask `{}`, so it earns no points", answer.question));
            (answer.is_correct, answer.worth) = (None, Some(0.0));
            return Ok(true);
        };
        let lab = self.lab_of(&answer.student)?;
        let (page, number) = (&lab.pages[place], place + 1);
        answer.is_correct = match &page.task {
            Task::Choose { right, .. } => right.map(|right| page.choice(&answer.answer) == Some(right)),
            Task::Read | Task::Write => None,
            Task::Number { tolerance, .. } if !lab.is_built_by_student(place) => {
                let (expected, given) = (self.expected(&lab, place, progress)?, typed_number(&answer.answer));
                expected.map(|expected| given.is_some_and(|given| given.is_right(expected, *tolerance)))
            }
            Task::Number { .. } | Task::Build { .. } => {
                let reason = "is about a model that the student built, so the mark in their file stands";
                notes.insert(format!("page {number} of {name} {reason}"));
                claimed.or(Some(false))
            }
        };
        if claimed != answer.is_correct && answer.attempt <= page.attempts {
            let [was, is] = [claimed, answer.is_correct].map(|mark| match mark {
                Some(true) => "right",
                Some(false) => "wrong",
                None => "unmarked",
            });
            let Answer { student, answer, .. } = &answer;
            notes.insert(format!(
                "`{student}`, page {number} of {name}: `{answer}` is {is}, and their file says {was}"
            ));
        }
        (answer.page, answer.worth) = (number, Some(page.points));
        Ok(answer.attempt <= page.attempts)
    }

    fn lab_of(&mut self, student: &str) -> Result<Arc<Lab>> {
        if !self.by_student.contains_key(student) {
            self.by_student.insert(student.to_owned(), self.lab.for_student(student)?);
        }
        Ok(self.by_student[student].clone())
    }

    fn expected(&mut self, lab: &Lab, page: usize, progress: &Progress) -> Result<Option<f64>> {
        let key = (lab.numbers().to_vec(), page);
        if !self.expected.contains_key(&key) {
            self.expected.insert(key.clone(), lab.answer_at(page, progress)?);
        }
        Ok(self.expected[&key])
    }
}

/// Leaves only the answers to the `markers`' labs, each with its lab's mark, and gives the notes on that.
pub fn mark_again(
    files: &mut [AnswerFile],
    markers: &mut [Marker],
    progress: &Progress,
) -> Result<Vec<String>> {
    let answered: BTreeSet<&str> =
        files.iter().flat_map(|file| &file.answers).map(|answer| &*answer.lab).collect();
    if let Some(Marker { name, .. }) = markers.iter().find(|marker| !answered.contains(&*marker.name)) {
        let names = Vec::from_iter(answered).join(", ");
        return Err(Problem::new(format!("none of the answers are to `{name}`"))
            .help(format!("a lab's file must have the name that it was handed out with: {names}")));
    }
    let mut notes = BTreeSet::new();
    for AnswerFile { answers, origin } in files {
        for mut answer in std::mem::take(answers) {
            let Some(marker) = markers.iter_mut().find(|marker| marker.name == answer.lab) else {
                notes.insert(format!(
                    "the answers to {} are left out, since no --lab gives its file",
                    answer.lab
                ));
                continue;
            };
            if marker.mark(&mut answer, &mut notes, progress)? {
                answers.push(answer);
            } else {
                notes.insert(format!(
                    "{origin}: page {} has more attempts than it allows, and those are left out",
                    answer.page
                ));
            }
        }
    }
    Ok(notes.into_iter().collect())
}
