//! From a text to its samples: lines, or sentences by Unicode's rules (UAX #29).

use std::ops::Range;

use rayon::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

/// English abbreviations that stand before a capital, where Unicode's rules see the end of a sentence.
const ABBREVIATIONS: [&str; 19] = [
    "Mr", "Mrs", "Ms", "Mx", "Messrs", "Mme", "Mlle", "Dr", "Prof", "Rev", "Capt", "Col", "Lt", "Sgt", "St",
    "Mt", "vs", "e.g", "i.e",
];

/// What counts as one sample of a text. No context reaches from one sample into the next.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize, schemars::JsonSchema,
)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[schemars(description = "")]
pub enum Split {
    /// Prose, whose lines may be wrapped
    #[default]
    Sentences,
    /// A list, with an item a line
    Lines,
}

impl Split {
    /// Lends `read` the samples of `text`, trimmed. None is empty.
    pub(super) fn with_samples<T>(self, text: &str, read: impl FnOnce(&[&str]) -> T) -> T {
        let paragraphs;
        let mut samples: Vec<&str> = match self {
            Self::Lines => text.lines().collect(),
            Self::Sentences => {
                paragraphs = unwrapped(text);
                paragraphs.par_iter().flat_map_iter(|paragraph| whole_sentences(paragraph)).collect()
            }
        };
        samples.iter_mut().for_each(|sample| *sample = trimmed(sample));
        samples.retain(|sample| !sample.is_empty());
        read(&samples)
    }
}

/// Files that were joined bring their byte order marks along, each at the start of a line.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// Each paragraph on one line, since Unicode ends a sentence at every line ending.
fn unwrapped(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(trimmed).collect();
    let paragraph = |lines: &[&str]| {
        let mut joined = String::with_capacity(lines.iter().map(|line| line.len() + 1).sum());
        for (index, line) in lines.iter().enumerate() {
            if index > 0 && wraps_at_a_space(lines[index - 1], line) {
                joined.push(' ');
            }
            joined.push_str(line);
        }
        single_spaced(joined)
    };
    lines.par_split(|line| line.is_empty()).map(paragraph).collect()
}

/// Whether a line break stands for a space. It does not where one line meets it with an unspaced script,
/// such as Japanese, and the other line has that script too.
fn wraps_at_a_space(upper: &str, lower: &str) -> bool {
    !((upper.ends_with(is_unspaced) && lower.contains(is_unspaced))
        || (lower.starts_with(is_unspaced) && upper.contains(is_unspaced)))
}

/// Runs of spaces are layout, and the segmenter takes quadratic time over them.
fn single_spaced(text: String) -> String {
    if !text.contains("  ") {
        return text;
    }
    text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether a character's script has no spaces between words: Thai, Lao, Myanmar, Khmer, Chinese or Japanese.
pub(super) fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether a word is a capital, as in `J. K. Rowling`, or several with points between. `I` more often ends a sentence.
fn is_initial(word: &str) -> bool {
    word != "I"
        && word.split('.').all(|part| part.chars().count() == 1 && part.chars().all(char::is_uppercase))
}

/// The [`sentences`] of a paragraph, joined again where one would end in an abbreviation or an initial.
fn whole_sentences(paragraph: &str) -> Vec<&str> {
    let is_cut_short = |piece: &&str| {
        let last = piece
            .trim_end()
            .strip_suffix('.')
            .and_then(|rest| rest.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '.').next());
        last.is_some_and(|word| ABBREVIATIONS.contains(&word) || is_initial(word))
    };
    let (pieces, mut start, mut end) = (sentences(paragraph), 0, 0);
    let join = |pieces: &[&str]| {
        end += pieces.iter().map(|piece| piece.len()).sum::<usize>();
        // With no space after `。`, the rules count a bracket that opens the next sentence to this one.
        let sentence = &paragraph[start..end];
        let sentence = if end < paragraph.len() {
            sentence.trim_end_matches(['「', '『', '（', '【', '〈', '《', '“'])
        } else {
            sentence
        };
        start += sentence.len();
        sentence
    };
    pieces.split_inclusive(|piece| !is_cut_short(piece)).map(join).collect()
}

/// The same pieces as [`UnicodeSegmentation::split_sentence_bounds`], which is run only where a
/// sentence might end.
pub fn sentences(text: &str) -> Vec<&str> {
    let breaks = |window: Range<usize>| {
        let pieces = text[window.clone()].split_sentence_bound_indices();
        pieces.skip(1).map(move |(offset, _)| window.start + offset)
    };
    let mut bounds = vec![0];
    bounds.par_extend(windows(text.as_bytes()).into_par_iter().with_min_len(256).flat_map_iter(breaks));
    bounds.extend((!text.is_empty()).then_some(text.len()));
    bounds.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

/// The stretches around possible terminators, each from one ASCII letter to the next. No rule looks
/// past a letter, either way, so each stretch can be segmented alone.
fn windows(bytes: &[u8]) -> Vec<Range<usize>> {
    let may_end = |byte: &u8| matches!(byte, b'.' | b'!' | b'?' | b'\n' | b'\r' | 0x80..);
    let (mut windows, mut end) = (Vec::new(), 0);
    while let Some(found) = bytes[end..].iter().position(may_end).map(|offset| end + offset) {
        let start = bytes[..found].iter().rposition(u8::is_ascii_alphabetic).unwrap_or(0);
        let letter = bytes[found..].iter().position(u8::is_ascii_alphabetic);
        end = letter.map_or(bytes.len(), |offset| found + offset + 1);
        windows.push(start..end);
    }
    windows
}
