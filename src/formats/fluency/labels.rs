//! Ids, groups, tasks and categories, which people do not always type the same way twice.

use unicode_normalization::UnicodeNormalization;

use super::{Cases, Remark};
use crate::chain::Names;
use crate::formats::Note;

/// Labels that differ only in capitals, Unicode form or a closing full stop are one, under the first spelling.
#[derive(Default)]
pub(super) struct Labels {
    keys: Names,
    written: Vec<String>,
    variants: Cases,
}

impl Labels {
    /// The first spelling of a label, which is added if it is new.
    pub fn usual(&mut self, label: &str) -> &str {
        let place = self.keys.intern(&key(label)).index();
        match self.written.get(place) {
            None => self.written.push(label.to_owned()),
            Some(first) if first != label => self.variants.add(|| format!("`{label}` → `{first}`")),
            Some(_) => {}
        }
        &self.written[place]
    }

    pub fn all(&self) -> &[String] {
        &self.written
    }

    pub fn note(self) -> Option<Note> {
        self.variants.note(Remark::Variant)
    }
}

pub(super) fn are_same(one: &str, other: &str) -> bool {
    one == other || key(one) == key(other)
}

fn key(label: &str) -> String {
    label.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect()
}
