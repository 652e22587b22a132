//! The questions of a course on the screen, and in a lab.

use walklab::scenario::{PRESETS, Scenario, Task};

use crate::fixtures::*;
use crate::screens::{frame, open, story};

stories! {
    the_length_of_a_game: "gamblers-ruin", "Shift-Tab Down Down Down g 30 Enter";
    one_state_before_another: "animals", "Shift-Tab Shift-Tab t Zebra Enter b Dog Enter Down g 99 Enter";
    a_value_along_the_walk: "drunkard", "d g 500 Enter";
    a_table_of_distributions: "chibany", "Tab d ]";
    one_state_from_each_start: "three-state", "Tab d d ] ]";
    the_balance_of_one_state: "animals", "Tab Tab Tab d Down Down";
    a_diagram_beside_its_matrix: "three-state", "Tab Tab d";
    the_fundamental_matrix: "coupons", "Tab Tab d d >";
    two_histograms_of_degrees: "preferential", "Tab m d g 60 Enter";
}

#[test]
fn the_first_step_equation_has_the_gamblers_numbers() {
    // From i of 10, a fair game lasts i (10 - i) steps and is won with chance i / 10.
    assert!(story("gamblers-ruin", "Shift-Tab Down Down Down").contains("= 1 + 0.50×16 + 0.50×24 = 21"));
    assert!(story("gamblers-ruin", "Shift-Tab Enter Down Down Down").contains("= 0.50×0.2 + 0.50×0.4 = 0.3"));
}

#[test]
fn a_typed_target_follows_its_parameter_and_a_slip_is_explained() {
    assert!(story("gamblers-ruin", "Shift-Tab t i==N Enter ; .").contains("Reaching 11"));
    assert!(story("animals", "Shift-Tab Shift-Tab t Zebro Enter").contains("Zebra"));
}

#[test]
fn a_finished_race_does_not_keep_a_far_step_waiting() {
    assert!(story("chibany", "Shift-Tab g 1e15 Enter").contains("1000 of 1000 arrived"));
    assert_eq!(
        story("chibany", "Shift-Tab g 1e9 Enter g 2 Enter"),
        story("chibany", "Shift-Tab Right Right")
    );
}

#[test]
fn the_hitting_view_answers_by_any_step_and_for_a_return() {
    // Each lunch of tonkatsu is followed by a hamburger with chance 0.35, and π(Tonkatsu) = 82/117.
    assert!(
        story("chibany", "Shift-Tab g 20 Enter").contains(&format!("so far {:.4}", 1.0 - 0.65f64.powi(20)))
    );
    assert!(story("chibany", "Shift-Tab Enter").contains(&format!("mean return {:.4}", 117.0 / 82.0)));
}

#[test]
fn a_value_of_an_absorbing_chain_has_its_total() {
    let text =
        "[chain]\nstates = ['on', 'off']\nmatrix = [[0.75, 0.25], [0, 1]]\n[values]\ncost = { on = 3 }";
    assert!(frame(&mut open(scenario("bulb.toml", text)), "d").contains("mean total until absorbed: 12"));
}

#[test]
fn an_absorbing_chain_leads_with_where_it_ends() {
    let screen = story("gamblers-ruin", "Tab Tab Tab");
    assert!(
        screen.contains("From 3, the walk is absorbed after 21 steps")
            && screen.contains("9 states are transient"),
        "{screen}"
    );
    assert!(!screen.contains("return") && !screen.contains('∞'), "{screen}");
}

#[test]
fn the_new_figures_give_nothing_away_while_answers_are_hidden() {
    for (name, keys, answer) in [
        ("gamblers-ruin", "Shift-Tab Down Down Down", "21"),
        ("chibany", "Tab d ]", "0.701"),
        ("chibany", "Tab d d ]", "0.701"),
        ("chibany", "Tab Tab Tab d", "0.7009"),
        ("chibany", "Tab Tab d d", "2.86"),
        ("drunkard", "d", "long run 7.467"),
    ] {
        assert!(
            story(name, keys).contains(answer) && !story(name, &format!("{keys} v")).contains(answer),
            "{name}: {keys}"
        );
    }
}

#[test]
fn every_preset_shows_its_next_tab_at_eighty_columns() {
    for name in PRESETS.iter().map(|preset| preset.name).filter(|name| !name.starts_with("lab-")) {
        let screen = frame(&mut open(preset(name)), "");
        assert!(!screen.lines().next().unwrap().contains("] 1/"), "{screen}");
    }
}

fn lab(page: &str) -> Scenario {
    let model = "starts = ['a']\n[chain]\nstates = ['a', 'b', 'c']\nmatrix = [['1/2', '1/4', '1/4'], [1, 0, 0], [1, 0, 0]]";
    scenario("lab.toml", &format!("{model}\n[values]\ngain = {{ a = 3, b = -6 }}\n[[lesson]]\n{page}"))
}

#[test]
fn a_lab_can_ask_for_each_number() {
    // The walk leaves `a` after a geometric time of mean 2, and always comes straight back: π = (2/3, 1/6, 1/6).
    for (written, expected) in [
        ("hitting = ['b', 'c'], of = 'variance'", 2.0),
        ("hitting = ['b'], before = ['c'], of = 'probability'", 0.5),
        ("hitting = ['b'], before = ['c'], of = 'steps_if_hit'", 2.0),
        ("hitting = ['b', 'c'], at = 3", 0.125),
        ("hitting = ['b', 'c'], within = 3", 0.875),
        ("mean = 'gain'", 1.0),
        ("mean = 'gain', of = 'variance'", 11.0),
        ("mean = 'a', of = 'autocorrelation_time'", 1.0 / 3.0),
        ("mean = 'a', after = 2", 0.75),
        ("mean = 'gain', until = ['b', 'c']", 6.0),
        ("mean = 'a', discount = 0.5", 1.6),
        ("reversed = 'b'", 0.25),
        ("mixing_time = 0.1", 3.0),
    ] {
        let lab = lab(&format!("ask = '?'\nanswer = {{ {written} }}"));
        let Task::Number { answer, .. } = &lab.lab.as_ref().unwrap().pages[0].task else {
            panic!("{written}")
        };
        assert_close(answer.get_ref().value(&lab.model, &unwatched()).unwrap(), expected, 1e-12);
    }
}

#[test]
fn a_goal_can_be_any_number() {
    let page = "say = 'Go.'\ngoal = { numbers = [{ label = 'steps to leave', number = { hitting = ['b', 'c'] }, is = 4 }] }";
    let before = frame(&mut open(lab(page)), "");
    assert!(before.contains("○ steps to leave") && before.contains('4'), "{before}");
    assert!(frame(&mut open(lab(page)), "e 3/4 Enter Esc").contains("✓ steps to leave"));
}
