//! One cycle of aggregation: set the clusters' masses from the lumped chain, then sweep.
//!
//! A lumped chain that is itself too large to eliminate is cycled in the same way.

use super::clusters::Clusters;
use crate::chain::elimination::fronts::Plan;
use crate::chain::elimination::{Question, Region};
use crate::chain::stationary::normalised;
use crate::chain::{Adjacency, Arcs, State, Weight};
use crate::progress::{Progress, Unsolved};

const SWEEPS_IN_A_CYCLE: usize = 8;
/// The nanoseconds that eliminating a lumped chain may take: this many, and more for each arc above it.
const ELIMINATION_ALLOWANCE: f64 = 3e7;
const ELIMINATION_ALLOWANCE_PER_ARC: f64 = 50.0;
const MOST_INNER_CYCLES: usize = 4;
const MOST_LEVELS: usize = 8;

/// An irreducible chain with no loops, as the equations "flow in = flow out".
pub struct Balance<W> {
    incoming: Adjacency<W>,
    /// The sum of the rates out of each node.
    leaving: Vec<W>,
}

impl<W: Weight> Balance<W> {
    pub fn new(rates: Adjacency<W>) -> Result<Self, Unsolved> {
        if !rates.arcs().all(|(_, _, rate)| rate.is_moderate()) {
            return Err(Unsolved::OutOfRange);
        }
        let leaving = State::all(rates.len()).map(|node| rates.row_total(node)).collect();
        Ok(Self { incoming: rates.transposed(), leaving })
    }

    /// The shares under which the flows out of the nodes are the given ones.
    pub fn start(&self, mut flow: impl FnMut() -> f64) -> Vec<W> {
        self.leaving.iter().map(|leaving| W::from_float(flow()) / leaving.clone()).collect()
    }

    /// Returns the most that any stage moved the shares, so that two stages cannot hide by cancelling.
    pub fn cycle(
        &self,
        shares: &mut Vec<W>,
        lumping: Option<&Lumping>,
        progress: &Progress,
    ) -> Result<f64, Unsolved> {
        let moved = lumping.map_or(Ok(0.0), |lumping| lumping.correct(self, shares, progress))?;
        check_range(shares)?;
        let mut swept = shares.clone();
        for sweep in 0..SWEEPS_IN_A_CYCLE {
            progress.check()?;
            self.sweep(&mut swept, is_lazy(sweep));
        }
        let moved = moved.max(spread(shares, &swept));
        *shares = normalised(swept);
        check_range(shares).map(|()| moved)
    }

    /// Gauss-Seidel: balances each node in turn.
    fn sweep(&self, shares: &mut [W], lazy: bool) {
        let half = W::from_float(0.5);
        for (node, leaving) in self.leaving.iter().enumerate() {
            let balanced = self.incoming.dot(State::new(node), shares) / leaving.clone();
            shares[node] = if lazy { (balanced + shares[node].clone()) * half.clone() } else { balanced };
        }
    }
}

/// A lazy sweep goes only half way, which stops a periodic cluster from oscillating.
pub fn is_lazy(sweep: usize) -> bool {
    sweep % 4 == 1
}

/// Hilbert's projective distance. It bounds the relative difference in every entry, once normalised.
pub fn spread<W: Weight>(first: &[W], second: &[W]) -> f64 {
    let ratios = first.iter().zip(second).map(|(a, b)| (a.clone() / b.clone()).to_float());
    let (low, high) =
        ratios.fold((f64::MAX, f64::MIN_POSITIVE), |(low, high), ratio| (low.min(ratio), high.max(ratio)));
    (high / low).min(f64::MAX).ln().abs()
}

fn check_range<W: Weight>(shares: &[W]) -> Result<(), Unsolved> {
    shares.iter().all(W::is_moderate).then_some(()).ok_or(Unsolved::OutOfRange)
}

/// The flow along each arc of `incoming`.
pub fn flows<W: Weight>(incoming: &Adjacency<W>, shares: &[W]) -> Adjacency<W> {
    let mut flows = Adjacency::default();
    for node in State::all(incoming.len()) {
        flows.push_row(incoming.row(node).map(|(from, rate)| (from, shares[from.index()].clone() * rate)));
    }
    flows
}

/// A chain's clusters, and how to solve the chain of those.
pub struct Lumping {
    clusters: Clusters,
    /// Which cluster leads to which.
    pattern: Adjacency,
    /// For each incoming arc that comes from another cluster, its place in `pattern`.
    places: Vec<Option<u32>>,
    solver: Solver,
}

enum Solver {
    Elimination(Plan),
    Cycles(usize, Option<Box<Lumping>>),
}

impl Lumping {
    /// Each later `search` looks for finer clusters. `None` if lumping would not help.
    pub fn find<W: Weight>(
        balance: &Balance<W>,
        shares: &[W],
        search: usize,
        progress: &Progress,
    ) -> Result<Option<Self>, Unsolved> {
        let allowance =
            ELIMINATION_ALLOWANCE + ELIMINATION_ALLOWANCE_PER_ARC * balance.incoming.arc_count() as f64;
        Self::nested(balance, shares, Search { number: search, allowance, levels: MOST_LEVELS }, progress)
    }

    fn nested<W: Weight>(
        balance: &Balance<W>,
        shares: &[W],
        search: Search,
        progress: &Progress,
    ) -> Result<Option<Self>, Unsolved> {
        if search.levels == 0 {
            return Ok(None);
        }
        let clusters = Clusters::find(&flows(&balance.incoming, shares), search.number, progress)?;
        let mut lumping = Self::new(balance, clusters);
        let lumped = lumping.lumped(balance, shares)?;
        if let Some(plan) = split(&lumped).0.plan_within(search.allowance) {
            lumping.solver = Solver::Elimination(plan);
        } else {
            let cycles = (balance.incoming.arc_count() / lumped.arc_count()).clamp(1, MOST_INNER_CYCLES);
            let (mut factors, balance) = (vec![W::one(); lumped.len()], Balance::new(lumped)?);
            balance.cycle(&mut factors, None, progress)?;
            let inner =
                Self::nested(&balance, &factors, Search { levels: search.levels - 1, ..search }, progress)?;
            lumping.solver = Solver::Cycles(cycles, inner.map(Box::new));
        }
        Ok(Some(lumping))
    }

    fn new<W: Weight>(balance: &Balance<W>, clusters: Clusters) -> Self {
        let pairs = balance.incoming.arcs().map(|(to, from, _)| (clusters.of(from), clusters.of(to)));
        let crossings = pairs.clone().filter(|(from, to)| from != to).map(|(from, to)| (from, to, 1.0));
        let pattern = crossings.collect::<Arcs>().into_rows(clusters.count());
        let place = |(from, to)| (from != to).then(|| pattern.find(from, to)).flatten();
        let places = pairs.map(|pair| place(pair).map(|place| place as u32)).collect();
        Self { clusters, pattern, places, solver: Solver::Cycles(1, None) }
    }

    /// The chain whose rates are the flows between the clusters.
    fn lumped<W: Weight>(&self, balance: &Balance<W>, shares: &[W]) -> Result<Adjacency<W>, Unsolved> {
        let mut flows = vec![W::zero(); self.pattern.arc_count()];
        balance.incoming.arcs().enumerate().for_each(|(arc, (_, from, rate))| {
            if let Some(place) = self.places[arc] {
                flows[place as usize] += shares[from.index()].clone() * rate;
            }
        });
        check_range(&flows)?;
        let mut lumped = Adjacency::default();
        for cluster in State::all(self.pattern.len()) {
            let row = self.pattern.span(cluster);
            lumped.push_row(row.map(|arc| (self.pattern.target(arc), flows[arc].clone())));
        }
        Ok(lumped)
    }

    /// Scales each cluster so that the flows between the clusters balance. Returns how far that moved them.
    fn correct<W: Weight>(
        &self,
        balance: &Balance<W>,
        shares: &mut [W],
        progress: &Progress,
    ) -> Result<f64, Unsolved> {
        let lumped = self.lumped(balance, shares)?;
        let (unscaled, mut moved) = (vec![W::one(); lumped.len()], 0.0f64);
        let factors = match &self.solver {
            Solver::Elimination(plan) => {
                let (region, question) = split(&lumped);
                // This is brief, and its progress is not the iteration's.
                region.eliminate_by(plan, &question, &Progress::default())?
            }
            Solver::Cycles(cycles, inner) => {
                let (mut factors, balance) = (unscaled.clone(), Balance::new(lumped)?);
                for _ in 0..*cycles {
                    moved = moved.max(balance.cycle(&mut factors, inner.as_deref(), progress)?);
                }
                factors
            }
        };
        for (node, share) in State::all(shares.len()).zip(shares) {
            *share *= factors[self.clusters.of(node).index()].clone();
        }
        Ok(moved.max(spread(&factors, &unscaled)))
    }
}

#[derive(Clone, Copy)]
struct Search {
    number: usize,
    /// The nanoseconds that an elimination may take.
    allowance: f64,
    /// How many more times the chain may be lumped.
    levels: usize,
}

/// All but the last node of a chain, and the question whose answer is its stationary distribution.
fn split<W: Weight>(rates: &Adjacency<W>) -> (Region<W>, Question<W>) {
    let anchor = State::new(rates.len() - 1);
    let nodes: Vec<State> = State::all(anchor.index()).collect();
    let mut inside = Adjacency::default();
    nodes.iter().for_each(|&node| inside.push_row(rates.row(node).filter(|&(to, _)| to != anchor)));
    let exits = nodes.iter().map(|&node| rates.weight(node, anchor)).collect();
    let inflow = nodes.iter().map(|&node| rates.weight(anchor, node)).collect();
    (Region { nodes, rates: inside, exits }, Question::Shares(inflow))
}
