//! Stationary distributions, against closed forms and powers of the matrix.

use nalgebra::DMatrix;
use proptest::prelude::*;
use walklab::chain::{Chain, Exact, Solver, Start, State};
use walklab::progress::{Progress, Unsolved};

use crate::fixtures::*;

fn shares(chain: &Chain) -> Vec<f64> {
    chain.stationary(&unwatched()).unwrap().shares().to_vec()
}

/// The limit of the lazy chain's powers, whose rows are the long runs.
pub fn limit(chain: &Chain) -> DMatrix<f64> {
    let lazy = (chain.to_matrix() + DMatrix::identity(chain.len(), chain.len())) / 2.0;
    (0..16).fold(lazy, |power, _| &power * &power)
}

#[test]
fn the_presets_have_their_published_distributions() {
    let known = [
        ("chibany", "82/117 35/117"),
        ("three-state", "30/71 28/213 95/213"),
        ("two-letters", "7/11 4/11"),
        ("ball-game", "5/31 20/31 6/31"),
        ("animals", "1/8 1/8 1/4 3/16 3/16 1/8"),
        ("flip-flop", "1/2 1/2"),
        ("two-islands", "1/3 2/3 0 3/4 1/4"),
    ];
    for (name, expected) in known {
        let exact = preset::<Exact>(name).finite().unwrap().chain.stationary(&unwatched()).unwrap();
        assert_eq!(exact.shares().iter().map(Exact::to_string).collect::<Vec<_>>().join(" "), expected);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_long_run_of_any_start_is_the_limit_of_the_powers(
        count in 1..45usize, degree in 1..4usize, seed in any::<u64>(), damping in prop::option::weighted(0.3, 0..=4),
    ) {
        let mut chain = random_chain(count, degree, seed);
        if let Some(quarters) = damping {
            chain = chain.with_damping(f64::from(quarters) / 4.0, &[State::new(0), State::new(count / 2)]).unwrap().into();
        }
        let limit = limit(&chain);
        for from in chain.states() {
            let expected: Vec<f64> = limit.row(from.index()).iter().copied().collect();
            assert_all_near(&chain.long_run(&Start::at(from), &unwatched()).unwrap(), &expected, 1e-8);
        }
    }

    #[test]
    fn a_period_is_the_common_divisor_of_the_return_times(count in 1..10usize, seed in any::<u64>(), jumps in any::<bool>()) {
        let links = random_chain(count, 2, seed);
        let chain = if jumps { links.with_damping(1.0, &[State::new(0)]).unwrap().into() } else { links };
        let powers: Vec<_> = (1..=60).map(|steps| (steps, chain.to_matrix().pow(steps))).collect();
        for state in chain.states() {
            let returns: Vec<u32> = powers.iter().filter(|(_, power)| power[(state.index(), state.index())] > 0.0).map(|entry| entry.0).collect();
            let divisor = (1..=*returns.first().unwrap_or(&0)).rfind(|divisor| returns.iter().all(|steps| steps % divisor == 0));
            prop_assert_eq!(chain.classes().of(state).period, divisor);
        }
    }
}

/// Symmetric weights make a walk whose long run is each row's share of the total.
fn check_symmetric(count: usize, edges: &[(usize, usize, f64)], solver: Solver, tolerance: f64) {
    let chain = chain(count, edges.iter().flat_map(|&(a, b, weight)| [(a, b, weight), (b, a, weight)]));
    let total: f64 = chain.states().map(|state| chain.links().row_total(state)).sum();
    let ranks = chain.ranks(&unwatched()).unwrap();
    assert_eq!(ranks.solver, solver);
    for (state, &share) in chain.states().zip(ranks.stationary.shares()) {
        assert_close(share, chain.links().row_total(state) / total, tolerance);
    }
}

#[test]
fn dense_blocks_coupled_at_1e_14_are_right_to_the_last_digits() {
    let mut stream = stream(1);
    let pairs = (0..300).flat_map(|a| (0..a).map(move |b| (a, b)));
    let edges: Vec<_> = pairs
        .map(|(a, b)| (a, b, (0.1 + stream.draw().value()) * if a / 100 == b / 100 { 1.0 } else { 1e-14 }))
        .collect();
    check_symmetric(300, &edges, Solver::DenseElimination, 1e-13);
}

#[test]
fn a_sparse_grid_is_right_to_the_last_digits() {
    let (side, mut stream) = (60, stream(2));
    let pairs = (0..side * side)
        .flat_map(|node| [(node, (node + 1) % (side * side)), (node, (node + side) % (side * side))]);
    check_symmetric(
        side * side,
        &pairs.map(|(a, b)| (a, b, 1e-9f64.powf(stream.draw().value()))).collect::<Vec<_>>(),
        Solver::SparseElimination,
        1e-12,
    );
}

/// On a cylinder with absorbing rims, the row is a gambler's purse.
#[test]
fn a_grid_that_forks_the_elimination_absorbs_as_a_line_does() {
    let side = 120;
    let steps = |node: usize| {
        let (row, column) = (node / side, node % side);
        let sideways = [1, side - 1].map(|shift| row * side + (column + shift) % side);
        sideways.into_iter().chain([node - side, node + side]).map(move |to| (node, to, 1.0))
    };
    let chain = chain(side * side, (side..side * (side - 1)).flat_map(steps));
    let long_run = chain.long_run(&Start::at(State::new(30 * side + 7)), &unwatched()).unwrap();
    assert_close(long_run[side * (side - 1)..].iter().sum(), 30.0 / (side - 1) as f64, 1e-12);
}

#[test]
fn the_top_of_a_ranking_is_the_start_of_a_stable_sort() {
    let edges = (0..60)
        .flat_map(|node| [(node, 60, (1 + node * 7 % 11) as f64), (60, node, (1 + node * 7 % 11) as f64)]);
    let stationary = chain(61, edges).stationary(&unwatched()).unwrap();
    let mut sorted: Vec<State> = State::all(60).collect();
    sorted.sort_by_key(|state| std::cmp::Reverse(state.index() * 7 % 11));
    sorted.insert(0, State::new(60));
    for most in 0..70 {
        assert_eq!(stationary.ranking(most), sorted[..most.min(61)]);
    }
}

#[test]
fn a_wide_tree_is_eliminated_and_so_right_to_the_last_digits() {
    let mut stream = stream(4);
    let edges: Vec<_> =
        (1..30_000).map(|node| ((node - 1) / 2, node, 1e-6f64.powf(stream.draw().value()))).collect();
    check_symmetric(30_000, &edges, Solver::SparseElimination, 1e-13);
}

#[test]
fn a_well_mixed_network_is_iterated_to_the_answer() {
    let (count, mut stream) = (20_000, stream(3));
    let edges: Vec<_> = (0..5 * count)
        .map(|edge| (edge % count, stream.draw().index(count), 0.5 + stream.draw().value()))
        .collect();
    check_symmetric(count, &edges, Solver::Aggregation, 1e-8);
}

#[test]
fn two_wells_behind_a_barrier_beyond_the_range_of_floats_share_the_mass() {
    // Each step towards the middle is a tenth as likely as one away from it, so the barrier is 1e-1000.
    let count = 2_000;
    let towards_the_end = |from: usize, to: usize| (from < count / 2) == (to < from);
    let steps = (0..count).flat_map(|from: usize| [(from, from.wrapping_sub(1)), (from, from + 1)]);
    let arcs = steps.map(|(from, to)| {
        (
            from,
            if to < count { to } else { from },
            if towards_the_end(from, to) || to >= count { 10.0 } else { 1.0 },
        )
    });
    let shares = shares(&chain(count, arcs));
    [0, count - 1].into_iter().for_each(|end| assert_close(shares[end], 0.45, 1e-11));
    assert_close(shares[200], 0.45e-200, 1e-11);
}

#[test]
fn a_long_cycle_does_not_overflow_the_stack() {
    let chain = chain(200_000, (0..200_000).map(|from| (from, (from + 1) % 200_000, 1.0)));
    assert_eq!(chain.classes().get(0).period, Some(200_000));
    assert_close(shares(&chain)[777], 5e-6, 1e-10);
}

#[test]
fn a_cancelled_solve_stops_and_can_be_tried_again() {
    let (chain, progress) =
        (preset::<f64>("three-state").finite().unwrap().chain.clone(), Progress::default());
    progress.cancel();
    assert_eq!(chain.stationary(&progress).err(), Some(Unsolved::Cancelled));
    assert_close(shares(&chain)[0], 30.0 / 71.0, 1e-15);
}

#[test]
fn a_surfer_that_seldom_jumps_decays_geometrically_round_a_ring() {
    let (count, damping) = (5_000, 0.999f64);
    let ring = chain(count, (0..count).map(|from| (from, (from + 1) % count, 1.0)));
    let stationary = ring.with_damping(damping, &[State::new(0)]).unwrap().stationary(&unwatched()).unwrap();
    let first = (1.0 - damping) / (1.0 - damping.powi(count as i32));
    let expected: Vec<_> = (0..count as i32).map(|steps| first * damping.powi(steps)).collect();
    assert_all_near(stationary.shares(), &expected, 1e-10);
}

/// Each node leads to the next, and jumps land on the first, so node `k` has `(1 - d) d^k / (1 - d^n)`.
#[test]
fn a_large_surfer_keeps_the_digits_of_its_least_shares() {
    for (count, damping) in [(600, 0.5f64), (3_000, 0.85)] {
        let surfer = chain(count, (1..count).map(|next| (next - 1, next, 1.0)))
            .with_damping(damping, &[State::new(0)])
            .unwrap();
        let (stationary, ranks) =
            (surfer.stationary(&unwatched()).unwrap(), surfer.ranks(&unwatched()).unwrap());
        for node in State::all(count) {
            let expected = (1.0 - damping) * damping.powi(node.index() as i32);
            assert_close(*stationary.share(node), expected, 1e-10);
            assert!((ranks.stationary.share(node) - expected).abs() <= ranks.error(node));
        }
    }
}

#[test]
fn rank_prints_only_digits_that_are_right() {
    let folder =
        Folder::with(&[("e.txt", &String::from_iter((1..600).map(|next| format!("{} {next}\n", next - 1))))]);
    for line in folder.text("rank e.txt --jump-to 0").lines().skip(1) {
        let [_, node, score] = line.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{line}") };
        let expected = 0.15 * 0.85f64.powi(node.parse().unwrap());
        let digits = score.split('e').next().unwrap().trim_start_matches(['0', '.']).replace('.', "").len();
        match score.strip_prefix('<') {
            Some(bound) => assert!(expected < bound.parse().unwrap(), "{line}"),
            None => assert_close(score.parse().unwrap(), expected, 10f64.powi(1 - digits as i32)),
        }
    }
}

#[test]
fn one_less_the_damping_comes_from_its_digits() {
    let folder = Folder::with(&[("m.toml", "[chain]\nmatrix = [[1, 0], [0, 1]]\n")]);
    for (nines, steps) in [(12, 2e12), (20, 2e20)] {
        let hit = folder.json(&format!("hit m.toml --to 2 --damping 0.{}", "9".repeat(nines)));
        assert_close(hit["steps"]["1"].as_f64().unwrap(), steps, 1e-12);
    }
}

/// Each state has a ninth of the share of the one before, so the last has about 1e-381.
#[test]
fn a_share_below_the_range_of_floats_is_not_zero() {
    let edges = (1..400).map(|next| format!("{0} {next} 1\n{next} {0} 9\n", next - 1));
    let folder = Folder::with(&[("e.txt", &format!("0 0 9\n{}", String::from_iter(edges)))]);
    assert_eq!(folder.json("stationary e.txt")["stationary"][0]["399"], f64::MIN_POSITIVE);
    let analysis = folder.run("analyze e.txt");
    assert!(String::from_utf8_lossy(&analysis.stdout).contains("<1e-307"));
    assert!(String::from_utf8_lossy(&analysis.stderr).contains("too small"));
}
