//! Errors in Japanese.
//!
//! The library reports a problem in English, and `errors.tsv` pairs each English pattern with its Japanese. In a
//! pattern `{}` stands for any text, and in the Japanese `{1}` for the first such text. An error that no pattern
//! fits stays in English.

use super::{Language, flags};
use crate::problem::Problem;

const PATTERNS: &str = include_str!("errors.tsv");
/// One error quotes another only a few times over. A user's text might seem to do so without end.
const DEEPEST: usize = 6;

impl Language {
    pub fn translated(self, problem: Problem) -> Problem {
        match self {
            Self::English => problem,
            Self::Japanese => problem.reworded(|text| japanese(text, DEEPEST)),
        }
    }

    /// A problem's whole report.
    pub fn report(self, problem: &Problem) -> String {
        flags::report(&self.translated(problem.clone()))
    }

    /// A problem's cause, and how to mend it.
    pub fn summary(self, problem: &Problem) -> (String, Option<String>) {
        let problem = self.translated(problem.clone());
        let (cause, help) = problem.summary();
        (cause, help.map(str::to_owned))
    }
}

fn pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    PATTERNS.lines().filter_map(|line| line.split_once('\t'))
}

/// Of the patterns that fit, the one with the longest opening is taken, and then the longest.
fn japanese(text: &str, depth: usize) -> String {
    let fitting = pairs().filter_map(|(english, japanese)| Some((english, japanese, blanks(english, text)?)));
    let best =
        fitting.max_by_key(|(english, ..)| (english.find("{}").unwrap_or(english.len()), english.len()));
    let Some((_, pattern, blanks)) = best.filter(|_| depth > 0) else { return text.to_owned() };
    let mut pieces = pattern.split('{');
    let opening = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(opening, |so_far, piece| {
        let blank = piece.split_once('}').and_then(|(number, rest)| {
            Some((blanks.get(number.parse::<usize>().ok()?.checked_sub(1)?)?, rest))
        });
        match blank {
            // What is quoted is the user's own text.
            Some((blank, rest)) if so_far.ends_with(['`', '"']) => so_far + blank + rest,
            Some((blank, rest)) => so_far + &japanese(blank, depth - 1) + rest,
            None => so_far + "{" + piece,
        }
    })
}

/// What `text` has in place of each `{}` of a `pattern`, if it fits.
fn blanks<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let Some((opening, pattern)) = pattern.split_once("{}") else { return (pattern == text).then(Vec::new) };
    let mut middles: Vec<&str> = pattern.split("{}").collect();
    let mut rest = text.strip_prefix(opening)?.strip_suffix(middles.pop()?)?;
    let mut blanks = Vec::new();
    for middle in middles {
        let (blank, after) = rest.split_once(middle)?;
        blanks.push(blank);
        rest = after;
    }
    blanks.push(rest);
    Some(blanks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_is_chosen_for_its_own_text_and_keeps_every_blank() {
        for (english, pattern) in pairs() {
            let (mut text, mut expected) = (english.to_owned(), pattern.to_owned());
            for number in 1..=english.matches("{}").count() {
                text = text.replacen("{}", &format!("<{number}>"), 1);
                assert!(expected.contains(&format!("{{{number}}}")), "{english}");
                expected = expected.replace(&format!("{{{number}}}"), &format!("<{number}>"));
            }
            assert_eq!(japanese(&text, DEEPEST), expected);
        }
    }

    #[test]
    fn an_error_within_an_error_is_translated_and_a_name_is_not() {
        let text = "at state `text or a number`: this divides by zero";
        assert_eq!(japanese(text, DEEPEST), "状態 `text or a number` で: 0 で割っています");
    }
}
