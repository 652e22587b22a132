//! What stands beside `P`.

use crate::chain::{Chain, Matrix};
use crate::progress::{Progress, Unsolved};
use crate::tui::keys::Phrase;
use crate::words::Language;

/// A larger chain's other matrices are left to the command line.
const MOST_STATES: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Power,
    Diagram,
    Solved(Solved),
}

/// The matrices that take a solve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solved {
    Visits,
    Passage,
    Reversed,
}

impl Figure {
    /// Those that mean something for a chain.
    pub fn all(chain: &Chain) -> Vec<Self> {
        let solved: &[Solved] = match (chain.len() <= MOST_STATES).then(|| chain.classes()) {
            Some(classes) if classes.is_irreducible() => &[Solved::Passage, Solved::Reversed],
            Some(classes) if classes.iter().any(|class| !class.closed) => &[Solved::Visits],
            _ => &[],
        };
        [Self::Power, Self::Diagram].into_iter().chain(solved.iter().copied().map(Self::Solved)).collect()
    }

    pub fn hint(self) -> Phrase {
        match self {
            Self::Power => Language::hint_power,
            Self::Diagram => Language::hint_diagram,
            Self::Solved(Solved::Visits) => Language::hint_visits,
            Self::Solved(Solved::Passage) => Language::hint_passage,
            Self::Solved(Solved::Reversed) => Language::hint_reversed,
        }
    }
}

impl Solved {
    pub fn title(self, words: Language) -> String {
        match self {
            Self::Visits => words.visits_title(),
            Self::Passage => words.passage_title(),
            Self::Reversed => words.reversed_title(),
        }
    }

    pub fn solve(self, chain: &Chain, progress: &Progress) -> Result<Matrix, Unsolved> {
        match self {
            Self::Visits => chain.visits(progress),
            Self::Passage => chain.passage_times(progress),
            Self::Reversed => chain.reversed(progress)?.ok_or(Unsolved::OutOfRange),
        }
    }
}
