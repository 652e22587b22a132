//! Text models: cutting, counting, scoring and writing, in commands and on screen.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proptest::prelude::*;
use unicode_segmentation::UnicodeSegmentation;
use walklab::chain::{Exact, Start, State, Walk};
use walklab::clock::Process;
use walklab::models::text::{Corpus, Ngrams, Rule, Split, TextChain, Transcript, Unit, Writer, sentences};

use crate::fixtures::*;
use crate::screens::story;

const TINY: &str = "[text]\ntext = \"ab\\nabb\\nb\"\nunit = \"letter\"\norder = 1\nsplit = \"lines\"";

fn samples(text: &str, split: Split) -> Vec<String> {
    let corpus = Corpus::read(text, Unit::Letter, split).unwrap();
    corpus.samples().map(|sample| corpus.spell(sample)).collect()
}

fn letters(lines: &[String], order: usize) -> Ngrams {
    Ngrams::new(Arc::new(Corpus::read(&lines.join("\n"), Unit::Letter, Split::Lines).unwrap()), order)
}

fn generated(folder: &Folder, arguments: &str) -> Vec<String> {
    serde_json::from_value(folder.json(&format!("generate {arguments} --seed 1"))["samples"].take()).unwrap()
}

#[test]
fn wrapped_prose_gives_whole_sentences() {
    let text = "A title\n\nIt was a\n  dark night.  Who\ngoes (there)? ***\n \n猫が\n走る。犬が歩く。\n\n한국어\n문장";
    let expected = [
        "A title",
        "It was a dark night.",
        "Who goes (there)?",
        "***",
        "猫が走る。",
        "犬が歩く。",
        "한국어 문장",
    ];
    assert_eq!(samples(text, Split::Sentences), expected);
    assert_eq!(
        samples("これは\nRustです。\n\nSay 猫\nagain.", Split::Sentences),
        ["これはRustです。", "Say 猫 again."]
    );
    assert_eq!(
        samples("朝だ。「やあ」と猫。『本』だ。", Split::Sentences),
        ["朝だ。", "「やあ」と猫。", "『本』だ。"]
    );
    assert_eq!(samples(" a. B \n\nc", Split::Lines), ["a. B", "c"]);
    for split in [Split::Lines, Split::Sentences] {
        assert_eq!(samples("Go on.\n\u{feff}Go on.", split), ["Go on."; 2]);
    }
}

#[test]
fn a_letter_is_what_a_reader_sees() {
    assert_eq!(Corpus::read("e\u{301}🇯🇵👨‍👩‍👧", Unit::Letter, Split::Lines).unwrap().tokens(), [1, 2, 3, 0]);
}

#[test]
fn the_chain_has_the_counted_fractions() {
    let chain = scenario::<Exact>("m.toml", TINY).finite().unwrap().chain.clone();
    assert_eq!(chain.names().iter().collect::<Vec<_>>(), ["(start)", "a", "b"]);
    let row =
        |from| chain.states().map(|to| chain.probability(from, to).to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(chain.states().map(row).collect::<Vec<_>>(), ["0 2/3 1/3", "0 0 1", "3/4 0 1/4"]);
}

#[test]
fn scores_match_those_worked_by_hand() {
    let folder = Folder::with(&[("m.toml", TINY), ("seen.txt", "abb"), ("unseen.txt", "b\nbaz")]);
    let seen = folder.json("score m.toml seen.txt");
    assert_close(seen["log_probability"].as_f64().unwrap(), (2.0 / 3.0 * 0.25 * 0.75f64).ln(), 1e-14);
    assert_close(seen["perplexity"].as_f64().unwrap(), 8f64.powf(0.25), 1e-14);
    let unseen = folder.json("score m.toml unseen.txt");
    assert!(unseen["log_probability"].is_null());
    assert_eq!(unseen["unseen"], "sample 2 is impossible: `a` never follows `b` in the source");
    // The four outcomes are a, b, the end and anything else.
    let by_hand: f64 = (2.0 / 7.0 * 4.0 / 8.0) * (2.0 / 7.0 * 1.0 / 8.0 * 1.0 / 6.0 * 1.0 / 4.0);
    let smoothed = folder.json("score m.toml unseen.txt --smoothing 1");
    assert_close(smoothed["log_probability"].as_f64().unwrap(), by_hand.ln(), 1e-14);
    let blind = folder.json("score m.toml seen.txt --order 0");
    assert_close(
        blind["log_probability"].as_f64().unwrap(),
        (2.0 * 4.0 * 4.0 * 3.0 / 9f64.powi(4)).ln(),
        1e-14,
    );
}

#[test]
fn novel_names_are_made_of_the_sources_triples() {
    let source = include_str!("../../scenarios/company-names.toml").split("\"\"\"").nth(1).unwrap();
    let names = generated(&Folder::with(&[]), "company-names --count 300 --novel");
    assert_eq!(names.len(), 300);
    for name in names {
        assert!(!source.lines().any(|line| line == name), "{name}");
        let padded = format!("\n{name}\n");
        assert!((3..=padded.len()).all(|end| source.contains(&padded[end - 3..end])), "{name}");
    }
}

#[test]
fn a_plain_file_is_words_of_order_two_however_it_was_saved() {
    let folder = Folder::with(&[("t.txt", "\u{feff}We saw the\r\ncat sit. They fed the cat\r\nfish.\r\n")]);
    let expected =
        ["They fed the cat fish.", "They fed the cat sit.", "We saw the cat fish.", "We saw the cat sit."];
    assert_eq!(
        BTreeSet::from_iter(generated(&folder, "t.txt --count 99")),
        expected.map(String::from).into()
    );
    assert!(folder.error("generate t.txt --novel --order 3").contains("--order 2"));
}

#[test]
fn mistakes_are_named() {
    let many_words: String = (0..5_001).map(|number| format!("w{number} ")).collect();
    let folder = Folder::with(&[("blank.txt", " \n"), ("many.txt", &many_words)]);
    for (arguments, reason) in [
        ("generate blank.txt", "there is no text"),
        ("generate animals", "not a model of text"),
        ("generate sentences --order 21", "limit of 20"),
        ("generate sentences --damping 0.5", "does not apply"),
        ("check animals --order 1", "no [text] table"),
        ("check many.txt --order 0", "limit of 5000"),
        ("score animals many.txt --smoothing 1", "for a model of text"),
    ] {
        assert!(folder.error(arguments).contains(reason), "{arguments}");
    }
    assert!(refusal("m.toml", "[text]\norder = 1").contains("`text` and `file`"));
    assert!(refusal("m.toml", "[text]\ntext = 'a'\norder = 99").contains("m.toml:3"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn segmenting_in_windows_equals_segmenting_everything(
        text in "[aabAB..!?  \"),;:1\n\r\t\u{b}\u{85}\u{301}\u{ad}\u{2029}éÉ猫。”-]{0,60}",
    ) {
        prop_assert_eq!(sentences(&text), text.split_sentence_bounds().collect::<Vec<_>>());
    }

    #[test]
    fn the_score_and_the_chain_agree_with_plain_counting(
        lines in prop::collection::vec("[ab^_#2]( ?[ab^_]){0,4}", 1..12),
        order in 0..5usize,
    ) {
        let padded: Vec<String> = lines.iter().map(|line| format!("{}{line}>", "<".repeat(order))).collect();
        let grams = || padded.iter().flat_map(|line| line.as_bytes().windows(order + 1));
        let mut counts: BTreeMap<&[u8], f64> = BTreeMap::new();
        grams().flat_map(|gram| [gram, &gram[..order]]).for_each(|key| *counts.entry(key).or_default() += 1.0);
        let expected: f64 = grams().map(|gram| (counts[gram] / counts[&gram[..order]]).ln()).sum();

        let ngrams = letters(&lines, order);
        let corpus = ngrams.corpus().clone();
        assert_close(ngrams.score(&corpus, 0.0).iter().map(|score| score.log_probability).sum(), expected, 1e-12);

        let (model, chain) = TextChain::build::<f64>(ngrams);
        prop_assert_eq!(chain.len(), chain.links().len());
        let (mut here, mut walked) = (State::default(), 0.0);
        for &token in corpus.tokens() {
            let (next, chance) = chain.moves(here).find(|&(to, _)| model.written(to) == token).unwrap();
            (here, walked) = (next, walked + chance.ln());
        }
        assert_close(walked, expected, 1e-12);
    }

    #[test]
    fn the_writer_writes_what_the_walker_does(
        lines in prop::collection::vec("[abc]{1,6}", 1..12),
        order in 0..4usize,
        seed in 0..99u64,
    ) {
        let writer = Writer::new(Rule::Counts(Arc::new(letters(&lines, order))), seed);
        let mut page = writer.start();
        (0..20).for_each(|batch| writer.advance(&mut page, 3 * batch, 3 * batch + 3));
        let (model, chain) = TextChain::build(letters(&lines, order));
        let walk = Walk::new(Arc::new(chain), &Start::at(State::default()), seed, 0);
        let (_, walked) = Transcript { model: Arc::new(model), walk }.run(60, &unwatched()).unwrap();
        prop_assert!(walked.tokens().ends_with(&page.tokens()));
    }
}

stories! {
    the_blank_page: "company-names", "";
    names_grow: "company-names", "g 75 Enter";
    steering_a_sentence: "sentences", "g 62 Enter Down Right Down";
    six_orders: "sentences", "Tab g 150 Enter";
    six_orders_of_words_in_japanese: "sentences", "Tab m L ] ] ]";
}

#[test]
fn steering_takes_the_likeliest_choice_first() {
    assert!(story("sentences", "Down Right").contains("► The ▌"));
}

#[test]
fn the_dial_turns_the_order_and_stops_at_zero() {
    assert!(story("company-names", "] .").contains("Letters, order 3"));
    let lowest = story("company-names", ", , ,");
    assert!(lowest.contains("Letters, order 0") && lowest.contains("no further"));
}

#[test]
fn the_page_does_not_depend_on_the_route_to_its_step() {
    for view in ["", "Tab"] {
        let direct = story("company-names", &format!("{view} g 9000 Enter"));
        assert_eq!(story("company-names", &format!("{view} ] g 9011 Enter [ Left")), direct);
    }
}

#[test]
fn a_title_does_not_end_a_sentence() {
    let text = "“Mr. Holmes met Dr. Watson (e.g. Mrs. Hudson saw it). So did I. Good.";
    let corpus = Corpus::read(text, Unit::Word, Split::Sentences).unwrap();
    assert_eq!(corpus.samples().map(<[_]>::len).collect::<Vec<_>>(), [10, 3, 1]);
}

#[test]
fn a_script_without_spaces_is_read_by_letters() {
    let unit = |text| {
        text_model(&scenario::<f64>("t.toml", &format!("[text]\ntext = '{text}'"))).ngrams().corpus().unit()
    };
    assert_eq!(unit("吾輩は猫である。名前はまだ無い。"), Unit::Letter);
    assert_eq!(unit("吾輩 は 猫 で ある 。"), Unit::Word);
    assert_eq!(unit("A cat is 猫."), Unit::Word);
}

#[test]
fn an_initial_ends_no_sentence_and_an_accent_has_one_coding() {
    let folder = Folder::with(&[
        ("t.txt", "\u{feff}\u{feff}J. K. Lee saw a café. So did I. Go."),
        ("u.txt", "J. K. Lee saw a cafe\u{301}."),
    ]);
    let scores = folder.json("score t.txt u.txt --order 1");
    assert_eq!(scores["sequences"].as_array().unwrap().len(), 1);
    assert_close(scores["log_probability"].as_f64().unwrap(), (1.0f64 / 3.0).ln(), 1e-12);
}
