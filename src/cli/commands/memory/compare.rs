//! `walklab memory compare`: the shapes of people's networks, by person and by group.

use super::study::{Searching, Study, caption, groups};
use super::{Record, record_table};
use crate::cli::Outcome;
use crate::cli::flags::FileFlags;
use crate::cli::output::{Format, Printer, Table};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::clock::{Draws, Purpose};
use crate::models::memory::{Inferred, Person, Search, Shape, Spread, Welch};
use crate::problem::Problem;
use crate::progress::{Progress, Unsolved};

#[derive(clap::Args)]
pub struct Compare {
    #[command(flatten)]
    study: Study,
    /// How to estimate each person's network
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// Also measure the networks of the same lists in random order, this many times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=100_000))]
    shuffles: Option<u32>,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    flags: FileFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// From that person's lists alone
    #[default]
    Uinvite,
    /// Under one prior from everyone, since a prior for each group would make the groups differ
    Hierarchical,
}

struct Group<'a> {
    name: Option<&'a str>,
    shapes: Vec<Shape>,
}

impl Compare {
    pub fn run(self, printer: &Printer) -> Outcome {
        let people = self.searching.read(&self.study, &self.flags.settings())?;
        if self.method == Method::Uinvite && people.iter().all(|person| person.numbered().1.len() < 2) {
            let problem = Problem::new("nobody has two lists, and the network of one list is only that list");
            return Err(problem.help("let people share their evidence with --method hierarchical").into());
        }
        let search = self.searching.search(printer);
        let (networks, shapes) =
            with_progress("inferring", |progress| self.measure(&people, search, progress))?;
        let groups = grouped(&people, &shapes);
        let shuffled = with_progress("shuffling", |progress| self.shuffled(&people, search, progress))?;
        let (tests, against) = (|| tests(&groups), || against_shuffles(&groups, &shuffled));
        // Ten digits of five measures would not fit a terminal.
        let shown = |shape: Shape| match printer.format {
            Format::Table => Shape(shape.0.map(|value| value.map(|value| (value * 1e3).round() / 1e3))),
            _ => shape,
        };
        let records = || {
            let each = people.iter().zip(&networks).zip(&shapes);
            each.map(|((person, inferred), &shape)| record(person, inferred, shown(shape)))
        };
        let json = || {
            let groups = groups.iter().map(|group| {
                let spread = ("sd", Value::object(measures(Shape::deviation(&group.shapes))));
                Value::object(group.heading().chain(measures(Shape::mean(&group.shapes))).chain([spread]))
            });
            let entries = [
                ("seed", search.seed.into()),
                ("groups", Value::list(groups)),
                ("tests", Value::list(tests().map(Test::json))),
                ("people", Value::list(records().map(Value::object))),
            ];
            Value::object(
                entries
                    .into_iter()
                    .chain(self.shuffles.map(|_| ("shuffled", Value::list(against().map(Value::object))))),
            )
        };
        let summaries = groups.iter().flat_map(|group| {
            [("mean", Shape::mean(&group.shapes)), ("sd", Shape::deviation(&group.shapes))].map(
                |(statistic, shape)| {
                    group
                        .heading()
                        .chain([("statistic", statistic.into())])
                        .chain(measures(shown(shape)))
                        .collect()
                },
            )
        });
        printer.print(json, || {
            let headings = ["measure", "a", "b", "a less b", "t", "df", "p"];
            let tables = [
                Some(
                    record_table(&["people"], records())
                        .caption(caption(search, self.method == Method::Hierarchical)),
                ),
                Some(record_table(&["groups"], summaries)),
                tests().next().map(|_| {
                    Table::new(&["tests"], headings, tests().map(Test::row))
                        .caption("Welch's tests, not corrected for their number")
                }),
                self.shuffles.map(|count| {
                    record_table(&["shuffled"], against())
                        .caption(format!("against {count} shuffles of the lists"))
                }),
            ];
            tables.into_iter().flatten().collect()
        })
    }

    fn measure(
        &self,
        people: &[Person],
        search: Search,
        progress: &Progress,
    ) -> Result<(Vec<Inferred>, Vec<Shape>), Unsolved> {
        let networks = match self.method {
            Method::Uinvite => search.infer(people, progress)?,
            Method::Hierarchical => search.infer_together(people, progress)?.networks,
        };
        let shapes = networks
            .iter()
            .map(|inferred| Shape::of(&inferred.network, &Progress::default()))
            .collect::<Result<_, _>>()?;
        Ok((networks, shapes))
    }

    /// For each shuffle, each group's mean shape.
    fn shuffled(
        &self,
        people: &[Person],
        search: Search,
        progress: &Progress,
    ) -> Result<Vec<Vec<Shape>>, Unsolved> {
        let (mut people, count) = (people.to_vec(), self.shuffles.unwrap_or(0));
        let shuffle = |number: u32| {
            let mut stream = Draws::new(search.seed, 0, Purpose::Detail).stream(number.into());
            people
                .iter_mut()
                .flat_map(|person| &mut person.lists)
                .for_each(|list| stream.shuffle(&mut list.responses));
            let shapes = self.measure(&people, search, &Progress::default())?.1;
            progress.report(f64::from(number + 1) / f64::from(count))?;
            Ok(grouped(&people, &shapes).iter().map(|group| Shape::mean(&group.shapes)).collect())
        };
        (0..count).map(shuffle).collect()
    }
}

struct Test<'a> {
    measure: &'a str,
    groups: [&'a str; 2],
    result: Welch,
}

impl<'a> Test<'a> {
    fn json(self) -> Value<'a> {
        let Welch { difference, t, degrees_of_freedom, p } = self.result;
        object! { "measure" => self.measure, "groups" => Value::list(self.groups), "difference" => difference, "t" => t, "df" => degrees_of_freedom, "p" => p }
    }

    fn row(self) -> Vec<Value<'a>> {
        let Welch { difference, t, degrees_of_freedom, p } = self.result;
        let names = [self.measure, self.groups[0], self.groups[1]].map(Value::from);
        names.into_iter().chain([difference, t, degrees_of_freedom, p].map(Value::rounded)).collect()
    }
}

/// Of each measure, between each two groups that have names.
fn tests<'a>(groups: &'a [Group]) -> impl Iterator<Item = Test<'a>> {
    let pairs = groups
        .iter()
        .enumerate()
        .flat_map(|(place, one)| groups[place + 1..].iter().map(move |other| (one, other)));
    pairs.flat_map(|(one, other)| {
        let spreads = Shape::spreads(&one.shapes).into_iter().zip(Shape::spreads(&other.shapes));
        Shape::MEASURES.into_iter().zip(spreads).filter_map(|(measure, (a, b))| {
            Some(Test { measure, groups: [one.name?, other.name?], result: Welch::of(a, b)? })
        })
    })
}

/// `p` is the share of the orders, the true one among them, that lie at least as far from their mean as that does.
fn against_shuffles<'a>(groups: &'a [Group], shuffled: &'a [Vec<Shape>]) -> impl Iterator<Item = Record<'a>> {
    let cases =
        (0..groups.len()).flat_map(|group| (0..Shape::MEASURES.len()).map(move |measure| (group, measure)));
    cases.filter_map(|(group, measure)| {
        let observed = Shape::mean(&groups[group].shapes).0[measure]?;
        let others = shuffled.iter().map(|shapes| shapes[group].0[measure]);
        let (spread, all) = (Spread::of(others.clone()), others.chain([Some(observed)]));
        let centre = Spread::of(all.clone()).mean()?;
        let as_far = all
            .flatten()
            .filter(|value| (value - centre).abs() >= (observed - centre).abs() * (1.0 - 1e-9))
            .count();
        Some(vec![
            ("group", groups[group].name.into()),
            ("measure", Shape::MEASURES[measure].into()),
            ("observed", Value::rounded(observed)),
            ("shuffled", Value::rounded(spread.mean()?)),
            ("sd", spread.deviation().map(Value::rounded).into()),
            ("p", Value::rounded(as_far as f64 / (spread.count + 1) as f64)),
        ])
    })
}

impl<'a> Group<'a> {
    fn heading(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> + use<'a> {
        [("group", self.name.into()), ("people", self.shapes.len().into())].into_iter()
    }
}

fn grouped<'a>(people: &'a [Person], shapes: &[Shape]) -> Vec<Group<'a>> {
    let group = |(name, places): (_, Vec<usize>)| Group {
        name,
        shapes: places.into_iter().map(|place| shapes[place]).collect(),
    };
    groups(people).into_iter().map(group).collect()
}

fn measures<'a>(shape: Shape) -> impl Iterator<Item = (&'a str, Value<'a>)> {
    Shape::MEASURES.into_iter().zip(shape.0).map(|(name, value)| (name, value.into()))
}

fn record<'a>(person: &'a Person, inferred: &Inferred, shape: Shape) -> Record<'a> {
    let about = [
        ("id", person.id.as_str().into()),
        ("group", person.group.as_deref().into()),
        ("lists", person.lists.len().into()),
        ("nodes", inferred.network.len().into()),
    ];
    about.into_iter().chain(measures(shape)).collect()
}
