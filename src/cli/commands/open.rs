//! `walklab SOURCE`: the screen.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::CommandFactory;

use crate::cli::flags::{GapFlag, SourceFlags};
use crate::cli::output::{Format, Printer, tell};
use crate::cli::source::{entropy, print_notes};
use crate::cli::waiting::with_progress;
use crate::cli::{Arguments, Outcome};
use crate::formats::{check_writable, record_answers};
use crate::problem::{Problem, Result};
use crate::scenario::{Options, Scenario, Source};
use crate::sim::Simulation;
use crate::tui::{self, AnswerLocation, App, DisplayOptions, Opening, Setup};
use crate::words::Language;

const FIRST_PRESET: &str = "animals";

#[derive(clap::Args)]
pub struct Open {
    /// A preset, a scenario file, a data file, a folder to choose from, or a new scenario's name
    #[arg(default_value = FIRST_PRESET)]
    source: PathBuf,
    /// Start playing at once
    #[arg(long)]
    play: bool,
    /// Save a lab's answers in this file, whose name is taken as the student's
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    screen: Screen,
}

/// The arguments that say how the screen opens.
#[derive(clap::Args)]
pub struct Screen {
    /// Where to start: a state, "uniform" or "stationary"; repeat it for more lanes
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    start: Vec<String>,
    /// The view to open on, such as walk or compare
    #[arg(long, value_name = "V")]
    view: Option<String>,
    /// Read a data file as observations, and watch a chain being fitted to them
    #[arg(long)]
    fit: bool,
    /// Hide the answers, so that a class can guess first
    #[arg(long)]
    hide: bool,
    /// Draw with 7-bit characters only
    #[arg(long)]
    ascii: bool,
    /// The screen's language [default: the locale's]
    #[arg(long)]
    lang: Option<Language>,
    #[command(flatten)]
    flags: SourceFlags,
    #[command(flatten)]
    gaps: GapFlag,
}

impl Screen {
    fn options(&self) -> Options {
        let (options, fit) = (self.flags.options(), self.view() == Some("fit"));
        let settings = self.gaps.added_to(options.settings.clone());
        Options { starts: self.start.clone(), fit: fit || self.fit, settings, ..options }
    }

    fn view(&self) -> Option<&str> {
        self.view.as_deref().or(self.fit.then_some("fit"))
    }

    /// `display` comes from the environment, and the flags override it.
    pub fn app(&self, source: Source, display: DisplayOptions, answers: AnswerLocation) -> Result<App> {
        let scenario = with_progress("reading", |_| Scenario::load(source, self.options()))?;
        let is_lab = scenario.lab.is_some();
        let mut app = self.show(scenario, display, answers)?;
        if is_lab && self.view().is_some() {
            // The view is one of the page's model, which may not be loaded yet.
            app.settle();
        }
        if let Some(view) = self.view() {
            app.show_view(view)?;
        }
        Ok(app)
    }

    fn show(&self, scenario: Scenario, display: DisplayOptions, answers: AnswerLocation) -> Result<App> {
        let simulation = with_progress("solving", |progress| Simulation::new(Arc::new(scenario), progress))?;
        let display = DisplayOptions {
            ascii: display.ascii || self.ascii,
            language: self.lang.unwrap_or(display.language),
            ..display
        };
        let setup = Setup { display, hidden: self.hide, entropy: entropy(), answers, ..Setup::default() };
        Ok(App::new(simulation, setup))
    }
}

impl Open {
    pub fn run(self, printer: &Printer) -> Outcome {
        printer.refuse_table("the screen")?;
        if printer.format != Format::Table {
            return Err(Problem::new("`--format` does not apply to the screen")
                .help("name a command, such as `analyze`")
                .into());
        }
        let has_terminal =
            io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let answers = match &self.answers {
            // Adding none finds out now whether the file will take any.
            Some(file) => record_answers(file, &[]).map(|_| AnswerLocation::File(file.clone()))?,
            None if has_terminal => AnswerLocation::ByName,
            None => AnswerLocation::Nowhere,
        };
        let words = self.screen.lang.unwrap_or(DisplayOptions::from_environment().language);
        let mut app = self.app(answers, has_terminal).map_err(|problem| words.translated(problem))?;
        if has_terminal {
            return Ok(tui::run(app)?);
        }
        print_notes(app.take_notes().iter());
        io::stdout().write_all(tui::to_text(&app.snapshot(100, 30)).as_bytes())?;
        tell(format_args!(
            "\nThere is no terminal, so that was one frame. The commands are: {}.",
            command_names().join(", ")
        ));
        Ok(())
    }

    /// The scenario file that the source names, if it could be made. A data file that is missing is a mistake.
    fn new_file(&self) -> Option<PathBuf> {
        let file = tui::scenario_file(&self.source);
        let is_scenario = file == self.source || self.source.extension().is_none();
        (is_scenario && !file.exists() && check_writable(&file, false).is_ok()).then_some(file)
    }

    /// On a terminal, a file that could be read in several ways opens on a list of them, and one that does not
    /// exist yet on the kinds of model that it could hold.
    fn app(&self, answers: AnswerLocation, can_ask: bool) -> Result<App> {
        let (screen, display, is_folder) =
            (&self.screen, DisplayOptions::from_environment(), self.source.is_dir());
        let stand_in = || {
            let scenario = Scenario::load(Source::find(FIRST_PRESET)?, Options::default())?;
            screen.show(scenario, display, answers.clone())
        };
        let source = match Source::find(if is_folder { Path::new(FIRST_PRESET) } else { &self.source }) {
            Ok(source) => source,
            Err(problem) if problem.has_suggestion() => return Err(problem),
            Err(problem) => {
                let file = self.new_file().filter(|_| can_ask);
                let file = misspelt_command(&self.source).map_or(file.ok_or(problem), Err)?;
                let mut app = stand_in()?;
                app.offer_to_create(&file);
                return Ok(app);
            }
        };
        let problem = match screen.app(source.clone(), display, answers.clone()) {
            Ok(mut app) => {
                app.set_playing(self.play && can_ask);
                if is_folder {
                    app.browse(self.source.clone());
                }
                return Ok(app);
            }
            Err(problem) if can_ask && !problem.possible_readings().is_empty() => problem,
            Err(problem) => return Err(problem),
        };
        let mut app = stand_in()?;
        let (path, view) = (self.source.clone(), screen.view().map(str::to_owned));
        app.ask_how_to_read(
            &Opening {
                path,
                source: Some(source),
                options: screen.options(),
                view,
                plays: self.play,
                is_new: false,
            },
            problem,
        );
        Ok(app)
    }
}

/// A mistyped command looks like a source. This suggests the command, unless there is such a source.
pub fn misspelt_command(source: &Path) -> Option<Problem> {
    let (name, commands) = (source.to_string_lossy(), command_names());
    let is_something = source.exists()
        || Source::preset(&name).is_some()
        || name.starts_with('-')
        || commands.contains(&name.to_string());
    Some(Problem::unknown("command or preset", &name, commands.iter()))
        .filter(|problem| problem.has_suggestion() && !is_something)
}

fn command_names() -> Vec<String> {
    Arguments::command().get_subcommands().map(|command| command.get_name().to_owned()).collect()
}
