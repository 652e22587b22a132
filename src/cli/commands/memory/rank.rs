//! `walklab memory rank`: whether a word's place in a network predicts how many lists hold it (Griffiths, Steyvers
//! and Firl, 2007).

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::study::{Study, ambiguous};
use crate::chain::{Damping, State};
use crate::cli::Outcome;
use crate::cli::flags::SourceFlags;
use crate::cli::output::{Printer, Table};
use crate::cli::source::{load_beside_file, print_notes};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Cases, Remark};
use crate::models::memory::{Matcher, rank_correlation};
use crate::problem::Problem;
use crate::scenario::{Source, USUAL_DAMPING, parse_probability};

#[derive(clap::Args)]
pub struct Rank {
    #[command(flatten)]
    study: Study,
    /// The network whose nodes are ranked
    #[arg(long, value_name = "SOURCE")]
    network: PathBuf,
    #[command(flatten)]
    flags: SourceFlags,
}

impl Rank {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (options, settings) = self.flags.split();
        let (people, spelling) = self.study.read(&settings)?;
        let scenario = load_beside_file(Source::find(&self.network)?, options, &settings)?;
        let chain = &scenario.finite()?.chain;
        let (matcher, mut absent, mut counts) =
            (Matcher::new(chain, &spelling), Cases::default(), BTreeMap::<State, usize>::new());
        for list in people.iter().flat_map(|person| &person.lists) {
            let states = matcher.states(list.items(), |item| absent.add(|| format!("`{item}`")));
            let mut states = states.map_err(|item| ambiguous(item, chain))?;
            states.sort();
            states.dedup();
            states.into_iter().for_each(|state| *counts.entry(state).or_default() += 1);
        }
        print_notes(&absent.note(Remark::Dropped));
        if counts.len() < 3 {
            return Err(Problem::new("fewer than three of the items are in the network").into());
        }
        let usual = Damping::exactly(&parse_probability(USUAL_DAMPING)?.value);
        let surfer =
            if chain.jump().is_some() { chain.clone() } else { chain.with_jump(usual, Vec::new()).into() };
        let ranks = with_progress("ranking", |progress| surfer.stationary(progress))?;
        let incoming = chain.given_links().transposed();
        let column = |of: &dyn Fn(State) -> f64| Vec::from_iter(counts.keys().map(|&state| of(state)));
        let lists = column(&|state| counts[&state] as f64);
        // Ranks that are equal but for rounding must tie.
        let page_rank =
            rank_correlation(column(&|state| f64::from(*ranks.share(state) as f32)), lists.clone());
        let degree = rank_correlation(column(&|state| incoming.degree(state) as f64), lists);
        let rows = [("pagerank", page_rank), ("degree", degree)]
            .map(|(name, value)| row![name, value.map(Value::rounded)]);
        let caption = format!(
            "Spearman's correlation with the number of lists that hold an item, over {} items",
            counts.len()
        );
        printer.print(
            || object! { "items" => counts.len(), "pagerank" => page_rank, "degree" => degree },
            || {
                vec![
                    Table::new(&["pagerank", "degree"], ["predictor", "correlation"], rows.into_iter())
                        .caption(caption),
                ]
            },
        )
    }
}
