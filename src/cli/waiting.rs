//! A progress bar for work that turns out to be long.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::Progress;

const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

/// Runs `work`. If that takes a while and standard error is a terminal, it shows how far it is.
pub fn with_progress<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !stderr().is_terminal() {
        return work(progress);
    }
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (bar, mut wait) = (ProgressBar::new(100), PATIENCE);
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                redraw(&bar, label, progress);
                wait = REDRAW;
            }
            if wait == REDRAW {
                bar.finish_and_clear();
            }
        });
        let result = work(progress);
        drop(running);
        result
    })
}

fn redraw(bar: &ProgressBar, label: &str, progress: &Progress) {
    let share = if progress.share() > 0.0 { " [{bar:30}] {pos}%" } else { "" };
    let fit = progress.log_likelihood().map(|best| format!(" log likelihood {best:.4}")).unwrap_or_default();
    if let Ok(style) = ProgressStyle::with_template(&format!("{label}{share}{fit} {{elapsed}}")) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.set_position((progress.share() * 100.0) as u64);
}
