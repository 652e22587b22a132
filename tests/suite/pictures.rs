//! The picture follows the model's shape.

use walklab::chain::State;
use walklab::network::communities::communities;
use walklab::network::{Direction, Network};
use walklab::tui::{AnswerLocation, to_text};

use crate::fixtures::*;
use crate::screens::{frame, open, story};

fn edges(pairs: impl IntoIterator<Item = (usize, usize)>, prefix: &str) -> String {
    pairs.into_iter().map(|(a, b)| format!("{prefix}{a} {prefix}{b}\n")).collect()
}

fn shown(file: &str, text: &str, keys: &str) -> String {
    frame(&mut open(scenario(file, text)), keys)
}

stories! {
    a_line: "ehrenfest", "] ] Right";
    a_fan_of_paths: "gamblers-ruin", "w ] ]";
    two_lines_on_one_scale: "wright-fisher", "Tab ]";
    a_grid: "knight", "Right Right";
}

#[test]
fn numbered_states_with_short_moves_are_a_line_in_the_order_of_their_numbers() {
    // Declared in a shuffled order, in which 10 would also sort before 2 as text.
    let steps = (0..20).map(|place| place * 7 % 20).map(|from| (from, from + 1));
    let screen = shown(
        "path.txt",
        &format!("# undirected\n{}", edges(steps.flat_map(|(a, b)| [(a, b), (b, a)]), "")),
        "",
    );
    let names = screen.lines().skip_while(|line| !line.contains('┬')).nth(1).unwrap();
    let numbers: Vec<u32> =
        names.split('│').nth(1).unwrap().split_whitespace().map(|name| name.parse().unwrap()).collect();
    assert_eq!(numbers, (0..=20).step_by(2).collect::<Vec<_>>(), "{screen}");
    assert!(story("karate", "").contains("Network"));
}

#[test]
fn a_dense_chain_shows_its_matrix_where_its_arrows_cannot_all_be_labelled() {
    let row =
        |from: usize| (0..6).map(|to| if to == from { "0.35" } else { "0.13" }).collect::<Vec<_>>().join(",");
    let matrix: String = (0..6).map(|from| row(from) + "\n").collect();
    let screen = to_text(&open(scenario("dense.csv", &matrix)).snapshot(100, 30));
    assert!(screen.matches(".13").count() >= 30 + 5, "{screen}");
}

#[test]
fn a_large_network_has_a_map_and_says_what_is_covered() {
    // On a one-way ring, t steps see t + 1 nodes.
    let screen =
        shown("ring.txt", &edges((0..2_000).map(|node| (node, (node + 1) % 2_000)), "n"), "g 99 Enter");
    assert!(screen.contains("The whole") && screen.contains("seen 100 of 2000 (5%)"), "{screen}");
}

#[test]
fn an_absorbing_chain_shows_how_much_has_been_absorbed() {
    let text = "[chain]\nstates = ['on', 'off']\nmatrix = [[0.5, 0.5], [0, 1]]";
    let screen = shown("bulb.toml", text, "Right Right Right");
    assert!(screen.lines().any(|line| line.contains("absorbed 0.875   ▁")), "{screen}");
}

#[test]
fn a_network_file_begins_in_its_largest_part_on_screen_and_in_walk() {
    let text = edges([(0, 1), (1, 0), (2, 3), (3, 4), (4, 5), (5, 2)], "n");
    let folder = Folder::with(&[("parts.txt", &text), ("parts.toml", "[network]\nfile = 'parts.txt'")]);
    assert_eq!(folder.json("walk parts.txt --steps 1")["path"], serde_json::json!(["n2", "n3"]));
    assert!(frame(&mut folder.open("parts.txt", AnswerLocation::Nowhere), "").contains("@n2"));
    // A scenario's walk, and so any answer about it, stays as its author saw it.
    assert_eq!(folder.json("walk parts.toml --steps 0")["path"][0], "n0");
}

#[test]
fn a_stuck_walker_says_so_and_one_key_frees_it() {
    let text = edges([(0, 1), (1, 2)], "n");
    assert!(shown("chain.txt", &text, "]").contains("n2 has no way out. Press the , key"));
    let freed = shown("chain.txt", &text, "] ,");
    assert!(!freed.contains("stuck") && freed.contains("↝"), "{freed}");
}

#[test]
fn communities_are_the_cliques_of_a_ring_of_cliques() {
    let within = (0..30).flat_map(|a| (a + 1..(a / 5 + 1) * 5).map(move |b| (a, b)));
    let bridges = (0..6).map(|clique| (5 * clique, (5 * clique + 6) % 30));
    let names = walklab::chain::Names::numbered(30);
    let network = Network::from_indexed_edges(
        names,
        within.chain(bridges).map(|(a, b)| (a, b, 1.0)),
        Direction::Undirected,
    );
    let found = communities(network.unwrap().links(), &unwatched()).unwrap();
    for (a, b) in State::all(30).flat_map(|a| State::all(30).map(move |b| (a.index(), b.index()))) {
        assert_eq!(found[a] == found[b], a / 5 == b / 5, "{found:?}");
    }
}

#[test]
fn ticks_are_evenly_spaced_at_every_height() {
    for rows in 24..46 {
        let screen = to_text(&open(preset("ehrenfest")).snapshot(100, rows));
        let ticks: Vec<usize> =
            screen.lines().enumerate().filter(|(_, line)| line.contains('┤')).map(|(row, _)| row).collect();
        assert!(
            ticks.len() > 2 && ticks.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]),
            "{screen}"
        );
    }
}

#[test]
fn half_width_katakana_keep_a_box_square() {
    let text = "[chain]\nstates = ['ﾊﾝﾊﾞｰｶﾞｰ', 'b']\nmatrix = [[0, 1], [1, 0]]";
    let screen = shown("lunch.toml", text, "");
    // Every character of these lines takes one column.
    assert!(
        screen.lines().filter(|line| line.contains("ﾊﾝﾊﾞｰｶﾞｰ")).all(|line| line.chars().count() == 80),
        "{screen}"
    );
    assert!(screen.contains("@ﾊﾝﾊﾞｰｶﾞｰ "), "{screen}");
}

#[test]
fn a_picture_can_be_dark_on_white() {
    let folder = Folder::with(&[]);
    folder.text("snapshot animals --light -o slide.svg");
    let mut app = folder.open("animals", AnswerLocation::Nowhere);
    frame(&mut app, "X");
    for file in ["slide.svg", "animals-t0.svg"] {
        let picture = folder.read(file);
        assert!(picture.contains("rx=\"8\" fill=\"#ffffff\"") && !picture.contains("#d4d6d8"), "{file}");
    }
}

#[test]
fn each_picture_and_figure_takes_any_small_size() {
    let stories = [
        ("ehrenfest", "] w > >"),
        ("ehrenfest", "] Tab d"),
        ("drunkard", "] d > >"),
        ("drunkard", "] Tab d d"),
        ("gamblers-ruin", "Shift-Tab ]"),
        ("three-state", "w ]"),
        ("three-state", "Tab Tab d"),
        ("chutes-and-ladders", "]"),
    ];
    for (name, keys) in stories {
        let mut app = open(preset(name));
        app.press(keys);
        for (columns, rows) in
            [36, 37, 52, 60, 61].into_iter().flat_map(|columns| (10..22).map(move |rows| (columns, rows)))
        {
            assert!(to_text(&app.snapshot(columns, rows)).contains("t = "), "{name} at {columns}x{rows}");
        }
    }
}

#[test]
fn the_listed_bars_are_the_most_visited() {
    // The tail of a kite is the least likely part in the long run, and is where this walk begins.
    let tail = (0..3).map(|node| (node, node + 1));
    let body = (3..20).flat_map(|a| (3..20).filter(move |&b| b != a).map(move |b| (a, b)));
    let screen = shown("kite.txt", &edges(tail.chain(body), "n"), "Right");
    let bars: Vec<_> = screen.lines().filter(|line| line.contains("0.500")).collect();
    assert!(bars.len() == 2 && bars[0].contains(" n0 ") && bars[1].contains("@n1 "), "{screen}");
}
