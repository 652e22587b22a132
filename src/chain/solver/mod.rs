//! The methods by which a chain is solved. The chain's size and shape decide which is used.

#[cfg(test)]
mod tests;

/// The method that found an answer. They are ordered from the most accurate to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Solver {
    /// Nothing had to be solved, as for an undirected walk, whose long run is read from its degrees.
    ClosedForm,
    /// Elimination of one dense matrix, for small or dense chains.
    DenseElimination,
    /// Elimination front by front, for sparse chains that do not fill in, such as grids and trees.
    SparseElimination,
    /// Plain iteration until a proven bound closes, for absorption in well-mixed networks.
    Iteration,
    /// BiCGSTAB with a proof of its answer, for mean times in well-mixed networks.
    Bicgstab,
    /// Iteration that lumps weakly coupled clusters, for whatever is too tangled for the others.
    Aggregation,
    /// Power iteration, for a large chain whose jump makes it settle soon.
    SurferIteration,
}
