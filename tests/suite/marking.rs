//! Arithmetic in an answer, and when a number is right.

use walklab::expression::Expression;
use walklab::scenario::TypedNumber;

fn value(text: &str) -> Option<f64> {
    Expression::parse(text).and_then(|expression| expression.value()).ok()
}

#[test]
fn arithmetic_binds_as_it_does_on_paper() {
    for (text, expected) in [
        ("1 + 2*3", 7.0),
        ("8/4/2", 1.0),
        ("2 - 3 - 4", -5.0),
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("2**-1", 0.5),
        (" ( 1 + 1 ) × .25 ", 0.5),
        ("50% ÷ 2", 0.25),
        ("1e2 − 1", 99.0),
        ("1 - 0.7 - 0.3", 0.0),
        ("0^0", 1.0),
    ] {
        assert_eq!(value(text), Some(expected), "{text}");
    }
    assert_eq!(value(&vec!["1"; 4_000].join("+")), Some(4_000.0));
}

#[test]
fn what_has_no_value_is_refused() {
    for text in [
        "",
        "1 +",
        "1 2",
        "(1",
        "1)",
        "2(3)",
        "1/0",
        "(-1)^0.5",
        "9^9^9",
        "x",
        &"(".repeat(5_000),
        &"-".repeat(5_000),
        &"2^".repeat(4_000),
    ] {
        assert_eq!(value(text), None, "{text}");
    }
}

#[test]
fn a_number_is_marked_by_its_own_size() {
    let is_right = |typed, answer, tolerance| TypedNumber::parse(typed).unwrap().is_right(answer, tolerance);
    for (typed, answer) in [
        ("64", 63.95),
        ("0.056", 0.0562),
        ("0.11", 0.1051),
        ("11%", 0.1051),
        ("1200", 1234.0),
        ("1.2e-9", 1.24e-9),
        ("0.7", 0.7009),
        ("0", 0.0),
        ("0.65*0.65+0.35*0.82", 0.7095),
    ] {
        assert!(is_right(typed, answer, None), "{typed}");
    }
    for (typed, answer) in [
        ("0.065", 0.0562),
        ("0.06", 0.0562),
        ("0.110", 0.1051),
        ("60", 63.95),
        ("0", 0.004),
        ("0.10", 0.096),
        ("11/100", 0.1051),
        ("-64", 63.95),
    ] {
        assert!(!is_right(typed, answer, None), "{typed}");
    }
    assert!(is_right("0.065", 0.0562, Some(0.01)) && !is_right("64", 63.95, Some(0.01)));
}
