//! Reaching a set of states, and being absorbed.
//!
//! Mean steps are 0 at a target, and infinite unless the hit is certain. Which hits are impossible
//! and which are certain is read from the links, so rounding never decides it.

use petgraph::Direction::Incoming;
use petgraph::visit::IntoNeighborsDirected;

use super::elimination::{Question, Region, Totals};
use super::routes::Routes;
use super::{Chain, State, Weight};
use crate::progress::{Progress, Unsolved};

/// The largest table of absorption chances: transient states times closed classes.
const MOST_ABSORPTION_ENTRIES: usize = 50_000_000;

/// Where a walk stops: at a target, which is a hit, or at a state to avoid, which is a miss.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stops {
    /// A state that is in both lists is a target.
    pub targets: Vec<State>,
    /// It may be empty.
    pub avoided: Vec<State>,
}

impl Stops {
    /// Some targets, and nothing to avoid.
    pub fn at(targets: &[State]) -> Self {
        Self { targets: targets.to_vec(), avoided: Vec::new() }
    }
}

/// What the links alone say of a walk from some node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prospect {
    Target,
    Certain,
    Uncertain,
    Impossible,
}

impl Prospect {
    pub(super) fn is_sure(self) -> bool {
        matches!(self, Self::Target | Self::Certain)
    }
}

/// Whether and how soon some targets are reached. Each vector has an entry for each starting state.
#[derive(Clone, Debug)]
pub struct Hitting<W = f64> {
    /// The chance of ever reaching a target: 1 at a target itself.
    pub probabilities: Vec<W>,
    /// The mean steps until a target is reached. `None` is infinite: the walk may never get there.
    pub steps: Vec<Option<W>>,
}

/// Where walks from the transient states end, and how soon.
#[derive(Clone, Debug)]
pub struct Absorption<W = f64> {
    /// The transient states, ascending.
    pub states: Vec<State>,
    /// A column for the mean steps, and one for each closed class.
    columns: Vec<W>,
    height: usize,
}

impl<W> Absorption<W> {
    /// From the transient state at this place in [`Self::states`].
    pub fn steps(&self, place: usize) -> &W {
        &self.columns[place]
    }

    /// The chance of ending in each closed class.
    pub fn probabilities(&self, place: usize) -> impl Iterator<Item = &W> {
        self.columns[self.height + place..].iter().step_by(self.height)
    }
}

impl<W: Weight> Chain<W> {
    /// From each state, the chance of reaching any of the `targets`, and the mean steps that it takes.
    pub fn hitting(&self, targets: &[State], progress: &Progress) -> Result<Hitting<W>, Unsolved> {
        let prospects = self.prospects(&Stops::at(targets));
        let steps = self.solve_where(&prospects, Prospect::Certain, progress, |totals| {
            totals.of(|node| self.duration(node))
        })?;
        let chances = self.solve_where(&prospects, Prospect::Uncertain, progress, |totals| {
            self.hit_chances(totals, &prospects)
        })?;
        Ok(self.hitting_of(&prospects, chances, steps))
    }

    pub(super) fn prospects(&self, stops: &Stops) -> Vec<Prospect> {
        let is_target = self.marked(&stops.targets);
        let can_hit = self.leads_to(is_target.clone(), &self.marked(&stops.avoided));
        let can_miss = self.leads_to(can_hit.iter().map(|can| !can).collect(), &is_target);
        let prospect = |node: usize| match (is_target[node], can_hit[node], can_miss[node]) {
            (true, ..) => Prospect::Target,
            (_, false, _) => Prospect::Impossible,
            (_, true, true) => Prospect::Uncertain,
            (_, true, false) => Prospect::Certain,
        };
        (0..self.node_count()).map(prospect).collect()
    }

    /// Runs `work` with the totals of the region whose nodes have one prospect.
    pub(super) fn solve_where<T>(
        &self,
        prospects: &[Prospect],
        prospect: Prospect,
        progress: &Progress,
        work: impl FnOnce(&Totals<W>) -> Result<T, Unsolved>,
    ) -> Result<T, Unsolved> {
        Region::of_nodes(self, |node| prospects[node.index()] == prospect).with_totals(
            self.node_count(),
            progress,
            work,
        )
    }

    /// Each node's chance of a hit, given the `totals` of the uncertain ones.
    pub(super) fn hit_chances(&self, totals: &Totals<W>, prospects: &[Prospect]) -> Result<Vec<W>, Unsolved> {
        let if_sure = |node: State| W::from_count(prospects[node.index()].is_sure().into());
        let chances = totals.of(|node| self.mean_after(node, if_sure))?;
        Ok(State::all(chances.len())
            .zip(chances)
            .map(|(node, chance)| at_most_one(chance + if_sure(node)))
            .collect())
    }

    pub(super) fn hitting_of(
        &self,
        prospects: &[Prospect],
        mut probabilities: Vec<W>,
        steps: Vec<W>,
    ) -> Hitting<W> {
        probabilities.truncate(self.len());
        Hitting { probabilities, steps: self.where_certain(prospects, steps) }
    }

    /// Each state's value, or `None` if its hit is not certain.
    pub(super) fn where_certain(&self, prospects: &[Prospect], values: Vec<W>) -> Vec<Option<W>> {
        let are_certain = prospects[..self.len()].iter().map(|prospect| prospect.is_sure());
        are_certain.zip(values).map(|(is_certain, value)| is_certain.then_some(value)).collect()
    }

    /// From each transient state, the mean steps until a closed class is entered, and the chance of each.
    pub fn absorption(&self, progress: &Progress) -> Result<Absorption<W>, Unsolved> {
        let classes = self.classes();
        let states: Vec<State> = self.states().filter(|&state| !classes.of(state).closed).collect();
        let region = Region::of_nodes(self, |node| classes.closed_class_of(node).is_none());
        let (height, closed): (_, Vec<usize>) =
            (region.nodes().len(), classes.closed().map(|class| class.index).collect());
        if height.saturating_mul(closed.len()) > MOST_ABSORPTION_ENTRIES {
            return Err(Unsolved::TooCostly);
        }
        let mut rewards: Vec<W> = region.nodes().iter().map(|&node| self.duration(node)).collect();
        rewards.resize(height * (1 + closed.len()), W::zero());
        for (place, &node) in region.nodes().iter().enumerate() {
            self.for_each_route(node, |to, chance| {
                if let Some(column) =
                    classes.closed_class_of(to).and_then(|class| closed.binary_search(&class).ok())
                {
                    rewards[(1 + column) * height + place] += chance;
                }
            });
        }
        let mut columns = region.answer(Question::Totals(rewards), progress)?;
        for chance in &mut columns[height..] {
            *chance = if closed.len() == 1 { W::one() } else { at_most_one(chance.clone()) };
        }
        Ok(Absorption { states, columns, height })
    }

    /// How long a visit to a node takes: a step, or no time at the hub.
    pub(super) fn duration(&self, node: State) -> W {
        W::from_count((node != self.hub()).into())
    }

    /// The mean of a value at the node that follows `from`.
    pub(super) fn mean_after(&self, from: State, value: impl Fn(State) -> W) -> W {
        let mut sum = W::zero();
        self.for_each_route(from, |to, chance| sum += chance * value(to));
        sum
    }

    /// For each node, whether it is one of some states.
    pub(super) fn marked(&self, states: &[State]) -> Vec<bool> {
        let mut marked = vec![false; self.node_count()];
        states.iter().for_each(|state| marked[state.index()] = true);
        marked
    }

    /// Adds to `marked` every node that can reach it without passing a `barrier`.
    pub(super) fn leads_to(&self, mut marked: Vec<bool>, barrier: &[bool]) -> Vec<bool> {
        let routes = Routes::new(self);
        let mut waiting: Vec<State> = State::all(marked.len()).filter(|node| marked[node.index()]).collect();
        while let Some(node) = waiting.pop() {
            let earlier =
                routes.neighbors_directed(node, Incoming).filter(|earlier| !barrier[earlier.index()]);
            waiting.extend(earlier.filter(|earlier| !std::mem::replace(&mut marked[earlier.index()], true)));
        }
        marked
    }
}

/// Rounding can leave a probability a hair above 1.
pub(crate) fn at_most_one<W: Weight>(chance: W) -> W {
    if chance > W::one() { W::one() } else { chance }
}
