//! Presets and files to open, with a preview of the one that is selected.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::chooser::{Chooser, list_hints};
use super::preview::Preview;
use crate::clock::Cost;
use crate::scenario::{PRESETS, Scenario};
use crate::sim::{Derived, Jobs};
use crate::tui::context::DrawContext;
use crate::tui::opening::Opening;
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::widgets::dialog;

const EXTENSIONS: &[&str] = &[
    "toml", "csv", "tsv", "txt", "xlsx", "gml", "graphml", "gexf", "json", "net", "paj", "mtx", "dot", "gv",
    "edges", "edgelist", "adjlist", "snet", "gz",
];

#[derive(Clone, Debug, PartialEq)]
enum Entry {
    Preset(&'static str),
    File(PathBuf),
    Folder(PathBuf),
}

pub struct Picker {
    /// `None` lists the presets, and then the working folder.
    folder: Option<PathBuf>,
    files: Derived<Vec<(Entry, String)>>,
    is_listed: bool,
    chooser: Chooser<Entry>,
    preview: Option<(Entry, Preview)>,
}

impl Picker {
    pub fn new(folder: Option<PathBuf>) -> Self {
        let mut picker = Self {
            folder,
            files: Derived::default(),
            is_listed: false,
            chooser: Chooser::default(),
            preview: None,
        };
        picker.offer();
        picker
    }

    fn offer(&mut self) {
        let presets = PRESETS
            .iter()
            .filter(|_| self.folder.is_none())
            .map(|preset| (Entry::Preset(preset.name), preset.name));
        let files = self.files.read().into_iter().flatten().map(|(entry, label)| (entry.clone(), &label[..]));
        self.chooser.offer(presets.chain(files));
    }

    fn refresh_preview(&mut self, jobs: &mut Jobs) {
        let selected = self.chooser.selected();
        if self.preview.as_ref().map(|(entry, _)| entry) != selected {
            let opening = match selected {
                Some(Entry::Preset(name)) => Some(Opening::of(name)),
                Some(Entry::File(path)) => Some(Opening::of(path)),
                _ => None,
            };
            self.preview = selected.cloned().zip(opening.map(|opening| Preview::of(opening, jobs)));
        }
        if let Some((_, preview)) = &mut self.preview {
            preview.refresh(jobs);
        }
    }
}

/// The files that walklab might read, then the folders, then the way up.
fn list(folder: &Path) -> Vec<(Entry, String)> {
    let entry = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy().into_owned();
        let is_known = || {
            path.extension()
                .is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
        };
        match () {
            () if name.starts_with('.') => None,
            () if path.is_dir() => Some((Entry::Folder(path), name + "/")),
            () => (path.is_file() && is_known()).then_some((Entry::File(path), name)),
        }
    };
    let mut entries: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().filter_map(|file| entry(file.path())).collect();
    entries.sort_by_key(|(entry, name)| (matches!(entry, Entry::Folder(_)), name.to_lowercase()));
    let parent = folder.canonicalize().ok().and_then(|folder| Some(folder.parent()?.to_owned()));
    entries.extend(parent.map(|parent| (Entry::Folder(parent), "../".to_owned())));
    entries
}

impl Overlay for Picker {
    fn takes_text(&self, _: &str) -> bool {
        true
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        let open = |path: PathBuf| Reply::Close(Some(Request::Open(path)));
        match (key.code, self.chooser.selected().cloned()) {
            (KeyCode::Esc, _) => return Reply::Close(None),
            (KeyCode::Enter, Some(Entry::Preset(name))) => return open(name.into()),
            (KeyCode::Enter, Some(Entry::File(path))) => return open(path),
            (KeyCode::Enter, Some(Entry::Folder(path))) => *self = Self::new(Some(path)),
            // What matches nothing may be a path.
            (KeyCode::Enter, None) => {
                return open(self.folder.clone().unwrap_or_default().join(self.chooser.field.text().trim()));
            }
            _ if self.chooser.press(key) => self.offer(),
            _ => {}
        }
        Reply::Stay
    }

    fn refresh(&mut self, _: &Arc<Scenario>, jobs: &mut Jobs) {
        let folder = self.folder.clone().unwrap_or_else(|| ".".into());
        self.files.demand((), Cost::INFINITY, jobs, move |_| Ok(list(&folder)));
        if !self.is_listed && self.files.read().is_ok() {
            let selected = self.chooser.selected().cloned();
            self.offer();
            self.chooser.select(|entry| Some(entry) == selected.as_ref());
            self.is_listed = true;
        }
        self.refresh_preview(jobs);
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let title = self
            .folder
            .as_ref()
            .map_or_else(|| context.words.open_title(), |folder| folder.display().to_string());
        let inner = dialog(&title, (area.width, area.height), area, buffer);
        let [list, side] = inner.layout(
            &Layout::horizontal([Constraint::Length((inner.width / 4).max(21)), Constraint::Fill(1)])
                .spacing(3),
        );
        self.chooser.draw(context, list, buffer);
        let caption = |scenario: &Scenario| {
            let (title, about) = scenario
                .lab
                .as_ref()
                .map_or((&scenario.title, &scenario.about), |lab| (&lab.title, &lab.about));
            [context.words.pick(title), if context.hidden { "" } else { context.words.pick(about) }]
                .map(str::to_owned)
        };
        if let Some((_, preview)) = &self.preview {
            preview.draw(context, caption, side, buffer);
        }
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        list_hints(context)
    }
}
