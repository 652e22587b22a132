//! One walker on a chain, at O(1) a step.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::{Chain, Move, Segment, Start, State};
use crate::clock::{Cost, Draw, Draws, Process, Purpose};

/// A step that a person chose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steer {
    /// The draw that takes the place of the seeded one.
    pub draw: Draw,
    /// The edge that was picked, which may be too unlikely for any draw to reach.
    /// `None` if the draw was typed, or picks the jump.
    edge: Option<(State, State)>,
    /// Whether the person gave the draw itself, and did not pick an edge.
    pub typed: bool,
}

impl Steer {
    /// The step with the draw `value`.
    pub fn typed(value: f64) -> Self {
        // A typed boundary such as 0.3 must pick the later segment, though 0.1 + 0.2 rounds to just above it.
        let draw = Draw::from_value(value + 1e-13);
        Self { draw, edge: None, typed: true }
    }

    /// The step from one state to another, with the draw that takes it if the chain has one.
    pub(crate) fn onto(chain: &Chain, from: State, to: State) -> Self {
        let segment = chain.segments(from).find(|segment| segment.to == Move::To(to));
        let draw =
            Draw::from_value(segment.map_or(0.0, |segment| segment.draws.start + segment.probability / 2.0));
        Self { draw, edge: Some((from, to)), typed: false }
    }

    /// The step that takes `segment` from `from`. A jump still lands by `chance`.
    pub(crate) fn along(from: State, segment: &Segment, chance: Draw) -> Self {
        let (edge, share) = match segment.to {
            Move::To(to) => (Some((from, to)), 0.5),
            Move::Jump => (None, chance.value()),
        };
        let draw = Draw::from_value(segment.draws.start + share * segment.probability);
        Self { draw, edge, typed: false }
    }
}

/// A chain, a start and the draws: everything that fixes a path.
#[derive(Clone, Debug)]
pub struct Walk {
    chain: Arc<Chain>,
    first: State,
    draws: Draws,
    steered: Arc<BTreeMap<u64, Steer>>,
}

impl Walk {
    /// The walk that a `seed` fixes. Walks with one seed and different `lane` numbers are independent.
    pub fn new(chain: Arc<Chain>, start: &Start, seed: u64, lane: usize) -> Self {
        let first = start.pick([Draws::new(seed, lane, Purpose::Start).at(0)])[0];
        let draws = Draws::new(seed, lane, Purpose::Step);
        Self { chain, first, draws, steered: Arc::default() }
    }

    /// This walk's first state, with the draws of `leader`, steered ones included.
    pub fn coupled_to(&self, leader: &Self) -> Self {
        Self { first: self.first, ..leader.clone() }
    }

    /// This walk up to the step before `step`, which is steered. Later steering is forgotten.
    pub fn steered(&self, step: u64, steer: Steer) -> Self {
        let earlier = self.steered.range(..step).map(|(&step, &steer)| (step, steer));
        Self { steered: Arc::new(earlier.chain([(step, steer)]).collect()), ..self.clone() }
    }

    /// The chain that is walked, which clones of the walk share.
    pub fn chain(&self) -> &Arc<Chain> {
        &self.chain
    }

    /// The state at step 0, as it was drawn from the start.
    pub fn first(&self) -> State {
        self.first
    }

    /// `None` if that step is left to its seeded draw.
    pub fn steer_at(&self, step: u64) -> Option<&Steer> {
        self.steered.get(&step)
    }

    pub(super) fn is_steered_after(&self, step: u64) -> bool {
        self.steered.range(step + 1..).next().is_some()
    }

    /// The draws of the steps that are not steered.
    pub(super) fn draws(&self) -> Draws {
        self.draws
    }

    /// Other draws, which are this walk's own. They are keyed by the draw of step 0, which takes no step.
    pub(crate) fn side_draws(&self) -> Draws {
        Draws::new(self.draws.at(0).index(usize::MAX) as u64, 0, Purpose::Detail)
    }

    /// The draw that leads into `step`.
    pub fn draw(&self, step: u64) -> Draw {
        self.steer_at(step).map_or_else(|| self.draws.at(step), |steer| steer.draw)
    }

    /// Walks from `state` at step `from` to step `to`, and shows `visit` each new state.
    #[inline]
    pub fn run(&self, mut state: State, mut from: u64, to: u64, mut visit: impl FnMut(State)) -> State {
        let (next, draws) = (self.chain.stepper(), self.draws);
        let mut steered = self.steered.range(from + 1..).take_while(|(step, _)| **step <= to);
        loop {
            let stop = steered.next();
            for step in from + 1..stop.map_or(to + 1, |(&step, _)| step) {
                state = next(state, draws.at(step));
                visit(state);
            }
            let Some((&step, steer)) = stop else { return state };
            state = match steer.edge {
                Some((tail, head)) if tail == state => head,
                _ => self.chain.next(state, steer.draw),
            };
            visit(state);
            from = step;
        }
    }

    /// The states at steps 0 to `steps`, made in batches as they are read.
    pub fn path(&self, steps: u64) -> impl Iterator<Item = State> + '_ {
        const BATCH: u64 = 1 << 14;
        let batches = (0..steps).step_by(BATCH as usize).scan(self.first, move |state, from| {
            let mut batch = Vec::with_capacity(BATCH as usize);
            *state = self.run(*state, from, steps.min(from + BATCH), |state| batch.push(state));
            Some(batch)
        });
        std::iter::once(self.first).chain(batches.flatten())
    }
}

/// The latest states of a walk.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail(VecDeque<State>);

impl Trail {
    /// The most states that are remembered.
    pub const LENGTH: usize = 256;

    /// The trail of a walk that has taken no step.
    pub fn new(first: State) -> Self {
        Self(VecDeque::from([first]))
    }

    /// Records a step, and forgets the oldest state if the trail is full.
    pub fn push(&mut self, state: State) {
        self.0.truncate(Self::LENGTH - 1);
        self.0.push_front(state);
    }

    /// The state after the latest step.
    pub fn here(&self) -> State {
        self.0[0]
    }

    /// The state `age` steps ago.
    pub fn before(&self, age: usize) -> Option<State> {
        self.0.get(age).copied()
    }

    /// From now backwards.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = State> + ExactSizeIterator + Clone + '_ {
        self.0.iter().copied()
    }
}

impl Process for Walk {
    type State = Trail;

    fn start(&self) -> Trail {
        Trail::new(self.first)
    }

    fn advance(&self, trail: &mut Trail, from: u64, to: u64) {
        let remembered = from.max(to.saturating_sub(Trail::LENGTH as u64));
        let state = self.run(trail.here(), from, remembered, |_| {});
        self.run(state, remembered, to, |state| trail.push(state));
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        // A chain that outgrows the cache pays a miss or two a step.
        let step = if self.chain.size() < 1 << 16 { 5.0 } else { 60.0 };
        (to - from) as Cost * step
    }

    fn state_bytes(&self) -> usize {
        Trail::LENGTH * size_of::<State>()
    }
}
