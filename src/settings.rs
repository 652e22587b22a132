//! What a user says about a file. Every reader takes the same settings.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// Each is `None`, or empty, where the file is left to speak for itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Whether a table's first row is names.
    pub header: Option<bool>,
    /// Which column holds what.
    pub columns: ColumnRoles,
    /// A table's layout.
    pub read_as: Option<ReadAs>,
    /// The sheet, relation or network, in a file that holds several.
    pub part: Option<String>,
    /// By default UTF-8, or what a byte order mark says.
    pub encoding: Option<Encoding>,
    /// Which way a matrix is written.
    pub convention: Option<Convention>,
    /// What a long wait between observations means.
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
    pub(crate) fn is_for_observations(self) -> bool {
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

/// Which way a matrix is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// Row i holds the steps out of state i
    #[default]
    Rows,
    /// Column i holds the steps out of state i
    Columns,
}

impl Convention {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Rows => Self::Columns,
            Self::Columns => Self::Rows,
        }
    }

    /// `row` or `column`.
    pub(crate) fn line(self) -> &'static str {
        match self {
            Self::Rows => "row",
            Self::Columns => "column",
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
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// Its name in that standard.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| {
            format!("no encoding is called `{label}`; try shift_jis, latin1, windows-1252, gbk or utf-16le")
        })
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        label.parse()
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// The node that an edge leaves.
    Source,
    /// The node that an edge reaches.
    Target,
    /// An edge's weight, or how often a step was seen.
    Weight,
    /// Whose observation it is.
    Id,
    /// When it was made.
    Time,
    /// What was observed.
    State,
    /// The group that a person is in.
    Group,
    /// Which of a person's lists an item is in.
    List,
    /// What a person recalled.
    Item,
    /// How long that took.
    ResponseTime,
}

impl Role {
    pub(crate) const NAMES: [(&str, Self); 10] = [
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
    pub(crate) const OF_EDGES: &[Self] = &[Self::Source, Self::Target, Self::Weight];

    /// What a user calls it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// The column for each role that the user has given one: its name, its number from 1, or `none`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnRoles(pub BTreeMap<Role, String>);

impl ColumnRoles {
    pub(crate) const NONE: &str = "none";

    /// The column that has this role.
    pub fn get(&self, role: Role) -> Option<&str> {
        self.0.get(&role).map(String::as_str)
    }

    /// Gives a column the role with this name. Fails if there is no such role, or if it has been given.
    pub fn insert(&mut self, role: &str, column: &str) -> Result<(), String> {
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

    /// The columns that are given by name, which only a header can hold.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let columns = self.0.values().flat_map(|columns| columns.split(".."));
        columns.filter(|&column| column != Self::NONE && column.parse::<usize>().is_err())
    }
}

impl FromStr for ColumnRoles {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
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

    /// Each setting that is given.
    pub fn given(&self) -> impl Iterator<Item = SettingValue> + use<> {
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
        values.into_iter().filter_map(|(name, value)| Some(SettingValue::new(name, value?)))
    }
}

/// One setting or option with its value, as an error names it. It is shown as `name = "value"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingValue {
    /// With `-` between its words, as in `read-as`.
    pub name: &'static str,
    /// Empty if it takes none, or if any will do.
    pub value: String,
}

impl SettingValue {
    pub(crate) fn new(name: &'static str, value: impl Into<String>) -> Self {
        Self { name, value: value.into() }
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.name.replace('-', "_"), &*self.value) {
            (key, "") => formatter.write_str(&key),
            (key, value) => write!(formatter, "{key} = {}", toml::Value::from(value)),
        }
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
    pub(crate) fn new(meaning: impl Into<String>) -> Self {
        Self { meaning: meaning.into(), settings: Settings::default() }
    }

    pub(crate) fn header(mut self, header: impl Into<Option<bool>>) -> Self {
        self.settings.header = header.into();
        self
    }

    pub(crate) fn read_as(mut self, layout: ReadAs) -> Self {
        self.settings.read_as = Some(layout);
        self
    }

    pub(crate) fn column(mut self, role: Role, column: impl Into<String>) -> Self {
        self.settings.columns.0.insert(role, column.into());
        self
    }

    pub(crate) fn convention(mut self, convention: Convention) -> Self {
        self.settings.convention = Some(convention);
        self
    }

    pub(crate) fn part(mut self, name: &str) -> Self {
        self.settings.part = Some(name.to_owned());
        self
    }
}
