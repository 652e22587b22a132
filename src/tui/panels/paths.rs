//! Paths as lines of names, with the latest on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::chain::{State, Trail, Walk};
use crate::sim::{Lane, Track};
use crate::tui::chain_context::ChainContext;
use crate::tui::theme;
use crate::tui::widgets::{aside, clipped, panel, paragraph, put_line, row, wrapped};

/// So many states can each have a colour.
pub const MOST_LETTERS: usize = 8;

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
        let name = Span::styled(
            clipped(&context.name(state), if age == 0 { room.saturating_sub(4).max(24) } else { 24 }),
            style,
        );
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

/// The paths of the first few of a lane's crowd. Those of a small chain are strips of coloured letters.
pub fn crowd_panel(context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) {
    let trails = &lane.crowd.state().trails[..usize::from(area.height).clamp(3, 7) - 2];
    let letters = (lane.chain().len() <= MOST_LETTERS).then(|| letters(context));
    let inner = panel(&context.words.crowd_fan(trails.len()), area, buffer);
    for (index, trail) in trails.iter().enumerate() {
        let line = letters.as_ref().map_or_else(
            || trail_line(context, lane, trail, None, inner.width),
            |letters| strip(trail, letters, inner.width),
        );
        put_line(&line, row(inner, index), buffer);
    }
    let named = letters
        .iter()
        .flatten()
        .zip(lane.chain().states())
        .filter(|(letter, state)| **letter != context.name(*state));
    let key = named.flat_map(|(letter, state)| {
        [badge(letter, state), Span::from(format!(" {}  ", clipped(&context.name(state), 12)))]
    });
    aside(key.collect::<Line>(), area, buffer);
}

fn badge(letter: &str, state: State) -> Span<'static> {
    Span::styled(letter.to_owned(), theme::category(state.index()).bold().reversed())
}

/// A letter for each of the latest steps that fit.
fn strip(trail: &Trail, letters: &[String], width: u16) -> Line<'static> {
    let pitch = letters.iter().map(|letter| letter.width()).max().unwrap_or(1).max(1);
    let padded = |letter: &String| letter.clone() + &" ".repeat(pitch - letter.width());
    trail
        .iter()
        .take(usize::from(width) / pitch)
        .rev()
        .map(|state| badge(&padded(&letters[state.index()]), state))
        .collect()
}

/// A letter for each of the first states: its initial, or else its number.
pub fn letters(context: &ChainContext) -> Vec<String> {
    let states = || context.chain().states().take(99);
    let initials: Vec<String> =
        states().map(|state| context.name(state).graphemes(true).take(1).collect()).collect();
    let are_distinct =
        initials.iter().enumerate().all(|(index, initial)| !initials[..index].contains(initial));
    if are_distinct { initials } else { states().map(|state| (state.index() + 1).to_string()).collect() }
}

/// The first lane's latest steps, or what a hidden model has emitted at them, and nothing else of the model.
pub fn only_the_walk(context: &ChainContext, area: Rect, buffer: &mut Buffer) {
    let (lane, scenario) = (context.first_lane(), context.screen.simulation.scenario());
    let hidden = scenario.finite().ok().and_then(|finite| finite.hidden.as_ref());
    let seen = |(age, state): (usize, State)| match hidden {
        Some(hidden) => {
            hidden.name(hidden.emitter(scenario.seed)(state, lane.walk.step() - age as u64)).into_owned()
        }
        None => context.name(state),
    };
    let mut names: Vec<_> = lane.trail().iter().enumerate().map(seen).collect();
    names.reverse();
    let inner = panel(&context.words.observed_title(), area, buffer);
    let lines = wrapped(&names.join(" → "), inner.width);
    paragraph(
        &lines[lines.len().saturating_sub(inner.height.into())..].join("\n"),
        theme::lane(0),
        inner,
        buffer,
    );
}
