//! A fluency study, from lists as labs keep them to a table of differences.

use std::collections::BTreeSet;

use nalgebra::DMatrix;
use serde_json::{Value, json};
use walklab::chain::State;
use walklab::models::memory::log_likelihood_with_fault;
use walklab::tui::AnswerLocation;

use crate::fixtures::*;
use crate::screens::frame;

const CATEGORIES: &str = "pets,dog\npets,cat\npets,rat\nsea,whale\nsea,shark\n";
const RING: &str = "starts = ['stationary']\n[network]\nedges = [['a','b'],['b','c'],['c','d'],['d','e'],['e','a'],['a','c']]\n\
                    [memory]\ncategories = { all = ['a', 'b', 'c', 'd', 'e'] }";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Each person's lists are words of one letter, with `|` between the lists.
fn study(people: &[(&str, &str)]) -> Folder {
    let rows = people.iter().enumerate().flat_map(|(id, (group, lists))| {
        let row = move |(list, items): (usize, &str)| {
            String::from_iter(items.chars().map(|item| format!("p{id},{group},{list},{item}\n")))
        };
        lists.split('|').enumerate().map(row)
    });
    Folder::with(&[("l.csv", &format!("id,group,listnum,item\n{}", String::from_iter(rows)))])
}

fn edges(network: &Value) -> String {
    let edge = |edge: &Value| {
        String::from_iter(BTreeSet::from_iter([0, 1].map(|end| edge[end].as_str().unwrap().to_owned())))
    };
    Vec::from_iter(BTreeSet::from_iter(network["edges"].as_array().unwrap().iter().map(edge))).join(" ")
}

#[test]
fn lists_are_read_as_labs_keep_them() {
    let score = |text: &str, flags: &str| {
        Folder::with(&[("l.csv", text), ("c.csv", CATEGORIES)])
            .json(&format!("memory score l.csv --categories c.csv {flags}"))["lists"]
            .clone()
    };
    let clean = "id,listnum,item,rt\n7,1,dog,1\n7,1,cat,2\n7,1,whale,6\n7,1,shark,4\n7,1,rat,5\n7,1,dog,3\n";
    let since = "SID,entry,time\n7,dog,1\n7,cat,3\n7,whale,9\n7,shark,13\n7,rat,18\n7,dog,21\n";
    let expected = score(clean, "");
    assert_eq!((number(&expected[0]["mean_time"]), number(&expected[0]["leave_time"])), (4.0, 3.0));
    assert_eq!(score(since, ""), expected);
    assert_eq!(score(&since.replace("time", "rt"), "--columns time=rt"), expected);
    assert!(
        Folder::with(&[("l.csv", &since.replace("time", "rt"))])
            .error("memory score l.csv")
            .contains("time=rt")
    );
    assert!(
        Folder::with(&[("l.csv", &clean.replace("rt", "time"))])
            .error("memory score l.csv")
            .contains("rt=time")
    );
    let wide = score("ID,age,R10,R1,R2\n1,70,whale,dog,cat\n1,70,,shark,NA\n", "");
    assert_eq!(wide, score("id,list,word\n1,1,dog\n1,1,cat\n1,1,whale\n1,2,shark\n", ""));
}

#[test]
fn a_faulty_list_has_the_chance_of_its_formula_and_the_chances_sum_to_one() {
    let (chain, fault) =
        (chain(6, (0..36).map(|cell| (cell / 6, cell % 6, (1 + cell * cell % 7) as f64))), 0.3);
    let steps = DMatrix::from_fn(6, 6, |from, to| chain.probability(State::new(from), State::new(to)));
    let chance = |list: &[usize]| {
        log_likelihood_with_fault(&chain, &Vec::from_iter(list.iter().map(|&item| State::new(item))), fault)
            .exp()
    };
    let said = [0, 1, 0, 2, 1];
    let silent =
        (DMatrix::identity(3, 3) - steps.view((0, 0), (3, 3)) * (1.0 - fault)).try_inverse().unwrap();
    let onward = silent.row(1) * steps.rows(0, 3);
    let next = Vec::from_iter((0..6).map(|item| chance(&[&said[..], &[item]].concat()) / chance(&said)));
    assert_all_near(
        &next,
        &Vec::from_iter((0..6).map(|item| onward[item] * if item < 3 { fault } else { 1.0 })),
        1e-12,
    );
    assert_close(next.iter().sum(), 1.0, 1e-12);
}

#[test]
fn a_known_fault_and_its_network_are_recovered() {
    let folder = Folder::with(&[("m.toml", RING)]);
    let lists =
        folder.text("memory recall m.toml --lists 150 --steps 300 --fault 0.25 --seed 1 --format csv");
    // A list is cut at a number of words, as the likelihood assumes, and not at a time.
    let rows = Vec::from_iter(lists.lines());
    let kept =
        rows.chunk_by(|a, b| a.split(',').nth(1) == b.split(',').nth(1)).flat_map(|list| list.iter().take(8));
    folder.write("l.csv", &Vec::from_iter(kept.copied()).join("\n"));
    let found = &folder.json("memory infer l.csv --fault fit --seed 1 --starts 2")["networks"][0];
    assert_eq!(edges(found), "ab ac ae bc cd de");
    assert!((number(&found["fault"]) - 0.25).abs() < 0.04, "{found}");
}

#[test]
fn the_baselines_follow_their_definitions() {
    let folder = study(&[("g", "abcd|bacd"), ("g", "dcab")]);
    let infer =
        |method: &str| edges(&folder.json(&format!("memory infer l.csv --method {method}"))["networks"][0]);
    assert_eq!(infer("first-edge"), "ab cd");
    assert_eq!(infer("naive"), "ab ac bc cd");
    // The gaps sum to 3 for ab and cd, to 4 for ac, and to 5 or more for the rest.
    assert_eq!(infer("pathfinder"), "ab ac cd");
    // Only y and z are ever near twice. By chance they would be so in (2/8)² of the lists, times 17/45.
    let lists = Vec::from_iter((0..8u32).map(|list| {
        let others = (0..10).filter_map(|place| char::from_u32(0x4e00 + 10 * list + place));
        String::from_iter("yz".chars().filter(|_| list < 2).chain(others).take(10))
    }));
    let conceptual = |lists: &[String]| {
        edges(
            &study(&[("g", &lists.join("|"))]).json("memory infer l.csv --method conceptual")["networks"][0],
        )
    };
    assert_eq!([conceptual(&lists), conceptual(&lists[..3])], ["yz", ""]);
}

#[test]
fn the_others_lend_an_edge_that_one_list_cannot_show() {
    let triangle = ("g", "abc|bca|cab|acb|bac|cba");
    let folder = study(&[triangle, triangle, triangle, triangle, ("g", "abc"), ("h", "abc")]);
    assert_eq!(edges(&folder.json("memory infer l.csv --seed 1")["networks"][4]), "ab bc");
    let together = folder.json("memory infer l.csv --seed 1 --method hierarchical");
    assert_eq!([4, 5].map(|person| edges(&together["networks"][person])), ["ab ac bc", "ab bc"]);
    assert_eq!([0, 1].map(|group| edges(&together["groups"][group])), ["ab ac bc", "ab bc"]);
}

#[test]
fn groups_are_summed_up_and_tested() {
    // Each network is a line, so the mean degrees are 1, 4/3 and 3/2, 8/5.
    let folder = study(&[("x", "ab|ab"), ("x", "abc|abc"), ("y", "abcd|abcd"), ("y", "abcde|abcde")]);
    let test = &folder.json("memory compare l.csv --seed 1")["tests"][0];
    let (a, b) = (1.0 / 36.0f64, 1.0 / 400.0);
    assert_close(number(&test["t"]), (7.0 / 6.0 - 1.55) / (a + b).sqrt(), 1e-9);
    assert_close(number(&test["df"]), (a + b).powi(2) / (a * a + b * b), 1e-9);
    let group = &folder.json("memory score l.csv --by group")["groups"][1];
    assert_eq!(
        [&group["length"], &group["errors"]["length"], &group["counts"]["length"]],
        [&json!(4.5), &json!(0.5), &json!(2)]
    );
    // Two items have one network in any order.
    let shuffled = study(&[("x", "ab|ab")]).json("memory compare l.csv --seed 1 --shuffles 5");
    assert_eq!(shuffled["shuffled"][0]["p"], 1.0);
    assert!(study(&[("x", "abc")]).error("memory compare l.csv").contains("hierarchical"));
}

#[test]
fn ranks_are_correlated_over_the_items_that_a_snafu_network_has() {
    let folder = study(&[("g", "abcz|ab|a")]);
    folder.write("n.csv", "subj,item1,item2,edge\nG,a,b,1\nG,a,c,1\nG,b,c,0\n");
    let ranked = folder.json("memory rank l.csv --network n.csv");
    assert_eq!(ranked["items"], 3);
    assert_all_near(&[number(&ranked["degree"]), number(&ranked["pagerank"])], &[0.75f64.sqrt(); 2], 1e-12);
    let likelihood = |flags: &str| {
        folder.json(&format!("memory score l.csv --network n.csv {flags}"))["lists"][0]["log_likelihood"]
            .clone()
    };
    assert_eq!(likelihood(""), json!(null));
    assert_close(number(&likelihood("--unknown drop")), 0.25f64.ln(), 1e-12);
}

#[test]
fn damage_changes_the_share_of_edges_and_cuts_nothing_off() {
    let measure = |set: &str| Folder::with(&[]).json(&format!("network memory-search --set {set}"));
    let intact = number(&measure("lost=0")["edges"]);
    assert_eq!(number(&measure("added=0.5")["edges"]), intact + (intact / 2.0).round());
    assert_eq!(number(&measure("lost=0.2")["edges"]), intact - (intact / 5.0).round());
    assert_eq!(number(&measure("lost=1")["edges"]), number(&measure("lost=1")["nodes"]) - 1.0);
}

#[test]
fn a_written_network_opens_with_its_climb() {
    let folder = study(&[("g", "abcd|acbd|adcb")]);
    folder.text("memory infer l.csv --seed 1 -o n.toml");
    let mut app = folder.open("n.toml", AnswerLocation::Nowhere);
    assert!(frame(&mut app, "Shift-Tab").contains("► a c b d"));
    assert!(frame(&mut app, "] ]").contains("helps"));
}

stories! {
    a_climb_beside_the_truth: "memory-search", "Shift-Tab ]";
    two_searchers: "forager", "] ] ] ]";
    a_faulty_monitor: "memory-search", ". . . ] ] ] ]";
}
