use crate::cli::Outcome;
use crate::cli::output::Format;
#[derive(clap::Args)]
pub struct Report;
impl Report {
    pub fn run(self, _: Format) -> Outcome {
        Err(crate::formats::Problem::new("this command is not built yet").into())
    }
}
