//! Which part of a long list is in sight.

use std::ops::Range;

/// As many of `count` things as there is `room` for, with the one at `cursor` near the middle.
pub fn window(cursor: usize, room: usize, count: usize) -> Range<usize> {
    let shown = room.min(count);
    let first = cursor.saturating_sub(shown / 2).min(count - shown);
    first..first + shown
}
