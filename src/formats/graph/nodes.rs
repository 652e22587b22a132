//! Nodes that have an id for edges to refer to, and perhaps a label for people.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use crate::chain::{Names, State};
use crate::formats::Note;
use crate::problem::{Problem, Result};

#[derive(Clone, Default)]
pub struct Nodes {
    ids: Names,
    labels: BTreeMap<State, String>,
}

impl Nodes {
    /// The ids `1` to `count`.
    pub fn numbered(count: usize) -> Self {
        Self { ids: Names::numbered(count), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Adds a node that must be new.
    pub fn declare(&mut self, id: &str) -> Result<State> {
        if self.ids.find(id).is_some() {
            return Err(Problem::new(format!("two nodes have the id `{id}`")));
        }
        self.mention(id)
    }

    /// The node with this id, which is added if it is new.
    pub fn mention(&mut self, id: &str) -> Result<State> {
        if id.trim().is_empty() {
            return Err(Problem::new("a node needs an id"));
        }
        Ok(self.ids.intern(id))
    }

    pub fn find(&self, id: &str) -> Option<State> {
        self.ids.find(id)
    }

    pub fn id(&self, node: State) -> Cow<'_, str> {
        self.ids.name(node)
    }

    pub fn has_label(&self, node: State) -> bool {
        self.labels.contains_key(&node)
    }

    /// A blank label is no label.
    pub fn label(&mut self, node: State, label: &str) {
        if !label.trim().is_empty() {
            self.labels.insert(node, label.to_owned());
        }
    }

    /// Each node's label, or else its id. Those that would share a name become `label (id)`.
    pub fn into_names(self, notes: &mut Vec<Note>) -> Names {
        let Self { ids, labels } = self;
        if labels.is_empty() {
            return ids;
        }
        let mut uses = HashMap::new();
        labels.values().for_each(|label| *uses.entry(&**label).or_insert(0) += 1);
        let is_bare_id = |name: &str| ids.find(name).is_some_and(|node| !labels.contains_key(&node));
        let (mut names, mut shared) = (Names::default(), 0);
        for (node, id) in State::all(ids.len()).zip(ids.iter()) {
            match labels.get(&node) {
                None => names.intern(&id),
                Some(label) if uses[&**label] == 1 && !is_bare_id(label) => names.intern(label),
                Some(label) => {
                    shared += 1;
                    let mut name = format!("{label} ({id})");
                    while uses.contains_key(&*name) || is_bare_id(&name) || names.find(&name).is_some() {
                        name.push('\'');
                    }
                    names.intern(&name)
                }
            };
        }
        notes.extend((shared > 0).then_some(Note::SharedLabels(shared)));
        names
    }
}
