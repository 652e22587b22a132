//! Labs, new models, presets and files to open, with a preview of the one that is selected.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::chooser::{Chooser, list_hints};
use super::preview::Preview;
use super::prompt::Prompt;
use crate::clock::Cost;
use crate::scenario::{Blank, PRESETS, Scenario, Topic};
use crate::sim::{Derived, Jobs};
use crate::tui::context::DrawContext;
use crate::tui::opening::{Opening, scenario_file};
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::widgets::{Field, dialog};
use crate::words::Language;

const EXTENSIONS: &[&str] = &[
    "toml", "csv", "tsv", "txt", "xlsx", "gml", "graphml", "gexf", "json", "net", "paj", "mtx", "dot", "gv",
    "edges", "edgelist", "adjlist", "snet", "gz",
];

#[derive(Clone, Debug, PartialEq)]
enum Entry {
    Preset(&'static str, Topic),
    /// With the file that it is to be saved in, if that is known.
    New(Blank, Option<PathBuf>),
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

    /// Offers to begin a model in a `file` that does not exist yet.
    pub fn for_missing(file: &Path) -> Self {
        let mut picker = Self { is_listed: true, ..Self::new(None) };
        picker.chooser.field = Field::offering(&file.display().to_string());
        picker.offer_new(file);
        picker
    }

    fn offer(&mut self) {
        let presets = |are_labs: bool| {
            let chosen = PRESETS.iter().filter(move |preset| (preset.topic == Topic::Labs) == are_labs);
            chosen.map(|preset| (Entry::Preset(preset.name, preset.topic), preset.name.to_owned()))
        };
        // Either language finds them.
        let words =
            |kind| [Language::English, Language::Japanese].map(|words| words.blank_title(kind)).join(" ");
        let new = Blank::ALL.map(|kind| (Entry::New(kind, None), words(kind)));
        let built_in = presets(true).chain(new).chain(presets(false)).filter(|_| self.folder.is_none());
        self.chooser.offer(built_in.chain(self.files.read().into_iter().flatten().cloned()));
        let typed = Path::new(self.chooser.field.text().trim());
        let is_name =
            typed.extension().is_none_or(|extension| extension == "toml") && typed.components().count() == 1;
        if self.chooser.is_empty() && is_name && typed.file_name().is_some() && self.files.read().is_ok() {
            self.offer_new(&self.folder.clone().unwrap_or_default().join(scenario_file(typed)));
        }
    }

    fn offer_new(&mut self, file: &Path) {
        self.chooser
            .list(Blank::ALL.map(|kind| (Entry::New(kind, Some(file.to_owned())), String::new())).into());
    }

    fn refresh_preview(&mut self, jobs: &mut Jobs) {
        let selected = self.chooser.selected();
        if self.preview.as_ref().map(|(entry, _)| entry) != selected {
            let opening = match selected {
                Some(Entry::Preset(name, _)) => Some(Opening::of(name)),
                Some(Entry::New(kind, _)) => Opening::of_blank(*kind, &[], None, Language::English).ok(),
                Some(Entry::File(path)) => Some(Opening::of(path)),
                Some(Entry::Folder(_)) | None => None,
            };
            self.preview = selected.cloned().zip(opening.map(|opening| Preview::of(opening, jobs)));
        }
        if let Some((_, preview)) = &mut self.preview {
            preview.refresh(jobs);
        }
    }
}

/// Rules make their own states. For the other kinds, the names are asked for first.
fn begin(kind: Blank, file: Option<PathBuf>) -> Request {
    let question = match kind {
        Blank::Chain => Language::states_prompt,
        Blank::Network => Language::nodes_prompt,
        Blank::Rules => return Request::New(kind, Vec::new(), file),
    };
    Request::Show(Box::new(Prompt::new(question, Language::names_advice, move |text| {
        let has_commas = text.contains([',', '、', '，']);
        let is_separator =
            |letter: char| if has_commas { ",、，".contains(letter) } else { letter.is_whitespace() };
        let names: Vec<_> = text.split(is_separator).map(str::trim).filter(|name| !name.is_empty()).collect();
        kind.text("", &names)?;
        Ok(Some(Request::New(kind, names.into_iter().map(str::to_owned).collect(), file.clone())))
    })))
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
            (KeyCode::Enter, Some(Entry::Preset(name, _))) => return open(name.into()),
            (KeyCode::Enter, Some(Entry::New(kind, file))) => return Reply::Close(Some(begin(kind, file))),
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
        let words = context.words;
        let describe = |entry: &Entry, label: &str| match entry {
            Entry::Preset(_, topic) => (Some(words.topic(*topic)), label.to_owned()),
            Entry::New(kind, _) => (Some(words.topic_new()), words.blank_title(*kind)),
            Entry::File(_) | Entry::Folder(_) => {
                (self.folder.is_none().then(|| words.topic_files()), label.to_owned())
            }
        };
        self.chooser.draw_grouped(context, describe, list, buffer);
        let caption = |scenario: &Scenario| {
            if let Some(Entry::New(kind, file)) = self.chooser.selected() {
                let missing = file.iter().map(|file| words.not_there_yet(&file.display().to_string()));
                return [
                    words.blank_title(*kind),
                    words.sentences(&Vec::from_iter(missing.chain([words.blank_about(*kind)]))),
                ];
            }
            let (title, about) = scenario
                .lab
                .as_ref()
                .map_or((&scenario.title, &scenario.about), |lab| (&lab.title, &lab.about));
            [words.pick(title), if context.hidden { "" } else { words.pick(about) }].map(str::to_owned)
        };
        if let Some((_, preview)) = &self.preview {
            preview.draw(context, caption, side, buffer);
        }
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        list_hints(context)
    }
}
