//! One name in two spellings. `é` is one character or two, by the system that it was typed on.

use std::borrow::Cow;

use hashbrown::HashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Note;
use crate::chain::{Names, State};

/// Makes names that Unicode calls canonically equivalent one state, under the first spelling.
#[derive(Clone, Default)]
pub(super) struct Spellings {
    /// The names that first came in another form, by their composed one.
    decomposed: HashMap<String, State>,
}

impl Spellings {
    #[inline]
    pub fn intern(&mut self, names: &mut Names, name: &str) -> State {
        if name.is_ascii() {
            return names.intern(name);
        }
        if let Some(state) = names.find(name).or_else(|| self.decomposed.get(name).copied()) {
            return state;
        }
        if is_nfc(name) {
            return names.intern(name);
        }
        let composed: String = name.nfc().collect();
        names
            .find(&composed)
            .unwrap_or_else(|| *self.decomposed.entry(composed).or_insert_with(|| names.intern(name)))
    }
}

/// Notes on names that may not be what they seem: another in disguise, or a missing value.
pub(super) fn doubts(names: &Names) -> impl Iterator<Item = Note> {
    // pandas writes whole numbers so, in a column that once had a gap.
    let mut wholes = names.those_with(|text| text.contains(".0")).filter_map(|name| name.strip_suffix(".0"));
    let doubled =
        wholes.find(|whole| names.find(whole).is_some()).map(|whole| Note::SameNumber(whole.to_owned()));
    let missing = ["NA", "NaN", "NULL", "#N/A"].into_iter().find(|mark| names.find(mark).is_some());
    [look_alikes(names), doubled, missing.map(|mark| Note::MayBeMissing(mark.to_owned()))]
        .into_iter()
        .flatten()
}

/// The first name that is another in disguise: with a no-break or stray space, or full-width letters.
fn look_alikes(names: &Names) -> Option<Note> {
    names.those_with(|text| !text.is_ascii() || text.contains(' ')).find_map(|name| {
        let usual: Cow<str> = if name.is_ascii() { name.into() } else { name.nfkc().collect() };
        (usual.trim() != name && names.find(usual.trim()).is_some())
            .then(|| Note::LookAlikes(usual.trim().to_owned()))
    })
}

/// The first word that differs from another only in its capitals or a closing full stop. `Aa` is not `AA`.
pub(super) fn retyped(names: &Names) -> Option<Note> {
    let mut seen = HashMap::new();
    names.iter().filter(|name| name.chars().count() > 2).find_map(|name| {
        let first = seen.insert(name.trim_end_matches('.').to_lowercase(), name.to_string())?;
        Some(Note::Retyped(first, name.into_owned()))
    })
}
