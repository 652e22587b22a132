//! Small work stays on its own thread. That may be the screen's, which must not wait for a busy pool.

/// Both results: from two threads if the work `is_large`.
pub fn both<A: Send, B: Send>(
    is_large: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_large { rayon::join(first, second) } else { (first(), second()) }
}
