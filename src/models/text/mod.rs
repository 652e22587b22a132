//! Text as a Markov chain (Shannon, 1948).
//!
//! A text is cut into *samples*, its sentences or its lines, and those into *tokens*, letters or
//! words. A model of order `k` gives a token the probability `count(context, token) / count(context)`,
//! where the context is the `k` tokens before it. Each sample is padded with a start and an end.

mod chain;
mod condition;
mod corpus;
mod ngrams;
mod score;
mod split;
mod writer;

pub(crate) use self::chain::START;
pub use self::chain::TextChain;
pub use self::condition::Conditioned;
pub use self::corpus::{Corpus, EDGE, Token, Unit};
pub use self::ngrams::Ngrams;
pub(crate) use self::ngrams::sort_ngrams;
pub use self::score::{Score, Unseen};
pub use self::split::{Split, sentences};
pub use self::writer::{OnlyCopies, Page, Rule, Transcript, Writer};

/// Long before this order, a model can only copy its source.
pub const HIGHEST_ORDER: usize = 20;
/// At the highest order, a place in a padded text of this size still fits in 32 bits.
pub(crate) const MOST_BYTES: u64 = 100_000_000;
