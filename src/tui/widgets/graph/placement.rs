//! Giving each node cells of its own: a box if all can have one, and otherwise a mark.

use std::cell::RefCell;
use std::rc::Rc;

use unicode_width::UnicodeWidthStr;

use super::marks;
use super::sketch::{FEW, Sketch};
use super::spot::Spot;
use crate::network::layout::Point;
use crate::tui::widgets::wrapped;

/// The latest placements. One depends on no walker, so nodes stay put and a step does not pay for it again.
#[derive(Default)]
pub struct Placements(RefCell<Vec<(Sketch, Rc<[Spot]>)>>);

impl Placements {
    /// Enough for four lanes, whose widths differ by at most a column, and another view.
    const KEPT: usize = 4;

    pub(super) fn of(&self, sketch: Sketch) -> Rc<[Spot]> {
        let mut kept = self.0.borrow_mut();
        if let Some((_, spots)) = kept.iter().find(|(known, _)| *known == sketch) {
            return spots.clone();
        }
        let spots: Rc<[Spot]> = boxes(&sketch)
            .unwrap_or_else(|| match zigzag(&sketch) {
                Some(folded) => boxes(&folded).unwrap_or_else(|| marks::place(&folded)),
                None => marks::place(&sketch),
            })
            .into();
        kept.truncate(Self::KEPT - 1);
        kept.insert(0, (sketch, spots.clone()));
        spots
    }
}

/// A name as the lines of a box with room for so many columns.
pub fn lines_of(name: &str, columns: i32) -> Vec<String> {
    wrapped(name, columns.max(2) as u16).iter().map(|line| line.trim_end().to_owned()).collect()
}

/// A few nodes that lie in one row, with every other one moved down, which lengthens their edges.
fn zigzag(sketch: &Sketch) -> Option<Sketch> {
    let nodes = &sketch.nodes;
    if !(3..=FEW).contains(&nodes.len()) || nodes.iter().any(|node| node.point.y != nodes[0].point.y) {
        return None;
    }
    let mut folded = sketch.clone();
    for node in &mut folded.nodes {
        node.point.y = (nodes.iter().filter(|other| other.point.x < node.point.x).count() % 2) as f64;
    }
    Some(folded)
}

/// The largest boxes that leave enough of every edge in sight.
fn boxes(sketch: &Sketch) -> Option<Vec<Spot>> {
    let (count, (columns, rows)) = (sketch.nodes.len(), sketch.canvas);
    if count > FEW || sketch.is_fleeting || rows < if count > 2 { 9 } else { 5 } {
        return None;
    }
    let is_modest =
        |spots: &[Spot]| 4 * spots.iter().map(|spot| spot.width * spot.height).sum::<i32>() <= columns * rows;
    let padded = (1..=4).rev().map(|padding| ideal(sketch, padding, columns / 3));
    let padded = padded.filter(|spots| is_modest(spots) && are_apart(sketch, spots, (16, 5)));
    let plain = [columns / 3, columns / 4 - 1].into_iter().map(|longest| ideal(sketch, 0, longest));
    padded.chain(plain.filter(|spots| are_apart(sketch, spots, (7, 3)))).next()
}

/// Whether no boxes touch, and linked ones are at least so many columns or rows apart.
fn are_apart(sketch: &Sketch, spots: &[Spot], linked: (i32, i32)) -> bool {
    let is_apart = |a: usize, b: usize, (across, down): (i32, i32)| {
        let gaps = spots[a].gaps(spots[b]);
        gaps.0 >= across || gaps.1 >= down || (gaps.0 > across / 2 && gaps.1 >= down / 2)
    };
    let is_inside =
        |spot: &Spot| spot.width <= sketch.canvas.0 && spot.y >= 0 && spot.y + spot.height <= sketch.canvas.1;
    spots.iter().all(is_inside)
        && (0..spots.len()).all(|a| (0..a).all(|b| is_apart(a, b, (2, 2))))
        && sketch.links.iter().all(|&(a, b)| is_apart(a, b, linked))
}

/// A box at each node's point, with `padding` rows above and below a name that wraps past `longest` columns.
fn ideal(sketch: &Sketch, padding: i32, longest: i32) -> Vec<Spot> {
    let (columns, rows) = sketch.canvas;
    let size = |(name, loop_width): (&str, usize)| {
        // A word is never split, since the name would then be hard to find.
        let word = name.split(' ').filter(|word| word.is_ascii()).map(str::len).max().unwrap_or(0);
        let lines = lines_of(name, longest.max(word as i32));
        let text = lines.iter().map(|line| line.width()).max().unwrap_or(0).max(loop_width) as i32;
        ((text + 4).max(6 * padding + 6) + 2 * padding, lines.len().max(1) as i32 + 2 + 2 * padding)
    };
    let sizes: Vec<_> = sketch.nodes.iter().map(|node| size((&node.name, node.loop_width))).collect();
    let margin = |is_below: bool| {
        let has_loop =
            sketch.nodes.iter().any(|node| node.loop_width > 0 && loops_below(node.point) == is_below);
        i32::from(has_loop) * (1 + padding.min(1)) + rows / 24
    };
    let (top, bottom, side) = (margin(false), margin(true), columns / 32);
    let half = |is_right: bool| {
        let is_outermost = |x: f64| if is_right { x > 0.85 } else { x < 0.15 };
        let widths = sketch.nodes.iter().zip(&sizes).filter(|(node, _)| is_outermost(node.point.x));
        f64::from(side) + f64::from(widths.map(|(_, size)| size.0).max().unwrap_or(0)) / 2.0
    };
    let (left, right) = (half(false), half(true));
    let spots = sketch.nodes.iter().zip(&sizes).map(|(node, &(width, height))| {
        let middle = left + node.point.x * (f64::from(columns) - left - right);
        let x = ((middle - f64::from(width) / 2.0).round() as i32).min(columns - width).max(0);
        let y = top + (node.point.y * f64::from((rows - top - bottom - height).max(0))).round() as i32;
        Spot { x, y, width, height, is_flipped: loops_below(node.point) }
    });
    spots.collect()
}

/// A loop points away from the middle of the picture.
fn loops_below(point: Point) -> bool {
    point.y > 0.6
}
