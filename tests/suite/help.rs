//! The screen explains itself, in both languages.

use std::path::Path;

use walklab::scenario::{Options, Scenario, Source};
use walklab::tui::to_text;
use walklab::words::Language;

use crate::fixtures::*;
use crate::screens::{frame, open, story};

/// The whole help, as one line of words.
fn help(scenario: Scenario, keys: &str) -> String {
    let mut app = open(scenario);
    app.press(&format!("{keys} ?"));
    to_text(&app.snapshot(100, 90)).replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn terms_have_the_models_own_numbers_unless_those_are_withheld() {
    // With two states that are left with chances a and b, the gap is a + b and Kemeny's constant is 1 / (a + b).
    let coin = || scenario("coin.toml", "[chain]\nmatrix = [[0.9, 0.1], [0.15, 0.85]]");
    let text = help(coin(), "Tab Tab Tab");
    // From state 2 the distance is 0.6 × 0.75^t, which is 0.253 at t = 3.
    for sentence in ["from t = 4 on", "Here it is 0.25,", "Here it is 4 steps", "is 0.6, at state 1"] {
        assert!(text.contains(sentence), "{sentence}: {text}");
    }
    assert!(!help(coin(), "v Tab Tab Tab").contains("Here "));
}

#[test]
fn only_the_keys_of_this_view_are_listed() {
    let [walk, matrix] = ["", "Tab Tab"].map(|keys| help(preset("chibany"), keys));
    assert!(walk.contains("1,000 walkers") && !walk.contains("swap the rows") && !walk.contains("lab page"));
    assert!(matrix.contains("swap the rows") && !matrix.contains("1,000 walkers"));
    assert!(help(preset("gamblers-ruin"), "").contains("raise the parameter p"));
}

#[test]
fn the_editors_help_gives_the_editor_back() {
    let mut app = open(preset("chibany"));
    let editing = frame(&mut app, "e Down");
    assert!(frame(&mut app, "?").contains("rename this state"));
    assert_eq!(frame(&mut app, "Esc"), editing);
}

#[test]
fn notes_can_be_called_up_after_a_step() {
    assert!(
        help(scenario("links.csv", "source,target\na,b\nb,c\n"), "Right").contains("How the file was read")
    );
}

#[test]
fn the_first_screen_keeps_its_answer_until_a_step() {
    assert!(!story("animals", "").contains("0.250") && story("animals", "Right").contains("0.250"));
}

#[test]
fn a_students_mistakes_are_explained_in_japanese() {
    let rules = |line: &str| format!("[rules]\nvariables = {{ i = \"0..3\" }}\nmoves = [{{ {line} }}]");
    let mistakes = [
        "[chain]\nmatrix = [[0.5, 0.4], [0.5, 0.5]]".to_owned(),
        "[chain]\nmatrix = [[1/2, 1/2], [0.5, 0.5]]".to_owned(),
        "[chain]\nmatrix = [[0.5 0.5], [0.5, 0.5]]".to_owned(),
        "[chain]\nmatrix = [[1.5, -0.5], [0.5, 0.5]]".to_owned(),
        "[chain]\nmatrx = [[1]]".to_owned(),
        "[chain]\nstates = [Sun]\nmatrix = [[1]]".to_owned(),
        "[chain]\nstates = \"A\"\nmatrix = [[1]]".to_owned(),
        "title = \"A\nstarts = []".to_owned(),
        "starts = [\"Sum\"]\n[chain.transitions]\nSun = { Sun = 1 }".to_owned(),
        "[chain.transitions]\n晴れ = { A = 1 }".to_owned(),
        rules("to = \"i + 1\", chance = 0.5"),
        rules("to = \"2i\", chance = 0.5"),
        rules("to = \"i\", chance = \"1/i\""),
        rules("to = \"i\", chance = \"q\""),
    ];
    for text in mistakes {
        let problem =
            Scenario::<f64>::load(Source::from_text("a.toml", &text), Options::default()).unwrap_err();
        let (cause, help) = Language::Japanese.summary(&problem);
        for line in [cause].into_iter().chain(help) {
            assert!(
                !line.is_ascii() && !line.contains(" is ") && !line.contains("expected"),
                "{text}: {line}"
            );
        }
    }
    assert!(story("chibany", "L e 2 Enter").contains("確率ではありません"));
}

fn code_in(folder: &Path) -> String {
    let read = |path: std::path::PathBuf| match path.extension() {
        None => code_in(&path),
        Some(extension) if extension == "rs" => std::fs::read_to_string(path).unwrap().replace("\\\"", "\""),
        Some(_) => String::new(),
    };
    folder.read_dir().unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

/// Rewording an error would otherwise lose its Japanese without a sign.
#[test]
fn every_translated_error_is_still_in_the_code() {
    let code = code_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).replace("\\\\", "\\");
    let ours = include_str!("../../src/words/errors.tsv").split("# The TOML parser's own").next().unwrap();
    for (english, _) in ours.lines().filter_map(|line| line.split_once('\t')) {
        // A message may be put together from parts, so only some run of its words need be there.
        let pieces = english.split("{}").map(|piece| piece.trim_matches(['`', ' ', ',']));
        let words: Vec<_> = pieces.max_by_key(|piece| piece.len()).unwrap().split(' ').collect();
        assert!(words.windows(words.len().min(2)).any(|run| code.contains(&run.join(" "))), "{english}");
    }
}
