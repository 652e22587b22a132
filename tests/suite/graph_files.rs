//! Graph files in, and every export out and back in.

use std::io::Write;
use std::path::Path;

use proptest::prelude::*;
use walklab::chain::{Chain, Exact, Names, State};
use walklab::formats::{Export, ExportFormat, Note};
use walklab::network::{Direction, Network};
use walklab::scenario::{Kind, Model, Scenario, write_scenario};

use crate::fixtures::{Folder, refusal, scenario, seeded};

/// The nodes in order, then each edge with its direction and any weight other than 1.
pub fn outline(scenario: &Scenario) -> String {
    let network = Network::of_chain(&scenario.finite().unwrap().chain);
    let (names, arrow) = (network.names(), if network.is_directed() { ">" } else { "-" });
    let edges = network.edges().map(|(from, to, weight)| {
        let weight = if weight == 1.0 { String::new() } else { format!(" {weight}") };
        format!("{}{arrow}{}{weight}", names.name(from), names.name(to))
    });
    format!("{}: {}", names.iter().collect::<Vec<_>>().join("|"), edges.collect::<Vec<_>>().join(", "))
}

#[track_caller]
pub fn assert_reads(file: &str, text: &str, expected: &str) {
    assert_eq!(outline(&scenario(file, text)), expected, "{text}");
}

/// The report must hold every one of `parts`.
#[track_caller]
pub fn assert_refused(file: &str, text: &str, parts: &[&str]) {
    let report = refusal(file, text);
    assert!(parts.iter().all(|part| report.contains(part)), "{report}");
}

const GML: &str = r#"Creator "a [test]"
# A comment
graph [
  edge [ source 2 target 1 value 9 weight 2.5 graphics [ Line [ point [ x -1.0 ] ] ] ]
  node [ id 1 label "Zo&euml; &amp; &#x41;&#66;" graphics [ label "no" ] ]
  node [ id 2 label "AT&T #1" ]
  node [ id 7 ]
  edge [ source 1 target 2 value 3 ]
  directed 1
]"#;

fn graphml(keys: &str, direction: &str, body: &str) -> String {
    format!(
        "<graphml xmlns='http://graphml.graphdrawing.org/xmlns' xmlns:y='y'>{keys}\n<graph edgedefault='{direction}'>\n{body}\n</graph></graphml>"
    )
}

fn mtx(kind: &str, body: &str) -> String {
    format!("%%MatrixMarket matrix {kind}\n% A comment\n{body}")
}

#[test]
fn gml_has_entities_comments_and_any_order() {
    assert_reads("g.gml", GML, "Zoë & AB|AT&T #1|7: Zoë & AB>AT&T #1 3, AT&T #1>Zoë & AB 2.5");
    assert_reads("g.gml", "graph[node[id 0 label\"&yuml;\"]node[id 1]edge[source 0 target 1]]", "ÿ|1: ÿ-1");
}

#[test]
fn shared_labels_do_not_merge_nodes() {
    let nodes = r#"node [id 1 label "a"] node [id 2 label "a"] node [id 3 label "a (1)"] node [id 4 label "5"] node [id 5]"#;
    let read = scenario("g.gml", &format!("graph [ {nodes} edge [source 1 target 2] ]"));
    assert_eq!(outline(&read), "a (1)'|a (2)|a (1)|5 (4)|5: a (1)'-a (2)");
    assert!(read.notes.contains(&Note::SharedLabels(3)));
}

#[test]
fn broken_gml_names_its_line_and_cause() {
    for (body, cause) in [
        ("edge [source 1 target 9] ]", "ends at `9`"),
        ("edge [source 1] ]", "`target`"),
        ("edge [source 1 target 1 weight -2] ]", "negative"),
        ("edge [source 1 target 1 target 1] ]", "twice"),
        ("edge [source 1 target 1 edge [source 1 target 1] ] ]", "not closed"),
        ("node [id 1] ]", "two nodes"),
        ("node [id 2", "cut short"),
        (&"a [ ".repeat(100_000), "limit of 64"),
    ] {
        assert_refused("g.gml", &format!("graph [ node [id 1]\n{body}"), &["g.gml:2", cause]);
    }
}

#[test]
fn graphml_has_defaults_labels_and_mixed_directions() {
    let keys = "<key id='d0' for='edge' attr.name='Weight'><default>2</default></key><key id='v_name' for='node' attr.name='name'/>";
    let body = "<edge source='n0' target='n1'/><edge source='n1' target='c' directed='true'><data key='d0'> 0.5 </data></edge>
        <node id='n0'><data key='v_name'>a &lt;</data></node>
        <node id='n1'><data key='d6'><y:ShapeNode><y:NodeLabel>b<y:LabelModel/></y:NodeLabel></y:ShapeNode></data>
        <graph edgedefault='directed'><node id='c'/><edge source='c' target='n0'/></graph></node>";
    assert_reads(
        "g.graphml",
        &graphml(keys, "undirected", body),
        "a <|b|c: a <>b 2, b>a < 2, b>c 0.5, c>a < 2",
    );
}

#[test]
fn broken_graphml_names_its_line_and_cause() {
    for (body, cause) in [
        ("<hyperedge><endpoint node='a'/></hyperedge>", "hyperedge"),
        ("<edge source='a' target='b'/>", "ends at `b`"),
        ("<edge source='a'/>", "no `target`"),
        ("<edge source='a' target='a'><data key='weight'>heavy</data></edge>", "not a number"),
        ("<node id='b & c'/>", "XML"),
        (&"<a b='/>'>".repeat(100_000), "limit of 64"),
    ] {
        assert_refused(
            "g.graphml",
            &graphml("", "directed", &format!("<node id='a'/>{body}")),
            &["g.graphml:3", cause],
        );
    }
    assert_refused("g.graphml", "<graphml>\n<graph><node id='a'/>", &["g.graphml:2", "cut short"]);
}

#[test]
fn pajek_has_pairs_lists_and_matrices() {
    for (sections, expected) in [
        ("*Arcs\n*Edgeslist\n1 2 3", "A b-c, A b-3"),
        ("*arcs :1 \"likes\"\n1 2 2.5 c Red\n% aside\n*EDGES\n2 3 c Blue", "A b>c 2.5, c>3, 3>c"),
        ("*Arcslist\n3 1 2\n*Partition p\n*Vertices 3\n1\n1\n2", "3>A b, 3>c"),
        ("*Matrix\n0 2 0\n0 0\n1\n0 0 0", "A b>c 2, c>3"),
        ("*Matrix\n0 2 0\n2 0 0\n0 0 0", "A b-c 2"),
    ] {
        let text = format!("*Network n\n*Vertices 3\n1 \"A b\" 0.1 0.2\n2 c\n{sections}\n");
        assert_reads("g.net", &text, &format!("A b|c|3: {expected}"));
    }
    assert_reads("g.net", "*Vertices 3 1\n*Matrix\n4 1\n", "1|2|3: 1-2 4, 1-3");
}

#[test]
fn broken_pajek_names_its_line_and_cause() {
    assert_refused("g.net", "*Vertices 90000000000\n", &["g.net:1", "limit"]);
    assert_refused("g.net", "*Vertices 2\n*Edges\n1 3\n", &["g.net:3", "no node `3`"]);
    assert_refused("g.net", "*Vertices 2\n*Edges\n1\n", &["g.net:3", "target"]);
    assert_refused("g.net", "*Vertices 2\n*Egdes\n", &["g.net:2", "*Edges"]);
    assert_refused("g.net", "*Vertices 2\n*Edges 2\n1 2\n", &["line 2", "has 1"]);
    assert_refused("g.net", "*Vertices 2\n*Matrix\n0 1\n1\n", &["line 2", "has 3"]);
}

#[test]
fn matrix_market_has_each_layout() {
    for (kind, body, expected) in [
        ("coordinate pattern symmetric", "3 3 2\n2 1\n2 2\n", "1|2|3: 1-2, 2-2"),
        ("coordinate integer general", "2 2 2\n\n2 1 3\n1 2 0\n", "1|2: 2>1 3"),
        ("array real general", "2 2\n0\n2\n3\n4\n", "1|2: 1>2 3, 2>1 2, 2>2 4"),
        ("Array Real Symmetric", "2 2\n0\n2.5E0\n4\n", "1|2: 1-2 2.5, 2-2 4"),
    ] {
        assert_reads("g.mtx", &mtx(kind, body), expected);
    }
}

#[test]
fn matrix_market_rows_that_sum_to_one_are_a_chain() {
    let text = |last| mtx("coordinate real general", &format!("2 2 3\n1 1 6.5e-1\n1 2 0.35\n2 1 {last}\n"));
    let exact = scenario::<Exact>("g.mtx", &text("1"));
    assert!(matches!(exact.finite().unwrap().kind, Kind::Chain));
    assert_eq!(exact.finite().unwrap().chain.probability(State::new(0), State::new(0)).to_string(), "13/20");
    assert_eq!(
        scenario::<f64>("g.mtx", &text("0.7")).notes,
        [Note::ReadAsWeights { state: "2".into(), sum: 0.7 }]
    );
    assert_refused(
        "g.mtx",
        &mtx("array real general", "2 2\n0.9\n0.1\n0.5\n0.5\n"),
        &["--convention columns"],
    );
}

#[test]
fn broken_matrix_market_names_its_line_and_cause() {
    for (body, parts) in [
        ("90000000000 90000000000 1\n", ["g.mtx:3", "limit"]),
        ("2 3 0\n", ["g.mtx:3", "square"]),
        ("2 2 2\n1 2 1\n", ["line 3 promises 2", "has 1"]),
        ("2 2 1\n1 2 1\n2 1 1\n", ["line 3 promises 1", "has 2"]),
        ("2 2 1\n0 1 1\n", ["g.mtx:4", "no node `0`"]),
        ("2 2 1\n1 2\n", ["g.mtx:4", "a value"]),
    ] {
        assert_refused("g.mtx", &mtx("coordinate real general", body), &parts);
    }
    assert_refused("g.mtx", &mtx("coordinate complex hermitian", "1 1 0"), &["`complex`"]);
    assert_refused("g.mtx", &mtx("array real skew-symmetric", "1 1"), &["`skew-symmetric`"]);
}

#[test]
fn a_matrix_market_file_of_many_blocks_keeps_its_order() {
    let size = 800;
    let entries: String = (0..size * size).map(|index| format!("{}\n", index + 1)).collect();
    let read = scenario::<f64>("g.mtx", &mtx("array integer general", &format!("{size} {size}\n{entries}")));
    let links = read.finite().unwrap().chain.links();
    assert_eq!(links.arc_count(), size * size);
    assert!(links.arcs().all(|(from, to, weight)| weight == (to.index() * size + from.index() + 1) as f64));
}

#[test]
fn dot_has_runs_subgraphs_and_defaults() {
    let text = r#"/* A comment */ digraph "G" { rankdir=LR; node [shape=circle]
        a [label="A \"1\"" + "\\"]; a:n -> b -> {c; d} [color=red]  // another
        subgraph s { edge [weight=2.5] d -> a } c -> a }"#;
    assert_reads("g.dot", text, r#"A "1"\|b|c|d: A "1"\>b, b>c, b>d, c>A "1"\, d>A "1"\ 2.5"#);
    assert_reads("g.dot", "strict graph { a--b; b -- a [weight=3] }", "a|b: a-b 3");
    assert_reads("g.dot", "digraph { a->a [label=0.25] a->b [label=\"3/4\"] }", "a|b: a>a 0.25, a>b 0.75");
    assert_refused("g.dot", "graph {\na -> b }", &["g.dot:2", "`--`"]);
    assert_refused("g.dot", "graph {\na -- b", &["g.dot:2", "cut short"]);
    assert_refused("g.dot", &format!("graph {}", "{".repeat(100_000)), &["limit of 64"]);
}

#[test]
fn dot_edges_go_the_way_that_they_are_drawn() {
    assert_reads("g.dot", "digraph { a->b [dir=both] b->c [dir=back] c->d }", "a|b|c|d: a>b, b>a, c>b, c>d");
    assert_reads("g.dot", "graph { a--b [dir=forward] b--c }", "a|b|c: a>b, b>c, c>b");
    assert_reads("g.dot", "digraph { edge [dir=none] a->b b->c [dir=forward] }", "a|b|c: a>b, b>a, b>c");
}

#[test]
fn a_format_is_known_by_its_opening_even_when_gzipped() {
    let folder = Folder::with(&[]);
    for text in [
        "Creator \"x\"\ngraph\n[ node [id 1] node [id 2] edge [source 1 target 2] ]",
        &graphml("", "undirected", "<node id='1'/><node id='2'/><edge source='1' target='2'/>"),
        "% Pajek\r\n*Vertices 2\r\n*Edges\r\n1 2\r\n",
        &mtx("coordinate pattern symmetric", "2 2 1\n2 1"),
        "graph { 1 -- 2 }",
    ] {
        assert_reads("g.txt", text, "1|2: 1-2");
        let file = std::fs::File::create(folder.0.path().join("g.gz")).unwrap();
        flate2::write::GzEncoder::new(file, Default::default()).write_all(text.as_bytes()).unwrap();
        assert_eq!(folder.json("stationary g.gz")["stationary"][0]["2"], 0.5);
    }
    assert_reads("g.txt", "graph theory\ntheory graph\n", "graph|theory: graph>theory, theory>graph");
}

const AWKWARD: &[&str] = &[
    "say \"hi\"",
    "=1+1",
    "'=1",
    "<b>",
    "two\nlines",
    "cr\rlf\r\n!",
    "007",
    "7",
    "1",
    "0.5",
    "a,b",
    "a;b",
    "a\tb",
    "a|b",
    "#1",
    "%",
    "{x}",
    "back\\",
    "\\N",
    "&amp;",
    "犬",
    "source",
    "target",
    "node",
    "-1",
    "a b",
    "]]>",
];

fn random_network() -> impl Strategy<Value = Network> {
    let names = prop::sample::subsequence(AWKWARD, 1..8).prop_shuffle();
    let weight = prop_oneof![Just(1.0), Just(1.0 / 3.0), 1e-3..1e3, Just(1e-200), Just(1e22)];
    let edges = prop::collection::vec((0..8usize, 0..8usize, weight), 0..12);
    (names, edges, any::<bool>()).prop_map(|(names, edges, directed)| {
        let edges =
            edges.into_iter().map(|(from, to, weight)| (from % names.len(), to % names.len(), weight));
        let direction = if directed { Direction::Directed } else { Direction::Undirected };
        Network::from_indexed_edges(Names::from_iter(&names), edges, direction).unwrap()
    })
}

/// Each format's name for the chain, and its text.
fn exports(chain: Chain, model: Kind) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for extension in ["csv", "graphml", "mtx", "dot"] {
        let (format, mut bytes) = (ExportFormat::of_extension(extension).unwrap(), Vec::new());
        Export::new(&chain, matches!(model, Kind::Chain), format)
            .unwrap()
            .write(&mut bytes, &mut Vec::new())
            .unwrap();
        files.push((format!("out.{extension}"), String::from_utf8(bytes).unwrap()));
    }
    let whole = Scenario::new("exported", Model::new(chain, model));
    files.push(("out.toml".to_owned(), write_scenario(&whole, Path::new("out.toml")).unwrap()));
    files
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn an_exported_network_or_surfer_reads_back_the_same(network in random_network(), jump in prop::option::of((0.01..1.0, 0..3usize))) {
        let build = || match jump {
            Some((damping, count)) => network.walk().with_damping(damping, &State::all(network.len()).rev().take(count).collect::<Vec<_>>()).unwrap(),
            None => network.walk(),
        };
        let jump_of = |chain: &Chain| chain.jump().map(|jump| (*jump.damping(), jump.landing().to_vec()));
        for (file, text) in exports(build(), Kind::Network) {
            let read = scenario::<f64>(&file, &text);
            let chain = &read.finite().unwrap().chain;
            prop_assert!(chain.names().iter().eq(network.names().iter()), "{text}");
            prop_assert_eq!(chain.links(), network.links(), "{}", text);
            prop_assert_eq!(chain.is_undirected(), !network.is_directed(), "{}", text);
            prop_assert_eq!(jump_of(chain), jump_of(&build()), "{}", text);
            prop_assert!(jump.is_some() || matches!(read.finite().unwrap().kind, Kind::Network), "{text}");
        }
    }

    #[test]
    fn an_exported_chain_reads_back_the_same(network in random_network()) {
        let original = network.walk();
        for (file, text) in exports(network.walk(), Kind::Chain) {
            let read = scenario::<f64>(&file, &text);
            let chain = &read.finite().unwrap().chain;
            prop_assert!(matches!(read.finite().unwrap().kind, Kind::Chain), "{text}");
            prop_assert!(chain.names().iter().eq(network.names().iter()), "{text}");
            prop_assert!(chain.states().all(|from| chain.row(from) == original.row(from)), "{text}");
        }
    }
}

#[test]
fn export_writes_what_other_tools_expect() {
    let folder =
        Folder::with(&[("n.toml", "[network]\nnodes = ['=x', 'b', 'alone']\nedges = [['b', '=x', 2.5]]")]);
    for source in [
        "chibany -o c.csv",
        "n.toml -o n.csv",
        "n.toml -o n.mtx",
        "chibany --seed 5 -o c.toml",
        "c.toml --seed 6 -o d.toml",
    ] {
        folder.text(&format!("export {source}"));
    }
    assert_eq!(folder.read("c.csv"), ",Tonkatsu,Hamburger\nTonkatsu,0.65,0.35\nHamburger,0.82,0.18\n");
    assert_eq!(
        folder.read("n.csv"),
        "source,target,weight,type\n'=x,b,2.5,Undirected\nalone,alone,0,Undirected\n"
    );
    assert!(folder.read("n.mtx").ends_with("\n3 3 1\n2 1 2.5\n"));
    assert_eq!(folder.json("walk d.toml --steps 1")["seed"], 6);
}

#[test]
fn export_loses_nothing_silently() {
    let folder = Folder::with(&[("old.csv", "mine"), ("n.toml", "[network]\nedges = [['a ', \"\\u0007\"]]")]);
    assert!(folder.error("export animals -o old.csv").contains("--force"));
    assert!(folder.error("export animals -o new.xlsx").contains(".graphml"));
    assert!(folder.error("export n.toml -o old.csv --force").contains("space"));
    assert!(folder.error("export n.toml -o new.graphml").contains("XML"));
    assert_eq!(folder.read("old.csv"), "mine");
    folder.text("export n.toml -o new.dot");
    assert_reads("new.dot", &folder.read("new.dot"), "a |\u{7}: a -\u{7}");
}

#[test]
fn gml_keeps_the_first_of_a_repeated_key() {
    let edge = "edge [ source 1 target 2 label \"x\" label \"y\" count 3 count 4 directed 0 directed 1 value \"friend\" ]";
    assert_reads("g.gml", &format!("graph [ directed 1 node [ id 1 ] node [ id 2 ] {edge} ]"), "1|2: 1-2 3");
}

#[test]
fn graphml_data_may_hold_comments_and_words() {
    let edge = "<edge source='1' target='2'><data key='value'>friend</data><data key='count'>1<!-- dozen -->&#50;</data></edge>";
    assert_reads(
        "g.graphml",
        &graphml("", "directed", &format!("<node id='1'/><node id='2'/>{edge}")),
        "1|2: 1>2 12",
    );
}

#[test]
fn exported_graphml_has_ids_that_its_schema_allows() {
    let folder = Folder::with(&[("e.csv", "source,target\nNew York,a&b\n")]);
    folder.text("export e.csv -o spaced.graphml");
    folder.text("export chibany -o plain.graphml");
    assert!(folder.read("spaced.graphml").contains(r#"<edge source="n0" target="n1">"#));
    assert!(folder.read("plain.graphml").contains(r#"<node id="Tonkatsu">"#));
}

#[test]
fn dot_follows_graphviz() {
    for (body, expected) in [
        ("subgraph s { b; c } a -> subgraph s { d }", "b|c|a|d: a>b, a>c, a>d"),
        ("subgraph s { edge [weight=2] } subgraph s { a -> b } b -> a", "a|b: a>b 2, b>a"),
        ("a -> b [key=k]; a -> b [key=k weight=3]; a -> b", "a|b: a>b 4"),
        ("a; node [label=\"s\\N\"]; a -> b", "a|sb: a>sb"),
        ("\"&alpha;\" -> b; b [label=\"&rarr;\"]", "α|→: α>→"),
        ("\"\" -> a [weight=\"\"]", "\"\"|a: \"\">a"),
        ("a -> a [label=\"p = 0.25\"]; a -> b [label=0.75]", "a|b: a>a 0.25, a>b 0.75"),
    ] {
        assert_reads("g.dot", &format!("digraph {{ {body} }}"), expected);
    }
    assert_reads("g.dot", "strict digraph { a -> b [dir=both]; b -> a }", "a|b: a-b");
}

#[test]
fn gexf_is_undirected_unless_it_says_otherwise() {
    let nodes =
        "<nodes><node id='0' label='a'/><node id='1' label='b'><nodes><node id='2'/></nodes></node></nodes>";
    let gexf = |edges: &str| {
        format!(
            "<?xml version='1.0'?>\n<gexf xmlns='g'><graph>{nodes}<edges>\n{edges}</edges></graph></gexf>"
        )
    };
    assert_reads(
        "g.xml",
        &gexf("<edge source='0' target='1' weight='2'/><edge source='1' target='2'/>"),
        "a|b|2: a-b 2, b-2",
    );
    assert_reads("g.gexf", &gexf("<edge source='0' target='1' type='directed'/>"), "a|b|2: a>b");
    assert_refused("g.gexf", &gexf("<edge source='0' target='1' weight='-2'/>"), &["g.gexf:3", "negative"]);
}

#[test]
fn node_link_json_joins_ids_or_places() {
    let by_place =
        r#"{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0, "value": 3}]}"#;
    assert_reads("g.json", by_place, "a|b: b>a 3");
    let by_id = "{\"directed\": false, \"nodes\": [{\"id\": 1}, {\"id\": 0}],\n\"links\": [{\"source\": 1, \"target\": 1}]}";
    assert_reads("g.json", by_id, "1|0: 1-1");
    assert_refused("g.json", &by_id.replace("\"target\": 1", "\"target\": 5"), &["g.json:2", "`5`"]);
}

#[test]
fn an_adjacency_list_is_known_by_its_extension() {
    for text in ["# networkx\na b c\nb c\nc\n", "a: b, c\nb: c\nc:\n"] {
        assert_reads("g.adjlist", text, "a|b|c: a>b, a>c, b>c");
    }
}
