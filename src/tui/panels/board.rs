//! A game board with the token, the die, and the distribution of the game's length.

use std::ops::Range;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::arrivals::Arrivals;
use super::{Picture, paths};
use crate::chain::{State, Stops};
use crate::models::board::Board;
use crate::network::layout::Point;
use crate::sim::{Crowd, Jobs, Lane};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::theme;
use crate::tui::widgets::{Dots, panel, put, row, window};
use crate::words::Language;

pub struct BoardPicture {
    board: Arc<Board>,
    length: Arrivals,
}

/// Squares in rows that snake upwards from the lower left. A tall board scrolls with the token.
struct Grid {
    across: usize,
    rows: Range<usize>,
    cell: (usize, usize),
    area: Rect,
}

impl Grid {
    fn new(squares: usize, token: usize, area: Rect) -> Self {
        let (width, height) = (usize::from(area.width), usize::from(area.height).saturating_sub(1).max(1));
        let narrowest = if squares <= 100 { 3 } else { squares.ilog10() as usize + 3 };
        let across = ((squares as f64).sqrt().ceil() as usize).min(width / narrowest).max(1);
        let rows = window(token.saturating_sub(1) / across, height, squares.div_ceil(across));
        let cell = ((width / across).min(14), (height / rows.len()).min(5));
        let (left, top) = ((width - across * cell.0) as u16 / 2, (height - rows.len() * cell.1) as u16 / 2);
        Self {
            across,
            rows,
            cell,
            area: Rect::new(area.x + left, area.y + top, area.width - left, area.height - top),
        }
    }

    fn squares(&self) -> Range<usize> {
        self.rows.start * self.across + 1..self.rows.end * self.across + 1
    }

    /// The upper left cell of a square, which may be out of sight.
    fn corner(&self, square: usize) -> Point {
        let (row, along) = (square.saturating_sub(1) / self.across, square.saturating_sub(1) % self.across);
        let column = if row % 2 == 0 { along } else { self.across - 1 - along };
        Point::new(
            (column * self.cell.0) as f64,
            (self.rows.end as f64 - 1.0 - row as f64) * self.cell.1 as f64,
        )
    }

    fn spot(&self, square: usize) -> Rect {
        let corner = self.corner(square);
        Rect::new(
            self.area.x + corner.x as u16,
            self.area.y + corner.y as u16,
            self.cell.0 as u16,
            self.cell.1 as u16,
        )
        .intersection(self.area)
    }
}

impl BoardPicture {
    pub fn new(board: &Arc<Board>) -> Self {
        Self { board: board.clone(), length: Arrivals::new(Stops::at(&[State::new(board.squares)]).into()) }
    }

    /// The jumps that the next roll may take.
    fn jumps_in_play(&self, token: usize) -> Vec<(usize, usize)> {
        let ahead = self.board.jumps.range(token + 1..=token.saturating_add(self.board.die));
        ahead.map(|(&from, &to)| (from, to)).collect()
    }

    /// A line for each jump. Those in play are drawn last, and thick.
    fn draw_jumps(&self, grid: &Grid, in_play: &[(usize, usize)], buffer: &mut Buffer) {
        let mut dots = Dots::new(
            Rect { height: (grid.rows.len() * grid.cell.1) as u16, ..grid.area }.intersection(grid.area),
        );
        let middle = |square| {
            (grid.corner(square)
                + Point::new(grid.cell.0 as f64, (2 * ((grid.cell.1 - 1) / 2) + 1) as f64) / 2.0)
                .component_mul(&Point::new(2.0, 4.0))
        };
        for (&from, &to) in self.board.jumps.range(grid.squares()) {
            dots.line(middle(from), middle(to), jump_style(from, to));
        }
        for (&(from, to), aside) in
            in_play.iter().flat_map(|jump| [Point::x(), Point::y()].map(|aside| (jump, aside)))
        {
            dots.line(middle(from) - aside, middle(to) - aside, jump_style(from, to).bold());
        }
        dots.render(buffer);
    }

    /// `filled` is the colour of the whole square, if it has one. A jump says where it leads, even where
    /// that leaves no room for its own number. Both ends of a jump that is in play are underlined.
    fn draw_square(
        &self,
        square: usize,
        [has_token, is_in_play]: [bool; 2],
        filled: Option<Style>,
        spot: Rect,
        buffer: &mut Buffer,
    ) {
        let jump = self.board.jumps.get(&square);
        let style = filled.or(jump.map(|&to| jump_style(square, to).bold())).unwrap_or(theme::MUTED);
        // Only the hundredth square has more digits than the narrowest cell has room for.
        let label = |square: usize| {
            if square >= 100 && spot.width <= 3 { "★".to_owned() } else { square.to_string() }
        };
        let text = match (has_token, jump) {
            (true, _) => format!("@{}", label(square)),
            (_, Some(&to)) => {
                let way = format!("{}{}", if to > square { "↑" } else { "↓" }, label(to));
                Some(format!("{square}{way}"))
                    .filter(|whole| whole.width() <= spot.width.into() && spot.width > 5)
                    .unwrap_or(way)
            }
            _ => label(square),
        };
        let (indent, middle) = (
            usize::from(spot.width).saturating_sub(text.width()) / 2,
            usize::from(spot.height).saturating_sub(1) / 2,
        );
        // In a tall square the heat lies behind the number alone, so that the lines stay in sight.
        let behind =
            if spot.height > 1 && !has_token { row(spot, middle).inner(Margin::new(1, 0)) } else { spot };
        if let Some(style) = filled {
            Clear.render(behind, buffer);
            buffer.set_style(behind, style);
        }
        put(
            &text,
            if is_in_play { style.bold().underlined() } else { style },
            (indent, middle),
            spot,
            buffer,
        );
    }

    fn story(&self, context: &ChainContext, from: usize, roll: Option<usize>) -> String {
        let words = context.words;
        let Some(roll) = roll else { return words.game_over() };
        let Some(landing) = self.board.landing(from, roll) else { return words.overshot(roll, from) };
        let jump = self
            .board
            .jumps
            .get(&landing)
            .map(|&to| if to > landing { words.ladder(to) } else { words.chute(to) });
        words.sentences(&[words.rolled(roll, from, landing)].into_iter().chain(jump).collect::<Vec<_>>())
    }
}

impl Picture for BoardPicture {
    fn guide(&self, words: Language) -> String {
        words.guide_of_board()
    }

    fn title(&self, context: &ChainContext) -> String {
        context.words.board()
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        self.length.refresh(context, jobs);
    }

    fn draw(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> String {
        let (token, crowd) =
            (lane.trail().here().index(), context.screen.controls.crowd.then(|| lane.crowd.state().counts()));
        let chance = |square: usize| match &crowd {
            Some(counts) => *counts.get(&State::new(square)).unwrap_or(&0) as f64 / Crowd::SIZE as f64,
            None => context.chance(lane, State::new(square)).unwrap_or_default(),
        };
        let grid = Grid::new(self.board.squares, token, area);
        let squares = grid.squares().take_while(|&square| square <= self.board.squares);
        // The last square soon holds most of the mass, and would leave all others cold.
        let hottest =
            squares.clone().filter(|&square| square < self.board.squares).map(chance).fold(1e-4, f64::max);
        let in_play = self.jumps_in_play(token);
        if grid.cell.1 > 1 {
            self.draw_jumps(&grid, &in_play, buffer);
        }
        for square in squares {
            let heat = chance(square) / hottest;
            let filled = match square == token {
                true => Some(theme::STRONG.reversed()),
                false => {
                    (heat > 0.02 && !self.board.jumps.contains_key(&square)).then(|| theme::heat_cell(heat))
                }
            };
            let is_in_play = in_play.iter().any(|&(from, to)| [from, to].contains(&square));
            self.draw_square(square, [square == token, is_in_play], filled, grid.spot(square), buffer);
        }
        let (sign, style) = if token == 0 { ("@", theme::STRONG.reversed()) } else { (" ", theme::MUTED) };
        if grid.rows.start == 0 {
            put(
                &format!("{sign}0 {}", context.words.board_start()),
                style,
                (0, grid.rows.len() * grid.cell.1),
                grid.area,
                buffer,
            );
        }
        let heat = match crowd {
            Some(_) => context.words.crowd_heat_remark(),
            None if context.masks_distribution(lane) => return context.words.jumps_key(),
            None => context.words.heat_remark(),
        };
        format!("{}  {heat}", context.words.jumps_key())
    }

    fn fills_lane(&self) -> bool {
        true
    }

    fn draw_side(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        if context.screen.controls.crowd {
            return false;
        }
        self.length.draw(&context.words.game_length(), context, area, buffer);
        true
    }

    fn draw_step(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        let (lane, inner) = (context.first_lane(), panel(&context.words.turn_title(), area, buffer));
        let Some(from) = lane.trail().before(1) else { return false };
        let roll = self.board.roll(from, lane.trail().here(), context.detail());
        let [die, rest] =
            inner.layout(&Layout::horizontal([Constraint::Length(7), Constraint::Fill(1)]).spacing(2));
        for (y, line) in roll.iter().flat_map(|&roll| die_face(roll, self.board.die)).enumerate() {
            put(&format!("{line:^7}"), theme::walker(0), (0, y), die, buffer);
        }
        put(&self.story(context, from.index(), roll), theme::STRONG, (0, 0), rest, buffer);
        paths::draw_trail(context, Rect { height: rest.height.min(3), ..rest }, buffer);
        true
    }
}

fn jump_style(from: usize, to: usize) -> Style {
    if to > from { theme::GOOD } else { theme::BAD }
}

/// Pips for an ordinary die, and the number for a larger one.
fn die_face(roll: usize, faces: usize) -> [String; 3] {
    if faces > 6 {
        return [String::new(), roll.to_string(), String::new()];
    }
    let pip = |is_there: bool| if is_there { "●" } else { " " };
    [[roll > 1, false, roll > 3], [roll == 6, roll % 2 == 1, roll == 6], [roll > 3, false, roll > 1]]
        .map(|pips| pips.map(pip).join(" "))
}
