//! Noticing that a file has been saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps, and the file is whole only after the last.
const QUIET: Duration = Duration::from_millis(40);
/// How often to check that the folder has not been replaced, which would silently end the watch.
const CHECK: Duration = Duration::from_millis(400);

/// The watch lasts for as long as this is kept.
pub struct Watch {
    _alive: Arc<()>,
}

enum Change {
    File,
    /// It was removed or renamed.
    Folder,
}

/// Where the system cannot watch, nothing reloads.
pub fn watch(file: PathBuf, on_change: impl Fn(PathBuf) + Send + 'static) -> Option<Watch> {
    let (real, working, (sender, changes)) = (file.canonicalize().ok()?, env::current_dir().ok(), channel());
    let (mut folder, alive) = (Some(FolderWatch::new(&real, &sender)?), Arc::new(()));
    let kept = Arc::downgrade(&alive);
    thread::spawn(move || {
        while kept.strong_count() > 0 {
            let (mut has_changed, is_lost) = gather(&changes);
            if is_lost || folder.as_ref().is_none_or(|folder| folder.made != made(&real)) {
                folder = FolderWatch::new(&real, &sender);
                has_changed |= folder.is_some();
                // The working folder may have been made again too, and relative names must mean the new one.
                if let Some(working) = working
                    .as_ref()
                    .filter(|_| folder.is_some() && file.canonicalize().ok().as_ref() != Some(&real))
                {
                    let _ = env::set_current_dir(working);
                }
            }
            if has_changed && kept.strong_count() > 0 {
                on_change(file.clone());
            }
        }
    });
    Some(Watch { _alive: alive })
}

/// Waits a while for changes, and then for them to stop. Says whether the file changed, and whether its folder did.
fn gather(changes: &Receiver<Change>) -> (bool, bool) {
    let (mut file, mut folder, mut wait) = (false, false, CHECK);
    loop {
        match changes.recv_timeout(wait) {
            Ok(Change::File) => file = true,
            Ok(Change::Folder) => folder = true,
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => return (file, folder),
        }
        wait = QUIET;
    }
}

/// Many editors save by renaming, which a watch on the file itself would not outlive.
struct FolderWatch {
    _watcher: RecommendedWatcher,
    made: Option<SystemTime>,
}

/// When the folder of a `file` was made, if it is there and the system knows.
fn made(file: &Path) -> Option<SystemTime> {
    file.parent()?.metadata().ok()?.created().ok()
}

impl FolderWatch {
    fn new(file: &Path, sender: &Sender<Change>) -> Option<Self> {
        let (own, sender) = (file.to_owned(), sender.clone());
        let report = move |event: notify::Result<notify::Event>| {
            let Ok(notify::Event { kind, paths, .. }) = event else { return };
            if paths.contains(&own)
                && (!kind.is_access() || kind == EventKind::Access(AccessKind::Close(AccessMode::Write)))
            {
                let _ = sender.send(Change::File);
            } else if kind.is_remove() && paths.iter().any(|path| Some(&**path) == own.parent()) {
                let _ = sender.send(Change::Folder);
            }
        };
        let (made, folder) = (made(file), file.parent().filter(|folder| folder.is_dir())?);
        let mut watcher = notify::recommended_watcher(report).ok()?;
        watcher.watch(folder, RecursiveMode::NonRecursive).ok()?;
        Some(Self { _watcher: watcher, made })
    }
}
