//! States and their names.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Lattice;

/// A state of a chain or a node of a network: its place in the declared order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(u32);

impl State {
    /// In a sequence of observations, one that was not made.
    pub const MISSING: Self = Self(u32::MAX);

    /// The state at this place, counted from 0. The place must fit in 32 bits.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place, counted from 0, in any vector that has an entry for each state.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The first `count` states.
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count as u32).map(Self)
    }
}

/// Distinct names, in the order in which they first appeared.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// This many leading states are called `1`, `2`, ... and take no memory.
    numbered: usize,
    /// If there is one, it names those leading states in place of their numbers.
    lattice: Option<Arc<Lattice>>,
    text: String,
    ends: Vec<usize>,
    by_text: HashTable<State>,
    /// Small whole numbers, the ids of most large files, skip the hash: entry `n` is one more than
    /// the index of the state called `n`, or 0.
    by_number: Vec<u32>,
    hasher: DefaultHashBuilder,
}

impl Names {
    /// The names `1` to `count`.
    pub fn numbered(count: usize) -> Self {
        Self { numbered: count, ..Self::default() }
    }

    pub(crate) fn of_lattice(lattice: Arc<Lattice>) -> Self {
        Self { numbered: lattice.len(), lattice: Some(lattice), ..Self::default() }
    }

    /// The variables whose values name the states, in a model that is written as rules.
    pub fn lattice(&self) -> Option<&Lattice> {
        self.lattice.as_deref().filter(|_| self.ends.is_empty())
    }

    /// The number of states that have a name here.
    pub fn len(&self) -> usize {
        self.numbered + self.ends.len()
    }

    /// Whether no state has been named yet.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the states were given no names, and go by their numbers.
    pub(crate) fn is_numbered(&self) -> bool {
        self.ends.is_empty() && self.lattice.is_none()
    }

    /// What a state is called. It panics if the state is not one of these.
    #[inline]
    pub fn name(&self, state: State) -> Cow<'_, str> {
        match (state.index().checked_sub(self.numbered), &self.lattice) {
            (Some(index), _) => Cow::Borrowed(stored(&self.text, &self.ends, index)),
            (None, Some(lattice)) => Cow::Owned(lattice.name(state)),
            (None, None) => Cow::Owned((state.index() + 1).to_string()),
        }
    }

    /// Every name, in the order of the states.
    pub fn iter(&self) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        State::all(self.len()).map(|state| self.name(state))
    }

    /// The stored names that pass a `test`, such as holding some character. The test is first tried on all the
    /// names joined together, to spare a search of millions, so it must pass there if it passes for any name.
    pub(crate) fn those_with(&self, test: impl Fn(&str) -> bool) -> impl Iterator<Item = &str> {
        let searched = if test(&self.text) { self.ends.len() } else { 0 };
        (0..searched).map(|index| stored(&self.text, &self.ends, index)).filter(move |name| test(name))
    }

    /// The state that is called exactly this, in O(1).
    #[inline]
    pub fn find(&self, name: &str) -> Option<State> {
        if let Some(state) = self.lattice.as_ref().and_then(|lattice| lattice.find(name)) {
            return Some(state);
        }
        match plain_number(name) {
            Some(number) if (1..=self.numbered).contains(&number) && self.lattice.is_none() => {
                Some(State::new(number - 1))
            }
            Some(number) if number < SMALL => self.find_number(number),
            _ => {
                let is_it =
                    |state: &State| stored(&self.text, &self.ends, state.index() - self.numbered) == name;
                self.by_text.find(self.hasher.hash_one(name), is_it).copied()
            }
        }
    }

    /// [`Self::find`] for many names, and quicker among millions. A look-up has three cache misses in a row,
    /// and doing each stage for all the names at once lets the misses overlap.
    pub fn find_each(&self, names: &[&str]) -> Vec<Option<State>> {
        let by_hash = |name: &&str| self.by_text.find(self.hasher.hash_one(name), |_| true).copied();
        let guesses: Vec<Option<State>> = names.iter().map(by_hash).collect();
        let spell =
            |guess: &Option<State>| Some(stored(&self.text, &self.ends, (*guess)?.index() - self.numbered));
        let spellings: Vec<Option<&str>> = guesses.iter().map(spell).collect();
        let each = names.iter().zip(guesses).zip(spellings);
        each.map(|((&name, guess), spelling)| if spelling == Some(name) { guess } else { self.find(name) })
            .collect()
    }

    #[inline]
    fn find_number(&self, number: usize) -> Option<State> {
        self.by_number.get(number)?.checked_sub(1).map(State)
    }

    /// The state called `name`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, name: &str) -> State {
        self.find(name).unwrap_or_else(|| self.push(name))
    }

    /// [`Self::intern`] for a name that [`Self::small_number`] has read.
    #[inline]
    pub(crate) fn intern_number(&mut self, number: u32) -> State {
        self.find_number(number as usize).unwrap_or_else(|| self.intern_new_number(number as usize))
    }

    #[cold]
    fn intern_new_number(&mut self, number: usize) -> State {
        if (1..=self.numbered).contains(&number) {
            return State::new(number - 1);
        }
        self.text.push_str(itoa::Buffer::new().format(number));
        let state = self.end_name();
        self.index_number(number, state);
        state
    }

    /// The value of a name that needs no hashing, so that a reader can carry it without its text.
    #[inline]
    pub(crate) fn small_number(name: &str) -> Option<u32> {
        plain_number(name).filter(|&number| number < SMALL).map(|number| number as u32)
    }

    /// Adds a name, or gives `None` if it is taken.
    pub fn add(&mut self, name: &str) -> Option<State> {
        self.find(name).is_none().then(|| self.push(name))
    }

    /// Makes a state of the text that has been written since the last name.
    fn end_name(&mut self) -> State {
        self.ends.push(self.text.len());
        State::new(self.len() - 1)
    }

    fn index_number(&mut self, number: usize, state: State) {
        if number >= self.by_number.len() {
            self.by_number.resize((number + 1).next_power_of_two(), 0);
        }
        self.by_number[number] = state.0 + 1;
    }

    fn push(&mut self, name: &str) -> State {
        self.text.push_str(name);
        let state = self.end_name();
        if let Some(number) = Self::small_number(name) {
            self.index_number(number as usize, state);
        } else {
            let Self { by_text, text, ends, hasher, numbered, .. } = self;
            let hash = |state: &State| hasher.hash_one(stored(text, ends, state.index() - *numbered));
            by_text.insert_unique(hash(&state), state, hash);
        }
        state
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(items: I) -> Self {
        let mut names = Self::default();
        for name in items {
            names.intern(name.as_ref());
        }
        names
    }
}

/// Numbers below this index a table, which so stays within 64 MB.
const SMALL: usize = 1 << 24;

fn stored<'a>(text: &'a str, ends: &[usize], index: usize) -> &'a str {
    let start = index.checked_sub(1).map_or(0, |before| ends[before]);
    &text[start..ends[index]]
}

/// The value of a name that is a whole number written in the one usual way: `7`, but not `007`.
#[inline]
fn plain_number(name: &str) -> Option<usize> {
    let digits = name.as_bytes();
    if !matches!(digits, [b'0'] | [b'1'..=b'9', ..]) || digits.len() > 9 {
        return None;
    }
    digits
        .iter()
        .try_fold(0, |number, digit| digit.is_ascii_digit().then(|| number * 10 + usize::from(digit - b'0')))
}
