//! Which items belong to which categories, and how a list falls into clusters.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Spelling;
use crate::chain::{Names, State};

/// A place among the categories. They are numbered and named as states are.
pub type Category = State;

/// An item as it is matched everywhere: in lower case, and reduced to its letters and digits.
pub fn cleaned(item: &str) -> String {
    let letters = item.nfkc().flat_map(char::to_lowercase);
    letters.filter(|&letter| letter.is_alphanumeric() || is_combining_mark(letter)).collect()
}

/// A scheme that puts items in categories. An item may be in several.
#[derive(Clone, Debug, Default)]
pub struct Categories {
    names: Names,
    items: Names,
    /// For each item, in the order in which they were given.
    memberships: Vec<Vec<Category>>,
}

impl Categories {
    /// Gives `false` for an item with no letters or digits, which nothing could match.
    pub fn add(&mut self, category: &str, item: &str) -> bool {
        let item = cleaned(item);
        if item.is_empty() {
            return false;
        }
        let (category, item) = (self.names.intern(category), self.items.intern(&item));
        self.memberships.resize(self.items.len(), Vec::new());
        let own = &mut self.memberships[item.index()];
        own.extend((!own.contains(&category)).then_some(category));
        true
    }

    /// Gives each item's categories to its correction too, unless that has some of its own.
    pub fn corrected(&self, spelling: &Spelling) -> Self {
        let mut corrected = self.clone();
        for (item, categories) in self.items.iter().zip(&self.memberships) {
            let correct = spelling.corrected(&item);
            for &category in categories.iter().filter(|_| self.of(correct).is_empty()) {
                corrected.add(&self.names.name(category), correct);
            }
        }
        corrected
    }

    /// The names of the categories, not of their items.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The categories of a [`cleaned`] item. An intrusion has none.
    pub fn of(&self, item: &str) -> &[Category] {
        self.items.find(item).map_or(&[], |item| &self.memberships[item.index()])
    }

    /// The categories of a word as a student types it in haste: perhaps a plural, or in the other kana.
    pub fn of_typed(&self, typed: &str) -> &[Category] {
        const PLURALS: [(&str, &str); 7] = [
            ("", ""),
            ("s", ""),
            ("es", ""),
            ("ies", "y"),
            ("ves", "f"),
            ("mice", "mouse"),
            ("geese", "goose"),
        ];
        let item = cleaned(typed);
        let singulars =
            PLURALS.iter().filter_map(|(ending, stem)| Some(item.strip_suffix(ending)?.to_owned() + stem));
        // Each katakana is 0x60 after its hiragana.
        let other_kana = item.chars().filter_map(|letter| match letter {
            'ぁ'..='ゖ' => char::from_u32(u32::from(letter) + 0x60),
            'ァ'..='ヶ' => char::from_u32(u32::from(letter) - 0x60),
            _ => Some(letter),
        });
        let mut known = singulars.chain([other_kana.collect()]).map(|form| self.of(&form));
        known.find(|categories| !categories.is_empty()).unwrap_or_default()
    }
}

/// When a cluster ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum ClusterRule {
    /// At an item that shares no category with the one before it
    #[default]
    Fluid,
    /// At an item that shares no category with all of the cluster
    Static,
}

/// The sizes of a list's clusters, given each item's categories. Intrusions are skipped.
pub fn cluster_sizes<'a>(list: impl IntoIterator<Item = &'a [Category]>, rule: ClusterRule) -> Vec<usize> {
    let (mut sizes, mut shared) = (Vec::new(), Vec::new());
    for categories in list.into_iter().filter(|categories| !categories.is_empty()) {
        shared.retain(|category| categories.contains(category));
        match sizes.last_mut() {
            Some(size) if !shared.is_empty() => *size += 1,
            _ => sizes.push(1),
        }
        if shared.is_empty() || rule == ClusterRule::Fluid {
            categories.clone_into(&mut shared);
        }
    }
    sizes
}
