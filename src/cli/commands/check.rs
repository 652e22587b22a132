//! `walklab check`: loads each source in full, and reports every one that is invalid.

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
use crate::tui::check_view;

#[derive(clap::Args)]
pub struct Check {
    /// Presets, scenario files or data files
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    flags: SourceFlags,
}

impl Check {
    pub fn run(self, printer: &Printer) -> Outcome {
        let check = |path: &PathBuf| {
            let scenario = load::<f64>(path, self.flags.options()).map_err(complain).ok();
            let problems =
                scenario.iter().flat_map(|scenario| &scenario.lab).flat_map(|lab| lab_problems(lab));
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
