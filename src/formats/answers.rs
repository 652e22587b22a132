//! A student's answers, as a CSV that a spreadsheet opens.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::table::{Comments, Head, Row, Table};
use super::{BYTE_ORDER_MARK, Input, Settings, check_writable, escape_formula, write_csv_row, write_file};
use crate::problem::{Problem, Result};

const COLUMNS: [&str; 6] = ["name", "lab", "page", "question", "answer", "correct"];
/// A file may lack any of these.
const FURTHER_COLUMNS: [&str; 4] = ["attempt", "worth", "total", "numbers"];

/// What one student answered on one page.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// Their name.
    pub student: String,
    /// The lab's file, without its folder and extension.
    pub lab: String,
    /// Counted from 1.
    pub page: usize,
    /// The page's question, in English.
    pub question: String,
    /// What they chose or typed.
    pub answer: String,
    /// `None` where there is no right answer.
    pub is_correct: Option<bool>,
    /// Which try at the question this was, counted from 1.
    pub attempt: usize,
    /// The points of the page, if the file has them.
    pub worth: Option<f64>,
    /// The points of the whole lab, if the file has them.
    pub total: Option<f64>,
    /// The numbers that the lab drew for the student, such as `N = 8, p = 0.35`.
    pub numbers: String,
}

/// The one coding of a text's accents that answers are kept and compared in.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// The answers under one header, and the line of that header.
type Part = (usize, Vec<Answer>);

/// Every answer in a file.
pub fn read_answers(input: &Input) -> Result<Vec<Answer>> {
    read(input).map(|(answers, _)| answers).map_err(|problem| problem.in_file(input.name()))
}

/// The answers of each file that was joined to make this one. `None` for a table of something else.
pub fn find_answers(input: &Input) -> Result<Option<Vec<Part>>> {
    let found = read_parts(input).map_err(|problem| problem.in_file(input.name()))?;
    Ok(found.map(|(parts, _)| parts.into_iter().filter(|(_, answers)| !answers.is_empty()).collect()))
}

pub fn no_answers_here() -> Problem {
    Problem::new("this is not a file of answers").help(format!("one has the columns {}", COLUMNS.join(", ")))
}

/// The answers, and whether the file has only the columns that walklab writes.
fn read(input: &Input) -> Result<(Vec<Answer>, bool)> {
    let (parts, is_plain) = read_parts(input)?.ok_or_else(no_answers_here)?;
    Ok((parts.into_iter().flat_map(|(_, answers)| answers).collect(), is_plain))
}

fn read_parts(input: &Input) -> Result<Option<(Vec<Part>, bool)>> {
    // A spreadsheet drops the quotation marks that keep a name such as `#12` from being a comment.
    let table = Table::open(&input.prepared(&Settings::default())?.0)?.with_comments(Comments::None);
    let head = table.head()?;
    let is_header = |row: &&Row| 2 * columns(row).iter().flatten().count() > COLUMNS.len();
    let Some(first) = head.rows.iter().take(Head::HEADER_ROWS).find(is_header) else { return Ok(None) };
    let (first_line, mut header) = (first.line, Header::of(first)?);
    let (mut parts, mut is_plain) = (Vec::<Part>::new(), !input.is_workbook());
    table.for_each(first_line, |row| {
        match parts.last_mut() {
            Some((_, answers)) if columns(row).contains(&None) => answers.push(header.answer(row)?),
            _ => {
                header = Header::of(row)?;
                is_plain &= header.width == COLUMNS.len() + header.further.iter().flatten().count();
                parts.push((row.line, Vec::new()));
            }
        }
        Ok(())
    })?;
    Ok(Some((parts, is_plain)))
}

/// Where `row` names each column.
fn columns(row: &Row) -> [Option<usize>; 6] {
    COLUMNS.map(|name| row.column(&[name]))
}

struct Header {
    columns: [usize; 6],
    further: [Option<usize>; 4],
    width: usize,
}

impl Header {
    fn of(row: &Row) -> Result<Self> {
        let columns = columns(row);
        match COLUMNS.iter().zip(columns).find(|(_, column)| column.is_none()) {
            Some((name, _)) => Err(row.blame_all(Problem::new(format!("the column `{name}` is missing")))),
            None => Ok(Self {
                columns: columns.map(Option::unwrap_or_default),
                further: FURTHER_COLUMNS.map(|name| row.column(&[name])),
                width: row.width(),
            }),
        }
    }

    fn answer(&self, row: &Row) -> Result<Answer> {
        let [student, lab, page, question, answer, correct] = self.columns;
        if row.width() > self.width || row.cells.len() <= answer {
            let message = format!("this row has {} cells, and the header has {}", row.width(), self.width);
            return Err(row.blame_all(Problem::new(message)));
        }
        if row.cell(student).is_empty() {
            return Err(row.blame(student, Problem::new("the student's name is missing")));
        }
        if row.cell(question).is_empty() && row.cell(answer).is_empty() {
            return Err(row.blame_all(Problem::new("this row has neither a question nor an answer")));
        }
        let is_correct = match &*row.cell(correct).to_lowercase() {
            "" => None,
            "yes" | "true" | "1" => Some(true),
            "no" | "false" | "0" => Some(false),
            _ => return Err(row.blame(correct, Problem::new("`correct` is yes, no or empty"))),
        };
        let [attempt, worth, total, numbers] =
            self.further.map(|column| column.filter(|&column| !row.cell(column).is_empty()));
        let points = |column: Option<usize>| {
            column.map(|column| row.number::<f64>(column).map(|literal| literal.value)).transpose()
        };
        let text = |column| composed(&row.name(column).replace("\r\n", "\n"));
        Ok(Answer {
            student: text(student),
            lab: text(lab),
            page: ordinal(row, page, "a page")?,
            question: text(question),
            answer: text(answer),
            is_correct,
            attempt: attempt.map_or(Ok(1), |column| ordinal(row, column, "an attempt"))?,
            worth: points(worth)?,
            total: points(total)?,
            numbers: numbers.map(text).unwrap_or_default(),
        })
    }
}

fn ordinal(row: &Row, column: usize, what: &str) -> Result<usize> {
    match row.number::<f64>(column).map(|literal| literal.value) {
        Ok(number @ 1.0..1e9) if number.fract() == 0.0 => Ok(number as usize),
        _ => Err(row.blame(column, Problem::new(format!("{what} is a whole number, from 1")))),
    }
}

/// The answers at `path` so far, in a file that more can be added to. It need not exist yet.
fn resume_answers(path: &Path) -> Result<Vec<Answer>> {
    if path.metadata().map_or(true, |file| file.is_file() && file.len() == 0) {
        return Ok(Vec::new());
    }
    match read(&Input::open(path)?) {
        Ok((answers, true)) => Ok(answers),
        Ok(_) => Err(Problem::new(
            "this file has extra columns or is a workbook, which saving another answer would spoil",
        )
        .help("answer in a copy that is plain CSV, with only the usual columns")),
        Err(problem) => Err(problem),
    }
    .map_err(|problem| problem.in_file(path.display()))
}

/// The file for a `student`'s answers, named after `stem`, and how many it has. A file of that name may be
/// another's, since some characters of a name cannot be in a file's: then a number is added.
pub fn find_answer_file(stem: &Path, student: &str) -> (PathBuf, usize) {
    let own = |number: u32| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number == 1 { ".csv".to_owned() } else { format!("-{number}.csv") });
        let file = in_any_case(name.into());
        // A file that cannot be read is reported when it is first written.
        let answers = resume_answers(&file).unwrap_or_default();
        let is_theirs = answers.iter().all(|answer| student_key(&answer.student) == student_key(student));
        is_theirs.then_some((file, answers.len()))
    };
    (1..).find_map(own).unwrap_or_default()
}

/// What is the same however a student's name is capitalised and spaced.
pub fn student_key(name: &str) -> String {
    super::composed(name).to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The file that exists under this name but for its case or spacing, or else the name as it is.
fn in_any_case(file: PathBuf) -> PathBuf {
    let key = |name: &std::ffi::OsStr| student_key(&name.to_string_lossy());
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let same = names.filter(|name| Some(key(name)) == file.file_name().map(key)).min();
    same.filter(|_| !file.exists()).map(|name| file.with_file_name(name)).unwrap_or(file)
}

/// Adds those of some answers that the file lacks, and gives all that it then holds. It is replaced in one
/// step, so a process that is killed leaves it whole.
pub fn record_answers(path: &Path, known: &[Answer]) -> Result<Vec<Answer>> {
    let mut answers = resume_answers(path)?;
    let new: Vec<Answer> = known.iter().filter(|answer| !answers.contains(answer)).cloned().collect();
    if new.is_empty() {
        return check_writable(path, true).map(|()| answers);
    }
    answers.extend(new);
    write_file(path, true, |out| {
        write!(out, "{BYTE_ORDER_MARK}")?;
        write_csv_row(out, COLUMNS.into_iter().chain(FURTHER_COLUMNS))?;
        answers.iter().try_for_each(|answer| write_answer(out, answer))
    })?;
    Ok(answers)
}

fn write_answer(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let Answer { student, lab, page, question, answer, is_correct, attempt, worth, total, numbers } = answer;
    let correct = is_correct.map_or("", |is| if is { "yes" } else { "no" });
    let [page, attempt] = [page, attempt].map(usize::to_string);
    let [worth, total] =
        [worth, total].map(|points| points.map(|points| points.to_string()).unwrap_or_default());
    let cells = [student, lab, &page, question, answer, correct, &attempt, &worth, &total, numbers];
    write_csv_row(out, cells.map(escape_formula))
}
