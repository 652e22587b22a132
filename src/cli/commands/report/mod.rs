//! `walklab report`: a class's answers, by question and by student.

mod class;
mod files;

use std::path::PathBuf;

use self::class::{Class, Question, Student};
use crate::cli::Outcome;
use crate::cli::output::{Format, Printer, Table, note};
use crate::cli::value::Value;
use crate::formats::Answer;

#[derive(clap::Args)]
pub struct Report {
    /// Students' files of answers, or folders of them
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// Sum up only by question, or only by student
    #[arg(long)]
    by: Option<Half>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Half {
    Question,
    Student,
}

impl Report {
    pub fn run(self, printer: &Printer) -> Outcome {
        let class = Class::of(files::read(&self.answers)?);
        class.notes.iter().for_each(|remark| note(remark));
        let (students, questions) = (&class.students[..], &class.questions()[..]);
        let tables = || match (printer.format, self.by) {
            (Format::Csv, Some(Half::Student)) => vec![grade_book(students, questions)],
            (Format::Csv, Some(Half::Question)) => vec![every_answer(questions)],
            (Format::Csv, None) => vec![every_answer(questions), grade_book(students, questions)],
            (_, Some(Half::Student)) => vec![totals(students)],
            (_, by) => questions.iter().map(tally).chain(by.is_none().then(|| totals(students))).collect(),
        };
        let json = || {
            object! {
                "questions" => Value::list(questions.iter().map(question_json)),
                "students" => Value::list(students.iter().map(student_json)),
            }
        };
        printer.print(json, tables)
    }
}

fn question_json<'a>(question: &'a Question) -> Value<'a> {
    object! {
        "lab" => question.lab,
        "page" => question.page,
        "question" => question.text,
        "answered" => question.answered(),
        "correct" => question.correct(),
        "marked" => question.is_marked(),
        "answers" => Value::object(question.tallies.iter().map(|tally| (tally.answer, tally.count))),
    }
}

fn student_json(student: &Student) -> Value<'_> {
    fn answer_json(answer: &Answer) -> Value<'_> {
        object! {
            "lab" => &*answer.lab,
            "page" => answer.page,
            "answer" => &*answer.answer,
            "correct" => answer.is_correct,
        }
    }
    object! {
        "name" => &*student.name,
        "answered" => student.answers.len(),
        "correct" => student.correct(),
        "marked" => student.marked(),
        "answers" => Value::list(student.answers.values().map(answer_json)),
    }
}

/// One question's answers. They come last in a row, where a long one has room.
fn tally<'a>(question: &'a Question) -> Table<'a> {
    let (tallies, Question { lab, page, text, .. }) = (question.tallies.iter(), question);
    let caption = format!("{lab}, page {page}: {text}\n{} answered", question.answered());
    if !question.is_marked() {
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
        let (answered, correct) = (question.answered(), question.is_marked().then(|| question.correct()));
        question.tallies.iter().map(move |tally| {
            row![question.lab, question.page, question.text, answered, correct, tally.answer, tally.count]
        })
    });
    Table::new(&["questions"], ["lab", "page", "question", "answered", "correct", "answer", "count"], rows)
}

const TOTALS: [&str; 4] = ["name", "answered", "correct", "marked"];

fn student_totals(student: &Student) -> Vec<Value<'_>> {
    row![&*student.name, student.answers.len(), student.correct(), student.marked()]
}

fn totals(students: &[Student]) -> Table<'_> {
    Table::new(&["students"], TOTALS, students.iter().map(student_totals))
}

/// Each student's totals, and then their answer to each question.
fn grade_book<'a>(students: &'a [Student], questions: &'a [Question]) -> Table<'a> {
    let titles =
        questions.iter().map(|Question { lab, page, text, .. }| format!("{lab}, page {page}: {text}"));
    let rows = students.iter().map(move |student| {
        let answers = questions.iter().map(|question| student.answer_to(question).into());
        student_totals(student).into_iter().chain(answers).collect()
    });
    Table::new(&["students"], TOTALS.map(String::from).into_iter().chain(titles), rows)
}
