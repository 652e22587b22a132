//! The arguments that the commands on people's lists share.

use std::path::{Path, PathBuf};

use crate::chain::Chain;
use crate::cli::output::{Printer, note};
use crate::cli::source::{entropy, print_notes};
use crate::formats::{Cases, Input, Remark, Selection, Settings, read_categories, read_lists, read_spelling};
use crate::models::memory::{AmbiguousItem, Categories, List, Person, Search, Spelling};
use crate::problem::{Problem, Result};
use crate::scenario::Options;

/// The most distinct items in a list whose likelihood is found, or in a network that is inferred.
pub const MOST_ITEMS: u64 = 1_000;

#[derive(clap::Args)]
pub struct Study {
    /// A table of id and item, and perhaps listnum, category, rt or time, and group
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

/// A file of categories, with the corrections of the `spelling`.
pub fn categories(
    path: &Path,
    settings: &Settings,
    spelling: &Spelling,
    people: &[Person],
) -> Result<Categories> {
    let (input, mut notes) = (Input::open(path)?.encoded(settings.encoding), Vec::new());
    let categories = read_categories(&input, &mut notes)?.corrected(spelling);
    print_notes(&notes);
    if people
        .iter()
        .flat_map(|person| &person.lists)
        .flat_map(List::items)
        .all(|item| categories.of(item).is_empty())
    {
        note(&format!(
            "no item is in any category: the columns of {} are read as `category,item`",
            input.name()
        ));
    }
    Ok(categories)
}

/// The places of each group's people, in the order of first appearance.
pub fn groups(people: &[Person]) -> Vec<(Option<&str>, Vec<usize>)> {
    let mut groups: Vec<(_, Vec<usize>)> = Vec::new();
    for (place, name) in people.iter().map(|person| person.group.as_deref()).enumerate() {
        match groups.iter_mut().find(|group| group.0 == name) {
            Some(group) => group.1.push(place),
            None => groups.push((name, vec![place])),
        }
    }
    groups
}

pub fn ambiguous(AmbiguousItem { item, states }: AmbiguousItem, chain: &Chain) -> Problem {
    let [one, other] = states.map(|node| chain.names().name(node));
    Problem::new(format!("the item `{item}` could be the node `{one}` or the node `{other}`"))
        .help("merge the nodes, or rename one of them")
}

#[derive(clap::Args)]
pub struct Searching {
    /// Leave out the items that are not in this table of "category" and "item"
    #[arg(long, value_name = "FILE")]
    pub categories: Option<PathBuf>,
    /// Fix the random draws
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Climb from this many starts for each person, and keep the best
    #[arg(long, value_name = "N", default_value_t = Search::USUAL_STARTS as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    starts: u32,
}

impl Searching {
    /// The study's people, without any intrusions.
    pub fn read(&self, study: &Study, settings: &Settings) -> Result<Vec<Person>> {
        let ((mut people, spelling), mut intrusions) = (study.read(settings)?, Cases::default());
        if let Some(path) = &self.categories {
            let categories = categories(path, settings, &spelling, &people)?;
            for list in people.iter_mut().flat_map(|person| &mut person.lists) {
                let dropped =
                    list.responses.extract_if(.., |response| categories.of(&response.item).is_empty());
                dropped.for_each(|response| intrusions.add(|| format!("`{}`", response.item)));
            }
        }
        print_notes(&intrusions.note(Remark::Intrusion));
        for person in &people {
            Problem::check_limit(person.numbered().0.len() as u64, MOST_ITEMS, "distinct items")
                .map_err(|problem| problem.prefixed(format_args!("`{}`", person.id)))?;
        }
        Ok(people)
    }

    pub fn search(&self, printer: &Printer) -> Search {
        let seed = self.seed.unwrap_or_else(|| Options::short_seed(entropy()));
        printer.note_seed(seed, self.seed.is_some());
        Search { seed, starts: self.starts as usize }
    }
}

pub fn caption(search: Search, is_hierarchical: bool) -> String {
    let refit = if is_hierarchical { ", refitted with the others'" } else { "" };
    format!("each person's best network of {}{refit}, seed {}", search.starts, search.seed)
}
