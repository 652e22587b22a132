//! Edits to a model's document, and the editor that makes them.

use proptest::prelude::*;
use walklab::chain::{Exact, State, Weight};
use walklab::formats::{Literal, Note};
use walklab::network::Network;
use walklab::scenario::edit::{Cell, Edit, Editable, Nudge, Part, Range, apply};
use walklab::scenario::{Options, PRESETS, Revision, Scenario, Source};

use crate::fixtures::*;
use crate::screens::{frame, open};

const UP: Nudge = Nudge { up: true, fine: false };
const DOWN: Nudge = Nudge { up: false, fine: false };

fn cell(part: Part, row: usize, column: usize) -> Cell {
    Cell { part, row, column }
}

fn set(part: Part, row: usize, column: usize, typed: &str) -> Edit {
    Edit::Set(cell(part, row, column), typed.to_owned())
}

fn add(name: &str, leads_to: usize) -> Edit {
    Edit::AddState { name: name.to_owned(), leads_to: State::new(leads_to) }
}

fn remove(state: usize) -> Edit {
    Edit::RemoveState(State::new(state))
}

fn edited(scenario: Scenario, edits: &[Edit]) -> Scenario {
    edits.iter().fold(scenario, |scenario, edit| {
        let text = apply(&scenario, edit).unwrap_or_else(|problem| panic!("{edit:?}: {problem}"));
        scenario.revised(Revision::Document(text)).unwrap()
    })
}

fn text_of(scenario: &Scenario) -> String {
    scenario.source.scenario_text().unwrap().unwrap()
}

fn rewritten(text: &str, edits: &[Edit]) -> String {
    text_of(&edited(scenario("model.toml", text), edits))
}

/// The first row of a matrix after an edit, as it is written.
fn first_row(row: &str, edit: Edit) -> String {
    let rows = vec![format!("[{row}]"); row.split(',').count()];
    let text = rewritten(&format!("[chain]\nmatrix = [{}]", rows.join(", ")), &[edit]);
    text.split("[[").nth(1).unwrap().split(']').next().unwrap().replace('"', "")
}

#[test]
fn a_row_rebalances_in_short_numbers() {
    let first = |typed| set(Part::Moves, 0, 0, typed);
    let nudge = |nudge| Edit::Nudge(cell(Part::Moves, 0, 0), nudge);
    for (row, edit, expected) in [
        ("0.5, 0.3, 0, 0.2", first(".75"), "0.75, 0.15, 0, 0.1"),
        ("0.5, 0.25, 0.25", first("1/3"), "1/3, 1/3, 1/3"),
        ("'50%', '50%'", first("35%"), "35%, 65%"),
        ("0.33, 0.33, 0.33", first("0.5"), "0.5, 0.25, 0.25"),
        ("0.2, 0.1, 0.7", nudge(UP), "0.25, 3/32, 21/32"),
        ("0.25, '3/32', '21/32'", nudge(DOWN), "0.2, 0.1, 0.7"),
        ("'1/3', '2/3'", nudge(Nudge { fine: true, ..UP }), "0.34, 0.66"),
        ("0.98, 0.02", nudge(UP), "1, 0"),
        ("1, 0, 0", nudge(DOWN), "0.95, 0.025, 0.025"),
        ("0, 0, 1", set(Part::Moves, 0, 2, "0.9"), "0.1, 0, 0.9"),
        ("0.123, 0.456, 0.421", first("0.2"), "0.2, 0.416, 0.384"),
    ] {
        assert_eq!(first_row(row, edit), expected, "{row}");
    }
}

#[test]
fn a_matrix_stays_aligned_and_keeps_its_convention() {
    let text = text_of(&edited(preset("ball-game"), &[set(Part::Moves, 0, 1, "0.55"), add("Dana", 1)]));
    let expected = r#"
matrix = [[0.15, 0.1, "1/3", 0],
          [0.55, 0.8, "1/3", 1],
          [0.3,  0.1, "1/3", 0],
          [0,    0,   0,     0]]"#;
    assert!(text.contains(expected), "{text}");
}

#[test]
fn an_edit_and_its_opposite_give_the_same_text() {
    let (moves, edges) = (cell(Part::Moves, 0, 0), cell(Part::Edges, 0, 5));
    for (name, edits) in [
        ("chibany", [Edit::Nudge(moves, UP), Edit::Nudge(moves, DOWN)]),
        ("flip-flop", [Edit::Nudge(moves, UP), Edit::Clear(moves)]),
        ("animals", [Edit::Nudge(edges, UP), Edit::Clear(edges)]),
        ("casino", [add("Crooked", 0), remove(2)]),
        ("ball-game", [add("Dana", 0), remove(3)]),
        ("two-islands", [add("島", 0), remove(5)]),
        ("metropolis", [add("20", 18), remove(19)]),
        ("chutes-and-ladders", [set(Part::Jumps, 0, 1, "50"), Edit::Clear(cell(Part::Jumps, 0, 1))]),
    ] {
        assert_eq!(text_of(&edited(preset(name), &edits)), text_of(&preset(name)));
    }
}

#[test]
fn a_one_way_edge_leaves_every_other_step_as_it_was() {
    let one_way = Edit::OneWay(State::new(2), State::new(3));
    let (before, after) =
        (preset::<f64>("bottleneck"), edited(preset("bottleneck"), std::slice::from_ref(&one_way)));
    let arcs = |scenario: &Scenario| scenario.finite().unwrap().chain.links().arcs().collect::<Vec<_>>();
    let mut expected = arcs(&before);
    expected.retain(|&(from, to, _)| (from.index(), to.index()) != (3, 2));
    assert_eq!(arcs(&after), expected);
    assert_eq!(arcs(&edited(after, &[one_way])), arcs(&before));
}

#[test]
fn a_node_outlives_its_last_edge_and_keeps_its_place() {
    let text = rewritten(
        "[network]\nedges = [[1, 2], [2, 3], [3, 2, 4]]\n",
        &[Edit::Clear(cell(Part::Edges, 1, 0)), Edit::Nudge(cell(Part::Edges, 1, 2), UP)],
    );
    assert_eq!(text, "[network]\nedges = [[2, 3, 6]]\nnodes = [1, 2, 3]\n");
}

#[test]
fn a_removed_state_leaves_every_table() {
    let text = rewritten(
        r#"# Above the starts.
starts = ["a", { a = 0.5, b = 0.2, c = 0.3 }, { a = 1 }]
target.weights = { a = 1, b = 2, c = 3 }
memory.categories = { all = ["a", "b"] }

[network]
edges = [
  # Above the first edge.
  ["a", "b"],
  ["b", "c"], # Beside the second.
  ["c", "a"],
]
# Above the jump.
jump_to = ["a"]

[hidden]
symbols = ["x", "y"]
emissions = [[1,   0  ],
             [0.5, 0.5],
             [0,   1  ]]
initial = [0.5, 0.1, 0.4]

[positions]
# Above the positions.
a = [0, 0]
b = [1, 0]
"#,
        &[remove(0)],
    );
    insta::assert_snapshot!(text);
}

#[test]
fn every_way_of_writing_a_table_can_be_edited() {
    for text in [
        "\u{feff}[chain.transitions]\r\nA = { B = 1 }\r\nB = { A = 1 } # kept\r\n",
        "chain.transitions.A.B = 1\n# kept\nchain.transitions.B.A = 1\n",
        "chain = { transitions = { A = { B = 1 }, B.A = 1 } } # kept",
        "[chain.transitions.A]\nB = 1\n[chain.transitions.B] # kept\nA = 1\n",
        "chain = { matrix = [[0, 1], [1, 0]] } # kept",
        "[chain]\nmatrix = [\n  [0, 1],\n  [1_0e-1, # kept\n   0],\n]",
    ] {
        let edits = [
            Edit::Clear(cell(Part::Moves, 0, 1)),
            add("a \"b\".c", 1),
            remove(0),
            set(Part::Moves, 0, 1, "1/4"),
        ];
        let after = edited(scenario("model.toml", text), &edits);
        let chain = &after.finite().unwrap().chain;
        assert_eq!(chain.names().name(State::new(1)), "a \"b\".c");
        assert_eq!(chain.row(State::new(0)), [(State::new(0), 0.75), (State::new(1), 0.25)], "{text}");
        assert!(text_of(&after).contains("# kept"), "{text}");
    }
}

#[test]
fn a_data_file_is_written_inline_with_its_flags() {
    let folder = tempfile::tempdir().unwrap();
    let load = |name: &str, text: &str, options: Options| {
        std::fs::write(folder.path().join(name), text).unwrap();
        Scenario::<f64>::load(Source::find(folder.path().join(name)).unwrap(), options).unwrap()
    };
    let flags = Options { undirected: true, damping: Some("0.9".into()), ..Options::default() };
    let pairs = edited(load("pairs.csv", "from,to\na,b\nb,c\n", flags), &[set(Part::Edges, 0, 2, "2")]);
    let chain = &pairs.finite().unwrap().chain;
    assert_close(chain.probability(State::new(2), State::new(0)), 0.9 * 2.0 / 3.0 + 0.1 / 3.0, 1e-15);

    load("steps.csv", "0.5,0.5\n0.25,0.75\n", Options::default());
    let text = "[chain]\n# The proposal.\nfile = \"steps.csv\"\n\n[target]\nweights = { 1 = 1, 2 = 3 }\n";
    let sampler = edited(load("model.toml", text, Options::default()), &[set(Part::Moves, 0, 0, "0.1")]);
    insta::assert_snapshot!(text_of(&sampler));
}

#[test]
fn a_flag_does_not_overrule_an_edit() {
    let flags = Options { undirected: true, jump_to: vec!["1".into()], ..Options::default() };
    let web = Scenario::load(Source::preset("micro-web").unwrap(), flags).unwrap();
    let after = edited(web, &[Edit::OneWay(State::new(2), State::new(1)), remove(0)]);
    let links = after.finite().unwrap().chain.links();
    let weights =
        [(1, 0), (0, 1), (3, 2), (2, 3)].map(|(from, to)| links.weight(State::new(from), State::new(to)));
    assert_eq!(weights, [1.0, 0.0, 1.0, 1.0]);
}

#[test]
fn a_parameter_outranks_the_dial() {
    let turned = preset::<f64>("micro-web").revised(Revision::Damping(0.5)).unwrap();
    let after = edited(turned, &[Edit::Nudge(cell(Part::Parameters, 0, 0), UP)]);
    assert_eq!(*after.finite().unwrap().chain.jump().unwrap().damping(), 0.55);

    let turned = preset::<f64>("sentences").revised(Revision::Order(3)).unwrap();
    let after = edited(turned, &[Edit::Nudge(cell(Part::Parameters, 0, 0), UP)]);
    assert_eq!(text_model(&after).ngrams().order(), 4);
}

#[test]
fn a_refusal_names_its_cause() {
    let path: String = (0..1_000).map(|node| format!("n{node} n{}\n", node + 1)).collect();
    for (scenario, edit, expected) in [
        (preset("chibany"), set(Part::Moves, 0, 0, "1.2"), "`1.2` is more than 1"),
        (preset("chibany"), set(Part::Moves, 0, 0, "1/0"), "divides by zero"),
        (preset("chibany"), set(Part::Moves, 2, 0, "1"), "no such entry"),
        (preset("chibany"), add("Tonkatsu", 0), "already a state called `Tonkatsu`"),
        (edited(preset("chibany"), &[remove(0)]), remove(0), "at least one state"),
        (preset("small-world"), set(Part::Parameters, 0, 1, "3"), "not an even number from 2 to 39"),
        (preset("riffle"), remove(0), "parameters decide its states"),
        (scenario("path.edges", &path), remove(0), "1001 states to edit are past the limit of 1000"),
    ] {
        let problem = apply(&scenario, &edit).unwrap_err();
        assert!(problem.message().contains(expected), "{problem}");
    }
}

/// A sensible edit of this editable, picked by some random numbers.
fn pick(editable: &Editable, [kind, page, row, column, value]: [usize; 5]) -> Edit {
    let grid = &editable.grids[page % editable.grids.len()];
    let at = cell(grid.part, row % grid.rows.len(), column % grid.columns.len());
    let states = editable.states().map_or(0, |grid| grid.rows.len());
    let chance = ["0.37", "1/7", "35%", "1", "1e-5", "0.123456789"][value % 6];
    match (kind % 8, grid.part) {
        (_, Part::Rules) => {
            // A Gibbs sampler has no move, and so no `when`.
            let place = |line: usize, label| {
                Some((line, editable.rules[line].1.iter().position(|field| field.label == label)?))
            };
            let (line, condition) = place(1, "when").or(place(0, "where")).unwrap();
            let (at, old) =
                (cell(Part::Rules, line, condition), grid.entry(line, condition).unwrap_or("1 > 0"));
            Edit::Set(at, format!("{old} and {value} >= 0"))
        }
        (_, Part::Parameters) if at.column >= editable.parameters.len() => {
            Edit::Set(at, format!("1 * {}", grid.entry(0, at.column).unwrap()))
        }
        (0, _) if states > 0 => add(&format!("新 {value}"), row % states),
        (1, _) if states > 2 => remove(row % states),
        (2, Part::Edges) if at.row != at.column => Edit::OneWay(State::new(at.row), State::new(at.column)),
        (_, Part::Bells) => Edit::Set(at, "0.37".into()),
        (3, Part::Moves | Part::Edges | Part::Emissions | Part::Jumps) => Edit::Clear(at),
        (4.., Part::Moves | Part::Edges | Part::Emissions | Part::Target) => Edit::Set(at, chance.into()),
        (4.., Part::Jumps) => Edit::Set(at, (value % (at.column + 1)).to_string()),
        (4.., Part::Parameters) => match editable.parameters[at.column].range {
            Range::Chance => Edit::Set(at, chance.into()),
            Range::Count { least, most, step } => {
                Edit::Set(at, (least + step * (value as u64 % 5).min((most - least) / step)).to_string())
            }
            Range::Choice(choices) => Edit::Set(at, choices[value % choices.len()].into()),
        },
        _ => Edit::Nudge(at, Nudge { up: value % 2 == 0, fine: value % 3 == 0 }),
    }
}

fn exact(text: &str) -> Exact {
    Literal::parse(text).unwrap().value
}

/// Checks the loaded model, and not just the editor's own reading of it.
fn assert_took_effect(after: &Scenario, at: Cell, typed: &str) {
    let editable = Editable::of(after).unwrap();
    let grid = editable.grids.iter().find(|grid| grid.part == at.part).unwrap();
    assert_eq!(grid.entry(at.row, at.column), Some(typed));
    if matches!(at.part, Part::Moves | Part::Emissions) {
        let row = (0..grid.columns.len()).filter_map(|column| grid.entry(at.row, column));
        assert_eq!(Exact::total(row.map(exact)), exact("1"));
    }
    let (from, to) = (State::new(at.row), State::new(at.column));
    let loaded = match at.part {
        Part::Moves => after.finite().unwrap().chain.probability(from, to),
        Part::Edges if after.finite().unwrap().kind.is_network() => {
            Network::of_chain(&after.finite().unwrap().chain).links().weight(from, to)
        }
        Part::Emissions => {
            after.finite().unwrap().hidden.as_ref().unwrap().emission_row(from).nth(at.column).unwrap()
        }
        _ => return,
    };
    assert_close(loaded, exact(typed).to_float(), 1e-12);
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn random_edits_keep_every_preset_valid(choices in prop::collection::vec(any::<[u32; 5]>(), 10)) {
        for name in PRESETS.iter().map(|preset| preset.name) {
            let mut scenario = preset::<f64>(name);
            let original = text_of(&scenario);
            for choice in &choices {
                let edit = pick(&Editable::of(&scenario).unwrap(), choice.map(|number| number as usize));
                scenario = edited(scenario, std::slice::from_ref(&edit));
                assert!(!scenario.notes.iter().any(|note| matches!(note, Note::Rescaled { .. })));
                if let Edit::Set(at, typed) = &edit {
                    assert_took_effect(&scenario, *at, typed);
                }
            }
            let text = text_of(&scenario);
            for comment in original.lines().filter_map(|line| Some(line.split_once("# ")?.1)) {
                prop_assert!(text.contains(comment), "{name} lost `{comment}`:\n{text}");
            }
        }
    }
}

stories! {
    a_typed_probability: "chibany", "e Right ０．８２ Enter";
    a_refused_value: "ball-game", "e 1.5 Enter";
    a_new_node_and_a_one_way_edge: "animals", "e a 狐 Enter o";
    a_large_network_scrolls: "karate", "e / 20 Enter 33 Enter Enter";
    parameters_in_japanese: "small-world", "L e Right +";
}

#[test]
fn a_few_keys_meet_a_goal() {
    for (name, keys, verdict) in [
        ("chibany", "e Right .82 Enter", "0.500"),
        ("animals", "e / cat Enter z Enter Enter Shift-Tab", "length 2"),
        ("flip-flop", "e + Esc Tab Tab Tab", "Ergodic:"),
        ("two-islands", "e Right Right + / po Enter bo Enter + Esc Tab Tab Tab", "Ergodic:"),
    ] {
        let mut app = open(preset(name));
        assert!(
            ["Shift-Tab", "Tab Tab Tab"]
                .iter()
                .all(|view| !frame(&mut open(preset(name)), view).contains(verdict))
        );
        let screen = frame(&mut app, keys);
        assert!(screen.contains(verdict), "{screen}");
    }
}

#[test]
fn either_key_undoes_an_edit() {
    let before = frame(&mut open(preset("chibany")), "e");
    assert_ne!(frame(&mut open(preset("chibany")), "e + D z"), before);
    assert_eq!(frame(&mut open(preset("chibany")), "e + D z Ctrl-Z Down Up"), before);
}

#[test]
fn keys_that_outrun_the_solver_all_count() {
    let mut app = open(preset("chibany"));
    app.press("e");
    for key in "+++".chars() {
        app.update(walklab::tui::Event::Key(crossterm::event::KeyCode::Char(key).into()));
    }
    assert_eq!(frame(&mut app, ""), frame(&mut open(preset("chibany")), "e .8 Enter"));
}

#[test]
fn the_editor_draws_at_any_size() {
    for name in ["chibany", "memory-search", "chutes-and-ladders", "casino"] {
        let mut app = open(preset(name));
        for keys in ["e", "m", "Enter"] {
            app.press(keys);
            for (columns, rows) in [(36, 10), (41, 13), (200, 60)] {
                assert!(walklab::tui::to_text(&app.snapshot(columns, rows)).contains("Edit"));
            }
        }
    }
}

#[test]
fn what_was_typed_in_a_row_is_the_last_to_give_way() {
    let typed_along = |entries: &[(usize, &str)]| {
        let (mut model, mut typed) =
            (scenario("m.toml", "[chain]\nmatrix = [[0.1, 0.1, 0.8], [1, 0, 0], [1, 0, 0]]\n"), Vec::new());
        for &(column, text) in entries {
            let edited =
                walklab::scenario::edit::apply_after(&model, &set(Part::Moves, 0, column, text), &typed);
            model = model.with_document(&edited.unwrap()).unwrap();
            typed.push((cell(Part::Moves, 0, column), text.to_owned()));
        }
        text_of(&model).split(['[', ']']).nth(4).unwrap().to_owned()
    };
    assert_eq!(typed_along(&[(0, "0.5"), (1, "0.3"), (2, "0.2")]), "0.5, 0.3, 0.2");
    assert_eq!(typed_along(&[(0, "0.5"), (1, "0.3"), (2, "0.1")]), "0.6, 0.3, 0.1");
    assert_eq!(typed_along(&[(0, "0.5"), (1, "0.7")]), "0.3, 0.7, 0");
    assert_eq!(typed_along(&[(0, "0.5"), (1, "0.3"), (2, "0.9")]), "0, 0.1, 0.9");
}

#[test]
fn every_parameter_has_a_name_in_japanese() {
    for name in PRESETS.iter().map(|preset| preset.name) {
        for parameter in Editable::of(&preset(name)).into_iter().flat_map(|editable| editable.parameters) {
            assert!(
                !walklab::words::Language::Japanese.parameter(parameter.key).is_ascii(),
                "{}",
                parameter.key
            );
        }
    }
}
