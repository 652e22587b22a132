//! `walklab memory score`: clusters, response times and likelihoods of people's lists.

use std::path::PathBuf;

use super::study::{MOST_ITEMS, Study};
use super::{Record, profile_json, profile_table, record_table};
use crate::chain::Chain;
use crate::cli::Outcome;
use crate::cli::flags::{SourceFlags, refuse_without_source};
use crate::cli::output::{Printer, note};
use crate::cli::source::{load_beside_file, print_notes};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Cases, Input, Remark, read_categories};
use crate::models::memory::{
    AmbiguousItem, Categories, ClusterRule, List, ListScorer, Person, Profile, Spelling, cluster_sizes,
};
use crate::problem::{Problem, Result};
use crate::scenario::{Scenario, Source};

#[derive(clap::Args)]
pub struct Score {
    #[command(flatten)]
    study: Study,
    /// Find clusters, switches and intrusions by a table with the columns "category" and "item"
    #[arg(long, value_name = "FILE")]
    categories: Option<PathBuf>,
    /// Where a cluster ends
    #[arg(long, value_name = "RULE", value_enum, default_value_t, requires = "categories")]
    clusters: ClusterRule,
    /// Find each list's likelihood under a walk on this network
    #[arg(long, value_name = "SOURCE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    flags: SourceFlags,
}

impl Score {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (options, settings) = self.flags.split();
        let (people, spelling) = self.study.read(&settings)?;
        let lists: Vec<_> =
            people.iter().flat_map(|person| person.lists.iter().map(move |list| (person, list))).collect();
        let categories = self
            .categories
            .as_ref()
            .map(|path| categories(&Input::open(path)?.encoded(settings.encoding), &spelling, &people))
            .transpose()?;
        let likelihoods = match &self.network {
            Some(source) => log_likelihoods(
                &load_beside_file(Source::find(source)?, options, &settings)?,
                &spelling,
                &lists,
            )?,
            None => refuse_without_source(&options, "--network").map(|()| Vec::new())?,
        };
        let mut profile = Profile::default();
        if let Some(categories) = &categories {
            for (_, list) in &lists {
                profile.add(
                    list.responses.iter().map(|each| (categories.of(&each.item), each.time)),
                    self.clusters,
                );
            }
        }
        let records = || {
            lists.iter().enumerate().map(|(index, (person, list))| {
                self.record(person, list, categories.as_ref(), likelihoods.get(index).copied())
            })
        };
        let has_profile = profile.ratios().iter().any(Option::is_some);
        printer.print(
            || object! { "lists" => Value::list(records().map(Value::object)), "profile" => profile_json(&profile) },
            || [record_table(&["lists"], records())].into_iter().chain(has_profile.then(|| profile_table(&profile))).collect(),
        )
    }

    fn record<'a>(
        &self,
        person: &'a Person,
        list: &'a List,
        categories: Option<&Categories>,
        likelihood: Option<f64>,
    ) -> Record<'a> {
        let sizes = categories.map(|categories| {
            cluster_sizes(list.responses.iter().map(|response| categories.of(&response.item)), self.clusters)
        });
        let clustered = sizes.as_ref().map(|sizes| sizes.iter().sum::<usize>());
        let clusters = sizes.map(|sizes| sizes.len()).filter(|&count| count > 0);
        let label = list.label.parse::<u64>().ok().filter(|number| number.to_string() == list.label);
        vec![
            ("id", person.id.as_str().into()),
            ("group", person.group.as_deref().into()),
            ("list", label.map_or(list.label.as_str().into(), Value::from)),
            ("length", list.responses.len().into()),
            ("switches", clusters.map(|count| count - 1).into()),
            (
                "cluster_size",
                clustered.zip(clusters).map(|(items, count)| items as f64 / count as f64).into(),
            ),
            ("perseverations", list.perseverations().into()),
            ("intrusions", clustered.map(|items| list.responses.len() - items).into()),
            ("log_likelihood", likelihood.into()),
        ]
    }
}

fn categories(input: &Input, spelling: &Spelling, people: &[Person]) -> Result<Categories> {
    let mut notes = Vec::new();
    let categories = read_categories(input, &mut notes)?.corrected(spelling);
    print_notes(&notes);
    let mut responses = people.iter().flat_map(|person| &person.lists).flat_map(|list| &list.responses);
    if responses.all(|response| categories.of(&response.item).is_empty()) {
        note(&format!(
            "no item is in any category: the columns of {} are read as `category,item`",
            input.name()
        ));
    }
    Ok(categories)
}

/// Of each list, under a walk on the scenario's network.
fn log_likelihoods(scenario: &Scenario, spelling: &Spelling, lists: &[(&Person, &List)]) -> Result<Vec<f64>> {
    let chain = &scenario.finite()?.chain;
    let scorer = list_scorer(chain, spelling).map_err(|problem| problem.in_file(scenario.source.name()))?;
    let ambiguous = |AmbiguousItem { item, states }| {
        let [one, other] = states.map(|node| chain.names().name(node));
        Problem::new(format!("the item `{item}` could be the node `{one}` or the node `{other}`"))
            .help("merge the nodes, or rename one of them")
    };
    let mut absent = Cases::default();
    let mut score = |list: &List| {
        let items = list.distinct();
        Problem::check_limit(items.len() as u64, MOST_ITEMS, "distinct items in one list")?;
        scorer.log_likelihood(&items, |item| absent.add(|| format!("`{item}`"))).map_err(ambiguous)
    };
    let scores = lists.iter().map(|(_, list)| score(list)).collect::<Result<_>>()?;
    print_notes(&absent.note(Remark::NoNode));
    Ok(scores)
}

fn list_scorer<'a>(chain: &'a Chain, spelling: &Spelling) -> Result<ListScorer<'a>> {
    with_progress("solving", |progress| ListScorer::new(chain, spelling, progress))?.ok_or_else(|| {
        let problem = "this network is directed and some nodes cannot reach others, so the chance of a first item is undefined";
        Problem::new(problem).help("add `--undirected`, or let the walk jump with `--damping`")
    })
}
