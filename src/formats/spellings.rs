//! One name in two codings. `é` is one character or two, by the system that it was typed on.

use hashbrown::HashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::chain::{Names, State};

/// Makes names that Unicode calls canonically equivalent one state, under the first spelling.
#[derive(Default)]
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
