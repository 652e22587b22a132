//! Matrices, edge lists and sequences, as people and their tools save them.

use walklab::chain::Names;
use walklab::formats::{Input, Note, Sequences, Vocabulary};
use walklab::scenario::{Options, Scenario, Source};

use crate::fixtures::{Folder, scenario};
use crate::graph_files::{assert_reads, assert_refused, outline};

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
    for (usual, disguised) in [("Zoë", "Zoe\u{308}"), ("A B", "A\u{a0}B"), ("Bob", "Ｂｏｂ")] {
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
fn sequences_are_the_same_in_every_dialect() {
    for text in [
        "sun rain sun\n",
        "sun, rain, sun,,\r\n",
        "sep=;\nsun;rain;sun\n",
        "sun\u{a0}rain\u{3000}sun\n",
        "sun\nrain\n\nsun\n",
        "t,state\n0,sun\n1,rain\n2,sun\n",
        "```\nsun\train\tsun\n```\n",
    ] {
        let mut names = Names::default();
        let read = Sequences::read(&Input::from_text("s.txt", text), Vocabulary::Open(&mut names)).unwrap();
        let items: Vec<Vec<_>> =
            read.iter().map(|items| items.iter().map(|&item| names.name(item)).collect()).collect();
        assert_eq!(items, [["sun", "rain", "sun"]], "{text}");
    }
}
