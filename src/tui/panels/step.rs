//! The draw behind a step, on the segments of its row.
//!
//! ```text
//!                           ▼ u = 0.583
//! ┃░░ Dog 1/4 ░░┃░░ Wolf 1/4 ░┃██ Lion 1/4 █┃░ Tiger 1/4 ░┃
//! … Tiger → Cat → Dog → Cat → Lion
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::paths;
use crate::chain::{Chain, Move, Segment, State};
use crate::tui::chain_context::ChainContext;
use crate::tui::context::DrawContext;
use crate::tui::keys::{self, Action, Direction};
use crate::tui::theme;
use crate::tui::widgets::{clipped, panel, paragraph, put};
use crate::words::numbers;

/// The chance of a step from `from`. Equal edges show as the fraction that a student would work out.
pub fn chance_label(chain: &Chain, from: State, chance: f64) -> String {
    match chain.links().degree(from) {
        degree @ 2.. if !chain.links().is_weighted() && chain.jump().is_none() => format!("1/{degree}"),
        _ => numbers::chance(chance),
    }
}

/// The first lane's last step, or the step being steered, or at step 0 a welcome.
pub fn panel_of_step(context: &ChainContext, area: Rect, buffer: &mut Buffer) {
    let (lane, words) = (context.first_lane(), context.words);
    let (walk, step, here) = (lane.walk.process(), lane.walk.step(), lane.trail().here());
    if context.screen.simulation.scenario().finite().is_ok_and(|finite| finite.follows_edges())
        && lane.chain().is_absorbing(here)
    {
        return stuck(context, area, buffer);
    }
    let (title, strip) = match (context.screen.picked(), lane.trail().before(1)) {
        (Some(segment), _) => {
            let title = words.next_step(&context.name(here), &move_name(context, segment.to));
            let draw = segment.draws.start.midpoint(segment.draws.end);
            let note = format!(
                "{}: {}",
                move_name(context, segment.to),
                chance_label(lane.chain(), here, segment.probability)
            );
            (title, Strip { from: here, taken: segment.to, draw, note, style: theme::ACCENT })
        }
        (None, Some(from)) => {
            let draw = walk.draw(step);
            let taken = if lane.chain().jumps(from, draw) { Move::Jump } else { Move::To(here) };
            let how = walk
                .steer_at(step)
                .map(|steer| format!(" ({})", if steer.typed { words.typed() } else { words.steered() }));
            // Rounding down keeps the number inside the segment that it picked.
            let note = format!("u = {:.3}{}", (draw.value() * 1e3).floor() / 1e3, how.unwrap_or_default());
            (
                words.last_step(&context.name(from), &context.name(here)),
                Strip { from, taken, draw: draw.value(), note, style: theme::lane(0) },
            )
        }
        (None, None) => return welcome(context, area, buffer),
    };
    let inner = panel(&title, area, buffer);
    let thickness = usize::from(inner.height).saturating_sub(3).clamp(1, 3);
    strip.render(context, thickness, inner, buffer);
    paths::draw_trail(context, inner, buffer);
}

/// Why the walker no longer moves, and the key that would free it.
fn stuck(context: &ChainContext, area: Rect, buffer: &mut Buffer) {
    let (lane, words) = (context.first_lane(), context.words);
    let inner = panel(&words.stuck_title(), area, buffer);
    let key = keys::label(&[Action::Dial(Direction::Less)], context.display.ascii);
    // With a parameter on the dial, the key would turn that.
    let offer = context.screen.dial().is_none().then(|| words.offer_damping(&key));
    let sentences: Vec<_> =
        [words.no_way_out(&context.name(lane.trail().here()))].into_iter().chain(offer).collect();
    paragraph(&words.sentences(&sentences), theme::ACCENT, inner, buffer);
    paths::draw_trail(context, inner, buffer);
}

/// What the scenario is about, and how to begin.
pub fn welcome(context: &DrawContext, area: Rect, buffer: &mut Buffer) {
    let inner = panel(&context.words.welcome(), area, buffer);
    let above = Rect { height: inner.height.saturating_sub(1), ..inner };
    // What an author says about a model may well answer a question on it.
    let about =
        if context.hidden { "" } else { context.words.pick(&context.screen.simulation.scenario().about) };
    let rest = paragraph(about, theme::PLAIN, above, buffer);
    let invitation =
        if context.is_guided { context.words.lab_invitation() } else { context.words.invitation() };
    let invitation = invitation.replace('→', &keys::shown("Right", context.display.ascii));
    put(
        &invitation,
        theme::ACCENT,
        (0, usize::from(above.height - rest.height + rest.height.min(1))),
        inner,
        buffer,
    );
}

fn move_name(context: &ChainContext, to: Move) -> String {
    match to {
        Move::To(state) => context.name(state),
        Move::Jump => context.words.jump(),
    }
}

struct Strip {
    from: State,
    taken: Move,
    draw: f64,
    note: String,
    style: Style,
}

impl Strip {
    /// The segments that are wide enough to see, and the one that was taken. A hub with more equal links
    /// than there are columns shows only the one taken, so its long row is never scanned.
    fn visible(&self, chain: &Chain, width: usize) -> Vec<Segment> {
        match (self.taken, chain.links().degree(self.from)) {
            (Move::To(to), degree)
                if degree > width && !chain.links().is_weighted() && chain.jump().is_none() =>
            {
                vec![Segment {
                    to: self.taken,
                    probability: chain.move_probability(self.from, to),
                    draws: self.draw..self.draw,
                }]
            }
            _ => chain
                .segments(self.from)
                .filter(|segment| segment.to == self.taken || segment.probability * width as f64 > 1.0)
                .collect(),
        }
    }

    fn render(&self, context: &ChainContext, thickness: usize, area: Rect, buffer: &mut Buffer) {
        let Some(width @ 2..) = usize::from(area.width).checked_sub(1) else { return };
        let column = |draw: f64| ((draw * width as f64).round() as usize).min(width);
        let mut pointer = column(self.draw);
        for y in 1..=thickness {
            put(&format!("┃{}┃", "░".repeat(width - 1)), theme::MUTED, (0, y), area, buffer);
        }
        let mut taken = None;
        for segment in self.visible(context.chain(), width) {
            let (left, right) = (column(segment.draws.start), column(segment.draws.end));
            if segment.to == self.taken {
                taken = Some((segment, left, right));
            } else if right > left + 1 {
                self.segment(context, &segment, (left, right), thickness, area, buffer);
            }
        }
        if let Some((segment, left, right)) = taken {
            // The step that was taken always gets a cell, however unlikely it was.
            let left = left.min(width - 2);
            let right = right.max(left + 2);
            self.segment(context, &segment, (left, right), thickness, area, buffer);
            pointer = pointer.clamp(left + 1, right - 1);
        }
        match pointer + self.note.width() + 2 <= width {
            true => put(&format!("▼ {}", self.note), self.style.bold(), (pointer, 0), area, buffer),
            false => put(
                &format!("{} ▼", self.note),
                self.style.bold(),
                (pointer.saturating_sub(self.note.width() + 1), 0),
                area,
                buffer,
            ),
        }
    }

    fn segment(
        &self,
        context: &ChainContext,
        segment: &Segment,
        (left, right): (usize, usize),
        thickness: usize,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (room, is_taken) = (right - left - 1, segment.to == self.taken);
        let (fill, fill_style, text_style) = match is_taken {
            true => ("█", self.style, self.style.reversed().bold()),
            false => ("░", theme::MUTED, theme::PLAIN),
        };
        for y in 1..=thickness {
            put(
                &format!("┃{}┃", " ".repeat(room)),
                Style::reset().patch(theme::MUTED),
                (left, y),
                area,
                buffer,
            );
            put(&fill.repeat(room), fill_style, (left + 1, y), area, buffer);
        }
        let (name, chance) =
            (move_name(context, segment.to), chance_label(context.chain(), self.from, segment.probability));
        let labels = [format!(" {name}: {chance} "), format!("{name}: {chance}"), name.clone()];
        let label = labels
            .into_iter()
            .find(|label| label.width() <= room)
            .unwrap_or_else(|| if room < 4 { String::new() } else { clipped(&name, room) });
        put(&label, text_style, (left + 1 + (room - label.width()) / 2, thickness.div_ceil(2)), area, buffer);
    }
}
