//! A start as a user names it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::scope::Scope;
use crate::chain::{Chain, Class, Names, Start, State, Weight};
use crate::expression::Fragment;
use crate::problem::Result;
use crate::progress::{Progress, Unsolved};

/// Where a lane begins.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin<W = f64> {
    /// One state.
    State(State),
    /// Every state, with equal chance.
    Uniform,
    /// Where there are several stationary distributions, this is the long run of the uniform start.
    Stationary,
    /// Some states, each with its chance.
    Mixture(Start<W>),
}

impl<W: Weight> Origin<W> {
    /// A state's name, or else `uniform`, `stationary` or an expression that uses no parameter.
    pub fn parse(text: &str, names: &Names) -> Result<Self> {
        Self::read(text.into(), names, &Scope::default()).map_err(|problem| problem.typed_as(text))
    }

    pub(super) fn read(written: Fragment, names: &Names, scope: &Scope) -> Result<Self> {
        match (names.find(written.text), written.text) {
            (None, "uniform") => Ok(Self::Uniform),
            (None, "stationary") => Ok(Self::Stationary),
            _ => {
                let states = scope.states(names, written)?;
                let mixture = Start::weighted(states.iter().map(|&state| (state, W::one())));
                Ok(mixture.filter(|_| states.len() > 1).map_or(Self::State(states[0]), Self::Mixture))
            }
        }
    }

    /// What [`Self::parse`] reads back. A mixture has no name.
    pub fn name(&self, names: &Names) -> Option<String> {
        match self {
            Self::State(state) => Some(names.name(*state).into_owned()),
            Self::Uniform => Some("uniform".to_owned()),
            Self::Stationary => Some("stationary".to_owned()),
            Self::Mixture(_) => None,
        }
    }

    /// The distribution that it means for a chain.
    pub fn resolve(&self, chain: &Chain<W>, progress: &Progress) -> std::result::Result<Start<W>, Unsolved> {
        let weights = match self {
            Self::State(state) => return Ok(Start::at(*state)),
            Self::Mixture(start) => return Ok(start.clone()),
            Self::Uniform => vec![W::one(); chain.len()],
            Self::Stationary => chain.long_run(&Self::Uniform.resolve(chain, progress)?, progress)?,
        };
        Start::weighted(chain.states().zip(weights)).ok_or(Unsolved::NotConverged)
    }
}

/// A search stops at this many states, so that a large chain does not wait for it.
const MOST_SEARCHED: usize = 20_000;

/// The states that can be reached from `first`, nearest first, and whether the search has seen each state.
fn nearest<W: Weight>(chain: &Chain<W>, first: State) -> (Vec<State>, Vec<bool>) {
    let mut seen = vec![false; chain.len()];
    let (mut waiting, mut order) = (VecDeque::from([first]), Vec::new());
    seen[first.index()] = true;
    while let Some(state) = waiting.pop_front().filter(|_| order.len() < MOST_SEARCHED) {
        order.push(state);
        let links = chain.links().targets(state).iter();
        waiting.extend(links.filter(|next| !std::mem::replace(&mut seen[next.index()], true)));
    }
    (order, seen)
}

/// Where to begin on a network that names no start: at its first node if that leads to most of the network or to
/// very many nodes, and otherwise at the first node of its largest class.
pub fn start_with_room<W: Weight>(chain: &Chain<W>) -> State {
    let first = State::default();
    if chain.jump().is_some() || nearest(chain, first).0.len() >= MOST_SEARCHED.min(chain.len() / 2 + 1) {
        return first;
    }
    let room = |class: &Class| (class.states.len(), chain.links().degree(class.states[0]));
    chain.classes().iter().min_by_key(|class| Reverse(room(class))).map_or(first, |class| class.states[0])
}

/// A state that takes many steps to reach from `first`, or that cannot be reached. Absorbing states
/// come last, since a walk from one has nothing to show.
pub fn far_state(chain: &Chain, first: State) -> State {
    let (order, seen) = nearest(chain, first);
    let unreached = chain.states().filter(|state| !seen[state.index()]);
    let mut candidates = unreached.chain(order[1..].iter().rev().copied());
    let moves = |state: &State| chain.probability(*state, *state) < 1.0;
    candidates.clone().find(moves).or_else(|| candidates.next()).unwrap_or(first)
}
