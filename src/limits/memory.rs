//! Refusing what is within the limits, and still too large for this machine.
//!
//! A failed allocation aborts the program, so work whose size is known first asks for as much memory
//! in a way that can fail. The pages are never touched, and go back at once.

use crate::problem::{Problem, Result};

/// Fewer bytes than this are assumed to be available.
const SMALL: u64 = 1 << 26;
/// About what building a network takes at its peak.
const BYTES_A_NODE: u64 = 40;
const BYTES_AN_ARC: u64 = 16;

/// Refuses a `count` of `things` that take `bytes_each`, if the system will not give that much.
pub fn check_memory(count: u64, bytes_each: u64, things: &str) -> Result<()> {
    let bytes = count.saturating_mul(bytes_each);
    if bytes < SMALL || can_reserve(bytes) {
        return Ok(());
    }
    let megabytes = bytes / 1_000_000;
    Err(Problem::new(format!(
        "{count} {things} need about {megabytes} MB, and there is not that much memory"
    )))
}

/// An undirected edge is two `arcs`.
pub fn check_network_memory(nodes: usize, arcs: u64) -> Result<()> {
    let nodes = nodes as u64;
    match arcs.checked_div(nodes).filter(|&degree| degree * BYTES_AN_ARC > BYTES_A_NODE) {
        Some(degree) => check_memory(arcs, BYTES_AN_ARC + BYTES_A_NODE / degree, "links"),
        None => check_memory(nodes, BYTES_A_NODE + arcs * BYTES_AN_ARC / nodes.max(1), "nodes"),
    }
}

fn can_reserve(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // The optimiser may take an allocation that nothing uses to have succeeded.
    std::hint::black_box(trial);
    is_granted
}
