//! Noticing that a file has been saved.

use std::path::PathBuf;
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps, and the file is whole only after the last.
const QUIET: Duration = Duration::from_millis(40);

/// Calls `on_change` for as long as the result is kept. Where the system cannot watch, nothing reloads.
pub fn watch(file: PathBuf, on_change: impl Fn(PathBuf) + Send + 'static) -> Option<RecommendedWatcher> {
    let (real, (sender, changes)) = (file.canonicalize().ok()?, channel());
    // Many editors save by renaming, which a watch on the file itself would not outlive.
    let folder = real.parent()?.to_owned();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_change = |event: &notify::Event| match event.kind {
            EventKind::Access(kind) => kind == AccessKind::Close(AccessMode::Write),
            _ => true,
        };
        if event.is_ok_and(|event| is_change(&event) && event.paths.contains(&real)) {
            let _ = sender.send(());
        }
    })
    .ok()?;
    watcher.watch(&folder, RecursiveMode::NonRecursive).ok()?;
    thread::spawn(move || {
        while changes.recv().is_ok() {
            while changes.recv_timeout(QUIET).is_ok() {}
            on_change(file.clone());
        }
    });
    Some(watcher)
}
