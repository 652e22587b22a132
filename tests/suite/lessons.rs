//! Working through a lab on the screen.

use crossterm::event::KeyCode;
use walklab::tui::{AnswerLocation, App, Effect, Event, to_text};

use crate::fixtures::Folder;
use crate::screens::frame;

/// In the long run, Heads has 0.25 / (0.125 + 0.25) = 2/3.
const LAB: &str = r#"title = "Sticky coins"
seed = 3

[chain]
states = ["Heads", "Tails"]
matrix = [[0.875, 0.125], [0.25, 0.75]]

[[lesson]]
say = "Each side tends to follow itself."
ask = "Which side wins?"
choices = ["Tails", "Heads", "Neither"]
answer = 2
explain = "Heads is the stickier."

[[lesson]]
view = "compare"
step = 60
ask = "What share is Heads?"
answer = { stationary = "Heads" }

[[lesson]]
ask = "Why?"

[[lesson]]
scenario = "animals"
view = "measures"
ask = "How long is the longest shortest path?"
answer = { network = "diameter" }

[[lesson]]
scenario = "chibany"
say = "Make the lunches even."
goal = { stationary = { Tonkatsu = 0.5 } }
explain = "Both are now as sticky."
"#;

fn begin(folder: &Folder) -> App {
    folder.open("coins.toml", AnswerLocation::ByName)
}

fn classroom() -> Folder {
    Folder::with(&[("coins.toml", LAB)])
}

#[test]
fn a_question_under_the_view() {
    insta::assert_snapshot!(frame(&mut begin(&classroom()), "Kim Enter ] 1"));
}

#[test]
fn an_explanation_beside_the_view() {
    let folder = classroom();
    let mut app = begin(&folder);
    app.press("Esc ] 1 Enter");
    insta::assert_snapshot!(to_text(&app.snapshot(120, 28)));
}

#[test]
fn each_answer_is_on_disk_as_soon_as_it_is_committed() {
    let folder = classroom();
    let mut app = begin(&folder);
    assert!(!frame(&mut app, "Kim Enter 2").contains("stickier"));
    assert!(frame(&mut app, "Enter").contains("Right. Heads is the stickier."));
    assert!(frame(&mut app, "n ０,６７ Enter").contains("Right. The answer is 0.6667."));
    assert!(frame(&mut app, "n =luck, Space quite Enter n 4 Enter").contains("Not quite. The answer is 3."));
    let expected = "\u{feff}name,lab,page,question,answer,correct,attempt,worth,total,numbers
Kim,coins,1,Which side wins?,Heads,yes,1,1,4,
Kim,coins,2,What share is Heads?,\"0,67\",yes,1,1,4,
Kim,coins,3,Why?,\"'=luck, quite\",,1,0,4,
Kim,coins,4,How long is the longest shortest path?,4,no,1,1,4,
";
    assert_eq!(folder.read("coins-Kim.csv"), expected);
}

#[test]
fn no_view_gives_an_open_question_away() {
    let folder = classroom();
    let mut app = begin(&folder);
    app.press("2 Enter n Esc g 300 Enter v");
    for keys in ["", "Tab", "Tab", "Tab", "w", "Tab", "Tab"] {
        let text = frame(&mut app, keys);
        assert!(!["0.66", "0.67", "0.33", "2/3"].iter().any(|answer| text.contains(answer)), "{text}");
    }
    assert!(frame(&mut app, "w Enter 0.5 Enter").contains("0.667"));
}

#[test]
fn a_field_takes_every_letter_and_keeps_its_text_across_pages() {
    let folder = classroom();
    let mut app = begin(&folder);
    let text = frame(&mut app, "Esc n Esc n quip Esc p Esc n");
    assert!(text.contains("> quip") && !text.contains("n ►"), "{text}");
    assert_eq!(app.take_effect(), None);
    assert!(frame(&mut app, "Esc p 1,500 Enter").contains("Type a number"));
}

#[test]
fn reopening_resumes_even_after_a_page_is_added() {
    let folder = classroom();
    frame(&mut begin(&folder), "Kim Enter 1 Enter n 2/3 Enter");
    folder.write("coins.toml", &LAB.replacen("[[lesson]]", "[[lesson]]\nsay = \"Hello\"\n[[lesson]]", 1));
    let mut app = begin(&folder);
    assert!(frame(&mut app, "Kim Enter r").contains("4/6"));
    assert!(frame(&mut app, "Esc p p 2 Enter").contains("Not quite."));
    assert_eq!(folder.read("coins-Kim.csv").lines().count(), 3);
}

#[test]
fn answers_wait_for_a_name_or_for_a_file_that_works() {
    let folder = classroom();
    folder.write("coins-a_b.csv", "some,other\n1,2\n");
    let mut app = begin(&folder);
    assert!(frame(&mut app, "Esc 2 Enter Ctrl-S a/b Enter").contains("not a file of answers"));
    assert!(frame(&mut app, "q").contains("could not be saved"));
    assert!(frame(&mut app, "s Ren Enter").contains("answers in coins-Ren.csv"));
    assert!(folder.read("coins-Ren.csv").contains("Ren,coins,1,"));
    assert_eq!(folder.read("coins-a_b.csv"), "some,other\n1,2\n");
}

#[test]
fn a_computed_answer_follows_the_teachers_matrix() {
    let folder = classroom();
    let mut app = begin(&folder);
    app.press("Esc n");
    folder.write("coins.toml", &LAB.replace("0.875, 0.125", "0.25, 0.75").replace("What share", "How much"));
    app.update(Event::FileChanged(folder.path("coins.toml")));
    let text = frame(&mut app, "1/4 Enter");
    assert!(text.contains("How much") && text.contains("Right."), "{text}");
}

#[test]
fn a_goal_is_met_by_editing_and_its_edits_outlast_other_pages() {
    let folder = classroom();
    let mut app = begin(&folder);
    let text = frame(&mut app, "Kim Enter n Esc n Esc n Esc n");
    assert!(text.contains("0.701 (goal: 0.5)") && !text.contains("as sticky"), "{text}");
    assert!(frame(&mut app, "e 0.18 Enter").contains("Goal met. Both are now as sticky."));
    assert!(folder.read("coins-Kim.csv").ends_with("5,Make the lunches even.,met,yes,1,1,4,\n"));
    assert!(frame(&mut app, "Esc p Esc n").contains("0.5 (goal: 0.5)"));
    assert!(frame(&mut app, "p Esc q").contains("unsaved edits"));
}

#[test]
fn check_names_every_mistake_on_later_pages() {
    let lab =
        LAB.replace("\"animals\"", "\"animal\"").replace("Tonkatsu", "Sushi").replace("compare", "growth");
    let report = Folder::with(&[("lab.toml", &lab)]).error("check lab.toml");
    for expected in ["lab.toml:16", "view of this model called `growth`", "did you mean `animals`", "`Sushi`"]
    {
        assert!(report.contains(expected), "{expected}: {report}");
    }
    classroom().text("check coins.toml");
}

#[test]
fn a_paste_is_text_and_never_a_command() {
    let folder = classroom();
    let mut app = begin(&folder);
    let mut paste = |text: &str, keys: &str| {
        app.update(Event::Paste(text.to_owned()));
        frame(&mut app, keys)
    };
    paste("Kim\n", "Enter");
    assert!(paste("2\nq", "").contains("no field"));
    paste("", "n Esc n");
    assert!(paste(&"long ".repeat(3_000), "").contains("too long"));
    assert!(!paste("Luck.\r\nnext, a queue\n", "").contains("Noted"));
    paste("", "Enter n Esc n e");
    assert!(paste("0.18\n", "Enter").contains("Goal met"));
    let answers = folder.read("coins-Kim.csv");
    assert!(answers.contains("Why?,\"Luck. next, a queue\",") && answers.lines().count() == 3, "{answers}");
}

#[test]
fn keys_work_with_a_japanese_input_method_left_on() {
    let folder = classroom();
    let mut app = begin(&folder);
    assert!(frame(&mut app, "Esc ２ Enter ｎ ２・３ Enter").contains("Right. The answer is"));
    frame(&mut app, "ｅ ０。５ Enter Esc ｑ ｄ");
    assert_eq!(app.take_effect(), Some(Effect::Quit));
}

#[test]
fn a_long_page_keeps_the_pick_and_then_the_verdict_in_sight() {
    let long = "and so on ".repeat(30);
    let lab = LAB.replace("Which side wins?", &format!("Which? {long}"));
    let lab =
        lab.replace("\"Neither\"", &format!("\"Neither {long}\"")).replace("stickier.", &long.repeat(2));
    let folder = Folder::with(&[("coins.toml", &lab)]);
    let mut app = begin(&folder);
    let up = "K".repeat(20);
    for (keys, expected) in
        [("Esc", "q quit"), ("1", "► 1  Tails"), (&up, "Each side"), ("Enter", "Not quite"), (&up, "Which?")]
    {
        app.press(keys);
        let text = to_text(&app.snapshot(60, 18));
        assert!(text.contains(expected), "{keys}: {text}");
    }
}

#[test]
fn a_verdict_is_not_contradicted_by_a_later_edit() {
    let text = frame(&mut begin(&classroom()), "Esc n 2/3 Enter e 0.5 Enter Esc");
    assert!(text.contains("Right.") && !text.contains("The answer is"), "{text}");
}

#[test]
fn a_student_saves_a_copy_and_a_teacher_the_lab() {
    let folder = classroom();
    frame(&mut begin(&folder), "Kim Enter e 0.5 Enter Ctrl-S 0.125 Enter Esc q Enter");
    assert_eq!(folder.read("coins.toml"), LAB);
    assert!(folder.read("coins-edited.toml").contains("[[0.125, 0.875]"));

    let mut app = begin(&folder);
    frame(&mut app, "Esc n Esc ] e 0.5 Enter Ctrl-S");
    assert_ne!(folder.read("coins.toml"), LAB);
    app.update(Event::FileChanged(folder.path("coins.toml")));
    assert!(frame(&mut app, "").contains("t = 70"));
}

#[test]
fn an_edit_never_lands_on_the_model_of_the_next_page() {
    let lab =
        "[[lesson]]\nscenario = 'chibany'\nsay = 'One'\n[[lesson]]\nscenario = 'coins.toml'\nsay = 'Two'";
    let folder = Folder::with(&[("coins.toml", LAB), ("lab.toml", lab)]);
    let mut app = folder.open("lab.toml", AnswerLocation::Nowhere);
    app.press("e");
    "n+".chars().for_each(|letter| app.update(Event::Key(KeyCode::Char(letter).into())));
    assert!(!frame(&mut app, "Ctrl-S").contains("Tonkatsu"));
    assert_eq!(folder.read("coins.toml"), LAB);
}

#[test]
fn a_name_that_has_a_file_is_asked_about() {
    let folder = classroom();
    frame(&mut begin(&folder), "a/b Enter 2 Enter");
    let mut app = begin(&folder);
    insta::assert_snapshot!(frame(&mut app, "a/b Enter"));
    assert!(frame(&mut app, "n a:b Enter 1 Enter").contains("answers in coins-a_b-2.csv"));
    assert!(
        folder.read("coins-a_b.csv").contains("Heads,yes")
            && folder.read("coins-a_b-2.csv").contains("Tails,no")
    );
}

#[test]
fn answers_outlast_a_moved_file_and_a_failed_save() {
    let folder = classroom();
    let mut app = begin(&folder);
    frame(&mut app, "Kim Enter 2 Enter");
    std::fs::remove_file(folder.path("coins-Kim.csv")).unwrap();
    std::fs::create_dir(folder.path("coins-Kim.csv")).unwrap();
    assert!(frame(&mut app, "n 1-1/3 Enter").contains("Not saved"));
    std::fs::remove_dir(folder.path("coins-Kim.csv")).unwrap();
    frame(&mut app, "q");
    assert_eq!(app.take_effect(), Some(Effect::Quit));
    assert_eq!(folder.json("report coins-Kim.csv")["students"][0]["correct"], 2);
}

#[test]
fn leaving_asks_before_it_drops_a_typed_answer() {
    let mut app = begin(&classroom());
    assert!(frame(&mut app, "Esc n 0.6 Esc p q").contains("typed, and not committed"));
    assert!(frame(&mut app, "Enter").contains("0.6") && app.take_effect().is_none());
    frame(&mut app, "Esc q d");
    assert_eq!(app.take_effect(), Some(Effect::Quit));
}

/// The other rows lead back to the first state, whose share is then `1 / (2 - P[1][1])`.
#[test]
fn a_half_typed_row_meets_no_goal_and_a_met_goal_is_not_claimed_once_it_is_lost() {
    let lab = "[chain]\nmatrix = [[0.1, 0.1, 0.8], [1, 0, 0], [1, 0, 0]]\n[[lesson]]\nsay = 'Go'\ngoal = { stationary = { 1 = '2/3' } }\n";
    let folder = Folder::with(&[("lab.toml", lab)]);
    let mut app = folder.open("lab.toml", AnswerLocation::Nowhere);
    let midway = frame(&mut app, "e 0.5 Enter");
    assert!(midway.contains("Finish the row") && !midway.contains("Goal met"), "{midway}");
    assert!(frame(&mut app, "Right 0.3 Enter").contains("Goal met"));
    let lost = frame(&mut app, "Left 0.1 Enter");
    assert!(lost.contains("met this goal earlier") && !lost.contains("Goal met"), "{lost}");
}

#[test]
fn hiding_withholds_whatever_converges_to_the_long_run() {
    let folder = classroom();
    for keys in ["", "g 20 Enter", "g 20 Enter w", "g 1000000 Enter"] {
        let mut app = folder.open("chibany", AnswerLocation::Nowhere);
        app.press(&format!("v {keys}"));
        for _ in 0..5 {
            let shown = frame(&mut app, "Tab");
            let gives_it_away = |line: &str| {
                ["0.70", "0.69", "70%", "82/117"].iter().any(|share| line.contains(share))
                    && !line.contains("u = ")
            };
            assert!(!shown.lines().skip(1).any(gives_it_away), "{shown}");
        }
    }
}
