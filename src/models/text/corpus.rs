//! A text as numbered tokens.

use std::borrow::Cow;
use std::sync::OnceLock;

use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::split::{Split, is_unspaced};
use crate::chain::{Names, State};

/// A letter or a word, numbered in order of first appearance.
pub type Token = u32;

/// The padding around a sample: its start in a context, and its end as the next token.
pub const EDGE: Token = 0;

/// What a text is cut into: the kind of its tokens.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize, schemars::JsonSchema,
)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[schemars(description = "")]
pub enum Unit {
    /// What a reader sees as one character
    Letter,
    /// What stands between spaces, with its punctuation
    #[default]
    Word,
}

impl Unit {
    /// Words, unless the text opens in a script that has no spaces to find them by.
    pub fn suited_to(text: &str) -> Self {
        let opening = || text.lines().flat_map(|line| line.trim().chars()).take(10_000);
        let unspaced = opening().filter(|&letter| is_unspaced(letter)).count();
        // Text that has been cut into words for analysis has a space every two or three letters.
        let spaces = opening().filter(|letter| letter.is_whitespace()).count();
        if 2 * unspaced > opening().count() && unspaced > 8 * spaces { Self::Letter } else { Self::Word }
    }

    /// What stands between two tokens.
    pub fn separator(self) -> &'static str {
        match self {
            Self::Letter => "",
            Self::Word => " ",
        }
    }

    /// Shows `visit` each token. ASCII needs no Unicode tables, and is several times quicker.
    fn cut<'a>(self, sample: &'a str, visit: impl FnMut(&'a str)) {
        match (self, sample.is_ascii()) {
            (Self::Letter, true) => (0..sample.len()).map(|at| &sample[at..=at]).for_each(visit),
            (Self::Letter, false) => sample.graphemes(true).for_each(visit),
            // Of Unicode's spaces, ASCII's own definition leaves out only the vertical tab.
            (Self::Word, true) if !sample.contains('\x0b') => sample.split_ascii_whitespace().for_each(visit),
            (Self::Word, _) => sample.split_whitespace().for_each(visit),
        }
    }
}

/// One or more samples, none of them empty.
#[derive(Debug)]
pub struct Corpus {
    unit: Unit,
    /// [`EDGE`] is spelled as nothing.
    spellings: Names,
    /// Each sample, followed by [`EDGE`].
    tokens: Vec<Token>,
    distinct_samples: OnceLock<HashSet<Box<[Token]>>>,
}

impl Corpus {
    /// `None` if the text is blank.
    pub fn read(text: &str, unit: Unit, split: Split) -> Option<Self> {
        split.with_samples(text, |samples| (!samples.is_empty()).then(|| Self::of(samples, unit)))
    }

    /// The same samples, cut into another unit.
    pub(crate) fn recut(&self, unit: Unit) -> Self {
        let samples: Vec<String> = self.samples().map(|sample| self.spell(sample)).collect();
        Self::of(&samples.iter().map(String::as_str).collect::<Vec<_>>(), unit)
    }

    /// Each thread numbers its own part. Merging the parts in order gives what one thread would.
    fn of(samples: &[&str], unit: Unit) -> Self {
        let share = samples.len().div_ceil(rayon::current_num_threads());
        let parts: Vec<_> = samples.par_chunks(share).map(|part| numbered(part, unit)).collect();
        let mut spellings = Names::default();
        let mut tokens = Vec::with_capacity(parts.iter().map(|(_, tokens)| tokens.len()).sum());
        for (words, own_tokens) in parts {
            let shared: Vec<Token> =
                words.iter().map(|word| spellings.intern(word).index() as Token).collect();
            tokens.extend(own_tokens.iter().map(|&token| shared[token as usize]));
        }
        Self { unit, spellings, tokens, distinct_samples: OnceLock::new() }
    }

    /// Whether the tokens are letters or words.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The number of different tokens, [`EDGE`] included.
    pub fn vocabulary(&self) -> usize {
        self.spellings.len()
    }

    /// The tokens of every sample, with an [`EDGE`] after each.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The tokens of each sentence or line, without an [`EDGE`].
    pub fn samples(&self) -> impl Iterator<Item = &[Token]> {
        self.tokens[..self.tokens.len() - 1].split(|&token| token == EDGE)
    }

    /// Whether this is one of the samples, whole.
    pub fn contains(&self, sample: &[Token]) -> bool {
        self.distinct_samples.get_or_init(|| self.samples().map(Box::from).collect()).contains(sample)
    }

    /// The token that is spelled exactly so, if the text has it.
    pub fn find(&self, spelling: &str) -> Option<Token> {
        self.spellings.find(spelling).map(|state| state.index() as Token)
    }

    /// The tokens of a piece of a sample, or else the first of its letters or words that the text lacks.
    pub fn tokens_of(&self, piece: &str) -> Result<Vec<Token>, String> {
        let (composed, mut spellings) = (piece.nfc().collect::<String>(), Vec::new());
        self.unit.cut(&composed, |spelling| spellings.push(spelling));
        spellings.into_iter().map(|spelling| self.find(spelling).ok_or_else(|| spelling.to_owned())).collect()
    }

    /// The letter or word that a token stands for. [`EDGE`] is empty.
    pub fn spelling(&self, token: Token) -> Cow<'_, str> {
        self.spellings.name(State::new(token as usize))
    }

    /// Part of one sample, as text.
    pub fn spell(&self, tokens: &[Token]) -> String {
        tokens.iter().map(|&token| self.spelling(token)).collect::<Vec<_>>().join(self.unit.separator())
    }

    /// A context as a name: `^` marks the start of a sample, and `_` is a space among letters.
    pub(crate) fn label(&self, context: &[Token]) -> String {
        let padding = context.iter().take_while(|&&token| token == EDGE).count();
        let text = self.spell(&context[padding.saturating_sub(1)..]);
        let text = if self.unit == Unit::Letter { text.replace(char::is_whitespace, "_") } else { text };
        if padding > 0 { format!("^{text}") } else { text }
    }
}

/// The different tokens of some samples, and the samples as places in that list.
fn numbered<'a>(samples: &[&'a str], unit: Unit) -> (Vec<&'a str>, Vec<Token>) {
    let (mut numbers, mut words, mut tokens) = (HashMap::new(), vec![""], Vec::new());
    for sample in samples {
        unit.cut(sample, |word| {
            tokens.push(*numbers.entry(word).or_insert_with(|| {
                words.push(word);
                words.len() as Token - 1
            }));
        });
        tokens.push(EDGE);
    }
    (words, tokens)
}
