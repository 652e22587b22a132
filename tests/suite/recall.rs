//! The censored walk, through the command and the screen.

use std::time::Duration;

use serde_json::json;
use walklab::tui::Event;

use crate::fixtures::*;
use crate::screens::{frame, open, story};

#[test]
fn the_papers_example_is_censored_as_it_says() {
    let list =
        &Folder::with(&[]).json("memory recall memory-search --path animal,dog,house,dog,cat")["lists"][0];
    assert_eq!(*list, json!({"items": ["dog", "cat"], "times": [2, 5], "irts": [null, 6]}));
}

#[test]
fn the_first_list_is_the_walk_without_repeats_or_other_words() {
    let folder = Folder::with(&[]);
    let mut expected = Vec::new();
    for name in folder.json("walk memory-search --steps 300 --seed 4")["path"].as_array().unwrap() {
        let is_animal =
            !["animal", "house", "farm", "zoo", "water", "tree", "honey"].contains(&name.as_str().unwrap());
        if is_animal && !expected.contains(name) {
            expected.push(name.clone());
        }
    }
    assert_eq!(
        folder.json("memory recall memory-search --lists 3 --steps 300 --seed 4")["lists"][0]["items"],
        json!(expected)
    );
}

#[test]
fn a_switch_costs_time_and_the_lists_can_be_scored() {
    let folder = Folder::with(&[]);
    let profile =
        folder.json("memory recall memory-search --lists 600 --steps 200 --seed 1")["profile"].clone();
    let ratio = |position: &str| profile[position].as_f64().unwrap();
    assert!(
        ratio("1") > 1.0
            && ratio("2") < 1.0
            && ["-2", "-1", "2", "3"].iter().all(|other| ratio(other) < ratio("1"))
    );
    let lists = folder.text("memory recall memory-search --lists 5 --steps 99 --seed 1 --format csv");
    assert_eq!(
        Folder::with(&[("l.csv", &lists)]).json("memory score l.csv")["lists"].as_array().unwrap().len(),
        5
    );
}

#[test]
fn categories_that_match_no_node_are_refused() {
    assert!(
        refusal("m.toml", "network.edges = [['a', 'b']]\nmemory.categories.pets = ['dog']")
            .contains("no node is in any")
    );
}

stories! {
    a_search_of_memory: "memory-search", "g 45 Enter";
}

#[test]
fn going_back_takes_words_off_the_list() {
    assert_eq!(story("memory-search", "g 500 Enter g 21 Enter Left"), story("memory-search", "] ]"));
}

#[test]
fn a_person_has_a_minute_and_keeps_their_list() {
    let mut app = open(preset("memory-search"));
    app.press("Enter");
    assert_eq!(app.tick_period(), None);
    for (word, seconds) in [("Dog", 1), ("cat", 2), ("quokka", 4), ("ライオン", 9), ("zeb", 50)] {
        app.press(word);
        app.update(Event::Tick(Duration::from_secs(seconds)));
        app.press("Enter");
    }
    insta::assert_snapshot!(frame(&mut app, "q"));
    assert_eq!(app.tick_period(), None);
    assert!(!frame(&mut app, "Esc").contains("quokka"));
    assert!(frame(&mut app, "Enter").contains("quokka"));
    assert!(frame(&mut app, "Enter").contains("0 so far"));
    assert!(frame(&mut app, "Esc Enter").contains("quokka"));
}
