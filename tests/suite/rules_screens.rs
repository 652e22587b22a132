//! Turning parameters, and editing rules, on the screen.

use walklab::tui::AnswerLocation;

use crate::fixtures::*;
use crate::screens::{frame, open, story};

stories! {
    a_turned_parameter: "gamblers-ruin", "] , ,";
    the_rules_in_the_editor: "gamblers-ruin", "e m Down Right";
    a_mistake_in_a_rule: "gamblers-ruin", "e m Down Right Right Enter / ( i - 3 ) ^ 2 Enter";
}

#[test]
fn a_turn_keeps_the_step_and_the_seed_and_turning_back_restores_the_walk() {
    let header = story("gamblers-ruin", "] . ; .").lines().next().unwrap().to_owned();
    assert!(header.contains("N = 11") && header.contains("t = 10  seed 7"), "{header}");
    let path =
        |keys| story("ehrenfest", keys).lines().filter(|line| line.contains("u = ")).collect::<String>();
    assert!(!path("]").is_empty());
    assert_eq!(path("] . . , ,"), path("]"));
}

#[test]
fn a_turn_that_breaks_the_model_says_why_and_changes_nothing() {
    let screen = story("gamblers-ruin", "; , , , , , , , ,");
    assert!(screen.contains("N = 3 ") && screen.contains("N = 2: there is no state called `3`"), "{screen}");
}

#[test]
fn edits_to_parameters_and_rules_are_saved_with_the_turns_before_them() {
    let folder = Folder::with(&[]);
    let mut app = folder.open("gamblers-ruin", AnswerLocation::Nowhere);
    frame(&mut app, ". e + m Down Right Right Enter / 2 Enter Down Left Left Enter Backspace 5 Enter Ctrl-S");
    let saved = folder.read("gamblers-ruin-edited.toml");
    for part in [
        "N = 11\np = { value = 0.55, from",
        "chance = \"p/2\" },\n  { when = \"0 < i < 5\"",
        "# At 0 and at N",
    ] {
        assert!(saved.contains(part), "{saved}");
    }
}

#[test]
fn an_entry_that_follows_a_parameter_is_not_nudged_away() {
    let text = "[parameters]\na = 0.1\n[chain]\nmatrix = [[\"1 - a\", \"a\"], [0.5, 0.5]]";
    let mut app = open(scenario("m.toml", text));
    assert!(frame(&mut app, "e +").contains("this is an expression"));
    let screen = frame(&mut app, "Down + m + m");
    assert!(["1 - a", "0.55", "a = 0.15"].iter().all(|part| screen.contains(part)), "{screen}");
}
