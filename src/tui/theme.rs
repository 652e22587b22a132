//! What each colour means. All are mid-tones of the 256-colour palette, which read on dark and on
//! light backgrounds. Plain text keeps the terminal's own colours.

use ratatui::style::{Color, Style};

pub const PLAIN: Style = Style::new().fg(Color::Reset);
pub const STRONG: Style = PLAIN.bold();
pub const MUTED: Style = Style::new().fg(Color::Indexed(244));
pub const FAINT: Style = Style::new().fg(Color::Indexed(243)).dim();
pub const ACCENT: Style = Style::new().fg(Color::Indexed(37));
pub const GOOD: Style = Style::new().fg(Color::Indexed(35));
pub const BAD: Style = Style::new().fg(Color::Indexed(167));

/// How things stood before an edit.
pub const EARLIER: Style = Style::new().fg(Color::Indexed(170)).bold();

/// For each lane, its colour and then its trail's, fading.
const LANES: [[u8; 4]; 4] = [[208, 172, 137, 101], [33, 68, 67, 66], [35, 71, 72, 65], [170, 133, 97, 96]];
pub const TRAIL_LENGTH: usize = 7;

pub fn lane(index: usize) -> Style {
    trail(index, 0)
}

/// The colour of where a lane's walker was `age` steps ago.
pub fn trail(lane: usize, age: usize) -> Style {
    Style::new().fg(Color::Indexed(LANES[lane % LANES.len()][age.div_ceil(2).min(3)]))
}

/// The walker, which stands out without colour too.
pub fn walker(index: usize) -> Style {
    lane(index).bold().reversed()
}

/// A colour for each class or category.
pub fn category(index: usize) -> Style {
    const COLORS: [u8; 8] = [33, 35, 170, 172, 37, 167, 99, 106];
    Style::new().fg(Color::Indexed(COLORS[index % COLORS.len()]))
}

/// The largest communities have colours of their own.
pub fn community(rank: usize) -> Style {
    if rank < 8 { category(rank) } else { MUTED }
}

/// Blue below 0 and red above, paling to grey between them, for a `value` from -1 to 1.
pub fn signed(value: f64) -> Style {
    const RAMP: [u8; 7] = [27, 33, 67, 244, 174, 167, 196];
    Style::new()
        .fg(Color::Indexed(RAMP[((3.5 + 3.5 * value.signum() * value.abs().sqrt()) as usize).min(6)]))
        .bold()
}

/// From cool to hot, for a `level` from 0 to 1.
pub fn heat(level: f64) -> Color {
    const RAMP: [u8; 10] = [60, 61, 97, 133, 169, 168, 204, 209, 215, 221];
    Color::Indexed(RAMP[((level * RAMP.len() as f64) as usize).min(RAMP.len() - 1)])
}

/// A filled cell of that heat, with text that reads on it.
pub fn heat_cell(level: f64) -> Style {
    Style::new().bg(heat(level)).fg(Color::Indexed(if level < 0.4 { 231 } else { 16 }))
}

/// A grey for a `level` from 0 to 1, for what lies under the lanes' colours.
pub fn shade(level: f64) -> Color {
    Color::Indexed(236 + (level * 11.0).round() as u8)
}
