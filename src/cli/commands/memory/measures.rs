//! The measures of one list, and their means for a person or a group.

use super::Record;
use crate::cli::output::Table;
use crate::cli::value::Value;
use crate::models::memory::{Categories, ClusterRule, List, Pace, Spread, cluster_sizes};

const NAMES: [&str; 8] = [
    "length",
    "switches",
    "cluster_size",
    "perseverations",
    "intrusions",
    "log_likelihood",
    "mean_time",
    "leave_time",
];
const COUNTS: [&str; 4] = ["length", "switches", "perseverations", "intrusions"];

/// A value for each of [`NAMES`], where it is known.
#[derive(Clone, Copy)]
pub struct Measures([Option<f64>; NAMES.len()]);

impl Measures {
    pub fn of(
        list: &List,
        categories: Option<&Categories>,
        rule: ClusterRule,
        likelihood: Option<f64>,
    ) -> Self {
        let sizes =
            categories.map(|categories| cluster_sizes(list.items().map(|item| categories.of(item)), rule));
        let clustered = sizes.as_ref().map(|sizes| sizes.iter().sum::<usize>() as f64);
        let clusters = sizes.map(|sizes| sizes.len() as f64).filter(|&count| count > 0.0);
        let Pace { mean_time, leave_time } = match categories {
            Some(categories) => {
                Pace::of(list.responses.iter().map(|each| (categories.of(&each.item), each.time)), rule)
            }
            None => Pace {
                mean_time: Spread::of(list.responses.iter().skip(1).map(|each| each.time)).mean(),
                leave_time: None,
            },
        };
        let length = list.responses.len() as f64;
        Self([
            Some(length),
            clusters.map(|count| count - 1.0),
            clustered.zip(clusters).map(|(items, count)| items / count),
            Some(list.perseverations() as f64),
            clustered.map(|items| length - items),
            likelihood,
            mean_time,
            leave_time,
        ])
    }

    pub fn fields<'a>(self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        let field = |(name, value): (&'a str, Option<f64>)| match COUNTS.contains(&name) {
            true => (name, value.map(|count| count as u64).into()),
            false => (name, value.into()),
        };
        NAMES.into_iter().zip(self.0).map(field)
    }
}

/// The mean of each measure over some lists, or over some people.
pub struct Summary<'a> {
    /// Whose they are.
    pub labels: Vec<(&'a str, Option<&'a str>)>,
    spreads: [Spread; NAMES.len()],
}

impl<'a> Summary<'a> {
    /// An impossible list has no log likelihood to average, and shows in that measure's count.
    pub fn of(labels: Vec<(&'a str, Option<&'a str>)>, parts: &[Measures]) -> Self {
        let spread = |place: usize| {
            Spread::of(parts.iter().map(|part| part.0[place].filter(|value| value.is_finite())))
        };
        Self { labels, spreads: std::array::from_fn(spread) }
    }

    pub fn means(&self) -> Measures {
        Measures(self.spreads.map(Spread::mean))
    }

    fn heading(&self) -> Record<'a> {
        self.labels.iter().map(|&(key, label)| (key, label.into())).collect()
    }

    pub fn json(&self) -> Value<'a> {
        let means = NAMES.into_iter().zip(self.spreads).map(|(name, spread)| (name, spread.mean().into()));
        let errors = ("errors", Value::object(NAMES.into_iter().zip(self.spreads.map(Spread::error))));
        let counts =
            ("counts", Value::object(NAMES.into_iter().zip(self.spreads.map(|spread| spread.count))));
        Value::object(self.heading().into_iter().chain(means).chain([errors, counts]))
    }

    /// A row for each measure of each.
    pub fn table(keys: &'static [&'static str], summaries: &'a [Self]) -> Table<'a> {
        let rows = summaries.iter().flat_map(|summary| {
            NAMES.into_iter().zip(summary.spreads).filter(|(_, spread)| spread.count > 0).map(
                |(name, spread)| {
                    let numbers = [
                        ("measure", name.into()),
                        ("mean", spread.mean().into()),
                        ("standard error", spread.error().map(Value::rounded).into()),
                        ("count", spread.count.into()),
                    ];
                    summary.heading().into_iter().chain(numbers).collect()
                },
            )
        });
        super::record_table(keys, rows)
    }
}
