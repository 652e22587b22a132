//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::num::NonZeroU16;

use crossterm::{cursor, event, execute, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::{Buffer, CellDiffOption};
use ratatui::layout::Rect;

use super::widgets::VOICING_MARKS;

/// While this exists, the terminal is raw and on its alternate screen.
pub struct RawTerminal(
    // Dropping a `Terminal` prints to standard error if the terminal is gone, and that panics.
    ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
);

impl RawTerminal {
    pub fn enter() -> io::Result<Self> {
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
        let terminal = Self(ManuallyDrop::new(Terminal::new(backend)?));
        terminal::enable_raw_mode()?;
        execute!(
            stdout(),
            terminal::EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All),
            event::EnableMouseCapture
        )?;
        // On Windows, crossterm reads a paste only as keys.
        #[cfg(unix)]
        execute!(stdout(), event::EnableBracketedPaste)?;
        Ok(terminal)
    }

    /// Gives the area that was drawn.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<Rect> {
        let frame = self.0.draw(|frame| {
            draw(frame.buffer_mut());
            fix_widths_of_kana(frame.buffer_mut());
        });
        frame.map(|frame| frame.area)
    }
}

/// Without this, ratatui would not redraw the cell after a voiced kana. See [`VOICING_MARKS`].
fn fix_widths_of_kana(buffer: &mut Buffer) {
    let two_columns = CellDiffOption::ForcedWidth(NonZeroU16::MIN.saturating_add(1));
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol().ends_with(VOICING_MARKS)) {
        cell.set_diff_option(two_columns);
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Failures are ignored: they mean that there is no terminal left to restore.
fn restore() {
    let _ = execute!(stdout(), event::DisableMouseCapture, event::DisableBracketedPaste);
    let _ = ratatui::try_restore();
    let _ = execute!(stdout(), cursor::Show);
}

/// Makes a panic on any thread give the terminal back, report, and end the program.
pub fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        std::process::exit(101);
    }));
}
