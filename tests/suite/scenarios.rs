//! Scenario files: the presets, their numbers and their mistakes.

use walklab::chain::{Exact, Scalar, State, Weight};
use walklab::formats::Note;
use walklab::scenario::{PRESETS, write_fitted};

use crate::fixtures::*;

#[test]
fn every_preset_loads_cleanly_and_speaks_both_languages() {
    for name in PRESETS.iter().map(|preset| preset.name) {
        let scenario = preset::<f64>(name);
        assert_eq!(scenario.notes, [], "{name}");
        assert!(scenario.title.japanese.is_some() && scenario.about.japanese.is_some(), "{name}");
    }
}

#[test]
fn a_fraction_of_up_to_a_thousand_parts_is_written_so_that_it_reads_back_exactly() {
    let fractions: Vec<(usize, usize)> = (2..=1_000)
        .flat_map(|parts| [1, parts / 2, parts * 618 / 1_000, parts - 1].map(|share| (share, parts)))
        .collect();
    let arcs = fractions
        .iter()
        .zip(2..)
        .flat_map(|(&(share, parts), from)| [(from, 0, share as f64), (from, 1, (parts - share) as f64)]);
    let text = write_fitted(&chain(fractions.len() + 2, arcs), "counts.txt");
    let read = scenario::<Exact>("fitted.toml", &text).finite().unwrap().chain.clone();
    for (&(share, parts), from) in fractions.iter().zip(2..) {
        assert_eq!(
            read.probability(State::new(from), State::new(0)),
            Exact::from_count(share) / Exact::from_count(parts)
        );
    }
}

#[test]
fn an_exact_decimal_rounds_to_its_nearest_float() {
    for text in
        ["0.1", "+.35", "007.", "9007199254740993", "1.7E+290", "2.2250738585072011e-308", "3e-324", "0e9"]
    {
        let nearest: f64 = text.parse().unwrap();
        assert_eq!(Exact::from_decimal(text, nearest).to_float(), nearest, "{text}");
    }
    let huge = Exact::from_count(10).pow(400);
    assert_eq!([huge.to_float(), huge.pow(-1).to_float()], [f64::INFINITY, 0.0]);
}

#[test]
fn numbers_are_read_exactly_however_they_are_written() {
    let text = r#"chain.matrix = [["35%", 6.5e-1, 0], ["1/3", "2 / 3", 0.0], [0.100_000_000_000_000_000_001, 0.899_999_999_999_999_999_999, 0]]"#;
    let chain = scenario::<Exact>("m.toml", text).finite().unwrap().chain.clone();
    let first_column = chain.states().map(|from| chain.probability(from, State::new(0)).to_string());
    assert_eq!(
        first_column.collect::<Vec<_>>(),
        ["7/20", "1/3", "100000000000000000001/1000000000000000000000"]
    );
}

#[test]
fn only_rounding_excuses_a_row_that_misses_one() {
    let with_row = |row: &str| {
        let entries = row.split(',').count();
        format!("[chain]\nmatrix = [{}]", vec![format!("[{row}]"); entries].join(","))
    };
    for row in ["0.33, 0.33, 0.33", "0.17, 0.17, 0.17, 0.17, 0.17, 0.17", r#""33%", "33%", "33%""#] {
        assert!(
            matches!(scenario::<f64>("m.toml", &with_row(row)).notes[..], [Note::Rescaled { .. }]),
            "{row}"
        );
    }
    for row in ["0.5, 0.4", "0.330, 0.330, 0.330", r#""1/3", "1/3", "33/100""#, "0.3, 0.3, 0.3"] {
        assert!(refusal("m.toml", &with_row(row)).contains("not 1"), "{row}");
    }
}

#[test]
fn mistakes_are_shown_in_their_place_with_a_way_out() {
    let mistakes = [
        "[chain]\nstates = [\"up\", \"down\"]\nmatrix = [[0.5, 0.5],\n          [0.5, 0.4]]",
        "[chain]\nmatrix = [[0.8, 0.3], [0.2, 0.7]]",
        "[chain]\nmatirx = [[1]]",
        "[chain]\nmatrix = [[1/3, 2/3], [1, 0]]",
        "[chain]\nmatrix = [[1.1, -0.1], [nan, 1]]",
        "[chain]\nmatrix = [[1]]\nseed = 3",
        "[chain]\nstates = [\"a\", \"a\"]\nmatrix = [[1, 0], [0, 1]]",
        "[chain.transitions]\nAlice = { Alise = 1 }",
        "[chain.transitions]\nplaying = { over = 1 }",
        "starts = [\"Wolff\"]\n[network]\nedges = [[\"Wolf\", \"Dog\"]]",
        "starts = [{ a = 0.5, b = 0.2 }]\n[network]\nedges = [[\"a\", \"b\"]]",
        "[network]\nedges = [[\"a\", \"b\", -2]]",
        "[network]\nedges = [[\"a\"]]",
        "[network]\nedges = []",
        "[network]\nfile = \"missing.csv\"",
        "[network]\nedges = [[1, 2]]\n[chain]\nmatrix = [[1]]",
        "title = \"Nothing\"",
    ];
    insta::assert_snapshot!(mistakes.map(|text| refusal("mine.toml", text)).join("\n\n"));
}

#[test]
fn what_came_with_pasted_text_is_named() {
    assert!(refusal("a.toml", "```toml\n[board]\nsquares = 9\n```").contains("copied text"));
    assert!(refusal("a.toml", "[board]\nsquares\u{a0}= 9").contains("no-break"));
}

#[test]
fn a_slip_of_the_keyboard_is_answered_with_what_to_type() {
    for (text, advice) in [
        ("[chain.transitions]\n晴れ = { a = 1 }", "put a name in quotation marks"),
        ("[chain]\nmatrix = [[.9, 0.1], [0.5, 0.5]]", "as in 0.9"),
        ("[chain]\nmatrix = [[0.9，0.1], [0.5, 0.5]]", "full-width punctuation"),
        ("[network]\nfile = \"C:\\Users\\e.csv\"", "single quotation marks"),
        ("[network]\nfile = \"data\\net.csv\"", "single quotation marks"),
        ("[chain.transitions]\na = { a = 1 }\nseed = 7", "goes at the top"),
        ("[chain.transitions]\n0.5 = { 0.5 = 1 }", "\"0.5\""),
        ("[chain.transitions]\nA = { A = 0.5, b = 0.5 }\nB = { A = 1 }", "did you mean `B`"),
    ] {
        let report = refusal("s.toml", text);
        assert!(report.contains(advice), "{report}");
    }
    let twice = scenario::<f64>("s.toml", "[network]\nedges = [['Dog', 'Cat'], ['Cat', 'Dog ']]");
    assert_eq!(twice.notes, [walklab::formats::Note::LookAlikes("Dog".to_owned())]);
}
