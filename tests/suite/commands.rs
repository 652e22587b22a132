//! What all commands share: formats, exit statuses, pipes and files.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::json;

use crate::fixtures::*;

#[test]
fn evolve_matches_the_published_steps() {
    let folder = Folder::with(&[]);
    let run = &folder.json("evolve ball-game --start Alice --steps 2 --exact")["runs"][0];
    assert_eq!(run["final"], json!({"Alice": "16/75", "Bob": "8/15", "Charlie": "19/75"}));
    // With two states, the distance is multiplied by |0.65 - 0.82| in every step.
    let run = &folder.json("evolve chibany --start Hamburger --steps 4")["runs"][0];
    (0..5).for_each(|step| {
        assert_close(run["distance"][step].as_f64().unwrap(), 82.0 / 117.0 * 0.17f64.powi(step as i32), 1e-11)
    });
}

#[test]
fn counts_are_those_of_the_path() {
    let folder = Folder::with(&[]);
    let path = folder.json("walk animals --steps 40000 --seed 3")["path"].as_array().unwrap().clone();
    assert_eq!(path.len(), 40_001);
    for (name, count) in
        folder.json("walk animals --steps 40000 --seed 3 --counts")["counts"].as_object().unwrap()
    {
        assert_eq!(*count, path.iter().filter(|state| *state == name).count());
    }
}

#[test]
fn each_format_prints_the_same_result() {
    let folder = Folder::with(&[]);
    insta::assert_snapshot!(
        ["table", "csv", "json"]
            .map(|format| folder.text(&format!("stationary two-islands --exact --format {format}")))
            .join("\n")
    );
}

#[test]
fn names_stay_text_in_every_output() {
    let folder = Folder::with(&[("m.toml", r#"network.edges = [["=1+1", "a\u001b[31m<b>"]]"#)]);
    assert!(folder.text("stationary m.toml --format csv").contains("1,'=1+1,0.5"));
    assert!(
        !(folder.text("stationary m.toml")
            + &folder.text("snapshot m.toml")
            + &folder.error("walk m.toml --steps 1 --start zz"))
            .contains('\u{1b}')
    );
    folder.text("snapshot m.toml -o m.svg");
    assert!(
        roxmltree::Document::parse(&folder.read("m.svg"))
            .unwrap()
            .descendants()
            .all(|node| !node.has_tag_name("b"))
    );
}

#[test]
fn new_writes_a_working_scenario_and_replaces_nothing_unasked() {
    let folder = Folder::with(&[("mine.toml", "# my work")]);
    assert!(folder.error("new mine.toml").contains("--force"));
    assert_eq!(folder.read("mine.toml"), "# my work");
    folder.text("new mine.toml --force");
    assert_eq!(folder.json("check mine.toml")["sources"][0]["states"], 3);
    folder.text("new surfer.toml --from ball-game --damping 1/2");
    assert_eq!(
        folder.json("stationary surfer.toml --exact"),
        folder.json("stationary ball-game --damping 0.5 --exact")
    );
}

#[test]
fn the_exit_status_tells_bad_input_from_bad_usage() {
    let folder = Folder::with(&[]);
    assert!(folder.error("stationary chibani").contains("did you mean `chibany`"));
    assert!(folder.error("stationery").contains("did you mean `stationary`"));
    assert!(folder.error("check chibany missing.toml").contains("missing.toml"));
    assert_eq!(folder.run("walk chibany --steps many").status.code(), Some(2));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = Folder::with(&[]);
    let mut child = folder
        .command("walk animals --steps 1e12")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_scenario_can_come_from_standard_input() {
    let folder = Folder::with(&[]);
    let mut child = folder
        .command("stationary - --exact --format csv")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all("\u{feff}[chain]\r\nmatrix = [[0.7, 0.3], [0.4, 0.6]]\r\n".as_bytes())
        .unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, b"class,state,probability\n1,1,4/7\n1,2,3/7\n");
}

#[test]
fn without_a_terminal_it_prints_one_frame() {
    let frame = Folder::with(&[]).text("");
    assert!(frame.contains("@Wolf") && frame.contains("t = 0") && !frame.contains('\u{1b}'));
}

#[test]
fn an_output_is_never_the_input_or_of_an_unknown_kind() {
    let files =
        [("e.csv", "source,target\na,b\n"), ("m.toml", "[network]\nfile = 'e.csv'\n"), ("s.toml", "a b a\n")];
    let folder = Folder::with(&files);
    for command in [
        "export e.csv -o ./e.csv",
        "export m.toml -o e.csv",
        "fit s.toml -o s.toml",
        "learn s.toml --states 1 -o s.toml",
        "new m.toml --from m.toml",
    ] {
        assert!(folder.error(&format!("{command} --force")).contains("own input"), "{command}");
    }
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
    assert!(folder.error("snapshot karate -o k.png").contains(".svg"));
    assert!(folder.error("fit s.toml -o chain.csv").contains(".toml"));
}

#[test]
fn csv_holds_the_table_that_is_named_and_leaves_numbers_alone() {
    let folder = Folder::with(&[("m.toml", "[chain]\nstates = [-1, '-x']\nmatrix = [[0, 1], [1, 0]]\n")]);
    assert_eq!(folder.text("walk m.toml --steps 1 --format csv"), "t,state\n0,-1\n1,'-x\n");
    assert_eq!(folder.text("network m.toml --format csv --table degrees"), "degree,nodes\n1,2\n");
    assert!(folder.error("analyze m.toml --table stationery").contains("did you mean `stationary`"));
    assert!(
        String::from_utf8_lossy(&folder.run("stationery chibany").stderr)
            .contains("did you mean `stationary`")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_being_written_has_no_name_to_leave_behind() {
    let folder = Folder::with(&[]);
    let look = |_: &mut dyn std::io::Write| {
        assert_eq!(folder.0.path().read_dir()?.count(), 0);
        Ok(())
    };
    walklab::formats::write_file(&folder.path("out.csv"), false, look).unwrap();
}

#[test]
fn a_shuffle_evolves_from_the_starts_in_its_file() {
    let folder =
        Folder::with(&[("s.toml", "starts = ['uniform']\n[shuffle]\ncards = 3\nmethod = 'riffle'\n")]);
    let distances = &folder.json("evolve s.toml --steps 2")["runs"][0]["distance"];
    assert_all_near(&[0, 1, 2].map(|step| distances[step].as_f64().unwrap()), &[0.0; 3], 1e-15);
}

#[test]
fn no_letter_is_suggested_for_another() {
    let folder = Folder::with(&[("w.csv", "from,to\n晴,雨\n雨,晴\n")]);
    assert!(folder.error("walk w.csv --steps 1 --start 雪").contains("choose from: 晴, 雨"));
}
