//! `walklab check`: loads each source in full, and reports every one that is invalid.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::cli::flags::SourceFlags;
use crate::cli::output::{Printer, Table, complain};
use crate::cli::source::load;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::cli::{Failure, Outcome};
use crate::problem::{Problem, Result};
use crate::progress::Progress;
use crate::scenario::Lab;
use crate::sim::Simulation;
use crate::tui::{DisplayOptions, check_view};
use crate::words::Language;

#[derive(clap::Args)]
pub struct Check {
    /// Presets, scenario files or data files
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The language of the errors [default: the locale's]
    #[arg(long)]
    lang: Option<Language>,
    #[command(flatten)]
    flags: SourceFlags,
}

impl Check {
    pub fn run(self, printer: &Printer) -> Outcome {
        let words = self.lang.unwrap_or(DisplayOptions::from_environment().language);
        let complain = |problem| complain(words.translated(problem));
        let check = |path: &PathBuf| {
            let scenario = load::<f64>(path, self.flags.options()).map_err(complain).ok();
            let problems = scenario.iter().flat_map(|scenario| &scenario.lab).flat_map(class_problems);
            let is_valid = problems.map(complain).count() == 0 && scenario.is_some();
            let states = scenario.as_ref().and_then(|scenario| Some(scenario.finite().ok()?.chain.len()));
            (path.display().to_string(), is_valid, states)
        };
        let results: Vec<_> = self.sources.iter().map(check).collect();
        let each = || results.iter().map(|(source, valid, states)| (&source[..], *valid, *states));
        let entry =
            |(source, valid, states)| object! { "source" => source, "valid" => valid, "states" => states };
        let printed = printer.print(
            || object! { "sources" => Value::list(each().map(entry)) },
            || {
                vec![Table::new(
                    &["sources"],
                    ["source", "valid", "states"],
                    each().map(|(source, valid, states)| row![source, valid, states]),
                )]
            },
        );
        if results.iter().all(|(_, valid, _)| *valid) { printed } else { Err(Failure::Reported) }
    }
}

/// A lab that varies is tried for this many students.
const TRIED_STUDENTS: usize = 100;

/// The problems of the lab as it is written, or else those of the first student for whom it has any.
fn class_problems(lab: &Arc<Lab>) -> Vec<Problem> {
    let (mut seen, students) = (HashSet::new(), if lab.numbers().is_empty() { 0 } else { TRIED_STUDENTS });
    let of_student = |student: usize| match lab.for_student(&student.to_string()) {
        Ok(own) if !seen.insert(own.numbers_text()) => Vec::new(),
        Ok(own) => {
            let place =
                |problem: Problem| problem.prefixed(format!("for a student with {}", own.numbers_text()));
            lab_problems(&own).into_iter().map(place).collect()
        }
        Err(problem) => vec![problem.prefixed("for some students")],
    };
    let mut each = [lab_problems(lab)].into_iter().chain((0..students).map(of_student));
    each.find(|problems| !problems.is_empty()).unwrap_or_default()
}

/// Opens every page as the screen would. Each scenario is loaded once, and reported once.
fn lab_problems(lab: &Lab) -> Vec<Problem> {
    let pages: Vec<usize> = (0..lab.pages.len()).collect();
    let check = |pages: &[usize], progress: &Progress| -> Result<Vec<Problem>> {
        let scenario = lab.scenario_at(pages[0], lab.options_at(pages[0]))?;
        let simulation = Simulation::new(Arc::new(scenario), progress)?;
        let view = |page: usize| {
            let view = lab.pages[page].view.as_ref()?;
            check_view(&simulation, view.get_ref()).err().map(|problem| lab.blame(view, problem))
        };
        let task = |page| lab.check_page(page, &simulation.scenario().model, progress).err();
        Ok(pages.iter().flat_map(|&page| [view(page), task(page)]).flatten().collect())
    };
    with_progress("checking", |progress| {
        let settings = pages.chunk_by(|&a, &b| lab.setting(a) == lab.setting(b));
        settings.flat_map(|pages| check(pages, progress).unwrap_or_else(|problem| vec![problem])).collect()
    })
}
