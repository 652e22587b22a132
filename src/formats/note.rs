//! What was assumed or changed while reading, for the user to know.

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// Rows that missed 1 by rounding: the first of them, and how many there were.
    Rescaled { state: String, sum: f64, count: usize },
    /// Nodes with no way out: the first of them, and how many there are.
    DeadEnds { node: String, count: usize },
    /// An edge list did not state its direction.
    ReadAsDirected,
    /// So many edges repeated another, and added their weights.
    RepeatedEdges(usize),
    /// So many edges had no weight, among others that did.
    MissingWeights(usize),
    /// So many lines above a table were taken for its title or header.
    SkippedTitle(usize),
    /// So many nodes share a label with another, and go by label and id.
    SharedLabels(usize),
    /// A matrix is a network's weights, because this row does not sum to 1.
    ReadAsWeights { state: String, sum: f64 },
    /// Edges had numbers for labels, and no weights.
    LabelsAsWeights,
    /// So many edges have a number in their label, and weigh 1 all the same.
    UnreadLabels(usize),
    /// So many edges of a DOT file are drawn with other arrows than they are written with.
    DrawnDirections(usize),
    /// This name is also written with other characters, and so is two nodes.
    LookAlikes(String),
    /// This whole number is also written with `.0`, and so is two names.
    SameNumber(String),
    /// This name is also how a missing value is written.
    MayBeMissing(String),
    /// The first column numbered the rows.
    RowNumbers,
    /// The weights are in this column, which is not called `weight`.
    WeightColumn(String),
    /// This column of numbers was not read, and the edges have no weights.
    UnreadColumn(String),
    /// A matrix's last row and column, of this name, were its totals.
    Totals(String),
    /// So many rows of weight 0 were written, to keep nodes and their order.
    PlaceholderRows(usize),
    /// Lines that could be read another way: the first of them, and how many.
    Guessed { guess: super::Guess, line: usize, count: usize },
    /// Something about the files of a fluency study: how often it happened, and the first case.
    Fluency { remark: super::Remark, count: usize, first: String },
}

impl Note {
    /// The note for so many `edges`, if some are `weighted` and others are not.
    pub(super) fn missing_weights(edges: usize, weighted: usize) -> Option<Self> {
        (1..edges).contains(&weighted).then(|| Self::MissingWeights(edges - weighted))
    }
}
