//! `walklab rank`: PageRank.

use crate::chain::{Chain, State};
use crate::cli::Outcome;
use crate::cli::output::{Format, Printer, Table};
use crate::cli::source::{SourceArguments, load_links};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::problem::{Problem, Result};
use crate::scenario::{USUAL_DAMPING, parse_probability};
use crate::words::numbers;

#[derive(clap::Args)]
pub struct Rank {
    /// Jump only to this node; repeat it for more
    #[arg(long, value_name = "NODE")]
    jump_to: Vec<String>,
    /// Print only this many of the highest nodes
    #[arg(long, value_name = "K")]
    top: Option<usize>,
    #[command(flatten)]
    source: SourceArguments,
}

impl Rank {
    pub fn run(self, printer: &Printer) -> Outcome {
        let mut surfer = load_links(&self.source, self.jump_to)?;
        if surfer.jump().is_none() {
            surfer = surfer.with_jump(parse_probability::<f64>(USUAL_DAMPING)?.value, Vec::new()).into();
        }
        require_one_ranking(&surfer)?;
        let solved = with_progress("ranking", |progress| surfer.ranks(progress))?;
        let ranking = solved.stationary.ranking(self.top.unwrap_or(usize::MAX));
        let ranks =
            || ranking.iter().map(|&node| (surfer.names().name(node), *solved.stationary.share(node)));
        let shown = |node: State, score: f64| match printer.format {
            Format::Table if score == 0.0 && surfer.classes().of(node).closed => {
                Value::Rough(None, numbers::known_digits(score, solved.error(node).max(f64::MIN_POSITIVE)))
            }
            Format::Table if score > 0.0 => {
                Value::Rough(None, numbers::known_digits(score, solved.error(node)))
            }
            _ => score.into(),
        };
        printer.print(
            || {
                let ranks = ranks().map(|(node, score)| object! { "node" => node, "score" => score });
                object! { "damping" => surfer.jump().map(|jump| *jump.damping()), "ranks" => Value::list(ranks) }
            },
            || {
                let rows = ranks().zip(&ranking).zip(1u64..).map(|(((name, score), &node), rank)| row![rank, name, shown(node, score)]);
                vec![Table::new(&["ranks"], ["rank", "node", "score"], rows)]
            },
        )
    }
}

/// A surfer that can jump from everywhere has one closed class. At damping 1 it may have several.
fn require_one_ranking(surfer: &Chain) -> Result<()> {
    if surfer.jump().is_some_and(|jump| *jump.damping() < 1.0) {
        return Ok(());
    }
    let traps: Vec<State> = surfer.classes().closed().map(|class| class.states[0]).collect();
    let [first, second, ..] = traps[..] else { return Ok(()) };
    let [first, second] = [first, second].map(|node| surfer.names().name(node));
    Err(Problem::new(format!(
        "at damping 1 there is no single ranking: the surfer can be trapped in any of {} groups of nodes, such as those of `{first}` and `{second}`",
        traps.len()
    ))
    .help("let it jump out, with a damping below 1"))
}
