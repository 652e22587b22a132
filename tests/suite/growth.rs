//! Growing networks against their theory, and the network views as stories.

use std::collections::BTreeSet;

use proptest::prelude::*;
use walklab::clock::Timeline;
use walklab::network::growth::{Grown, Plan, Rule, Survey, connection_steps};

use crate::fixtures::*;
use crate::screens::{frame, open, story};

fn finished(nodes: usize, rule: Rule) -> Survey {
    Survey::of(&Plan::new(nodes, rule).unwrap().grow(1).at(u64::MAX), 0, &unwatched()).unwrap()
}

fn is_simple(grown: &Grown) -> bool {
    let pairs: BTreeSet<_> = grown.edges.iter().map(|&[a, b]| (a.min(b), a.max(b))).collect();
    pairs.len() == grown.edges.len() && pairs.iter().all(|(a, b)| a < b && b.index() < grown.nodes)
}

#[test]
fn the_ring_has_its_closed_forms() {
    let ring = finished(40, Rule::SmallWorld { neighbors: 4, probability: 0.0 });
    assert_close(ring.clustering, 0.5, 1e-15);
    assert_close(ring.mean_path.unwrap(), 210.0 / 39.0, 1e-15);
}

#[test]
fn every_pair_of_a_random_network_is_equally_likely() {
    let mut counts = [[0.0f64; 6]; 6];
    for seed in 0..4_000 {
        let grown = Plan::new(6, Rule::Random { probability: 0.3 }).unwrap().grow(seed).at(u64::MAX);
        grown.edges.iter().for_each(|[a, b]| counts[b.index()][a.index()] += 1.0);
    }
    (0..6).for_each(|node| counts[node][..node].iter().for_each(|count| assert_close(count / 4e3, 0.3, 0.1)));
    assert_eq!(finished(30, Rule::Random { probability: 1.0 }).mean_degree, 29.0);
    assert_eq!(finished(30, Rule::Random { probability: 1e-300 }).components, 30);
}

#[test]
fn the_giant_component_solves_its_equation() {
    let share = finished(20_000, Rule::Random { probability: 1e-4 }).largest_share;
    assert_close(share, 1.0 - (-2.0 * share).exp(), 0.015);
    assert!(share > 0.5);
}

#[test]
fn at_the_threshold_one_network_in_e_is_connected() {
    let steps = connection_steps(500, (0..200u32).map(u64::from), &unwatched()).unwrap();
    let threshold = 250.0 * 500f64.ln();
    assert_close(
        steps.iter().filter(|&&step| step as f64 <= threshold).count() as f64 / 200.0,
        (-1f64).exp(),
        0.25,
    );
}

#[test]
fn preferential_degrees_follow_their_limit() {
    let degrees = finished(30_000, Rule::Preferential { links: 2 }).degrees;
    for degree in 2..6 {
        assert_close(
            degrees[&degree] as f64 / 3e4,
            12.0 / (degree * (degree + 1) * (degree + 2)) as f64,
            0.06,
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn any_route_gives_the_same_simple_network(
        nodes in 3..14usize, kind in 0..3, size in 1..12usize, probability in 0.0..=1.0, seed: u64,
        route in prop::collection::vec(0..60u64, 6),
    ) {
        let rule = match kind {
            0 => Rule::Random { probability },
            1 => Rule::SmallWorld { neighbors: 2 * size.min((nodes - 1) / 2), probability },
            _ => Rule::Preferential { links: size.min(nodes - 1) },
        };
        let growth = Plan::new(nodes, rule).unwrap().grow(seed);
        let mut timeline = Timeline::new(growth.clone());
        for step in route {
            timeline.seek(step);
            prop_assert_eq!(&**timeline.state(), &growth.at(step));
            prop_assert!(is_simple(timeline.state()));
        }
        prop_assert!(kind == 0 || growth.at(u64::MAX).edges.len() as f64 == growth.plan.expected_edges());
    }
}

#[test]
fn impossible_plans_are_refused_by_name() {
    for (table, cause) in [
        ("'random'\nnodes = 90000000000\nprobability = 0", "limit"),
        ("'random'\nnodes = 1000000\nprobability = 0.5", "expected edges"),
        ("'random'\nnodes = 9", "needs `probability`"),
        ("'random'\nnodes = 9\nprobability = 0.5\nlinks = 2", "takes only"),
        ("'small-world'\nnodes = 9\nneighbors = 3\nprobability = 0", "even"),
        ("'preferential'\nnodes = 9\nlinks = 9", "fewer than"),
        ("'smallworld'\nnodes = 9", "small-world"),
    ] {
        assert!(refusal("g.toml", &format!("[growth]\nmodel = {table}")).contains(cause), "{table}");
    }
}

stories! {
    a_ring_being_rewired: "small-world", "]";
    a_giant_appears: "random-network", "] ] ]";
    hubs_grow: "preferential", "g 60 Enter";
    two_rules_side_by_side: "preferential", "Tab m g 999 Enter";
    a_walk_on_the_network_so_far: "preferential", "Right Right Right Right Right Enter Right";
    the_karate_club: "karate", "]";
    the_diameter: "karate", "Shift-Tab";
    a_shortest_path: "karate", "Shift-Tab / 26 Enter m";
    the_ranking: "micro-web", "]";
    dead_ends_filled_in: "micro-web", "Tab Tab Enter Enter Enter";
}

#[test]
fn the_dial_changes_the_long_run() {
    assert!(story("micro-web", ",").contains("damping 0.85, jump 0.15"));
    // The hub of a star has (1 + 2d) / (3 + 3d).
    let mut app =
        open(scenario("star.toml", "network = { edges = [['a', 'b'], ['a', 'c']], damping = 0.6 }"));
    assert!(frame(&mut app, ",").contains("0.444"));
}

#[test]
fn a_new_seed_grows_another_network() {
    let mut app = open(preset("random-network"));
    let picture = |text: String| text.lines().skip(1).collect::<String>();
    assert_ne!(picture(frame(&mut app, "] ]")), picture(frame(&mut app, "r")));
}
