//! Undoing, saving, reloading and exporting from the screen.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use walklab::tui::{AnswerLocation, App, Effect, Event};

use crate::fixtures::Folder;
use crate::screens::frame;

const COIN: &str = "# A sticky coin.
seed = 5

[chain]
states = ['Heads', 'Tails']   # in this order
matrix = [[0.75, 0.25],
          [0.5,  0.5]]
";
/// Makes the first row even, and closes the editor.
const EDIT: &str = "e 0.5 Enter Esc";

fn coin(text: &str) -> (Folder, App) {
    let folder = Folder::with(&[("coin.toml", text)]);
    let app = folder.open("coin.toml", AnswerLocation::Nowhere);
    (folder, app)
}

fn change_on_disk(folder: &Folder, app: &mut App, text: &str) -> String {
    folder.write("coin.toml", text);
    app.update(Event::FileChanged(folder.path("coin.toml")));
    frame(app, "")
}

fn long_run_of_heads(folder: &Folder, file: &str) -> serde_json::Value {
    folder.json(&format!("stationary {file} --exact"))["stationary"][0]["Heads"].take()
}

#[test]
fn the_earlier_long_run_is_shown_until_the_edit_is_undone() {
    let (_folder, mut app) = coin(COIN);
    let before = frame(&mut app, "] ]");
    insta::assert_snapshot!(frame(&mut app, EDIT));
    assert_eq!(frame(&mut app, "z"), before);
    assert!(frame(&mut app, "z").contains("no edit to undo"));
}

#[test]
fn saving_keeps_comments_line_endings_and_the_byte_order_mark() {
    let (folder, mut app) = coin(&format!("\u{feff}{}", COIN.replace('\n', "\r\n")));
    frame(&mut app, &format!("{EDIT} Ctrl-S q"));
    assert_eq!(app.take_effect(), Some(Effect::Quit));
    let saved = folder.read("coin.toml");
    assert!(saved.starts_with("\u{feff}# A sticky coin.\r\n") && saved.contains("   # in this order\r\n"));
    assert_eq!(long_run_of_heads(&folder, "coin.toml"), "1/2");
}

#[test]
fn a_preset_or_a_data_file_is_saved_under_one_new_name() {
    let table = ",Heads,Tails\nHeads,0.75,0.25\nTails,0.5,0.5\n";
    let folder = Folder::with(&[("coin.csv", table), ("chibany-edited.toml", "taken")]);
    frame(&mut folder.open("coin.csv", AnswerLocation::Nowhere), &format!("{EDIT} Ctrl-S e 0 Enter Ctrl-S"));
    assert_eq!(long_run_of_heads(&folder, "coin-edited.toml"), "1/3");
    assert_eq!(folder.read("coin.csv"), table);
    frame(&mut folder.open("chibany", AnswerLocation::Nowhere), "Ctrl-S");
    assert!(folder.read("chibany-edited-2.toml").contains("Tonkatsu"));
}

#[test]
fn leaving_with_unsaved_edits_asks_first() {
    for (keys, has_quit, heads) in [
        ("q q Esc", false, "2/3"),
        ("q d", true, "2/3"),
        ("Ctrl-C Ctrl-C", true, "2/3"),
        ("q Enter", true, "1/2"),
    ] {
        let (folder, mut app) = coin(COIN);
        frame(&mut app, &format!("{EDIT} {keys}"));
        assert_eq!(app.take_effect().is_some(), has_quit, "{keys}");
        assert_eq!(long_run_of_heads(&folder, "coin.toml"), heads, "{keys}");
    }
    let (_folder, mut app) = coin(COIN);
    assert!(frame(&mut app, &format!("{EDIT} o karate Enter")).contains("unsaved edits"));
    assert!(frame(&mut app, "d").contains("[Walk]") && !frame(&mut app, "").contains("Heads"));
}

#[test]
fn a_file_that_changed_on_disk_is_never_overwritten_unasked() {
    let theirs = COIN.replace("0.75, 0.25", "0.25, 0.75");
    for (choice, file, heads) in
        [("Enter", "coin.toml", "2/5"), ("c", "coin-edited.toml", "1/2"), ("o", "coin.toml", "1/2")]
    {
        let (folder, mut app) = coin(COIN);
        frame(&mut app, EDIT);
        folder.write("coin.toml", &theirs);
        assert!(frame(&mut app, "q s").contains("changed on disk"));
        assert_eq!((app.take_effect(), folder.read("coin.toml")), (None, theirs.clone()));
        frame(&mut app, choice);
        assert_eq!(app.take_effect(), Some(Effect::Quit));
        assert_eq!(long_run_of_heads(&folder, file), heads);
    }
}

#[test]
fn a_reload_waits_for_unsaved_edits_to_be_undone() {
    let (folder, mut app) = coin(COIN);
    frame(&mut app, EDIT);
    let text = change_on_disk(&folder, &mut app, &COIN.replace("Heads", "Sunny"));
    assert!(text.contains("Heads") && text.contains("Your edits are kept"), "{text}");
    assert!(frame(&mut app, "z").contains("Sunny"));
}

#[test]
fn a_broken_save_leaves_the_last_good_model_running() {
    let (folder, mut app) = coin(COIN);
    change_on_disk(&folder, &mut app, &COIN.replace("0.75", "0.55"));
    let text = frame(&mut app, "] Tab Tab Tab");
    assert!(["t = 10", "sums to 0.8", "2/3"].iter().all(|part| text.contains(part)), "{text}");
    let text = change_on_disk(&folder, &mut app, &COIN.replace("seed = 5", "seed = 6"));
    assert!(
        text.contains("t = 10  seed 6") && text.contains("[Analysis]") && !text.contains("mistake"),
        "{text}"
    );
}

#[test]
fn a_file_that_a_scenario_names_reloads_and_may_be_mended() {
    let folder = Folder::with(&[("s.toml", "[chain]\nfile = 'p.csv'"), ("p.csv", "a,b\n0.75,0.25\n0.5,0.5")]);
    let mut app = folder.open("s.toml", AnswerLocation::Nowhere);
    assert!(frame(&mut app, "] Tab Tab Tab").contains("2/3"));
    let mut save = |first_row: &str| {
        folder.write("p.csv", &format!("a,b\n{first_row}\n0.5,0.5"));
        app.watched()
            .into_iter()
            .filter(|file| file.ends_with("p.csv"))
            .for_each(|file| app.update(Event::FileChanged(file)));
        frame(&mut app, "")
    };
    let broken = save("0.55,0.25");
    assert!(broken.contains("sums to 0.8") && broken.contains("2/3"), "{broken}");
    let mended = save("0.875,0.125");
    assert!(mended.contains("4/5") && mended.contains("t = 10") && !mended.contains("sums to"), "{mended}");
}

#[test]
fn the_exported_run_is_the_walk_on_the_screen() {
    let (folder, mut app) = coin(COIN);
    frame(&mut app, "] u 0.99 Enter x");
    assert!(folder.read("coin-t11.svg").contains(">Tails</text>"));
    let run = folder.read("coin-t11.csv");
    let rows: Vec<Vec<_>> = run.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0], ["\u{feff}t", "state", "lane 2", "draw", "steered"]);
    let states: Vec<_> = rows[1..12].iter().map(|row| row[1]).collect();
    assert_eq!(folder.json("walk coin.toml --steps 10")["path"], serde_json::json!(states));
    assert_eq!([rows[12][1], rows[12][3], rows[12][4]], ["Tails", "0.990000", "yes"]);
}

#[test]
fn an_export_keeps_hidden_states_hidden() {
    let folder = Folder::with(&[]);
    frame(&mut folder.open("casino", AnswerLocation::Nowhere), "] v x v x");
    assert!(folder.read("casino-t10.csv").starts_with("\u{feff}t,observation\n"));
    assert!(folder.read("casino-t10-2.csv").starts_with("\u{feff}t,observation,state,"));
}

#[test]
fn saving_and_quitting_wait_for_an_edit_that_is_still_being_built() {
    let (save, quit) = (KeyEvent::new(KeyCode::Char('s'), KeyModifiers::CONTROL), KeyCode::Char('q').into());
    for (burst, effect, heads) in [(vec![save, quit], Some(Effect::Quit), "1/2"), (vec![quit], None, "2/3")] {
        let (folder, mut app) = coin(COIN);
        app.press("e 0.5 Enter");
        burst.into_iter().for_each(|key| app.update(Event::Key(key)));
        assert_eq!(frame(&mut app, "").contains("unsaved edits"), effect.is_none());
        assert_eq!(app.take_effect(), effect);
        assert_eq!(long_run_of_heads(&folder, "coin.toml"), heads);
    }
}

#[test]
fn a_comma_that_may_group_thousands_is_not_taken_for_a_point() {
    let folder = Folder::with(&[]);
    let mut app = folder.open("animals", AnswerLocation::Nowhere);
    assert!(!frame(&mut app, "e 1,500 Enter").contains("edited"));
    assert!(frame(&mut app, "Esc 1,5 Enter").contains("edited"));
}
