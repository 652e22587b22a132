//! Matrices and edge lists, as people and their tools save them.

use walklab::chain::Names;
use walklab::formats::Note;
use walklab::scenario::{Options, Scenario, Source};

use crate::fixtures::{Folder, scenario, stream};
use crate::graph_files::{assert_reads, assert_refused, outline};

#[test]
fn many_names_are_found_together_as_they_are_one_by_one() {
    let spell =
        |index: usize| if index.is_multiple_of(3) { index.to_string() } else { format!("node {index}") };
    let mut names = Names::numbered(10);
    for index in (0..20_000).step_by(2) {
        names.intern(&spell(index));
    }
    let wanted: Vec<String> = (0..20_000).map(spell).collect();
    let wanted: Vec<&str> = wanted.iter().map(String::as_str).collect();
    assert_eq!(names.find_each(&wanted), Vec::from_iter(wanted.iter().map(|name| names.find(name))));
}

#[test]
fn a_matrix_is_the_same_in_every_dialect() {
    for text in [
        "state,a,b\na,0.75,0.25\nb,1,0\n",
        "\u{feff},a,b\r\na,0.75,0.25\r\nb,1,\r\n",
        "state;a;b\ra;0,75;0,25\rb;1;0",
        "sep=;\n;a;b\na;75%;25 %\nb;100%;0%\n",
        "\ta\tb\na\t3/4\t1/4\nb\t1\t0\n",
        "\"a\" \"b\"\n\"a\"  7.5e-1  .25\n\"b\"  1  0\n",
        "Weather report,,\n,,\nstate, a, b\na, 0.75, 0.25\n\nb, 1, 0\n,,\n",
        "state,B,A\na,0.25,0.75\nb,0,1\n",
        "a,b\n0.75,0.25\n1,0\n",
        "```csv\nstate,a,b\na,0.75,0.25\nb,1,0\n```\n",
    ] {
        assert_reads("m.csv", text, "a|b: a>a 0.75, a>b 0.25, b>a");
    }
}

#[test]
fn whole_numbers_are_a_network_that_is_undirected_if_symmetric() {
    assert_reads("m.csv", ",a,b\na,0,2\nb,2,0\n", "a|b: a-b 2");
    assert_reads("m.csv", ",a,b\na,0,2\nb,3,0\n", "a|b: a>b 2, b>a 3");
    assert_refused("m.txt", "0 1\n1 0\n", &["--read-as"]);
}

#[test]
fn a_small_matrix_with_a_bad_cell_is_not_taken_for_edges() {
    for cell in ["NaN", "inf", "n/a", "#DIV/0!", "about 0.2", "０.２"] {
        assert_refused("m.csv", &format!("0.7,{cell},0.1\n0.25,0.5,0.25\n0.2,0.3,0.5\n"), &["m.csv:1", cell]);
    }
    assert_refused("m.csv", "0.5,0.25,0.25\n0.2,0.3,0.5\n", &["square"]);
}

#[test]
fn an_edge_list_is_the_same_in_every_dialect() {
    for text in [
        "a b 1.5\nb c 2\n",
        "# Nodes: 3\na\tb 1.5\n% aside\nb  c\t2",
        "Source;Target;Weight\r\na;b;1,5\r\nb;c;2\r\n",
        "Id, WEIGHT ,To,From\n7,1.5,b,a\n8,2,c,b\n",
        "Friends\n\nsource|target|weight\n\"a\"|\"b\"|1.5\nb|c|2\n",
        "a b {'weight': np.float64(1.5), 'kind': 'x'}\nb c {'weight': 2}\n",
        "% asym posweighted\na b 1.5 1100000000\nb c 2 1200000000\n",
    ] {
        assert_reads("e.txt", text, "a|b|c: a>b 1.5, b>c 2");
    }
}

#[test]
fn ids_are_names() {
    assert_reads("e.txt", "007 7\nC# 50000000001\n", "007|7|C#|50000000001: 007>7, C#>50000000001");
    assert_reads("e.csv", "source,target\n\"Lee, A\",'=1\n", "Lee, A|=1: Lee, A>=1");
    assert_reads(
        "e.txt",
        "% bip unweighted\n1 1\n2 1\n",
        "left 1|right 1|left 2: left 1-right 1, right 1-left 2",
    );
}

#[test]
fn names_that_only_look_the_same_get_a_note() {
    for (usual, disguised) in [("A B", "A\u{a0}B"), ("Bob", "Ｂｏｂ")] {
        let read = scenario::<f64>("e.csv", &format!("source,target\n{usual},x\nx,{disguised}\n"));
        assert!(read.notes.contains(&Note::LookAlikes(usual.to_owned())));
    }
}

#[test]
fn mirrored_edges_add_up_only_where_the_file_calls_them_undirected() {
    let stated = scenario("e.csv", "source,target,type\na,b,Undirected\nb,a,Undirected\n");
    assert_eq!((&*outline(&stated), &stated.notes[..]), ("a|b: a-b 2", &[Note::RepeatedEdges(1)][..]));
    let options = Options { undirected: true, ..Options::default() };
    let flagged = Scenario::load(Source::from_text("e.txt", "a b\nb a\n"), options).unwrap();
    assert_eq!((&*outline(&flagged), &flagged.notes[..]), ("a|b: a-b", &[][..]));
    assert_eq!(scenario::<f64>("e.txt", "a b\nb a\n").notes, [Note::ReadAsDirected]);
}

#[test]
fn a_bad_edge_names_its_line_and_cause() {
    for (row, cause) in [
        ("b,c,-1", "negative"),
        ("b,c,NaN", "not a number"),
        ("b,c,\"1,250\"", "ambiguous"),
        ("b,,1", "target"),
        ("Lee, A,c,1", "4 cells"),
        ("\"b,c,1", "never closed"),
    ] {
        assert_refused("e.csv", &format!("source,target,weight\na,b,1\nc,a,1\n{row}\n"), &["e.csv:4", cause]);
    }
    assert_refused("e.csv", "source,target\na,b\nsource,target\nb,a\n", &["e.csv:3", "repeats the header"]);
    assert_refused("e.csv", "target,weight\na,1\nb,2\nc,3\n", &["e.csv:1", "source"]);
    for file in ["e.csv", "e.graphml", "e.net"] {
        assert_refused(file, "\n", &["no data"]);
    }
}

#[test]
fn marked_utf16_is_read_and_other_encodings_are_refused_by_line() {
    let folder = Folder::with(&[]);
    let wide: Vec<u8> = "\u{feff}犬\tZoë\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.0.path().join("wide.txt"), wide).unwrap();
    std::fs::write(folder.0.path().join("latin.txt"), b"a b\nb Zo\xeb\n").unwrap();
    assert_eq!(folder.json("stationary wide.txt --undirected")["stationary"][0]["犬"], 0.5);
    assert!(folder.error("check latin.txt").contains("latin.txt:2"));
}

#[test]
fn the_two_codings_of_an_accent_are_one_name() {
    for (first, second) in [("Zoë", "Zoe\u{308}"), ("Zoe\u{308}", "Zoë")] {
        let folder = Folder::with(&[
            ("edges.csv", &format!("source,target\n{first},x\nx,{second}\n")),
            ("matrix.csv", &format!(",x,{second}\n{first},1,0\nx,0,1\n")),
            ("path.txt", &format!("x {first} x {second}")),
        ]);
        assert_eq!(folder.json("stationary edges.csv")["stationary"][0][first], 0.5);
        assert_eq!(folder.json("stationary matrix.csv")["stationary"][0][first], 0.5);
        assert_eq!(folder.json("fit path.txt")["counts"]["x"][first], 2);
    }
}

#[test]
fn a_weight_that_is_left_out_gets_a_note() {
    let notes = |rows| scenario::<f64>("e.csv", &format!("source,target,weight\n{rows}")).notes;
    assert!(notes("a,b,2\nb,a,\n").contains(&Note::MissingWeights(1)));
    assert_eq!(notes("a,b,\nb,a,\n"), [Note::ReadAsDirected]);
}

#[test]
fn stray_tabs_and_the_marks_of_joined_files_change_nothing() {
    for (command, clean) in [
        ("stationary", "state,a,b\na,0.5,0.5\nb,1,0\n"),
        ("stationary", "a b 2\nb a 1\na a 1\n"),
        ("fit", "sun rain sun\nrain sun sun\n"),
    ] {
        let read = |text: &str| Folder::with(&[("data", text)]).text(&format!("{command} data"));
        assert_eq!(read(&clean.replace('\n', " \t\n")), read(clean));
        assert_eq!(read(&clean.replace('\n', "\n\u{feff}")), read(clean));
    }
}

/// Quotation marks keep a row off the path for plain numbers, so the two ways of reading check each other.
#[test]
fn numbers_name_the_same_nodes_with_or_without_quotation_marks() {
    let ids = [
        "0", "7", "007", "10", "99", "100", "4096", "65536", "999999", "1000000", "9999999", "12345678",
        "1e3", "-4", "8:",
    ];
    let mut draws = stream(1);
    let pairs: Vec<_> = (0..400).map(|_| [(); 2].map(|()| ids[draws.draw().index(ids.len())])).collect();
    for (separator, ending) in [(" ", "\n"), ("\t", "\r\n"), (",", "\n"), (";", "\r")] {
        let [plain, quoted] = ["", "\""].map(|mark| {
            let line =
                |[from, to]: &[&str; 2]| format!("{mark}{from}{mark}{separator}{mark}{to}{mark}{ending}");
            let text: String = [["source", "target"]].iter().chain(&pairs).map(line).collect();
            let chain = scenario::<f64>("edges.txt", &text).finite().unwrap().chain.clone();
            (chain.names().iter().map(String::from).collect::<Vec<_>>(), chain.links().clone())
        });
        assert_eq!((plain.0.len(), &plain), (ids.len(), &quoted), "{separator:?}");
    }
}

fn notes(file: &str, text: &str) -> Vec<Note> {
    scenario::<f64>(file, text).notes
}

#[test]
fn the_row_numbers_and_column_names_of_r_and_pandas_are_no_nodes() {
    for text in [
        "\"V1\",\"V2\"\n\"a\",\"b\"\n\"b\",\"c\"\n\"c\",\"a\"\n",
        "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n\"5\",\"c\",\"a\"\n",
        "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 1\n\"2\" \"b\" \"c\" 1\n\"3\" \"c\" \"a\" 1\n",
        "V1 V2\n1 a b\n2 b c\n3 c a\n",
        ",0,1\n0,a,b\n1,b,c\n2,c,a\n",
        "0,1\na,b\nb,c\nc,a\n",
        "Source Node,Target Node\na,b\nb,c\nc,a\n",
        "from_id,to_id\na,b\nb,c\nc,a\n",
        "Sender;Receiver\na;b\nb;c\nc;a\n",
    ] {
        assert_reads("e.csv", text, "a|b|c: a>b, b>c, c>a");
    }
    assert_reads(
        "e.txt",
        "\"V1\" \"V2\"\n\"1\" 10 20\n\"2\" 20 30\n\"3\" 30 10\n\"4\" 10 30\n",
        "10|20|30: 10>20, 10>30, 20>30, 30>10",
    );
    assert_reads("e.csv", "v1,v2\nv2,v3\nv3,v1\n", "v1|v2|v3: v1>v2, v2>v3, v3>v1");
}

#[test]
fn hashtags_are_names_and_a_row_that_is_commented_out_is_noted() {
    assert_reads("e.csv", "# Tags\n#a,#b\n#b,c\nc,#a\n", "#a|#b|c: #a>#b, #b>c, c>#a");
    let text = "source,target\na,b\n#b,c\n# A remark, here\nb,a\n";
    assert_reads("e.csv", text, "a|b: a>b, b>a");
    assert!(notes("e.csv", text).contains(&Note::Comments { line: 3, count: 1 }));
}

#[test]
fn a_missing_value_is_no_node() {
    assert_refused("e.csv", "\"from\",\"to\"\n\"a\",\"b\"\n\"b\",NA\n", &["e.csv:3", "source and a target"]);
    assert_reads("e.csv", "\"from\",\"to\"\n\"EU\",\"NA\"\n\"NA\",\"EU\"\n", "EU|NA: EU>NA, NA>EU");
    assert_refused("e.csv", "from,to\na,b\nb,NA\n", &["e.csv:3", "missing value"]);
    assert_reads("e.csv", "from,to\nEU,NA\nNA,AS\n", "EU|NA|AS: EU>NA, NA>AS");
    assert_reads("e.csv", "from,to\n1,2.0\n2,1.0\n", "1|2: 1>2, 2>1");
}

#[test]
fn the_totals_and_column_numbers_of_a_matrix_are_no_states() {
    assert_reads("m.csv", "from,a,b,All\na,1,3,4\nb,2,2,4\nAll,3,5,8\n", "a|b: a>a, a>b 3, b>a 2, b>b 2");
    assert!(
        outline(&scenario("m.csv", "from,a,b,All\na,1,3,4\nb,2,2,4\nAll,3,5,9\n")).starts_with("a|b|All")
    );
    assert_reads("m.csv", "\"1\",\"2\",\"3\"\n0,1,1\n1,0,1\n1,1,0\n", "1|2|3: 1-2, 1-3, 2-3");
    let folder = Folder::with(&[("m.csv", "0,1,2\n0,1,1\n1,0,1\n1,1,0\n")]);
    assert_eq!(folder.json("stationary m.csv --read-as matrix --exact")["stationary"][0]["2"], "1/3");
}

#[test]
fn sequences_from_r_and_pandas_give_the_clean_counts() {
    let fit = |text: &str| Folder::with(&[("s.csv", text)]).json("fit s.csv")["counts"].clone();
    for text in [
        ",weather\n0,sun\n1,light rain\n2,sun\n4,sun\n",
        ",0\n0,sun\n1,light rain\n2,sun\n3,sun\n",
        ",t,state\n0,0,sun\n1,1,light rain\n2,2,sun\n3,3,sun\n",
        "\"\",\"x\"\n\"1\",\"sun\"\n\"2\",\"light rain\"\n\"3\",\"sun\"\n\"4\",\"sun\"\n",
        "\"x\"\n\"1\" \"sun\"\n\"2\" \"light rain\"\n\"3\" \"sun\"\n\"4\" \"sun\"\n",
        "\"V1\",\"V2\",\"V3\"\n\"sun\",\"light rain\",\"sun\"\n\"sun\",\"sun\",NA\n",
    ] {
        assert_eq!(fit(text), fit("sun,light rain,sun,sun\n"), "{text}");
    }
}

#[test]
fn files_that_only_resemble_those_of_r_and_pandas_are_read_as_written() {
    for (text, expected) in [
        ("#Run #1\n#Run #2\n1 2\n2 3\n3 1", "1|2|3: 1>2, 2>3, 3>1"),
        ("source,color,target\na,#ff0000,b\nb,#aabb00,a\n#c,#ff0000,b", "a|b: a>b, b>a"),
        ("#\tFrom\tTo\nann\t#rust\n#rust\t#go\n#go\tann", "ann|#rust|#go: ann>#rust, #rust>#go, #go>ann"),
        ("source,target\n#a,#b\n#b,#a", "#a|#b: #a>#b, #b>#a"),
        ("x,y\n1,2,5\n2,3,1\n3,4,2\n4,1,7", "1|2|3|4: 1>2 5, 2>3, 3>4 2, 4>1 7"),
        ("n,source,target\n1,a,b\n2,b,a", "a|b: a>b, b>a"),
        ("source,target,sign\na,b,-1\nb,a,2", "a|b: a>b, b>a"),
        ("source,target,weight\n-,-,kg\na,b,2\nb,a,1\u{1a}", "a|b: a>b 2, b>a"),
        ("id,source,target\n1,{a},{b}\n2,{b},{a}", "{a}|{b}: {a}>{b}, {b}>{a}"),
        (",0,1\n0,5,6\n1,6,7\n2,7,5\n3,7,6", "5|6|7: 5>6, 6>7, 7>5, 7>6"),
    ] {
        assert_reads("e.csv", text, expected);
    }
}
