//! Which solver each kind of chain gets, that it is right, and that it stops when cancelled half way.

use std::sync::Arc;

use super::Solver;
use crate::chain::elimination::{Question, Region};
use crate::chain::{Arcs, Chain, Names, State};
use crate::clock::{Draws, Purpose};
use crate::network::{Direction, Network};
use crate::progress::{Progress, assert_stops_midway};

/// The chance of leaving a region, at every step from every node.
const EXIT: f64 = 0.125;
const TANGLED: usize = 20_000;

/// Each node takes one of the `permutations` evenly, or leaves. As much then enters a node as leaves it, so
/// every answer is the same at every node.
fn region(permutations: &[Vec<usize>]) -> Region<f64> {
    let (count, each) = (permutations[0].len(), (1.0 - EXIT) / permutations.len() as f64);
    let inside = permutations.iter().flat_map(|targets| (0..count).map(|from| (from, targets[from], each)));
    let edges = inside.chain((0..count).map(|from| (from, count, EXIT)));
    let chain = Chain::from_indexed_edges(Names::numbered(count + 1), edges).unwrap();
    Region::of_nodes(&chain, |node| node.index() < count)
}

fn shifts(count: usize, lengths: impl IntoIterator<Item = usize>) -> Region<f64> {
    let shift = |length| (0..count).map(|from| (from + length) % count).collect();
    region(&Vec::from_iter(lengths.into_iter().map(shift)))
}

fn well_mixed() -> Region<f64> {
    region(&[0, 1, 2, 3].map(|step| {
        let mut targets = Vec::from_iter(0..TANGLED);
        Draws::new(1, 0, Purpose::Method).stream(step).shuffle(&mut targets);
        targets
    }))
}

#[track_caller]
fn check(region: &Region<f64>, question: Question<f64>, solver: Solver, expected: f64) {
    let (answer, used) = region.solve(question.clone(), &Progress::default()).unwrap();
    assert_eq!(used, solver);
    for value in &answer[..region.nodes().len()] {
        assert!((value / expected - 1.0).abs() < 1e-10, "{value} is not {expected}");
    }
    assert_stops_midway(|progress| region.solve(question.clone(), progress));
}

#[test]
fn a_dense_region_is_eliminated_whole() {
    check(&shifts(500, 1..100), Question::Totals(vec![1.0; 500]), Solver::DenseElimination, 1.0 / EXIT);
}

#[test]
fn a_grid_is_eliminated_front_by_front() {
    let (side, count) = (80, 80 * 80);
    let torus = shifts(count, [1, side, count - 1, count - side]);
    check(&torus, Question::Totals(vec![1.0; count]), Solver::SparseElimination, 1.0 / EXIT);
}

#[test]
fn mean_times_in_a_well_mixed_network_come_from_bicgstab() {
    check(&well_mixed(), Question::Totals(vec![1.0; TANGLED]), Solver::Bicgstab, 1.0 / EXIT);
}

#[test]
fn departures_from_a_well_mixed_network_are_iterated() {
    let each = 1.0 / TANGLED as f64;
    check(&well_mixed(), Question::Departures(vec![each; TANGLED]), Solver::Iteration, each);
}

/// A walk stays inside for `1 / EXIT` steps for each step outside.
#[test]
fn shares_in_a_well_mixed_network_are_aggregated() {
    let each = 1.0 / TANGLED as f64;
    check(&well_mixed(), Question::Shares(vec![each; TANGLED]), Solver::Aggregation, each / (1.0 + EXIT));
}

/// Jumps land on the first of `n` states in a ring, which so has the share `(1 - d) / (1 - d^n)`.
#[test]
fn a_surfer_is_iterated_only_if_it_is_large_and_settles_soon() {
    let cases = [
        (600, 0.85, Solver::SurferIteration),
        (400, 0.85, Solver::SparseElimination),
        (600, 0.999, Solver::SparseElimination),
    ];
    for (count, damping, solver) in cases {
        let edges = (0..count).map(|from| (from, (from + 1) % count, 1.0));
        let ring = Chain::from_indexed_edges(Names::numbered(count), edges).unwrap();
        let surfer = ring.with_damping(damping, &[State::new(0)]).unwrap();
        let ranks = surfer.ranks(&Progress::default()).unwrap();
        assert_eq!(ranks.solver, solver);
        let expected = (1.0 - damping) / (1.0 - f64::powi(damping, count as i32));
        assert!((ranks.stationary.shares()[0] - expected).abs() < 1e-10);
        if solver == Solver::SurferIteration {
            assert_stops_midway(|progress| surfer.ranks(progress));
        }
    }
}

/// The public constructors refuse such rows, whose totals have no finite inverse.
#[test]
fn the_surfers_iteration_takes_rows_of_subnormal_weight() {
    let ring: Arcs = (0..600).map(|from| (State::new(from), State::new((from + 1) % 600), 1e-315)).collect();
    let ring = Chain::new(Arc::new(Names::numbered(600)), Arc::new(ring.into_rows(600)));
    let ranks = ring.with_jump(0.85, vec![State::new(0)]).ranks(&Progress::default()).unwrap();
    assert_eq!(ranks.solver, Solver::SurferIteration);
    assert!((ranks.stationary.shares()[1] - 0.15 * 0.85).abs() < 1e-10);
}

#[test]
fn an_undirected_walk_needs_no_solver() {
    let path = Network::from_edges([("a", "b", 1.0), ("b", "c", 1.0)], Direction::Undirected).unwrap();
    let ranks = path.walk().ranks(&Progress::default()).unwrap();
    assert_eq!((ranks.solver, ranks.stationary.shares()), (Solver::ClosedForm, &[0.25, 0.5, 0.25][..]));
}
