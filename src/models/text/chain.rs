//! A text model as an ordinary [`Chain`].
//!
//! A state is the last max(k, 1) tokens, and the end of a sample leads back to the start. States are
//! in the order of their tokens, so a draw picks the same token here as in [`Ngrams::next`].

use std::sync::Arc;

use super::ngrams::Place;
use super::{EDGE, Ngrams, Token};
use crate::chain::{Adjacency, Chain, Names, State, Weight};

/// The name of the first state.
pub(crate) const START: &str = "(start)";

/// What the states of a text's chain stand for.
#[derive(Debug)]
pub struct TextChain {
    ngrams: Ngrams,
    /// For each state, an n-gram that begins with its tokens.
    examples: Vec<Place>,
}

impl TextChain {
    /// At order 0 every token may follow every other, so the links grow as the square of this.
    pub(crate) const MOST_TOKENS_AT_ORDER_ZERO: u64 = 5_000;

    /// The chain of some n-gram counts, and the key to its states. State 0 is the start of a sample.
    pub fn build<W: Weight>(ngrams: Ngrams) -> (Self, Chain<W>) {
        let width = ngrams.order().max(1);
        let same_state = |a: &Place, b: &Place| ngrams.tokens(*a, width) == ngrams.tokens(*b, width);
        let groups: Vec<&[Place]> = ngrams.beginning_with(&[]).chunk_by(same_state).collect();
        let links = if ngrams.order() == 0 { independent_rows(&groups) } else { rows(&ngrams, &groups) };
        let model = Self { examples: groups.iter().map(|group| group[0]).collect(), ngrams };
        let chain = Chain::new(Arc::new(model.names()), Arc::new(links));
        (model, chain)
    }

    /// The counts that the chain was built from.
    pub fn ngrams(&self) -> &Ngrams {
        &self.ngrams
    }

    /// The context that a state stands for, oldest token first.
    pub fn tokens(&self, state: State) -> &[Token] {
        self.ngrams.tokens(self.examples[state.index()], self.ngrams.order().max(1))
    }

    /// What a step into `state` writes.
    pub fn written(&self, state: State) -> Token {
        self.tokens(state).last().copied().unwrap_or(EDGE)
    }

    fn names(&self) -> Names {
        let mut names = Names::from_iter([START]);
        for state in State::all(self.examples.len()).skip(1) {
            let mut name = self.ngrams.corpus().label(self.tokens(state));
            // The text may use the marks itself.
            while names.add(&name).is_none() {
                name = format!("{name}#{}", state.index() + 1);
            }
        }
        names
    }
}

/// `groups` holds the n-grams of each state.
fn rows<W: Weight>(ngrams: &Ngrams, groups: &[&[Place]]) -> Adjacency<W> {
    // No n-gram begins just after a sample's last one, so that place keeps the start state.
    let mut state_at = vec![State::default(); ngrams.padded_length()];
    for (state, group) in State::all(groups.len()).zip(groups) {
        group.iter().for_each(|&place| state_at[place as usize] = state);
    }
    let mut links = Adjacency::default();
    for group in groups {
        let runs = group.chunk_by(|a, b| ngrams.last_token(*a) == ngrams.last_token(*b));
        links.push_row(runs.map(|run| (state_at[run[0] as usize + 1], W::from_count(run.len()))));
    }
    links
}

/// At order 0, every row is the tokens' frequencies.
fn independent_rows<W: Weight>(groups: &[&[Place]]) -> Adjacency<W> {
    let row = State::all(groups.len()).zip(groups).map(|(to, group)| (to, W::from_count(group.len())));
    let mut links = Adjacency::default();
    groups.iter().for_each(|_| links.push_row(row.clone()));
    links
}
