//! Settings as they are typed after a command.

use crate::problem::Problem;
use crate::settings::{SettingValue, Settings};

/// A problem's whole report, with its advice given as flags.
pub fn report(problem: &Problem) -> String {
    problem.report(spell)
}

pub fn as_flags(settings: &Settings) -> String {
    spell(&Vec::from_iter(settings.given()))
}

fn spell(settings: &[SettingValue]) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "=,._-".contains(letter);
    let flag = |SettingValue { name, value }: &SettingValue| match value {
        _ if value.is_empty() => format!("--{name}"),
        _ if value.chars().all(is_plain) => format!("--{name} {value}"),
        _ if value.contains(['"', '$', '`', '!', '\\']) => {
            format!("--{name} '{}'", value.replace('\'', r"'\''"))
        }
        _ => format!("--{name} \"{value}\""),
    };
    Vec::from_iter(settings.iter().map(flag)).join(" ")
}
