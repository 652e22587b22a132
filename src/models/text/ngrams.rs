//! The counts of a model, as a sorted index of its text.
//!
//! An n-gram is a context and the token after it. Sorted, the n-grams of one context lie together,
//! so a count is the length of a range and a step is a uniform pick from one. For `n` tokens the
//! radix sort takes O(n (k + 1)), and finding a context O(k log n).

use std::sync::Arc;

use super::{Corpus, EDGE, Token};
use crate::clock::Draw;

/// Where an n-gram begins in the padded text.
pub(super) type Place = u32;

/// How often each token follows each context in a corpus.
#[derive(Debug)]
pub struct Ngrams {
    corpus: Arc<Corpus>,
    order: usize,
    /// Each sample, with `order` edges before it and one after.
    padded: Vec<Token>,
    /// Every n-gram, repeats included, in the order of its tokens.
    sorted: Vec<Place>,
    /// For each token, where the n-grams that begin with it begin in `sorted`; then where all end.
    offsets: Vec<u32>,
}

impl Ngrams {
    /// Counts the contexts of `order` tokens, which should be at most [`super::HIGHEST_ORDER`].
    pub fn new(corpus: Arc<Corpus>, order: usize) -> Self {
        let (mut padded, mut sorted) = (Vec::new(), Vec::with_capacity(corpus.tokens().len()));
        for sample in corpus.tokens().split_inclusive(|&token| token == EDGE) {
            sorted.extend(padded.len() as Place..(padded.len() + sample.len()) as Place);
            padded.extend(std::iter::repeat_n(EDGE, order));
            padded.extend_from_slice(sample);
        }
        let offsets = sort_ngrams(&mut sorted, &padded, &Vec::from_iter(0..=order), corpus.vocabulary());
        Self { corpus, order, padded, sorted, offsets }
    }

    /// The text that was counted.
    pub fn corpus(&self) -> &Arc<Corpus> {
        &self.corpus
    }

    /// The number of tokens in a context.
    pub fn order(&self) -> usize {
        self.order
    }

    /// How often some tokens, at most `order + 1`, begin an n-gram.
    pub fn count(&self, prefix: &[Token]) -> usize {
        self.beginning_with(prefix).len()
    }

    /// The token that `draw` picks after `context`. After an unseen context, the sample ends.
    pub fn next(&self, context: &[Token], draw: Draw) -> Token {
        let places = self.beginning_with(context);
        places.get(draw.index(places.len())).map_or(EDGE, |&place| self.last_token(place))
    }

    pub(super) fn beginning_with(&self, prefix: &[Token]) -> &[Place] {
        let Some(&first) = prefix.first() else { return &self.sorted };
        let Some(&[start, end, ..]) = self.offsets.get(first as usize..) else { return &[] };
        let places = &self.sorted[start as usize..end as usize];
        let places = &places[places.partition_point(|&place| self.tokens(place, prefix.len()) < prefix)..];
        &places[..places.partition_point(|&place| self.tokens(place, prefix.len()) == prefix)]
    }

    pub(super) fn tokens(&self, place: Place, count: usize) -> &[Token] {
        &self.padded[place as usize..][..count]
    }

    pub(super) fn last_token(&self, place: Place) -> Token {
        self.padded[place as usize + self.order]
    }

    pub(super) fn padded_length(&self) -> usize {
        self.padded.len()
    }
}

/// Sorts the `places` at which n-grams begin, by their tokens at some distances from there. Gives the offset of
/// each first token's run.
pub(crate) fn sort_ngrams(
    places: &mut Vec<Place>,
    tokens: &[Token],
    columns: &[usize],
    vocabulary: usize,
) -> Vec<u32> {
    let (mut spare, mut offsets) = (vec![0; places.len()], Vec::new());
    for &column in columns.iter().rev() {
        offsets = sort_by_token(places, tokens.get(column..).unwrap_or_default(), vocabulary, &mut spare);
        std::mem::swap(places, &mut spare);
    }
    offsets
}

/// A stable counting sort of `places` by their `tokens`. Gives the offset of each token's run.
fn sort_by_token(places: &[Place], tokens: &[Token], vocabulary: usize, sorted: &mut [Place]) -> Vec<u32> {
    // Entry `token + 1` is the token's next free slot, and so ends up as the next token's offset.
    let mut offsets = vec![0u32; vocabulary + 2];
    places.iter().for_each(|&place| offsets[tokens[place as usize] as usize + 2] += 1);
    (2..offsets.len()).for_each(|index| offsets[index] += offsets[index - 1]);
    for &place in places {
        let slot = &mut offsets[tokens[place as usize] as usize + 1];
        sorted[*slot as usize] = place;
        *slot += 1;
    }
    offsets.pop();
    offsets
}
