//! Notes, verdicts and labels as sentences, in each language.
//!
//! A phrase is declared once with both its translations, so one that is missing does not compile.

/// Declares methods of [`Language`]: `name(arguments) => "English", "Japanese";`.
macro_rules! phrases {
    ($($name:ident($($argument:ident: $kind:ty),*) => $english:literal, $japanese:literal;)*) => {
        impl $crate::words::Language {
            $(pub fn $name(self, $($argument: $kind),*) -> String {
                match self {
                    Self::English => format!($english),
                    Self::Japanese => format!($japanese),
                }
            })*
        }
    };
}

mod analysis;
mod editing;
mod errors;
mod fits;
pub mod flags;
mod guide;
mod hidden;
mod keys;
mod lessons;
mod memory;
mod models;
mod networks;
mod notes;
pub mod numbers;
mod questions;
mod samplers;
mod screen;
mod text;
mod time;
mod verdicts;

use crate::scenario::Text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[default]
    #[value(name = "en")]
    English,
    #[value(name = "ja")]
    Japanese,
}

impl Language {
    pub fn other(self) -> Self {
        match self {
            Self::English => Self::Japanese,
            Self::Japanese => Self::English,
        }
    }

    /// An author's text in this language, or else as it was written.
    pub fn pick(self, text: &Text) -> &str {
        match (self, &text.japanese) {
            (Self::Japanese, Some(japanese)) => japanese,
            _ => &text.english,
        }
    }

    /// Sentences as one paragraph.
    pub fn sentences(self, sentences: &[String]) -> String {
        sentences.join(if self == Self::English { " " } else { "" })
    }
}
