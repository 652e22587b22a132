//! Reaching a set of states, and being absorbed.
//!
//! Mean steps are 0 at a target, and infinite unless the hit is certain. Which hits are impossible
//! and which are certain is read from the links, so rounding never decides it.

use petgraph::Direction::Incoming;
use petgraph::visit::IntoNeighborsDirected;

use super::elimination::{Question, Region};
use super::routes::Routes;
use super::{Chain, State, Weight};
use crate::progress::{Progress, Unsolved};

/// The largest table of absorption chances: transient states times closed classes.
const MOST_ABSORPTION_ENTRIES: usize = 50_000_000;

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
        let mut is_target = vec![false; self.node_count()];
        targets.iter().for_each(|target| is_target[target.index()] = true);
        let can_hit = self.leads_to(is_target.clone(), &is_target);
        let can_miss = self.leads_to(can_hit.iter().map(|can| !can).collect(), &is_target);

        let mut probabilities: Vec<W> =
            can_miss.iter().map(|&can| if can { W::zero() } else { W::one() }).collect();
        let unsure = Region::of_nodes(self, |node| can_hit[node.index()] && can_miss[node.index()]);
        let direct = unsure.nodes().iter().map(|&node| self.chance_into(node, |to| !can_miss[to.index()]));
        for (node, chance) in
            unsure.nodes().iter().zip(unsure.answer(Question::Totals(direct.collect()), progress)?)
        {
            probabilities[node.index()] = at_most_one(chance);
        }

        let mut steps: Vec<Option<W>> = is_target.iter().map(|&is| is.then(W::zero)).collect();
        let sure = Region::of_nodes(self, |node| !can_miss[node.index()] && !is_target[node.index()]);
        for (node, mean) in
            sure.nodes().iter().zip(sure.answer(Question::Totals(self.durations(&sure)), progress)?)
        {
            steps[node.index()] = Some(mean);
        }
        probabilities.truncate(self.len());
        steps.truncate(self.len());
        Ok(Hitting { probabilities, steps })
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
        let mut rewards = self.durations(&region);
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

    /// How long a visit to each node takes: a step, or no time at the hub.
    fn durations(&self, region: &Region<W>) -> Vec<W> {
        region.nodes().iter().map(|&node| if node == self.hub() { W::zero() } else { W::one() }).collect()
    }

    fn chance_into(&self, from: State, is_inside: impl Fn(State) -> bool) -> W {
        let mut sum = W::zero();
        self.for_each_route(from, |to, chance| sum += if is_inside(to) { chance } else { W::zero() });
        sum
    }

    /// Adds to `marked` every node that can reach it without passing a `barrier`.
    fn leads_to(&self, mut marked: Vec<bool>, barrier: &[bool]) -> Vec<bool> {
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
fn at_most_one<W: Weight>(chance: W) -> W {
    if chance > W::one() { W::one() } else { chance }
}
