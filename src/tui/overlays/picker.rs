//! Presets and files to open, with a preview of the one that is selected.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::chooser::{Chooser, list_hints};
use super::{Overlay, Reply, Request, dialog};
use crate::clock::Cost;
use crate::formats::Result;
use crate::progress::Progress;
use crate::scenario::{Options, PRESETS, Scenario, Source};
use crate::sim::{Derived, Jobs, Pending, Simulation};
use crate::tui::stage::{Scene, Stage};
use crate::tui::theme;
use crate::tui::views::{self, View};
use crate::tui::widgets::{centered, paragraph};

const EXTENSIONS: &[&str] =
    &["toml", "csv", "tsv", "txt", "gml", "graphml", "net", "mtx", "edges", "snet", "gz"];
const LARGEST_PREVIEW: u64 = 2 << 20;

#[derive(Clone, Debug, PartialEq)]
enum Entry {
    Preset(&'static str),
    File(PathBuf),
    Folder(PathBuf),
}

enum Preview {
    /// The job gives `None` for a file that is too large to read on a glance.
    Loading(Pending<Option<Result<Simulation>>>),
    Ready(Box<Stage>, Box<dyn View>),
    Large,
    Failed(String),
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
            let (path, cost) = match selected {
                Some(Entry::Preset(name)) => (Some(PathBuf::from(name)), 0.0),
                Some(Entry::File(path)) => (Some(path.clone()), Cost::INFINITY),
                _ => (None, 0.0),
            };
            let loading =
                path.map(|path| Preview::Loading(jobs.start(cost, move |progress| load(&path, progress))));
            self.preview = selected.cloned().zip(loading);
        }
        let Some((_, preview)) = &mut self.preview else { return };
        if let Preview::Loading(pending) = preview
            && let Some(loaded) = pending.take()
        {
            *preview = match loaded {
                Some(Ok(simulation)) => {
                    let view = views::of(&simulation).swap_remove(0);
                    Preview::Ready(Box::new(Stage::new(simulation)), view)
                }
                Some(Err(problem)) => Preview::Failed(problem.to_string()),
                None => Preview::Large,
            };
        }
        if let Preview::Ready(stage, view) = preview {
            view.refresh(stage, jobs);
        }
    }
}

fn load(path: &Path, progress: &Progress) -> Option<Result<Simulation>> {
    let build =
        || Ok(Simulation::new(Arc::new(Scenario::load(Source::find(path)?, Options::default())?), progress)?);
    (!path.metadata().is_ok_and(|file| file.len() > LARGEST_PREVIEW)).then(build)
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

    fn press(&mut self, key: KeyEvent, _: &Stage) -> Reply {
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

    fn refresh(&mut self, _: &Stage, jobs: &mut Jobs) {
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

    fn draw(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let title = self
            .folder
            .as_ref()
            .map_or_else(|| scene.words.open_title(), |folder| folder.display().to_string());
        let inner = dialog(&title, (area.width, area.height), area, buffer);
        let [list, side] = inner.layout(
            &Layout::horizontal([Constraint::Length((inner.width / 4).max(21)), Constraint::Fill(1)])
                .spacing(3),
        );
        self.chooser.draw(scene, list, buffer);
        match self.preview.as_ref().map(|(_, preview)| preview) {
            Some(Preview::Ready(stage, view)) => {
                let (scene, scenario) = (Scene { stage, ..*scene }, stage.simulation.scenario());
                let (title, about) = scenario
                    .lab
                    .as_ref()
                    .map_or((&scenario.title, &scenario.about), |lab| (&lab.title, &lab.about));
                let rest = paragraph(scene.words.pick(title), theme::STRONG, side, buffer);
                let rest = paragraph(&format!("{}\n ", scene.words.pick(about)), theme::PLAIN, rest, buffer);
                view.preview(&scene, rest, buffer);
            }
            Some(Preview::Failed(report)) => drop(paragraph(report, theme::BAD, side, buffer)),
            Some(Preview::Large) => centered(&scene.words.preview_on_open(), side, buffer),
            Some(Preview::Loading(_)) => centered(&scene.words.working(), side, buffer),
            None => {}
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<(String, String)> {
        list_hints(scene)
    }
}
