//! People's lists, and the corrections that are made to them.

use hashbrown::HashMap;

use crate::chain::{Names, State};

/// One participant in a fluency study.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    /// What the data calls this person.
    pub id: String,
    /// The condition or population that the person is in, if the data says.
    pub group: Option<String>,
    /// Each attempt at the task, in order.
    pub lists: Vec<List>,
}

/// What a person named in one attempt.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    /// Its `listnum`, as it was written.
    pub label: String,
    /// In the order in which they were given, repeats included.
    pub responses: Vec<Response>,
}

/// One item of a list.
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

    /// The items in order, repeats included.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.responses.iter().map(|response| response.item.as_str())
    }

    /// How many responses repeat an earlier one.
    pub fn perseverations(&self) -> usize {
        self.responses.len() - self.distinct().len()
    }
}

impl Person {
    /// Someone with no id, who gave these lists of items.
    pub fn of_lists(lists: &[Vec<String>]) -> Self {
        let response = |item: &String| Response { item: item.clone(), time: None };
        let list = |items: &Vec<String>| List {
            label: String::new(),
            responses: items.iter().map(response).collect(),
        };
        Self { lists: lists.iter().map(list).collect(), ..Self::default() }
    }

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

    /// The correction of an item, or the item itself if it has none.
    pub fn corrected<'a>(&'a self, item: &'a str) -> &'a str {
        self.0.get(item).map_or(item, String::as_str)
    }
}
