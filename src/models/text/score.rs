//! How likely a text is under a model.
//!
//! With add-k smoothing a token has probability `(count(context, token) + k) / (count(context) + k V)`.
//! The `V` outcomes are the source's tokens, the end, and one for all the tokens that it lacks.

use rayon::prelude::*;

use super::{Corpus, EDGE, Ngrams, Token};

const UNKNOWN: Token = Token::MAX;

/// How well a model predicts some text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// The tokens that were predicted, each sample's end included.
    pub tokens: usize,
    /// The natural log, which is minus infinity if anything is `unseen`.
    pub log_probability: f64,
    /// The first n-gram of probability 0.
    pub unseen: Option<Unseen>,
}

/// A token that never follows its context in the model's source.
#[derive(Clone, Debug, PartialEq)]
pub struct Unseen {
    /// Counted from 1.
    pub sample: usize,
    /// Without its padding.
    pub context: String,
    /// The context reaches back to the start of the sample.
    pub at_start: bool,
    /// `None` for the end of the sample.
    pub token: Option<String>,
}

impl Score {
    /// How many equally likely choices at each token would be as surprising as this text.
    pub fn perplexity(&self) -> f64 {
        (-self.log_probability / self.tokens as f64).exp()
    }

    /// The score of some samples taken as one text.
    pub fn total(scores: &[Self]) -> Self {
        Self {
            tokens: scores.iter().map(|score| score.tokens).sum(),
            log_probability: scores.iter().map(|score| score.log_probability).sum(),
            unseen: scores.iter().find_map(|score| score.unseen.clone()),
        }
    }
}

impl Ngrams {
    /// A score for each sample of `text`, with `smoothing` added to every count.
    pub fn score(&self, text: &Corpus, smoothing: f64) -> Vec<Score> {
        let translate = |token| self.corpus().find(&text.spelling(token)).unwrap_or(UNKNOWN);
        let known: Vec<Token> = (0..text.vocabulary() as Token).map(translate).collect();
        let score = |(sample, number): (&[Token], usize)| {
            let mut padded = vec![EDGE; self.order()];
            padded.extend(sample.iter().map(|&token| known[token as usize]).chain([EDGE]));
            let mut score = Score { tokens: sample.len() + 1, ..Score::default() };
            for (place, ngram) in padded.windows(self.order() + 1).enumerate() {
                score.log_probability += self.log_probability(ngram, smoothing);
                if score.log_probability == f64::NEG_INFINITY {
                    score.unseen = Some(Unseen {
                        sample: number,
                        context: text.spell(&sample[place.saturating_sub(self.order())..place]),
                        at_start: place < self.order(),
                        token: sample.get(place).map(|&token| text.spelling(token).into_owned()),
                    });
                    break;
                }
            }
            score
        };
        Vec::from_iter(text.samples().zip(1..)).into_par_iter().map(score).collect()
    }

    fn log_probability(&self, ngram: &[Token], smoothing: f64) -> f64 {
        let outcomes = (self.corpus().vocabulary() + 1) as f64;
        let (places, token) = (self.beginning_with(&ngram[..self.order()]), ngram[self.order()]);
        let later = &places[places.partition_point(|&place| self.last_token(place) < token)..];
        match later.partition_point(|&place| self.last_token(place) == token) as f64 + smoothing {
            0.0 => f64::NEG_INFINITY,
            count => count.ln() - (places.len() as f64 + smoothing * outcomes).ln(),
        }
    }
}
