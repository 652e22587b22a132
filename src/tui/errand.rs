//! Writing files for the screen. An errand runs as a job, so that updating the app touches no file.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::clock::Cost;
use crate::formats::{Result, write_file};
use crate::sim::{Jobs, Pending};

pub struct Errand {
    cost: Cost,
    /// Gives the file that it wrote.
    work: Box<dyn FnOnce() -> Result<PathBuf> + Send>,
}

impl Errand {
    pub fn new(cost: Cost, work: impl FnOnce() -> Result<PathBuf> + Send + 'static) -> Self {
        Self { cost, work: Box::new(work) }
    }

    /// Writes a file in the working folder, with a number after `stem` if that name is taken.
    pub fn new_file(
        stem: &str,
        extension: &'static str,
        cost: Cost,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> Self {
        let stem = stem.to_owned();
        Self::new(cost, move || {
            let path = free_name(&stem, extension);
            write_file(&path, false, write).map(|()| path)
        })
    }
}

#[derive(Default)]
pub struct Errands {
    waiting: Vec<Errand>,
    running: Vec<Pending<Result<PathBuf>>>,
}

impl Errands {
    pub fn push(&mut self, errand: Errand) {
        self.waiting.push(errand);
    }

    /// Starts those that wait, and gives the result of one that has finished.
    pub fn refresh(&mut self, jobs: &mut Jobs) -> Option<Result<PathBuf>> {
        self.running
            .extend(self.waiting.drain(..).map(|errand| jobs.start(errand.cost, |_| (errand.work)())));
        let (place, result) =
            self.running.iter().enumerate().find_map(|(place, pending)| Some((place, pending.take()?)))?;
        self.running.remove(place);
        Some(result)
    }
}

pub fn free_name(stem: &str, extension: &str) -> PathBuf {
    let name = |number: u32| match number {
        1 => PathBuf::from(format!("{stem}.{extension}")),
        _ => PathBuf::from(format!("{stem}-{number}.{extension}")),
    };
    (1..u32::MAX).map(name).find(|path| path.symlink_metadata().is_err()).unwrap_or_else(|| name(1))
}
