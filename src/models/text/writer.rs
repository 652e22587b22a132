//! Writing new text, a token a step.
//!
//! Every sample ends: each context leads to an end in the source, and so in the model. On average a
//! sample is as long as the source's are.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Corpus, EDGE, Ngrams, TextChain, Token};
use crate::chain::{State, Walk};
use crate::clock::{Cost, Draws, Process, Purpose};

/// The search for a novel sample gives up after this many tokens of nothing but copies.
const PATIENCE: usize = 1_000_000;

/// The latest tokens that were written, with an [`EDGE`] before each sample that is there whole.
#[derive(Clone, Debug, PartialEq)]
pub struct Page(VecDeque<Token>);

impl Page {
    /// Enough letters to fill a large panel.
    const LENGTH: usize = 4_096;

    fn push(&mut self, token: Token) {
        if self.0.len() == Self::LENGTH {
            self.0.pop_front();
        }
        self.0.push_back(token);
    }

    /// Oldest first.
    pub fn tokens(&self) -> Vec<Token> {
        self.0.iter().copied().collect()
    }
}

/// How the next token is chosen.
#[derive(Clone, Debug)]
pub enum Rule {
    /// Every token is as likely as any other, and so is the end.
    Uniform(Arc<Corpus>),
    /// In proportion to how often each token follows the context.
    Counts(Arc<Ngrams>),
}

/// Writes what the first lane's walker would, without the cost of building its chain.
#[derive(Clone, Debug)]
pub struct Writer {
    rule: Rule,
    draws: Draws,
}

/// The model kept repeating its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OnlyCopies {
    /// The novel samples that came first.
    pub found: usize,
    /// The copies that came after them, in a row.
    pub copies: usize,
}

impl Writer {
    /// A writer whose every token the `seed` fixes.
    pub fn new(rule: Rule, seed: u64) -> Self {
        Self { rule, draws: Draws::new(seed, 0, Purpose::Step) }
    }

    /// The source, which spells the tokens that are written.
    pub fn corpus(&self) -> &Corpus {
        match &self.rule {
            Rule::Uniform(corpus) => corpus,
            Rule::Counts(ngrams) => ngrams.corpus(),
        }
    }

    /// `None` for the uniform rule.
    pub fn order(&self) -> Option<usize> {
        match &self.rule {
            Rule::Uniform(_) => None,
            Rule::Counts(ngrams) => Some(ngrams.order()),
        }
    }

    /// The tokens after step `from`, where the sample so far ends with `context`.
    fn tokens(&self, mut context: Vec<Token>, from: u64) -> impl Iterator<Item = Token> + '_ {
        (from + 1..).map(move |step| {
            let token = match &self.rule {
                Rule::Uniform(corpus) => self.draws.at(step).index(corpus.vocabulary()) as Token,
                Rule::Counts(ngrams) => ngrams.next(&context, self.draws.at(step)),
            };
            context.push(token);
            context.remove(0);
            if token == EDGE {
                context.fill(EDGE);
            }
            token
        })
    }

    fn blank_context(&self) -> Vec<Token> {
        vec![EDGE; self.order().unwrap_or(0)]
    }

    /// Samples without end. At order 0 one can be empty, and is left out.
    pub fn samples(&self) -> impl Iterator<Item = Vec<Token>> + '_ {
        let mut tokens = self.tokens(self.blank_context(), 0);
        std::iter::repeat_with(move || tokens.by_ref().take_while(|&token| token != EDGE).collect())
            .filter(|sample: &Vec<Token>| !sample.is_empty())
    }

    /// The first `count` samples that are not among the source's.
    pub fn novel_samples(&self, count: usize) -> Result<Vec<Vec<Token>>, OnlyCopies> {
        self.corpus().novel(self.samples(), count)
    }
}

impl Corpus {
    /// The first `count` of some `samples` that are not among its own.
    pub fn novel(
        &self,
        samples: impl Iterator<Item = Vec<Token>>,
        count: usize,
    ) -> Result<Vec<Vec<Token>>, OnlyCopies> {
        let (mut novel, mut copies, mut copied) = (Vec::new(), 0, 0);
        for sample in samples {
            if novel.len() == count {
                break;
            } else if !self.contains(&sample) {
                novel.push(sample);
                (copies, copied) = (0, 0);
            } else if copied < PATIENCE {
                (copies, copied) = (copies + 1, copied + sample.len().max(1));
            } else {
                return Err(OnlyCopies { found: novel.len(), copies });
            }
        }
        Ok(novel)
    }
}

impl Process for Writer {
    type State = Page;

    fn start(&self) -> Page {
        Page([EDGE].into())
    }

    fn advance(&self, page: &mut Page, from: u64, to: u64) {
        let mut context = self.blank_context();
        let sample = page.0.iter().rev().take_while(|&&token| token != EDGE);
        context.iter_mut().rev().zip(sample).for_each(|(slot, &token)| *slot = token);
        (from..to).zip(self.tokens(context, from)).for_each(|(_, token)| page.push(token));
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        (to - from) as Cost * 300.0
    }

    fn state_bytes(&self) -> usize {
        Page::LENGTH * size_of::<Token>()
    }
}

/// What a walk on a text's chain writes, steered steps included.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// It says which token each state writes.
    pub model: Arc<TextChain>,
    /// A walk on the chain that was built with `model`.
    pub walk: Walk,
}

impl Process for Transcript {
    type State = (State, Page);

    fn start(&self) -> Self::State {
        let first = self.walk.first();
        (first, Page(self.model.tokens(first).iter().copied().collect()))
    }

    fn advance(&self, (here, page): &mut Self::State, from: u64, to: u64) {
        let remembered = from.max(to.saturating_sub(Page::LENGTH as u64));
        *here = self.walk.run(*here, from, remembered, |_| {});
        *here = self.walk.run(*here, remembered, to, |state| page.push(self.model.written(state)));
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        self.walk.cost(from, to)
    }

    fn state_bytes(&self) -> usize {
        Page::LENGTH * size_of::<Token>()
    }
}
