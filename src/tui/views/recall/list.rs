//! A list of items, the model's or a person's, with response times and switches of category.
//!
//! ```text
//!   tiger   ██        8
//! ► horse   ███████  31  farm
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::chain::Names;
use crate::models::memory::{Category, ClusterRule, Memory, Report, cluster_sizes};
use crate::problem::printable;
use crate::tui::context::DrawContext;
use crate::tui::theme;
use crate::tui::widgets::{clipped, panel_with, put};
use crate::words::numbers;

pub struct Entry<'a> {
    pub name: String,
    pub categories: &'a [Category],
    pub response_time: Option<f64>,
}

pub fn of_reports<'a>(reports: &[Report], memory: &'a Memory, names: &Names) -> Vec<Entry<'a>> {
    let entry = |report: &Report| Entry {
        name: printable(&names.name(report.state)).into_owned(),
        categories: memory.categories_of(report.state),
        response_time: report.response_time.map(|time| time as f64),
    };
    reports.iter().map(entry).collect()
}

/// The colour of an item's first category.
pub fn color(categories: &[Category]) -> Style {
    categories.first().map_or(theme::MUTED, |category| theme::category(category.index()))
}

pub fn category_name(memory: &Memory, category: Category) -> String {
    printable(&memory.categories.names().name(category)).into_owned()
}

/// The last entries that fit, in a panel.
pub fn draw(
    title: &str,
    entries: &[Entry],
    memory: &Memory,
    context: &DrawContext,
    area: Rect,
    buffer: &mut Buffer,
) {
    let sizes = cluster_sizes(entries.iter().map(|entry| entry.categories), ClusterRule::Fluid);
    let mean_size = sizes.iter().sum::<usize>() as f64 / sizes.len().max(1) as f64;
    let remark = context.words.switches(sizes.len().saturating_sub(1), mean_size);
    let inner = panel_with(title, remark, area, buffer);
    let (width, first) = (usize::from(inner.width), entries.len().saturating_sub(inner.height.into()));
    let longest = entries[first..].iter().filter_map(|entry| entry.response_time).fold(1.0, f64::max);
    let (names, labels) = ((width / 3).min(14), (width / 4).min(12));
    let length = width.saturating_sub(names + labels + 9);
    let mut places = sizes.iter().flat_map(|&size| 0..size);
    for (index, entry) in entries.iter().enumerate() {
        let opens_cluster = !entry.categories.is_empty() && places.next() == Some(0);
        let Some(y) = index.checked_sub(first) else { continue };
        let style = color(entry.categories);
        put(if opens_cluster && index > 0 { "►" } else { "" }, theme::STRONG, (0, y), inner, buffer);
        put(&clipped(&entry.name, names), style.bold(), (2, y), inner, buffer);
        if let Some(time) = entry.response_time {
            put(
                &"■".repeat((time / longest * length as f64).ceil() as usize),
                style,
                (names + 3, y),
                inner,
                buffer,
            );
            let text = numbers::brief(time);
            put(&text, theme::PLAIN, ((names + length + 8).saturating_sub(text.width()), y), inner, buffer);
        }
        let label =
            entry.categories.first().map_or("?".to_owned(), |&category| category_name(memory, category));
        if opens_cluster || entry.categories.is_empty() {
            put(&clipped(&label, labels), style, (names + length + 9, y), inner, buffer);
        }
    }
}
