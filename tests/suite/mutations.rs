//! Every reader is given damaged files, and must accept or refuse each without a panic.
//! `WALKLAB_FUZZ_SECONDS` keeps each test going for that long.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use walklab::chain::{Exact, Names};
use walklab::clock::Stream;
use walklab::formats::{self, Input, Literal, ReadAs, ReadOptions, Sequences, Settings, Vocabulary};
use walklab::problem::Result;
use walklab::scenario::{Options, PRESETS, Scenario, Source};

use crate::fixtures::{stream, unwatched};

const USUAL_CASES: u64 = 300;
/// Accepted mutants join the samples, up to this many, so that damage builds on damage.
const MOST_SAMPLES: usize = 300;
const LONGEST_SAMPLE: usize = 3_000;

const MARKS: &str = "\n\n\r \t,,;|\"\"'#%{}[]<>=&/\\*-+.:0123eé\u{a0}\u{3000}\u{feff}\u{85}İ犬\u{1b}";
const WORDS: &str = "0 1 -1 0.5 0,5 1,000 1/3 1/0 35% 1e290 1e-320 1e999999999 0e-2147483648 nan inf 4294967296 \
    18446744073709551615 99999999999999999999 \"\" \r\n ``` sep=; #N/A '=1 &#0; &#x110000; &amp; {'weight':2} \
    source target weight type state t walklab_model walklab_damping walklab_jump_to chain [\"a\"] true";

fn pick<'a, T>(stream: &mut Stream, items: &'a [T]) -> &'a T {
    &items[stream.draw().index(items.len())]
}

/// `text` with one character, word or line replaced, or with something put in front of one.
fn mutated(text: &str, samples: &[String], stream: &mut Stream) -> String {
    let ends: [fn(char) -> bool; 3] = [|_| true, |letter| !letter.is_alphanumeric(), |letter| letter == '\n'];
    let ends = *pick(stream, &ends);
    let mut pieces: Vec<&str> = text.split_inclusive(ends).chain([""]).collect();
    let place = stream.draw().index(pieces.len());
    let choices: Vec<&str> = match stream.draw().index(5) {
        0 => MARKS.split_inclusive(|_| true).collect(),
        1 => WORDS.split(' ').collect(),
        2 => pick(stream, samples).split_inclusive(ends).chain([""]).collect(),
        3 => pieces.clone(),
        _ => vec![""],
    };
    let (new, old) = (*pick(stream, &choices), pieces[place]);
    let replacement = match stream.draw().index(16) {
        0 => return pieces[..place].concat(),
        1..6 => new.to_owned(),
        6..11 => format!("{new}{old}"),
        _ => format!("{new}{}", old.trim_start_matches(char::is_alphanumeric)),
    };
    pieces[place] = &replacement;
    pieces.concat()
}

fn survives(originals: &[&str], read: impl Fn(&str) -> Result<()>) {
    let seconds = std::env::var("WALKLAB_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (end, mut stream) = (Instant::now() + Duration::from_secs(seconds), stream(seconds));
    let mut samples: Vec<String> = originals.iter().map(|&text| text.to_owned()).collect();
    originals.iter().for_each(|text| read(text).unwrap_or_else(|problem| panic!("{problem}")));
    let (mut cases, mut failures) = (0, Vec::new());
    while (cases < USUAL_CASES || Instant::now() < end) && failures.len() < 10 {
        let mut text = pick(&mut stream, &samples).clone();
        for _ in 0..=stream.draw().index(4) {
            text = mutated(&text, &samples, &mut stream);
        }
        match catch_unwind(AssertUnwindSafe(|| read(&text).map_err(|problem| problem.to_string()))) {
            Ok(Ok(())) if text.len() > LONGEST_SAMPLE => {}
            Ok(Ok(())) if samples.len() < MOST_SAMPLES => samples.push(text),
            Ok(Ok(())) => {
                samples[originals.len() + stream.draw().index(MOST_SAMPLES - originals.len())] = text
            }
            Ok(Err(report)) if !report.contains(|letter: char| letter.is_control() && letter != '\n') => {}
            _ => failures.push(text),
        }
        cases += 1;
    }
    println!("{cases} cases");
    assert!(failures.is_empty(), "{failures:#?}");
}

/// Reads a data file, with options that vary with its length.
fn data(name: &str) -> impl Fn(&str) -> Result<()> {
    move |text| {
        let input = Input::from_text(name, text);
        let read_as = [ReadAs::Edges, ReadAs::Matrix, ReadAs::Weights].get(text.len() % 4).copied();
        let options = ReadOptions {
            if_table: read_as,
            undirected: text.len().is_multiple_of(3),
            ..ReadOptions::default()
        };
        let _ =
            formats::read::<Exact>(&input, &options, &mut Vec::new()).map_err(|problem| problem.to_string());
        formats::read::<f64>(&input, &ReadOptions::default(), &mut Vec::new()).map(drop)
    }
}

#[test]
fn matrices() {
    let samples = [
        ",up,down\nup,-0.2,0.2\ndown,0.5,-0.5\n",
        "state,a,b\na,0.9,0.1\nb,1/2,50%\n",
        "Title\n\n;b;a\na;0,33;0,66\nb;;1\n",
        "0.5 0.5 0\n0 0.25 0.75\n1 0 0\n",
        "\"a a\"\tb\n\"a a\"\t2\t3\nb\t3\t0\n",
        "0,1,2\n0.5,0.5,0\n0,0,1\n1,0,0\n",
        "x,a,b,c,Total\na,90,10,-,100\nb,5,75.0,20,100\n",
        "     [,1]\n[1,] 0.75\n[2,] 1.00\n     [,2]\n[1,] 0.25\n[2,] 0.00\n",
        "[[0.5 0.5]\n [1.  0. ]]",
        ",a,b,All\na,1,3,4\nb,2,2,4\nAll,3,5,8\n",
    ];
    survives(&samples, data("table"));
}

#[test]
fn edge_lists() {
    let samples = [
        "Source,Target,Weight,Type\na,b,2,Undirected\n\"b,\"\"\",'=c,1,Directed\n",
        "# Directed graph\n1\t2\n2 3\n3\t1\n7\t1\n",
        "% bip\n1 1 2 99\n1 2 1 99\n",
        "a b {'weight': 2}\nb c {}\n",
        "\"from\" \"to\" \"n\"\n\"1\" \"a\" \"NA\" 1\n\"2\" \"b\" \"a\" 2\n",
        ",0,1\n0,5,6\n1,6,7\n2,7,5\n3,7,6\n",
        "V1,V2\n#a,#b\n#b,c\nc,#a\n",
        "source;target;walklab_damping;walklab_jump_to;walklab_model\na;b;0.5;[\"a\"];chain\nb;a\n",
    ];
    survives(&samples, data("table"));
}

#[test]
fn literals() {
    survives(&["0.35", "3.5e-1", "7/20", "35%", "1e-300/2"], |text| Literal::<Exact>::parse(text).map(drop));
}

#[test]
fn gml() {
    let sample = "Creator \"x\"\n# c\ngraph [\ndirected 1\nnode [ id 1 label \"&eacute;\" graphics [ x 1 ] ]\n\
        node [ id 2 name \"2\" ]\nedge [ source 1 target 2 value 2.5 ]\n]\n";
    survives(&[sample], data("graph.gml"));
}

#[test]
fn graphml() {
    let sample = "\n<?xml version='1.0'?>\n<!DOCTYPE graphml>\n<graphml>\n<!-- c -->\n\
        <key id='w' for='edge' attr.name='weight'><default>2</default></key>\n<graph edgedefault='directed'>\n\
        <node id='a'><data key='label'><![CDATA[é]]></data></node>\n<node id='b'><graph><node id='c'/></graph></node>\n\
        <edge source='a' target='b'><data key='w'>1.5</data></edge>\n<edge source='c' target='a' directed='false'/>\n\
        </graph>\n</graphml>\n";
    survives(&[sample], data("graph.graphml"));
}

#[test]
fn gexf() {
    let sample = "<gexf>\n<graph>\n<attributes class='edge'><attribute id='0' title='n'><default>1</default></attribute></attributes>\n\
        <nodes><node id='a' label='&#233;'/></nodes>\n<edges>\n<edge source='a' target='a' weight='2' type='directed'>\n\
        <attvalues><attvalue for='0' value='3'/></attvalues>\n</edge>\n</edges>\n</graph>\n</gexf>\n";
    survives(&[sample], data("graph.gexf"));
}

#[test]
fn node_link() {
    let sample = r#"{"directed": true, "nodes": [{"id": "é"}, {"name": "b"}], "links": [{"source": "é", "target": 1, "prob": 1}]}"#;
    survives(&[sample], data("graph.json"));
}

#[test]
fn adjacency_lists() {
    survives(&["a b c\nb\n", "a: b, c\nc:\n"], data("graph.adjlist"));
}

#[test]
fn expressions() {
    survives(&["-(1 + 2.5e-1) * 3^-2 / 35%"], |text| {
        walklab::expression::Expression::parse(text)?.value().map(drop)
    });
}

#[test]
fn pajek() {
    let samples = [
        "*Network x\n*Vertices 3\n1 \"a a\" 0.1\n2 b\n*Arcs 1\n1 2 2 c Red\n*Edgeslist\n1 2 3\n*Partition\n*Vertices 3\n1\n",
        "*Vertices 3 1\n*Matrix\n1 2\n*Edges\n1 3\n",
        "*Vertices 2\n*Matrix\n0 1\n2 0\n",
    ];
    survives(&samples, data("graph.net"));
}

#[test]
fn matrix_market() {
    let samples = [
        "%%MatrixMarket matrix coordinate real general\n% walklab_node \"a\"\n% walklab_node \"b\"\n2 2 3\n1 1 0.5\n1 2 0.5\n2 1 1\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n% walklab_damping 0.5\n3 3 2\n2 1\n3 3\n",
        "%%MatrixMarket matrix array integer symmetric\n2 2\n1\n2\n3\n",
    ];
    survives(&samples, data("graph.mtx"));
}

#[test]
fn dot() {
    let samples = [
        "strict digraph G {\n// c\nedge [weight=2 dir=back];\na:p -> b -> {c d} [label=<<b>x</b>>];\nb [label=\"\\N\" + \"\\n\"]\n}\n",
        "graph {\nwalklab_damping=\"0.5\"\n/* c */ subgraph s { a, b -- c [weight=0.5] }\n}\n",
    ];
    survives(&samples, data("graph.dot"));
}

#[test]
fn sequences() {
    let samples = [
        "1 2 1 1\n2 2 1\n",
        "t,state\n0,1\n1,2\n",
        "# c\nMy rolls\n1;2;\n2;1;1\n",
        "1211\n221\n",
        ">r\n12\n21\n",
        "[[1, 2], ['2', None]]",
        "1 > 2 -> 1\n2-1-1\n",
        "id,date,x,group\na,2024-01-31,1,g\na,2024-02-29,NA,g\nb,2024-01-31,2,h\nb,2024-03-31,2,h\n",
        "who,when,what\na,1,1\na,2,2\nb,1,2\nb,2,2\n",
        "id,t1,t2\n1,1,*\n2,2,%\n",
        "from,to,n\n1,2,3\n2,1,1\n",
        ",x\n0,1\n1,2\n",
        "\"V1\" \"V2\"\n\"1\" 2 NA\n\"2\" 1 1\n",
    ];
    survives(&samples, |text| {
        let input = Input::from_text("sequences", text);
        let known = Names::numbered(2);
        let read = |settings: &Settings, vocabulary| Sequences::read(&input, settings, vocabulary).map(drop);
        let _ = read(&Settings::default(), Vocabulary::Symbols(Some(&known)));
        read(&Settings::default(), Vocabulary::States(None)).or_else(|problem| {
            let followed = problem
                .possible_readings()
                .iter()
                .map(|reading| read(&reading.settings, Vocabulary::States(None)));
            followed.fold(Err(problem.clone()), Result::or)
        })
    });
}

#[test]
fn fluency_files() {
    let samples = [
        "id,listnum,item,rt,group,category\nA,1,dog,1.5,x,pets\nA,2.0,Cat,NA,,pets\nb,1,dgo,2,y,Pets.\n",
        "category;item\npets;dog\npets;\n",
        "dog,dgo\ncat,dgo\n",
        ",id,listnum,item\n0,A,1,dog\n1,A,1,cat\n",
    ];
    survives(&samples, |text| {
        let (input, notes) = (Input::from_text("study", text), &mut Vec::new());
        let categories = formats::read_categories(&input, notes).map(drop);
        let spelling = formats::read_spelling(&input, notes).unwrap_or_default();
        formats::read_lists(&input, &Default::default(), &Default::default(), &spelling, notes)
            .map(drop)
            .or(categories)
    });
}

#[test]
fn answers() {
    let sample = "name,lab,page,question,answer,correct\n#12,lab,1,\"Why,\nthen?\",'=1,yes\nB,lab,2,Q,0.5,\n";
    survives(&[sample], |text| formats::read_answers(&Input::from_text("answers", text)).map(drop));
}

#[test]
fn scenarios_and_labs() {
    let samples = [
        "starts = ['a', { a = 0.5, b = '1/2' }]\n[chain]\nstates = ['a', 'b']\nmatrix = [[0.5, 0.5],\n[1, 0]]\n\
         [hidden]\nsymbols = [1, 2]\nemissions = [[1, 0], [0.5, 0.5]]\ninitial = [1, 0]\n",
        "[network]\nedges = [['a', 'b', 2], ['b', 'c']]\ndamping = 0.5\njump_to = ['a']\n\
         [target]\nweights = { a = 1, b = 0, c = 3 }\n[memory]\ncategories = { x = ['a'] }\n[positions]\na = [0, 1]\n",
        "[growth]\nmodel = 'small-world'\nnodes = 9\nneighbors = 2\nprobability = 0.5\n",
        "[growth]\nmodel = 'preferential'\nnodes = 9\nlinks = 2\n",
        "[board]\nsquares = 9\ndie = 3\njumps = { 2 = 7, 8 = 1 }\n",
        "[shuffle]\ncards = 3\nmethod = 'riffle'\n",
        "[text]\ntext = 'Dr. Ab ab. 犬だ。'\nunit = 'letter'\norder = 1\n",
        "[chain.transitions]\na = { b = 1 }\nb = { a = 1 }\n[[lesson]]\nask = 'Q'\nanswer = { probability = 'a', after = 2 }\n\
         [[lesson]]\nsay = { ja = 'あ' }\nstep = 3\ngoal = { stationary = { a = 0.5 } }\n[[lesson]]\nscenario = 'animals'\n\
         ask = 'Q'\nanswer = { hitting = ['Dog'], from = 'Cat' }\n[[lesson]]\nask = 'Q'\nchoices = [1, 2]\nanswer = 2\n",
        "starts = ['N - 1, 1', 'i > 0']\n[parameters]\nN = 3\np = { value = '1/3', by = 0.1 }\n[rules]\n\
         variables = { s = '0..N', i = '-1..N by 0.5' }\nwhere = 's + i <= N and not i < 0'\noutside = 'stay'\n\
         moves = [{ for = { k = '0..s' }, to = 's - k, mod(k, 2)', weight = 'binomial(k, s, p) * choose(N, k)^2' },\n\
         { when = '0 < i < N', to = 's, floor(i)', weight = 'if(s == 0, poisson(s, p), sqrt(s))' }]\n\
         [values]\na = { 'i == 0' = 'p' }\nb = 'max(a, ln(1 + s))'\n",
        PRESETS[0].text,
    ];
    survives(&samples, |text| {
        let scenario = Scenario::<f64>::load(Source::from_text("scenario.toml", text), Options::default())?;
        let Some(lab) = scenario.lab else { return Ok(()) };
        (0..lab.pages.len()).try_for_each(|page| {
            lab.check_page(page, &lab.scenario_at(page, lab.options_at(page))?.model, &unwatched())
        })
    });
}
