//! The TOML parser's errors, in the words of someone who typed the file, with what to type instead.

use crate::limits;
use crate::problem::Problem;

pub const BACKSLASH_ADVICE: &str = "write / for \\, or put the text in single quotation marks";
const TOP_KEYS: [&str; 5] = ["title", "about", "seed", "starts", "vary"];

pub fn explained(error: &toml::de::Error, source: &str) -> Problem {
    let span = error.span().unwrap_or_default();
    // The parser's own limit is a little deeper than ours.
    let is_too_deep =
        source.parse::<toml::Table>().is_ok_and(|table| depth(&table.into()) > limits::NESTING + 1);
    let problem = explain(
        if is_too_deep { "recursion" } else { error.message() },
        source.get(span.clone()).unwrap_or_default(),
    );
    let start = source.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = source[start..].lines().next().unwrap_or_default();
    match advice(error.message(), line) {
        Some(advice) => problem.at(source, span).help(advice),
        None => problem.at(source, span),
    }
}

fn depth(value: &toml::Value) -> usize {
    match value {
        toml::Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        toml::Value::Table(table) => 1 + table.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// For the slips that show in the `line` which the parser's `message` is about.
fn advice(message: &str, line: &str) -> Option<String> {
    let unquoted: String = line.split(['"', '\'']).step_by(2).collect();
    let unquoted = unquoted.split('#').next().unwrap_or_default();
    let key = line.split('=').next().unwrap_or_default().trim();
    let says = |words| message.contains(words);
    let slips = [
        (line.starts_with("```"), "remove the lines of ``` that came with the copied text".to_owned()),
        (
            unquoted.contains(['\u{a0}', '\u{3000}']),
            "this line has a no-break or full-width space: type a plain one".to_owned(),
        ),
        (
            unquoted.contains(['，', '、', '＝', '．', '［', '］', '｛', '｝']),
            "this line has full-width punctuation: type it in ASCII".to_owned(),
        ),
        (
            says("unquoted key") && !key.contains(['“', '‘']),
            "put a name in quotation marks, unless it is all ASCII letters, digits, - and _".to_owned(),
        ),
        (says("mantissa"), "write a digit on each side of the point, as in 0.9".to_owned()),
        ((says("unicode") || says("escape")) && line.contains('\\'), BACKSLASH_ADVICE.to_owned()),
        (says("expected a table") && TOP_KEYS.contains(&key), goes_at_the_top(key)),
        (
            says("expected a name or a number") && key.contains('.'),
            format!("put a name that has a point in quotation marks: \"{key}\""),
        ),
    ];
    slips.into_iter().find_map(|(is_made, advice)| is_made.then_some(advice))
}

fn goes_at_the_top(key: &str) -> String {
    format!("`{key}` goes at the top, above the first [table]")
}

/// Puts the parser's message in a user's words. `found` is the text that it points at.
fn explain(message: &str, found: &str) -> Problem {
    for (opening, kind) in [("unknown field `", "key"), ("unknown variant `", "choice")] {
        if let Some((name, expected)) =
            message.strip_prefix(opening).and_then(|rest| rest.rsplit_once("`, expected"))
        {
            let problem = Problem::unknown(kind, name, expected.split('`').skip(1).step_by(2));
            let is_misplaced = kind == "key" && TOP_KEYS.contains(&name);
            return if is_misplaced { problem.help(goes_at_the_top(name)) } else { problem };
        }
    }
    if message.contains("recursion") {
        return Problem::new(format!("this nesting is past the limit of {} levels", limits::NESTING));
    }
    let plain = [
        ("a sequence", "a list"),
        ("sequence", "a list"),
        ("u64", "a whole number, 0 or more"),
        ("f64", "a number"),
        ("missing field", "missing key"),
    ];
    let problem =
        Problem::new(plain.iter().fold(message.to_owned(), |text, (term, word)| text.replace(term, word)));
    if found.contains(['/', '%']) && !found.contains(['"', '\'', ' ']) {
        return problem.help(format!("put a fraction or a percentage in quotation marks: \"{found}\""));
    }
    if found.contains(['“', '”', '‘', '’']) {
        return problem.help("use straight quotation marks, not curly ones");
    }
    problem
}
