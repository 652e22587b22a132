//! Input that is too large, too deep or endless is refused by name.

use std::io::Write;

use walklab::formats::Input;

use crate::fixtures::{Folder, refusal};

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let deep = |opening: &str| opening.repeat(10_000);
    let entity =
        "<!DOCTYPE graphml [<!ENTITY a 'aaaa'>]><graphml><graph><node id='&a;&a;'/></graph></graphml>";
    for (file, text, cause) in [
        ("a.net", "*Vertices 90000000000".to_owned(), "nodes are past the limit"),
        ("a.toml", "[shuffle]\ncards = 1000000000\nmethod = 'riffle'".to_owned(), "cards are past the limit"),
        ("a.toml", "[board]\nsquares = 1000001".to_owned(), "squares are past the limit"),
        ("a.toml", format!("starts = {}", deep("[")), "nesting is past the limit"),
        ("a.toml", format!("{}a = 1", deep("a.")), "nesting is past the limit"),
        ("a.toml", format!("starts = {}{}", "[".repeat(70), "]".repeat(70)), "nesting is past the limit"),
        ("a.gml", format!("graph [ {}", deep("a [ ")), "nesting are past the limit"),
        ("a.graphml", format!("<graphml>{}", deep("<a>")), "nesting are past the limit"),
        ("a.dot", format!("graph {}", deep("{")), "nesting are past the limit"),
        ("a.graphml", entity.to_owned(), "entities"),
        ("a.csv", format!("from,to,weight\na,b,0.{}", deep("37")), "too long for a number"),
        ("a.csv", "from,to,weight\na,b,1e999999999".to_owned(), "too large"),
        (
            "a.toml",
            format!("starts = ['{}']\n[network]\nedges = [['{}', 'c']]", deep("aa"), deep("bb")),
            "no state",
        ),
    ] {
        let report = refusal(file, &text);
        assert!(report.contains(cause) && report.len() < 3_000, "{report}");
    }
}

#[test]
fn scenarios_and_labs_that_name_each_other_are_refused() {
    let lab = |other| format!("[[lesson]]\nsay = 'x'\nscenario = '{other}'");
    let folder = Folder::with(&[
        ("a.toml", &lab("b.toml")),
        ("b.toml", &lab("a.toml")),
        ("c.toml", "[chain]\nfile = 'c.toml'"),
    ]);
    assert!(folder.error("check a.toml").contains("no model of its own"));
    assert!(folder.error("check c.toml").contains("not a scenario"));
}

#[test]
fn work_without_an_end_in_sight_is_refused() {
    let folder = Folder::with(&[]);
    for command in [
        "snapshot chibany --steps 1e15",
        "evolve chibany --steps 1e9",
        "memory recall memory-search --lists 1e15 --steps 1e15",
    ] {
        assert!(folder.error(command).contains("past the limit"), "{command}");
    }
}

/// A small file that inflates to so many megabytes of `piece`.
fn inflating(piece: &str, megabytes: usize) -> Vec<u8> {
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    member.write_all(piece.repeat(1_000_000 / piece.len()).as_bytes()).unwrap();
    member.finish().unwrap().repeat(megabytes)
}

#[test]
fn a_text_is_refused_before_its_end_is_read() {
    let (folder, whole) = (Folder::with(&[]), inflating("a b\n", 9));
    std::fs::write(folder.path("cut.gz"), &whole[..whole.len() - 20]).unwrap();
    let input = Input::open(&folder.path("cut.gz")).unwrap();
    assert!(input.text().unwrap_err().message().contains("cut short"));
    assert!(input.text_within(2_000_000).unwrap_err().message().contains("past the limit of 2 MB"));
}

#[cfg(target_os = "linux")]
#[test]
fn what_will_not_fit_in_memory_is_refused() {
    let nodes = (0..9_000).map(|node| format!("{node} ")).collect::<String>();
    let folder = Folder::with(&[
        ("a.net", "*Vertices 99000000"),
        ("a.mtx", "%%MatrixMarket matrix coordinate real general\n99000000 99000000 1\n1 2 1"),
        ("a.dot", &format!("graph {{ {{ {nodes} }} -- {{ {nodes} }} }}")),
        ("growth.toml", "[growth]\nmodel = 'preferential'\nnodes = 100000000\nlinks = 9"),
        ("board.toml", "[board]\nsquares = 1000000\ndie = 1000"),
    ]);
    std::fs::write(folder.path("line.gz"), inflating("a", 2_000)).unwrap();
    std::fs::write(folder.path("row.gz"), inflating(",", 12)).unwrap();
    let checks = ["a.net", "a.mtx", "a.dot", "growth.toml", "board.toml", "line.gz", "row.gz"];
    let checks = checks.map(|file| format!("check {file}"));
    for command in checks.iter().map(String::as_str).chain(["evolve chibany --steps 1e8"]) {
        let script = format!("ulimit -v 1000000; exec \"$0\" {command}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_walklab")]).current_dir(folder.path(""));
        let output = shell.env("RAYON_NUM_THREADS", "2").output().unwrap();
        let report = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{command}: {report}");
        assert!(
            report.contains("that much memory") || report.contains("past the limit"),
            "{command}: {report}"
        );
    }
}
