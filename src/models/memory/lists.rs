//! People's lists, and the corrections that are made to them.

use hashbrown::HashMap;

use crate::chain::{Names, State};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    pub id: String,
    pub group: Option<String>,
    pub lists: Vec<List>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    /// Its `listnum`, as it was written.
    pub label: String,
    pub responses: Vec<Response>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    /// Cleaned and corrected.
    pub item: String,
    /// Since the response before, in any unit.
    pub time: Option<f64>,
}

impl List {
    /// The items in order, without repeats.
    pub fn distinct(&self) -> Names {
        self.responses.iter().map(|response| &response.item).collect()
    }

    pub fn perseverations(&self) -> usize {
        self.responses.len() - self.distinct().len()
    }
}

impl Person {
    /// Everything that the person named, and each list that is not empty, without repeats.
    pub fn numbered(&self) -> (Names, Vec<Vec<State>>) {
        let mut items = Names::default();
        let lists = self.lists.iter().filter(|list| !list.responses.is_empty());
        let lists =
            lists.map(|list| list.distinct().iter().map(|item| items.intern(&item)).collect()).collect();
        (items, lists)
    }
}

/// Corrections between [`cleaned`](super::cleaned) items.
#[derive(Clone, Debug, Default)]
pub struct Spelling(HashMap<String, String>);

impl Spelling {
    /// Gives `false` if this replaces a different correction of the same item.
    pub fn add(&mut self, correct: &str, wrong: &str) -> bool {
        self.0.insert(wrong.to_owned(), correct.to_owned()).is_none_or(|earlier| earlier == correct)
    }

    pub fn corrected<'a>(&'a self, item: &'a str) -> &'a str {
        self.0.get(item).map_or(item, String::as_str)
    }
}
