//! The file of observations that `fit`, `score`, `decode` and `learn` read.

use std::path::Path;

use super::source::print_notes;
use super::waiting::with_progress;
use crate::formats::{Input, Sequences, Settings, Vocabulary, is_fractional, looks_numeric};
use crate::problem::{Problem, Result};

pub struct Observed {
    pub name: String,
    pub content: Sequences,
}

impl Observed {
    /// Reads the file and prints its notes.
    pub fn read(path: &Path, settings: &Settings, vocabulary: Vocabulary) -> Result<Self> {
        let input = Input::open(path)?;
        let content = with_progress("reading", |_| Sequences::read(&input, settings, vocabulary))?;
        print_notes(&content.notes);
        Ok(Self { name: input.name().to_owned(), content })
    }

    /// Refuses items that are all numbers, some with decimals. Each would be a `kind` of its own.
    pub fn refuse_measurements(&self, kind: &str, help: &str) -> Result<()> {
        let names = &self.content.names;
        let first = names.iter().find(|name| is_fractional(name) && !name.contains('/'));
        match first.filter(|_| names.iter().all(|name| looks_numeric(&name))) {
            Some(first) => {
                let message = format!(
                    "these are measurements, such as `{first}`, and each number would be a {kind} of its own"
                );
                Err(Problem::new(message).help(help).in_file(&self.name))
            }
            None => Ok(()),
        }
    }
}
