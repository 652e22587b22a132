//! Why a text does not parse, and what to type instead.

use crate::limits;
use crate::problem::Problem;

/// What people bring from other languages, by how the unread text begins.
const HABITS: [(&[&str], &str); 11] = [
    (&["=<", "=>"], "write <= or >="),
    (&["="], "write == to compare two numbers"),
    (&["&", "AND ", "∧"], "write `and`"),
    (&["|", "OR ", "∨"], "write `or`, or abs(x) for |x|"),
    (&["!"], "write factorial(n) for n!, and `not` to deny a condition"),
    (&["%", "mod "], "write mod(a, b) for a remainder"),
    (&["?", "if ", "else "], "write if(condition, a, b)"),
    (&["[", "]", "{", "}"], "use round brackets"),
    (&[","], "only one expression goes here; write a decimal with a point, as in 0.5"),
    (&["²", "³"], "write a power with ^, as in x^2"),
    (&["'"], "write only the new value, as in i + 1"),
];

pub fn too_deep(offset: usize) -> Problem {
    Problem::new(format!("this nesting is past the limit of {} levels", limits::NESTING))
        .spanning(offset..offset + 1)
}

/// The parser could read `text` up to `offset`.
pub fn explain(text: &str, offset: usize) -> Problem {
    let (read, rest) = text.split_at(offset);
    let (read, rest) = (read.trim_end(), rest.trim_start());
    let Some(next) = rest.chars().next() else {
        let last = text.floor_char_boundary(read.len().saturating_sub(1))..read.len();
        return match read.chars().next_back() {
            None => Problem::new("an expression is needed here"),
            Some(end) if ends_a_value(end) && read.matches('(').count() > read.matches(')').count() => {
                Problem::new("a bracket is not closed").help("add ) at the end")
            }
            Some(_) => Problem::new("the expression ends too soon"),
        }
        .spanning(last);
    };
    let start = text.len() - rest.len();
    let problem =
        Problem::new(format!("`{next}` is not expected here")).spanning(start..start + next.len_utf8());
    problem.help(advice(read, rest, next))
}

fn ends_a_value(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, ')' | '_' | '.' | '%')
}

fn advice(read: &str, rest: &str, next: char) -> &'static str {
    let begins = |openings: &[&str]| openings.iter().any(|opening| rest.starts_with(opening));
    let follows_value = read.ends_with(ends_a_value);
    match HABITS.iter().find(|(openings, _)| begins(openings)) {
        Some((_, advice)) => advice,
        None if ('！'..='～').contains(&next) => "this is a full-width character: type it in ASCII",
        None if read.ends_with('%') => "write mod(a, b) for a remainder",
        None if read.ends_with("if") => "write if(condition, a, b)",
        None if next == ')' && follows_value => "this bracket was never opened",
        None if follows_value && (next.is_alphanumeric() || next == '(') => {
            "put a sign between the two, such as * to multiply"
        }
        None if follows_value => "a sign such as + or * is needed",
        None => "a number, a name or a bracket is needed",
    }
}
