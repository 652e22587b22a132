//! Paths as lines of names, with the latest on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::chain::{Trail, Walk};
use crate::sim::{Lane, Track};
use crate::tui::chain_context::ChainContext;
use crate::tui::theme;
use crate::tui::widgets::{clipped, panel, put_line, row};

/// As much of a trail as fits. With its `walk`, steered steps show as `►` and jumps as `↝`.
fn trail_line(
    context: &ChainContext,
    lane: &Lane,
    trail: &Trail,
    walk: Option<&Track<Walk>>,
    width: u16,
) -> Line<'static> {
    let (mut spans, mut room) = (Vec::new(), usize::from(width).saturating_sub(1));
    for (age, state) in trail.iter().enumerate() {
        let style = match age {
            0 => theme::lane(lane.index).bold(),
            _ if age < theme::TRAIL_LENGTH => theme::trail(lane.index, age),
            _ => theme::MUTED,
        };
        let name = Span::styled(clipped(&context.name(state), 24), style);
        let Some(left) = room.checked_sub(name.width() + 3) else {
            spans.push(Span::styled("…", theme::MUTED));
            break;
        };
        room = left;
        spans.push(name);
        let Some(before) = trail.before(age + 1) else { break };
        let step = walk.map(|walk| (walk.process(), walk.step() - age as u64));
        spans.push(match step {
            Some((walk, step)) if walk.steer_at(step).is_some() => {
                Span::styled(if context.display.ascii { " ! " } else { " ► " }, theme::ACCENT.bold())
            }
            Some((walk, step)) if walk.chain().jumps(before, walk.draw(step)) => {
                Span::styled(" ↝ ", theme::category(2).bold())
            }
            _ => Span::styled(" → ", theme::MUTED),
        });
    }
    spans.into_iter().rev().collect()
}

/// The first lane's path, on the third row of `area` or on its last.
pub fn draw_trail(context: &ChainContext, area: Rect, buffer: &mut Buffer) {
    let lane = context.first_lane();
    let line = trail_line(context, lane, lane.trail(), Some(&lane.walk), area.width);
    put_line(&line, row(area, usize::from(area.height).saturating_sub(1).max(2)), buffer);
}

/// The paths of the first few of a lane's crowd.
pub fn crowd_panel(context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) {
    let trails = &lane.crowd.state().trails[..usize::from(area.height).clamp(3, 7) - 2];
    let area = panel(&context.words.crowd_fan(trails.len()), area, buffer);
    let pitch = ((usize::from(area.height) + 1) / trails.len()).clamp(1, 2);
    for (index, trail) in trails.iter().enumerate() {
        put_line(&trail_line(context, lane, trail, None, area.width), row(area, index * pitch), buffer);
    }
}
