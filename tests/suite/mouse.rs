//! Clicks and the wheel.

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use unicode_width::UnicodeWidthStr;
use walklab::tui::{App, Event};

use crate::fixtures::{preset, scenario};
use crate::screens::{frame, open};

const CLICK: MouseEventKind = MouseEventKind::Down(MouseButton::Left);

/// Uses the mouse on the first place that shows `text`, and gives the next frame.
fn point(app: &mut App, kind: MouseEventKind, text: &str) -> String {
    point_at(app, kind, |_| true, text)
}

fn point_at(app: &mut App, kind: MouseEventKind, is_row: fn(&str) -> bool, text: &str) -> String {
    let screen = frame(app, "");
    let place = |(row, line): (usize, &str)| Some((row as u16, line[..line.find(text)?].width() as u16));
    let (row, column) = screen
        .lines()
        .enumerate()
        .filter(|(_, line)| is_row(line))
        .find_map(place)
        .unwrap_or_else(|| panic!("{screen}"));
    app.update(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    frame(app, "")
}

#[test]
fn a_click_opens_a_tab_and_a_second_click_a_preset() {
    let mut app = open(preset("chibany"));
    assert!(point(&mut app, CLICK, "Matrix").contains("[Matrix]"));
    app.press("o");
    assert!(point(&mut app, CLICK, "ball-game").contains("Three friends"));
    assert!(point(&mut app, CLICK, "Analysis").contains("► ball-game"));
    assert!(!point(&mut app, CLICK, "ball-game").contains("ball-game"));
}

#[test]
fn the_walker_steps_to_a_neighbour_that_is_clicked_and_to_no_other_node() {
    let edges = r#"network.edges = [["Home", "Park"], ["Home", "Shop"], ["Shop", "Pier"]]"#;
    let mut app = open(scenario("town.toml", edges));
    // A row of the picture's boxes has each name before the bars do.
    let mut click = |name: &str| point_at(&mut app, CLICK, |line| line.matches('│').count() > 4, name);
    assert!(click("Pier").contains("t = 0"));
    assert!(click("Shop").contains("Home → Shop"));
    assert!(click("Pier").contains("Shop → Pier"));
}

#[test]
fn the_wheel_zooms_a_network_and_elsewhere_turns_the_clock() {
    let mut app = open(preset("karate"));
    assert!(point(&mut app, MouseEventKind::ScrollUp, "⠤").contains("1.5×"));
    assert!(point(&mut app, MouseEventKind::ScrollDown, "Share of").contains("t = 1 "));
}

#[test]
fn a_lab_takes_clicks_on_its_choices_and_arrows() {
    let pages = "[[lesson]]\nscenario = 'chibany'\nask = 'Hm?'\nchoices = ['Yea', 'Nay']\nanswer = 2\n[[lesson]]\nsay = 'Bye'";
    let mut app = open(scenario("lab.toml", pages));
    assert!(point(&mut app, CLICK, "Nay").contains("► 2  Nay"));
    assert!(point(&mut app, CLICK, "Nay").contains("Right."));
    assert!(point(&mut app, CLICK, "n ►").contains("Bye"));
}

#[test]
fn a_click_on_a_tab_keeps_the_step_whatever_view_lies_between() {
    let mut app = open(preset("small-world"));
    // After Measures comes Growth, whose clock ends long before this step.
    app.press("Shift-Tab g 999 Enter");
    let text = point(&mut app, CLICK, "Matrix");
    assert!(text.contains("[Matrix]") && text.contains("t = 999"), "{text}");
}
