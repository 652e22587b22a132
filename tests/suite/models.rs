//! Boards, shuffles, Metropolis-Hastings and fitted chains, against published figures and their definitions.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;
use walklab::chain::{ArrivalTimes, Chain, Exact, Start, State, Stops, Walk, distance};
use walklab::clock::{Draws, Process, Purpose};
use walklab::models::board::{Board, Finish};
use walklab::models::metropolis::{Acceptances, Metropolis};
use walklab::models::shuffle::{Deck, Method, Shuffle};

use crate::fixtures::*;

stories! {
    a_board: "chutes-and-ladders", "] Right Right";
    a_riffled_deck: "riffle", "Right Right";
    a_card_moved_to_the_top: "shuffle", "g 150 Enter";
    a_sampler: "metropolis", "g 3000 Enter";
}

const METHODS: [Method; 3] = [Method::RandomToTop, Method::TopToRandom, Method::Riffle];

fn first() -> Start {
    Start::at(State::new(0))
}

/// The mean, the least and the median of a game's turns.
fn length(chain: &Chain) -> (Option<f64>, Option<u64>, Option<u64>) {
    let stops = Stops::at(&[State::new(chain.len() - 1)]);
    let exact = chain.passage(&stops, &unwatched()).unwrap().from(&first());
    let times = ArrivalTimes::of(chain, &first(), &stops, exact.probability, &unwatched()).unwrap();
    (exact.steps, times.shortest, times.median)
}

/// Althoen, King and Schilling (1993).
#[test]
fn chutes_and_ladders_lasts_as_long_as_published() {
    let (mean, shortest, median) = length(&preset("chutes-and-ladders").finite().unwrap().chain);
    assert_close(mean.unwrap(), 39.225_122_308_2, 1e-11);
    assert_eq!((shortest, median), (Some(7), Some(32)));
}

#[test]
fn the_finish_decides_the_length_of_a_short_game() {
    let mean = |finish| {
        let board = Board::new(6, 6, [].into(), finish).unwrap();
        length(&board.chain()).0.unwrap()
    };
    // One face wins from every square; or the rolls add up to six, which takes (7/6)^5 of them.
    assert_close(mean(Finish::Exact), 6.0, 1e-14);
    assert_close(mean(Finish::Reach), (7.0f64 / 6.0).powi(5), 1e-14);
}

#[test]
fn a_jump_applies_once() {
    let folder = Folder::with(&[("game.toml", "[board]\nsquares = 5\ndie = 1\njumps = { 1 = 3, 3 = 0 }")]);
    assert_eq!(folder.json("walk game.toml --steps 4")["path"], json!(["0", "3", "4", "5", "5"]));
}

#[test]
fn a_game_that_cannot_end_has_no_mean() {
    let board = Board::new(3, 1, [(2, 0)].into(), Finish::Exact).unwrap();
    assert_eq!(length(&board.chain()), (None, None, None));
}

#[test]
fn the_shuffles_closed_forms_match_the_chain_of_orderings() {
    for shuffle in
        METHODS.into_iter().flat_map(|method| (1..=6).map(move |cards| Shuffle::new(cards, method).unwrap()))
    {
        let run = shuffle.chain::<f64>().unwrap().run(&first(), 30, &unwatched()).unwrap();
        assert_all_near(&shuffle.distances().take(31).collect::<Vec<_>>(), &run.distances.unwrap(), 1e-11);
    }
}

/// The riffles are from Bayer and Diaconis (1992).
#[test]
fn a_full_deck_mixes_as_published() {
    let riffles = Shuffle::new(52, Method::Riffle).unwrap().distances().skip(4).take(7);
    let thousandths: Vec<f64> = riffles.map(|distance| (distance * 1e3).round()).collect();
    assert_eq!(thousandths, [1000.0, 924.0, 614.0, 334.0, 167.0, 85.0, 43.0]);
    let run = Folder::with(&[]).json("evolve shuffle --steps 150");
    assert_close(run["runs"][0]["distance"][150].as_f64().unwrap(), 0.5074, 1e-4);
}

#[test]
fn the_largest_deck_falls_steadily_from_one_to_zero() {
    for (method, steps) in [(Method::Riffle, 60), (Method::RandomToTop, 20_000)] {
        let distances: Vec<f64> = Shuffle::new(1_000, method).unwrap().distances().take(steps).collect();
        assert!(distances[0] > 1.0 - 1e-12 && distances[steps - 1] < 1e-9, "{method:?}");
        assert!(distances.windows(2).all(|pair| pair[1] <= pair[0] + 1e-12), "{method:?}");
    }
}

#[test]
fn dealt_decks_follow_the_chain_of_orderings() {
    const DECKS: u64 = 20_000;
    for shuffle in METHODS.map(|method| Shuffle::new(4, method).unwrap()) {
        let (chain, mut shares) = (shuffle.chain::<f64>().unwrap(), [0.0; 24]);
        for seed in 0..DECKS {
            let order = Deck::new(shuffle, seed).run(2, &unwatched()).unwrap().now;
            shares[chain.names().find(&shuffle.name(&order)).unwrap().index()] += 1.0 / DECKS as f64;
        }
        assert!(distance(shares, &chain.run(&first(), 2, &unwatched()).unwrap().last) < 0.025, "{shuffle:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_sampler_follows_hastings_rule_and_keeps_its_target(
        weights in prop::collection::vec(1..9u8, 2..8), degree in 2..9usize, seed: u64,
    ) {
        let (proposal, weights) = (random_chain(weights.len(), degree, seed), weights.into_iter().map(f64::from).collect::<Vec<_>>());
        let sampler = Metropolis::from_weights(proposal.to_float(), weights.clone()).unwrap();
        let (proposed, chain) = (proposal.to_matrix(), sampler.chain());
        for (from, to) in (0..chain.len()).flat_map(|from| (0..weights.len()).map(move |to| (from, to))).filter(|(from, to)| from != to) {
            let ratio = weights[to] * proposed[(to, from)] / (weights[from] * proposed[(from, to)]);
            assert_close(chain.probability(State::new(from), State::new(to)), proposed[(from, to)] * ratio.min(1.0), 1e-13);
        }
        let mut shares = sampler.target().to_vec();
        chain.evolve(&mut shares, &mut Vec::new());
        assert_all_near(&shares, sampler.target(), 1e-14);
    }
}

#[test]
fn the_presets_long_run_is_its_target_and_is_slow_to_come() {
    let exact = preset::<Exact>("metropolis").finite().unwrap().chain.clone();
    let shares = exact.stationary(&unwatched()).unwrap();
    assert_eq!((shares.share(State::new(14)) / shares.share(State::new(4))).to_string(), "5/3");
    assert_eq!(exact.is_reversible(), Some(true));
    assert!(exact.to_float().mixing_time(&unwatched()).unwrap().unwrap() > 200);
}

#[test]
fn from_weight_zero_every_proposal_is_accepted() {
    let text =
        "[network]\nedges = [[1, 2], [2, 3], [3, 4]]\n[target]\nweights = { 1 = 0, 2 = 0, 3 = 1, 4 = 1 }";
    let chain: Arc<Chain> = scenario("sampler.toml", text).finite().unwrap().chain.clone();
    assert_eq!(chain.row(State::new(1)), [(State::new(0), 0.5), (State::new(2), 0.5)]);
    assert_eq!(chain.probability(State::new(2), State::new(1)), 0.0);
    assert!(refusal("sampler.toml", &text.replace("1 = 0, ", "")).contains("`1` has no weight"));
}

#[test]
fn a_walk_accepts_at_the_exact_rate() {
    // A coin proposes. Only the move from the heavy state can fail, which it does two times in three.
    let coin = chain(2, [(0, 0, 1.0), (0, 1, 1.0), (1, 0, 1.0), (1, 1, 1.0)]);
    let model = Arc::new(Metropolis::from_weights(coin.to_float(), vec![1.0, 3.0]).unwrap());
    let rate = 1.0 - 0.75 * 0.5 * 2.0 / 3.0;
    assert_close(model.acceptance_rate(), rate, 1e-15);
    let walk = Walk::new(Arc::new(model.chain()), &first(), 7, 0);
    let counting = Acceptances { model, walk, details: Draws::new(7, 0, Purpose::Detail) };
    assert_close(counting.run(100_000, &unwatched()).unwrap().1 as f64, 100_000.0 * rate, 0.01);
}

#[test]
fn fit_counts_within_sequences_and_writes_a_scenario() {
    let folder = Folder::with(&[("days.txt", "a a b a\nb a c\n")]);
    let fitted = folder.json("fit days.txt -o days.toml");
    assert_eq!(fitted["counts"], json!({"a": {"a": 1, "b": 1, "c": 1}, "b": {"a": 2}, "c": {}}));
    assert_eq!((&fitted["no_data"], &fitted["transitions"]["c"]), (&json!(["c"]), &json!({"c": 1.0})));
    assert_eq!(folder.json("hit days.toml --to c --exact")["steps"], json!({"a": "4", "b": "5", "c": "0"}));
}

#[test]
fn fit_recovers_the_chain_behind_a_walk() {
    let path = Folder::with(&[]).text("walk two-letters --steps 100000 --seed 7 --format csv");
    let fitted = &Folder::with(&[("path.csv", &path)]).json("fit path.csv")["transitions"];
    assert_all_near(&["A", "E"].map(|from| fitted[from]["A"].as_f64().unwrap()), &[0.6, 0.7], 0.015);
}

#[test]
fn score_multiplies_the_steps_after_each_first_state() {
    let folder = Folder::with(&[("words.txt", "AAEA\nE E\n"), ("stay.txt", "1 3 3\n")]);
    let score = folder.json("score two-letters words.txt")["log_probability"].as_f64().unwrap();
    assert_close(score, (0.6f64 * 0.4 * 0.7 * 0.3).ln(), 1e-14);
    assert_eq!(folder.json("score three-state stay.txt").get("log_probability"), Some(&json!(null)));
    assert!(String::from_utf8_lossy(&folder.run("score three-state stay.txt").stderr).contains("item 3"));
}
