//! The labs that ship: their words, their answers, and what they say is on screen.

use walklab::scenario::{Lab, Options, PRESETS, Page, Quantity, Scenario, Source, Task, TypedNumber};

use walklab::tui::{AnswerLocation, to_text};

use crate::fixtures::*;
use crate::screens::frame;

const LABS: [&str; 7] =
    ["lab-chains", "lab-ruin", "lab-networks", "lab-memory", "lab-hidden", "lab-mcmc", "lab-queues"];

/// A page of a lab, with the scenario that it shows.
struct Visit {
    page: Page,
    scenario: Scenario,
}

fn visits(name: &str) -> Vec<Visit> {
    let opened: Scenario = Scenario::load(Source::preset(name).unwrap(), Options::default()).unwrap();
    let lab: &Lab = opened.lab.as_ref().unwrap();
    let visit = |(place, page): (usize, &Page)| {
        let scenario = lab.scenario_at(place, Options::default()).unwrap();
        lab.check_page(place, &scenario.model, &unwatched()).unwrap();
        Visit { page: page.clone(), scenario }
    };
    lab.pages.iter().enumerate().map(visit).collect()
}

/// The one page of all the labs that asks `phrase`.
fn page_asking(phrase: &str) -> Visit {
    let mut found = LABS.into_iter().flat_map(visits).filter(|visit| visit.page.question().contains(phrase));
    let visit = found.next().unwrap_or_else(|| panic!("no page asks {phrase}"));
    assert!(found.next().is_none(), "two pages ask {phrase}");
    visit
}

impl Visit {
    fn answer(&self) -> f64 {
        let Task::Number { answer, .. } = &self.page.task else { panic!("{:?}", self.page) };
        answer.get_ref().value(&self.scenario.model, &unwatched()).unwrap()
    }

    /// The explanation has `figure` in both languages, and it is `value` to as many places as it shows.
    #[track_caller]
    fn assert_quotes(&self, figure: &str, value: f64) {
        let places = figure.split_once('.').map_or(12, |(_, decimals)| decimals.len() as i32);
        let rounding = 0.5 * 10f64.powi(-places);
        assert!(
            TypedNumber::parse(figure).unwrap().is_right(value, Some(rounding)),
            "{figure} is not {value}"
        );
        let explain = self.page.explain.as_ref().unwrap();
        for text in [&explain.english, explain.japanese.as_ref().unwrap()] {
            let mut figures = text.split(|letter: char| !letter.is_ascii_digit() && !"./".contains(letter));
            assert!(figures.any(|found| found.trim_end_matches('.') == figure), "no {figure} in {text}");
        }
    }
}

#[test]
fn every_text_of_every_preset_has_its_japanese() {
    let has_kana = |text: &str| text.chars().any(|letter| ('ぁ'..='ヿ').contains(&letter));
    for preset in PRESETS {
        let document: toml::Value = toml::from_str(preset.text).unwrap();
        let pages = document.get("lesson").map_or(&[][..], |pages| pages.as_array().unwrap());
        let japanese = |text: &toml::Value| match text.get("ja").and_then(toml::Value::as_str) {
            Some(japanese) if !japanese.is_empty() => japanese.to_owned(),
            _ => panic!("{} has no Japanese for {text}", preset.name),
        };
        // A title may be all kanji, and a choice all numbers or names.
        let choices = pages.iter().filter_map(|page| page.get("choices")?.as_array()).flatten();
        choices.chain([&document["title"]]).for_each(|label| drop(japanese(label)));
        let prose = pages.iter().flat_map(|page| ["say", "ask", "explain", "hint"].map(|key| page.get(key)));
        for text in prose.flatten().chain([&document["about"]]) {
            assert!(has_kana(&japanese(text)), "{} has no Japanese for {text}", preset.name);
        }
    }
}

#[test]
fn every_page_opens_and_every_task_is_explained() {
    let shipped = PRESETS.iter().filter(|shipped| preset::<f64>(shipped.name).lab.is_some());
    assert_eq!(shipped.map(|shipped| shipped.name).collect::<Vec<_>>(), LABS);
    for Visit { page, scenario } in LABS.into_iter().flat_map(visits) {
        assert!(scenario.has_fixed_seed, "{}", page.question());
        assert_eq!(page.explain.is_none(), matches!(page.task, Task::Read), "{}", page.question());
    }
}

#[test]
fn answers_and_their_explanations_agree_with_closed_forms() {
    let cases = [
        ("Tonkatsu in two days", 0.65 * 0.65 + 0.35 * 0.82, "0.7095"),
        ("What is p?", 82.0 / 117.0, "0.701"),
        ("on A at t = 1001", 0.0, "0"),
        ("at Port years later", 0.75 * 0.6 / (0.2 + 0.6), "0.5625"),
        ("a step from 5 to 6", 0.5 * 48.0 / 60.0, "0.4"),
        ("steps to Dog", 1.0 / 4.0, "1/4"),
        ("on Lion after exactly two steps", 1.0 / 2.0 / 4.0, "1/8"),
        ("visits goes to Lion", 3.0 / (2.0 * 8.0), "3/16"),
        ("the diameter", 3.0, "3"),
        ("a step from 4 to 5", 0.9 + 0.1 / 8.0, "0.9125"),
        // A ring with k neighbours has 3 (k - 2) / (4 (k - 1)).
        ("What is the clustering", 3.0 * 2.0 / (4.0 * 3.0), "1/2"),
        ("response time of cat", (5 - 2 + "cat".len()) as f64, "6"),
        ("to reach Cat", 1.0 / 0.5, "2"),
        // Two tries on average, and the one that fails costs two more steps.
        ("from Cat to a new animal", 2.0 + 2.0, "4"),
        ("spell of cheating", 1.0 / 0.1, "10"),
        ("rolls use the loaded die", 0.05 / (0.05 + 0.1), "1/3"),
        ("now that the die is loaded", (0.5 / 3.0) / (0.5 / 3.0 + 2.0 / 3.0 / 6.0), "3/5"),
        ("divided by that of p = 0.5", 0.7f64.powi(7) * 0.3f64.powi(3) * 1024.0, "2.28"),
        ("A chain at 0.7 proposes", 1.0 / (0.7f64.powi(7) * 0.3f64.powi(3) * 1024.0), "0.44"),
        ("nobody has come by time 1", (-2.0f64).exp(), "0.135"),
        ("the departure wins", 3.0 / 5.0, "3/5"),
        ("does that race last", 1.0 / 5.0, "1/5"),
        ("is the shop empty", 3.0 / 5.0, "3/5"),
        ("give to r", 5.0 / 9.0, "5/9"),
    ];
    for (phrase, value, figure) in cases {
        let visit = page_asking(phrase);
        assert_close(visit.answer(), value, 1e-12);
        visit.assert_quotes(figure, value);
    }
    let is_number = |visit: &Visit| matches!(visit.page.task, Task::Number { .. });
    // The one left over depends on the seed, and is checked below. So are the numbers that vary.
    assert_eq!(
        LABS.into_iter().filter(|lab| *lab != "lab-ruin").flat_map(visits).filter(is_number).count(),
        cases.len() + 1
    );
}

#[test]
fn the_random_network_is_connected_at_the_step_that_its_lab_says() {
    let visit = page_asking("the last node join");
    let components = |step: f64| {
        let options = Options { grown_to: Some(step as u64), ..visit.scenario.options.clone() };
        let grown = Scenario::load(visit.scenario.source.clone(), options).unwrap();
        Quantity::measure("components").unwrap().value(&grown.model, &unwatched()).unwrap()
    };
    assert_eq!([visit.answer() - 1.0, visit.answer()].map(components), [2.0, 1.0]);
}

#[test]
fn figures_behind_the_choices_are_right() {
    let folder = Folder::with(&[]);
    page_asking("ten days later").assert_quotes("0.17", 0.82 - 0.65);
    // p = 1/4 + (1/2 + p/2) / 4, at once or by way of Wolf.
    page_asking("The list so far").assert_quotes("3/7", (1.0 / 4.0 + 1.0 / 8.0) / (1.0 - 1.0 / 8.0));

    let degrees = folder.json("network karate")["degrees"].as_object().unwrap().clone();
    let moment = |power| -> f64 {
        let term = |(degree, nodes): (&String, &serde_json::Value)| {
            degree.parse::<f64>().unwrap().powi(power) * nodes.as_f64().unwrap()
        };
        degrees.iter().map(term).sum()
    };
    page_asking("the answers average").assert_quotes("7.8", moment(2) / moment(1));

    let recall = page_asking("holds 65 animals, and 100 steps have found 42");
    let found = |steps: u32| {
        let seed = recall.scenario.seed;
        let lists =
            folder.json(&format!("memory recall memory-search --lists 1 --steps {steps} --seed {seed}"));
        lists["lists"][0]["items"].as_array().unwrap().len()
    };
    assert_eq!([100, 20_000].map(found), [42, 65]);
    assert!((43..=52).contains(&found(200)));
}

#[test]
fn each_goal_begins_unmet_and_is_met_by_the_edit_that_its_page_explains() {
    let cases = [
        ("only half of all days", "[0.82, 0.18]", "[0.35, 0.65]"),
        ("make this chain ergodic", "A = { B = 1 }", "A = { A = 0.01, B = 0.99 }"),
        (
            "work backwards, from the long run",
            "[[0,   0.1, 0.9],\n          [0.5, 0,   0.5],\n          [0.8, 0.2, 0  ]]",
            "[[0.5, 0.3, 0.2], [0.5, 0.3, 0.2], [0.5, 0.3, 0.2]]",
        ),
        ("a fifth of all visits", "edges = [", r#"edges = [["Zebra", "Dog"], ["Zebra", "Cat"],"#),
        ("You own page 8", "[7, 8],", "[7, 8], [8, 8],"),
        ("falls into two pieces", r#"["Cat", "Lion"], ["Cat", "Tiger"],"#, ""),
        ("the casino is yours", "[0.10, 0.90]", "[0.05, 0.95]"),
    ];
    for (phrase, before, after) in cases {
        let Visit { page, scenario: shown } = page_asking(phrase);
        let Task::Build { goal, tolerance } = &page.task else { panic!("{phrase} has no goal") };
        let is_met =
            |edited: &Scenario| goal.get_ref().standing(*tolerance, &edited.model, &unwatched()).is_met;
        let text = PRESETS.iter().find(|preset| preset.name == shown.source.name()).unwrap().text;
        let edited = scenario("edited.toml", &text.replace(before, after));
        assert_eq!([&shown, &edited].map(is_met), [false, true], "{phrase}");
    }
    let is_goal = |visit: &Visit| matches!(visit.page.task, Task::Build { .. });
    assert_eq!(
        LABS.into_iter().filter(|lab| *lab != "lab-ruin").flat_map(visits).filter(is_goal).count(),
        cases.len()
    );
}

#[test]
fn a_copy_of_a_lab_is_the_lab_and_not_its_first_model() {
    let folder = Folder::with(&[]);
    folder.text("new mine.toml --from lab-chains");
    assert_eq!(
        folder.read("mine.toml"),
        Source::preset("lab-chains").unwrap().scenario_text().unwrap().unwrap()
    );
    assert!(folder.error("new other.toml --from lab-chains --damping 0.5").contains("lose the lab's pages"));
}

#[test]
fn the_ruin_lab_has_the_closed_forms_of_each_students_numbers() {
    let lab = preset::<f64>("lab-ruin").lab.unwrap();
    for student in ["Aiko", "Ben", "Chen", "Dora"] {
        let lab = lab.for_student(student).unwrap();
        let numbers = lab.numbers().iter().map(|(_, value)| value.parse::<f64>().unwrap());
        let [goal, k, p, n, m] = Vec::from_iter(numbers)[..] else { panic!("{:?}", lab.numbers()) };
        let (r, returns) = ((1.0 - p) / p, if n == 4.0 { 6.0 / 16.0 } else { 20.0 / 64.0 });
        let unfair = (r.powf(k) - 1.0) / (r.powf(goal) - 1.0);
        let expected = [returns, m, k / goal, 2.0, k * (goal - k), p * p / (1.0 - p + p * p), unfair];
        let answers = (0..lab.pages.len()).filter_map(|page| lab.answer_at(page, &unwatched()).unwrap());
        assert_all_near(&Vec::from_iter(answers), &expected, 1e-10);
    }
}

#[test]
fn the_ruin_labs_goals_are_met_by_rewriting_its_rules() {
    let folder = Folder::with(&[]);
    let mut app = folder.open("lab-ruin", AnswerLocation::ByName);
    app.press(&format!("Aiko Enter {}", "Esc n ".repeat(11)));
    let ties = "e m Down Right Right Enter Ctrl-U 1/4 Enter Down Enter Ctrl-U 1/4 Enter";
    assert!(frame(&mut app, ties).contains("Goal met."));
    let bold = "Esc n e m Down Right Enter Ctrl-U i+min(i,N-i) Enter Down Enter Ctrl-U i-min(i,N-i) Enter";
    assert!(frame(&mut app, bold).contains("Goal met."));
}

#[test]
fn every_page_of_every_lab() {
    let folder = Folder::with(&[]);
    for name in LABS {
        let mut app = folder.open(name, AnswerLocation::Nowhere);
        let frames =
            (0..visits(name).len()).map(|page| frame(&mut app, if page == 0 { "" } else { "Esc n" }));
        insta::assert_snapshot!(name, frames.collect::<Vec<_>>().join("\n"));
    }
}

#[test]
fn the_memory_lab_names_no_animal_before_the_students_list_and_then_shows_it() {
    let mut app = Folder::with(&[]).open("lab-memory", AnswerLocation::Nowhere);
    let first = to_text(&app.snapshot(100, 30));
    assert!(["dog", "cat", "lion", "Time around"].iter().all(|word| !first.contains(word)), "{first}");
    let second = frame(&mut app, "Enter cats Enter ゾウ Enter wolves Enter Esc Esc n");
    let has_line = |item: &str, category: &str| {
        second.lines().any(|line| line.contains(item) && line.contains(category))
    };
    assert!(
        has_line("cats", "pets") && has_line("ゾウ", "savanna") && has_line("wolves", "forest"),
        "{second}"
    );
}
