//! What can be counted about a picture, on random graphs.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::chain::{Arcs, State};
use crate::network::layout::{fitted, spread, stress_layout};
use crate::progress::Progress;
use crate::tui::export::to_text;

/// Capitals begin and end each name, so that a name that is cut, or that touches another, cannot pass for one.
fn name(node: usize, length: usize) -> String {
    let letter = |place: usize| char::from(b'A' + (place % 26) as u8);
    format!("{}{}{}", letter(node / 26), "o".repeat(length), letter(node))
}

fn graph(lengths: &[usize], pairs: &[(usize, usize)], walker: usize, is_directed: bool) -> Graph {
    let count = lengths.len();
    let mut links: Vec<_> =
        pairs.iter().map(|(a, b)| (a % count, b % count)).filter(|(a, b)| a != b).collect();
    links.iter_mut().for_each(|(a, b)| (*a, *b) = (*a.min(b), *a.max(b)));
    links.sort();
    links.dedup();
    let mut arcs = Arcs::default();
    links.iter().for_each(|&(a, b)| arcs.push(State::new(a), State::new(b), 1.0));
    let points = spread(fitted(stress_layout(&arcs.into_rows(count), &Progress::default()).unwrap()));
    let node = |(node, point)| Node {
        point,
        name: name(node, lengths[node]),
        rank: links.iter().filter(|link| link.0 == node || link.1 == node).count(),
        has_walker: node == walker % count,
        emphasis: if node % 5 == 0 { Emphasis::Trail } else { Emphasis::None },
        ..Node::default()
    };
    let edges = links.iter().map(|&(from, to)| Edge { from, to, has_arrow: is_directed, ..Edge::default() });
    Graph::new(points.into_iter().enumerate().map(node).collect(), edges.collect(), links)
}

/// The picture's panel at 80x24, 100x30 and 160x45.
fn panels() -> impl Strategy<Value = Rect> {
    prop::sample::select(vec![Rect::new(0, 0, 46, 12), Rect::new(0, 0, 63, 17), Rect::new(0, 0, 103, 28)])
}

fn pairs(most: usize) -> impl Strategy<Value = Vec<(usize, usize)>> {
    prop::collection::vec((0..1_000usize, 0..1_000usize), 1..most)
}

/// The runs of letters, where a single space does not end a run.
fn words(buffer: &Buffer) -> Vec<String> {
    let text = to_text(buffer).replace("  ", "\n");
    let runs = text.split(|letter: char| !letter.is_ascii_alphabetic() && letter != ' ').map(str::trim);
    runs.filter(|run| !run.is_empty()).map(str::to_owned).collect()
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_name_is_whole_or_absent_and_touches_no_other(
        lengths in prop::collection::vec(0..14usize, 2..90),
        pairs in pairs(160),
        walker: usize,
        is_directed: bool,
        area in panels(),
    ) {
        let (graph, mut buffer) = (graph(&lengths, &pairs, walker, is_directed), Buffer::empty(area));
        let names: Vec<_> = graph.nodes.iter().map(|node| node.name.clone()).collect();
        graph.render(&Placements::default(), area, &mut buffer);
        let shown = words(&buffer);
        prop_assert!(shown.iter().all(|word| names.contains(word)), "{}", to_text(&buffer));
        prop_assert!(shown.contains(&names[walker % names.len()]), "{}", to_text(&buffer));
    }

    #[test]
    fn thirty_short_names_all_fit_at_100_by_30(
        lengths in prop::collection::vec(1..5usize, 30),
        pairs in pairs(70),
        walker: usize,
        is_directed: bool,
    ) {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 63, 14));
        graph(&lengths, &pairs, walker, is_directed).render(&Placements::default(), buffer.area, &mut buffer);
        prop_assert_eq!(words(&buffer).len(), 30, "{}", to_text(&buffer));
    }

    #[test]
    fn every_linked_pair_has_ink_between_its_nodes(
        lengths in prop::collection::vec(0..4usize, 2..28),
        pairs in pairs(60),
        walker: usize,
        is_directed: bool,
        area in panels(),
    ) {
        let (placements, mut buffer) = (Placements::default(), Buffer::empty(area));
        graph(&lengths, &pairs, walker, is_directed).render(&placements, area, &mut buffer);
        let mut same = graph(&lengths, &pairs, walker, is_directed);
        let spots = same.spots(&placements, area);
        let (curves, ..) = same.ink(&spots, area);
        let is_ink = |(x, y): spot::Cell| {
            let symbol = buffer.cell((x as u16, y as u16)).map_or(" ", |cell| cell.symbol());
            symbol.starts_with(|sign| "─│╱╲┼▲▼◄►".contains(sign) || ('⠁'..='⣿').contains(&sign))
        };
        prop_assert_eq!(curves.len(), same.edges.len());
        for (edge, curve) in curves {
            let mut between = curve.cells().filter(|&cell| spots.iter().all(|spot| !spot.contains(cell)));
            prop_assert!(between.any(is_ink), "{} to {}:\n{}", edge.from, edge.to, to_text(&buffer));
        }
    }
}
