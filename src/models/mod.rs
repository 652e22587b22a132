//! Models that build a [`crate::chain::Chain`], or run on the clock with a state of their own.
//!
//! The chain's sampler takes every step. What else happened in it, such as the roll or the proposal,
//! a model explains afterwards with a draw from [`crate::clock::Purpose::Detail`].

pub mod board;
pub mod fit;
pub mod hidden;
pub mod memory;
pub mod metropolis;
pub mod shuffle;
pub mod text;
