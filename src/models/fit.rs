//! The chain that makes some sequences likeliest: each row's counts, as shares of their sum.

use std::sync::Arc;

use crate::chain::{Arcs, Chain, Names, State};

/// The chain's links are the counts. Nothing is counted across two sequences, and a state that is
/// never left has no links, so it absorbs.
pub fn fit<'a>(names: Names, sequences: impl Iterator<Item = &'a [State]>) -> Chain {
    let counts: Arcs =
        sequences.flat_map(|sequence| sequence.windows(2)).map(|pair| (pair[0], pair[1], 1.0)).collect();
    let counts = Arc::new(counts.into_rows(names.len()));
    Chain::new(Arc::new(names), counts)
}
