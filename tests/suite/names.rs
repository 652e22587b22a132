//! Names stay text: they drive no terminal, are no markup and no formula, and read back unchanged.

use walklab::problem::is_control;
use walklab::tui::{AnswerLocation, to_svg};

use crate::fixtures::Folder;

/// Stands in every file below for what clears a screen, sets a title, reverses text and opens a tag.
const TRAP: &str = "TRAP";
const RAW: &str = "\u{1b}[2J\u{9b}2J\u{7}\u{7f}\u{202e}<b>&";
const IN_TOML: &str = r"\u001b[2J\u009b2J\u0007\u007f\u202e<b>&";

const SCENARIO: &str = r#"
title = "TRAP"
about = "TRAP"
seed = 1
[network]
directed = true
edges = [["=1+1", "aTRAP"], ["aTRAP", "=1+1"], ["aTRAP", "zTRAP"]]
[hidden]
symbols = ["=x", "sTRAP"]
emissions = [[0.5, 0.5], [0.33, 0.66], [0, 1]]
[memory]
categories = { "cTRAP" = ["aTRAP"], d = ["zTRAP"] }
"#;

const LAB: &str = r#"
title = "TRAP"
[[lesson]]
scenario = "model.toml"
say = "TRAP"
ask = "TRAP?"
choices = ["TRAP", "=1"]
answer = 1
explain = "TRAP"
[[lesson]]
say = "TRAP"
goal = { stationary = { "aTRAP" = 0.5 } }
"#;

const COMMANDS: [&str; 27] = [
    "check model.toml lab.toml",
    "check faulty.toml",
    "check missingTRAP.csv",
    "walk model.toml --steps 9",
    "walk model.toml --steps 9 --counts",
    "walk model.toml --steps 9 --start bTRAP",
    "walk model.toml extraTRAP",
    "evolve model.toml --steps 1 --start aTRAP",
    "stationary model.toml",
    "analyze model.toml",
    "hit model.toml --to zTRAP",
    "rank model.toml",
    "network model.toml",
    "score model.toml states.txt",
    "fit states.txt",
    "decode model.toml symbols.txt --posterior",
    "learn symbols.txt --from model.toml --iterations 1",
    "generate states.txt",
    "score states.txt symbols.txt --unit word",
    "memory recall model.toml --steps 9",
    "memory score lists.csv --network model.toml --undirected",
    "memory infer lists.csv",
    "memory compare lists.csv --method hierarchical",
    "report answers.csv",
    "report answers.csv --by student",
    "snapshot lab.toml",
    "new --force --from model.toml copy.toml",
];

fn folder() -> Folder {
    let folder = Folder::with(&[]);
    let tomls = [
        ("model.toml", SCENARIO),
        ("lab.toml", LAB),
        ("text.toml", "[text]\ntext = \"=1 aTRAP bTRAP. TRAP\""),
        (
            "target.toml",
            "[network]\nedges = [[\"aTRAP\", \"b\"]]\n[target]\nweights = { \"aTRAP\" = 1, b = 2 }",
        ),
    ];
    tomls.iter().for_each(|(name, text)| folder.write(name, &text.replace(TRAP, IN_TOML)));
    let others = [
        ("faulty.toml", "title = \"TRAP\""),
        ("states.txt", "=1+1 aTRAP =1+1 aTRAP zTRAP aTRAP\n"),
        ("symbols.txt", "=x sTRAP =x sTRAP\n"),
        ("lists.csv", "id,listnum,item,group\npTRAP,=1,aTRAP,gTRAP\npTRAP,=1,zTRAP,gTRAP\n=q,TRAP,a,=g\n"),
        ("answers.csv", "name,lab,page,question,answer,correct\nTRAP,=l,1,TRAP,=1,yes\n=n,TRAP,1,=q,TRAP,\n"),
    ];
    others.iter().for_each(|(name, text)| folder.write(name, &text.replace(TRAP, RAW)));
    folder
}

#[track_caller]
fn assert_harmless(text: &str, source: &str) {
    assert!(!text.contains(|letter| is_control(letter) && letter != '\n'), "{source}: {text:?}");
}

#[test]
fn no_command_prints_a_control_character_or_a_formula() {
    let folder = folder();
    for (command, format) in
        COMMANDS.iter().flat_map(|command| ["table", "json", "csv"].map(|kind| (command, kind)))
    {
        let output = folder.run(&format!("{} --format {format}", command.replace(TRAP, RAW)));
        let [printed, told] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let is_faulty = ["faulty", "missing", "bTRAP", "extra"].iter().any(|word| command.contains(word));
        assert_eq!(output.status.success(), !is_faulty, "{command}: {told}");
        assert_harmless(&told, command);
        match format {
            "csv" => assert!(!printed.split([',', '\n', '"']).any(|cell| cell.starts_with('=')), "{printed}"),
            _ => assert_harmless(&printed, command),
        }
    }
}

#[test]
fn no_view_draws_a_control_character_or_a_tag() {
    let folder = folder();
    for name in ["model.toml", "lab.toml", "text.toml", "target.toml"] {
        for keys in ["", "1 Enter", "n", "] Down", "w m", "s", "/", "e", "v", "a", "L", "o"] {
            let mut app = folder.open(name, AnswerLocation::Nowhere);
            for _ in 0..7 {
                app.press(keys);
                let frame = app.snapshot(120, 36);
                assert_harmless(&frame.content.iter().map(|cell| cell.symbol()).collect::<String>(), keys);
                let picture = to_svg(&frame, Default::default());
                assert!(roxmltree::Document::parse(&picture).is_ok() && !picture.contains("<b>"), "{keys}");
                app.press("Esc Tab");
            }
        }
    }
}

#[test]
fn names_read_back_unchanged() {
    let folder = folder();
    let names = ["=1+1".to_owned(), format!("a{RAW}"), format!("z{RAW}")];
    for file in ["copy.csv", "copy.dot", "copy.mtx", "copy.toml"] {
        folder.text(&format!("export model.toml -o {file}"));
        let steps = &folder.json(&format!("hit {file} --to =1+1"))["steps"];
        assert!(names.iter().all(|name| steps.get(name).is_some()), "{file}: {steps}");
    }
    folder.write("walk.csv", &folder.text("walk model.toml --steps 1 --start =1+1 --format csv"));
    assert_eq!(folder.json("fit walk.csv")["counts"]["=1+1"][&names[1]], 1);
}
