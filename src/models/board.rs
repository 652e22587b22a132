//! A race along a board with one die, and with ladders and chutes.
//!
//! A state is a square, and the game starts off the board, on 0. Landing on a ladder or a chute moves
//! the token once: to its other end, where it rests.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::chain::checks::{check_count, checked_state};
use crate::chain::{Arcs, BuildError, Chain, Names, State, Weight};
use crate::clock::Draw;

/// How the last square must be reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Finish {
    /// A roll past the end stays put.
    #[default]
    Exact,
    /// A roll past the end wins.
    Reach,
}

/// The rules of one game: its squares, its die, and its ladders and chutes.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) squares: usize,
    pub(crate) die: usize,
    /// From the square that is landed on to where the token goes.
    pub(crate) jumps: BTreeMap<usize, usize>,
    pub(crate) finish: Finish,
}

impl Board {
    /// A board of squares 1 to `squares`, played with a die of `die` faces. Each of the `jumps` leads from
    /// the square that is landed on to where the token goes, and both must be on the board.
    pub fn new(
        squares: usize,
        die: usize,
        jumps: BTreeMap<usize, usize>,
        finish: Finish,
    ) -> Result<Self, BuildError> {
        let count = squares.saturating_add(1);
        check_count(count)?;
        for (&from, &to) in &jumps {
            checked_state(from.max(to), count)?;
        }
        Ok(Self { squares, die, jumps, finish })
    }

    /// The square that a roll lands on, before any jump. `None` if it overshoots and stays put.
    pub fn landing(&self, from: usize, roll: usize) -> Option<usize> {
        (from + roll <= self.squares || self.finish == Finish::Reach).then(|| self.squares.min(from + roll))
    }

    fn destination(&self, from: usize, roll: usize) -> State {
        State::new(
            self.landing(from, roll).map_or(from, |square| *self.jumps.get(&square).unwrap_or(&square)),
        )
    }

    /// The chain with a state for each square and a step for each turn. The last square absorbs.
    pub fn chain<W: Weight>(&self) -> Chain<W> {
        let turns = (0..self.squares).flat_map(|from| (1..=self.die).map(move |roll| (from, roll)));
        let mut arcs: Arcs<W> =
            turns.map(|(from, roll)| (State::new(from), self.destination(from, roll), W::one())).collect();
        arcs.push(State::new(self.squares), State::new(self.squares), W::one());
        let names: Names = (0..=self.squares).map(|square| square.to_string()).collect();
        Chain::new(Arc::new(names), Arc::new(arcs.into_rows(self.squares + 1)))
    }

    /// One of the rolls that lead from `from` to `to`, each as likely as another.
    pub fn roll(&self, from: State, to: State, detail: Draw) -> Option<usize> {
        let mut rolls = (1..=self.die)
            .filter(|&roll| from.index() < self.squares && self.destination(from.index(), roll) == to);
        rolls.nth(detail.index(rolls.clone().count()))
    }
}
