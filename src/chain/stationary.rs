//! Stationary distributions, and the long run of a start.
//!
//! Each closed class has one distribution `π` with `π P = π`. The *long run* of a start weights
//! these by the chance of ending in each class. Undirected walks read `π` from the degrees, large
//! surfers iterate in [`super::surfer`], and everything else goes to [`super::elimination`].

use std::sync::{Arc, PoisonError};

use super::elimination::{Question, Region, Solution};
use super::surfer::Accuracy;
use super::{Chain, Class, Jump, Ranks, Solver, Start, State, Weight};
use crate::progress::{Progress, Unsolved};

/// A surfer with more states than this iterates, if it jumps often enough to settle soon.
const LARGE_SURFER: usize = 500;
const HIGHEST_DAMPING_TO_ITERATE: f64 = 0.999;
/// So many steps settle any surfer with a damping of up to 0.97.
const QUICK_SURF: usize = 800;
/// Relative, and the worst case: that of a chain too tangled to eliminate, which is aggregated.
const ELIMINATION_ERROR: f64 = 1e-11;

/// Every stationary distribution of a chain. Their classes do not overlap, so one vector holds all.
#[derive(Clone, Debug, PartialEq)]
pub struct Stationary<W = f64>(pub(super) Vec<W>);

impl<W: Weight> Stationary<W> {
    /// The mean steps until a walk from `state` is back there. `None` if it may never be.
    pub fn return_time(&self, state: State) -> Option<W> {
        Some(self.share(state)).filter(|share| !share.is_zero()).map(|share| W::one() / share.clone())
    }

    /// A state's probability in the stationary distribution of its class: 0 if it is transient.
    pub fn share(&self, state: State) -> &W {
        &self.0[state.index()]
    }

    /// The chance that its `chain`, run backwards, steps from one state to another. `None` from a transient state.
    pub fn step_back(&self, chain: &Chain<W>, from: State, to: State) -> Option<W> {
        let share = Some(self.share(from)).filter(|share| !share.is_zero())?;
        Some(self.share(to).clone() / share.clone() * chain.probability(to, from))
    }

    /// The first of the states with the largest share.
    pub(super) fn likeliest(&self) -> State {
        State::all(self.0.len()).fold(State::default(), |best, state| {
            if self.share(state) > self.share(best) { state } else { best }
        })
    }

    /// [`Self::share`] for every state in order. Those of each closed class sum to 1.
    pub fn shares(&self) -> &[W] {
        &self.0
    }
}

impl<W: Weight> Chain<W> {
    /// The distribution `π` with `π P = π` of each closed class. It is solved once, and then remembered.
    pub fn stationary(&self, progress: &Progress) -> Result<Arc<Stationary<W>>, Unsolved> {
        // The lock is held while solving, so that a second caller waits and does not solve again.
        let mut known = self.stationary.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(stationary) = &*known {
            return Ok(stationary.clone());
        }
        Ok(known.insert(self.solve(Accuracy::EachShare, progress)?.stationary).clone())
    }

    /// This chain, if it is known to balance some weights: `among` gives the shares of a closed class's states.
    /// If it has none for some class, the distribution is solved for as usual.
    pub(crate) fn with_stationary(self, among: impl Fn(&[State]) -> Option<Vec<W>>) -> Self {
        let mut shares = vec![W::zero(); self.len()];
        let is_known = self.classes().closed().all(|class| {
            let positive = |share: W| match !W::EXACT && share.to_float() < f64::MIN_POSITIVE {
                true => W::from_float(f64::MIN_POSITIVE.next_down()),
                false => share,
            };
            let own = among(class.states).map(|own| class.states.iter().zip(own));
            own.map(|own| own.for_each(|(state, share)| shares[state.index()] = positive(share))).is_some()
        });
        Self { stationary: is_known.then(|| Arc::new(Stationary(shares))).into(), ..self }
    }

    /// The stationary distribution to within 1e-10 in L1, which for a large surfer is sooner found.
    pub fn ranks(&self, progress: &Progress) -> Result<Ranks<W>, Unsolved> {
        self.solve(Accuracy::Total, progress)
    }

    /// Whether a state is recurrent, and yet its share is below the range of floats.
    pub(crate) fn share_underflows(&self, stationary: &Stationary<W>, state: State) -> bool {
        !W::EXACT && stationary.share(state).to_float() < f64::MIN_POSITIVE && self.classes().of(state).closed
    }

    /// Where a walk from `start` spends its time in the long run.
    pub fn long_run(&self, start: &Start<W>, progress: &Progress) -> Result<Vec<W>, Unsolved> {
        let (stationary, classes) = (self.stationary(progress)?, self.classes());
        if classes.closed().nth(1).is_none() {
            return Ok(stationary.0.clone());
        }
        let endings = self.endings(start, progress)?;
        let share = |state| endings[classes.of(state).index].clone() * stationary.share(state).clone();
        Ok(self.states().map(share).collect())
    }

    /// For each class, the chance that a walk from `start` stays in it for good.
    pub fn endings(&self, start: &Start<W>, progress: &Progress) -> Result<Vec<W>, Unsolved> {
        let classes = self.classes();
        let mut endings = vec![W::zero(); classes.iter().len()];
        let mut arrive = |node, mass| {
            if let Some(class) = classes.closed_class_of(node) {
                endings[class] += mass;
            }
        };
        start.shares().iter().for_each(|(state, share)| arrive(*state, share.clone()));
        if start.shares().iter().any(|(state, _)| !classes.of(*state).closed) {
            let region = Region::of_nodes(self, |node| classes.closed_class_of(node).is_none());
            let initial = start.to_vector(self.node_count());
            let initial = region.nodes().iter().map(|node| initial[node.index()].clone());
            let departures = region.answer(Question::Departures(initial.collect()), progress)?;
            for ((&node, exit), departure) in region.nodes().iter().zip(region.exits()).zip(departures) {
                if !exit.is_zero() {
                    self.for_each_route(node, |to, chance| {
                        arrive(to, departure.clone() * (chance / exit.clone()))
                    });
                }
            }
        }
        Ok(endings)
    }

    /// The jump, if this is a surfer that is best solved by iteration.
    fn settling_jump(&self) -> Option<&Jump<W>> {
        let settles_soon = |jump: &&Jump<W>| jump.follow.to_float() <= HIGHEST_DAMPING_TO_ITERATE;
        self.jump.as_ref().filter(settles_soon).filter(|_| !W::EXACT && self.len() > LARGE_SURFER)
    }

    /// A large surfer is iterated for a while first. If it has not settled by then, its network is probably like
    /// a ring or a grid, and so easy to eliminate. Only if that fails too is it iterated to the end.
    fn solve(&self, accuracy: Accuracy, progress: &Progress) -> Result<Ranks<W>, Unsolved> {
        let eliminate = || {
            let (shares, solver) = self.solve_classes(progress)?;
            let stationary = Arc::new(Stationary(shares));
            Ok(Ranks { stationary, solver, error: ELIMINATION_ERROR, relative_error: ELIMINATION_ERROR })
        };
        let Some(jump) = self.settling_jump() else { return eliminate() };
        self.surf(jump, accuracy, QUICK_SURF, progress)
            .or_else(|_| progress.check().and_then(|()| eliminate()))
            .or_else(|_| self.surf(jump, accuracy, usize::MAX, progress))
    }

    fn solve_classes(&self, progress: &Progress) -> Result<Solution<W>, Unsolved> {
        let (mut shares, mut least_accurate) = (vec![W::zero(); self.len()], Solver::ClosedForm);
        let mut places = vec![None; self.node_count()];
        for class in self.classes().closed() {
            let (weights, solver) = match class.states {
                [_] => (vec![W::one()], Solver::ClosedForm),
                states if self.undirected && self.jump.is_none() => (
                    states.iter().map(|state| self.totals[state.index()].clone()).collect(),
                    Solver::ClosedForm,
                ),
                _ => self.solve_class(class, &mut places, progress)?,
            };
            least_accurate = least_accurate.max(solver);
            for (state, share) in class.states.iter().zip(normalised(weights)) {
                shares[state.index()] = share;
            }
        }
        Ok((shares, least_accurate))
    }

    /// `π` is in proportion to the visits between two returns to one node: the class's last.
    fn solve_class(
        &self,
        class: Class,
        places: &mut [Option<State>],
        progress: &Progress,
    ) -> Result<Solution<W>, Unsolved> {
        let mut nodes = class.states.to_vec();
        let anchor = match self.classes().closed_class_of(self.hub()) {
            Some(index) if index == class.index => self.hub(),
            _ => nodes.pop().unwrap_or_default(),
        };
        let mut inflow = vec![W::zero(); nodes.len()];
        let region = Region::new(self, nodes, places);
        self.for_each_route(anchor, |to, chance| {
            if let Some(place) = places[to.index()] {
                inflow[place.index()] = chance;
            }
        });
        let (mut shares, solver) = region.solve(Question::Shares(inflow), progress)?;
        shares.truncate(class.states.len());
        Ok((shares, solver))
    }
}

pub(super) fn normalised<W: Weight>(weights: Vec<W>) -> Vec<W> {
    let total = W::total(weights.iter().cloned());
    weights.into_iter().map(|weight| weight / total.clone()).collect()
}
