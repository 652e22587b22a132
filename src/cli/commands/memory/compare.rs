//! `walklab memory compare`: the shapes of people's networks, by person and by group.

use super::study::{Searching, Study, caption};
use super::{Record, record_table};
use crate::cli::Outcome;
use crate::cli::flags::FileFlags;
use crate::cli::output::{Format, Printer};
use crate::cli::value::Value;
use crate::models::memory::{Inferred, Person, Shape};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Compare {
    #[command(flatten)]
    study: Study,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    flags: FileFlags,
}

struct Group<'a> {
    name: Option<&'a str>,
    shapes: Vec<Shape>,
}

impl Compare {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (people, _) = self.study.read(&self.flags.settings())?;
        let (networks, search) = self.searching.infer(&people, printer)?;
        let shapes = networks.iter().map(|inferred| Shape::of(&inferred.network, &Progress::default()));
        let shapes = shapes.collect::<Result<Vec<_>, _>>()?;
        let groups = groups(&people, &shapes);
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
            object! {
                "seed" => search.seed,
                "groups" => Value::list(groups),
                "people" => Value::list(records().map(Value::object)),
            }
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
            vec![
                record_table(&["people"], records()).caption(caption(search)),
                record_table(&["groups"], summaries),
            ]
        })
    }
}

impl<'a> Group<'a> {
    fn heading(&self) -> impl Iterator<Item = (&'a str, Value<'a>)> + use<'a> {
        [("group", self.name.into()), ("people", self.shapes.len().into())].into_iter()
    }
}

/// In the order of first appearance.
fn groups<'a>(people: &'a [Person], shapes: &[Shape]) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for (person, &shape) in people.iter().zip(shapes) {
        let name = person.group.as_deref();
        match groups.iter_mut().find(|group| group.name == name) {
            Some(group) => group.shapes.push(shape),
            None => groups.push(Group { name, shapes: vec![shape] }),
        }
    }
    groups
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
