//! Finite Markov chains and random walks on networks, in floats or in exact fractions.
//!
//! ```
//! use walklab::chain::{Chain, State};
//! use walklab::progress::Progress;
//!
//! let weather = Chain::from_matrix(["dry", "wet"], [[0.9, 0.1], [0.5, 0.5]])?;
//! let [dry, wet] = [0, 1].map(State::new);
//!
//! // Another thread could watch or cancel long work through this.
//! let progress = Progress::default();
//!
//! // Five days in six are dry, and a dry spell lasts ten days on average.
//! let share: f64 = *weather.stationary(&progress)?.share(dry);
//! assert!((share - 5.0 / 6.0).abs() < 1e-15);
//! let days = weather.hitting(&[wet], &progress)?.steps[dry.index()];
//! assert!(days.is_some_and(|days| (days - 10.0).abs() < 1e-12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `examples` folder has exact fractions, PageRank and a seeded walk.
//!
//! # Modules
//!
//! | module | job |
//! |---|---|
//! | [`chain`] | the chain, its sampler, its evolution and its solvers |
//! | [`network`] | networks, their measures, growth and layout |
//! | [`models`] | boards, shuffles, samplers, hidden models, text and memory |
//! | [`clock`] | processes that step, rewind and seek; the seeded draws |
//! | [`limits`], [`progress`] | the sizes that are refused; watching and cancelling long work |
//! | [`formats`] | data files in and out |
//! | [`expression`] | expressions as people type them |
//! | [`scenario`] | a file or a preset, checked and built into a model |
//! | [`settings`] | what a user says about how to read a file |
//! | [`problem`] | what is wrong with a file, and where |
//!
//! # Features
//!
//! The default feature `app` builds the `walklab` program: its screen and its commands. As a library,
//! depend on walklab with `default-features = false`, which leaves out everything about terminals.

#![warn(missing_docs)]
// Some of the crate's private items serve only the program.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

pub mod chain;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
pub mod clock;
pub mod expression;
pub mod formats;
pub mod limits;
pub mod models;
pub mod network;
pub mod problem;
pub mod progress;
mod rules;
pub mod scenario;
pub mod settings;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod sim;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod tui;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod words;
