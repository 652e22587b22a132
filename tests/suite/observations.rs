//! Files of observations in each layout. What a file should give is written out, and never computed.

use walklab::chain::{Names, State};
use walklab::formats::{Gaps, Input, Note, ReadAs, Sequences, Settings, Vocabulary};
use walklab::problem::Problem;
use walklab::words::flags::as_flags;

use crate::fixtures::{Folder, assert_close};

/// The sequences with `|` between them, and `?` for a missing item.
fn read_with(text: &str, settings: &Settings, known: Option<&Names>) -> Result<String, Problem> {
    let read = Sequences::read(&Input::from_text("s.txt", text), settings, Vocabulary::States(known))?;
    let names = known.unwrap_or(&read.names);
    let name = |&item: &State| if item == State::MISSING { "?".into() } else { names.name(item) };
    Ok(Vec::from_iter(read.iter().map(|items| Vec::from_iter(items.iter().map(name)).join(" "))).join("|"))
}

#[track_caller]
fn assert_all_read(texts: &[&str], expected: &str) {
    for text in texts {
        for text in [(*text).to_owned(), format!("\u{feff}{}\u{1a}", text.replace('\n', "\r\n"))] {
            let read = read_with(&text, &Settings::default(), None);
            assert_eq!(read.unwrap_or_else(|problem| panic!("{text}\n{problem}")), expected, "{text}");
        }
    }
}

/// The file must be refused, and following each piece of advice must give what is `expected` of it.
#[track_caller]
fn assert_ambiguous(text: &str, expected: &[(&str, &str)]) {
    let problem = read_with(text, &Settings::default(), None).expect_err(text);
    for (flags, sequences) in expected {
        let reading =
            problem.possible_readings().iter().find(|reading| as_flags(&reading.settings) == *flags);
        let settings = &reading.unwrap_or_else(|| panic!("no {flags} in\n{problem}")).settings;
        assert_eq!(read_with(text, settings, None).unwrap_or_else(|problem| panic!("{problem}")), *sequences);
    }
}

fn columns(roles: &str) -> Settings {
    Settings { columns: roles.parse().unwrap(), ..Settings::default() }
}

#[test]
fn lines_are_the_same_with_any_separator() {
    let texts = [
        "a b a\nb b\n",
        "a, b, a,,\nb, b\n",
        "sep=;\na;b;a\nb;b;\n",
        "a\u{a0}b\u{3000}a\n\nb b\n",
        "```\na\tb\ta\nb\tb\n```\n",
        "# two walks\na,b,a\nb b\n",
        ",a,b,a\n,b,b\n",
        "a > b > a\nb>b\n",
        "a -> b -> a\nb → b\n",
        "['a', 'b', 'a']\n['b', 'b']\n",
        "walks = [['a', 'b',\n 'a'], [np.str_('b'), \"b\"]]\n",
        "id,path\n1,a > b > a\n2,b > b\n",
    ];
    assert_all_read(&texts, "a b a|b b");
    assert_all_read(&["<s> a >5 a </s>\n"], "<s> a >5 a </s>");
    assert_all_read(&["Paid Search > Mail > Mail\nPaid Search\n"], "Paid Search Mail Mail|Paid Search");
    assert_all_read(&["1,5 2,25\n2,25 1,5\n", "1,5;2,25\n2,25;1,5\n"], "1,5 2,25|2,25 1,5");
}

#[test]
fn a_column_is_one_sequence() {
    let texts = [
        "sun\nrain\nsun\n",
        "sun\n\nrain\n\nsun\n",
        "weather\nsun\nrain\nsun\n",
        "My diary, 2024\n\nweather\nsun,\nrain,\nsun,\n",
        "\"\",\"x\"\n\"1\",\"sun\"\n\"2\",\"rain\"\n\"3\",\"sun\"\n",
        "\"x\"\n\"1\" \"sun\"\n\"2\" \"rain\"\n\"3\" \"sun\"\n",
        ",0\n0,sun\n1,rain\n4,sun\n",
        "0\nsun\nrain\nsun\n",
        "[1] \"sun\"  \"rain\"\n[3] \"sun\"\n",
    ];
    assert_all_read(&texts, "sun rain sun");
    assert_all_read(&["roll\n3\n1\n6\n"], "3 1 6");
    assert_all_read(&["0\n4\n9\n4\n"], "0 4 9 4");
    assert_all_read(&["1.91\n4.52\n2.3\n"], "1.91 4.52 2.3");
    assert_all_read(&["1-5\n0\n6+\n1-5\n"], "1-5 0 6+ 1-5");
    assert_all_read(
        &["State\nNew York\nBoston\nNew York\n", "New York\nBoston\nNew York\n"],
        "New York Boston New York",
    );
    assert_ambiguous(
        "home cart\nhome\nhome cart\n",
        &[("--read-as lines", "home cart|home|home cart"), ("--read-as column", "home cart home home cart")],
    );
}

#[test]
fn letters_need_no_separators() {
    let texts = ["ACCAC\nCAA\n", ">one\nACC\nac\n>two, wrapped\nC\nAA\n", "sequence\nACCAC\nCAA\n"];
    assert_all_read(&texts, "A C C A C|C A A");
    assert_all_read(&[">dna\nACNGT\n"], "A C ? G T");
    assert_all_read(&[">protein\nMENL\n"], "M E N L");
    assert_ambiguous(
        "A-B-A\nB-B-A\n",
        &[("--read-as lines", "A B A|B B A"), ("--read-as letters", "A - B - A|B - B - A")],
    );
}

#[test]
fn a_first_line_of_rare_words_is_ambiguous_unless_a_model_settles_it() {
    let text = "Weather report\nsun rain sun\n";
    assert_ambiguous(
        text,
        &[("--header yes", "sun rain sun"), ("--header no", "Weather report|sun rain sun")],
    );
    let known = Names::from_iter(["sun", "rain"]);
    assert_eq!(read_with(text, &Settings::default(), Some(&known)).unwrap(), "sun rain sun");
    let typo = read_with("sunn\nrain\nsun\n", &Settings::default(), Some(&known)).unwrap_err();
    assert!(typo.to_string().contains("did you mean `sun`"));
    assert_all_read(&["A B A B\nsun rain sun\n"], "A B A B|sun rain sun");
}

#[test]
fn the_whole_file_decides_whether_a_word_comes_again() {
    let text = format!("fog\n{}fog\n", "sun\nrain\n".repeat(200_000));
    assert!(read_with(&text, &Settings::default(), None).unwrap().starts_with("fog sun"));
}

#[test]
fn a_long_table_is_ordered_by_time_within_each_id() {
    let texts = [
        "id,time,state\n7,1,a\n7,2,b\n7,3,a\n8,1,b\n8,2,b\n",
        "State;Wave;Patient\na;3;7\nb;2;8\na;1;7\nb;1;8\nb;2;7\n",
        "subj t obs\n7 0.1 a\n8 0.1 b\n7 0.2 b\n8 0.2 b\n7 0.3 a\n",
        "Visits\n\nuser_id,when,page\nx,2024-01-01T10:00+02:00,a\nx,2024-01-01 09:00:01Z,b\nx,2024-03-01,a\ny,2024-01-05,b\ny,2024-01-09,b\n",
        "id,state\n7,a\n7,b\n7,a\nid,state\n8,b\n8,b\n",
        ",id,time,state,group\n0,1,1,a,x\n1,1,2,b,x\n2,1,3,a,x\n3,1,1,b,y\n4,1,2,b,y\n",
        "id,time,state\n-,(days),-\n7,1,a\n7,2,b\n7,3,a\n8,1,b\n8,2,b\n",
    ];
    assert_all_read(&texts, "a b a|b b");
    let dated = [
        "date,weather\n2024-01-03,b\n2024-01-02,a\n2024-01-01,a\n",
        "2024-01-01,a\n2024-01-02,a\n2024-01-03,b\n",
    ];
    assert_all_read(&dated, "a a b");
}

#[test]
fn a_long_table_of_many_blocks_keeps_its_ids_apart() {
    let rows: String = (0..150_000).map(|row| format!("p{},{},s{}\n", row % 3, row / 3, row % 3)).collect();
    let read = read_with(&format!("id,time,state\n{rows}"), &Settings::default(), None).unwrap();
    assert!(read == ["s0", "s1", "s2"].map(|state| vec![state; 50_000].join(" ")).join("|"));
}

#[test]
fn advice_on_unknown_columns_never_joins_two_people() {
    let rows = "kim,1,well\nkim,2,ill\nkim,3,dead\nlee,1,well\nlee,2,well\nlee,3,ill\n";
    let (text, apart) = (format!("who,month,status\n{rows}"), "well ill dead|well well ill");
    assert_ambiguous(&text, &[("--columns id=who,time=month,state=status", apart)]);
    assert_ambiguous(rows, &[("--header no --columns id=1,time=2,state=3", apart)]);
    assert!(!read_with(&text, &columns("state=status"), None).unwrap_err().possible_readings().is_empty());
    assert_eq!(read_with(&text, &columns("id=1,state=3"), None).unwrap(), apart);
    assert_ambiguous("t,state\n1,a\n2,b\n1,b\n2,b\n", &[("--columns id=t,time=t", "a b|b b")]);
    assert_ambiguous("id,weather\n1,a\n2,b\n3,a\n", &[("--columns id=none", "a b a")]);
    let two_left = "date,state,weather\n2024-01-01,Ohio,a\n2024-01-02,Ohio,b\n";
    assert_ambiguous(two_left, &[("--columns id=none,time=date,state=weather", "a b")]);
}

#[test]
fn a_date_that_is_not_iso_is_refused_with_a_way_out() {
    let text = "date,weather\n01/02/2024,a\n02/02/2024,b\n";
    let report = read_with(text, &Settings::default(), None).unwrap_err().to_string();
    assert!(report.contains("s.txt:2") && report.contains("time=none"), "{report}");
    assert_eq!(read_with(text, &columns("time=none"), None).unwrap(), "a b");
}

#[test]
fn a_gap_in_even_times_breaks_the_sequence() {
    let table = |times: &str| {
        format!("time,state\n{}", String::from_iter(times.split(' ').map(|time| format!("{time},a\n"))))
    };
    let months = "2023-01-31 2023-02-28 2023-03-31 2023-04-30 2023-05-31 2023-07-31";
    let days = "2024-02-26 2024-02-27 2024-02-28 2024-02-29 2024-03-01 2024-03-03";
    for times in ["1 2 3 4 5 7", "0.1 0.2 0.3 0.4 0.5 0.65", months, days] {
        assert_all_read(&[&table(times)], "a a a a a|a");
    }
    assert_all_read(&[&table("1 2 3 4 6")], "a a a a a");
    let under = |gaps, times| {
        read_with(&table(times), &Settings { gaps: Some(gaps), ..Settings::default() }, None).unwrap()
    };
    assert_eq!(
        (&*under(Gaps::Break, "1 2 3 4 6"), &*under(Gaps::Ignore, days)),
        ("a a a a|a", "a a a a a a")
    );
    let read =
        Sequences::read(&Input::from_text("s", &table(days)), &Settings::default(), Vocabulary::States(None));
    assert_eq!(read.unwrap().notes, [Note::Gaps { line: 7, count: 1 }]);
}

#[test]
fn a_wide_table_has_a_sequence_a_row() {
    let texts = [
        "id,t1,t2,t3\n1,2,1,2\n2,1,1,\n",
        "name,2001,2002,2003\nkim,2,1,2.0\nlee,1,1,NA\n",
        "\"V1\",\"V2\",\"V3\"\n2,1,2\n1,1,NA\n",
        ",0,1,2\n0,2,1,2\n1,1,1,\n",
    ];
    assert_all_read(&texts, "2 1 2|1 1");
    assert_all_read(&["ID,Jan,Feb,Mar\nkim,a,b,b\nlee,b,*,%\nmo,b,a,a\n"], "a b b|b ?|b a a");
    let with_sex = "id,sex,t1,t2\n1,1,1,2\n2,2,2,1\n3,1,1,1\n";
    assert_ambiguous(with_sex, &[("--read-as wide --header yes --columns state=t1..t2", "1 2|2 1|1 1")]);
}

#[test]
fn a_missing_item_stays_in_its_place() {
    let texts = [
        "a b NA a\n",
        "a,b,,a\n",
        "a,b,#N/A,a\n",
        "a\nb\n\"\"\na\n",
        "t,state\n1,a\n2,b\n3,NaN\n4,a\n",
        "['a', 'b', None, 'a']",
    ];
    assert_all_read(&texts, "a b ? a");
    assert_all_read(&["EU,\"NA\",EU\n"], "EU NA EU");
    assert_eq!(
        read_with("EU NA\n", &Settings::default(), Some(&Names::from_iter(["EU", "NA"]))).unwrap(),
        "EU NA"
    );
    let folder = Folder::with(&[("s.txt", "a a NA b a\n"), ("lunch.txt", "Tonkatsu NA Tonkatsu Hamburger")]);
    assert_eq!(folder.json("fit s.txt")["counts"], serde_json::json!({"a": {"a": 1}, "b": {"a": 1}}));
    assert_close(
        folder.json("score chibany lunch.txt")["log_probability"].as_f64().unwrap(),
        0.35f64.ln(),
        1e-12,
    );
}

/// Two steps of the chain stand between the observations, so the likelihood is `Σ p[i] e[i] P²[i][j] e[j]`.
#[test]
fn a_hidden_model_steps_over_a_missing_symbol() {
    let model = "[chain]\nmatrix = [[0.9, 0.1], [0.3, 0.7]]\n[hidden]\nsymbols = ['x', 'y']\nemissions = [[1, 0], [0.5, 0.5]]\n";
    let folder = Folder::with(&[("m.toml", model), ("s.txt", "x NA y\n")]);
    let expected: f64 = 0.5 * 1.0 * 0.16 * 0.5 + 0.5 * 0.5 * 0.52 * 0.5;
    let decoded = folder.json("decode m.toml s.txt --posterior");
    assert_close(decoded["log_likelihood"].as_f64().unwrap(), expected.ln(), 1e-12);
    assert_eq!(decoded["sequences"][0]["path"].as_array().unwrap().len(), 3);
    assert!(
        folder.json("learn s.txt --from m.toml --iterations 1")["log_likelihood"].as_f64().unwrap()
            > expected.ln()
    );
}

#[test]
fn pairs_are_steps_with_their_counts() {
    let folder = Folder::with(&[
        ("counted.csv", "From,To,Freq\na,b,2\nb,b,0\nb,a,1\n"),
        ("each.csv", "id,from,to\n1,a,b\n1,b,a\n2,a,b\n2,b,NA\n"),
        ("chances.csv", "from,to,probability\na,a,0.5\na,b,0.5\n"),
    ]);
    for file in ["counted.csv", "each.csv"] {
        assert_eq!(
            folder.json(&format!("fit {file}"))["counts"],
            serde_json::json!({"a": {"b": 2}, "b": {"a": 1}})
        );
    }
    assert!(folder.error("fit chances.csv").contains("whole number"));
    let pairs = Settings { read_as: Some(ReadAs::Pairs), ..Settings::default() };
    assert_eq!(read_with("a b\nb a\n", &pairs, None).unwrap(), "a b|b a");
}

#[test]
fn an_item_may_begin_as_a_comment_does() {
    assert_all_read(&["a #b a\n#b a\n"], "a #b a|#b a");
    assert_all_read(&["a # a\n\"#\" a\n"], "a # a|# a");
    assert!(
        read_with("a # a\n# a\n", &Settings::default(), None)
            .unwrap_err()
            .message()
            .contains("comment or a sequence")
    );
    assert_eq!(
        read_with("# . #\n#.#\n", &Settings::default(), Some(&Names::from_iter(["#", "."]))).unwrap(),
        "# . #|# . #"
    );
}

#[test]
fn measurements_are_no_symbols() {
    let folder = Folder::with(&[("m.txt", "1.91 4.52 2.03 4.4\n")]);
    assert_close(
        folder.json("learn m.txt --states 1 --seed 1")["means"]["1"].as_f64().unwrap(),
        3.215,
        1e-12,
    );
    assert!(folder.error("fit m.txt").contains("measurements"));
    let learned = folder.json("learn m.txt --states 1 --emissions symbols --seed 1");
    assert_close(learned["emissions"]["1"]["4.52"].as_f64().unwrap(), 0.25, 1e-12);
}

#[test]
fn a_first_row_like_the_others_is_no_header() {
    assert_ambiguous(
        "p1,1,2,1\np2,2,2,1\np3,1,1,2\n",
        &[("--read-as wide --header no", "1 2 1|2 2 1|1 1 2")],
    );
    let dated = "2024-01-01,1\n2024-01-02,2\n2024-01-03,2\n";
    assert_eq!(read_with(dated, &Settings::default(), None).unwrap(), "1 2 2");
}

#[test]
fn a_cell_may_hold_a_whole_sequence() {
    assert_all_read(&["id,seq\n1,\"['a', 'b', 'a']\"\n2,\"['b', 'b']\"\n"], "a b a|b b");
    assert_all_read(&["c(1, 2, 1)\n", "x <- c(1, 2,\n  1)\n", "('1', '2', '1')\n"], "1 2 1");
    assert_all_read(
        &["full time->part time\npart time->full time\nfull time->full time\n"],
        "full time part time|part time full time|full time full time",
    );
    let joined = "\"\",\"Sequence\"\n\"1\",\"A-B-A\"\n\"2\",\"B-B-A\"\n";
    assert_ambiguous(joined, &[("--read-as lines --columns state=Sequence", "A B A|B B A")]);
}

#[test]
fn what_only_looks_like_sequences_is_refused() {
    let refusal = |text| read_with(text, &Settings::default(), None).expect_err(text).to_string();
    assert!(refusal("from,rain,sun\nrain,19,11\nsun,9,30\n").contains("this is a matrix"));
    assert!(refusal("P1: 1, 2, 1\nP2: 2, 2\n").contains("begin with a label"));
    assert!(refusal("state\n1,0\n0,0\n1,5\n").contains("may be decimal"));
    assert_ambiguous("0,1,2\n1,1,0\n0,0,2\n2,2,2\n", &[("--header yes", "1 1 0|0 0 2|2 2 2")]);
    assert_ambiguous("0\n3\n2\n3\n2\n", &[("--header yes", "3 2 3 2"), ("--header no", "0 3 2 3 2")]);
    assert_ambiguous("HHTH\nTHTT\nHHTH\n", &[("--read-as letters", "H H T H|T H T T|H H T H")]);
    assert_ambiguous("trial,roll\n1,6\n2,6\n3,1\n", &[("--columns id=none,time=trial,state=roll", "6 6 1")]);
}

#[test]
fn a_very_long_line_is_read_to_its_end() {
    let items = Vec::from_iter((0..30_000).map(|place| ["light rain", "sun", "fog"][place * place % 7 % 3]));
    let quoted = Vec::from_iter(items.iter().map(|item| format!("\"{item}\"")));
    for line in [items.join(","), items.join(" > "), quoted.join(" "), quoted.join(", ")] {
        let text = format!("{line}\n{line}\n");
        let read = Sequences::read(
            &Input::from_text("s.txt", &text),
            &Settings::default(),
            Vocabulary::States(None),
        );
        let read = read.unwrap_or_else(|problem| panic!("{problem}"));
        assert_eq!((read.names.len(), Vec::from_iter(read.iter().map(<[_]>::len))), (3, vec![30_000; 2]));
    }
}

#[test]
fn a_line_of_any_length_keeps_its_layout() {
    assert_all_read(&[&"12".repeat(200)], "1 2 ".repeat(200).trim());
    let header = Vec::from_iter((0..150_000).map(|time| format!("week{time}"))).join(",");
    let text = format!("id,{header}\nkim,{}\n", "a,b,".repeat(75_000));
    assert_eq!(read_with(&text, &Settings::default(), None).unwrap(), "a b ".repeat(75_000).trim());
}
