//! The one linear solver behind stationary, hitting and absorption problems.
//!
//! Each of them asks about a [`Region`]: a set of nodes that every walk leaves in the end. With `Q`
//! the steps inside it, the answer is a product with `(I - Q)⁻¹`. Elimination finds that without a
//! subtraction (Grassmann, Taksar and Heyman, 1985): a pivot is the sum of the ways out of a state,
//! never `1 - P[i][i]`. So every entry is right to its last digits, even with couplings of 1e-14.
//!
//! A dense region costs O(n³). A sparse one is cut into dense fronts, and one too tangled for that
//! is iterated, with its clusters lumped, under tests of convergence that a small residual cannot fool.

mod acyclic;
mod aggregation;
mod factors;
mod fronts;
mod iteration;
mod kernel;
mod krylov;
mod totals;
mod wide;

use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use self::factors::Factors;
use self::fronts::Plan;
pub(super) use self::totals::Totals;
pub(super) use self::wide::Wide;
use super::stationary::normalised;
use super::{Adjacency, Chain, Damping, Solver, State, Weight};
use crate::progress::{PATIENCE, Progress, Unsolved};

/// A search level wider than this suggests that elimination would fill in.
const TANGLED_WIDTH: usize = 3_000;
/// With so few cycles, the search for an order of elimination is quick.
const MOST_CYCLES: usize = 10_000;
/// A search level wider than this means a front far too large to eliminate.
const WIDEST_TO_ORDER: usize = 50_000;
/// An elimination of this many nanoseconds, and more for each arc, is done without trying iteration.
const QUICK: f64 = 1e9;
const QUICK_PER_ARC: f64 = 1_000.0;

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

/// The answer to a [`Question`], and the method that found it.
pub(super) type Solution<W> = (Vec<W>, Solver);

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

    /// Every node, where each step may end the walk, as a discount does. The jump's hub takes no step.
    pub fn discounted(chain: &Chain<W>, discount: &Damping<W>) -> Self {
        let whole = Self::of_nodes(chain, |_| true);
        let (mut rates, mut exits) = (Adjacency::default(), Vec::new());
        for &node in &whole.nodes {
            let (follow, leave) = if node == chain.hub() {
                (W::one(), W::zero())
            } else {
                (discount.follow.clone(), discount.leave.clone())
            };
            rates.push_row(whole.rates.row(node).map(|(to, rate)| (to, rate * follow.clone())));
            exits.push(leave);
        }
        Self { rates, exits, ..whole }
    }

    pub fn nodes(&self) -> &[State] {
        &self.nodes
    }

    pub fn exits(&self) -> &[W] {
        &self.exits
    }

    pub fn answer(&self, question: Question<W>, progress: &Progress) -> Result<Vec<W>, Unsolved> {
        Ok(self.solve(question, progress)?.0)
    }

    /// Eliminates where that is exact or quick. Otherwise iterates, and eliminates after all if that fails.
    pub fn solve(&self, question: Question<W>, progress: &Progress) -> Result<Solution<W>, Unsolved> {
        if self.nodes.is_empty() {
            return Ok((Vec::new(), Solver::ClosedForm));
        }
        let is_whole_inverse = question.solves(self.nodes.len()) + 1 >= self.nodes.len().max(3);
        if W::EXACT || is_whole_inverse || Plan::is_dense(&self.rates) {
            return self.eliminate(&question, progress);
        }
        if let Some(plan) = self.quick_plan() {
            return Ok((self.eliminate_by(&plan, &question, progress)?, Solver::SparseElimination));
        }
        match self.iterate(&question, progress) {
            Err(Unsolved::NotConverged | Unsolved::TooCostly) if self.is_too_wide_to_order() => {
                Err(Unsolved::NotConverged)
            }
            Err(Unsolved::NotConverged | Unsolved::TooCostly) => {
                self.eliminate(&question, progress).map_err(|reason| match reason {
                    Unsolved::TooCostly => Unsolved::NotConverged,
                    other => other,
                })
            }
            settled => settled,
        }
    }

    /// Sweeps alone, where they can prove their answer. Otherwise aggregates, in wide numbers if need be.
    fn iterate(&self, question: &Question<W>, progress: &Progress) -> Result<Solution<W>, Unsolved> {
        match iteration::answer(self, question, progress) {
            Err(Unsolved::NotConverged) => {}
            settled => return settled,
        }
        let answer = match aggregation::answer(self, question, progress) {
            Err(Unsolved::OutOfRange) => {
                aggregation::answer(&self.widened(), &question.widened(), progress).map(narrowed)
            }
            settled => settled,
        };
        Ok((answer?, Solver::Aggregation))
    }

    /// An order of elimination that is quick, if one is soon found.
    fn quick_plan(&self) -> Option<Plan> {
        self.plan_within(QUICK + QUICK_PER_ARC * self.rates.arc_count() as f64)
    }

    /// An order of elimination that takes at most about this many nanoseconds, if one is soon found.
    fn plan_within(&self, allowance: f64) -> Option<Plan> {
        if self.is_tangled() && !self.is_nearly_a_tree() {
            return None;
        }
        Plan::new(&self.rates).ok().filter(|plan| plan.effort() <= allowance)
    }

    fn eliminate(&self, question: &Question<W>, progress: &Progress) -> Result<Solution<W>, Unsolved> {
        let solver =
            if Plan::is_dense(&self.rates) { Solver::DenseElimination } else { Solver::SparseElimination };
        Ok((self.eliminate_by(&Plan::new(&self.rates)?, question, progress)?, solver))
    }

    /// Eliminates in the chain's own numbers, and again with a wide exponent if those run out of range.
    fn eliminate_by(
        &self,
        plan: &Plan,
        question: &Question<W>,
        progress: &Progress,
    ) -> Result<Vec<W>, Unsolved> {
        let solves = question.solves(self.nodes.len());
        // A solve gains nothing from blocking, so each entry costs a nanosecond or more.
        if solves as f64 * plan.entries() as f64 * W::one().effort().max(2.0) > PATIENCE {
            return Err(Unsolved::TooCostly);
        }
        if let Some(answer) = factor_and_solve(plan, &self.rates, &self.exits, question.clone(), progress)? {
            return Ok(answer);
        }
        let wide = self.widened();
        let answer = factor_and_solve(plan, &wide.rates, &wide.exits, question.widened(), progress)?;
        answer.map(narrowed).ok_or(Unsolved::NotConverged)
    }

    fn widened(&self) -> Region<Wide> {
        Region { nodes: self.nodes.clone(), rates: self.rates.map(widen), exits: widen_all(&self.exits) }
    }

    /// Whether a breadth-first search fans out as it does in a well-mixed network.
    fn is_tangled(&self) -> bool {
        self.fans_out(TANGLED_WIDTH, usize::MAX)
    }

    /// Whether few links close a cycle, other than through a hub. Leaves and paths then fall away at no
    /// cost, and leave at most two nodes for each such link.
    fn is_nearly_a_tree(&self) -> bool {
        let (rates, count) = (&self.rates, self.nodes.len());
        if rates.arc_count() > 4 * count {
            return false;
        }
        let mut degrees: Vec<usize> = State::all(count).map(|node| rates.degree(node)).collect();
        rates.targets_of(0..count).iter().for_each(|to| degrees[to.index()] += 1);
        let least_hub = 10 * count.isqrt();
        let is_hub = |node: State| degrees[node.index()] > least_hub;
        let (mut parts, mut cycles) = (UnionFind::new(count), 0);
        for (from, to, _) in rates.arcs().filter(|&(from, to, _)| !is_hub(from) && !is_hub(to)) {
            // A link each way is one edge.
            let is_counted = from < to || rates.find(to, from).is_none();
            cycles += usize::from(is_counted && !parts.union(from.index(), to.index()));
        }
        cycles <= MOST_CYCLES.min(count / 4)
    }

    /// Whether the mere search for an order of elimination would take long, and in vain. Trees and
    /// hubs fan out too, but are easy to eliminate.
    fn is_too_wide_to_order(&self) -> bool {
        let count = self.nodes.len();
        self.rates.arc_count() > 3 * count && self.fans_out(WIDEST_TO_ORDER, count.isqrt())
    }

    /// Whether a breadth-first search, through nodes of at most `degree`, has a level beyond `width`.
    fn fans_out(&self, width: usize, degree: usize) -> bool {
        let mut seen = vec![false; self.nodes.len()];
        for root in State::all(self.nodes.len()) {
            let mut level = vec![root];
            while !level.is_empty() {
                level.retain(|node| !std::mem::replace(&mut seen[node.index()], true));
                if level.len() > width {
                    return true;
                }
                level.retain(|&node| self.rates.degree(node) <= degree);
                level = level.iter().flat_map(|&node| self.rates.targets(node)).copied().collect();
            }
        }
        false
    }
}

impl<W: Weight> Question<W> {
    /// How many products with `(I - Q)⁻¹` it takes, for a region of so many nodes.
    fn solves(&self, nodes: usize) -> usize {
        match self {
            Self::Totals(rewards) => rewards.len() / nodes,
            Self::Returns => nodes,
            Self::Shares(_) | Self::Departures(_) => 1,
        }
    }

    fn widened(&self) -> Question<Wide> {
        match self {
            Self::Shares(inflow) => Question::Shares(widen_all(inflow)),
            Self::Departures(masses) => Question::Departures(widen_all(masses)),
            Self::Totals(rewards) => Question::Totals(widen_all(rewards)),
            Self::Returns => Question::Returns,
        }
    }
}

fn widen<W: Weight>(value: &W) -> Wide {
    Wide::from_float(value.to_float())
}

fn widen_all<W: Weight>(values: &[W]) -> Vec<Wide> {
    values.iter().map(widen).collect()
}

fn narrowed<W: Weight>(values: Vec<Wide>) -> Vec<W> {
    values.iter().map(|value| W::from_float(value.to_float())).collect()
}

fn is_bounded<W: Weight>(value: &W) -> bool {
    *value <= W::one() || value.is_moderate()
}

/// `None` if a number came too near the end of its range to be trusted.
fn factor_and_solve<W: Weight>(
    plan: &Plan,
    rates: &Adjacency<W>,
    exits: &[W],
    question: Question<W>,
    progress: &Progress,
) -> Result<Option<Vec<W>>, Unsolved> {
    let masses = match &question {
        Question::Shares(masses) | Question::Departures(masses) => Some(&masses[..]),
        Question::Totals(_) | Question::Returns => None,
    };
    let Some(factors) = Factors::new(plan, rates, exits, masses, progress)? else {
        return Ok(None);
    };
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
