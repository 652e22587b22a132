//! The sizes past which input is refused.

mod memory;

pub(crate) use self::memory::{check_memory, check_network_memory};

/// The states of a chain, or the nodes of a network.
pub const STATES: u64 = 100_000_000;
/// The edges that a source may list or grow.
pub const EDGES: u64 = 1_000_000_000;
/// Tables and arrays inside one another, in any file.
pub const NESTING: usize = 64;
/// The last step of the clock. Every count up to here is exact as a float.
pub const STEPS: u64 = 1_000_000_000_000_000;
/// The walkers that `hit` lets run.
pub(crate) const RUNS: u64 = 100_000_000;
/// The steps for which a command lists a number each.
pub(crate) const LISTED_STEPS: u64 = 100_000_000;
/// The copies that `for` makes of one move, at one state.
pub const COPIES: u64 = 1_000_000;
/// A scenario's parameters, or its values.
pub const NAMES: u64 = 1_000;
/// The squares of a board.
pub const SQUARES: u64 = 1_000_000;
/// The cards of a deck.
pub const CARDS: u64 = 1_000;

/// The steps that `snapshot` or a lab's page walks to draw one frame: about a minute's worth.
pub(crate) const DRAWN_STEPS: u64 = 10_000_000_000;
/// One line of a data file.
pub const LINE_BYTES: u64 = 250_000_000;
/// A scenario, or a graph file in a format that is parsed whole.
pub const DOCUMENT_BYTES: u64 = 1_000_000_000;
/// Standard input or a pipe, which is held in memory.
pub(crate) const PIPED_BYTES: u64 = 4_000_000_000;
/// The characters of one number. Exact arithmetic takes quadratic time in them.
pub const DIGITS: usize = 10_000;
