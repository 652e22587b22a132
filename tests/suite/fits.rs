//! Estimates, their intervals and their tests, against closed forms and simulation.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::sync::Arc;

use serde_json::{Value, json};
use walklab::chain::{Chain, Start, State, Walk};
use walklab::models::fit::{Counter, Fit, Level, Windows};
use walklab::tui::AnswerLocation;

use crate::fixtures::*;
use crate::screens::frame;

fn weather() -> Arc<Chain> {
    let rows = [[0.5, 0.3, 0.2], [0.2, 0.5, 0.3], [0.4, 0.2, 0.4]];
    chain(3, (0..9).map(|cell| (cell / 3, cell % 3, rows[cell / 3][cell % 3])))
}

/// A walk for each of two groups.
fn counted(chain: &Arc<Chain>, steps: u64, seed: u64) -> Windows {
    let mut counter = Counter::new(1);
    for group in 0..2 {
        counter.begin(State::new(group), 1.0);
        counter.extend(&Vec::from_iter(
            Walk::new(chain.clone(), &Start::at(State::new(0)), seed, group).path(steps),
        ));
    }
    counter.finish()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn intervals_hold_the_truth_95_times_in_100() {
    let (truth, from) = (weather(), State::new(0));
    let fit = |seed| Fit::new(&counted(&truth, 150, seed), truth.names(), 0.0).unwrap();
    let holds = |[low, high]: [f64; 2], value| low <= value && value <= high;
    let steps = (0..1000)
        .filter(|&seed| holds(fit(seed).estimates(from, Level::USUAL).next().unwrap().1.interval, 0.5));
    assert!((930..=970).contains(&steps.count()));
    // By the Markov chain tree theorem, the long run is in proportion to 24, 22 and 19.
    let long_run = |seed| fit(seed).stationary_intervals(Level::USUAL, seed, &unwatched()).unwrap()[0];
    assert!((70..=79).contains(&(0..80).filter(|&seed| holds(long_run(seed), 24.0 / 65.0)).count()));
}

#[test]
fn p_values_are_uniform_when_there_is_nothing_to_find() {
    let dice = chain(3, (0..9).map(|cell| (cell / 3, cell % 3, (1 + cell % 3) as f64)));
    let tests = [
        (&dice, Windows::independence as fn(&Windows) -> _),
        (&weather(), Windows::markov),
        (&weather(), Windows::homogeneity),
    ];
    for (truth, test) in tests {
        let mut p = Vec::from_iter((0..1000).map(|seed| test(&counted(truth, 700, seed)).unwrap().p));
        p.sort_by(f64::total_cmp);
        // Kolmogorov's bound at the 1% level, and a little more, since G is only about chi-squared.
        let furthest = (0..1000).map(|place| (p[place] - place as f64 / 1000.0).abs()).fold(0.0, f64::max);
        assert!(furthest < 1.63 / 1000f64.sqrt() + 0.015, "{furthest}");
    }
}

#[test]
fn a_cycle_of_two_has_the_textbook_numbers() {
    let folder = Folder::with(&[("ab.txt", &"a a b b ".repeat(25))]);
    let fit = folder.json("fit ab.txt");
    assert_close(number(&fit["standard_errors"]["a"]["b"]), (0.25f64 / 50.0).sqrt(), 1e-12);
    assert_close(
        number(&fit["intervals"]["a"]["b"][0]),
        0.5 - 0.5 * 1.959964 / (50.0 + 3.841459f64).sqrt(),
        1e-6,
    );
    // Two items fix the next, and one says nothing. After `a` there are 25 + 24 steps, and so after `b`.
    let entropy = -(25.0 * (25.0f64 / 49.0).ln() + 24.0 * (24.0f64 / 49.0).ln());
    assert_close(number(&fit["tests"]["markov"]["g"]), 4.0 * entropy, 1e-9);
    assert_eq!(fit["tests"]["markov"]["df"], 2);
    assert_eq!(folder.json("fit ab.txt --order 2")["transitions"]["a a"], json!({ "a b": 1.0 }));
    let smoothed = folder.json("fit ab.txt --order 2 --smoothing 1");
    assert_close(number(&smoothed["transitions"]["a a"]["a b"]), 26.0 / 27.0, 1e-12);
    assert!(Folder::with(&[("few.txt", "a b a a b b")]).text("fit few.txt").contains("too small"));
}

#[test]
fn a_sorted_table_and_a_shuffled_one_give_one_fit() {
    let mut draws = stream(4);
    let mut rows = Vec::from_iter((0..600).map(|row| {
        format!("p{},g{},{},{}\n", row / 20, row / 300, row % 20, ["x", "y", "z"][draws.draw().index(3)])
    }));
    let table = |rows: &[String]| format!("id,group,time,state\n{}", rows.concat());
    let folder = Folder::with(&[("sorted.csv", &table(&rows))]);
    (1..600).for_each(|place| rows.swap(place, draws.draw().index(place + 1)));
    folder.write("shuffled.csv", &table(&rows));
    let [sorted, shuffled] = ["fit sorted.csv", "fit shuffled.csv"].map(|command| folder.json(command));
    assert_eq!(sorted["counts"], shuffled["counts"]);
    for test in ["independence", "markov", "homogeneity"] {
        assert_close(number(&sorted["tests"][test]["g"]), number(&shuffled["tests"][test]["g"]), 1e-9);
    }
}

const PULSE: &str = "[chain]\nstates = ['Low', 'High']\nmatrix = [[0.9, 0.1], [0.2, 0.8]]\n\
                     [hidden]\nmeans = [0, 3]\ndeviations = [1, 0.5]\n";

#[test]
fn measurements_have_the_sum_over_every_path() {
    let seen = [Some(0.4), Some(2.5), None, Some(3.1), Some(-0.7)];
    let folder = Folder::with(&[("m.toml", PULSE), ("seen.txt", "0.4 2.5 NA 3.1 -0.7")]);
    let density = |state: usize, value: f64| {
        let (mean, deviation) = [(0.0, 1.0), (3.0, 0.5)][state];
        f64::exp(-0.5 * f64::powi((value - mean) / deviation, 2)) / (deviation * TAU.sqrt())
    };
    let chance = |path: usize| {
        let state = |step: usize| path >> step & 1;
        let steps: f64 = (1..5).map(|step| [[0.9, 0.1], [0.2, 0.8]][state(step - 1)][state(step)]).product();
        0.5 * steps * (0..5).filter_map(|step| Some(density(state(step), seen[step]?))).product::<f64>()
    };
    let total = (0..32).map(chance).sum::<f64>().ln();
    let decoded = folder.json("decode m.toml seen.txt --segments");
    assert_close(number(&decoded["log_likelihood"]), total, 1e-12);
    assert_close(number(&folder.json("score m.toml seen.txt")["log_probability"]), total, 1e-12);
    assert_eq!((0..32).max_by(|&a, &b| chance(a).total_cmp(&chance(b))), Some(0b01110));
    assert_eq!(decoded["sequences"][0]["segments"][1], json!({ "state": "High", "from": 2, "to": 4 }));
}

#[test]
fn learning_finds_the_number_of_states_and_their_means() {
    let folder = Folder::with(&[("m.toml", PULSE)]);
    folder.write("seen.csv", &folder.text("walk m.toml --steps 600 --seed 1 --format csv"));
    let learned = folder.json("learn seen.csv --states 1..3 --seed 1");
    let mut means = Vec::from_iter(learned["means"].as_object().unwrap().values().map(number));
    means.sort_by(f64::total_cmp);
    assert_all_near(&means, &[0.0, 3.0], 0.15);
}

#[test]
fn a_step_of_the_fit_view_reads_one_observation() {
    let mut days = String::new();
    (0..40).for_each(|day| write!(days, "{} ", ["dry", "dry", "dry", "wet"][day % 4]).unwrap());
    let folder =
        Folder::with(&[("days.txt", &days), ("m.toml", "[chain]\nmatrix = [[0.5, 0.5], [0.5, 0.5]]")]);
    assert!(folder.text("snapshot days.txt --fit --steps 7").contains("dry → wet: 2/6 = 0.33"));
    let mut app = folder.open("m.toml", AnswerLocation::Nowhere);
    assert!(frame(&mut app, "Tab Tab Tab Tab ] ]").contains("truth"));
}
