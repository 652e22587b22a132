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
    /// So many edges of a DOT file are drawn with other arrows than they are written with.
    DrawnDirections(usize),
    /// This name is also written with other characters, and so is two nodes.
    LookAlikes(String),
    /// These two items differ only in capitals or a full stop.
    Retyped(String, String),
    /// This whole number is also written with `.0`, and so is two names.
    SameNumber(String),
    /// This name is also how a missing value is written.
    MayBeMissing(String),
    /// The first column numbered the rows.
    RowNumbers,
    /// A matrix's last row or column, of this name, was its totals.
    Totals(String),
    /// So many rows of weight 0 were written, to keep nodes and their order.
    PlaceholderRows(usize),
    /// States with a column and no row were made absorbing: the first of them, and how many.
    MissingRows { state: String, count: usize },
    /// Lines that were left out as comments: the first of them, and how many.
    Comments { line: usize, count: usize },
    /// Observations had no separators.
    Letters,
    /// So many observations are missing.
    MissingItems(usize),
    /// Long waits, which broke their sequences: the line after the first, and how many.
    Gaps { line: usize, count: usize },
    /// So many observations have the time of the one before, and keep their order in the file.
    SameTimes(usize),
    /// Something about the files of a fluency study: how often it happened, and the first case.
    Fluency { remark: super::Remark, count: usize, first: String },
}
