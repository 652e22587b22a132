//! Iteration with aggregation, for tangled regions that fall into weakly coupled clusters.
//!
//! Sweeps settle the shape of each cluster, but hardly move mass between clusters. So each cluster
//! is lumped into one node, and that small chain is solved for their masses (Koury, McAllister and
//! Stewart, 1984). No step of this subtracts. A cycle costs O(edges), and so does the memory.
//!
//! A small residual proves nothing here, so none is trusted. Two runs start far apart, and must come
//! to agree in every entry, in ratio. A cluster that was not found keeps the mass that each start
//! gave it, so it keeps the runs apart for as long as it keeps them wrong.

mod clusters;
mod cycle;

use self::cycle::{Balance, Lumping, spread};
use super::{Question, Region};
use crate::chain::stationary::normalised;
use crate::chain::{Adjacency, State, Weight};
use crate::clock::{Draws, Purpose};
use crate::progress::{PATIENCE, Progress, Unsolved};

/// The relative error that is left in each entry.
const TOLERANCE: f64 = 1e-11;
const CYCLES_IN_A_ROUND: usize = 3;
const MOST_ROUNDS: usize = 80;
/// A round that leaves more than this share of the error sets off a new search for clusters.
const SLOW: f64 = 0.1;
const MOST_SEARCHES: usize = 4;
/// About how many nanoseconds a solve takes for each arc.
const EFFORT: f64 = 1_000.0;

/// Fails with [`Unsolved::OutOfRange`] if a number comes too near the end of its range to be trusted.
pub fn answer<W: Weight>(
    region: &Region<W>,
    question: &Question<W>,
    progress: &Progress,
) -> Result<Vec<W>, Unsolved> {
    let (rates, exits) = (&region.rates, &region.exits[..]);
    match question {
        Question::Shares(inflow) => shares(rates, exits, inflow, progress),
        Question::Departures(masses) => {
            let visits = visits(rates, exits, masses, progress)?;
            Ok(products(&visits, exits))
        }
        Question::Totals(rewards) => totals(rates, exits, rewards, progress),
        Question::Returns => Err(Unsolved::TooCostly),
    }
}

/// `(I - Q)⁻¹ rewards`, as visits of the walk run backwards.
///
/// With a unit of mass put on every node, the flows into a node and that unit add up to the flow out
/// of it. So the flows, reversed, are the rates of a region whose every exit is 1.
fn totals<W: Weight>(
    rates: &Adjacency<W>,
    exits: &[W],
    rewards: &[W],
    progress: &Progress,
) -> Result<Vec<W>, Unsolved> {
    if (rewards.len() / exits.len()).saturating_mul(rates.arc_count()) as f64 * EFFORT > PATIENCE {
        return Err(Unsolved::TooCostly);
    }
    let units = vec![W::one(); exits.len()];
    let weights = visits(rates, exits, &units, progress)?;
    let backwards = cycle::flows(&rates.transposed(), &weights);
    let total = |rewards| visits(&backwards, &units, &products(&weights, rewards), progress);
    Ok(rewards.chunks(exits.len()).map(total).collect::<Result<Vec<_>, _>>()?.concat())
}

/// `masses (I - Q)⁻¹`: the time at each node, for each unit of time at one that feeds in the masses.
fn visits<W: Weight>(
    rates: &Adjacency<W>,
    exits: &[W],
    masses: &[W],
    progress: &Progress,
) -> Result<Vec<W>, Unsolved> {
    let mut shares = shares(rates, exits, masses, progress)?;
    let unit = shares.pop().unwrap_or_else(W::one);
    Ok(shares.into_iter().map(|share| share / unit.clone()).collect())
}

/// The answer to [`Question::Shares`], which is 0 wherever the inflow never leads.
fn shares<W: Weight>(
    rates: &Adjacency<W>,
    exits: &[W],
    inflow: &[W],
    progress: &Progress,
) -> Result<Vec<W>, Unsolved> {
    let nodes = reached(rates, inflow);
    let anchor = State::new(nodes.len());
    let mut places = vec![anchor; exits.len()];
    nodes.iter().enumerate().for_each(|(place, node)| places[node.index()] = State::new(place));
    let mut closed = Adjacency::default();
    for &node in &nodes {
        let inside = rates.row(node).map(|(to, rate)| (places[to.index()], rate));
        closed.push_row(inside.chain([(anchor, exits[node.index()].clone())]));
    }
    closed.push_row(nodes.iter().map(|node| (places[node.index()], inflow[node.index()].clone())));

    let settled = if nodes.is_empty() { vec![W::one()] } else { settle(&Balance::new(closed)?, progress)? };
    let mut shares = vec![W::zero(); exits.len() + 1];
    for (node, share) in nodes.iter().map(|node| node.index()).chain([exits.len()]).zip(settled) {
        shares[node] = share;
    }
    Ok(shares)
}

/// The nodes that some of the inflow comes to, ascending.
fn reached<W: Weight>(rates: &Adjacency<W>, inflow: &[W]) -> Vec<State> {
    let mut seen: Vec<bool> = inflow.iter().map(|rate| !rate.is_zero()).collect();
    let marked = |seen: &[bool]| State::all(seen.len()).filter(|node| seen[node.index()]).collect::<Vec<_>>();
    let mut waiting = marked(&seen);
    while let Some(node) = waiting.pop() {
        let onward = rates.targets(node).iter();
        waiting.extend(onward.filter(|to| !std::mem::replace(&mut seen[to.index()], true)));
    }
    marked(&seen)
}

/// The stationary distribution.
fn settle<W: Weight>(balance: &Balance<W>, progress: &Progress) -> Result<Vec<W>, Unsolved> {
    // A tail this heavy does not average out: the starts differ widely on a set of nodes of any size.
    let mut stream = Draws::new(0, 0, Purpose::Method).stream(0);
    let mut first = balance.start(|| 1.0);
    let mut second = balance.start(|| (1.0 - stream.draw().value()).powi(-2));
    let (mut lumping, mut searches, mut reviewed) = (None, 0, 1.0);
    for rounds_left in (0..MOST_ROUNDS as i32).rev() {
        let mut error = f64::INFINITY;
        for _ in 0..CYCLES_IN_A_ROUND {
            let cycle = |shares: &mut Vec<W>| balance.cycle(shares, lumping.as_ref(), progress);
            let moved = rayon::join(|| cycle(&mut first), || cycle(&mut second));
            error = spread(&first, &second).max(moved.0?).max(moved.1?);
            if error <= TOLERANCE {
                return Ok(normalised(first));
            }
            progress.report(error.ln() / TOLERANCE.ln())?;
        }
        let pace = error / std::mem::replace(&mut reviewed, error);
        if pace > SLOW && searches < MOST_SEARCHES {
            lumping = Lumping::find(balance, &first, searches, progress)?;
            searches += 1;
        } else if error * pace.powi(rounds_left) > TOLERANCE {
            break;
        }
    }
    Err(Unsolved::NotConverged)
}

fn products<W: Weight>(first: &[W], second: &[W]) -> Vec<W> {
    first.iter().zip(second).map(|(a, b)| a.clone() * b.clone()).collect()
}
