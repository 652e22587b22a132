//! The one linear solver behind stationary, hitting and absorption problems.
//!
//! Each of them asks about a [`Region`]: a set of nodes that every walk leaves in the end. With `Q`
//! the steps inside it, the answer is a product with `(I - Q)⁻¹`. Elimination finds that without a
//! subtraction (Grassmann, Taksar and Heyman, 1985): a pivot is the sum of the ways out of a state,
//! never `1 - P[i][i]`. So every entry is right to its last digits, even with couplings of 1e-14.
//!
//! A dense region costs O(n³). A sparse one is cut into dense fronts, and one too tangled for that
//! is iterated, with a test of convergence that a small residual cannot fool.

mod factors;
mod fronts;
mod iteration;
mod kernel;
mod wide;

use rayon::prelude::*;

use self::factors::Factors;
use self::fronts::Plan;
pub(super) use self::wide::Wide;
use super::stationary::normalised;
use super::{Adjacency, Chain, State, Weight};
use crate::progress::{PATIENCE, Progress, Unsolved};

/// A search level wider than this suggests that elimination would fill in.
const TANGLED_WIDTH: usize = 3_000;

/// Some nodes of a chain, renumbered from 0, and the steps from each that lead somewhere else.
pub(super) struct Region<W> {
    nodes: Vec<State>,
    /// Steps between different nodes of the region.
    rates: Adjacency<W>,
    /// For each node, the chance of stepping out of the region.
    exits: Vec<W>,
}

/// Each vector has an entry for each node of the region.
#[derive(Clone)]
pub(super) enum Question<W> {
    /// Every exit leads to one node, which returns to the region with these chances. What share of
    /// the time is spent at each node, with that one last?
    Shares(Vec<W>),
    /// Given these initial masses, how much leaves the region from each node?
    Departures(Vec<W>),
    /// Each visit earns its node's reward. What is the mean total from each node, until it leaves?
    /// Several reward vectors may follow one another, and their answers then do the same.
    Totals(Vec<W>),
    /// What are the mean visits to each node, from that node itself?
    Returns,
}

impl<W: Weight> Region<W> {
    /// `nodes` ascend. `places` is `None` for each node that they lead out to, and gets their numbers.
    pub fn new(chain: &Chain<W>, nodes: Vec<State>, places: &mut [Option<State>]) -> Self {
        for (place, node) in nodes.iter().enumerate() {
            places[node.index()] = Some(State::new(place));
        }
        let (mut rates, mut exits, mut row) = (Adjacency::default(), Vec::new(), Vec::new());
        for &from in &nodes {
            let mut exit = W::zero();
            chain.for_each_route(from, |to, chance| match places[to.index()] {
                _ if to == from => {}
                Some(place) => row.push((place, chance)),
                None => exit += chance,
            });
            rates.push_row(row.drain(..));
            exits.push(exit);
        }
        Self { nodes, rates, exits }
    }

    pub fn of_nodes(chain: &Chain<W>, is_inside: impl Fn(State) -> bool) -> Self {
        let nodes = State::all(chain.node_count()).filter(|&node| is_inside(node)).collect();
        Self::new(chain, nodes, &mut vec![None; chain.node_count()])
    }

    pub fn nodes(&self) -> &[State] {
        &self.nodes
    }

    pub fn exits(&self) -> &[W] {
        &self.exits
    }

    pub fn answer(&self, question: Question<W>, progress: &Progress) -> Result<Vec<W>, Unsolved> {
        if self.nodes.is_empty() {
            return Ok(Vec::new());
        }
        if W::EXACT
            || matches!(question, Question::Returns)
            || Plan::is_dense(&self.rates)
            || !self.is_tangled()
        {
            return self.eliminate(&question, progress);
        }
        match iteration::answer(self, &question, progress) {
            Err(Unsolved::NotConverged) => {
                self.eliminate(&question, progress).map_err(|reason| match reason {
                    Unsolved::TooCostly => Unsolved::NotConverged,
                    other => other,
                })
            }
            settled => settled,
        }
    }

    /// Eliminates in the chain's own numbers, and again with a wide exponent if those run out of range.
    fn eliminate(&self, question: &Question<W>, progress: &Progress) -> Result<Vec<W>, Unsolved> {
        let plan = Plan::new(&self.rates)?;
        let solves = match question {
            Question::Totals(rewards) => rewards.len() / self.nodes.len(),
            Question::Returns => self.nodes.len(),
            Question::Shares(_) | Question::Departures(_) => 1,
        };
        // A solve gains nothing from blocking, so each entry costs a nanosecond or more.
        if solves as f64 * plan.entries() as f64 * W::one().effort().max(2.0) > PATIENCE {
            return Err(Unsolved::TooCostly);
        }
        if let Some(answer) = solve(&plan, &self.rates, &self.exits, question.clone(), progress)? {
            return Ok(answer);
        }
        let widen = |value: &W| Wide::from_float(value.to_float());
        let widen_all = |values: &[W]| values.iter().map(widen).collect::<Vec<_>>();
        let question = match question {
            Question::Shares(inflow) => Question::Shares(widen_all(inflow)),
            Question::Departures(masses) => Question::Departures(widen_all(masses)),
            Question::Totals(rewards) => Question::Totals(widen_all(rewards)),
            Question::Returns => Question::Returns,
        };
        let answer = solve(&plan, &self.rates.map(widen), &widen_all(&self.exits), question, progress)?;
        let narrow = |value: Wide| W::from_float(value.to_float());
        Ok(answer.ok_or(Unsolved::NotConverged)?.into_iter().map(narrow).collect())
    }

    /// Whether a breadth-first search fans out as it does in a well-mixed network.
    fn is_tangled(&self) -> bool {
        let mut seen = vec![false; self.nodes.len()];
        for root in State::all(self.nodes.len()) {
            let mut level = vec![root];
            while !level.is_empty() {
                level.retain(|node| !std::mem::replace(&mut seen[node.index()], true));
                if level.len() > TANGLED_WIDTH {
                    return true;
                }
                level = level.iter().flat_map(|&node| self.rates.targets(node)).copied().collect();
            }
        }
        false
    }
}

/// `None` if a number came too near the end of its range to be trusted.
fn solve<W: Weight>(
    plan: &Plan,
    rates: &Adjacency<W>,
    exits: &[W],
    question: Question<W>,
    progress: &Progress,
) -> Result<Option<Vec<W>>, Unsolved> {
    let Some(factors) = Factors::new(plan, rates, exits, progress)? else {
        return Ok(None);
    };
    let is_bounded = |value: &W| *value <= W::one() || value.is_moderate();
    Ok(match question {
        Question::Shares(inflow) => {
            let mut visits = factors.visits(&inflow);
            visits.push(W::one());
            // A share that underflows may be the only bridge to larger ones.
            visits.iter().all(W::is_moderate).then(|| normalised(visits))
        }
        Question::Departures(masses) => {
            let visits = factors.visits(&masses);
            let departures = visits.iter().zip(exits).map(|(visits, exit)| visits.clone() * exit.clone());
            visits.iter().all(is_bounded).then(|| departures.collect())
        }
        Question::Totals(rewards) => {
            let total = |rewards| progress.check().map(|()| factors.totals(rewards));
            let totals = rewards.par_chunks(exits.len()).map(total).collect::<Result<Vec<_>, _>>()?.concat();
            totals.iter().all(is_bounded).then_some(totals)
        }
        Question::Returns => {
            let returns = |node: usize| {
                let mut rewards = vec![W::zero(); exits.len()];
                rewards[node] = W::one();
                progress.check().map(|()| factors.totals(&rewards).swap_remove(node))
            };
            let returns: Vec<W> = (0..exits.len()).into_par_iter().map(returns).collect::<Result<_, _>>()?;
            returns.iter().all(is_bounded).then_some(returns)
        }
    })
}
