//! What was assumed or changed while reading, for the user to know.

/// Something that a reader assumed or changed.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// Rows that missed 1 by rounding.
    Rescaled {
        /// The name of the state.
        state: String,
        /// What its row sums to.
        sum: f64,
        /// How many there are.
        count: usize,
    },
    /// Nodes with no way out.
    DeadEnds {
        /// The name of the first.
        node: String,
        /// How many there are.
        count: usize,
    },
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
    ReadAsWeights {
        /// The name of the state.
        state: String,
        /// What its row sums to.
        sum: f64,
    },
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
    /// States with a column and no row were made absorbing.
    MissingRows {
        /// The name of the state.
        state: String,
        /// How many there are.
        count: usize,
    },
    /// Lines that were left out as comments.
    Comments {
        /// The line, counted from 1.
        line: usize,
        /// How many there are.
        count: usize,
    },
    /// Observations had no separators.
    Letters,
    /// So many observations are missing.
    MissingItems(usize),
    /// Long waits, which broke their sequences.
    Gaps {
        /// The line, counted from 1.
        line: usize,
        /// How many there are.
        count: usize,
    },
    /// So many observations have the time of the one before, and keep their order in the file.
    SameTimes(usize),
    /// Something about the files of a fluency study.
    Fluency {
        /// What happened.
        remark: super::Remark,
        /// How many there are.
        count: usize,
        /// The first case.
        first: String,
    },
}
