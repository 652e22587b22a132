//! The arguments that the commands on people's lists share.

use std::path::PathBuf;

use crate::cli::output::Printer;
use crate::cli::source::{entropy, print_notes};
use crate::cli::waiting::with_progress;
use crate::formats::{Input, Selection, Settings, read_lists, read_spelling};
use crate::models::memory::{Inferred, Person, Search, Spelling};
use crate::problem::{Problem, Result};
use crate::scenario::Options;

/// The most distinct items in a list whose likelihood is found, or in a network that is inferred.
pub const MOST_ITEMS: u64 = 1_000;

#[derive(clap::Args)]
pub struct Study {
    /// A table of id, listnum and item, and perhaps category, rt and group
    lists: PathBuf,
    /// Read only this person; repeat it for more
    #[arg(long)]
    id: Vec<String>,
    /// Read only the lists of this task, as named in the column "category"
    #[arg(long, value_name = "NAME")]
    task: Option<String>,
    /// Correct the items by a table with the columns "correct" and "wrong"
    #[arg(long, value_name = "FILE")]
    spelling: Option<PathBuf>,
}

impl Study {
    pub fn files(&self) -> Vec<&PathBuf> {
        self.spelling.iter().chain([&self.lists]).collect()
    }

    /// Reads the files and prints their notes.
    pub fn read(&self, settings: &Settings) -> Result<(Vec<Person>, Spelling)> {
        let mut notes = Vec::new();
        let spelling = self
            .spelling
            .as_ref()
            .map(|path| read_spelling(&Input::open(path)?.encoded(settings.encoding), &mut notes));
        let spelling = spelling.transpose()?.unwrap_or_default();
        let selection = Selection { ids: self.id.clone(), task: self.task.clone() };
        let people = read_lists(&Input::open(&self.lists)?, settings, &selection, &spelling, &mut notes)?;
        print_notes(&notes);
        Ok((people, spelling))
    }
}

#[derive(clap::Args)]
pub struct Searching {
    /// Fix the random draws
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Climb from this many starts for each person, and keep the best
    #[arg(long, value_name = "N", default_value_t = Search::USUAL_STARTS as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    starts: u32,
}

impl Searching {
    /// Each person's network, and the search that found them.
    pub fn infer(&self, people: &[Person], printer: &Printer) -> Result<(Vec<Inferred>, Search)> {
        for person in people {
            Problem::check_limit(person.numbered().0.len() as u64, MOST_ITEMS, "distinct items")
                .map_err(|problem| problem.prefixed(format_args!("`{}`", person.id)))?;
        }
        let seed = self.seed.unwrap_or_else(|| Options::short_seed(entropy()));
        printer.note_seed(seed, self.seed.is_some());
        let search = Search { seed, starts: self.starts as usize };
        Ok((with_progress("inferring", |progress| search.infer(people, progress))?, search))
    }
}

pub fn caption(search: Search) -> String {
    format!("each person's best network of {}, seed {}", search.starts, search.seed)
}
