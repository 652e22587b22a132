//! `walklab memory score`: clusters, response times and likelihoods of people's lists.

use std::path::PathBuf;

use super::measures::{Measures, Summary};
use super::study::{MOST_ITEMS, Study, ambiguous, categories, groups};
use super::{Record, profile_json, profile_table, record_table};
use crate::cli::Outcome;
use crate::cli::flags::{SourceFlags, refuse_without_source};
use crate::cli::output::Printer;
use crate::cli::source::{load_beside_file, print_notes};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Cases, Remark, Role, Settings};
use crate::models::memory::{
    Categories, ClusterRule, List, ListScorer, Matcher, Person, Profile, Spelling, cluster_sizes,
};
use crate::problem::{Problem, Result};
use crate::scenario::{Scenario, Source};

/// So many rises in a row, with no fall anywhere, are unlikely to be chance.
const TELLING_RISES: usize = 5;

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
    /// What each row is about
    #[arg(long, value_name = "UNIT", value_enum, default_value_t)]
    by: Unit,
    /// Find each list's likelihood under a walk on this network
    #[arg(long, value_name = "SOURCE")]
    network: Option<PathBuf>,
    /// The chance that a word which the walk comes back to is said again [default: repeats are left out]
    #[arg(long, value_name = "F", value_parser = super::fault, requires = "network")]
    fault: Option<f64>,
    /// What an item that the network lacks does to its list
    #[arg(long, value_name = "RULE", value_enum, default_value_t, requires = "network")]
    unknown: Unknown,
    #[command(flatten)]
    flags: SourceFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Unit {
    /// Each response
    Item,
    /// Each list
    #[default]
    List,
    /// The mean of each person's lists
    Person,
    /// The mean of each group's people
    Group,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Unknown {
    /// The list is impossible
    #[default]
    Impossible,
    /// The item is left out
    Drop,
}

impl Score {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (options, settings) = self.flags.split();
        let (people, spelling) = self.study.read(&settings)?;
        let lists = Vec::from_iter(
            people.iter().flat_map(|person| person.lists.iter().map(move |list| (person, list))),
        );
        check_times(&lists, &settings)?;
        let categories = self
            .categories
            .as_ref()
            .map(|path| categories(path, &settings, &spelling, &people))
            .transpose()?;
        let categories = categories.as_ref();
        let likelihoods = match &self.network {
            Some(source) => self.log_likelihoods(
                &load_beside_file(Source::find(source)?, options, &settings)?,
                &spelling,
                &lists,
            )?,
            None => refuse_without_source(&options, "--network").map(|()| Vec::new())?,
        };
        let mut profile = Profile::default();
        for (categories, (_, list)) in categories.into_iter().cycle().zip(&lists) {
            profile
                .add(list.responses.iter().map(|each| (categories.of(&each.item), each.time)), self.clusters);
        }
        let measure = |(place, (_, list)): (usize, &(_, &List))| {
            Measures::of(list, categories, self.clusters, likelihoods.get(place).copied())
        };
        let measures = Vec::from_iter(lists.iter().enumerate().map(measure));
        let records = || {
            lists.iter().zip(&measures).map(|((person, list), own)| {
                heading(person, list).into_iter().chain(own.fields()).collect::<Record>()
            })
        };
        let items = || lists.iter().flat_map(|(person, list)| self.items(person, list, categories));
        let summaries = &self.summaries(&people, &measures);
        let json = || {
            let summaries = Value::list(summaries.iter().map(Summary::json));
            let asked = match self.by {
                Unit::Item => Some(("items", Value::list(items().map(Value::object)))),
                Unit::List => None,
                Unit::Person => Some(("people", summaries)),
                Unit::Group => Some(("groups", summaries)),
            };
            let lists = ("lists", Value::list(records().map(Value::object)));
            Value::object(asked.into_iter().chain([lists]).chain(profile_json(&profile)))
        };
        let table = || match self.by {
            Unit::Item => record_table(&["items"], items()),
            Unit::List => record_table(&["lists"], records()),
            Unit::Person => Summary::table(&["people"], summaries),
            Unit::Group => Summary::table(&["groups"], summaries),
        };
        let has_profile = profile.ratios().iter().any(Option::is_some);
        printer.print(json, || {
            [table()].into_iter().chain(has_profile.then(|| profile_table(&profile))).collect()
        })
    }

    /// `measures` are those of everyone's lists, in order. In a group, each person counts once.
    fn summaries<'a>(&self, people: &'a [Person], mut measures: &[Measures]) -> Vec<Summary<'a>> {
        let of_person = |person: &'a Person| {
            let own = measures.split_off(..person.lists.len()).unwrap_or_default();
            Summary::of(vec![("id", Some(&person.id)), ("group", person.group.as_deref())], own)
        };
        let each = Vec::from_iter(people.iter().map(of_person));
        let of_group = |(name, members): (_, Vec<usize>)| {
            Summary::of(
                vec![("group", name)],
                &Vec::from_iter(members.into_iter().map(|place| each[place].means())),
            )
        };
        if self.by == Unit::Group { groups(people).into_iter().map(of_group).collect() } else { each }
    }

    fn items<'a>(
        &self,
        person: &'a Person,
        list: &'a List,
        categories: Option<&Categories>,
    ) -> Vec<Record<'a>> {
        let of = |item: &str| categories.map_or(&[][..], |categories| categories.of(item));
        let sizes = cluster_sizes(list.items().map(of), self.clusters);
        let mut places =
            (1usize..).zip(sizes).flat_map(|(cluster, size)| (0..size).map(move |place| (cluster, place)));
        let record = |(place, item): (usize, &'a str)| {
            let in_cluster = (!of(item).is_empty()).then(|| places.next()).flatten();
            let fields = [
                ("position", (place + 1).into()),
                ("item", item.into()),
                ("rt", list.responses[place].time.into()),
                ("cluster", in_cluster.map(|(cluster, _)| cluster).into()),
                ("switch", in_cluster.map(|(cluster, place)| cluster > 1 && place == 0).into()),
                ("perseveration", list.items().take(place).any(|earlier| earlier == item).into()),
                ("intrusion", categories.map(|_| of(item).is_empty()).into()),
            ];
            heading(person, list).into_iter().chain(fields).collect()
        };
        list.items().enumerate().map(record).collect()
    }

    /// Of each list, under a walk on the scenario's network.
    fn log_likelihoods(
        &self,
        scenario: &Scenario,
        spelling: &Spelling,
        lists: &[(&Person, &List)],
    ) -> Result<Vec<f64>> {
        let finite = scenario.finite()?;
        let (chain, fault) =
            (&finite.chain, self.fault.or(finite.memory.as_ref().map(|memory| memory.fault)).unwrap_or(0.0));
        let scorer = with_progress("solving", |progress| ListScorer::new(chain, progress))?.ok_or_else(|| {
            let problem = "this network is directed and some nodes cannot reach others, so the chance of a first item is undefined";
            Problem::new(problem).help("add `--undirected`, or let the walk jump with `--damping`").in_file(scenario.source.name())
        })?;
        let (matcher, mut absent, drops) =
            (Matcher::new(chain, spelling), Cases::default(), self.unknown == Unknown::Drop);
        let mut score = |list: &List| {
            Problem::check_limit(list.distinct().len() as u64, MOST_ITEMS, "distinct items in one list")?;
            let path = matcher
                .states(list.items(), |item| absent.add(|| format!("`{item}`")))
                .map_err(|item| ambiguous(item, chain))?;
            let is_impossible = path.len() < list.responses.len() && (!drops || path.is_empty());
            Ok(if is_impossible { f64::NEG_INFINITY } else { scorer.log_likelihood(&path, fault) })
        };
        let scores = lists.iter().map(|(_, list)| score(list)).collect::<Result<_>>()?;
        print_notes(&absent.note(if drops { Remark::Dropped } else { Remark::NoNode }));
        Ok(scores)
    }
}

fn heading<'a>(person: &'a Person, list: &'a List) -> Record<'a> {
    let label = list.label.parse::<u64>().ok().filter(|number| number.to_string() == list.label);
    vec![
        ("id", person.id.as_str().into()),
        ("group", person.group.as_deref().into()),
        ("list", label.map_or(list.label.as_str().into(), Value::from)),
    ]
}

/// Refuses response times that may be times since the start, unless the user has said which they are.
fn check_times(lists: &[(&Person, &List)], settings: &Settings) -> Result<()> {
    let changes = lists
        .iter()
        .flat_map(|(_, list)| list.responses.windows(2))
        .filter_map(|pair| Some(pair[1].time? - pair[0].time?));
    let only_rise = changes.clone().all(|change| change >= 0.0)
        && changes.filter(|&change| change > 0.0).count() >= TELLING_RISES;
    if only_rise && [Role::ResponseTime, Role::Time].iter().all(|&role| settings.columns.get(role).is_none())
    {
        let help = "if it is the time since the start, add {}; if it is the time since the response before, say rt=rt";
        return Err(Problem::new("`rt` only ever rises, so it can be read in two ways")
            .advise(help, "columns", "time=rt"));
    }
    Ok(())
}
