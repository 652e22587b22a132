//! Network measures and PageRank, against closed forms and plain methods.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use serde_json::json;
use walklab::chain::{Names, State};
use walklab::network::measures::{PathLengths, Structure};
use walklab::network::{Direction, Network};
use walklab::progress::Unsolved;

use crate::fixtures::{Folder, assert_all_near, assert_close, chain, seeded, stream, unwatched};

type Pairs = Vec<(usize, usize)>;

fn network(count: usize, pairs: &Pairs, direction: Direction) -> Network {
    let edges = pairs.iter().map(|&(from, to)| (from, to, 1.0));
    Network::from_indexed_edges(Names::numbered(count), edges, direction).unwrap()
}

fn structure(count: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Structure {
    Structure::of(&network(count, &pairs.into_iter().collect(), Direction::Undirected))
}

/// Each node is joined to the `reach` nearest on either side.
fn ring(count: usize, reach: usize) -> Structure {
    structure(count, (0..count).flat_map(|node| (1..=reach).map(move |gap| (node, (node + gap) % count))))
}

/// With loops and repeats, and more arcs into the early nodes.
fn random_pairs(count: usize, arcs: usize, seed: u64) -> Pairs {
    let mut stream = stream(seed);
    let mut node = || stream.draw().index(count);
    (0..arcs).map(|_| (node(), node().min(node()))).collect()
}

fn paths(structure: &Structure) -> PathLengths {
    structure.path_lengths(&unwatched()).unwrap()
}

#[test]
fn rings_match_their_closed_forms() {
    for (count, reach) in [(40, 2), (257, 1), (1_501, 1), (1_300, 20)] {
        let ring = ring(count, reach);
        let steps: usize = (1..count).map(|gap| gap.min(count - gap).div_ceil(reach)).sum();
        assert_close(paths(&ring).mean, steps as f64 / (count - 1) as f64, 1e-15);
        assert_eq!(paths(&ring).diameter, (count / 2).div_ceil(reach));
        let clustering = ring.clustering(&unwatched()).unwrap();
        let expected = 3.0 * (reach - 1) as f64 / (4 * reach - 2) as f64;
        assert_close(clustering.mean, expected, 1e-12);
        assert_close(clustering.transitivity, expected, 1e-15);
    }
}

#[test]
fn a_star_has_no_triangles_and_a_complete_graph_has_all() {
    let star = structure(600, (1..600).map(|leaf| (0, leaf)));
    assert_eq!(star.degrees(), BTreeMap::from([(1, 599), (599, 1)]));
    assert_eq!(star.clustering(&unwatched()).unwrap().transitivity, 0.0);
    assert_close(paths(&star).mean, 2.0 - 2.0 / 600.0, 1e-15);
    assert_eq!(paths(&star).ends, (State::new(1), State::new(2)));

    let complete = structure(300, (0..300).flat_map(|node| (0..node).map(move |other| (node, other))));
    assert_eq!(complete.edge_count(), 300 * 299 / 2);
    assert_eq!(complete.clustering(&unwatched()).unwrap().mean, 1.0);
    assert_eq!((paths(&complete).mean, paths(&complete).diameter), (1.0, 1));
}

#[test]
fn the_mean_path_of_a_grid_is_a_third_of_its_two_sides() {
    let (width, height) = (50, 31);
    let count = width * height;
    let across = (1..count).filter(|node| node % width > 0).map(|node| (node - 1, node));
    let grid = structure(count, across.chain((width..count).map(|node| (node - width, node))));
    let corners = (State::new(0), State::new(count - 1));
    assert_eq!(paths(&grid), PathLengths { mean: 27.0, diameter: 79, ends: corners });
}

#[test]
fn lone_nodes_have_zeros() {
    let lone = structure(3, [(1, 1)]);
    assert_eq!((lone.components().count, &lone.components().largest[..]), (3, &[State::new(0)][..]));
    assert_eq!(paths(&lone), PathLengths::default());
    let clustering = lone.clustering(&unwatched()).unwrap();
    assert_eq!((clustering.mean, clustering.transitivity), (0.0, 0.0));
    assert_eq!(lone.shortest_path(State::new(1), State::new(1)), Some(vec![State::new(1)]));
}

#[test]
fn long_work_can_be_cancelled() {
    let (ring, progress) = (ring(2_000, 2), unwatched());
    progress.cancel();
    assert_eq!(ring.path_lengths(&progress), Err(Unsolved::Cancelled));
    assert_eq!(ring.clustering(&progress), Err(Unsolved::Cancelled));
}

/// The measures by their definitions.
struct Plain(Vec<BTreeSet<usize>>);

impl Plain {
    fn new(count: usize, pairs: &Pairs) -> Self {
        let mut neighbors = vec![BTreeSet::new(); count];
        for &(a, b) in pairs.iter().filter(|(a, b)| a != b) {
            neighbors[a].insert(b);
            neighbors[b].insert(a);
        }
        Self(neighbors)
    }

    fn distances(&self, source: usize) -> Vec<Option<usize>> {
        let (mut distances, mut waiting) = (vec![None; self.0.len()], VecDeque::from([(source, 0)]));
        while let Some((node, steps)) = waiting.pop_front() {
            if distances[node].is_none() {
                distances[node] = Some(steps);
                waiting.extend(self.0[node].iter().map(|&next| (next, steps + 1)));
            }
        }
        distances
    }

    fn check_clustering(&self, structure: &Structure) {
        let ordered_pairs = |around: &BTreeSet<usize>| {
            let joined: usize = around.iter().map(|&node| self.0[node].intersection(around).count()).sum();
            (joined as f64, (around.len() * around.len().saturating_sub(1)) as f64)
        };
        let (joined, all): (Vec<f64>, Vec<f64>) = self.0.iter().map(ordered_pairs).unzip();
        let shares: f64 = joined.iter().zip(&all).map(|(joined, all)| joined / all.max(1.0)).sum();
        let clustering = structure.clustering(&unwatched()).unwrap();
        assert_close(clustering.mean, shares / all.len() as f64, 1e-12);
        assert_close(
            clustering.transitivity,
            joined.iter().sum::<f64>() / all.iter().sum::<f64>().max(1.0),
            1e-12,
        );
    }

    fn check_paths(&self, structure: &Structure) {
        let nodes = 0..self.0.len();
        let distances: Vec<_> = nodes.clone().map(|source| self.distances(source)).collect();
        let component =
            |row: &Vec<Option<usize>>| nodes.clone().filter(|&node| row[node].is_some()).collect();
        let components: BTreeSet<Vec<usize>> = distances.iter().map(component).collect();
        let largest = components.iter().rev().max_by_key(|nodes| nodes.len()).unwrap();
        assert_eq!(structure.components().count, components.len());
        assert!(structure.components().largest.iter().map(|node| node.index()).eq(largest.iter().copied()));

        let pairs = largest.iter().flat_map(|&from| largest.iter().map(move |&to| (from, to)));
        let length = |&(from, to): &(usize, usize)| distances[from][to].unwrap();
        let total: usize = pairs.clone().map(|pair| length(&pair)).sum();
        let ends = pairs.rev().max_by_key(length).unwrap();
        let expected = PathLengths {
            mean: total as f64 / (largest.len() * (largest.len() - 1)).max(1) as f64,
            diameter: length(&ends),
            ends: (State::new(ends.0), State::new(ends.1)),
        };
        assert_eq!(paths(structure), expected);

        for to in nodes.take(20) {
            let path = structure.shortest_path(State::new(0), State::new(to));
            assert_eq!(path.as_ref().map(|path| path.len() - 1), distances[0][to]);
            let Some(path) = path else { continue };
            assert_eq!((path[0].index(), path[path.len() - 1].index()), (0, to));
            assert!(path.windows(2).all(|step| self.0[step[0].index()].contains(&step[1].index())));
        }
    }
}

fn check_against_definitions(count: usize, pairs: &Pairs, direction: Direction) {
    let (plain, structure) = (Plain::new(count, pairs), Structure::of(&network(count, pairs, direction)));
    for (node, expected) in State::all(count).zip(&plain.0) {
        assert!(structure.neighbors(node).iter().map(|node| node.index()).eq(expected.iter().copied()));
    }
    plain.check_clustering(&structure);
    plain.check_paths(&structure);
}

#[test]
fn networks_shared_among_threads_match_the_definitions() {
    check_against_definitions(1_200, &random_pairs(1_200, 2_500, 1), Direction::Directed);
    let hubs = random_pairs(1_100, 3_000, 2).into_iter().map(|(from, to)| (from, to * to / 50_000));
    check_against_definitions(1_100, &hubs.collect(), Direction::Undirected);
}

/// Solves `x = d x P + (1 - d) v`, where a dead end's row of `P` is `v`.
fn dense_ranks(count: usize, pairs: &Pairs, damping: f64, landing: &[usize]) -> Vec<f64> {
    let jump = DVector::from_fn(count, |node, _| f64::from(landing.is_empty() || landing.contains(&node)));
    let (jump, mut columns) = (&jump / jump.sum(), DMatrix::<f64>::zeros(count, count));
    pairs.iter().for_each(|&(from, to)| columns[(to, from)] += 1.0);
    for mut column in columns.column_iter_mut() {
        match column.sum() {
            0.0 => column.copy_from(&jump),
            total => column /= total,
        }
    }
    let system = DMatrix::identity(count, count) - columns * damping;
    system.lu().solve(&(jump * (1.0 - damping))).unwrap().data.into()
}

fn check_ranks(count: usize, pairs: &Pairs, damping: f64, landing: &[usize]) {
    let walk = network(count, pairs, Direction::Directed).walk();
    let surfer = walk
        .with_damping(damping, &landing.iter().map(|&node| State::new(node)).collect::<Vec<_>>())
        .unwrap();
    let ranks = surfer.stationary(&unwatched()).unwrap();
    assert_all_near(ranks.shares(), &dense_ranks(count, pairs, damping, landing), 1e-10);
}

#[test]
fn a_large_surfer_iterates_to_the_dense_solution() {
    let pairs = random_pairs(520, 1_200, 3);
    check_ranks(520, &pairs, 0.85, &[]);
    check_ranks(520, &pairs, 0.99, &[7, 400]);
    check_ranks(520, &pairs, 0.0, &[]);
    // Round a cycle the error shrinks by the damping and no faster.
    check_ranks(520, &(0..520).map(|node| (node, (node + 1) % 520)).collect(), 0.999, &[0]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_networks_match_the_definitions(count in 1..320usize, density in 0.0..4.0, directed: bool, seed: u64) {
        let pairs = random_pairs(count, (count as f64 * density) as usize, seed);
        check_against_definitions(count, &pairs, if directed { Direction::Directed } else { Direction::Mirrored });
    }

    #[test]
    fn small_surfers_match_the_dense_solution(count in 1..40usize, damping in 0.0..0.99, everywhere: bool, seed: u64) {
        check_ranks(count, &random_pairs(count, 2 * count, seed), damping, if everywhere { &[] } else { &[0] });
    }
}

#[test]
fn network_counts_arcs_and_loops_but_measures_without_them() {
    let folder = Folder::with(&[("e.txt", "a b\nb a\nb c\nc a\nc c\nc d\nx y\n")]);
    let expected = json!({
        "directed": true, "nodes": 6, "edges": 7, "components": 2, "largest_component": 4,
        "mean_degree": 10.0 / 6.0, "clustering": (2.0 + 1.0 / 3.0) / 6.0, "transitivity": 0.6,
        "mean_path": 8.0 / 6.0, "diameter": 2, "degrees": { "1": 3, "2": 2, "3": 1 },
    });
    let expected: serde_json::Value = serde_json::from_str(&expected.to_string()).unwrap();
    assert_eq!(folder.json("network e.txt"), expected);
    assert_eq!(folder.json("network e.txt --damping 0"), expected);
    let quick = folder.json("network e.txt --undirected --no-paths");
    assert_eq!((&quick["edges"], &quick["mean_path"]), (&json!(6), &json!(null)));
}

#[test]
fn network_warns_before_paths_that_would_take_long() {
    let edges: String = (0..400_000).map(|node| format!("{node} {}\n", node + 1)).collect();
    let folder = Folder::with(&[("line.txt", &edges)]);
    let mut command = folder.command("network line.txt --undirected");
    let mut child = command.env("RAYON_NUM_THREADS", "1").stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first_line.unwrap().unwrap().contains("--no-paths"));
}

fn ranked(folder: &Folder, arguments: &str) -> (String, Vec<f64>) {
    let output = folder.json(arguments);
    let ranks = output["ranks"].as_array().unwrap().iter();
    ranks.map(|rank| (rank["node"].as_str().unwrap(), rank["score"].as_f64().unwrap())).unzip()
}

#[test]
fn rank_jumps_from_dead_ends_and_has_no_note_about_them() {
    let folder = Folder::with(&[("e.txt", "a b\na c\nb c\n")]);
    let (order, scores) = ranked(&folder, "rank e.txt --jump-to b --top 2");
    assert_eq!(order, "bc");
    assert_all_near(&scores, &[1.0 / 1.85, 0.85 / 1.85], 1e-14);
    assert!(!String::from_utf8(folder.run("rank e.txt").stderr).unwrap().contains("no way out"));
    assert!(folder.error("rank e.txt --jump-to z").contains("`z`"));
}

#[test]
fn rank_keeps_ties_in_declared_order() {
    let folder = Folder::with(&[("e.txt", "q z\nz b\nb m\nm a\na k\nk q\n")]);
    for flags in ["", "--undirected", "--damping 0", "--damping 1", "--top 99"] {
        let (order, scores) = ranked(&folder, &format!("rank e.txt {flags}"));
        assert_eq!(order, "qzbmak", "{flags}");
        assert_all_near(&scores, &[1.0 / 6.0; 6], 1e-14);
    }
    assert_eq!(ranked(&folder, "rank e.txt --top 2").0, "qz");
}

#[test]
fn rank_says_why_two_traps_have_no_single_ranking() {
    let error = Folder::with(&[("e.txt", "a b\nb a\nx y\ny x\n")]).error("rank e.txt --damping 1");
    assert!(error.contains("no single ranking") && error.contains("`a` and `x`"), "{error}");
}

#[test]
fn a_huge_star_ranks_by_its_closed_form() {
    let (count, damping) = (400_000, 0.85);
    let spokes = (1..count).map(|leaf| (0, leaf)).collect();
    let surfer = network(count, &spokes, Direction::Undirected).walk().with_damping(damping, &[]).unwrap();
    let hub = (damping + (1.0 - damping) / count as f64) / (1.0 + damping);
    let mut expected = vec![(1.0 - hub) / (count - 1) as f64; count];
    expected[0] = hub;
    assert_all_near(surfer.stationary(&unwatched()).unwrap().shares(), &expected, 1e-10);
}

#[test]
fn the_scale_of_a_row_does_not_change_the_ranks() {
    let pairs = random_pairs(520, 1_200, 4);
    let scaled = pairs.iter().map(|&(from, to)| (from, to, [f64::MIN_POSITIVE, 0.25, 3.0, 1e305][from % 4]));
    let ranks = chain(520, scaled).with_damping(0.85, &[]).unwrap().stationary(&unwatched()).unwrap();
    assert_all_near(ranks.shares(), &dense_ranks(520, &pairs, 0.85, &[]), 1e-10);
}
