//! A class's answers, summed up.

use serde_json::{Value, json};

use crate::fixtures::Folder;

const KIM: &str = "\u{feff}name,lab,page,question,answer,correct
Kim,Chains,2,Does it matter?,Hardly,yes
Kim,Chains,10,Why?,\"It forgets,\nslowly\",
";
const LEE: &str = "\u{feff}name,lab,page,question,answer,correct
\"#7 Lee\",Chains,2,Does it matter?,Very much,no
\"#7 Lee\",Chains,10,Why?,'=no idea,
\"#7 Lee\",Webs,2,Make it ergodic.,met,yes
";

fn class(more: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("kim.csv", KIM), ("lee.csv", LEE)], more].concat())
}

fn pick(list: &Value, keys: &[&str]) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|entry| Value::from_iter(keys.iter().map(|&key| entry[key].clone())))
        .collect()
}

fn students(folder: &Folder, files: &str) -> Value {
    pick(&folder.json(&format!("report {files}"))["students"], &["name", "answered", "correct"])
}

fn notes(folder: &Folder, files: &str) -> String {
    String::from_utf8(folder.run(&format!("report {files}")).stderr).unwrap()
}

#[test]
fn a_class_is_summed_up_by_question_and_by_student() {
    let folder = class(&[]);
    let questions = &folder.json("report kim.csv lee.csv")["questions"];
    assert_eq!(
        pick(questions, &["lab", "page", "answered", "correct", "answers"]),
        json!([
            ["Chains", 2, 2, 1, { "Hardly": 1, "Very much": 1 }],
            ["Chains", 10, 2, 0, { "It forgets,\nslowly": 1, "=no idea": 1 }],
            ["Webs", 2, 1, 1, { "met": 1 }],
        ])
    );
    assert_eq!(students(&folder, "kim.csv lee.csv"), json!([["#7 Lee", 3, 1], ["Kim", 2, 1]]));
    assert_eq!(notes(&folder, "kim.csv lee.csv"), "");
    assert!(folder.text("report .").contains("Chains, page 2: Does it matter?\n2 answered, 1 correct"));
    assert!(folder.text("report . --format csv").contains("Chains,10,Why?,2,,'=no idea,1\n"));
    assert!(
        folder.text("report . --format csv --by student").contains(",3,1,2,1,2,Very much,'=no idea,met\n")
    );
}

#[test]
fn the_sums_survive_joining_copying_and_a_spreadsheet() {
    let resaved = "Class 2B;;;;;\r\nName;Lab;Page;Question;Answer;Correct\r\n#7 Lee;Chains;2;Does it matter?;Very much;FALSE\r\n\
                   #7 Lee;Chains;10;Why?;'=no idea;\r\n;;;;;\r\n#7 Lee;Webs;2,0;Make it ergodic.;met;TRUE\r\n";
    let joined = [KIM, LEE].concat();
    let folder = class(&[("all.csv", &joined), ("resaved.csv", resaved), ("run.csv", "t,state\n0,a\n")]);
    let clean = folder.json("report kim.csv lee.csv");
    for files in ["all.csv", "resaved.csv kim.csv", "kim.csv lee.csv kim.csv", "."] {
        assert_eq!(folder.json(&format!("report {files}")), clean, "{files}");
    }
    assert!(notes(&folder, "kim.csv kim.csv").contains("repeats were left out (2 in all)"));
    assert!(notes(&folder, ".").contains("run.csv is left out"));
}

#[test]
fn the_first_answer_in_a_file_counts() {
    let folder = class(&[("again.csv", &format!("{KIM}Kim,Chains,2,Does it matter?,Very much,no\n"))]);
    assert_eq!(students(&folder, "again.csv"), json!([["Kim", 2, 1]]));
    assert!(notes(&folder, "again.csv").contains("`Very much` is left out"));
}

#[test]
fn namesakes_with_different_answers_stay_apart() {
    let other = KIM.replace("Hardly,yes", "Very much,no");
    let later = format!("{KIM}Kim,Chains,11,How long?,2/3,yes\n");
    let folder =
        class(&[("other.csv", &other), ("both.csv", &[KIM, &other].concat()), ("later.csv", &later)]);
    assert_eq!(
        students(&folder, "kim.csv other.csv"),
        json!([["Kim (kim.csv)", 2, 1], ["Kim (other.csv)", 2, 0]])
    );
    assert!(notes(&folder, "kim.csv other.csv").contains("kim.csv and other.csv"));
    assert_eq!(
        students(&folder, "both.csv"),
        json!([["Kim (both.csv:1)", 2, 1], ["Kim (both.csv:5)", 2, 0]])
    );
    assert_eq!(students(&folder, "kim.csv later.csv"), json!([["Kim", 3, 2]]));
    assert!(notes(&folder, "kim.csv later.csv").contains("later.csv adds to"));
}

#[test]
fn every_bad_file_is_named() {
    let (page, column) = (KIM.replace(",2,", ",two,"), KIM.replace("correct", "score"));
    let folder = class(&[("page.csv", &page), ("column.csv", &column), ("run.csv", "t,state\n0,a\n")]);
    let report = folder.error("report . run.csv gone.csv");
    for part in ["page.csv:2", "column.csv:1", "`correct` is missing", "run.csv: this is not", "gone.csv"] {
        assert!(report.contains(part), "{report}");
    }
    assert!(class(&[("sum.csv", &format!("{KIM}Total,,12,,,\n"))]).error("report .").contains("sum.csv:5"));
    assert!(Folder::with(&[]).error("report .").contains("no answers"));
}

#[test]
fn two_codings_of_an_accent_are_one_question() {
    let sheet = |name: &str, word: &str| {
        format!("name,lab,page,question,answer,correct\n{name},lab,1,{word}?,{word},\n")
    };
    let folder = Folder::with(&[("a.csv", &sheet("A", "café")), ("b.csv", &sheet("B", "cafe\u{301}"))]);
    assert_eq!(folder.json("report a.csv b.csv")["questions"][0]["answers"]["café"], 2);
}
