//! Stepping, rewinding and seeking agree, and the draws are independent.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use walklab::chain::{Evolution, Start, State, Steer, Tally, Walk};
use walklab::clock::{Draws, Process, Purpose, Timeline, Traced};
use walklab::sim::{Crowd, Jobs, Meeting, Simulation};

use crate::fixtures::*;

/// Any route through `targets` ends each leg where one straight run does.
fn check_routes<P: Process<State: PartialEq + std::fmt::Debug>>(process: P, targets: &[u64]) {
    let mut timeline = Timeline::new(process.clone());
    for &target in targets {
        for step in [target, target + 1, target.saturating_sub(1)] {
            timeline.seek(step);
            let mut straight = process.start();
            process.advance(&mut straight, 0, step);
            assert_eq!(**timeline.state(), straight, "at step {step}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_mix_of_step_back_and_seek_equals_a_straight_run(
        seed in 0..1_000u64,
        targets in prop::collection::vec(prop_oneof![0..70u64, 0..20_000u64], 1..8),
    ) {
        let (chain, start) = (random_chain(9, 4, seed), Arc::new(Start::at(State::new(0))));
        let walk = Walk::new(chain.clone(), &start, seed, 0).steered(30, Steer::typed(0.5));
        check_routes(walk.clone(), &targets);
        check_routes(Tally(walk), &targets);
        let process = Evolution::new(chain.clone(), start.clone());
        check_routes(Traced { process, measure: Some(Arc::new(|shares: &Vec<f64>| shares[1])) }, &targets);
        check_routes(Crowd::new(chain, start, seed, 0), &targets.iter().map(|target| target % 50).collect::<Vec<_>>());
    }
}

/// A process of a given size that counts the steps it is made to take.
#[derive(Clone)]
struct Meter(Arc<AtomicU64>, usize);

impl Process for Meter {
    type State = ();

    fn start(&self) {}

    fn advance(&self, (): &mut (), from: u64, to: u64) {
        self.0.fetch_add(to - from, Relaxed);
    }

    fn cost(&self, from: u64, to: u64) -> f64 {
        5.0 * (to - from) as f64
    }

    fn state_bytes(&self) -> usize {
        self.1
    }
}

#[test]
fn going_back_after_a_long_play_replays_little_and_checkpoints_stay_in_budget() {
    for (bytes, most_checkpoints, most_replayed) in [(1_000, 96, 20_000), (8 << 20, 8, 20_000_000)] {
        let taken = Arc::new(AtomicU64::new(0));
        let mut timeline = Timeline::new(Meter(taken.clone(), bytes));
        for tick in 1..=10_000 {
            timeline.seek(tick * 10_000);
            assert!(timeline.checkpoint_count() <= most_checkpoints);
        }
        taken.store(0, Relaxed);
        timeline.seek(100_000_000 - 1);
        assert!(taken.load(Relaxed) < most_replayed, "{taken:?} steps replayed");
    }
}

/// Pearson's statistic for pairs of draws in a 16 by 16 grid, which has mean 255 and deviation 22.6.
fn pair_statistic(pair: impl Fn(u64) -> (usize, usize)) -> f64 {
    let mut counts = [0.0f64; 256];
    (0..256_000).map(pair).for_each(|(a, b)| counts[16 * a + b] += 1.0);
    counts.iter().map(|count| (count - 1_000.0).powi(2) / 1_000.0).sum()
}

#[test]
fn draws_are_independent_across_steps_seeds_lanes_and_purposes() {
    let base = Draws::new(7, 0, Purpose::Step);
    let others =
        [Draws::new(8, 0, Purpose::Step), Draws::new(7, 1, Purpose::Step), Draws::new(7, 0, Purpose::Detail)];
    let shifted = others.into_iter().flat_map(|other| [(other, 0), (other, 1), (other, 2)]);
    for (other, shift) in shifted.chain([(base, 0), (base, 2)]) {
        let statistic =
            pair_statistic(|step| (base.at(3 * step + 1).index(16), other.at(3 * step + shift).index(16)));
        assert!((165.0..345.0).contains(&statistic), "{statistic}");
    }
    let by_seed = pair_statistic(|seed| {
        [1, 2].map(|step| Draws::new(seed, 0, Purpose::Step).at(step).index(16)).into()
    });
    assert!((165.0..345.0).contains(&by_seed), "{by_seed}");
}

fn settle(simulation: &mut Simulation) {
    Jobs::run_inline(|jobs| {
        let step = simulation.step();
        let lanes = simulation.lanes.as_mut().unwrap();
        lanes.iter_mut().for_each(|lane| lane.walk.follow(step, jobs));
        if let Some(coupling) = &mut lanes.coupling {
            coupling.follow(step, jobs);
        }
    });
}

#[test]
fn steering_is_replayed_and_a_new_choice_discards_later_ones() {
    let mut simulation = Simulation::new(Arc::new(preset("chibany")), &unwatched()).unwrap();
    [0.42, 0.65, 0.9].into_iter().for_each(|draw| simulation.steer(Steer::typed(draw)));
    for step in [0, 3] {
        simulation.go_to(step);
        settle(&mut simulation);
    }
    let path: Vec<usize> =
        simulation.lanes.as_ref().unwrap().first.trail().iter().rev().map(State::index).collect();
    assert_eq!(path, [0, 0, 1, 1]);
    simulation.go_to(1);
    simulation.steer(Steer::typed(0.1));
    let walk = simulation.lanes.as_ref().unwrap().first.walk.process();
    assert_eq!([1, 2, 3].map(|step| walk.steer_at(step).is_some()), [true, true, false]);
}

#[test]
fn coupled_walkers_meet_when_their_paths_first_cross_and_stay_together() {
    let mut simulation = Simulation::new(Arc::new(preset("animals")), &unwatched()).unwrap();
    simulation.set_coupled(true);
    simulation.go_to(200);
    settle(&mut simulation);
    let lanes = simulation.lanes.unwrap();
    let [first, second] =
        [0, 1].map(|lane| lanes.get(lane).unwrap().trail().iter().rev().collect::<Vec<_>>());
    let meeting = first.iter().zip(&second).position(|(a, b)| a == b).unwrap();
    assert_eq!(first[meeting..], second[meeting..]);
    assert!(matches!(**lanes.coupling.unwrap().state(), Meeting::Met { step, .. } if step == meeting as u64));
}

#[test]
fn far_steps_by_squaring_match_the_closed_form() {
    // With chance e of changing sides, P(the same side after t steps) = (1 + (1 - 2e)^t) / 2.
    let chain = chain(2, [(0, 0, 1.0 - 1e-12), (0, 1, 1e-12), (1, 0, 1e-12), (1, 1, 1.0 - 1e-12)]);
    let mut timeline = Timeline::new(Evolution::new(chain, Arc::new(Start::at(State::new(0)))));
    timeline.seek(1_000_000_000_123);
    assert_close(timeline.state()[0], (1.0 + (-2.000_000_000_246f64).exp()) / 2.0, 1e-11);
}
