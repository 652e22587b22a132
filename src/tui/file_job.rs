//! Writing files for the screen. Each write runs as a job, so that updating the app touches no file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::clock::Cost;
use crate::formats::write_file;
use crate::problem::{Problem, Result};
use crate::scenario::Setting;
use crate::sim::{Jobs, Pending};

pub struct FileJob {
    cost: Cost,
    work: Box<dyn FnOnce() -> Result<FileOutcome> + Send>,
}

pub enum FileOutcome {
    Wrote(PathBuf),
    Saved {
        setting: Setting,
        file: PathBuf,
        document: Arc<str>,
    },
    /// `document` is the draft that was `replaced`, with whatever had been turned or set written in.
    SavedAs {
        setting: Setting,
        file: PathBuf,
        replaced: Option<Arc<str>>,
        document: Arc<str>,
    },
    /// Nothing could be written under the name that was typed.
    Refused {
        name: String,
        problem: Problem,
    },
    /// Nothing was written, since the file has changed on disk.
    Conflict,
}

impl FileJob {
    pub fn new(cost: Cost, work: impl FnOnce() -> Result<FileOutcome> + Send + 'static) -> Self {
        Self { cost, work: Box::new(work) }
    }

    /// Writes a file, with a number after `stem` if that name is taken.
    pub fn new_file(
        stem: &Path,
        extension: &'static str,
        cost: Cost,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> Self {
        let stem = stem.to_owned();
        Self::new(cost, move || {
            let path = free_name(&stem, extension);
            write_file(&path, false, write).map(|()| FileOutcome::Wrote(path))
        })
    }
}

#[derive(Default)]
pub struct FileJobs {
    waiting: Vec<FileJob>,
    running: Vec<Pending<Result<FileOutcome>>>,
}

impl FileJobs {
    pub fn push(&mut self, file_job: FileJob) {
        self.waiting.push(file_job);
    }

    pub fn are_done(&self) -> bool {
        self.waiting.is_empty() && self.running.is_empty()
    }

    /// Starts those that wait, and gives the results of those that have finished.
    pub fn refresh(&mut self, jobs: &mut Jobs) -> Vec<Result<FileOutcome>> {
        self.running
            .extend(self.waiting.drain(..).map(|file_job| jobs.start(file_job.cost, |_| (file_job.work)())));
        let mut results = Vec::new();
        self.running.retain(|pending| pending.take().map(|result| results.push(result)).is_none());
        results
    }
}

pub fn free_name(stem: &Path, extension: &str) -> PathBuf {
    let name = |number: u32| {
        let mut name = stem.as_os_str().to_owned();
        name.push(if number == 1 { format!(".{extension}") } else { format!("-{number}.{extension}") });
        PathBuf::from(name)
    };
    (1..u32::MAX).map(name).find(|path| path.symlink_metadata().is_err()).unwrap_or_else(|| name(1))
}
