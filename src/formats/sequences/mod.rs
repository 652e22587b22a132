//! Files of observations, in any of six layouts. [`layout`] says which one fits.

mod counted;
mod items;
mod layout;
mod lines;
mod long;
mod measurements;
mod misfits;
mod pairs;
mod roles;
mod sojourns;
mod streaming;
mod text;
mod times;

pub use self::counted::Counted;
use self::items::Items;
use self::layout::Layout;
pub(crate) use self::measurements::{first_measurement, measurements};
pub use self::sojourns::Sojourns;
use super::spellings::{doubts, retyped};
use super::{Input, Note, Role, Settings, printed};
use crate::chain::{Names, State};
use crate::problem::{Problem, Result};

/// Never empty, and neither is any sequence. An item that is missing is [`State::MISSING`].
#[derive(Debug, Default)]
pub struct Sequences {
    items: Vec<State>,
    ends: Vec<usize>,
    /// How often each sequence was seen, in a table of pairs. Otherwise empty.
    counts: Vec<f64>,
    /// The group of each sequence, if there are groups.
    groups: Vec<State>,
    /// What the groups are called. It is empty if the table has no column of them.
    pub group_names: Names,
    /// What the items are called, unless a model's names were given.
    pub names: Names,
    /// What the user should know of how it was read.
    pub notes: Vec<Note>,
}

/// What the items are, with their names if a model has given them.
#[derive(Clone, Copy)]
pub enum Vocabulary<'a> {
    /// A chain's states, if a model has given them.
    States(Option<&'a Names>),
    /// What a hidden model emits.
    Symbols(Option<&'a Names>),
    /// Numbers that a hidden model emits. Each different one is an item, which is named by its text.
    Measurements,
}

impl<'a> Vocabulary<'a> {
    fn known(self) -> Option<&'a Names> {
        match self {
            Self::States(names) | Self::Symbols(names) => names,
            Self::Measurements => None,
        }
    }

    /// What one item is called, and what `walk` calls their column.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::States(_) => ("state", "state"),
            Self::Symbols(_) => ("symbol", "observation"),
            Self::Measurements => ("measurement", "observation"),
        }
    }
}

impl Sequences {
    /// Reads a file in the one layout that fits it.
    pub fn read(input: &Input, settings: &Settings, vocabulary: Vocabulary) -> Result<Self> {
        Opened::new(input, settings, vocabulary)
            .and_then(Opened::read)
            .map_err(|problem| problem.in_file(input.name()))
    }

    /// Each sequence.
    pub fn iter(&self) -> impl Iterator<Item = &[State]> + Clone {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.items[start..end])
    }

    /// Each sequence, and how often it was seen.
    pub fn counted(&self) -> impl Iterator<Item = (&[State], f64)> + Clone {
        self.iter().zip(self.counts.iter().copied().chain(std::iter::repeat(1.0)))
    }

    /// Whether it is a table of pairs with their counts, which says nothing of their order.
    pub(crate) fn is_tally(&self) -> bool {
        self.counts.iter().any(|&count| count != 1.0)
    }

    /// Ends the sequence so far, if it has begun.
    fn end_sequence(&mut self) {
        if self.items.len() > self.ends.last().copied().unwrap_or(0) {
            self.ends.push(self.items.len());
        }
    }

    /// Ends the sequence so far, and puts it in a `group`.
    fn end_sequence_of(&mut self, group: Option<&str>) {
        self.end_sequence();
        if let Some(group) = group {
            self.groups.resize(self.ends.len(), self.group_names.intern(group));
        }
    }
}

/// A file whose layout has been found.
struct Opened<'a> {
    layout: Layout,
    settings: Settings,
    vocabulary: Vocabulary<'a>,
    notes: Vec<Note>,
}

impl<'a> Opened<'a> {
    fn new(input: &Input, settings: &Settings, vocabulary: Vocabulary<'a>) -> Result<Self> {
        let ((input, settings), mut notes) = (input.prepared(settings)?, Vec::new());
        let is_for_models = settings.read_as.is_some_and(|layout| !layout.is_for_observations());
        let usable = &["read-as", "header", "gaps"][usize::from(is_for_models)..];
        let roles =
            [Role::Id, Role::Time, Role::State, Role::Group, Role::Source, Role::Target, Role::Weight];
        settings.allow_only(usable, &roles, "a file of observations")?;
        let layout = layout::choose(&printed::as_table(input)?, &settings, vocabulary, &mut notes)?;
        Ok(Self { layout, settings, vocabulary, notes })
    }

    fn read(self) -> Result<Sequences> {
        let (mut sequences, mut items) =
            (Sequences { notes: self.notes, ..Sequences::default() }, Items::new(self.vocabulary));
        match self.layout {
            Layout::Fasta(input) => lines::read_fasta(&input, &mut items, &mut sequences)?,
            Layout::Lines(lines) => lines.read(&mut items, &mut sequences)?,
            Layout::Long(long) => long.read(&self.settings, &mut items, &mut sequences)?,
            Layout::Pairs(table) => pairs::read(table, &self.settings, &mut items, &mut sequences)?,
        }
        let missing = sequences.items.iter().filter(|&&item| item == State::MISSING).count();
        if missing == sequences.items.len() {
            return Err(Problem::new("the file has no sequences"));
        }
        sequences.names = items.into_names();
        sequences.notes.extend(notes_on(&sequences.names, missing));
        Ok(sequences)
    }
}

/// Measurements get no notes on their spelling, since only their values count.
fn notes_on(names: &Names, missing: usize) -> Vec<Note> {
    let spelling = first_measurement(names).is_none().then(|| doubts(names).chain(retyped(names)));
    (missing > 0)
        .then_some(Note::MissingItems(missing))
        .into_iter()
        .chain(spelling.into_iter().flatten())
        .collect()
}
