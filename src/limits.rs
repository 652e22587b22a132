//! The sizes past which input is refused.

pub const STATES: u64 = 100_000_000;
pub const EDGES: u64 = 1_000_000_000;
/// Tables and arrays inside one another, in any file.
pub const NESTING: usize = 64;
/// The last step of the clock. Every count up to here is exact as a float.
pub const STEPS: u64 = 1_000_000_000_000_000;
/// The steps for which `evolve` lists a distance each.
pub const LISTED_STEPS: u64 = 100_000_000;
pub const SQUARES: u64 = 1_000_000;
pub const CARDS: u64 = 1_000;
