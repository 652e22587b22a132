//! The Hidden view, as stories and against the commands.

use crate::fixtures::*;
use crate::screens::story;

stories! {
    the_casino: "casino", "g 60 Enter";
    the_truth_withheld: "casino", "g 60 Enter v m";
    learning_the_casino: "casino", "g 3000 Enter Enter g 40 Enter";
}

fn strip(frame: &str, label: &str) -> String {
    frame
        .lines()
        .find_map(|line| line.strip_prefix(&format!("│ {label}")))
        .unwrap()
        .trim_matches([' ', '│'])
        .to_owned()
}

#[test]
fn the_strips_are_what_the_commands_print() {
    let initials = |list: &serde_json::Value| -> String {
        list.as_array().unwrap().iter().map(|name| &name.as_str().unwrap()[..1]).collect()
    };
    let (frame, walk) =
        (story("casino", "g 60 Enter"), Folder::with(&[]).json("walk casino --seed 7 --steps 60"));
    assert_eq!(strip(&frame, "seen"), initials(&walk["observations"]));
    assert_eq!(strip(&frame, "truth"), initials(&walk["path"]));
    let decoded = Folder::with(&[("rolls.txt", &strip(&frame, "seen"))]).json("decode casino rolls.txt");
    assert_eq!(strip(&frame, "Viterbi"), initials(&decoded["sequences"][0]["path"]));
}

#[test]
fn going_back_and_learning_leave_no_trace() {
    assert_eq!(story("casino", "g 9000 Enter Enter ] Enter g 5990 Enter ]"), story("casino", "g 6000 Enter"));
    assert_eq!(story("casino", "] Enter Right Tab Shift-Tab"), story("casino", "]"));
}

#[test]
fn no_view_shows_a_hidden_walker() {
    (0..5).for_each(|tabs| assert!(!story("casino", &format!("v ] {}", "Tab ".repeat(tabs))).contains('@')));
}
