//! Files of observations, in any of six layouts. [`layout`] says which one fits.

mod items;
mod layout;
mod lines;
mod long;
mod misfits;
mod pairs;
mod roles;
mod text;
mod times;

use self::items::Items;
use self::layout::Layout;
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
}

impl<'a> Vocabulary<'a> {
    fn known(self) -> Option<&'a Names> {
        let (Self::States(names) | Self::Symbols(names)) = self;
        names
    }

    /// What one item is called, and what `walk` calls their column.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::States(_) => ("state", "state"),
            Self::Symbols(_) => ("symbol", "observation"),
        }
    }
}

impl Sequences {
    /// Reads a file in the one layout that fits it.
    pub fn read(input: &Input, settings: &Settings, vocabulary: Vocabulary) -> Result<Self> {
        read(input, settings, vocabulary).map_err(|problem| problem.in_file(input.name()))
    }

    /// Each sequence.
    pub fn iter(&self) -> impl Iterator<Item = &[State]> + Clone {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(&start, &end)| &self.items[start..end])
    }

    /// Each sequence, and how often it was seen.
    pub fn counted(&self) -> impl Iterator<Item = (&[State], f64)> + Clone {
        self.iter().zip(self.counts.iter().copied().chain(std::iter::repeat(1.0)))
    }

    /// Ends the sequence so far, if it has begun.
    fn end_sequence(&mut self) {
        if self.items.len() > self.ends.last().copied().unwrap_or(0) {
            self.ends.push(self.items.len());
        }
    }
}

fn read(input: &Input, settings: &Settings, vocabulary: Vocabulary) -> Result<Sequences> {
    let (input, settings) = input.prepared(settings)?;
    let is_for_models = settings.read_as.is_some_and(|layout| !layout.is_for_observations());
    let usable = &["read-as", "header", "gaps"][usize::from(is_for_models)..];
    let roles = [Role::Id, Role::Time, Role::State, Role::Group, Role::Source, Role::Target, Role::Weight];
    settings.allow_only(usable, &roles, "a file of observations")?;
    let (mut sequences, mut items) = (Sequences::default(), Items::new(vocabulary));
    match layout::choose(&printed::as_table(input)?, &settings, vocabulary, &mut sequences.notes)? {
        Layout::Fasta(input) => lines::read_fasta(&input, &mut items, &mut sequences)?,
        Layout::Lines(lines) => lines.read(&mut items, &mut sequences)?,
        Layout::Long(long) => long.read(&settings, &mut items, &mut sequences)?,
        Layout::Pairs(table) => pairs::read(table, &settings, &mut items, &mut sequences)?,
    }
    let missing = sequences.items.iter().filter(|&&item| item == State::MISSING).count();
    if missing == sequences.items.len() {
        return Err(Problem::new("the file has no sequences"));
    }
    sequences.names = items.into_names();
    sequences.notes.extend((missing > 0).then_some(Note::MissingItems(missing)));
    sequences.notes.extend(doubts(&sequences.names).chain(retyped(&sequences.names)));
    Ok(sequences)
}
