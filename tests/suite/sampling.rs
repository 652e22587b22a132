//! Steps follow the rows of their chain, for one walker and for a crowd.

use proptest::prelude::*;
use walklab::chain::{Start, State, Steer, Tally, Walk};
use walklab::clock::{Draw, Draws, Process, Purpose};
use walklab::sim::Crowd;

use crate::fixtures::*;

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_step_takes_the_first_state_whose_cumulative_probability_exceeds_the_draw(
        weights in prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 1e-9..1e-6, 0.0..9.0], 1..40),
        seed in any::<u64>(),
    ) {
        let total: f64 = weights.iter().sum();
        prop_assume!(total > 0.0);
        let chain = chain(weights.len(), weights.iter().enumerate().map(|(to, &weight)| (0, to, weight)));
        let mut stream = stream(seed);
        for draw in (0..500).map(|_| stream.draw()).chain([0.0, 1.0].map(Draw::from_value)) {
            let mut sum = 0.0;
            let expected = weights.iter().position(|weight| { sum += weight; sum / total > draw.value() });
            prop_assert_eq!(Some(chain.next(State::new(0), draw).index()), expected);
        }
    }
}

#[test]
fn a_typed_draw_on_a_boundary_goes_to_the_later_state() {
    let chain = chain(3, [(0, 0, 0.1), (0, 1, 0.2), (0, 2, 0.7)]);
    let next = |value| chain.next(State::new(0), Steer::typed(value).draw).index();
    assert_eq!([0.0, 0.099, 0.1, 0.299, 0.3, 0.999].map(next), [0, 0, 1, 1, 2, 2]);
}

/// Seeded walks are promised to stay the same. The draws here are worked out from the published
/// definitions of SplitMix64 and xoshiro256++, and the path from them by the rule of a step.
#[test]
fn the_walk_for_a_fixed_seed_is_pinned() {
    let split_mix = |word: u64| {
        let z = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    };
    assert_eq!(split_mix(0), 0xe220_a839_7b1d_cdaf);
    let hash = split_mix(split_mix(split_mix(7)));
    let draw = |step: u64| {
        let word = |index| {
            split_mix(
                split_mix(hash ^ split_mix(index)).wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            )
        };
        (word(1).wrapping_add(word(4)).rotate_left(23).wrapping_add(word(1)) >> 11) as f64 / 2f64.powi(53)
    };
    let mut expected = vec![0];
    for step in 1..=40 {
        assert_eq!(Draws::new(7, 0, Purpose::Step).at(step).value(), draw(step));
        expected.push(usize::from(draw(step) >= [0.65, 0.82][expected[step as usize - 1]]));
    }
    let walk = Walk::new(preset("chibany").finite().unwrap().chain.clone(), &Start::at(State::new(0)), 7, 0);
    assert_eq!(walk.path(40).map(State::index).collect::<Vec<_>>(), expected);
}

#[test]
fn a_surfers_steps_follow_its_row() {
    let links = chain(4, [(0, 1, 3.0), (0, 2, 1.0)]);
    let surfer = links.with_damping(0.8, &[State::new(1), State::new(3)]).unwrap();
    for (from, expected) in [(0, [0.0, 0.7, 0.2, 0.1]), (2, [0.0, 0.5, 0.0, 0.5])] {
        let mut shares = [0.0; 4];
        (0..1_000).for_each(|part| {
            shares[surfer.next(State::new(from), Draw::from_value((f64::from(part) + 0.5) / 1e3)).index()] +=
                1e-3
        });
        assert_all_near(&shares, &expected, 1e-9);
    }
}

#[test]
fn a_crowd_spreads_as_the_exact_distribution_does() {
    let crowd = Crowd::new(
        preset("ball-game").finite().unwrap().chain.clone(),
        Start::at(State::new(0)).into(),
        7,
        0,
    );
    let counts = crowd.run(2, &unwatched()).unwrap().counts();
    let shares: Vec<f64> = counts.values().map(|&count| count as f64 / 1e3).collect();
    assert_all_near(&shares, &[16.0 / 75.0, 8.0 / 15.0, 19.0 / 75.0], 0.1);
}

#[test]
fn long_tallies_are_those_of_the_path_whether_or_not_walks_meet() {
    let cycle = chain(7, (0..7).map(|from| (from, (from + 1) % 7, 1.0)));
    let ring =
        chain(40, (0..40).flat_map(|from| [(from, (from + 1) % 40, 1.0), (from, (from + 39) % 40, 2.0)]));
    for chain in [random_chain(30, 20, 1), random_chain(9, 2, 4), cycle, ring] {
        let (walk, steps) = (Walk::new(chain.clone(), &Start::at(State::new(0)), 5, 0), 1_200_007);
        let mut counts = vec![0; chain.len()];
        walk.path(steps).for_each(|state| counts[state.index()] += 1);
        assert_eq!(Tally(walk).run(steps, &unwatched()).unwrap().counts, counts);
    }
}

#[test]
fn visits_counted_side_by_side_in_large_tables_are_those_of_the_path() {
    let (mut stream, steps) = (stream(9), 1_100_000);
    let arcs: Vec<_> = (0..200 * 200).map(|arc| (arc / 200, arc % 200, stream.draw().value())).collect();
    let walk = Walk::new(chain(200, arcs), &Start::at(State::new(0)), 3, 0);
    let (tally, mut expected) = (Tally(walk.clone()), vec![0; 200]);
    let mut visits = tally.start();
    tally.advance(&mut visits, 0, steps);
    expected[0] = 1;
    walk.run(walk.first(), 0, steps, |state| expected[state.index()] += 1);
    assert_eq!(visits.counts, expected);
}
