//! Chains in continuous time, against closed forms.

use serde_json::{Value, json};
use walklab::chain::{Start, State};
use walklab::tui::AnswerLocation;

use crate::fixtures::*;
use crate::screens::frame;

const SWITCH: &str = "[chain]\nstates = ['up', 'down']\nrates = [[-0.2, 0.2], [0.5, -0.5]]";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_switch_has_its_closed_forms_however_it_is_written() {
    let folder = Folder::with(&[
        ("matrix.toml", SWITCH),
        ("lines.toml", "[chain.rates]\nup = { down = 0.2 }\ndown = { up = '1/2' }"),
        ("q.csv", ",up,down\nup,-0.2,0.2\ndown,0.5,-0.5\n"),
        ("commas.csv", ";up;down\nup;-0,2;0,2\ndown;0,5;-0,5\n"),
        ("turned.csv", ",up,down\nup,-0.2,0.5\ndown,0.2,-0.5\n"),
    ]);
    assert!(folder.error("stationary turned.csv").contains("--convention columns"));
    folder.text("export matrix.toml -o out.csv");
    folder.text("export q.csv -o out.toml");
    for file in [
        "matrix.toml",
        "lines.toml",
        "q.csv",
        "commas.csv",
        "turned.csv --convention columns",
        "out.csv",
        "out.toml",
    ] {
        assert_eq!(folder.json(&format!("stationary {file} --exact"))["stationary"][0]["up"], "5/7");
        let hit = folder.json(&format!("hit {file} --to down --exact"));
        assert_eq!([&hit["time"]["up"], &hit["variance"]["up"]], ["5", "25"]);
        let last = &folder.json(&format!("evolve {file} --time 1.5"))["runs"][0]["final"];
        assert_close(number(&last["down"]), 2.0 / 7.0 * (1.0 - (-0.7f64 * 1.5).exp()), 1e-12);
    }
    let analysis = folder.json("analyze q.csv");
    assert_all_near(
        &[number(&analysis["spectral_gap"]), number(&analysis["return_times"]["up"])],
        &[0.7, 7.0],
        1e-12,
    );
    let mean = folder.json("mean q.csv --of up --until down");
    assert_all_near(
        &[number(&mean["autocorrelation_time"]), number(&mean["total"]["up"])],
        &[2.0 / 0.7, 5.0],
        1e-12,
    );
}

#[test]
fn stepping_and_squaring_both_give_a_poisson_count() {
    let rules =
        "[rules]\nvariables = { n = '0..150' }\nmoves = [{ when = 'n < 150', to = 'n + 1', rate = 2 }]";
    let scenario = scenario::<f64>("m.toml", rules);
    let rates = scenario.finite().unwrap().rates.clone().unwrap();
    let exact = Vec::from_iter(
        (0..100).map(|count| (1..=count).fold((-40.0f64).exp(), |chance, k| chance * 40.0 / f64::from(k))),
    );
    assert_all_near(
        &rates.distribution(&Start::at(State::new(0)), 20.0, &unwatched()).unwrap()[..100],
        &exact,
        1e-14,
    );
    assert_all_near(
        &Vec::from_iter(rates.transitions(20.0, &unwatched()).unwrap().row(0).iter().copied().take(100)),
        &exact,
        1e-14,
    );
}

#[test]
fn a_stiff_chain_keeps_its_slow_leak() {
    let folder = Folder::with(&[(
        "m.toml",
        "[chain]\nrates = [[-1e6, 1e6, 0], [1e6, -1000000.001, 0.001], [0, 0, 0]]",
    )]);
    let last = &folder.json("evolve m.toml --time 1000")["runs"][0]["final"];
    assert_close(number(&last["3"]), 1.0 - (-0.5f64).exp(), 1e-8);
}

#[test]
fn a_walk_spends_its_time_by_the_long_run_and_gives_its_rates_back() {
    let folder = Folder::with(&[("m.toml", SWITCH)]);
    assert_close(
        number(&folder.json("walk m.toml --time 50000 --counts --seed 1")["shares"]["up"]),
        5.0 / 7.0,
        0.02,
    );
    folder.write("log.csv", &folder.text("walk m.toml --time 20000 --seed 1 --format csv"));
    assert_close(
        number(&folder.json("fit log.csv --continuous -o fit.toml")["rates"]["down"]["up"]),
        0.5,
        0.06,
    );
    assert_close(number(&folder.json("hit fit.toml --to down")["time"]["up"]), 5.0, 0.06);
    folder.write("compact.csv", "id,time,state\n1,20240130,up\n1,20240201,down\n");
    assert!(folder.error("fit compact.csv --continuous").contains("a number or a date"));
    folder.write("lost.csv", "id,time,state\n1,0,up\n1,4,NA\n1,50,up\n1,51,down\n");
    assert_eq!(folder.json("fit lost.csv --continuous")["rates"]["up"]["down"], 0.2);
    folder.write("days.csv", "id,date,state\n1,2024-01-01,up\n1,2024-02-01,up\n1,2024-03-01,down\n");
    assert_close(number(&folder.json("fit days.csv --continuous")["rates"]["up"]["down"]), 1.0 / 60.0, 1e-12);
}

#[test]
fn the_presets_give_their_published_figures() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.json("stationary queue --exact")["stationary"][0]["10"], "1024/175099");
    assert_eq!(folder.json("hit epidemic --to 19,0 --start 19,1 --exact")["probability"]["19,1"], "10/29");
}

#[test]
fn what_counts_steps_is_refused_and_a_wrong_row_is_named() {
    let folder =
        Folder::with(&[("m.toml", SWITCH), ("s.txt", "up down"), ("q.csv", ",a,b\na,-1,1\nb,2,-3\n")]);
    for command in [
        "matrix m.toml",
        "rank m.toml",
        "sample m.toml --steps 9",
        "score m.toml s.txt",
        "hit m.toml --to up --within 3",
        "mean m.toml --of up --discount 0.5",
        "walk m.toml --steps 3",
        "stationary m.toml --damping 0.5",
    ] {
        assert!(folder.error(command).contains("continuous time"), "{command}");
    }
    assert!(folder.error("walk chibany --time 3").contains("--steps"));
    assert!(folder.error("stationary q.csv").contains("the row for `b` sums to -1, not 0"));
    assert!(refusal("m.toml", &SWITCH.replace("-0.5", "-0.4")).contains("the row for `down` sums to 0.1"));
    assert!(refusal("m.toml", &SWITCH.replace("[0.5, -0.5]", "[-0.5, 0.5]")).contains("the row for `down`"));
}

#[test]
fn the_screen_goes_from_jump_to_jump_and_edits_a_rate() {
    let folder = Folder::with(&[("m.toml", &format!("seed = 1\n{SWITCH}"))]);
    let second = number(&folder.json("walk m.toml --time 100")["times"][2]);
    let mut app = folder.open("m.toml", AnswerLocation::Nowhere);
    let (early, text) = (frame(&mut app, "Right"), frame(&mut app, "0 Enter Enter"));
    let clock = text.split("t = ").nth(1).unwrap().split(' ').next().unwrap();
    assert_close(clock.parse().unwrap(), second, 1e-5);
    assert_eq!(frame(&mut app, "g 500 Enter 0 Right"), early);
    frame(&mut app, "e Right 1.5 Enter Ctrl-S");
    assert_eq!(
        folder.json("stationary m.toml --exact")["stationary"][0],
        json!({ "up": "1/4", "down": "3/4" })
    );
}

stories! {
    a_queue: "queue", "g 12 Enter Enter";
    two_queues: "queue", "Tab g 2 Enter";
    a_generator: "queue", "Tab Tab ]";
    an_epidemic: "epidemic", "] ] ]";
}
