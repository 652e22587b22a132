//! A frame as plain text or as an SVG picture.

use std::collections::BTreeMap;
use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::widgets::DOT_BITS;
use crate::formats::xml_text;

const WIDTH: usize = 10;
const HEIGHT: usize = 20;

/// What a picture is drawn on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    Dark,
    /// For slides and print.
    Light,
}

impl Paper {
    /// The colours of plain text and of the background.
    fn colors(self) -> ([u8; 3], [u8; 3]) {
        match self {
            Self::Dark => ([0xd4, 0xd6, 0xd8], [0x16, 0x18, 0x1c]),
            Self::Light => ([0x1c, 0x1e, 0x22], [0xff; 3]),
        }
    }
}

/// The cells of each row with their columns, leaving out the second half of each wide character.
fn rows(buffer: &Buffer) -> impl Iterator<Item = impl Iterator<Item = (usize, &Cell)>> {
    buffer.content.chunks(usize::from(buffer.area.width).max(1)).map(|row| {
        let mut next = 0;
        row.iter().enumerate().filter(move |&(column, cell)| {
            let is_shown = column >= next;
            next = if is_shown { column + cell.symbol().width() } else { next };
            is_shown
        })
    })
}

pub fn to_text(buffer: &Buffer) -> String {
    let line = |row: &mut dyn Iterator<Item = (usize, &Cell)>| {
        row.map(|(_, cell)| cell.symbol()).collect::<String>()
    };
    rows(buffer).map(|mut row| line(&mut row).trim_end().to_owned() + "\n").collect()
}

/// Blocks, dots and lines are drawn as shapes, so the picture does not depend on the reader's fonts.
pub fn to_svg(buffer: &Buffer, paper: Paper) -> String {
    let mut layers = Layers::default();
    rows(buffer).enumerate().for_each(|(row, cells)| layers.add_row(row, cells, paper));
    let Layers { backgrounds, shapes, words } = layers;
    let (width, height) =
        (usize::from(buffer.area.width) * WIDTH + 16, usize::from(buffer.area.height) * HEIGHT + 16);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"-8 -8 {width} {height}\" \
         font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"16.6\">\n\
         <rect x=\"-8\" y=\"-8\" width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{}\"/>\n",
        hex(paper.colors().1)
    );
    for (color, path) in backgrounds.iter().chain(&shapes) {
        let _ = writeln!(svg, "<path fill=\"{color}\" d=\"{path}\"/>");
    }
    for ((y, _, color, is_bold), (places, text)) in words {
        let weight = if is_bold { " font-weight=\"bold\"" } else { "" };
        let _ = writeln!(
            svg,
            "<text x=\"{}\" y=\"{}\" fill=\"{color}\"{weight}>{text}</text>",
            places.trim_end(),
            y + 15
        );
    }
    svg + "</svg>\n"
}

/// A picture's parts, from the back to the front.
#[derive(Default)]
struct Layers {
    /// A path for each colour.
    backgrounds: BTreeMap<String, String>,
    shapes: BTreeMap<String, String>,
    /// The places and the letters of each word, by its top, left, colour and boldness.
    words: BTreeMap<(usize, usize, String, bool), (String, String)>,
}

impl Layers {
    fn add_row<'a>(&mut self, row: usize, cells: impl Iterator<Item = (usize, &'a Cell)>, sheet: Paper) {
        let mut word: Option<(usize, &Cell)> = None;
        for (column, cell) in cells {
            let before = word.take().filter(|(_, first)| first.style() == cell.style());
            let (x, y, (ink, paper)) = (column * WIDTH, row * HEIGHT, colors(cell, sheet));
            if paper != hex(sheet.colors().1) {
                *self.backgrounds.entry(paper).or_default() +=
                    &rectangle(x, y, WIDTH * cell.symbol().width(), HEIGHT);
            }
            if let Some(parts) = cell.symbol().chars().next().and_then(shape) {
                let path = self.shapes.entry(ink).or_default();
                parts.iter().for_each(|&[left, top, width, height]| {
                    *path += &rectangle(x + left, y + top, width, height)
                });
            } else if cell.symbol() != " " {
                // Some renderers read only the first of a text's places, so each word is a text of its own.
                let start = before.map_or(x, |(start, _)| start);
                word = cell.symbol().is_ascii().then_some((start, cell));
                let (places, text) =
                    self.words.entry((y, start, ink, cell.modifier.contains(Modifier::BOLD))).or_default();
                cell.symbol().chars().for_each(|_| *places += &format!("{x} "));
                *text += &xml_text(cell.symbol());
            }
        }
    }
}

fn rectangle(x: usize, y: usize, width: usize, height: usize) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

/// A drawing character as rectangles within its cell: left, top, width, height.
fn shape(symbol: char) -> Option<Vec<[usize; 4]>> {
    let [left, right, up, down] = [[0, 10, 5, 1], [4, 10, 6, 1], [4, 0, 1, 11], [4, 10, 1, 10]];
    let code = symbol as usize;
    Some(match symbol {
        '\u{2800}'..='\u{28ff}' => {
            let dots = (0..8)
                .map(|dot| (dot / 2, dot % 2))
                .filter(|&(row, column)| code as u8 & DOT_BITS[row][column] != 0);
            dots.map(|(row, column)| [1 + 5 * column, 1 + 5 * row, 2, 2]).collect()
        }
        '▁'..='█' => {
            vec![[0, HEIGHT - (code - 0x2580) * HEIGHT / 8, WIDTH, (code - 0x2580) * HEIGHT / 8]]
        }
        '▉'..='▏' => vec![[0, 0, (0x2590 - code) * WIDTH / 8, HEIGHT]],
        '▀' => vec![[0, 0, WIDTH, HEIGHT / 2]],
        '░' => (0..8).map(|dot| [dot % 2 * 5 + dot / 2 % 2 * 2, 2 + dot / 2 * 5, 1, 1]).collect(),
        '─' => vec![[0, 10, WIDTH, 1]],
        '━' => vec![[0, 9, WIDTH, 3]],
        '│' => vec![[4, 0, 1, HEIGHT]],
        '┃' => vec![[3, 0, 3, HEIGHT]],
        '┊' => (0..4).map(|dash| [4, 5 * dash, 2, 3]).collect(),
        '╭' => vec![right, down],
        '╮' => vec![left, down],
        '╰' | '└' => vec![right, up],
        '╯' => vec![left, up],
        '┴' => vec![left, right, up],
        '┬' => vec![left, right, down],
        '┼' => vec![left, right, up, down],
        '┤' => vec![left, up, down],
        _ => return None,
    })
}

/// A cell's ink and paper.
fn colors(cell: &Cell, sheet: Paper) -> (String, String) {
    let (mut ink, mut paper) =
        (rgb(cell.fg).unwrap_or(sheet.colors().0), rgb(cell.bg).unwrap_or(sheet.colors().1));
    if cell.modifier.contains(Modifier::REVERSED) {
        (ink, paper) = (paper, ink);
    }
    if cell.modifier.contains(Modifier::DIM) {
        ink = [0, 1, 2].map(|channel| ink[channel].midpoint(paper[channel]));
    }
    (hex(ink), hex(paper))
}

/// xterm's colour cube and its greys, which are all that the theme uses.
fn rgb(color: Color) -> Option<[u8; 3]> {
    match color {
        Color::Indexed(index @ 232..) => Some([8 + 10 * (index - 232); 3]),
        Color::Indexed(index @ 16..) => {
            Some([36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]))
        }
        _ => None,
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
