//! A student's answers, as a CSV that a spreadsheet opens.

use std::path::Path;

use super::table::{Row, Table};
use super::{Input, Problem, Result, guarded, write_csv_row, write_file};

const COLUMNS: [&str; 6] = ["name", "lab", "page", "question", "answer", "correct"];

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub student: String,
    pub lab: String,
    /// Counted from 1.
    pub page: usize,
    pub question: String,
    pub answer: String,
    /// `None` where there is no right answer.
    pub is_correct: Option<bool>,
}

pub fn read_answers(input: &Input) -> Result<Vec<Answer>> {
    read(input).map(|(answers, _)| answers).map_err(|problem| problem.in_file(input.name()))
}

/// The answers, and whether the file has only the columns that walklab writes.
fn read(input: &Input) -> Result<(Vec<Answer>, bool)> {
    let table = Table::open(input)?;
    let head = table.head()?;
    let header =
        head.rows.iter().take(8).find(|row| COLUMNS.iter().all(|name| row.column(&[name]).is_some()));
    let header = header.ok_or_else(|| {
        Problem::new("this is not a file of answers")
            .help(format!("one has the columns {}", COLUMNS.join(", ")))
    })?;
    let (columns, first_line) =
        (COLUMNS.map(|name| header.column(&[name]).unwrap_or_default()), header.line + 1);
    let (mut answers, is_plain) = (Vec::new(), header.width() == COLUMNS.len());
    table.for_each(first_line, |row| answer(row, columns).map(|answer| answers.push(answer)))?;
    Ok((answers, is_plain))
}

fn answer(row: &Row, [student, lab, page, question, answer, correct]: [usize; 6]) -> Result<Answer> {
    let is_correct = match &*row.cell(correct).to_lowercase() {
        "" => None,
        "yes" | "true" | "1" => Some(true),
        "no" | "false" | "0" => Some(false),
        _ => return Err(row.blame(correct, Problem::new("`correct` is yes, no or empty"))),
    };
    let page =
        row.cell(page).parse().map_err(|_| row.blame(page, Problem::new("a page is a whole number")))?;
    let [student, lab, question, answer] =
        [student, lab, question, answer].map(|column| row.name(column).to_owned());
    Ok(Answer { student, lab, page, question, answer, is_correct })
}

/// The answers at `path` so far, in a file that more can be added to. It need not exist yet.
pub fn resume_answers(path: &Path) -> Result<Vec<Answer>> {
    if path.metadata().map_or(true, |file| file.is_file() && file.len() == 0) {
        return Ok(Vec::new());
    }
    match read(&Input::open(path)?) {
        Ok((answers, true)) => Ok(answers),
        Ok(_) => Err(Problem::new("this file has extra columns, which saving another answer would lose")
            .help("remove them, or answer in a copy without them")),
        Err(problem) => Err(problem),
    }
    .map_err(|problem| problem.in_file(path.display()))
}

/// Adds an answer. The file is replaced in one step, so a process that is killed leaves it whole.
pub fn record_answer(path: &Path, new: &Answer) -> Result<()> {
    let earlier = resume_answers(path)?;
    write_file(path, true, |out| {
        // Without this mark, Excel reads the file in the local code page.
        out.write_all("\u{feff}".as_bytes())?;
        write_csv_row(out, COLUMNS)?;
        earlier.iter().chain([new]).try_for_each(|answer| {
            let correct = answer.is_correct.map_or("", |is| if is { "yes" } else { "no" });
            let cells = [
                &answer.student,
                &answer.lab,
                &answer.page.to_string(),
                &answer.question,
                &answer.answer,
                correct,
            ];
            write_csv_row(out, cells.map(guarded))
        })
    })
}
