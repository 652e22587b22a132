//! Listed arcs into rows, against a sorted map.

use std::collections::BTreeMap;

use crate::chain::{Adjacency, Arcs, State};
use crate::clock::{Draws, Purpose};

type Listed = Vec<(State, State, f64)>;

/// Runs of every length, from one arc to more than a byte can count, whose targets crowd the first states.
fn listed(count: usize, runs: usize, weight: impl Fn(usize) -> f64) -> Listed {
    let (mut stream, mut arcs) = (Draws::new(runs as u64, 0, Purpose::Method).stream(0), Vec::new());
    for _ in 0..runs {
        let from = State::new(stream.draw().index(count));
        for _ in 0..600f64.powf(stream.draw().value().powi(2)) as usize {
            let to = (stream.draw().value().powi(3) * count as f64) as usize;
            arcs.push((from, State::new(to), weight(arcs.len())));
        }
    }
    arcs
}

fn assert_sums(rows: &Adjacency, listed: impl IntoIterator<Item = (State, State, f64)>) {
    let values: Vec<f64> = (0..rows.len()).map(|index| index as f64).collect();
    let (mut sums, mut totals) = (BTreeMap::new(), vec![(0.0, 0.0); rows.len()]);
    for (from, to, weight) in listed {
        *sums.entry((from, to)).or_insert(0.0) += weight;
        totals[from.index()].0 += weight;
        totals[from.index()].1 += weight * values[to.index()];
    }
    assert!(rows.arcs().eq(sums.into_iter().map(|((from, to), weight)| (from, to, weight))));
    assert!(State::all(rows.len()).map(|from| (rows.row_total(from), rows.dot(from, &values))).eq(totals));
}

#[test]
fn repeated_arcs_add_their_weights_either_way_round() {
    let weights: [fn(usize) -> f64; 2] = [|_| 1.0, |arc| (1 + arc % 3) as f64];
    for (count, runs) in [(1, 3), (7, 20), (4_000, 3_000)] {
        for listed in weights.map(|weight| listed(count, runs, weight)) {
            let rows = listed.iter().copied().collect::<Arcs>().into_rows(count);
            assert_sums(&rows.transposed(), listed.iter().map(|&(from, to, weight)| (to, from, weight)));
            assert_sums(&rows, listed);
        }
    }
}

#[test]
fn arcs_added_in_bulk_join_those_added_singly() {
    let (mut listed, mut arcs) = (listed(50, 200, |_| 1.0), Arcs::default());
    let ends: Vec<[State; 2]> = listed.iter().map(|&(from, to, _)| [from, to]).collect();
    arcs.extend(&ends[..700]);
    arcs.push(State::new(1), State::new(2), 0.5);
    arcs.extend(&ends[700..]);
    listed.push((State::new(1), State::new(2), 0.5));
    assert_sums(&arcs.into_rows(50), listed);
}

#[test]
fn an_arc_may_be_repeated_any_number_of_times() {
    let (first, second) = (State::new(0), State::new(1));
    for times in [65_535, 65_536, 70_000] {
        let listed = std::iter::repeat_n((first, second, 1.0), times).chain([(second, first, 1.0)]);
        let mut rows = listed.clone().collect::<Arcs>().into_rows(2);
        rows.push_row([(first, 0.25)]);
        assert_sums(&rows, listed.chain([(State::new(2), first, 0.25)]));
    }
}
