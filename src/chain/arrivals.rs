//! When walkers first reach a target: the exact distribution of that time, and a race that samples it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::hitting::Prospect;
use super::{Chain, Start, State, Stops, Weight};
use crate::clock::{Cost, Draws, Process, Purpose};
use crate::progress::{PATIENCE, Progress, Unsolved};

impl<W: Weight> Chain<W> {
    /// The chance of first reaching a target at each step from 0 to `last`, without meeting a state to avoid.
    pub fn arrivals(
        &self,
        start: &Start<W>,
        stops: &Stops,
        last: u64,
        progress: &Progress,
    ) -> Result<Vec<W>, Unsolved> {
        let mut chances = Vec::new();
        self.follow(start, last, progress, |_, distribution| {
            chances.push(take_arrivals(stops, distribution));
            ControlFlow::Continue(())
        })?;
        Ok(chances)
    }
}

/// Taking stopped walks out of the distribution leaves each step's own chance, with no subtraction.
fn take_arrivals<W: Weight>(stops: &Stops, distribution: &mut [W]) -> W {
    let mut take = |states: &[State]| {
        W::total(states.iter().map(|state| std::mem::replace(&mut distribution[state.index()], W::zero())))
    };
    let arrived = take(&stops.targets);
    take(&stops.avoided);
    arrived
}

/// The distribution of a hitting time, as far as nearly all hits, in few enough parts to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct ArrivalTimes {
    /// The steps that each part spans.
    pub width: u64,
    /// The chance of arriving within each part. There is at least one.
    pub chances: Vec<f64>,
    /// The earliest step of any hit. `None` if there is none.
    pub shortest: Option<u64>,
    /// The first step by which half of the hits have come.
    pub median: Option<u64>,
}

impl ArrivalTimes {
    const MOST_PARTS: usize = 2_000;
    /// The share of the hits that it covers.
    const COVERED: f64 = 0.99;

    /// `probability` is the chance of ever hitting.
    pub fn of(
        chain: &Chain,
        start: &Start,
        stops: &Stops,
        probability: f64,
        progress: &Progress,
    ) -> Result<Self, Unsolved> {
        let (mut times, mut sum) =
            (Self { width: 1, chances: Vec::new(), shortest: None, median: None }, 0.0);
        let last = (PATIENCE / 6.0 / (50.0 + 2.0 * chain.size() as Cost)) as u64;
        chain.follow(start, last, progress, |step, distribution| {
            let chance = take_arrivals(stops, distribution);
            sum += chance;
            times.shortest = times.shortest.or((chance > 0.0).then_some(step));
            times.median =
                times.median.or((sum > 0.0 && sum >= probability / 2.0 * (1.0 - 1e-12)).then_some(step));
            times.add(step, chance);
            if sum >= Self::COVERED * probability {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        if sum >= Self::COVERED * probability { Ok(times) } else { Err(Unsolved::TooCostly) }
    }

    fn add(&mut self, step: u64, chance: f64) {
        if step / self.width == Self::MOST_PARTS as u64 {
            self.chances = self.chances.chunks(10).map(|ten| ten.iter().sum()).collect();
            self.width *= 10;
        }
        let part = (step / self.width) as usize;
        self.chances.resize(part + 1, 0.0);
        self.chances[part] += chance;
    }
}

/// The exact distribution of the walks that have yet to stop, as a process.
#[derive(Clone, Debug)]
pub struct Arriving {
    /// The chain that is walked.
    pub chain: Arc<Chain>,
    /// Where the walks begin.
    pub start: Arc<Start>,
    /// Where they end.
    pub stops: Arc<Stops>,
}

/// The chances of a hit, at one step of [`Arriving`].
#[derive(Clone, Debug, PartialEq)]
pub struct Arrived {
    running: Vec<f64>,
    /// Of first arriving at this step.
    pub now: f64,
    /// Of having arrived by this step.
    pub so_far: f64,
}

impl Process for Arriving {
    type State = Arrived;

    fn start(&self) -> Arrived {
        let mut running = self.start.to_vector(self.chain.len());
        let now = take_arrivals(&self.stops, &mut running);
        Arrived { running, now, so_far: now }
    }

    fn advance(&self, arrived: &mut Arrived, from: u64, to: u64) {
        let mut scratch = Vec::new();
        for _ in from..to {
            self.chain.evolve(&mut arrived.running, &mut scratch);
            arrived.now = take_arrivals(&self.stops, &mut arrived.running);
            arrived.so_far += arrived.now;
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        (to - from) as Cost * (50.0 + 2.0 * self.chain.size() as Cost)
    }

    fn state_bytes(&self) -> usize {
        self.chain.len() * size_of::<f64>()
    }
}

/// Walkers that set out together. Each runs until it hits a target, or no longer can.
#[derive(Clone, Debug)]
pub struct Race {
    chain: Arc<Chain>,
    start: Arc<Start>,
    prospects: Arc<[Prospect]>,
    walkers: usize,
    seed: u64,
    draws: Draws,
}

/// How far a [`Race`] has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standings {
    running: Vec<State>,
    /// Each step at which any walker hit, and how many did.
    pub arrivals: Vec<(u64, u64)>,
}

impl Standings {
    /// The walkers that have yet to stop.
    pub fn running(&self) -> usize {
        self.running.len()
    }

    /// The walkers that have hit.
    pub fn hits(&self) -> u64 {
        self.arrivals.iter().map(|arrival| arrival.1).sum()
    }

    /// The mean steps of those that have hit, if any has.
    pub fn mean(&self) -> Option<f64> {
        let steps: u128 =
            self.arrivals.iter().map(|&(step, count)| u128::from(step) * u128::from(count)).sum();
        (self.hits() > 0).then(|| steps as f64 / self.hits() as f64)
    }
}

impl Race {
    /// What one walker's step takes.
    const STEP: Cost = 8.0;

    /// So many `walkers`, whose every step the `seed` fixes.
    pub fn new(chain: Arc<Chain>, start: Arc<Start>, stops: &Stops, walkers: usize, seed: u64) -> Self {
        Self {
            prospects: chain.prospects(stops).into(),
            chain,
            start,
            walkers,
            seed,
            draws: Draws::new(seed, 0, Purpose::Crowd),
        }
    }

    /// The standings once every walker has stopped. It is too costly if that takes over about a minute.
    /// `least_steps` is a lower bound on a walker's mean steps, by which that is seen at once.
    ///
    /// Walkers run in heats of a fixed size, each on its own draws, so the result does not depend on the threads.
    pub fn finish(&self, least_steps: f64, progress: &Progress) -> Result<Standings, Unsolved> {
        const HEAT: usize = 1 << 13;
        if least_steps * self.walkers as f64 * Self::STEP > PATIENCE {
            return Err(Unsolved::TooCostly);
        }
        let (steps, done, heats) = (AtomicU64::new(0), AtomicU64::new(0), self.walkers.div_ceil(HEAT));
        let heat = |heat: usize| {
            let race = Self {
                walkers: HEAT.min(self.walkers - heat * HEAT),
                draws: Draws::new(self.seed, heat, Purpose::Crowd),
                ..self.clone()
            };
            let standings = race.run_out(&steps, progress)?;
            progress.report(done.fetch_add(1, Relaxed) as f64 / heats as f64).map(|()| standings.arrivals)
        };
        let mut arrivals = BTreeMap::new();
        for (step, hits) in
            (0..heats).into_par_iter().map(heat).collect::<Result<Vec<_>, _>>()?.into_iter().flatten()
        {
            *arrivals.entry(step).or_default() += hits;
        }
        Ok(Standings { running: Vec::new(), arrivals: arrivals.into_iter().collect() })
    }

    /// Runs to the end, and counts its walkers' steps in a total that all heats share.
    fn run_out(&self, steps: &AtomicU64, progress: &Progress) -> Result<Standings, Unsolved> {
        const BATCH: u64 = 32;
        let (mut standings, mut step) = (self.start(), 0);
        while !standings.running.is_empty() {
            progress.check()?;
            if steps.fetch_add(BATCH * (standings.running() as u64 + 2), Relaxed) as Cost * Self::STEP
                > 3.0 * PATIENCE
            {
                return Err(Unsolved::TooCostly);
            }
            self.advance(&mut standings, step, step + BATCH);
            step += BATCH;
        }
        Ok(standings)
    }

    /// Moves each walker by `next`, and takes off those that stop.
    fn take_step(&self, standings: &mut Standings, step: u64, mut next: impl FnMut(State) -> State) {
        let mut hits = 0;
        standings.running.retain_mut(|state| {
            *state = next(*state);
            let prospect = self.prospects[state.index()];
            hits += u64::from(prospect == Prospect::Target);
            matches!(prospect, Prospect::Certain | Prospect::Uncertain)
        });
        standings.arrivals.extend((hits > 0).then_some((step, hits)));
    }
}

impl Process for Race {
    type State = Standings;

    fn start(&self) -> Standings {
        let mut stream = self.draws.stream(0);
        let mut standings = Standings {
            running: self.start.pick((0..self.walkers).map(|_| stream.draw())),
            arrivals: Vec::new(),
        };
        self.take_step(&mut standings, 0, |state| state);
        standings
    }

    fn advance(&self, standings: &mut Standings, from: u64, to: u64) {
        let next = self.chain.stepper();
        for step in from + 1..=to {
            if standings.running.is_empty() {
                return;
            }
            let mut stream = self.draws.stream(step);
            self.take_step(standings, step, |state| next(state, stream.draw()));
        }
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        (to - from) as Cost * self.walkers as Cost * Self::STEP
    }

    fn state_bytes(&self) -> usize {
        self.walkers * size_of::<(u64, u64)>()
    }
}
