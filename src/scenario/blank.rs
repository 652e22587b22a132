//! The first text of a model that is built on the screen, from nothing.

use super::toml_text::{matrix, name_list, number_list, quoted};
use crate::chain::{Names, State};
use crate::problem::{Problem, Result};

/// More can be added in the editor, or pasted.
const MOST_NAMES: u64 = 50;

const RULES: &str = r#"[parameters]
N = 10
p = 0.3

[rules]
variables = { i = "0..N" }
outside = "stay"
# What is left of the chances stays put.
moves = [
  { to = "i + 1", chance = "p" },
  { to = "i - 1", chance = 0.3 },
]
"#;

/// A kind of model to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blank {
    /// Every state leads to every state with equal chance.
    Chain,
    /// The nodes are joined in a line.
    Network,
    /// A walk on a line.
    Rules,
}

impl Blank {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Chain, Self::Network, Self::Rules];

    /// Its scenario, with these states. Rules make their own, and no names are three letters.
    pub fn text(self, title: &str, states: &[&str]) -> Result<String> {
        Problem::check_limit(states.len() as u64, MOST_NAMES, "names")?;
        let mut names = Names::default();
        for name in if states.is_empty() { &["A", "B", "C"] } else { states } {
            names.add(name).ok_or_else(|| Problem::new(format!("`{name}` is listed twice")))?;
        }
        let (count, list) = (names.len(), name_list(&names, State::all(names.len())));
        let model = match self {
            Self::Chain => {
                let rows = (0..count).map(|_| number_list(vec![1.0 / count as f64; count]));
                let comment = "# A row for where the walker is, and a column for where it goes.";
                format!("[chain]\nstates = {list}\n{comment}\nmatrix = {}\n", matrix(rows))
            }
            Self::Network => {
                let edges = (1..count).map(|to| name_list(&names, [to - 1, to].into_iter().map(State::new)));
                format!("[network]\nnodes = {list}\nedges = [{}]\n", Vec::from_iter(edges).join(", "))
            }
            Self::Rules => RULES.to_owned(),
        };
        Ok(format!("title = {}\n\n{model}", quoted(title)))
    }
}
