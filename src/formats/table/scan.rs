//! Reading eight bytes of a row at once. For cells this short, a call of `memchr` costs more than its search.

const EACH_BYTE: u64 = u64::MAX / 0xff;
const TOP_BITS: u64 = 0x80 * EACH_BYTE;

/// Passes over bytes above the space. It may stop short near the end.
#[inline]
pub fn skip_printable(bytes: &[u8], mut offset: usize) -> usize {
    while let Some(word) = bytes[offset..].first_chunk().map(|chunk| u64::from_le_bytes(*chunk)) {
        // Only a byte below 0x21 borrows, which sets its top bit where that was clear.
        match word.wrapping_sub(0x21 * EACH_BYTE) & !word & TOP_BITS {
            0 => offset += 8,
            low => return offset + low.trailing_zeros() as usize / 8,
        }
    }
    offset
}

/// The place of the first `mark` or line ending.
#[inline]
pub fn cell_end(bytes: &[u8], mark: u8) -> Option<usize> {
    let far = || memchr::memchr3(mark, b'\n', b'\r', bytes);
    let Some(word) = bytes.first_chunk().map(|chunk| u64::from_le_bytes(*chunk)) else { return far() };
    // Only a byte of 0 borrows, and the lowest that does is exact.
    let equal = |byte: u8| {
        let difference = word ^ (u64::from(byte) * EACH_BYTE);
        difference.wrapping_sub(EACH_BYTE) & !difference
    };
    match (equal(mark) | equal(b'\n') | equal(b'\r')) & TOP_BITS {
        0 => far(),
        found => Some(found.trailing_zeros() as usize / 8),
    }
}

/// A cell without the space around it, which few cells have.
#[inline]
pub fn trimmed(cell: &str) -> &str {
    let is_bare = [cell.as_bytes().first(), cell.as_bytes().last()]
        .iter()
        .all(|end| end.is_some_and(u8::is_ascii_graphic));
    if is_bare { cell } else { cell.trim() }
}

/// A line of two short numbers with one of `separators` between them, and the bytes after it. `None` near
/// the end, too.
#[inline]
pub fn number_pair(bytes: &[u8], separators: [u8; 2]) -> Option<([u32; 2], &[u8])> {
    let line: &[u8; 17] = bytes.first_chunk()?;
    let (first, between) = short_number(*line.first_chunk()?)?;
    let (second, length) = short_number(*line[between + 1..].first_chunk()?)?;
    let end = between + 1 + length;
    let next = match line[end..] {
        [b'\n', ..] => end + 1,
        [b'\r', b'\n', ..] => end + 2,
        _ => return None,
    };
    separators.contains(&line[between]).then(|| ([first, second], &bytes[next..]))
}

/// A number of up to seven digits with no leading zero, and its length.
#[inline]
fn short_number(bytes: [u8; 8]) -> Option<(u32, usize)> {
    let digits = u64::from_le_bytes(bytes) ^ (u64::from(b'0') * EACH_BYTE);
    // Adding 0x76 sets the top bit of any byte above 9.
    let length = ((digits.wrapping_add(0x76 * EACH_BYTE) | digits) & TOP_BITS).trailing_zeros() as usize / 8;
    if !(1..8).contains(&length) || (length > 1 && bytes[0] == b'0') {
        return None;
    }
    // Neighbouring digits join into pairs, then into fours, then into all eight.
    let join = |parts: u64, scale: u64, bits: u32| parts.wrapping_mul(scale).wrapping_add(parts >> bits);
    let pairs = join(digits << (64 - 8 * length), 10, 8) & 0x00ff_00ff_00ff_00ff;
    let fours = join(pairs, 100, 16) & 0x0000_ffff_0000_ffff;
    Some((join(fours, 10_000, 32) as u32, length))
}
