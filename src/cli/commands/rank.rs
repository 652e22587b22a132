//! `walklab rank`: PageRank.

use crate::chain::{Chain, State};
use crate::cli::Outcome;
use crate::cli::output::{Printer, Table};
use crate::cli::source::{SourceArguments, load_links};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Problem, Result};
use crate::scenario::{USUAL_DAMPING, parse_probability};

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
            surfer = surfer.with_jump(parse_probability(USUAL_DAMPING)?.value, Vec::new()).into();
        }
        require_one_ranking(&surfer)?;
        let stationary = with_progress("ranking", |progress| surfer.stationary(progress))?;
        let ranking = stationary.ranking(self.top.unwrap_or(usize::MAX));
        let ranks = || ranking.iter().map(|&node| (surfer.names().name(node), *stationary.share(node)));
        printer.print(
            || {
                let ranks = ranks().map(|(node, score)| object! { "node" => node, "score" => score });
                object! { "damping" => surfer.jump().map(|jump| *jump.damping()), "ranks" => Value::list(ranks) }
            },
            || {
                let rows = ranks().zip(1u64..).map(|((node, score), rank)| row![rank, node, score]);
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
