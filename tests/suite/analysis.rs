//! What `analyze` and `hit` report, against closed forms and plain dense algebra.

use std::sync::Arc;

use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use serde_json::json;
use walklab::chain::{Chain, Exact, Names, State, Weight};
use walklab::progress::Unsolved;

use crate::fixtures::*;

stories! {
    a_matrix_and_its_power: "three-state", "Tab Tab g 3 Enter Down";
    a_matrix_written_by_columns: "ball-game", "Tab Tab Right Right";
    a_network_as_its_adjacency_matrix: "animals", "Tab Tab Right Enter";
    an_ergodic_chain: "three-state", "Shift-Tab g 2000 Enter Down";
    a_periodic_chain: "flip-flop", "Shift-Tab ]";
    an_absorbing_chain: "gamblers-ruin", "Shift-Tab";
}

/// Often reducible or periodic, and sometimes with a jump.
fn any_chain() -> impl Strategy<Value = Arc<Chain>> {
    (1..9usize, 1..4usize, any::<u64>(), 0..4).prop_map(|(count, degree, seed, kind)| match kind {
        0 => {
            Arc::new(random_chain(count, degree, seed).with_damping(0.75, &[State::new(count / 2)]).unwrap())
        }
        _ => random_chain(count, degree, seed),
    })
}

fn irreducible_chain() -> impl Strategy<Value = Arc<Chain>> {
    any_chain().prop_filter("irreducible", |chain| chain.len() > 1 && chain.classes().is_irreducible())
}

/// The same chain in fractions. Its weights are whole numbers and quarters, so nothing is rounded.
fn exactly(chain: &Chain) -> Chain<Exact> {
    let edges =
        chain.links().arcs().map(|(from, to, weight)| (from.index(), to.index(), Exact::from_float(weight)));
    let exact = Chain::from_indexed_edges(Names::clone(chain.names()), edges).unwrap();
    match chain.jump() {
        Some(jump) => exact.with_damping(Exact::from_float(*jump.damping()), jump.landing()).unwrap(),
        None => exact,
    }
}

/// For walks that end on reaching a `stop`: where each is after a million steps, and the mean steps taken.
fn stopped(chain: &Chain, stop: impl Fn(State) -> bool) -> (DMatrix<f64>, DVector<f64>) {
    let (mut power, identity) = (chain.to_matrix(), DMatrix::<f64>::identity(chain.len(), chain.len()));
    let mut steps = DVector::repeat(chain.len(), 1.0);
    for index in chain.states().filter(|&state| stop(state)).map(State::index) {
        power.set_row(index, &identity.row(index));
        steps[index] = 0.0;
    }
    for _ in 0..20 {
        (steps, power) = (&steps + &power * &steps, &power * &power);
    }
    (power, steps)
}

/// The solution of `π (I - P + 1) = 1`, where `1` is all ones.
fn dense_stationary(chain: &Chain) -> DVector<f64> {
    let system = (DMatrix::identity(chain.len(), chain.len()) - chain.to_matrix()).add_scalar(1.0);
    system.transpose().lu().solve(&DVector::repeat(chain.len(), 1.0)).unwrap()
}

fn ring(count: usize, forward: f64, backward: f64) -> Arc<Chain> {
    chain(
        count,
        (0..count)
            .flat_map(|from| [(from, (from + 1) % count, forward), ((from + 1) % count, from, backward)]),
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn hitting_matches_a_long_run_of_the_stopped_chain(chain in any_chain(), spacing in 2..9usize) {
        let targets: Vec<State> = chain.states().step_by(spacing).collect();
        let hitting = chain.hitting(&targets, &unwatched()).unwrap();
        let (ends, steps) = stopped(&chain, |state| targets.contains(&state));
        for from in 0..chain.len() {
            let chance: f64 = targets.iter().map(|target| ends[(from, target.index())]).sum();
            assert_close(hitting.probabilities[from], chance, 1e-8);
            prop_assert_eq!(hitting.steps[from].is_some(), chance > 1.0 - 1e-8);
            hitting.steps[from].iter().for_each(|&mean| assert_close(mean, steps[from], 1e-8));
        }
    }

    #[test]
    fn absorption_matches_a_long_run_of_the_stopped_chain(chain in any_chain()) {
        let (absorption, classes) = (chain.absorption(&unwatched()).unwrap(), chain.classes());
        let (ends, steps) = stopped(&chain, |state| classes.of(state).closed);
        prop_assert_eq!(absorption.states.len(), steps.iter().filter(|&&steps| steps > 0.0).count());
        for (place, from) in absorption.states.iter().map(|state| state.index()).enumerate() {
            let into = |states: &[State]| states.iter().map(|to| ends[(from, to.index())]).sum();
            let expected: Vec<f64> = classes.closed().map(|class| into(class.states)).collect();
            assert_all_near(&absorption.probabilities(place).copied().collect::<Vec<_>>(), &expected, 1e-8);
            assert_close(*absorption.steps(place), steps[from], 1e-8);
        }
    }

    #[test]
    fn floats_keep_the_digits_of_the_fractions(chain in any_chain()) {
        let (exact, progress, target) = (exactly(&chain), &unwatched(), [State::new(0)]);
        let (floats, fractions) = (chain.hitting(&target, progress).unwrap(), exact.hitting(&target, progress).unwrap());
        let agree = |float: Option<f64>, fraction: Option<Exact>| {
            assert_close(float.unwrap_or(-1.0), fraction.map_or(-1.0, |fraction| fraction.to_float()), 1e-13)
        };
        for from in 0..chain.len() {
            agree(Some(floats.probabilities[from]), Some(fractions.probabilities[from].clone()));
            agree(floats.steps[from], fractions.steps[from].clone());
        }
        agree(chain.kemeny(progress).unwrap(), exact.kemeny(progress).unwrap());
        prop_assert_eq!(chain.is_reversible(), exact.is_reversible());
    }

    #[test]
    fn kemeny_entropy_and_reversibility_match_their_dense_forms(chain in irreducible_chain()) {
        let (matrix, shares, size) = (chain.to_matrix(), dense_stationary(&chain), chain.len());
        let limit = DMatrix::from_fn(size, size, |_, to| shares[to]);
        let fundamental = (DMatrix::identity(size, size) - &matrix + limit).try_inverse().unwrap();
        assert_close(chain.kemeny(&unwatched()).unwrap().unwrap(), fundamental.trace() - 1.0, 1e-10);

        let flows = DMatrix::from_diagonal(&shares) * &matrix;
        let bits = flows.zip_map(&matrix, |flow, chance| if chance > 0.0 { -flow * chance.log2() } else { 0.0 });
        assert_all_near(&[chain.entropy_rate(&unwatched()).unwrap().unwrap()], &[bits.sum()], 1e-12);
        prop_assert_eq!(chain.is_reversible(), Some((&flows - flows.transpose()).amax() < 1e-12));
    }

    #[test]
    fn the_mixing_time_is_the_first_power_within_a_quarter(chain in any_chain()) {
        let (matrix, size) = (chain.to_matrix(), chain.len());
        let expected = chain.settles().then(|| {
            let shares = dense_stationary(&chain).transpose();
            let mut powers = std::iter::successors(Some(DMatrix::identity(size, size)), |power| Some(power * &matrix));
            powers.position(|power| power.row_iter().all(|row| (row - &shares).abs().sum() <= 0.5 + 1e-12)).unwrap() as u64
        });
        prop_assert_eq!(chain.mixing_time(&unwatched()), Ok(expected));
    }

    /// The first `n` power sums fix `n` eigenvalues, with their multiplicities.
    #[test]
    fn powers_of_the_eigenvalues_sum_to_the_traces(chain in any_chain()) {
        let spectrum = chain.spectrum(&unwatched()).unwrap();
        for power in 0..=chain.len() as u32 {
            let sum: f64 = spectrum.values.iter().map(|value| value.powu(power).re).sum();
            assert_all_near(&[sum], &[chain.to_matrix().pow(power).trace()], 1e-10);
        }
        prop_assert_eq!(spectrum.second() < 1.0, chain.settles());
    }

    #[test]
    fn the_likeliest_paths_head_the_list_of_all_paths(chain in any_chain(), steps in 0..6u64) {
        let (from, to) = (State::new(0), State::new(chain.len() / 2));
        let mut all = vec![(from, 1.0)];
        for _ in 0..steps {
            let extend = |(end, chance): (State, f64)| chain.row(end).into_iter().map(move |(next, step)| (next, chance * step));
            all = all.into_iter().flat_map(extend).collect();
        }
        let mut chances: Vec<f64> = all.iter().filter(|path| path.0 == to).map(|path| path.1).collect();
        chances.sort_by(|a, b| b.total_cmp(a));

        let paths = chain.likeliest_paths(from, to, steps, 3, &unwatched()).unwrap();
        prop_assert_eq!((paths.count, paths.likeliest.len()), (chances.len() as f64, chances.len().min(3)));
        assert_close(paths.total, chances.iter().sum(), 1e-13);
        for ((chance, path), expected) in paths.likeliest.iter().zip(chances) {
            prop_assert_eq!((path[0], path[steps as usize]), (from, to));
            assert_close(*chance, expected, 1e-13);
            assert_close(chain.log_probability(path).unwrap().exp(), expected, 1e-13);
        }
    }
}

#[test]
fn a_fair_gambler_wins_in_proportion_to_the_stake() {
    let folder = Folder::with(&[]);
    let (win, end) = (
        folder.json("hit gamblers-ruin --to 10 --exact"),
        folder.json("hit gamblers-ruin --to 0 10 --exact"),
    );
    assert_eq!((&win["probability"]["3"], &win["steps"]["3"]), (&json!("3/10"), &json!(null)));
    (0..=10)
        .for_each(|stake| assert_eq!(end["steps"][stake.to_string()], (stake * (10 - stake)).to_string()));
    let absorption = &folder.json("analyze gamblers-ruin --exact")["absorption"];
    assert_eq!(absorption["3"], json!({"steps": "21", "probabilities": ["7/10", "3/10"]}));
}

#[test]
fn a_hopeless_gamblers_tiny_chances_keep_their_digits() {
    let game = chain(301, (1..300).flat_map(|stake| [(stake, stake + 1, 1.0), (stake, stake - 1, 4.0)]));
    let wins = game.hitting(&[State::new(300)], &unwatched()).unwrap().probabilities;
    for (win, stake) in wins.into_iter().zip(0..) {
        assert_close(win, (4f64.powi(stake) - 1.0) / (4f64.powi(300) - 1.0), 1e-12);
    }
}

#[test]
fn two_weakly_coupled_states_have_their_closed_forms() {
    let (leave, back, progress) = (1e-14, 3e-14, &unwatched());
    let pair = chain(2, [(0, 0, 1.0 - leave), (0, 1, leave), (1, 0, back), (1, 1, 1.0 - back)]);
    assert_close(pair.hitting(&[State::new(1)], progress).unwrap().steps[0].unwrap(), 1.0 / leave, 1e-14);
    assert_close(pair.kemeny(progress).unwrap().unwrap(), 1.0 / (leave + back), 1e-14);
    // The worse start is 3/4 away, and that shrinks by `1 - leave - back` a step.
    assert_close(pair.mixing_time(progress).unwrap().unwrap() as f64, 3f64.ln() / (leave + back), 1e-9);
}

#[test]
fn rings_have_their_closed_forms() {
    let (fair, progress) = (ring(101, 1.0, 1.0), &unwatched());
    assert_close(fair.spectrum(progress).unwrap().second(), (std::f64::consts::PI / 101.0).cos(), 1e-13);
    assert_close(fair.kemeny(progress).unwrap().unwrap(), (101.0 * 101.0 - 1.0) / 6.0, 1e-12);
    assert_close(fair.entropy_rate(progress).unwrap().unwrap(), 1.0, 1e-13);
    assert_eq!((fair.is_reversible(), ring(101, 1.001, 1.0).is_reversible()), (Some(true), Some(false)));

    let one_way = ring(4, 1.0, 0.0);
    one_way
        .spectrum(progress)
        .unwrap()
        .values
        .iter()
        .for_each(|value| assert_close(value.powu(4).re, 1.0, 1e-13));
    assert_eq!(one_way.mixing_time(progress), Ok(None));
}

/// A general eigenvalue routine scatters these over the complex plane.
#[test]
fn a_long_biased_line_has_its_closed_form_eigenvalue() {
    let steps = |from: usize| [(from, (from + 1).min(399), 0.9), (from, from.saturating_sub(1), 0.1)];
    let second = chain(400, (0..400).flat_map(steps)).spectrum(&unwatched()).unwrap().second();
    assert_close(second, 2.0 * 0.09f64.sqrt() * (std::f64::consts::PI / 400.0).cos(), 1e-12);
}

#[test]
fn what_is_too_costly_is_left_out_by_name() {
    assert_eq!(ring(2_001, 2.0, 1.0).mixing_time(&unwatched()), Err(Unsolved::TooCostly));
    let edges: String = (0..20_001).map(|node| format!("{node} {}\n", (node + 1) % 20_001)).collect();
    let report = Folder::with(&[("ring.txt", &edges)]).json("analyze ring.txt --undirected");
    let omitted: Vec<&String> = report["omitted"].as_object().unwrap().keys().collect();
    assert_eq!(omitted.len(), 3);
    for name in ["second_eigenvalue", "mixing_time", "kemeny"] {
        assert!(report[name].is_null() && report["omitted"][name].is_string(), "{name}");
    }
    assert_close(report["entropy_rate"].as_f64().unwrap(), 1.0, 1e-9);
}

#[test]
fn what_is_undefined_is_null() {
    let report = Folder::with(&[]).json("analyze two-islands");
    for name in ["mixing_time", "entropy_rate", "kemeny", "reversible"] {
        assert_eq!(report.get(name), Some(&json!(null)), "{name}");
    }
    assert_eq!((&report["second_eigenvalue"], &report["omitted"]), (&json!(1.0), &json!({})));
}

fn second(count: usize, arcs: impl IntoIterator<Item = (usize, usize, f64)>) -> f64 {
    chain(count, arcs).spectrum(&unwatched()).unwrap().second()
}

#[test]
fn a_chain_that_forgets_its_start_for_good_has_no_second_eigenvalue() {
    let run_of_heads = (0..50).flat_map(|run| [(run, 0, 1.0), (run, (run + 1).min(49), 1.0)]);
    let last_eight_tosses =
        (0..256).flat_map(|tosses| [0, 1].map(|toss| (tosses, (2 * tosses + toss) % 256, 1.0)));
    assert_eq!([second(50, run_of_heads), second(256, last_eight_tosses)], [0.0; 2]);
}

/// A long queue's spectrum fills out to the least of `(s² + 9 / s) / 10`, and nears it as 1 over its length squared.
#[test]
fn a_queue_with_a_drift_has_the_eigenvalue_of_its_limit() {
    let queue = |length: usize| {
        second(
            length,
            (0..length).flat_map(|at| [(at, (at + 2).min(length - 1), 1.0), (at, at.saturating_sub(1), 9.0)]),
        )
    };
    let best = 4.5f64.cbrt();
    assert_close((4.0 * queue(300) - queue(150)) / 3.0, (best * best + 9.0 / best) / 10.0, 1e-5);
}

#[test]
fn a_rare_switch_keeps_the_digits_of_its_gap_and_its_entropy() {
    let coin = |rate: f64| chain(2, [(0, 0, 1.0), (0, 1, rate), (1, 0, rate), (1, 1, 1.0)]);
    let gap = |rate| coin(rate).spectrum(&unwatched()).unwrap().gap();
    assert_eq!([gap(1e-9), gap(1e-20)], [Some(2e-9), None]);
    let entropy = coin(1e-20).entropy_rate(&unwatched()).unwrap().unwrap();
    assert_close(entropy, 1e-20 * (1.0 + 1e20f64.ln()) / 2f64.ln(), 1e-12);
}

/// By Kac's formula, a node's neighbours are on average one step less from it than its return time.
#[test]
fn mean_times_in_a_tangled_network_add_up_to_the_return_time() {
    let (count, mut stream) = (12_000, stream(5));
    let edges: Vec<_> = (0..4 * count).map(|edge| (edge % count, stream.draw().index(count))).collect();
    let chain = chain(count, edges.iter().flat_map(|&(a, b)| [(a, b, 1.0), (b, a, 1.0)]));
    let (home, progress) = (State::new(0), unwatched());
    let steps = chain.hitting(&[home], &progress).unwrap().steps;
    let back: f64 = chain.moves(home).map(|(to, chance)| chance * steps[to.index()].unwrap()).sum();
    assert_close(1.0 + back, 2.0 * edges.len() as f64 / chain.links().row_total(home), 1e-11);
}
