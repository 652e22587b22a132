//! What the terminal can show. Views always draw in full, and a last pass takes away what it cannot.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use crate::words::Language;

#[derive(Clone, Copy, Debug, Default)]
pub struct DisplayOptions {
    pub ascii: bool,
    pub colorless: bool,
    pub language: Language,
}

impl DisplayOptions {
    /// From the locale and `NO_COLOR`.
    pub fn from_environment() -> Self {
        let setting = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = |category| {
            ["LC_ALL", category, "LANG"].into_iter().find_map(setting).unwrap_or_default().to_lowercase()
        };
        // Windows terminals have no locale variables, and take Unicode.
        let ascii = cfg!(unix) && !locale("LC_CTYPE").replace('-', "").contains("utf8");
        let is_japanese = !ascii && locale("LC_MESSAGES").starts_with("ja");
        let language = if is_japanese { Language::Japanese } else { Language::English };
        Self { ascii, colorless: setting("NO_COLOR").is_some(), language }
    }

    pub(super) fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            if self.colorless {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            if let Some(plain) = cell.symbol().chars().next().filter(|_| self.ascii).and_then(seven_bit) {
                cell.set_char(plain);
            }
        }
    }
}

/// The stand-in for one of our drawing characters. Users' letters stay as they are.
fn seven_bit(symbol: char) -> Option<char> {
    Some(match symbol {
        '\u{2800}'..='\u{28ff}' => slope(symbol as u32 as u8),
        '─' | '━' | '╌' | '–' => '-',
        '│' | '┃' | '┊' => '|',
        '╱' => '/',
        '╲' => '\\',
        '\u{2500}'..='\u{257f}' => '+',
        '▁' | '▂' => '_',
        '▃' | '▄' | '▀' => '=',
        '▏' | '▎' | '▍' => ' ',
        '░' | '·' | '…' => '.',
        '▒' => ':',
        '\u{2580}'..='■' => '#',
        '→' | '►' => '>',
        '←' | '◄' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '↺' | '○' | '•' => 'o',
        '●' | '◆' | '★' => '*',
        '◉' => 'O',
        '×' => 'x',
        '✓' => '+',

        '≈' | '↝' => '~',

        '♠' => 's',
        '♥' => 'h',
        '♣' => 'c',
        '♦' => 'd',
        'π' => 'p',
        'λ' => 'L',
        _ => return None,
    })
}

/// The character that best follows a line through these braille dots.
fn slope(dots: u8) -> char {
    let rows = |column: usize| (0..4).filter(move |&row| dots & super::widgets::DOT_BITS[row][column] != 0);
    let middle = |column| rows(column).sum::<usize>() as f64 / rows(column).count() as f64;
    let height = (0..4).filter(|row| rows(0).chain(rows(1)).any(|other| other == *row)).count();
    match middle(1) - middle(0) {
        _ if dots.count_ones() < 2 => '.',
        fall if fall.is_nan() => {
            if height > 2 {
                '|'
            } else {
                ':'
            }
        }
        1.5.. => '\\',
        ..=-1.5 => '/',
        _ if middle(0) + middle(1) > 4.5 => '_',
        _ if middle(0) + middle(1) < 1.5 => '\'',
        _ => '-',
    }
}
