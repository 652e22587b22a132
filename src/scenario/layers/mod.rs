//! The tables that add to a chain: what its states emit, which are recalled, or a target to sample.

pub mod hidden;
pub mod memory;
pub mod target;
