//! Finding and reading what a class handed in.

use std::path::{Path, PathBuf};

use crate::cli::Failure;
use crate::cli::output::{complain, note};
use crate::formats::{Answer, Input, find_answers, no_answers_here};
use crate::problem::{Problem, Result};

/// The answers under one header: a file, or one of several that were joined.
pub struct AnswerFile {
    pub origin: String,
    pub answers: Vec<Answer>,
}

/// Names every bad file before it fails, so that a teacher can mend them in one go.
pub fn read(paths: &[PathBuf]) -> std::result::Result<Vec<AnswerFile>, Failure> {
    let mut pile = Pile::default();
    for path in paths {
        pile.add(path, true);
    }
    if !pile.problems.is_empty() {
        pile.problems.into_iter().for_each(complain);
        return Err(Failure::Reported);
    }
    if pile.files.is_empty() {
        return Err(Problem::new("there are no answers to sum up").into());
    }
    Ok(pile.files)
}

#[derive(Default)]
struct Pile {
    files: Vec<AnswerFile>,
    problems: Vec<Problem>,
}

impl Pile {
    /// What was only found in a folder, and not named, need not be a file of answers.
    fn add(&mut self, path: &Path, is_named: bool) {
        // A link within a folder may lead back to it.
        let is_folder = path.is_dir() && (is_named || !path.is_symlink());
        let added = if is_folder { self.add_folder(path) } else { self.add_file(path, is_named) };
        self.problems.extend(added.err());
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let entries = folder.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
        let mut entries = entries.map_err(|error| {
            Problem::new(format!("the folder cannot be read: {}", error.kind())).in_file(folder.display())
        })?;
        entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        entries.sort_by_key(|entry| entry.file_name());
        entries.iter().for_each(|entry| self.add(&entry.path(), false));
        Ok(())
    }

    fn add_file(&mut self, path: &Path, is_named: bool) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_table = path.is_file() && (extension == "csv" || extension == "tsv");
        if !is_named && !is_table {
            note(&format!("{} is left out, as it is not a .csv or .tsv file", path.display()));
            return Ok(());
        }
        let input = Input::open(path)?;
        match find_answers(&input)? {
            None if is_named => return Err(no_answers_here().in_file(input.name())),
            None => note(&format!("{} is left out, as it is not a file of answers", input.name())),
            Some(parts) if parts.is_empty() => note(&format!("{} has no answers yet", input.name())),
            Some(parts) => {
                let is_joined = parts.len() > 1;
                self.files.extend(parts.into_iter().map(|(line, answers)| {
                    let origin =
                        if is_joined { format!("{}:{line}", input.name()) } else { input.name().into() };
                    AnswerFile { origin, answers }
                }))
            }
        }
        Ok(())
    }
}
