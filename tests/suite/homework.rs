//! A lab that varies, handed out and marked.

use std::collections::BTreeSet;

use serde_json::json;
use walklab::tui::{AnswerLocation, App};

use crate::fixtures::*;
use crate::screens::frame;

/// In the long run, Wet has p / (p + 1/2).
const LAB: &str = r#"seed = 5
vary = { p = "0.1..0.4 by 0.05" }

[parameters]
p = 0.2

[chain]
states = ["Dry", "Wet"]
matrix = [["1 - p", "p"], [0.5, 0.5]]

[[lesson]]
ask = "Rain comes with chance {p}, and {stays} away with {1 - p}. What share is wet?"
answer = { stationary = "Wet" }
hint = "Balance the flows."
attempts = 2
points = 3

[[lesson]]
ask = "Which is commoner?"
choices = [{ text = "Wet", explain = "Rain stops sooner than it starts." }, "Dry", "Neither"]
answer = 2
attempts = 2

[[lesson]]
ask = "Estimate p."
answer = "p"
"#;

fn classroom() -> Folder {
    Folder::with(&[("rain.toml", LAB)])
}

/// The screen of a student who has given their name, and their `p`.
fn sit(folder: &Folder, name: &str) -> (App, f64) {
    let mut app = folder.open("rain.toml", AnswerLocation::ByName);
    let text = frame(&mut app, &format!("{name} Enter"));
    let p = text.split("chance ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    (app, p)
}

#[test]
fn numbers_follow_the_name_alone_and_cover_the_range() {
    let lab = scenario::<f64>("rain.toml", LAB).lab.unwrap();
    let numbers = |name: &str| lab.for_student(name).unwrap().numbers_text();
    assert_eq!(numbers("José  Kim"), numbers("jose\u{301} KIM"));
    assert_eq!(lab.numbers_text(), "p = 0.2");
    let drawn: BTreeSet<_> = (0..100).map(|student| numbers(&student.to_string())).collect();
    assert!(
        drawn
            .into_iter()
            .eq(["0.1", "0.15", "0.2", "0.25", "0.3", "0.35", "0.4"].map(|p| format!("p = {p}")))
    );
    // Marking again depends on these, so they must stay the same in every release.
    insta::assert_snapshot!(["Aiko", "Ben", "Chen", "Dora"].map(numbers).join("; "));
    assert_eq!(lab.filled("{p}, {1 - p}, {stays}, {2}, {{p}"), "0.2, 0.8, {stays}, {2}, {0.2");
}

#[test]
fn a_wrong_attempt_brings_help_and_the_dial_does_not_move_the_answer() {
    let folder = classroom();
    let (mut app, p) = sit(&folder, "Aiko");
    let text = frame(&mut app, "0.9 Enter");
    assert!(
        text.contains("Attempts left: 1") && text.contains("Balance") && !text.contains("answer is"),
        "{text}"
    );
    assert!(frame(&mut app, &format!("Esc . . Enter {p}/({p}+0.5) Enter")).contains("Right."));
    assert!(frame(&mut app, "n 1 Enter 1 Enter").contains("Attempts left: 1. Rain stops sooner"));
    assert!(frame(&mut app, "3 Enter").contains("✓ 2"));
    assert_eq!(
        folder.text("report rain-Aiko.csv --by grade --format csv"),
        "name,score,total,rain page 1,rain page 2\nAiko,3,5,1,0\n"
    );
}

#[test]
fn a_question_that_asks_for_a_parameter_shows_it_nowhere() {
    let folder = classroom();
    let (mut app, p) = sit(&folder, "Ben");
    for keys in ["9 Enter 8 Enter n 2 Enter n Esc ]", "Tab", "Tab", "e", "?", "Down Esc Down"] {
        let text = frame(&mut app, keys);
        assert!(!text.contains(&p.to_string()), "{keys}: {text}");
    }
    assert!(frame(&mut app, &format!("Esc Enter {p} Enter")).contains(&format!("p = {p}")));
}

#[test]
fn marking_again_ignores_what_a_file_claims() {
    let folder = classroom();
    let (mut honest, p) = sit(&folder, "Aiko");
    frame(&mut honest, &format!("{p}/({p}+0.5) Enter n 2 Enter"));
    frame(&mut sit(&folder, "Ben").0, "0.9 Enter 0.8 Enter n 1 Enter 3 Enter");
    let forged = folder.read("rain-Ben.csv").replace(",no,", ",yes,")
        + "Ben,rain,2,Which is commoner?,Dry,yes,3,50,5,\n";
    folder.write("rain-Ben.csv", &forged);
    folder.write("rain.toml", &LAB.replacen("[[lesson]]", "[[lesson]]\nsay = \"Hello\"\n[[lesson]]", 1));
    let command = "report rain-Aiko.csv rain-Ben.csv --lab rain.toml --by grade --format csv";
    let grades = "name,score,total,rain page 2,rain page 3,rain page 4\nAiko,4,5,1,1,\nBen,0,5,0,0,\n";
    assert_eq!(folder.text(command), grades);
    assert!(
        String::from_utf8_lossy(&folder.run(command).stderr)
            .contains("`0.9` is wrong, and their file says right")
    );
    folder.write("snow.toml", LAB);
    assert!(folder.error("report . --lab snow.toml").contains("handed out with: rain"));
}

#[test]
fn answers_for_other_numbers_are_not_saved_under_a_name() {
    let folder = classroom();
    let name = ["Aiko", "Ben", "Chen"].into_iter().find(|name| sit(&folder, name).1 != 0.2).unwrap();
    let mut app = folder.open("rain.toml", AnswerLocation::ByName);
    assert!(frame(&mut app, "Esc 2/7 Enter").contains("Right."));
    assert!(frame(&mut app, &format!("Ctrl-S {name} Enter")).contains("open again"));
    assert!(!folder.path(&format!("rain-{name}.csv")).exists());
}

#[test]
fn a_question_that_moved_is_one_and_a_repeated_one_is_two() {
    let sheet = |name: &str, page: u32| {
        let rows = format!("{name},lab,{page},How many?,3,yes\n{name},lab,7,Why?,a,\n{name},lab,9,Why?,b,\n");
        format!("name,lab,page,question,answer,correct\n{rows}")
    };
    let report = Folder::with(&[("a.csv", &sheet("A", 1)), ("b.csv", &sheet("B", 2))]).json("report .");
    let questions = report["questions"].as_array().unwrap().iter();
    let counts = questions.map(|question| json!([question["page"], question["answered"]]));
    assert_eq!(json!(Vec::from_iter(counts)), json!([[2, 2], [7, 2], [9, 2]]));
    assert_eq!([&report["students"][0]["score"], &report["students"][0]["total"]], [1, 1]);
}

#[test]
fn a_file_of_the_first_format_resumes_and_keeps_its_rows() {
    let old = "\u{feff}name,lab,page,question,answer,correct\nKim,rain,2,Which is commoner?,Dry,yes\n";
    let folder = Folder::with(&[("rain.toml", LAB), ("rain-Kim.csv", old)]);
    frame(&mut folder.open("rain.toml", AnswerLocation::ByName), "Kim Enter r 0.9 Enter");
    let student = &folder.json("report rain-Kim.csv")["students"][0];
    assert_eq!([&student["answered"], &student["score"], &student["total"]], [2, 1, 5]);
}

#[test]
fn check_finds_numbers_that_break_the_model() {
    let folder = Folder::with(&[("rain.toml", &LAB.replace("0.1..0.4 by 0.05", "0.2..1.2 by 0.5"))]);
    assert!(folder.error("check rain.toml").contains("for some students"));
    assert!(refusal("a.toml", &LAB.replace("0.1..0.4", "0.4..0.1")).contains("`p` has no values"));
    folder.write("rain.toml", &format!("{LAB}set = {{ q = 1 }}\n"));
    assert!(folder.error("check rain.toml").contains("set = { q = 1 }"));
}

#[test]
fn a_later_page_keeps_back_what_would_answer_a_skipped_one() {
    let folder =
        Folder::with(&[("rain.toml", &format!("{LAB}\n[[lesson]]\nsay = \"Look.\"\nview = \"analysis\"\n"))]);
    let (mut app, p) = sit(&folder, "amy");
    let text = frame(&mut app, "Esc n Esc n Esc n v");
    assert!(
        text.contains("Page 1 is still open") && !text.contains(&format!("{:.3}", p / (p + 0.5))),
        "{text}"
    );
}

#[test]
fn a_name_in_another_case_is_the_same_student() {
    let folder = classroom();
    frame(&mut sit(&folder, "bob").0, "0.99 Enter 0.98 Enter");
    let mut again = folder.open("rain.toml", AnswerLocation::ByName);
    assert!(frame(&mut again, "BOB Enter").contains("rain-bob.csv"));
}

#[test]
fn one_file_cannot_change_what_a_question_is_worth() {
    let row = |name: &str, worth: u32| format!("{name},rain,1,Share?,0.3,yes,1,{worth},{},\n", worth + 2);
    let header = "name,lab,page,question,answer,correct,attempt,worth,total,numbers\n";
    let rows = [row("ann", 3), row("cat", 3), row("dan", 30)].concat();
    let folder = Folder::with(&[("class.csv", &format!("{header}{rows}"))]);
    let ann = &folder.json("report class.csv")["students"][0];
    assert_eq!((ann["score"].as_f64(), ann["total"].as_f64()), (Some(3.0), Some(5.0)));
}
