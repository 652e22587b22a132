//! The README's recording: real frames, as one SVG that plays them in turn.

use std::fmt::Write;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use walklab::tui::to_svg;

use crate::documents::{keep_current, read};
use crate::fixtures::preset;
use crate::screens::open;

const SIZE: (u16, u16) = (100, 26);
const ROW_HEIGHT: usize = 20;

/// A picture's opening lines, which set its size and its paper, and what is drawn on that.
fn parts(frame: &Buffer) -> (String, String) {
    let svg = to_svg(frame, Default::default());
    let lines: Vec<_> = svg.lines().collect();
    (lines[..2].concat(), lines[2..lines.len() - 1].concat())
}

/// Each distinct row is stored once, since most of a frame is as it was before.
fn animation(frames: &[(f64, Buffer)]) -> String {
    let total: f64 = frames.iter().map(|frame| frame.0).sum();
    let (mut rows, mut groups, mut start) = (Vec::new(), String::new(), 0.0);
    for (seconds, frame) in frames {
        // A viewer that does not animate shows the first frame.
        let display = if start == 0.0 { "inline" } else { "none" };
        let times = format!("0;{:.4};{:.4}", start / total, (start + seconds) / total);
        write!(groups, "<g display=\"{display}\"><animate attributeName=\"display\" calcMode=\"discrete\" ")
            .unwrap();
        write!(groups, "values=\"none;inline;none\" keyTimes=\"{times}\" dur=\"{total:.1}s\" repeatCount=\"indefinite\"/>").unwrap();
        for (y, cells) in frame.content.chunks(SIZE.0.into()).enumerate() {
            let (_, row) = parts(&Buffer { area: Rect::new(0, 0, SIZE.0, 1), content: cells.to_vec() });
            let place = rows.iter().position(|known| *known == row).unwrap_or(rows.len());
            rows.extend((place == rows.len()).then_some(row));
            write!(groups, "<use href=\"#r{place}\" y=\"{}\"/>", y * ROW_HEIGHT).unwrap();
        }
        groups += "</g>\n";
        start += seconds;
    }
    let rows: String =
        rows.iter().enumerate().map(|(place, row)| format!("<g id=\"r{place}\">{row}</g>\n")).collect();
    format!("{}\n<defs>\n{rows}</defs>\n{groups}</svg>\n", parts(&frames[0].1).0)
}

#[test]
fn the_documents_recording_is_current() {
    let (script, mut app) = (read("screenshots/recording.txt"), open(preset("animals")));
    let frame = |line: &str| {
        let (seconds, keys) = line.split_once(' ').unwrap_or((line, ""));
        app.press(keys);
        (seconds.parse().unwrap(), app.snapshot(SIZE.0, SIZE.1))
    };
    let frames: Vec<_> =
        script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(frame).collect();
    keep_current("screenshots/recording.svg", &animation(&frames));
}
