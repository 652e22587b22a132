//! One module a command.

pub mod analyze;
pub mod check;
pub mod completions;
pub mod decode;
pub mod evolve;
pub mod export;
pub mod fit;
pub mod generate;
pub mod hit;
pub mod learn;
pub mod list;
pub mod matrix;
pub mod mean;
pub mod memory;
pub mod network;
pub mod new;
pub mod open;
pub mod rank;
pub mod report;
pub mod sample;
pub mod schema;
pub mod score;
pub mod snapshot;
pub mod stationary;
pub mod walk;
