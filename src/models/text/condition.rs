//! Samples that begin in a given way or have a given length, drawn exactly and with no rejection.
//!
//! Let `b[k][s]` be the chance that exactly `k` more tokens follow state `s`. With `k` tokens to go, a step
//! from `s` to `t` is taken in proportion to `P[s][t] b[k - 1][t]`. The table costs O(length × links).

use super::{TextChain, Token};
use crate::chain::{Chain, State};
use crate::clock::{Draws, Purpose, Stream};
use crate::limits::check_memory;
use crate::problem::{self, Problem};
use crate::progress::Progress;

/// The largest table: tokens to go times states, at 8 bytes each.
const MOST_ENTRIES: u64 = 250_000_000;

/// A text's model, given how its samples begin and perhaps how long they are.
#[derive(Debug)]
pub struct Conditioned<'a> {
    model: &'a TextChain,
    chain: &'a Chain,
    prefix: Vec<Token>,
    /// Where the prefix leads.
    from: State,
    /// `b[k]` for each `k` up to the tokens that follow the prefix, each scaled so that its largest is 1.
    endings: Option<Vec<Vec<f64>>>,
    log_probability: f64,
}

impl<'a> Conditioned<'a> {
    /// `chain` is the one that was built with `model`. A `length` counts the prefix's tokens, and not the end.
    pub fn new(
        model: &'a TextChain,
        chain: &'a Chain,
        prefix: &str,
        length: Option<usize>,
        progress: &Progress,
    ) -> problem::Result<Self> {
        let corpus = model.ngrams().corpus();
        let prefix = corpus
            .tokens_of(prefix)
            .map_err(|unknown| Problem::new(format!("the text never has `{unknown}`")))?;
        let (mut from, mut log_probability) = (State::default(), 0.0);
        for (place, &token) in prefix.iter().enumerate() {
            let never = || {
                Problem::new(format!(
                    "no sample of this model begins with `{}`",
                    corpus.spell(&prefix[..=place])
                ))
            };
            let (to, chance) =
                chain.moves(from).find(|&(to, _)| model.written(to) == token).ok_or_else(never)?;
            (from, log_probability) = (to, log_probability + chance.ln());
        }
        let mut endings = None;
        if let Some(length) = length {
            let beginning = if prefix.is_empty() {
                String::new()
            } else {
                format!(" that begins with `{}`", corpus.spell(&prefix))
            };
            let never =
                || Problem::new(format!("no sample of this model{beginning} has the length {length}"));
            let (table, log_scale) =
                endings_table(chain, length.checked_sub(prefix.len()).ok_or_else(never)?, progress)?;
            let chance = table
                .last()
                .map(|last| last[from.index()])
                .filter(|&chance| chance > 0.0)
                .ok_or_else(never)?;
            (endings, log_probability) = (Some(table), log_probability + chance.ln() + log_scale);
        }
        Ok(Self { model, chain, prefix, from, endings, log_probability })
    }

    /// The natural log of the chance that a sample meets the condition.
    pub fn log_probability(&self) -> f64 {
        self.log_probability
    }

    /// Samples without end, each of which the `seed` fixes.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Vec<Token>> + '_ {
        let draws = Draws::new(seed, 0, Purpose::Step);
        (0..).map(move |number| self.sample(draws.stream(number)))
    }

    fn sample(&self, mut stream: Stream) -> Vec<Token> {
        let (mut tokens, mut here, step) = (self.prefix.clone(), self.from, self.chain.stepper());
        let mut to_go = self.endings.as_ref().map(|table| table.iter().rev().skip(1));
        loop {
            here = match to_go.as_mut().map(Iterator::next) {
                None => step(here, stream.draw()),
                Some(Some(endings)) => self.step_towards(endings, here, stream.draw().value()),
                Some(None) => return tokens,
            };
            if here == State::default() {
                return tokens;
            }
            tokens.push(self.model.written(here));
        }
    }

    fn step_towards(&self, endings: &[f64], from: State, draw: f64) -> State {
        let ways = onward(self.chain, from, endings).filter(|way| way.1 > 0.0);
        let (mut left, mut last) = (draw * ways.clone().map(|way| way.1).sum::<f64>(), from);
        for (to, weight) in ways {
            (left, last) = (left - weight, to);
            if left < 0.0 {
                break;
            }
        }
        last
    }
}

/// Each step that writes a token, weighted by its chance of then ending in time. State 0 is the end.
fn onward<'a>(
    chain: &'a Chain,
    from: State,
    endings: &'a [f64],
) -> impl Iterator<Item = (State, f64)> + Clone + 'a {
    chain
        .moves(from)
        .filter(|&(to, _)| to != State::default())
        .map(|(to, chance)| (to, chance * endings[to.index()]))
}

/// `b[0]` to `b[tokens]`, and the log of what the last was divided by in all.
fn endings_table(chain: &Chain, tokens: usize, progress: &Progress) -> problem::Result<(Vec<Vec<f64>>, f64)> {
    let (entries, things) =
        ((tokens as u64).saturating_mul(chain.len() as u64 + 8), "pairs of a length and a context");
    Problem::check_limit(entries, MOST_ENTRIES, things)?;
    check_memory(entries, size_of::<f64>() as u64, things)?;
    let mut table =
        vec![chain.states().map(|state| chain.move_probability(state, State::default())).collect::<Vec<_>>()];
    let mut log_scale = 0.0;
    for done in 0..tokens {
        progress.report(done as f64 / tokens as f64)?;
        let mut next: Vec<f64> =
            chain.states().map(|state| onward(chain, state, &table[done]).map(|way| way.1).sum()).collect();
        let largest = next.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        next.iter_mut().for_each(|chance| *chance /= largest);
        log_scale += largest.ln();
        table.push(next);
    }
    Ok((table, log_scale))
}
