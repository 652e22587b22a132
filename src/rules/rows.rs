//! The links of every state, built a block of rows at a time.

use std::ops::Range;

use rayon::prelude::*;

use super::moves::CompiledMove;
use super::states::variables_in;
use super::{Outside, Rules, Sizes};
use crate::chain::{Adjacency, Lattice, Scalar, State};
use crate::expression::{Constants, Number, brief};
use crate::limits::{self, check_memory};
use crate::problem::{Problem, Result};

/// Chances that sum to within this of 1 leave nothing over, so that rounding invents no loop.
const NOTHING_OVER: f64 = 1e-12;
/// Chances may pass 1 by this much, as a row of a matrix may.
const MOST_EXCESS: f64 = 1e-9;
/// The states whose moves are counted, to refuse too many before any is made.
const SAMPLED_STATES: usize = 64;
/// About how many copies of moves one thread takes at a time.
const MOVES_A_BLOCK: u64 = 1 << 15;
/// The blocks that are held, besides the links that are finished.
const BLOCKS_A_ROUND: usize = 32;

pub struct Builder<'a, N> {
    lattice: &'a Lattice,
    moves: Vec<CompiledMove<N>>,
    rules: &'a Rules,
}

impl<'a, N: Number> Builder<'a, N> {
    pub fn new(rules: &'a Rules, lattice: &'a Lattice, constants: &Constants) -> Result<Self> {
        let moves = rules.moves.iter().map(|written| CompiledMove::new(written, lattice, constants));
        Ok(Self { lattice, moves: moves.collect::<Result<_>>()?, rules })
    }

    pub fn links<W: Scalar>(&self) -> Result<Adjacency<W>> {
        let (states, moves) = (self.lattice.len(), self.moves_a_state()?);
        Problem::check_limit(
            moves.saturating_mul(states as u64),
            limits::EDGES,
            "moves from all the states",
        )?;
        check_memory(states as u64, 2 * size_of::<(u32, State, W)>() as u64, "states")?;
        let rows = (MOVES_A_BLOCK / moves).max(1) as usize;
        let blocks: Vec<_> = (0..states).step_by(rows).map(|first| first..states.min(first + rows)).collect();
        let (mut links, mut granted) = (Adjacency::default(), 0);
        for round in blocks.chunks(BLOCKS_A_ROUND) {
            // The first error is the same whichever thread comes to it.
            let built: Vec<Result<_>> = round.par_iter().map(|block| self.block(block.clone())).collect();
            for block in built {
                links.append(block?);
            }
            // The links double their room as they grow, so the next doubling is asked for ahead.
            let arcs = links.arc_count() as u64;
            Problem::check_limit(arcs, limits::EDGES, "links")?;
            if arcs > granted {
                granted = arcs + arcs / 2;
                check_memory(2 * arcs, size_of::<(State, W)>() as u64, "links")?;
            }
        }
        Ok(links)
    }

    /// The mean number of copies of moves, over some states that are spread out. It is at least 1.
    fn moves_a_state(&self) -> Result<u64> {
        let (mut values, mut total) = (vec![N::zero(); self.lattice.variables().len()], 0);
        let sampled = self.lattice.len().min(SAMPLED_STATES);
        for state in (0..sampled).map(|place| State::new(place * self.lattice.len() / sampled)) {
            variables_in(self.lattice, self.lattice.cell(state), &mut values);
            for each in &self.moves {
                total += each.count_copies(values.clone()).map_err(|problem| self.at(state, problem))?;
            }
        }
        Ok((total / sampled as u64).max(1))
    }

    fn block<W: Scalar>(&self, states: Range<usize>) -> Result<Adjacency<W>> {
        let (mut links, mut row) = (Adjacency::default(), Vec::new());
        let mut values = vec![N::zero(); self.lattice.variables().len()];
        let cells = self.lattice.cells_from(State::new(states.start));
        for (state, cell) in states.map(State::new).zip(cells) {
            variables_in(self.lattice, cell, &mut values);
            self.fill_row(state, &mut values, &mut row).map_err(|problem| self.at(state, problem))?;
            row.sort_by_key(|entry| entry.0);
            row.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 += later.1.clone()).is_some());
            links.push_row(row.drain(..).map(|(to, size)| (to, size.to_weight())));
        }
        Ok(links)
    }

    fn fill_row(&self, state: State, values: &mut Vec<N>, row: &mut Vec<(State, N)>) -> Result<()> {
        let Rules { sizes, outside, .. } = *self.rules;
        let (mut total, most) = (N::zero(), N::from_float(1.0 + MOST_EXCESS));
        let instead = match outside {
            Outside::Stay => Some(state),
            Outside::Reject => Some(State::new(self.lattice.len())),
            _ => None,
        };
        for each in &self.moves {
            each.for_each_copy(values, &mut |values| {
                let Some(size) = each.size(values)? else { return Ok(()) };
                let to = each.landing(self.lattice, outside, values)?;
                let Some(to) = to.or(instead) else { return Ok(()) };
                total += size.clone();
                if sizes == Sizes::Chances && total > most {
                    return Err(each.size.blame(over_one(size.to_float(), total.to_float()), values));
                }
                row.push((to, size));
                Ok(())
            })?;
        }
        let rest = N::one() - total;
        let is_left = if N::EXACT { rest > N::zero() } else { rest.to_float() > NOTHING_OVER };
        if row.is_empty() || (sizes == Sizes::Chances && is_left) {
            row.push((state, rest));
        }
        Ok(())
    }

    #[cold]
    fn at(&self, state: State, problem: Problem) -> Problem {
        problem.prefixed(format!("at state `{}`", self.lattice.name(state)))
    }
}

#[cold]
fn over_one(chance: f64, total: f64) -> Problem {
    Problem::new(match chance > 1.0 + MOST_EXCESS {
        true => format!("this chance is {}, which is more than 1", brief(chance)),
        false => format!("with this move the chances sum to {}, which is more than 1", brief(total)),
    })
    .help("if only their ratios matter, write `weight` for `chance` in every move")
}
