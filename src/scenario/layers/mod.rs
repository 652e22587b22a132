//! The tables that any model may have: its parameters and values, what its states emit, which are recalled,
//! or a target to sample.

pub mod hidden;
pub mod memory;
pub mod parameters;
pub mod target;
pub mod values;
