//! States of two variables as a heat map, with the walker and its trail. The first variable runs across
//! and the second up. A cell holds two pixels, one over the other, so that pixels are about square.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::overview::Overview;
use super::shares::{Shares, act_on_shares};
use crate::chain::{Chain, Lattice, State};
use crate::network::layout::Point;
use crate::problem::printable;
use crate::sim::{Jobs, Lane};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{Dots, Ruler, put};
use crate::words::{Language, numbers};

/// A larger grid is shown around the walker, so that a frame reads a bounded number of states.
const MOST_PER_PIXEL: usize = 2;
/// A smaller share of the hottest pixel's value is left blank.
const COLDEST: f64 = 0.002;

#[derive(Default)]
pub struct GridPicture(Overview);

pub struct Map<'a> {
    lattice: &'a Lattice,
    /// In columns, and in pixels.
    rulers: [Ruler; 2],
    /// The pixels alone. The names are to the left and below.
    field: Rect,
}

impl<'a> Map<'a> {
    pub fn new(lattice: &'a Lattice, walker: State, zoom: f64, area: Rect) -> Self {
        let (axes, here) = ([0, 1].map(|axis| lattice.variables()[axis].1), lattice.places(walker));
        let margin = [0, 1, axes[1].count() - 1]
            .map(|place| axes[1].name(place).width() + 1)
            .into_iter()
            .max()
            .unwrap_or(0);
        let room =
            [usize::from(area.width).saturating_sub(margin), 2 * usize::from(area.height).saturating_sub(1)];
        let [mut across, mut up] = [0, 1].map(|axis| {
            Ruler::new(axes[axis].count() as usize, here[axis] as usize, room[axis], MOST_PER_PIXEL, zoom)
        });
        // Squares stay near square, and take whole rows if they can.
        up.pitch = up.pitch.min(2 * across.pitch).min(10);
        up.pitch -= up.pitch % 2 * usize::from(up.pitch > 1);
        across.pitch = across.pitch.min(2 * up.pitch).min(up.pitch + 4);
        let (width, height) = (across.length(), up.length().div_ceil(2));
        let (left, top) =
            (margin + room[0].saturating_sub(width) / 2, (room[1] / 2).saturating_sub(height) / 2);
        let field = Rect::new(area.x + left as u16, area.y + top as u16, width as u16, height as u16);
        Self { lattice, rulers: [across, up], field: field.intersection(area) }
    }

    /// Colours each pixel by a value, and names the axes. Gives the highest value.
    pub fn draw(
        &self,
        value: impl Fn(State) -> f64,
        color: fn(f64) -> Color,
        area: Rect,
        buffer: &mut Buffer,
    ) -> f64 {
        let means = self.means(value);
        let hottest = means.iter().flatten().flatten().copied().fold(0.0, f64::max);
        self.draw_heat(&means, hottest, color, buffer);
        self.draw_names(area, buffer);
        hottest
    }

    pub fn mark(&self, state: State, sign: &str, style: Style, buffer: &mut Buffer) {
        self.cell(state).into_iter().for_each(|cell| put(sign, style.not_dim(), cell, self.field, buffer));
    }

    /// The mean of each bin, column by column. `None` where a bin has no state.
    fn means(&self, value: impl Fn(State) -> f64) -> Vec<Vec<Option<f64>>> {
        let ([across, up], height) = (&self.rulers, self.lattice.variables()[1].1.count());
        let mean = |columns: std::ops::Range<usize>, rows: std::ops::Range<usize>| {
            let cells = columns.flat_map(|x| rows.clone().map(move |y| x as u64 * height + y as u64));
            let values = cells.filter_map(|cell| self.lattice.state(cell)).map(|state| (value(state), 1.0));
            values.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).map(|(sum, count)| sum / count)
        };
        across.bins().map(|columns| up.bins().map(|rows| mean(columns.clone(), rows)).collect()).collect()
    }

    /// The cell of the field at the middle of a place's bin, along one axis.
    fn middle(&self, axis: usize, place: usize) -> Option<usize> {
        let middle = self.rulers[axis].cell(place)? + self.rulers[axis].pitch / 2;
        if axis == 0 { Some(middle) } else { usize::from(self.field.height).checked_sub(1 + middle / 2) }
    }

    fn cell(&self, state: State) -> Option<(usize, usize)> {
        let places = self.lattice.places(state);
        self.middle(0, places[0] as usize).zip(self.middle(1, places[1] as usize))
    }

    fn draw_heat(
        &self,
        means: &[Vec<Option<f64>>],
        hottest: f64,
        color: fn(f64) -> Color,
        buffer: &mut Buffer,
    ) {
        let [across, up] = [0, 1].map(|axis| self.rulers[axis].pitch);
        for position in self.field.positions() {
            let (x, lower) = (
                usize::from(position.x - self.field.x),
                2 * usize::from(self.field.bottom() - 1 - position.y),
            );
            let pixels = [lower + 1, lower].map(|y| *means.get(x / across)?.get(y / up)?);
            let colors = pixels.map(|mean| {
                mean.filter(|&mean| mean > COLDEST * hottest).map(|mean| color((mean / hottest).sqrt()))
            });
            let has_dot = x % across == across / 2 && (up == 1 || lower % up / 2 == up / 4);
            let (symbol, style) = match colors {
                [Some(upper), lower] => ('▀', Style::new().fg(upper).bg(lower.unwrap_or(Color::Reset))),
                [None, Some(lower)] => ('▄', Style::new().fg(lower)),
                [None, None] if has_dot && pixels != [None; 2] => ('·', theme::FAINT),
                [None, None] => continue,
            };
            buffer[position].set_char(symbol).set_style(style);
        }
    }

    fn draw_names(&self, area: Rect, buffer: &mut Buffer) {
        let (left, top) = (
            usize::from(self.field.x.saturating_sub(area.x)),
            usize::from(self.field.y.saturating_sub(area.y)),
        );
        for (index, (ruler, (_, axis))) in self.rulers.iter().zip(self.lattice.variables()).enumerate() {
            let name = |place: usize| axis.name(place as u64);
            let widest = [ruler.places.start, ruler.places.start + 1, ruler.places.end - 1]
                .map(|place| name(place).width());
            let gap = if index == 0 {
                widest.into_iter().max().unwrap_or(0) + 2
            } else if ruler.pitch > 1 {
                2
            } else {
                4
            };
            for (name, middle) in ruler
                .ticks((gap, 1 + index), |place| axis.value(place as u64))
                .filter_map(|place| Some((name(place), self.middle(index, place)?)))
            {
                let at = match index {
                    0 => (
                        (left + middle)
                            .saturating_sub(name.width() / 2)
                            .min(usize::from(area.width).saturating_sub(name.width())),
                        top + usize::from(self.field.height),
                    ),
                    _ => (left.saturating_sub(name.width() + 1), top + middle),
                };
                put(&name, theme::MUTED, at, area, buffer);
            }
        }
    }

    /// The trail is in the terminal's own colour, since the lanes' colours are among those of the heat.
    fn draw_walker(&self, lane: &Lane, picked: Option<State>, buffer: &mut Buffer) {
        let cells: Vec<_> =
            lane.trail().iter().take(theme::TRAIL_LENGTH).map_while(|state| self.cell(state)).collect();
        let (mut dots, dot) = (Dots::new(self.field), |(x, y): (usize, usize)| {
            Point::new(2.0 * x as f64 + 0.5, 4.0 * y as f64 + 1.5)
        });
        cells.windows(2).for_each(|step| dots.line(dot(step[0]), dot(step[1]), theme::STRONG));
        dots.render(buffer);
        cells.iter().for_each(|&cell| put("•", theme::STRONG, cell, self.field, buffer));
        let walker = if self.rulers[0].pitch >= 3 { " @ " } else { "@" };
        let signs = [
            (cells.first().copied(), walker, theme::STRONG),
            (picked.and_then(|state| self.cell(state)), "◆", theme::ACCENT),
        ];
        for (cell, sign, style) in signs {
            let at = cell.map(|(x, y)| (x.saturating_sub(sign.width() / 2), y));
            at.into_iter()
                .for_each(|at| put(sign, Style::reset().patch(style.reversed()), at, self.field, buffer));
        }
    }
}

impl Picture for GridPicture {
    fn guide(&self, words: Language) -> String {
        words.guide_of_grid()
    }

    fn title(&self, context: &ChainContext) -> String {
        Shares::Exact.as_chosen(&context.screen.controls).title(context)
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        self.0.refresh(context, jobs);
    }

    fn act(&self, action: Action, _: State, screen: &mut ScreenState) -> bool {
        act_on_shares(Shares::Exact, action, &mut screen.controls)
    }

    fn draw(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> String {
        let (controls, Some(lattice)) = (&context.screen.controls, lane.chain().names().lattice()) else {
            return String::new();
        };
        let (map, shares) = (
            Map::new(lattice, lane.trail().here(), controls.camera.zoom(), area),
            Shares::Exact.as_chosen(controls),
        );
        let hottest = map.draw(shares.values(context, lane), theme::heat, area, buffer);
        map.draw_walker(lane, context.picked_state(lane), buffer);
        let [across, up] = [0, 1].map(|axis| printable(&lattice.variables()[axis].0));
        let (words, hottest) = (
            context.words,
            (hottest > 0.0 && !context.masks_visits(lane)).then(|| numbers::tidy(hottest, 2)),
        );
        let is_part = map
            .rulers
            .iter()
            .zip(lattice.variables())
            .any(|(ruler, (_, axis))| (ruler.places.len() as u64) < axis.count());
        let key = hottest.map(|share| match map.rulers.iter().any(Ruler::is_merged) {
            true => words.merged_heat_scale(&share),
            false => words.heat_scale(&share),
        });
        [is_part.then(|| words.part_of_grid()), Some(format!("→ {across}  ↑ {up}")), key]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("  ")
    }

    fn hints(&self, _: &Chain) -> Vec<Hint> {
        vec![hints::SHARES, hints::ZOOM]
    }

    fn draw_side(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        self.0.draw_visits(context, area, buffer)
    }

    fn fills_lane(&self) -> bool {
        true
    }
}
