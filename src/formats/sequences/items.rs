//! From what is written for an item to its state.

use unicode_normalization::UnicodeNormalization;

use super::Vocabulary;
use super::measurements::{not_a_number, value};
use crate::chain::{Names, State};
use crate::formats::table::Row;
use crate::formats::{Spellings, is_missing_mark};
use crate::problem::{Problem, Result};

pub struct Items<'a> {
    pub vocabulary: Vocabulary<'a>,
    /// The names so far, where no model has given them.
    found: Names,
    spellings: Spellings,
}

impl<'a> Items<'a> {
    pub fn new(vocabulary: Vocabulary<'a>) -> Self {
        Self { vocabulary, found: Names::default(), spellings: Spellings::default() }
    }

    /// The item in a cell.
    #[inline]
    pub fn in_cell(&mut self, row: &Row, column: usize) -> Result<State> {
        let name = row.name(column);
        match is_missing_mark(name)
            && row.is_quoted(column)
            && matches!(self.vocabulary, Vocabulary::States(None) | Vocabulary::Symbols(None))
        {
            true => Ok(self.found.intern(name)),
            false => self.named(name),
        }
    }

    /// A mark such as `NA` is a missing item, unless it is one of the model's names.
    #[inline]
    pub fn named(&mut self, name: &str) -> Result<State> {
        let is_missing = || name.is_empty() || is_missing_mark(name);
        match self.vocabulary.known() {
            Some(names) => match find(names, name) {
                Some(state) => Ok(state),
                None if is_missing() => Ok(State::MISSING),
                None => Err(Problem::unknown(self.vocabulary.words().0, name, names.iter())),
            },
            None if is_missing() => Ok(State::MISSING),
            None => match self.found.find(name) {
                Some(state) => Ok(state),
                None if matches!(self.vocabulary, Vocabulary::Measurements) => {
                    value(name).map(|_| self.found.intern(name)).ok_or_else(|| not_a_number(name))
                }
                None => Ok(self.add(name)),
            },
        }
    }

    #[cold]
    fn add(&mut self, name: &str) -> State {
        same_number(&self.found, name).unwrap_or_else(|| self.spellings.intern(&mut self.found, name))
    }

    /// Takes in the names of a `later` part of the file, and renumbers that part's `states` to match.
    pub fn merge(&mut self, later: &Self, states: &mut [State]) {
        let own: Vec<State> = later
            .found
            .iter()
            .map(|name| self.found.find(&name).unwrap_or_else(|| self.add(&name)))
            .collect();
        for state in states {
            *state = own.get(state.index()).copied().unwrap_or(*state);
        }
    }

    pub fn into_names(self) -> Names {
        self.found
    }
}

/// A model's name, in either coding of its accents.
#[inline]
pub fn find(names: &Names, name: &str) -> Option<State> {
    let recoded = || {
        names.find(&name.nfc().collect::<String>()).or_else(|| names.find(&name.nfd().collect::<String>()))
    };
    names.find(name).or_else(|| same_number(names, name)).or_else(|| (!name.is_ascii()).then(recoded)?)
}

/// pandas writes `2` as `2.0` in any column that has a gap, and NumPy as `2.000000000000000000e+00`.
fn same_number(names: &Names, name: &str) -> Option<State> {
    if name.contains("000e+") {
        return names.find(&name.parse::<f64>().ok()?.to_string());
    }
    let whole = name.strip_suffix(".0").unwrap_or(name);
    whole.parse::<i64>().ok()?;
    if whole == name { names.find(&format!("{name}.0")) } else { names.find(whole) }
}
