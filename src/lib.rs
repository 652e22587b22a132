//! Markov chains and random walks on networks: the core behind the `walklab` screen and commands.
//!
//! Each module imports only from those above it.
//!
//! | module | job |
//! |---|---|
//! | [`limits`], [`progress`] | the sizes that are refused; watching and cancelling long work |
//! | [`clock`] | processes that step, rewind and seek; the seeded draws |
//! | [`chain`] | the chain, its sampler, its evolution and its solvers |
//! | [`network`] | networks, their measures, growth and layout |
//! | [`models`] | boards, shuffles, samplers, hidden models, text and memory |
//! | [`formats`] | data files in and out |
//! | [`expression`] | arithmetic as people type it |
//! | [`scenario`] | a source, checked and built into a model; labs; edits |
//! | [`sim`] | a scenario's lanes on one clock |
//! | [`words`] | notes, verdicts and labels, in each language |
//! | [`tui`] | the screen |
//! | [`cli`] | the commands |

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
pub mod scenario;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod sim;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod tui;
#[cfg(feature = "app")]
#[doc(hidden)]
pub mod words;
