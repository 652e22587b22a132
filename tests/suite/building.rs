//! A model that is built on the screen, from nothing.

use serde_json::json;
use walklab::chain::State;
use walklab::scenario::edit::{Cell, Edit, Part, apply};
use walklab::tui::{AnswerLocation, App, Effect, Event};

use crate::fixtures::*;
use crate::screens::frame;

fn begin(folder: &Folder, keys: &str) -> App {
    let mut app = folder.open("animals", AnswerLocation::Nowhere);
    app.press(keys);
    app
}

fn paste(app: &mut App, text: &str) -> String {
    app.settle();
    app.update(Event::Paste(text.to_owned()));
    frame(app, "")
}

fn long_run(folder: &Folder, file: &str) -> serde_json::Value {
    folder.json(&format!("stationary {file} --exact"))["stationary"][0].clone()
}

#[test]
fn the_land_of_oz_is_built_named_and_saved() {
    let folder = Folder::with(&[("taken.toml", "")]);
    let mut app = begin(&folder, "o new Enter Rain,Fine,Snow Enter");
    paste(&mut app, "0,5\t25%\t1/4\r\n0.5\t\t0.5\r\n0.25\t0.25\t0.5\r\n");
    app.press("Down R Nice Enter T Land Space of Space Oz Enter Enter");
    assert!(frame(&mut app, "Ctrl-S").contains("land-of-oz"));
    assert!(frame(&mut app, "taken Enter").contains("exists already"));
    assert!(frame(&mut app, "oz Enter").contains("Saved"));
    assert_eq!(long_run(&folder, "oz.toml"), json!({ "Rain": "2/5", "Nice": "1/5", "Snow": "2/5" }));
    assert!(
        folder.read("oz.toml").starts_with("title = \"Land of Oz\"") && folder.read("taken.toml").is_empty()
    );
    frame(&mut app, "q");
    assert_eq!(app.take_effect(), Some(Effect::Quit));
}

#[test]
fn a_file_that_does_not_exist_is_begun_and_saved_there() {
    let folder = Folder::with(&[]);
    let mut app = begin(&folder, "");
    app.offer_to_create(&folder.path("star.toml"));
    app.press("Down Enter Enter");
    paste(&mut app, "source\ttarget\nHub\tX\nHub\tY\nHub\tZ\n");
    frame(&mut app, "q Enter");
    assert_eq!(long_run(&folder, "star.toml"), json!({ "Hub": "1/2", "X": "1/6", "Y": "1/6", "Z": "1/6" }));
}

#[test]
fn a_table_with_names_replaces_the_model_and_a_bad_block_changes_nothing() {
    let folder = Folder::with(&[]);
    let mut app = folder.open("chibany", AnswerLocation::Nowhere);
    app.press("e");
    assert!(paste(&mut app, "0.5\t0.4\n0.5\t0.5\n").contains("sums to 0.9"));
    assert!(paste(&mut app, "1\t0\t0\n").contains("1 by 3"));
    paste(&mut app, "\tSun\tRain\nSun\t0.9\t0.1\nRain\t0.5\t0.5\n");
    frame(&mut app, "S weather Enter");
    assert_eq!(long_run(&folder, "weather.toml"), json!({ "Sun": "5/6", "Rain": "1/6" }));
}

#[test]
fn a_pasted_adjacency_matrix_keeps_its_directions() {
    let network = scenario("n.toml", "[network]\nedges = [[1, 2], [2, 3]]");
    let degrees = |block: [[&str; 3]; 3]| {
        let block = block.map(|row| row.map(String::from).to_vec()).to_vec();
        let text =
            apply(&network, &Edit::Paste(Cell { part: Part::Edges, row: 0, column: 1 }, block)).unwrap();
        let chain = scenario::<f64>("n.toml", &text).finite().unwrap().chain.clone();
        Vec::from_iter(chain.states().map(|state| chain.links().degree(state)))
    };
    assert_eq!(degrees([["", "1", "1"], ["", "", "1"], ["", "", ""]]), [2, 2, 2]);
    assert_eq!(degrees([["0", "1", "1"], ["0", "0", "1"], ["1", "0", "0"]]), [2, 1, 1]);
}

#[test]
fn a_new_name_reaches_every_table() {
    let text = r#"starts = ["A", { A = 0.5, B = 0.5 }]
[chain.transitions]
# The first.
A = { A = 0.25, B = 0.75 }
B = { A = 1 }
[target]
weights = { A = 1, B = 2 }
[values]
cost = { A = 5 }
[positions]
A = [0, 0]
B = [1, 0]
"#;
    let renamed = apply(&scenario("a.toml", text), &Edit::Rename(State::new(0), "Z".into())).unwrap();
    assert_eq!(renamed, text.replace('A', "Z"));
    for name in ["animals", "three-state", "micro-web", "memory-search", "two-islands", "casino"] {
        let old = preset::<f64>(name);
        let new =
            scenario::<f64>("a.toml", &apply(&old, &Edit::Rename(State::new(1), "新 名".into())).unwrap());
        let [old, new] = [&old, &new].map(|each| each.finite().unwrap());
        assert_eq!(new.chain.names().name(State::new(1)), "新 名");
        assert!(
            old.chain.states().all(|from| old.chain.links().targets(from) == new.chain.links().targets(from))
                && old.starts == new.starts,
            "{name}"
        );
    }
    assert!(apply(&preset("chibany"), &Edit::Rename(State::new(0), "Hamburger".into())).is_err());
}

#[test]
fn a_hidden_models_initial_chances_rebalance() {
    let edit = Edit::Set(Cell { part: Part::Initial, row: 0, column: 0 }, "0.9".into());
    assert!(apply(&preset("casino"), &edit).unwrap().contains("initial = [0.9, 0.1]"));
}

#[test]
fn rules_gain_a_parameter_a_variable_and_a_move() {
    let folder = Folder::with(&[]);
    let mut app = begin(&folder, "o new Down Down Enter a q Enter 0.125 Enter m a j Enter");
    app.press("Down a Enter Ctrl-U i,1-j Enter Right Enter Ctrl-U q Enter Up D");
    frame(&mut app, "Ctrl-S walk Enter");
    let row = &folder.json("matrix walk.toml --exact")["matrix"]["0,0"];
    assert_eq!(row, &json!({ "0,0": "23/40", "0,1": "1/8", "1,0": "3/10" }));
}

#[test]
fn leaving_a_cell_enters_it_and_the_editor_outlasts_the_first_save() {
    let folder = Folder::with(&[]);
    let mut app = begin(
        &folder,
        "o new Enter a,b,c Enter 1/2 Right 1/4 Tab 1/4 Down Left Left 1 Down Ctrl-S abc Enter",
    );
    frame(&mut app, "");
    frame(&mut app, "1 Enter Ctrl-S");
    assert_eq!(long_run(&folder, "abc.toml"), json!({ "a": "2/3", "b": "1/6", "c": "1/6" }));
}
