//! The tables that add to a model of any kind.

pub mod hidden;
pub mod memory;
pub mod target;
