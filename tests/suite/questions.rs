//! The questions of a course, against closed forms and against dense linear algebra.

use std::sync::Arc;

use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use serde_json::json;
use walklab::chain::{Chain, Matrix, Moments, Race, Start, State, Stops};

use crate::fixtures::*;

fn states(places: &[usize]) -> Vec<State> {
    places.iter().copied().map(State::new).collect()
}

/// An ergodic chain, with a jump for odd seeds.
fn ergodic(count: usize, seed: u64) -> Arc<Chain> {
    let mut draws = stream(seed);
    let arcs: Vec<_> = (0..count)
        .flat_map(|from| {
            [(from + 1) % count, from, draws.draw().index(count)]
                .map(|to| (from, to, 0.1 + draws.draw().value()))
        })
        .collect();
    let plain = chain(count, arcs);
    if seed.is_multiple_of(2) { plain } else { plain.with_damping(0.8, &states(&[1, 2])).unwrap().into() }
}

fn dense(matrix: &Matrix) -> DMatrix<f64> {
    DMatrix::from_fn(matrix.states.len(), matrix.states.len(), |from, to| matrix.row(from)[to].unwrap())
}

fn values(count: usize) -> DVector<f64> {
    DVector::from_fn(count, |state, _| (state * state % 7) as f64 - 2.5)
}

/// `(I - Q)⁻¹` where the first `stops` states end the walk, with zeros for those.
fn fundamental(chain: &Chain, stops: usize) -> DMatrix<f64> {
    let (size, mut steps) = (chain.len(), chain.to_matrix());
    steps.rows_mut(0, stops).fill(0.0);
    steps.columns_mut(0, stops).fill(0.0);
    let mut inverse = (DMatrix::identity(size, size) - steps).try_inverse().unwrap();
    inverse.rows_mut(0, stops).fill(0.0);
    inverse
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_hitting_time_has_the_moments_of_its_own_distribution(count in 3..9usize, seed: u64, avoids: bool) {
        let (chain, start) = (ergodic(count, seed), Start::weighted([(State::new(2), 1.0), (State::new(count - 1), 2.0)].into_iter().take(count - 2)).unwrap());
        let stops = Stops { targets: states(&[0]), avoided: states(if avoids { &[1] } else { &[] }) };
        let chances = chain.arrivals(&start, &stops, 30_000, &unwatched()).unwrap();
        let [total, first, second] = [0, 1, 2].map(|power| (0..).zip(&chances).map(|(step, chance)| f64::from(step).powi(power) * chance).sum::<f64>());
        let exact = chain.passage(&stops, &unwatched()).unwrap().from(&start);
        assert_close(exact.probability, total, 1e-9);
        assert_close(exact.steps_if_hit.unwrap(), first / total, 1e-8);
        prop_assert_eq!(exact.variance.is_some(), total > 1.0 - 1e-9);
        exact.variance.into_iter().for_each(|variance| assert_close(variance, second - first * first, 1e-7));
    }

    #[test]
    fn totals_are_products_with_an_inverse(count in 3..12usize, seed: u64) {
        let (chain, values) = (ergodic(count, seed), values(count));
        let until = chain.total_until(values.as_slice(), &states(&[0, 1]), &unwatched()).unwrap();
        assert_all_near(&until.into_iter().flatten().collect::<Vec<_>>(), (fundamental(&chain, 2) * &values).as_slice(), 1e-9);
        let discounted = (DMatrix::identity(count, count) - chain.to_matrix() * 0.9).try_inverse().unwrap() * &values;
        assert_all_near(&chain.discounted_total(values.as_slice(), 0.9, &unwatched()).unwrap(), discounted.as_slice(), 1e-10);
    }

    #[test]
    fn the_autocorrelation_time_sums_the_autocorrelations(count in 3..9usize, seed: u64) {
        let (chain, values) = (ergodic(count, seed), values(count));
        let shares = DVector::from_row_slice(chain.stationary(&unwatched()).unwrap().shares());
        let centred = values.add_scalar(-shares.dot(&values));
        let ahead = std::iter::successors(Some(centred.clone()), |ahead| Some(chain.to_matrix() * ahead));
        let covariances: Vec<f64> = ahead.take(1_500).map(|ahead| shares.dot(&centred.component_mul(&ahead))).collect();
        assert_close(Moments::of(values.as_slice(), shares.as_slice()).variance, covariances[0], 1e-12);
        let time = chain.autocorrelation_time(values.as_slice(), &unwatched()).unwrap().unwrap();
        assert_close(time, 2.0 * covariances.iter().sum::<f64>() / covariances[0] - 1.0, 1e-8);
    }

    #[test]
    fn each_matrix_meets_its_definition(count in 3..10usize, seed: u64, steps in 0..40u32) {
        let (chain, progress) = (ergodic(count, seed), unwatched());
        let (one, times) = (chain.to_matrix(), dense(&chain.passage_times(&progress).unwrap()));
        assert_all_near(dense(&chain.power(steps.into(), &progress).unwrap()).as_slice(), one.pow(steps).as_slice(), 1e-13);
        let mut first_step = (&one * &times).add_scalar(1.0);
        first_step.fill_diagonal(0.0);
        assert_all_near(times.as_slice(), first_step.as_slice(), 1e-11 * times.max());
        let shares = DMatrix::from_diagonal(&DVector::from_row_slice(chain.stationary(&progress).unwrap().shares()));
        let backwards = dense(&chain.reversed(&progress).unwrap().unwrap());
        assert_all_near((&shares * backwards).as_slice(), (shares * one).transpose().as_slice(), 1e-14);
    }
}

#[test]
fn the_coupon_collector_has_the_textbook_variance_and_visits() {
    let folder = Folder::with(&[]);
    // A sum of geometric times, with chances 1, 3/4, 1/2 and 1/4.
    let hit = folder.json("hit coupons --set N=4 --to 4 --start 0 --exact");
    assert_eq!((&hit["steps"], &hit["variance"]), (&json!({ "0": "25/3" }), &json!({ "0": "130/9" })));
    let visits = folder.json("matrix coupons --set N=4 --of visits --exact");
    assert_eq!(visits["matrix"]["1"], json!({ "1": "4/3", "2": "2", "3": "4" }));
}

#[test]
fn a_mixed_start_gets_numbers_of_its_own() {
    // Half of the walks are there already, and the rest wait a geometric time of chance 7/20.
    let folder = Folder::with(&[]);
    let hit = folder.json("hit chibany --to Hamburger --start uniform --exact");
    assert_eq!(
        (&hit["from_start"]["steps"], &hit["from_start"]["variance"]),
        (&json!("10/7"), &json!("230/49"))
    );
    assert_eq!(
        folder.json("mean chibany --of (1) --until Hamburger --start uniform --exact")["from_start"],
        "10/7"
    );
}

#[test]
fn a_nearly_fixed_time_keeps_its_small_variance() {
    // Each of many steps is delayed with a tiny chance, so the variance is some 1e-16 of the squared mean.
    let (count, delay) = (3_000, 1e-12);
    let path =
        chain(count + 1, (0..count).flat_map(|from| [(from, from + 1, 1.0 - delay), (from, from, delay)]));
    let passage = path.passage(&Stops::at(&states(&[count])), &unwatched()).unwrap();
    assert_close(passage.variances[0].unwrap(), count as f64 * delay, 1e-9);
}

#[test]
fn passage_times_keep_their_digits_across_a_weak_link() {
    let weak = 1e-13;
    let pairs = chain(4, [(0, 1, 1.0), (1, 0, 1.0), (1, 2, weak), (2, 1, weak), (2, 3, 1.0), (3, 2, 1.0)]);
    let times = dense(&pairs.passage_times(&unwatched()).unwrap());
    assert_all_near(&[times[(0, 1)], times[(3, 2)]], &[1.0, 1.0], 1e-12);
    assert_close(times[(1, 2)], (2.0 + weak) / weak, 1e-12);
}

#[test]
fn a_total_has_no_value_only_where_the_walk_may_earn_for_ever() {
    let folder = Folder::with(&[]);
    // The visits to 3 are finite though the walk may stay at 0, and those to 0 are not.
    assert_eq!(
        folder.json("mean gamblers-ruin --of 3 --until 10 --start 3 --exact")["total"],
        json!({ "3": "21/5" })
    );
    assert_eq!(folder.json("mean gamblers-ruin --of 0 --until 10 --start 3")["total"], json!({ "3": null }));
}

#[test]
fn a_race_samples_the_hitting_time_and_stops_where_no_hit_is_left() {
    let ruin = preset::<f64>("gamblers-ruin").finite().unwrap().chain.clone();
    let race = Race::new(ruin, Start::at(State::new(3)).into(), &Stops::at(&states(&[10])), 40_000, 5);
    let standings = race.finish(0.0, &unwatched()).unwrap();
    assert_close(standings.hits() as f64 / 40_000.0, 0.3, 0.03);
    assert_close(standings.mean().unwrap(), 91.0 / 3.0, 0.03);
}

#[test]
fn the_slowest_mode_of_a_path_is_half_a_cosine() {
    let count = 20;
    let path = chain(
        count,
        (0..count).flat_map(|from: usize| {
            [(from, from.saturating_sub(1), 1.0), (from, (from + 1).min(count - 1), 1.0)]
        }),
    );
    let mode = path.slowest_mode(&unwatched()).unwrap().unwrap();
    let cosine = |state: usize| (std::f64::consts::PI * (state as f64 + 0.5) / count as f64).cos();
    assert_all_near(
        &mode,
        &(0..count).map(|state| cosine(state) / cosine(0) * mode[0].signum()).collect::<Vec<_>>(),
        1e-3,
    );
}

#[test]
fn conditioned_samples_have_their_exact_chances() {
    let folder = Folder::with(&[(
        "words.toml",
        "[text]\ntext = \"ab\\naab\\nb\"\nunit = 'letter'\norder = 1\nsplit = 'lines'",
    )]);
    // A sample begins with `a` 2/3 of the time, `a` follows `a` 1/3 of the time, and `b` always ends it.
    let given = folder.json("generate words.toml --length 4 --count 3");
    assert_eq!(given["samples"], json!(["aaab", "aaab", "aaab"]));
    assert_close(given["log_probability"].as_f64().unwrap(), (2.0f64 / 3.0 / 9.0 * 2.0 / 3.0).ln(), 1e-14);
    let begun = folder.json("generate words.toml --prefix aa --count 3000 --seed 1");
    let shortest = begun["samples"].as_array().unwrap().iter().filter(|sample| *sample == "aab").count();
    assert_close(shortest as f64 / 3_000.0, 2.0 / 3.0, 0.05);
    assert!(
        folder.error("generate words.toml --prefix ba").contains("no sample of this model begins with `ba`")
    );
    assert!(folder.error("generate words.toml --prefix b --length 2").contains("has the length 2"));
}

#[test]
fn a_question_with_no_answer_is_refused_by_its_cause() {
    let folder = Folder::with(&[]);
    for (command, cause) in [
        ("hit gamblers-ruin --to 10 --before 10", "both a target and a state to avoid"),
        ("hit gamblers-ruin --set p=0.01 --set N=30 --to i>=0 --runs 1e9", "past the limit"),
        ("hit ehrenfest --set N=60 --to 60 --start 30 --runs 10", "ask for fewer runs"),
        ("mean chibany --of Tonkatsu --discount 1", "below 1"),
        ("matrix chibany --of visits", "no state is transient"),
        ("matrix gamblers-ruin --of reversed", "transient"),
        ("matrix chibany --of passage --steps 2", "only to `--of power`"),
        ("matrix ehrenfest --set N=5000", "past the limit of 4000"),
        ("evolve ehrenfest --steps 1e8 --every 1", "larger `--every`"),
    ] {
        assert!(folder.error(command).contains(cause), "{command}: {}", folder.error(command));
    }
}
