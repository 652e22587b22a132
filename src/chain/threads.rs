//! Using the thread pool only for large work. The caller may be the screen, which must not wait for a busy pool.

/// Both results: from two threads if the work `is_large`.
pub fn both<A: Send, B: Send>(
    is_large: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if is_large { rayon::join(first, second) } else { (first(), second()) }
}
