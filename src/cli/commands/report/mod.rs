//! `walklab report`: a class's answers, by question and by student.

mod class;
mod files;
mod marking;
mod questions;

use std::path::PathBuf;

use self::class::{Class, Student};
use self::marking::{Marker, mark_again};
use self::questions::{Question, Repeated, score};
use crate::cli::Outcome;
use crate::cli::output::{Format, Printer, Table, note};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::problem::Result;

#[derive(clap::Args)]
pub struct Report {
    /// Students' files of answers, or folders of them
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// Mark the answers again from this lab, whatever the students' files say; repeat it for more labs
    #[arg(long, value_name = "LAB")]
    lab: Vec<PathBuf>,
    /// Sum up in only one way
    #[arg(long)]
    by: Option<Summary>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Summary {
    /// How many gave each answer
    Question,
    /// Each student's totals, and in CSV their answers
    Student,
    /// For a gradebook: each student's score, and 1 or 0 for each question
    Grade,
}

/// A class's results.
#[derive(Clone, Copy)]
struct Results<'a> {
    students: &'a [Student],
    questions: &'a [Question<'a>],
    total: f64,
}

impl Report {
    pub fn run(self, printer: &Printer) -> Outcome {
        let mut files = files::read(&self.answers)?;
        let mut markers = self.lab.iter().map(|lab| Marker::open(lab)).collect::<Result<Vec<_>>>()?;
        if !markers.is_empty() {
            let notes = with_progress("marking", |progress| mark_again(&mut files, &mut markers, progress))?;
            notes.iter().for_each(|remark| note(remark));
        }
        let repeated = Repeated::among(&files, &markers);
        let Class { students, notes } = &Class::of(files, &repeated);
        notes.iter().for_each(|remark| note(remark));
        let questions = &questions::of(students, &markers, &repeated)[..];
        questions.iter().filter_map(questions::Question::dispute).for_each(|remark| note(&remark));
        let results = Results { students, questions, total: questions::total(students, questions) };
        let tables = || match (printer.format, self.by) {
            (_, Some(Summary::Grade)) => vec![results.grades(printer.format)],
            (Format::Csv, Some(Summary::Student)) => vec![results.answers()],
            (Format::Csv, Some(Summary::Question)) => vec![every_answer(questions)],
            (Format::Csv, None) => vec![every_answer(questions), results.answers()],
            (_, Some(Summary::Student)) => vec![results.totals()],
            (_, by) => questions.iter().map(tally).chain(by.is_none().then(|| results.totals())).collect(),
        };
        let json = || {
            object! {
                "questions" => Value::list(questions.iter().map(question_json)),
                "students" => Value::list(students.iter().map(move |student| results.student_json(student))),
            }
        };
        printer.print(json, tables)
    }
}

fn question_json<'a>(question: &'a Question) -> Value<'a> {
    object! {
        "lab" => question.lab,
        "page" => question.page,
        "question" => &*question.text,
        "points" => points(question.points),
        "answered" => question.answered(),
        "correct" => question.correct(),
        "marked" => question.is_marked,
        "answers" => Value::object(question.tallies.iter().map(|tally| (tally.answer, tally.count))),
    }
}

/// Whole points have no decimal point, and sums of tenths have no rounding error.
fn points<'a>(value: f64) -> Value<'a> {
    let rounded = (value * 1e6).round() / 1e6;
    if rounded.fract() == 0.0 && rounded < 1e15 {
        Value::Count(rounded as u64)
    } else {
        Value::Float(rounded)
    }
}

/// One question's answers. They come last in a row, where a long one has room.
fn tally<'a>(question: &'a Question) -> Table<'a> {
    let (tallies, caption) =
        (question.tallies.iter(), format!("{}\n{} answered", question.title(), question.answered()));
    if !question.is_marked {
        return Table::new(
            &["questions"],
            ["count", "answer"],
            tallies.map(|tally| row![tally.count, tally.answer]),
        )
        .caption(caption);
    }
    let rows = tallies.map(|tally| row![tally.count, tally.correct, tally.answer]);
    Table::new(&["questions"], ["count", "correct", "answer"], rows)
        .caption(format!("{caption}, {} correct", question.correct()))
}

fn every_answer<'a>(questions: &'a [Question]) -> Table<'a> {
    let rows = questions.iter().flat_map(|question| {
        let (answered, correct) = (question.answered(), question.is_marked.then(|| question.correct()));
        question.tallies.iter().map(move |tally| {
            row![question.lab, question.page, &*question.text, answered, correct, tally.answer, tally.count]
        })
    });
    Table::new(&["questions"], ["lab", "page", "question", "answered", "correct", "answer", "count"], rows)
}

const TOTALS: [&str; 6] = ["name", "answered", "correct", "marked", "score", "total"];

impl<'a> Results<'a> {
    fn score(self, student: &Student) -> Vec<Value<'a>> {
        row![points(score(student, self.questions)), points(self.total)]
    }

    fn student_json(self, student: &'a Student) -> Value<'a> {
        let answers = self.questions.iter().filter_map(|question| {
            let answer = student.answers.get(&question.key)?;
            Some(object! {
                "lab" => question.lab,
                "page" => question.page,
                "answer" => &*answer.answer,
                "correct" => answer.is_correct,
                "attempts" => answer.attempt,
                "numbers" => &*answer.numbers,
            })
        });
        Value::object(
            TOTALS.into_iter().zip(self.student_totals(student)).chain([("answers", Value::list(answers))]),
        )
    }

    fn student_totals(self, student: &'a Student) -> impl Iterator<Item = Value<'a>> {
        let counts = row![&*student.name, student.answers.len(), student.correct(), student.marked()];
        counts.into_iter().chain(self.score(student))
    }

    fn totals(self) -> Table<'a> {
        Table::new(
            &["students"],
            TOTALS,
            self.students.iter().map(move |each| self.student_totals(each).collect()),
        )
    }

    /// Each student's totals, and then their answer to each question.
    fn answers(self) -> Table<'a> {
        let rows = self.students.iter().map(move |student| {
            let answer =
                |question: &Question| student.answers.get(&question.key).map(|given| &*given.answer).into();
            self.student_totals(student).chain(self.questions.iter().map(answer)).collect()
        });
        let titles = self.questions.iter().map(Question::title);
        Table::new(&["students"], TOTALS.map(String::from).into_iter().chain(titles), rows)
    }

    /// Each student's score, and then whether they earned the points of each question that has any.
    fn grades(self, format: Format) -> Table<'a> {
        let graded =
            move || self.questions.iter().filter(|question| question.is_marked || question.points > 0.0);
        let rows = self.students.iter().map(move |student| {
            let marks = graded().map(|question| question.is_earned_by(student).map(u32::from).into());
            row![&*student.name].into_iter().chain(self.score(student)).chain(marks).collect()
        });
        let is_one_lab = self.questions.iter().all(|question| question.lab == self.questions[0].lab);
        let titles = graded().map(|question| match is_one_lab && format == Format::Table {
            true => format!("page {}", question.page),
            false => format!("{} page {}", question.lab, question.page),
        });
        Table::new(
            &["students"],
            ["name", "score", "total"].map(String::from).into_iter().chain(titles),
            rows,
        )
    }
}
