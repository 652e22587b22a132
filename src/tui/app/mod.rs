//! The screen's state, and how events change it. Nothing here touches a clock, a file or a thread:
//! such work is asked for as a job.

mod actions;
mod changes;
mod frame;
mod lab;
mod mouse;
mod saving;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::changes::{Changes, ReloadError};
use super::context::DrawContext;
use super::display_options::DisplayOptions;
use super::draft::Drafts;
use super::file_job::FileJobs;
use super::keys::{self, Action};
use super::lesson::Lesson;
use super::opening::{Exit, Opening};
use super::overlay::{Overlay, Reply};
use super::overlays;
use super::player::Player;
use super::screen_state::ScreenState;
use super::targets::Targets;
use super::views::{self, View};
use crate::formats::Note;
use crate::problem::{Problem, Result};
use crate::sim::{Jobs, Simulation};

/// The most characters that can be pasted, since a field is for a few paragraphs at most.
const LONGEST_PASTE: usize = 10_000;

pub enum Event {
    Key(KeyEvent),
    Mouse(MouseEvent),
    Paste(String),
    /// So much time has passed while playing.
    Tick(Duration),
    /// One of [`App::watched`] may have changed on disk.
    FileChanged(PathBuf),
    /// A signal or a closed terminal ends the program, so the user cannot be asked about saving.
    Ending,
}

/// What only the event loop can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
}

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub display: DisplayOptions,
    pub hidden: bool,
    /// Where new seeds come from.
    pub entropy: u64,
    pub answers: AnswerLocation,
    /// Where new files go. Empty is the working folder.
    pub folder: PathBuf,
}

/// Where a lab's answers are kept.
#[derive(Clone, Debug, Default)]
pub enum AnswerLocation {
    #[default]
    Nowhere,
    /// In a file named after the student, who is asked.
    ByName,
    File(PathBuf),
}

pub struct App {
    screen: ScreenState,
    /// Never empty.
    views: Vec<Box<dyn View>>,
    current: usize,
    overlay: Option<Box<dyn Overlay>>,
    lesson: Option<Lesson>,
    drafts: Drafts,
    player: Player,
    /// Shown until the next key.
    notes: Vec<Note>,
    message: Option<String>,
    reload_error: Option<ReloadError>,
    changes: Changes,
    setup: Setup,
    file_jobs: FileJobs,
    /// An exit that waits until every file has been written.
    exit: Option<Exit>,
    /// An exit that waits for a second attempt at saving a lab's answers, and is then confirmed.
    exit_after_retry: Option<Exit>,
    /// The editor, while a name for its file is asked for.
    under_prompt: Option<Box<dyn Overlay>>,
    /// The model only stands in until the user has said how to read their file, or what to make of it.
    is_stand_in: bool,
    /// The user has chosen whether to see the answers, so the first screen keeps none back by itself.
    has_chosen_hiding: bool,
    effect: Option<Effect>,
    /// The size of the last frame.
    area: Rect,
}

impl App {
    pub fn new(simulation: Simulation, setup: Setup) -> Self {
        let lab = simulation.scenario().lab.clone();
        let mut app = Self {
            views: views::of(&simulation),
            notes: simulation.scenario().notes.clone(),
            drafts: Drafts::of(simulation.scenario()),
            screen: ScreenState::new(simulation),
            current: 0,
            overlay: None,
            lesson: None,
            player: Player::default(),
            message: None,
            reload_error: None,
            changes: Changes::default(),
            setup,
            file_jobs: FileJobs::default(),
            exit: None,
            exit_after_retry: None,
            under_prompt: None,
            is_stand_in: false,
            has_chosen_hiding: false,
            effect: None,
            area: Rect::new(0, 0, 100, 30),
        };
        if let Some(lab) = lab {
            app.begin_lab(lab);
        }
        app
    }

    pub fn show_view(&mut self, name: &str) -> Result<()> {
        views::find(&self.views, name).map(|place| self.turn_to_view(place))
    }

    pub fn browse(&mut self, folder: PathBuf) {
        self.overlay = Some(Box::new(overlays::Picker::new(Some(folder))));
    }

    /// Offers to begin a model in a `file` that does not exist yet, in place of this one.
    pub fn offer_to_create(&mut self, file: &Path) {
        self.is_stand_in = true;
        self.overlay = Some(Box::new(overlays::Picker::for_missing(file)));
    }

    /// Asks how to read a file, in place of this model, if the `problem` is that it is ambiguous.
    pub fn ask_how_to_read(&mut self, opening: &Opening, problem: Problem) {
        self.is_stand_in = true;
        self.failed_to_open(opening, problem);
    }

    fn failed_to_open(&mut self, opening: &Opening, problem: Problem) {
        match overlays::Readings::of(opening, &problem).filter(|_| self.overlay.is_none()) {
            Some(readings) => self.overlay = Some(Box::new(readings)),
            None => self.report(problem),
        }
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.player.playing = playing;
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    pub fn take_effect(&mut self) -> Option<Effect> {
        self.effect.take()
    }

    pub fn go_to(&mut self, step: u64) {
        self.screen.controls.steering = None;
        self.screen.simulation.go_to(step.min(self.view().last_step()));
    }

    pub fn tick_period(&self) -> Option<Duration> {
        self.overlay.as_ref().and_then(|overlay| overlay.tick_period()).or(self.player.period())
    }

    /// The files whose changes the screen follows.
    pub fn watched(&self) -> Vec<PathBuf> {
        let data_files = &self.screen.simulation.scenario().data_files;
        self.lab_file().into_iter().chain(self.drafts.current.file()).chain(data_files).cloned().collect()
    }

    pub fn update(&mut self, event: Event) {
        match event {
            Event::Key(key) => self.take_key(key),
            Event::Mouse(mouse) => self.take_mouse(mouse),
            Event::Paste(text) => self.take_paste(&text),
            Event::Tick(elapsed) => self.tick(elapsed),
            Event::FileChanged(file) => self.follow_file(&file),
            Event::Ending => self.rescue_and_quit(),
        }
    }

    /// Collects finished jobs, and asks for whatever the screen still lacks.
    pub fn refresh(&mut self, jobs: &mut Jobs) {
        self.refresh_lesson(jobs);
        self.refresh_file_jobs(jobs);
        self.refresh_changes(jobs);
        self.views[self.current].refresh(&mut self.screen, jobs);
        self.screen.refresh_earlier(jobs);
        if self.lesson.as_ref().is_some_and(Lesson::withholds_model) {
            let step = self.screen.simulation.step();
            self.screen.simulation.lanes.iter_mut().for_each(|lanes| lanes.first.walk.follow(step, jobs));
        }
        if let Some(overlay) = &mut self.overlay {
            overlay.refresh(self.screen.simulation.scenario(), jobs);
        } else if self.is_stand_in && self.changes.are_done() && self.exit.is_none() {
            self.effect = Some(Effect::Quit);
        }
    }

    /// Does all the work that is asked for, here and now.
    pub fn settle(&mut self) {
        Jobs::run_inline(|jobs| self.refresh(jobs));
    }

    /// Presses the keys named in `script`, each after the work of the last is done. Other words are typed.
    pub fn press(&mut self, script: &str) {
        for word in script.split_whitespace() {
            let typed = || word.chars().filter_map(|letter| keys::parse(&letter.to_string())).collect();
            for key in keys::parse(word).map_or_else(typed, |key| vec![key]) {
                self.settle();
                self.take_key(key);
            }
        }
    }

    /// The frame once all work is done.
    pub fn snapshot(&mut self, columns: u16, rows: u16) -> Buffer {
        self.settle();
        self.resize(Rect::new(0, 0, columns, rows));
        self.frame().0
    }

    /// Says how large the frames are, for the mouse and for pictures of the screen.
    pub(super) fn resize(&mut self, area: Rect) {
        self.area = area;
    }

    /// The frame that is on the screen, and what can be clicked in it.
    fn frame(&self) -> (Buffer, Targets) {
        let mut buffer = Buffer::empty(self.area);
        let targets = self.draw(&mut buffer);
        (buffer, targets)
    }

    fn view(&self) -> &dyn View {
        &*self.views[self.current]
    }

    fn context<'a>(&'a self, targets: &'a Targets) -> DrawContext<'a> {
        let (display, withholding) =
            (self.setup.display, self.lesson.as_ref().filter(|lesson| lesson.withholds()));
        DrawContext {
            screen: &self.screen,
            display,
            words: display.language,
            hidden: self.setup.hidden || withholding.is_some(),
            is_polling: self.setup.hidden,
            is_asking: withholding.is_some_and(Lesson::is_open),
            is_guessing: self.is_guessing(),
            is_guided: self.lesson.is_some() || self.is_editing(),
            view: self.view(),
            lesson: self.lesson.as_ref(),
            playing: self.player.playing,
            targets,
        }
    }

    /// Whether the first screen is asking the scenario's question, so that the long run waits for a step.
    fn is_guessing(&self) -> bool {
        let simulation = &self.screen.simulation;
        let is_untouched = !self.has_chosen_hiding && self.screen.earlier.is_none() && !self.is_editing();
        let is_first_screen = simulation.step() == 0 && self.current == 0 && self.lesson.is_none();
        is_untouched && is_first_screen && simulation.scenario().about.english.contains(['?', '？'])
    }

    /// Whether the overlay is one that leaves the view in sight.
    fn is_editing(&self) -> bool {
        self.overlay
            .as_ref()
            .is_some_and(|overlay| overlay.dock(self.setup.display.language, self.area).is_some())
    }

    /// A key goes to the overlay, else to a question that has the focus, else to the simulation.
    fn take_key(&mut self, key: KeyEvent) {
        self.notes.clear();
        self.message = None;
        let action = keys::action(key);

        let is_urgent = key.modifiers == KeyModifiers::CONTROL
            && (action == Some(Action::Quit) || action == Some(Action::Suspend) && !self.is_editing());
        match (&mut self.overlay, &mut self.lesson) {
            (Some(overlay), _) if !is_urgent || overlay.takes_every_key() => {
                let reply = overlay.press(key);
                self.take_reply(reply);
            }
            (None, Some(lesson)) if lesson.takes(key) => lesson.press(key),
            _ => {
                if let Some(action) = action {
                    self.act(action);
                }
            }
        }
    }

    fn take_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Stay => {}
            Reply::Ask(request) => self.fulfil(request),
            Reply::Close(request) => {
                self.overlay = None;
                request.into_iter().for_each(|request| self.fulfil(request));
            }
        }
    }

    /// Pasted cells go to the editor. Other text is typed into a field, on one line, so it never commits an
    /// answer or gives a command.
    fn take_paste(&mut self, text: &str) {
        let has_cells = text.trim_end().contains(['\t', '\n', '\r']);
        if let Some(reply) =
            self.overlay.as_mut().filter(|_| has_cells).and_then(|overlay| overlay.take_cells(text))
        {
            self.message = None;
            return self.take_reply(reply);
        }
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let words = self.setup.display.language;
        let has_field = match &self.overlay {
            Some(overlay) => overlay.takes_text(&text),
            None => self.lesson.as_ref().is_some_and(Lesson::takes_text),
        };
        if !has_field {
            self.message = Some(words.nowhere_to_paste());
        } else if text.chars().count() > LONGEST_PASTE {
            self.message = Some(words.too_long_to_paste());
        } else {
            let letters = text.chars().filter(|letter| !letter.is_control());
            letters.for_each(|letter| self.take_key(KeyCode::Char(letter).into()));
        }
    }

    fn tick(&mut self, elapsed: Duration) {
        if let Some(overlay) = &mut self.overlay {
            overlay.tick(elapsed);
        }
        let (steps, step) = (self.player.steps_due(elapsed), self.screen.simulation.step());
        // The clock waits for the walker, which is how "full speed" finds the machine's limit.
        if steps > 0 && self.view().reached(&self.screen) == step {
            self.go_to(step + steps);
            self.player.playing = self.screen.simulation.step() > step;
        }
    }

    /// An open overlay may hold what the user has typed, so it is never replaced.
    fn report(&mut self, problem: Problem) {
        match self.overlay {
            Some(_) => self.message = Some(self.setup.display.language.summary(&problem).0),
            None => self.overlay = Some(Box::new(overlays::Report(problem))),
        }
    }
}
