//! The settings that every reader takes, the rule for weights, and files that could be read in several ways.

use std::io::Write;

use walklab::formats::{Note, Settings};
use walklab::scenario::{Kind, Options, Scenario, Source};
use walklab::tui::{AnswerLocation, App, Effect, Opening};
use walklab::words::flags::as_flags;

use crate::fixtures::{Folder, scenario};
use crate::graph_files::{assert_reads, assert_refused, outline};
use crate::screens::frame;

/// The file must be refused with exactly these pieces of advice, and each must give its outline.
#[track_caller]
pub fn assert_ambiguous(file: &str, text: &str, expected: &[(&str, &str)]) {
    let load = |settings: &Settings| {
        Scenario::load(
            Source::from_text(file, text),
            Options { settings: settings.clone(), ..Options::default() },
        )
    };
    let problem = load(&Settings::default()).expect_err(text);
    let follow = |settings: &Settings| {
        (as_flags(settings), load(settings).map_or_else(|problem| problem.to_string(), |read| outline(&read)))
    };
    let found: Vec<_> = problem.possible_readings().iter().map(|reading| follow(&reading.settings)).collect();
    assert_eq!(
        Vec::from_iter(found.iter().map(|(flags, outline)| (&**flags, &**outline))),
        expected,
        "{problem}"
    );
}

/// Three edges in each format, each with a number under `name`.
fn in_every_format(name: &str, values: [&str; 3]) -> Vec<(&'static str, String)> {
    let each = |write: &dyn Fn(&str, &str, &str) -> String, between: &str| {
        Vec::from_iter(
            [("a", "a"), ("a", "b"), ("b", "a")]
                .iter()
                .zip(values)
                .map(|((from, to), value)| write(from, to, value)),
        )
        .join(between)
    };
    let nodes = "<node id='a'/><node id='b'/>";
    let gml = each(&|a, b, x| format!("edge [ source \"{a}\" target \"{b}\" {name} {x} ]"), "\n");
    let graphml =
        each(&|a, b, x| format!("<edge source='{a}' target='{b}'><data key='k'>{x}</data></edge>"), "");
    let gexf = each(
        &|a, b, x| {
            format!(
                "<edge source='{a}' target='{b}' weight='1.0'><attvalues><attvalue for='0' value='{x}'/></attvalues></edge>"
            )
        },
        "",
    );
    let json = each(&|a, b, x| format!("{{\"source\": \"{a}\", \"target\": \"{b}\", \"{name}\": {x}}}"), ",");
    vec![
        ("g.csv", format!("from,to,{name}\n{}", each(&|a, b, x| format!("{a},{b},{x}"), "\n"))),
        ("g.txt", each(&|a, b, x| format!("{a} {b} {{'kind': 'x, y', '{name}': {x}}}"), "\n")),
        ("g.gml", format!("graph [ directed 1 node [ id \"a\" ] node [ id \"b\" ] {gml} ]")),
        (
            "g.dot",
            format!("digraph {{ {} }}", each(&|a, b, x| format!("{a} -> {b} [{name}={x} penwidth=2]"), "; ")),
        ),
        (
            "g.graphml",
            format!(
                "<graphml><key id='k' attr.name='{name}'/><graph edgedefault='directed'>{nodes}{graphml}</graph></graphml>"
            ),
        ),
        (
            "g.gexf",
            format!(
                "<gexf><graph defaultedgetype='directed'><attributes class='edge'><attribute id='0' title='{name}'/></attributes><nodes>{nodes}</nodes><edges>{gexf}</edges></graph></gexf>"
            ),
        ),
        (
            "g.json",
            format!(
                "{{\"directed\": true, \"nodes\": [{{\"id\": \"a\"}}, {{\"id\": \"b\"}}], \"edges\": [{json}]}}"
            ),
        ),
    ]
}

#[test]
fn one_rule_finds_the_weight_in_every_format() {
    for (file, text) in in_every_format("Freq", ["2", "3", "4"]) {
        assert_reads(file, &text, "a|b: a>a 2, a>b 3, b>a 4");
    }
    for (file, text) in
        ["prob", "share"].into_iter().flat_map(|name| in_every_format(name, ["0.25", "0.75", "1"]))
    {
        assert_reads(file, &text, "a|b: a>a 0.25, a>b 0.75, b>a");
        assert!(matches!(scenario::<f64>(file, &text).finite().unwrap().kind, Kind::Chain));
    }
    for (file, text) in
        ["year", "edge_id"].into_iter().flat_map(|name| in_every_format(name, ["2", "3", "4"]))
    {
        assert_reads(file, &text, "a|b: a>a, a>b, b>a");
    }
    for (file, text) in in_every_format("prob", ["0.25", "0.25", "1"]) {
        assert_refused(file, &text, &["`a` sums to 0.5", "--read-as weights"]);
    }
}

#[test]
fn any_other_number_on_the_edges_is_ambiguous() {
    let expected = [
        ("--columns weight=miles", "a|b: a>a 2, a>b 3, b>a 4"),
        ("--columns weight=none", "a|b: a>a, a>b, b>a"),
    ];
    for (file, text) in
        in_every_format("miles", ["2", "3", "4"]).into_iter().filter(|(file, _)| *file != "g.gexf")
    {
        assert_ambiguous(file, &text, &expected);
    }
}

#[test]
fn a_first_row_whose_names_never_come_again_is_ambiguous() {
    let expected =
        [("--header yes", "a|b: a>b, b>a"), ("--header no", "person|friend|a|b: person>friend, a>b, b>a")];
    assert_ambiguous("e.csv", "person,friend\na,b\nb,a\n", &expected);
    assert_reads("e.csv", "person,friend\n1,2\n2,3\n3,1\n", "1|2|3: 1>2, 2>3, 3>1");
    let late = format!("x,y\n{}y,a\n", "a,b\n".repeat(300_000));
    assert_reads("e.csv", &late, "x|y|a|b: x>y, y>a, a>b 300000");
    assert_refused("e.csv", "v1,v2\nv3,v4\nv4,v3", &["--header no"]);
    assert_refused("e.csv", "kind,person,friend\nx,a,b\ny,b,a\n", &["--columns source="]);
}

#[test]
fn a_matrix_is_read_as_it_is_printed() {
    for text in [
        "Rating,a,b\na,75.0,25.0\nb,100,-\n",
        ",a,b\na,75,25\nb,100,0\n",
        ",a,b,Total\na,0.75,0.25,1\nb,1,0,1\n",
        ",a,b,Total\na,75,25,100\nb,100,0,100\nTotal,80,20,100\n",
        ",X1,X2\na,0.75,0.25\nb,1,0\n",
        ",a,b\n1,0.75,0.25\n2,1,0\n",
        "  [,1] [,2]\na 0.75 0.25\nb 1.00 0.00\n",
    ] {
        assert_reads("m.csv", text, "a|b: a>a 0.75, a>b 0.25, b>a");
    }
    for text in [
        "[[0.75 0.25]\n [1.   0.  ]]\n",
        "P = np.array([[0.75,\n 0.25], [1, 0]])",
        "     [,1]\n[1,] 0.75\n[2,] 1.00\n     [,2]\n[1,] 0.25\n[2,] 0.00\n",
    ] {
        assert_reads("m.txt", text, "1|2: 1>1 0.75, 1>2 0.25, 2>1");
    }
    assert_reads("m.csv", "x,-1,1\n-1,0.5,0.5\n1,1,0\n", "-1|1: -1>-1 0.5, -1>1 0.5, 1>-1");
}

#[test]
fn a_matrix_must_name_its_rows_as_its_columns() {
    assert_refused("m.csv", ",Rainy,Sunny\nsun,0.1,0.9\nrain,0.5,0.5\n", &["`Rainy` has no row"]);
    assert_refused("m.csv", ",a,b,c\na,50,30,20\nb,10,80,10\nc,20,20,50\n", &["line 4", "0.9"]);
    let read = scenario("m.csv", "from,a,Default,b\na,90,-,10\nb,5,20,75\n");
    assert_eq!(
        outline(&read),
        "a|b|Default: a>a 0.9, a>b 0.1, b>a 0.05, b>b 0.75, b>Default 0.2, Default>Default"
    );
    assert_eq!(read.notes, [Note::MissingRows { state: "Default".into(), count: 1 }]);
    let expected = [
        ("--convention columns", "a|b: a>a 0.9, a>b 0.1, b>a 0.4, b>b 0.6"),
        ("--read-as weights", "a|b: a>a 90, a>b 40, b>a 10, b>b 60"),
    ];
    assert_ambiguous("m.csv", ",a,b\na,90,40\nb,10,60\n", &expected);
}

#[test]
fn a_file_of_several_parts_needs_one_chosen() {
    let relations = "*Network n\n*Description a class\n*Vertices 2\n*Arcs :1 \"likes\"\n1 2\n2: 2 2\n*Arcs :2 \"is wary of\"\n2 1\n";
    assert_ambiguous(
        "g.net",
        relations,
        &[("--part likes", "1|2: 1>2"), ("--part \"is wary of\"", "1|2: 2>1, 2>2")],
    );
    assert_ambiguous(
        "g.dot",
        "digraph x { a -> b } graph y { c -- d }",
        &[("--part x", "a|b: a>b"), ("--part y", "c|d: c-d")],
    );
    assert_ambiguous(
        "g.gml",
        "graph [ node [ id 1 ] ] graph [ node [ id 2 ] ]",
        &[("--part 1", "1: "), ("--part 2", "2: ")],
    );
}

/// Each sheet is rows of cells with commas between them, and begins at B2.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let mut add = |name: &str, text: String| {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    };
    let (mut listed, mut related) = (String::new(), String::new());
    for ((name, text), number) in sheets.iter().zip(1..) {
        let cells = |(line, row): (&str, u32)| {
            let cell = |(text, column): (&str, char)| match text.parse::<f64>() {
                Ok(_) => format!("<c r='{column}{row}'><v>{text}</v></c>"),
                Err(_) => format!("<c r='{column}{row}' t='inlineStr'><is><t>{text}</t></is></c>"),
            };
            format!("<row r='{row}'>{}</row>", String::from_iter(line.split(',').zip('B'..).map(cell)))
        };
        let rows = String::from_iter(text.lines().zip(2..).map(cells));
        add(
            &format!("xl/worksheets/sheet{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
        listed += &format!("<sheet name='{name}' sheetId='{number}' r:id='r{number}'/>");
        related += &format!(
            "<Relationship Id='r{number}' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet' Target='worksheets/sheet{number}.xml'/>"
        );
    }
    add("_rels/.rels", "<Relationships><Relationship Id='r' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument' Target='xl/workbook.xml'/></Relationships>".to_owned());
    add("xl/workbook.xml", format!("<workbook xmlns:r='r'><sheets>{listed}</sheets></workbook>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{related}</Relationships>"));
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_holds_any_table() {
    let folder = Folder::with(&[("m.toml", "[chain]\nfile = 'all.xlsx'\npart = 'Chain'\n"), ("old.xls", "")]);
    let chain = ("Chain", ",dry,wet\ndry,0.7,0.3\nwet,0.4,0.6");
    let others = [
        ("Days", "t,state\n1,a;b\n2,c\n3,a;b"),
        ("Lists", "id,listnum,item\np,1,dog\np,1,dog"),
        ("Bad", "source,target\na,b\nb"),
    ];
    std::fs::write(folder.path("one.xlsx"), workbook(&[("Empty", ""), chain])).unwrap();
    std::fs::write(folder.path("all.xlsx"), workbook(&[&[chain][..], &others].concat())).unwrap();
    for source in ["one.xlsx", "all.xlsx --part Chain", "m.toml"] {
        assert_eq!(folder.json(&format!("stationary {source} --exact"))["stationary"][0]["dry"], "4/7");
    }
    assert!(folder.error("stationary all.xlsx").contains("--part Days"));
    assert_eq!(folder.json("fit all.xlsx --part Days")["counts"]["a;b"]["c"], 1);
    assert_eq!(folder.json("memory score all.xlsx --part Lists")["lists"][0]["perseverations"], 1);
    assert!(folder.error("check all.xlsx --part Bad").contains("all.xlsx:4"));
    assert!(folder.error("check old.xls").contains("Excel 97-2003"));
}

#[test]
fn an_encoding_is_named_and_never_detected() {
    let folder = Folder::with(&[(
        "m.toml",
        "[network]\nfile = 'e.csv'\nencoding = 'latin1'\nheader = false\ncolumns = { source = 2, target = 1 }\n",
    )]);
    std::fs::write(folder.path("e.csv"), b"Zo\xeb,b\n").unwrap();
    assert!(folder.error("check e.csv").contains("--encoding"));
    assert!(folder.error("check e.csv --encoding shift_jis").contains("not Shift_JIS"));
    assert_eq!(folder.json("stationary m.toml")["stationary"][0]["Zoë"], 1.0);
    assert_eq!(folder.json("fit e.csv --encoding latin1")["counts"]["Zoë"]["b"], 1);
}

#[test]
fn a_flag_that_cannot_apply_is_an_error() {
    let old = "[chain]\nfile = 'g.gml'\nread_as = 'edges'\nconvention = 'columns'\n";
    let folder =
        Folder::with(&[("e.txt", "a b\nb a\n"), ("g.gml", "graph [ node [ id 1 ] ]"), ("old.toml", old)]);
    for command in [
        "rank e.txt --convention columns",
        "rank e.txt --part 1",
        "rank e.txt --read-as long",
        "rank e.txt --columns id=1",
        "check g.gml --header yes",
        "stationary chibany --undirected",
        "stationary animals --encoding latin1",
        "fit e.txt --gaps break",
        "fit e.txt --read-as matrix",
        "list --table presets --format json",
    ] {
        assert!(folder.error(command).contains("does not apply"), "{command}");
    }
    // Version 1 passed over these keys beside a graph file.
    assert_eq!(folder.json("check old.toml")["sources"][0]["valid"], true);
}

fn asking(folder: &Folder) -> App {
    let (mut app, opening) =
        (folder.open("animals", AnswerLocation::Nowhere), Opening::of(folder.path("friends.csv")));
    let problem =
        Scenario::<f64>::load(Source::find(&opening.path).unwrap(), Options::default()).unwrap_err();
    app.ask_how_to_read(&opening, problem);
    app
}

#[test]
fn the_screen_lists_the_readings_with_a_preview_of_each() {
    let folder = Folder::with(&[("friends.csv", "person,friend\nann,bo\nbo,cy\ncy,ann\n")]);
    let mut app = asking(&folder);
    insta::assert_snapshot!(frame(&mut app, ""));
    assert!(frame(&mut app, "Down").contains("5 nodes and 4 edges"));
    let opened = frame(&mut app, "Up Enter");
    assert!(opened.contains("@ann") && !opened.contains("person"), "{opened}");
    let mut app = asking(&folder);
    frame(&mut app, "Esc");
    assert_eq!(app.take_effect(), Some(Effect::Quit));
}

#[test]
fn a_column_that_counts_may_number_the_rows() {
    let problem =
        Scenario::<f64>::load(Source::from_text("e.csv", "0,5,6\n1,6,7\n2,7,5\n3,5,7\n"), Options::default())
            .unwrap_err();
    assert_eq!(as_flags(&problem.possible_readings()[0].settings), "--columns source=2,target=3,weight=none");
    assert_refused("m.adjlist", "a 1\nb {}\nb 0\n", &["an edge's attributes"]);
}

#[test]
fn a_problem_has_a_kind_and_names_no_flag() {
    use walklab::problem::ProblemKind;

    let load =
        |file, text| Scenario::<f64>::load(Source::from_text(file, text), Options::default()).unwrap_err();
    let unknown = load("s.toml", "starts = ['sunn']\n[chain.transitions]\nsun = { sun = 1 }\n");
    assert_eq!(*unknown.kind(), ProblemKind::Unknown { name: "sunn".into(), nearest: Some("sun".into()) });
    assert_eq!((unknown.file(), unknown.line()), (Some("s.toml"), Some(1)));
    let large = load("s.toml", "[shuffle]\ncards = 5000\nmethod = 'riffle'\n");
    assert_eq!(*large.kind(), ProblemKind::PastLimit { count: 5_000, limit: walklab::limits::CARDS });

    let ambiguous = load("e.csv", "who,whom\na,b\nb,a\n");
    assert!(matches!(ambiguous.kind(), ProblemKind::Ambiguous(readings) if readings.len() == 2));
    assert!(ambiguous.to_string().contains("add `header = \"yes\"` for"), "{ambiguous}");
    assert!(walklab::words::flags::report(&ambiguous).contains("add `--header yes` for"));
}
