//! What a user says about a file. Every reader takes the same settings, as flags or as a scenario's keys.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::Convention;
use crate::problem::{Problem, Result};

/// Each is `None`, or empty, where the file is left to speak for itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Whether a table's first row is names.
    pub header: Option<bool>,
    pub columns: ColumnRoles,
    pub read_as: Option<ReadAs>,
    /// The sheet, relation or network, in a file that holds several.
    pub part: Option<String>,
    pub encoding: Option<Encoding>,
    pub convention: Option<Convention>,
    pub gaps: Option<Gaps>,
}

/// The layout of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum ReadAs {
    /// A row for each edge
    Edges,
    /// A matrix of probabilities, or of whole counts
    Matrix,
    /// Weights of any size, which need not sum to 1
    Weights,
    /// A line for each node, and then its neighbours
    AdjacencyList,
    /// Observations: a sequence a line
    Lines,
    /// Observations: one sequence, with an item a line
    Column,
    /// Observations: a sequence a line, with each letter an item
    Letters,
    /// Observations: a row for each, perhaps with an id and a time
    Long,
    /// Observations: a row for each sequence, after its id
    Wide,
    /// Observations: a row for each step, perhaps with a count
    Pairs,
}

impl ReadAs {
    pub fn is_for_observations(self) -> bool {
        !matches!(self, Self::Edges | Self::Matrix | Self::Weights | Self::AdjacencyList)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Edges => "edges",
            Self::Matrix => "matrix",
            Self::Weights => "weights",
            Self::AdjacencyList => "adjacency-list",
            Self::Lines => "lines",
            Self::Column => "column",
            Self::Letters => "letters",
            Self::Long => "long",
            Self::Wide => "wide",
            Self::Pairs => "pairs",
        }
    }
}

/// What a long wait between two observations means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Gaps {
    /// Observations are missing there, so no step is counted across it
    Break,
    /// Times only give the order
    Ignore,
}

/// A text encoding, by any label that the WHATWG Encoding Standard gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> std::result::Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            format!("no encoding is called `{label}`; try shift_jis, latin1, windows-1252, gbk or utf-16le")
        })
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(label: String) -> std::result::Result<Self, String> {
        label.parse()
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Source,
    Target,
    Weight,
    Id,
    Time,
    State,
    Group,
    List,
    Item,
    ResponseTime,
}

impl Role {
    pub const NAMES: [(&str, Self); 10] = [
        ("source", Self::Source),
        ("target", Self::Target),
        ("weight", Self::Weight),
        ("id", Self::Id),
        ("time", Self::Time),
        ("state", Self::State),
        ("group", Self::Group),
        ("list", Self::List),
        ("item", Self::Item),
        ("rt", Self::ResponseTime),
    ];
    pub const OF_EDGES: &[Self] = &[Self::Source, Self::Target, Self::Weight];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// The column for each role that the user has given one: its name, its number from 1, or `none`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnRoles(pub BTreeMap<Role, String>);

impl ColumnRoles {
    pub const NONE: &str = "none";

    pub fn get(&self, role: Role) -> Option<&str> {
        self.0.get(&role).map(String::as_str)
    }

    pub fn insert(&mut self, role: &str, column: &str) -> std::result::Result<(), String> {
        let Some(&(_, role)) = Role::NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(role.trim()))
        else {
            let roles = Role::NAMES.map(|known| known.0).join(", ");
            return Err(format!("there is no role `{}`; the roles are {roles}", role.trim()));
        };
        match self.0.insert(role, column.trim().to_owned()) {
            Some(_) => Err(format!("`{}` is given twice", role.name())),
            None => Ok(()),
        }
    }

    /// The column that the user gave a `role` among those with these `names`, or else the `usual` one.
    pub(super) fn find(&self, role: Role, names: &[String], usual: Option<usize>) -> Result<Option<usize>> {
        match self.get(role) {
            None => Ok(usual),
            Some(Self::NONE) => Ok(None),
            Some(wanted) => find_column(wanted, names).map(Some),
        }
    }

    /// The columns that are given by name, which only a header can hold.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let columns = self.0.values().flat_map(|columns| columns.split(".."));
        columns.filter(|&column| column != Self::NONE && column.parse::<usize>().is_err())
    }
}

/// A name comes first, since a column may be called by a number.
pub(super) fn find_column(wanted: &str, names: &[String]) -> Result<usize> {
    let exactly = names.iter().position(|name| name == wanted);
    let in_any_case = || names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < names.len());
    let found = exactly.or_else(in_any_case).or_else(by_number);
    found.ok_or_else(|| Problem::unknown("column", wanted, names.iter().filter(|name| !name.is_empty())))
}

impl FromStr for ColumnRoles {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let mut roles = Self::default();
        for entry in text.split(',') {
            let (role, column) = entry.split_once('=').ok_or("expected ROLE=NAME, such as source=Sender")?;
            roles.insert(role, column)?;
        }
        Ok(roles)
    }
}

impl fmt::Display for ColumnRoles {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let entries: Vec<_> =
            self.0.iter().map(|(role, column)| format!("{}={column}", role.name())).collect();
        formatter.write_str(&entries.join(","))
    }
}

impl Settings {
    /// These settings, with `other`'s wherever they are silent.
    pub fn or(&self, other: &Self) -> Self {
        Self {
            header: self.header.or(other.header),
            columns: ColumnRoles(other.columns.0.clone().into_iter().chain(self.columns.0.clone()).collect()),
            read_as: self.read_as.or(other.read_as),
            part: self.part.clone().or_else(|| other.part.clone()),
            encoding: self.encoding.or(other.encoding),
            convention: self.convention.or(other.convention),
            gaps: self.gaps.or(other.gaps),
        }
    }

    /// Each setting that is given: the name of its flag, and its value.
    fn given(&self) -> impl Iterator<Item = (&'static str, String)> {
        let gaps = |gaps| if gaps == Gaps::Break { "break" } else { "ignore" }.to_owned();
        let values = [
            ("read-as", self.read_as.map(|layout| layout.name().to_owned())),
            ("header", self.header.map(|header| if header { "yes" } else { "no" }.to_owned())),
            ("columns", Some(self.columns.to_string()).filter(|roles| !roles.is_empty())),
            ("part", self.part.clone()),
            ("encoding", self.encoding.map(|encoding| encoding.name().to_lowercase())),
            ("convention", self.convention.map(|convention| format!("{}s", convention.line()))),
            ("gaps", self.gaps.map(gaps)),
        ];
        values.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    /// As they are typed after a command.
    pub fn as_flags(&self) -> String {
        let is_plain = |letter: char| letter.is_alphanumeric() || "=,._-".contains(letter);
        let flag = |(name, value): (_, String)| match value.chars().all(is_plain) {
            true => format!("--{name} {value}"),
            false if value.contains(['"', '$', '`', '!', '\\']) => {
                format!("--{name} '{}'", value.replace('\'', r"'\''"))
            }
            false => format!("--{name} \"{value}\""),
        };
        self.given().map(flag).collect::<Vec<_>>().join(" ")
    }

    /// As they are written beside a scenario's `file`.
    pub fn as_keys(&self) -> String {
        let key = |(name, value): (&str, String)| {
            format!("{} = {}", name.replace('-', "_"), toml::Value::from(value))
        };
        self.given().map(key).collect::<Vec<_>>().join(" and ")
    }

    /// Refuses any setting but the flags and the roles that are `usable` for a `kind` of source.
    pub fn allow_only(&self, usable: &[&str], roles: &[Role], kind: &str) -> Result<()> {
        let stray_role = self.columns.0.keys().find(|role| !roles.contains(role));
        let stray_flag = self.given().find(|(name, _)| *name != "columns" && !usable.contains(name));
        let stray = match (stray_flag, stray_role) {
            (Some((name, value)), _) => format!("--{name} {value}"),
            (_, Some(role)) => format!("--columns {}={}", role.name(), self.columns.0[role]),
            (None, None) => return Ok(()),
        };
        Err(Problem::new(format!("`{stray}` does not apply to {kind}")).help("leave it out"))
    }

    /// Which of a file's parts to read, given their `names`. `kind` is what one of them is called.
    pub(super) fn choose_part(&self, names: &[String], kind: &str) -> Result<usize> {
        let Some(wanted) = &self.part else {
            let read = |name: &String| Reading::new(format!("the {kind} `{name}`")).part(name);
            let problem = Problem::new(format!("the file holds {} {kind}s, and one is needed", names.len()));
            return if names.len() > 1 { Err(problem.readings(names.iter().map(read))) } else { Ok(0) };
        };
        names
            .iter()
            .position(|name| name == wanted)
            .ok_or_else(|| Problem::unknown(kind, wanted, names.iter()))
    }
}

/// One way to read a file that could be read in several.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// What it takes the file to be.
    pub meaning: String,
    /// What to add to the settings that were tried.
    pub settings: Settings,
}

impl Reading {
    pub(super) fn new(meaning: impl Into<String>) -> Self {
        Self { meaning: meaning.into(), settings: Settings::default() }
    }

    pub(super) fn header(mut self, header: impl Into<Option<bool>>) -> Self {
        self.settings.header = header.into();
        self
    }

    pub(super) fn read_as(mut self, layout: ReadAs) -> Self {
        self.settings.read_as = Some(layout);
        self
    }

    pub(super) fn column(mut self, role: Role, column: impl Into<String>) -> Self {
        self.settings.columns.0.insert(role, column.into());
        self
    }

    pub(super) fn convention(mut self, convention: Convention) -> Self {
        self.settings.convention = Some(convention);
        self
    }

    fn part(mut self, name: &str) -> Self {
        self.settings.part = Some(name.to_owned());
        self
    }
}
