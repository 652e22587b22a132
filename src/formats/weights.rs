//! The one rule that finds an edge's weight, in every format.
//!
//! It is what the user names; else a number with a weight's name; else one that sums to 1 from every
//! state. Any other number might be the weight or might not, so the user is asked.

use super::table::headings;
use super::{
    ColumnRoles, Data, Edges, Metadata, Note, ReadAs, ReadOptions, Reading, Role, Settings, looks_numeric,
};
use crate::chain::Scalar;
use crate::problem::{Problem, Result};

/// In order of preference, as [`headings::plain`] spells them.
const WEIGHTS: [&str; 12] = [
    "weight",
    "weights",
    "edgeweight",
    "value",
    "count",
    "counts",
    "probability",
    "prob",
    "freq",
    "frequency",
    "n",
    "chance",
];
const CHANCES: [&str; 5] = ["probability", "probabilities", "prob", "probs", "chance"];
/// Numbers that say when an edge holds, which edge it is, or how Graphviz and Gephi draw it.
const NO_WEIGHTS: [&str; 26] = [
    "",
    "start",
    "end",
    "key",
    "edgeid",
    "networkxkey",
    "sharedname",
    "suid",
    "r",
    "g",
    "b",
    "color",
    "fillcolor",
    "fontcolor",
    "penwidth",
    "len",
    "minlen",
    "arrowsize",
    "fontsize",
    "labelfontsize",
    "labelangle",
    "labeldistance",
    "headport",
    "tailport",
    "samehead",
    "sametail",
];

/// A column or an attribute of the edges, and what its values are like.
#[derive(Clone, Debug, Default)]
pub struct Attribute {
    pub name: String,
    numbers: usize,
    texts: usize,
    has_negative: bool,
    /// Gephi gives every edge the weight 1 where it has no other, which says nothing.
    pub varies: bool,
}

impl Attribute {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Takes one value into account, and says whether it is a number.
    pub fn count(&mut self, value: &str) -> bool {
        let is_number = looks_numeric(value);
        self.numbers += usize::from(is_number);
        self.texts += usize::from(!is_number && !value.is_empty());
        self.has_negative |= is_number && value.starts_with('-');
        self.varies |= is_number && !matches!(value, "1" | "1.0");
        is_number
    }

    /// A few words among numbers are faults in them, which the reader will point at.
    fn holds_numbers(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.texts
    }

    fn might_weigh(&self) -> bool {
        self.holds_numbers()
            && !self.has_negative
            && !NO_WEIGHTS.contains(&&*headings::plain(&self.name))
            && !Metadata::KEYS.contains(&&*self.name)
            && !headings::is_id(&self.name)
            && !headings::is_like_time(&self.name)
    }

    pub fn is_named_as_chance(&self) -> bool {
        headings::words(&self.name).iter().any(|word| CHANCES.contains(&&**word))
    }
}

/// The place among `attributes` of the weight, if there is one.
pub fn choose(
    attributes: &[Attribute],
    settings: &Settings,
    mut sums_to_one: impl FnMut(usize) -> bool,
) -> Result<Option<usize>> {
    let names: Vec<String> = attributes.iter().map(|attribute| attribute.name.clone()).collect();
    if settings.columns.get(Role::Weight).is_some() {
        return settings.columns.find(Role::Weight, &names, None);
    }
    let plain: Vec<String> = names.iter().map(|name| headings::plain(name)).collect();
    let places = || 0..attributes.len();
    let named = |test: fn(&Attribute) -> bool| {
        WEIGHTS
            .iter()
            .find_map(|name| places().find(|&place| plain[place] == *name && test(&attributes[place])))
    };
    let others: Vec<usize> = places().filter(|&place| attributes[place].might_weigh()).collect();
    let found = named(|attribute| attribute.holds_numbers() && attribute.varies)
        .or_else(|| others.iter().copied().find(|&place| attributes[place].varies && sums_to_one(place)))
        .or_else(|| others.iter().copied().find(|&place| attributes[place].is_named_as_chance()))
        .or_else(|| named(Attribute::holds_numbers))
        .or_else(|| places().find(|&place| plain[place] == WEIGHTS[0] && attributes[place].texts > 0));
    if found.is_some() || others.iter().all(|&place| !attributes[place].varies) {
        // A column of weights may be empty for as far as has been looked.
        return Ok(found.or_else(|| named(|attribute| attribute.texts == 0)));
    }
    let weighted = others.iter().map(|&place| {
        let reading = Reading::new(format!("the numbers under `{}` are the weights", names[place]));
        reading.column(Role::Weight, headings::reference(&names, place))
    });
    let unweighted = Reading::new("every edge counts the same").column(Role::Weight, ColumnRoles::NONE);
    let message = format!("the numbers under `{}` may or may not be the edges' weights", names[others[0]]);
    Err(Problem::new(message).readings(weighted.chain([unweighted])))
}

/// The model of some edges. `read` gives them, with the weights of one of their `attributes` or with none.
pub fn weigh<W: Scalar>(
    attributes: &[Attribute],
    options: &ReadOptions,
    notes: &mut Vec<Note>,
    read: impl Fn(Option<usize>) -> Result<Edges<W>>,
) -> Result<Data<W>> {
    let mut found = None;
    let weight = choose(attributes, &options.settings, |place| {
        let mut own_notes = Vec::new();
        let chain = read(Some(place)).and_then(|edges| edges.into_chain(options, &mut own_notes));
        found = chain.ok().map(|chain| (chain, own_notes));
        found.is_some()
    })?;
    if let Some((chain, own_notes)) = found {
        notes.extend(own_notes);
        return Ok(Data::Chain(chain));
    }
    let are_any_weights = options.undirected || options.settings.read_as == Some(ReadAs::Weights);
    match weight.is_some_and(|place| attributes[place].is_named_as_chance()) && !are_any_weights {
        true => read(weight)?.into_chain(options, notes).map(Data::Chain),
        false => read(weight)?.into_data(options, notes),
    }
}
