//! The checked ways to make a chain or a network: what they build, and what they refuse.

use walklab::chain::{BuildError, Chain, Exact, Names, Start, State};
use walklab::models::board::{Board, Finish};
use walklab::models::metropolis::Metropolis;
use walklab::network::growth::Grown;
use walklab::network::{Direction, Network};

use crate::fixtures::*;

const NOT_WEIGHTS: [f64; 4] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -0.5];

fn fraction(text: &str) -> Exact {
    text.parse().unwrap()
}

fn long_run(chain: &Chain<Exact>) -> Vec<String> {
    chain.stationary(&unwatched()).unwrap().shares().iter().map(Exact::to_string).collect()
}

fn refused(names: &[&str], rows: &[&[f64]]) -> BuildError {
    Chain::from_matrix(names, rows).unwrap_err()
}

#[test]
fn a_matrix_of_fractions_has_the_long_run_of_its_closed_form() {
    let rows = [["2/3", "1/3"], ["1/5", "4/5"]].map(|row| row.map(fraction));
    assert_eq!(long_run(&Chain::from_matrix(["a", "b"], rows).unwrap()), ["3/8", "5/8"]);
}

#[test]
fn a_matrix_is_refused_with_the_place_of_its_fault() {
    assert_eq!(refused(&[], &[]), BuildError::Empty);
    assert_eq!(refused(&["a", "a"], &[]), BuildError::DuplicateName("a".into()));
    assert_eq!(refused(&["a"], &[&[1.0], &[1.0]]), BuildError::WrongLength { expected: 1, found: 2 });
    assert_eq!(
        refused(&["a", "b"], &[&[1.0, 0.0], &[1.0]]),
        BuildError::RowLength { row: 1, expected: 2, found: 1 }
    );
    for sum in [0.0, 1.0 - 2e-9, 1.0 + 2e-9] {
        assert_eq!(refused(&["a"], &[&[sum]]), BuildError::RowSum { row: 0, sum });
    }
    for weight in NOT_WEIGHTS {
        let message = refused(&["a", "b"], &[&[1.5, weight], &[0.0, 1.0]]).to_string();
        assert!(message.starts_with(&format!("the weight from `a` to `b` is {weight},")), "{message}");
    }
}

#[test]
fn a_row_that_nearly_sums_to_one_is_divided_by_its_sum() {
    let only = State::new(0);
    assert_eq!(Chain::from_matrix(["a"], [[1.0 - 5e-10]]).unwrap().probability(only, only), 1.0);
}

#[test]
fn repeated_edges_add_and_a_dead_end_keeps_the_walker() {
    let chain = Chain::from_edges([("b", "a", 1.0), ("b", "c", 1.0), ("b", "a", 2.0)]).unwrap();
    assert!(chain.names().iter().eq(["b", "a", "c"]));
    assert_eq!(chain.row(State::new(0)), [(State::new(1), 0.75), (State::new(2), 0.25)]);
    assert_eq!(chain.row(State::new(2)), [(State::new(2), 1.0)]);
}

#[test]
fn an_undirected_network_is_visited_by_weighted_degree() {
    let edges = [("a", "b", fraction("1/2")), ("b", "c", fraction("3/2"))];
    assert_eq!(
        long_run(&Network::from_edges(edges, Direction::Undirected).unwrap().walk()),
        ["1/8", "1/2", "3/8"]
    );
}

#[test]
fn chains_and_networks_refuse_the_same_edges() {
    let refused = |count, edges: &[(usize, usize, f64)]| {
        let error = Chain::from_indexed_edges(Names::numbered(count), edges.to_vec()).unwrap_err();
        let other =
            Network::from_indexed_edges(Names::numbered(count), edges.to_vec(), Direction::Undirected);
        assert_eq!(other.unwrap_err().to_string(), error.to_string());
        error
    };
    assert_eq!(refused(0, &[]), BuildError::Empty);
    assert_eq!(refused(usize::MAX, &[]), BuildError::TooManyStates(usize::MAX));
    assert_eq!(refused(2, &[(0, 2, 1.0)]), BuildError::NoSuchState { index: 2, count: 2 });
    assert_eq!(refused(2, &[(usize::MAX, 0, 0.0)]), BuildError::NoSuchState { index: usize::MAX, count: 2 });
    assert_eq!(refused(2, &[(0, 1, f64::MAX); 2]), BuildError::Total(f64::INFINITY));
    assert_eq!(refused(2, &[(0, 1, 1e-320)]), BuildError::Total(1e-320));
    for weight in NOT_WEIGHTS {
        assert!(matches!(refused(2, &[(0, 1, weight)]), BuildError::EdgeWeight { .. }));
    }
}

#[test]
fn a_fraction_must_be_positive_and_within_the_range_of_floats() {
    for weight in [fraction("-1/2"), fraction("10").pow(400), fraction("1/10").pow(400)] {
        assert!(matches!(Chain::from_edges([("a", "b", weight)]), Err(BuildError::EdgeWeight { .. })));
    }
}

#[test]
fn a_jump_is_checked() {
    let link = Chain::from_edges([("a", "b", fraction("1"))]).unwrap();
    // The first page has 1 / (2 + d).
    assert_eq!(long_run(&link.with_damping(fraction("1/2"), &[]).unwrap()), ["2/5", "3/5"]);
    let link = link.to_float();
    for damping in NOT_WEIGHTS.into_iter().chain([1.5]) {
        assert!(matches!(link.with_damping(damping, &[]), Err(BuildError::Damping(_))));
    }
    assert_eq!(
        link.with_damping(0.5, &[State::new(2)]).err(),
        Some(BuildError::NoSuchState { index: 2, count: 2 })
    );
}

#[test]
fn models_are_checked_before_they_become_chains() {
    let off_the_board = Board::new(5, 6, [(2, 6)].into(), Finish::Exact);
    assert_eq!(off_the_board.err(), Some(BuildError::NoSuchState { index: 6, count: 6 }));
    assert_eq!(Grown::default().to_network::<f64>().err(), Some(BuildError::Empty));
    let refused =
        |weights: &[f64]| Metropolis::from_weights(chain(2, []).to_float(), weights.to_vec()).unwrap_err();
    assert_eq!(refused(&[1.0]), BuildError::WrongLength { expected: 2, found: 1 });
    assert_eq!(refused(&[0.0, 0.0]), BuildError::Total(0.0));
    for weight in NOT_WEIGHTS {
        assert!(matches!(refused(&[1.0, weight]), BuildError::StateWeight { .. }));
        assert_eq!(Start::weighted([(State::new(0), 1.0), (State::new(1), weight)]), None);
    }
}

#[test]
fn a_parameter_out_of_range_is_named() {
    use walklab::models::shuffle::{Method, Shuffle};
    use walklab::network::growth::{Plan, Rule};

    let plans = [
        (0, Rule::Random { probability: 0.5 }, "nodes"),
        (5, Rule::Random { probability: f64::NAN }, "probability"),
        (5, Rule::SmallWorld { neighbors: 3, probability: 0.1 }, "neighbors"),
        (5, Rule::Preferential { links: 5 }, "links"),
    ];
    for (nodes, rule, name) in plans {
        assert_eq!(Plan::new(nodes, rule), Err(BuildError::Parameter(name)));
    }
    assert_eq!(Shuffle::new(0, Method::Riffle).unwrap_err(), BuildError::Parameter("cards"));
}

#[test]
fn a_chain_makes_a_scenario_that_can_be_saved_and_read_again() {
    use walklab::scenario::{Scenario, write_scenario};

    let weather = Chain::from_matrix(["dry", "wet"], [[0.9, 0.1], [0.5, 0.5]]).unwrap();
    let text = write_scenario(&Scenario::new("Weather", weather), "w.toml".as_ref()).unwrap();
    let read = crate::fixtures::scenario::<f64>("w.toml", &text);
    assert_eq!(read.title.english, "Weather");
    assert_eq!(read.finite().unwrap().chain.probability(State::new(0), State::new(1)), 0.1);
}
