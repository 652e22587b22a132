//! `walklab snapshot`: one frame of the screen, without a terminal.

use std::io::{self, Write};
use std::path::PathBuf;

use super::open::Screen;
use crate::cli::Outcome;
use crate::cli::destination::{Destination, extension};
use crate::cli::output::{Format, Printer, Table};
use crate::cli::source::{print_notes, step_count};
use crate::cli::value::Value;
use crate::limits;
use crate::problem::Problem;
use crate::scenario::Source;
use crate::tui::{self, AnswerLocation, DisplayOptions, Paper};

#[derive(clap::Args)]
pub struct Snapshot {
    /// A preset, a scenario file, a data file, or - for standard input
    source: PathBuf,
    /// The step to show [default: 0, or a lab's own]
    #[arg(long, value_name = "N", value_parser = step_count)]
    steps: Option<u64>,
    /// Columns by rows
    #[arg(long, default_value = "100x30", value_parser = size)]
    size: (u16, u16),
    /// Keys to press at that step, such as "w Down Right"
    #[arg(long, allow_hyphen_values = true)]
    keys: Option<String>,
    /// Write to this file: a picture if it ends in .svg, and text if in .txt
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw the picture on white, for slides and papers
    #[arg(long, requires = "output")]
    light: bool,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    screen: Screen,
}

fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=1_000).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(columns, rows)| side(columns).zip(side(rows)));
    sides.ok_or("expected COLUMNSxROWS, such as 100x30, with each from 1 to 1000")
}

impl Snapshot {
    pub fn run(self, printer: &Printer) -> Outcome {
        Problem::check_limit(self.steps.unwrap_or(0), limits::DRAWN_STEPS, "steps for one frame")?;
        let kind = self.output.as_deref().map(|path| extension(path, &["svg", "txt", ""])).transpose()?;
        let mut app = self.screen.app(
            Source::find(&self.source)?,
            DisplayOptions::default(),
            AnswerLocation::Nowhere,
        )?;
        print_notes(app.take_notes().iter());
        if let Some(step) = self.steps {
            app.settle();
            app.go_to(step);
        }
        app.press(self.keys.as_deref().unwrap_or_default());
        let frame = app.snapshot(self.size.0, self.size.1);
        let paper = if self.light { Paper::Light } else { Paper::Dark };
        let text = if kind == Some("svg") { tui::to_svg(&frame, paper) } else { tui::to_text(&frame) };
        match &self.output {
            Some(path) => {
                let destination =
                    Destination::new(path, self.force, &[app.watched(), vec![self.source.clone()]].concat())?;
                destination.write_text(&text)?;
                destination.report(printer)
            }
            None if printer.format == Format::Table && !printer.has_table() => {
                Ok(io::stdout().write_all(text.as_bytes())?)
            }
            None => printer.print(
                || object! { "lines" => Value::list(text.lines()) },
                || vec![Table::new(&["lines"], ["line"], text.lines().map(|line| row![line]))],
            ),
        }
    }
}
