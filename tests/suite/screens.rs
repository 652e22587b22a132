//! Stories: keys in, a frame out.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use walklab::scenario::{PRESETS, Scenario};
use walklab::sim::Simulation;
use walklab::tui::{App, Event, Setup, to_text};

use crate::fixtures::*;

pub fn open(scenario: Scenario) -> App {
    App::new(Simulation::new(Arc::new(scenario), &unwatched()).unwrap(), Setup::default())
}

/// The frame at 80x24 after some keys.
pub fn story(name: &str, keys: &str) -> String {
    frame(&mut open(preset(name)), keys)
}

pub fn frame(app: &mut App, keys: &str) -> String {
    app.press(keys);
    to_text(&app.snapshot(80, 24))
}

/// A snapshot test for each `name: preset, keys;`.
macro_rules! stories {
    ($($name:ident: $preset:literal, $keys:literal;)*) => {
        $(#[test]
        fn $name() {
            insta::assert_snapshot!($crate::screens::story($preset, $keys));
        })*
    };
}

stories! {
    the_first_frame: "animals", "";
    a_walk: "animals", "] ] Right Right Right Right";
    loops_and_opposite_edges: "ball-game", "]";
    a_typed_draw: "chibany", "u ０.42 Enter";
    steering: "three-state", "Down Down";
    a_crowd: "chibany", "w Right Right Right";
    two_starts: "three-state", "Tab g 6 Enter";
    coupled_starts: "animals", "c ] ]";
    starts_that_never_agree: "flip-flop", "Tab Right";
    a_third_start: "animals", "Tab s Tab Tab Cat Enter Right";
    the_help: "animals", "?";
    plain_characters: "three-state", "a ]";
    in_japanese: "chibany", "L";
    degrees_beside_numbered_nodes: "karate", "m";
}

#[test]
fn a_view_keeps_its_own_settings_when_the_simulation_changes() {
    let settings = [
        ("karate", "Tab Tab", "m Enter"),
        ("karate", "Tab Tab", "Down"),
        ("karate", "Shift-Tab", "m"),
        ("casino", "", "m"),
        ("small-world", "Tab", "m"),
    ];
    for (name, view, setting) in settings {
        let set_before = story(name, &format!("{view} {setting} r"));
        assert_eq!(set_before, story(name, &format!("{view} r {setting}")), "{name}: {setting}");
        assert_ne!(set_before, story(name, &format!("{view} r")), "{name}: {setting}");
    }
}

#[test]
fn a_frame_does_not_depend_on_the_route_to_its_step() {
    let direct = story("three-state", "g 700 Enter");
    assert_eq!(story("three-state", "g 1e6 Enter Left g 711 Enter [ Left"), direct);
    assert_eq!(story("three-state", "Tab ] g 699 Enter Shift-Tab Right"), direct);
}

#[test]
fn words_neither_run_together_nor_come_twice() {
    let shown = |name, keys, columns| {
        let mut app = open(preset(name));
        app.press(keys);
        to_text(&app.snapshot(columns, 30))
    };
    assert_eq!(shown("riffle", "Space", 100).matches("speed").count(), 1);
    assert!(story("chutes-and-ladders", "Tab").contains(" ★ 99 "));
    assert!(story("sentences", "").contains("Orders"));
    assert!(story("chibany", "e 1.5 Enter").contains("not a probability"));
    let names = scenario(
        "e.csv",
        "from,to\nShinjuku,Shibuya\nShibuya,Shinagawa\nShinagawa,Shimbashi\nShimbashi,Shiodome\nShiodome,Shinjuku",
    );
    let matrices = frame(&mut open(names), "Tab Tab Right");
    assert!(matrices.matches("Shinagawa").count() == 4 && !matrices.contains('…'), "{matrices}");
}

#[test]
fn a_hidden_long_run_is_not_given_away_by_the_ranking() {
    assert!(story("micro-web", "]").contains("Ranking") && !story("micro-web", "] v").contains("Ranking"));
}

#[test]
fn the_verdict_says_why_starts_do_not_agree() {
    assert!(story("two-islands", "Tab").contains("closed classes"));
    assert!(story("bottleneck", "Tab").contains("only slowly"));
    assert!(story("flip-flop", "Tab s uniform Enter Enter").contains("period 2"));
}

#[test]
fn hiding_withholds_the_long_run_in_every_view() {
    let mut app = open(preset("chibany"));
    assert!(frame(&mut app, "Right").contains("0.701"));
    app.press("v");
    for _ in 0..6 {
        let text = frame(&mut app, "Tab");
        assert!(!["0.70", "0.299", "82/117"].iter().any(|answer| text.contains(answer)), "{text}");
    }
}

#[test]
fn a_legend_names_nothing_that_is_withheld() {
    for (name, keys, legend) in [
        ("metropolis", "Right", "━ target"),
        ("animals", "Right m m m m m", "shaded by long run"),
        ("animals", "Tab Tab Tab", "times are mean steps"),
        ("memory-search", "Right", "┃ people"),
    ] {
        assert!(story(name, keys).contains(legend), "{legend}");
        assert!(!story(name, &format!("{keys} v")).contains(legend), "{legend}");
    }
}

#[test]
fn a_board_has_no_key_to_its_heat_while_a_question_is_open() {
    let frame = |page: &str| {
        let lab = format!("board.squares = 20\n[[lesson]]\n{page}");
        Folder::with(&[("lab.toml", &lab)]).text("snapshot lab.toml")
    };
    assert!(frame("say = 'Play.'").contains("heat:"));
    assert!(!frame("ask = 'How long?'\nanswer = 7").contains("heat:"));
}

#[test]
fn small_shares_keep_two_digits() {
    // Each of 400 nodes on a ring has a long-run share of 1/400.
    let ring = "[growth]\nmodel = 'small-world'\nnodes = 400\nneighbors = 2\nprobability = 0";
    assert!(Folder::with(&[("ring.toml", ring)]).text("snapshot ring.toml --view walk").contains(" .0025"));
}

#[test]
fn a_narrow_cell_keeps_two_digits_of_a_fraction() {
    // Page 7 has three links, so each has the chance 0.9 / 3 + 0.1 / 8 = 5/16.
    assert!(story("micro-web", "Tab Tab Right").contains(".31 .31"));
}

#[test]
fn playing_turns_time_into_steps_at_the_chosen_speed() {
    let mut app = open(preset("animals"));
    assert_eq!(app.tick_period(), None);
    app.press("Space + + + + + + +");
    app.update(Event::Tick(Duration::from_millis(25)));
    assert!(frame(&mut app, "Space").contains("t = 25,000"));
}

#[test]
fn the_picker_previews_and_opens() {
    assert!(story("animals", "o ball").contains("Three friends"));
    assert!(story("animals", "o ball Enter").contains("@Alice"));
    assert!(story("animals", "o nowhere.csv Enter").contains("no such file"));
    assert!(story("animals", "o nowhere").contains("There is no nowhere.toml yet"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_keys_at_any_size_break_any_preset(
        name in prop::sample::select(PRESETS.iter().map(|preset| preset.name).collect::<Vec<_>>()),
        presses in prop::collection::vec((
            prop::sample::select("Right Right Left ] [ Up Down Tab Tab Tab Shift-Tab Shift-Left Shift-Down Space 0 7 g u s r c w v < > , . / f m a L ? e e z n n p F J d d t b ; D + 1 Enter Esc Esc"
                .split(' ').collect::<Vec<_>>()),
            prop_oneof![0..45u16, 45..170u16],
            0..55u16,
        ), 40),
    ) {
        let mut app = open(preset(name));
        for (key, columns, rows) in presses {
            app.press(key);
            prop_assert_eq!(app.snapshot(columns, rows).content.len(), usize::from(columns * rows));
        }
        prop_assert!(frame(&mut app, "Esc").contains("t = "));
    }
}
