//! Chains written as rules, against textbook results and against matrices that are written out.

use proptest::prelude::*;
use walklab::chain::{Exact, State, Weight};
use walklab::expression::Expression;
use walklab::scenario::{Options, Scenario, Source};

use crate::fixtures::*;

fn rules(variables: &str, rest: &str, moves: &str) -> String {
    format!(
        "[parameters]\nN = 4\np = 0.3\n[rules]\nvariables = {{ {variables} }}\n{rest}\nmoves = [{moves}]\n"
    )
}

fn set<W: walklab::chain::Scalar>(preset: &str, values: &[(&str, &str)]) -> Scenario<W> {
    let parameters = values.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Scenario::load(Source::preset(preset).unwrap(), Options { parameters, ..Options::default() }).unwrap()
}

fn names(text: &str) -> String {
    Vec::from_iter(scenario::<f64>("m.toml", text).finite().unwrap().chain.names().iter()).join(" ")
}

#[test]
fn the_presets_give_their_textbook_answers() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.json("stationary ehrenfest --exact")["stationary"][0]["0"], "1/1024");
    assert_eq!(folder.json("analyze ehrenfest --set N=49")["classes"][0]["period"], 2);
    assert_eq!(folder.json("hit coupons --to N --exact")["steps"]["0"], "7381/252");
    assert_eq!(folder.json("hit wright-fisher --to N --exact")["probability"]["3"], "3/10");
    assert_eq!(folder.json("stationary knight --exact")["stationary"][0]["1,1"], "1/168");
    assert_eq!(folder.json("stationary drunkard --exact --set n=2")["stationary"][0]["-2,1"], "1/25");
    // (1 - r) / (1 - r^4), with r = q / p = 1/2.
    assert_eq!(
        folder.json("hit gamblers-ruin --set p=2/3 --set N=4 --to N --exact")["probability"]["1"],
        "8/15"
    );
}

#[test]
fn the_ruin_walks_as_its_listed_chain_does() {
    let line = |i| format!("{i} = {{ {} = 0.5, {} = 0.5 }}\n", i - 1, i + 1);
    let listed = format!(
        "starts = [3]\n[chain.transitions]\n0 = {{ 0 = 1 }}\n{}10 = {{ 10 = 1 }}",
        String::from_iter((1..10).map(line))
    );
    let folder = Folder::with(&[("listed.toml", &listed)]);
    for seed in 0..5 {
        let path = |source| folder.json(&format!("walk {source} --steps 40 --seed {seed}"))["path"].clone();
        assert_eq!(path("gamblers-ruin"), path("listed.toml"));
    }
}

#[test]
fn a_reed_frost_epidemic_has_copies_that_depend_on_the_state() {
    let moves = r#"{ for = { k = "0..s" }, to = "(s - k, k)", chance = "binomial(k, s, 1 - (1 - p)^i)" }"#;
    let text = rules(r#"s = "0..2", i = "0..2""#, r#"where = "s + i <= 3""#, moves);
    // In a household of three, one other case has the chance 2pq².
    let answer = Folder::with(&[("m.toml", &text)]).json("hit m.toml --to 1,0 --exact");
    assert_eq!(answer["probability"]["2,1"], "147/500");
}

#[test]
fn states_rise_with_the_first_variable_slowest_and_have_short_names() {
    let stay = |variables, rest, to| rules(variables, rest, &format!("{{ to = \"{to}\", chance = 1 }}"));
    assert_eq!(
        names(&stay(r#"a = "0..2", b = "-1..1""#, r#"where = "a * b != 0""#, "a, b")),
        "1,-1 1,1 2,-1 2,1"
    );
    assert_eq!(names(&stay(r#"x = "-0.2..0.35 by 0.1""#, "", "x")), "-0.2 -0.1 0 0.1 0.2 0.3");
    assert_eq!(names(&stay(r#"x = "0..1 by 1/3""#, "", "x")), "0 0.3333 0.6667 1");
    assert_eq!(names(&stay(r#"x = "N/2..2*N + 1 by 3""#, "", "x")), "2 5 8");
}

#[test]
fn a_text_means_a_state_a_set_or_a_value() {
    let values =
        "[values]\nall = \"s + i\"\ncost = { \"0,0\" = -2, \"i == N\" = \"p\" }\nnet = \"all + cost\"";
    let text =
        rules(r#"s = "0..N", i = "0..N""#, r#"where = "s + i <= N""#, r#"{ to = "s, i", weight = 1 }"#)
            + values;
    let scenario = scenario::<Exact>("m.toml", &text);
    let finite = scenario.finite().unwrap();
    let meant = |text| {
        Vec::from_iter(finite.states(text).unwrap().iter().map(|&state| finite.chain.names().name(state)))
            .join(" ")
    };
    assert_eq!([meant("3,1"), meant("N - 1, 1"), meant("(3, 1)")], ["3,1"; 3]);
    assert_eq!(meant("all == N and s > 2"), "3,1 4,0");
    let first_five =
        |text| Vec::from_iter(finite.values(text).unwrap().iter().take(5).map(Exact::to_string)).join(" ");
    assert_eq!(
        [first_five("net"), first_five("0,1"), first_five("i / 2")],
        ["-2 1 2 3 43/10", "0 1 0 0 0", "0 1/2 1 3/2 2"]
    );
    for (text, cause) in
        [("N, N", "no state called `4,4`"), ("i > N", "holds at no state"), ("2 + 1", "each of: s, i")]
    {
        assert!(finite.states(text).unwrap_err().message().contains(cause), "{text}");
    }
}

#[test]
fn numbered_states_are_the_variable_x_and_a_name_comes_first() {
    let folder =
        Folder::with(&[("line.txt", "1 2\n2 3\n3 4\n"), ("signs.csv", "from,to\n1,2\n2,1+1\n1+1,1\n")]);
    assert_eq!(folder.json("hit line.txt --to x>=3 --exact")["steps"]["1"], "2");
    assert_eq!(folder.json("hit signs.csv --to 1+1 --exact")["steps"]["1"], "2");
    assert!(folder.error("hit chibany --to x>1").contains("`x`"));
    assert!(folder.error("hit chibany --to Tonkatu").contains("did you mean `Tonkatsu`"));
}

#[test]
fn any_probability_may_follow_a_parameter() {
    let text =
        "[parameters]\na = 0.1\nb = \"2 * a\"\n[chain]\nmatrix = [[\"1 - a\", 0.1], [\"b\", \"1 - b\"]]";
    let folder = Folder::with(&[("m.toml", text)]);
    assert_eq!(folder.json("stationary m.toml --exact --set b=3*a")["stationary"][0]["1"], "3/4");
    // A row that a turn unbalances is not taken for a rounded one.
    assert!(folder.error("check m.toml --set a=0.12").contains("sums to 0.98"));
    assert!(folder.error("check m.toml --set A=0.12").contains("did you mean `a`"));
    assert!(folder.error("check m.toml --set b=2").contains("`b` is 2, which is more than 1"));
}

#[test]
fn an_export_holds_what_was_set_and_a_listed_format_expands_the_rules() {
    let folder = Folder::with(&[]);
    folder.text("export gamblers-ruin --set p=2/3 --set N=4 -o own.toml");
    folder.text("export own.toml -o listed.csv");
    assert!(folder.read("own.toml").contains("N = 4\np = { value = \"2/3\", from = 0"));
    assert_close(
        folder.json("hit listed.csv --to 4")["probability"]["1"].as_f64().unwrap(),
        8.0 / 15.0,
        1e-14,
    );
}

#[test]
fn a_mistake_is_underlined_with_its_state_and_its_values() {
    let text = rules(r#"i = "0..N""#, "", r#"{ to = "0", chance = "0.1 + p / (i - 1)^2" }"#);
    insta::assert_snapshot!(refusal("m.toml", &text));
}

#[test]
fn each_mistake_names_its_cause_or_its_fix() {
    for (moves, expected) in [
        (r#"to = "i + 1", chance = "p""#, "at state `4`: this move takes i to 5, outside 0..4"),
        (r#"to = "i / 2", chance = "p""#, "takes i to 0.5, which is not one of its values"),
        (r#"to = "0", chance = "p * i""#, "at state `4`: this chance is 1.2"),
        (r#"to = "0", weight = "p - i""#, "-0.7, which is negative"),
        (r#"to = "0", chance = "P""#, "did you mean `p`"),
        (r#"to = "0", chance = "pi""#, "write p * i"),
        (r#"to = "0", chance = "2p""#, "such as * to multiply"),
        (r#"to = "0", chance = "p(1 - p)""#, "write p * (...)"),
        (r#"to = "0", chance = "(1 - p""#, "not closed"),
        (r#"to = "0", chance = "log(2)""#, "write ln(x)"),
        (r#"to = "0", chance = "binomial(i, p)""#, "write binomial(k, n, p)"),
        (r#"to = "0", chance = "binomial(N, p, i)""#, "n must be a whole number"),
        (r#"to = "i % 2", chance = 1"#, "write mod(a, b)"),
        (r#"to = "0, 1", chance = 1"#, "one value for each of: i"),
        (r#"to = "0", when = "i = 0", chance = 1"#, "write =="),
        (r#"to = "0", when = "i == 0 or N", chance = 1"#, "a condition is needed"),
        (r#"to = "0", when = "i > 0 && i < N", chance = 1"#, "write `and`"),
        (r#"to = "0", for = { k = "0-3" }, weight = 1"#, "not a range"),
        (r#"to = "0", for = { N = "0..3" }, weight = 1"#, "`N` is already"),
        (r#"to = "0", for = { k = "1..1e9" }, weight = 1"#, "copies of a move are past the limit"),
        (r#"to = "0", weight = "9^9^9^9""#, "past the limit"),
        (r#"to = "0", chance = 0.6 }, { to = "1", chance = 0.6"#, "sum to 1.2"),
        (r#"to = "0", chance = 0.5 }, { to = "1", weight = 1"#, "every move has a"),
    ] {
        let report = refusal("m.toml", &rules(r#"i = "0..N""#, "", &format!("{{ {moves} }}")));
        assert!(report.contains(expected) && report.contains("m.toml:7"), "{report}");
    }
    let wide = rules(r#"i = "1..1e6""#, "", r#"{ for = { k = "1..i" }, to = "k", weight = 1 }"#);
    assert!(refusal("m.toml", &wide).contains("moves from all the states are past the limit"));
    let irrational =
        Folder::with(&[("m.toml", &rules(r#"i = "0..N""#, "", r#"{ to = "0", chance = "exp(-i)" }"#))]);
    assert!(irrational.error("stationary m.toml --exact").contains("leave out `--exact`"));
}

fn value(text: &str) -> f64 {
    Expression::parse(text).unwrap().value().unwrap()
}

#[test]
fn functions_and_conditions_mean_what_the_manual_says() {
    for (text, expected) in [
        ("mod(-1, 4) + 10 * mod(1, -4)", -27.0),
        ("mod(0.1 + 0.2, 0.1)", 0.0),
        ("mod(4e15 + 1, 2)", 1.0),
        ("floor(0.1 * 3 / 0.3) + floor((0.1 + 0.7) * 10) + floor(-0.5)", 8.0),
        ("(1 - 0.999999) - 0.000001", 0.0),
        ("1 - 1 + 1e-20", 1e-20),
        ("0.1 + 0.2 <= 0.3 and not 1 < 2 < 2", 1.0),
        ("if(1 > 0 or 1/0 > 0, 5, 1/0)", 5.0),
        ("max(1, 7, 3) - min(4, 2, 9, 5) * abs(-2)", 3.0),
        ("choose(52, 5) + choose(3, 4) + choose(3, -1)", 2_598_960.0),
        ("factorial(10) + sqrt(16) + exp(ln(1)) + sin(0) + cos(0)", 3_628_806.0),
        ("binomial(2, 4, 1/2) + binomial(0, 100, 0) + binomial(3, 100, 1) + poisson(2, 0)", 1.375),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn large_densities_keep_their_digits() {
    // The exact chain works in whole numbers, and shares nothing with the saddle-point form.
    let text = rules(r#"i = "0..1""#, "", r#"{ when = "i == 0", to = 1, chance = "binomial(K, 5000, p)" }"#);
    for k in ["1400", "1500", "1777", "2500"] {
        let exact = scenario::<Exact>("m.toml", &text.replace('K', k));
        let expected = exact.finite().unwrap().chain.probability(State::new(0), State::new(1)).to_float();
        assert_close(value(&format!("binomial({k}, 5000, 0.3)")), expected, 3e-13);
    }
    let terms = Vec::from_iter((4_000..6_000).map(|k| value(&format!("poisson({k}, 5000)"))));
    assert_close(terms.iter().sum(), 1.0, 1e-14);
    assert_close(terms[1_001] / terms[1_000], 5_000.0 / 5_001.0, 1e-14);
    assert_close(value("poisson(3, 2)"), 4.0 / 3.0 * (-2f64).exp(), 1e-14);
}

#[test]
fn a_dial_stops_at_round_values_and_at_the_written_one() {
    let text = "[parameters]\nN = 9\np = \"1/3\"\nrare = 0.002\nq = \"1 - p\"\nw = { value = 1, from = 1, to = 2, by = \"1/3\" }\n[chain]\nmatrix = [[1]]";
    let scenario = scenario::<f64>("m.toml", text);
    let turned = |name, stops| scenario.turned(name, stops).unwrap_or_default();
    assert_eq!(
        [turned("N", 1), turned("N", -20), turned("rare", 1), turned("q", 1)],
        ["10", "0", "0.003", ""]
    );
    assert_eq!([turned("p", 1), turned("p", -2), turned("p", 99)], ["0.35", "0.25", "1"]);
    assert_eq!([turned("w", -1), turned("w", 2), turned("w", 9)], ["", "5/3", "2"]);
    assert_eq!(set::<f64>("gamblers-ruin", &[("p", "0.47")]).turned("p", -1).unwrap(), "0.45");
}

#[test]
fn a_lab_asks_in_the_models_own_terms() {
    let page = |answer| format!("[[lesson]]\nscenario = \"ehrenfest\"\nask = \"?\"\nanswer = {answer}\n");
    let text = [r#""N / 2""#, r#"{ stationary = "i <= 1" }"#, r#"{ hitting = ["i > 0"], from = "N - N" }"#]
        .map(page)
        .concat();
    let scenario = scenario::<f64>("lab.toml", &text);
    for (page, expected) in scenario.lab.as_ref().unwrap().pages.iter().zip([5.0, 11.0 / 1024.0, 1.0]) {
        let walklab::scenario::Task::Number { answer, .. } = &page.task else { panic!() };
        assert_close(answer.get_ref().value(&scenario.model, &unwatched()).unwrap(), expected, 1e-14);
    }
    assert!(refusal("lab.toml", &page(r#""M""#)).contains("this is not a number"));
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The loops here are the definition, with no index arithmetic.
    #[test]
    fn rules_build_the_matrix_that_loops_would(
        sides in (1..12i64, 1..12i64),
        most in 0..20i64,
        moves in prop::collection::vec((-3..4i64, -3..4i64, 0..4i64), 1..5),
        outside in prop::sample::select(vec!["stay", "skip", "wrap"]),
    ) {
        let most = if outside == "wrap" { 99 } else { most };
        let written = moves.iter().map(|(a, b, size)| format!("{{ to = \"x + {a}, y + {b}\", weight = \"{size} * (1 + x)\" }}"));
        let rest = format!("where = \"x + y <= {most}\"\noutside = \"{outside}\"");
        let text = rules(&format!("x = \"0..{}\", y = \"0..{}\"", sides.0, sides.1), &rest, &Vec::from_iter(written).join(", "));
        let states: Vec<_> = (0..=sides.0).flat_map(|x| (0..=sides.1).map(move |y| (x, y))).filter(|(x, y)| x + y <= most).collect();
        let scenario = scenario::<Exact>("m.toml", &text);
        let chain = &scenario.finite().unwrap().chain;
        prop_assert_eq!(chain.len(), states.len());
        for (from, &(x, y)) in states.iter().enumerate() {
            prop_assert_eq!(chain.names().find(&format!("{x},{y}")), Some(State::new(from)));
            prop_assert_eq!(chain.names().name(State::new(from)), format!("{x},{y}"));
            let mut row = vec![0; states.len()];
            for &(a, b, size) in &moves {
                let to = if outside == "wrap" { ((x + a).rem_euclid(sides.0 + 1), (y + b).rem_euclid(sides.1 + 1)) } else { (x + a, y + b) };
                if let Some(to) = states.iter().position(|&state| state == to).or((outside == "stay").then_some(from)) {
                    row[to] += size * (1 + x);
                }
            }
            row[from] += i64::from(row.iter().all(|&size| size == 0));
            let total = Exact::from(row.iter().sum::<i64>());
            let expected = row.iter().enumerate().filter(|entry| *entry.1 > 0).map(|(to, &size)| (State::new(to), Exact::from(size) / &total));
            prop_assert_eq!(chain.row(State::new(from)), Vec::from_iter(expected));
        }
    }
}

#[test]
fn a_model_of_many_blocks_has_every_row_in_its_place() {
    let moves = r#"{ when = "i > 0", to = "s + 1, i - 1", chance = "i / 1000" }"#;
    let scenario = scenario::<f64>(
        "m.toml",
        &rules(r#"s = "0..600", i = "0..600""#, r#"where = "s + i <= 600""#, moves),
    );
    let chain = &scenario.finite().unwrap().chain;
    assert_eq!(chain.len(), 601 * 602 / 2);
    for (s, i) in [(0, 1), (77, 523), (300, 299), (599, 1)] {
        let [from, to] =
            [(s, i), (s + 1, i - 1)].map(|(s, i)| chain.names().find(&format!("{s},{i}")).unwrap());
        assert_close(chain.probability(from, to), f64::from(i) / 1000.0, 1e-15);
    }
}
