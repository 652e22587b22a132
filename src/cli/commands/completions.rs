//! `walklab completions`: a shell's script for commands, flags and presets.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;

use crate::cli::output::Printer;
use crate::cli::{Arguments, Outcome};
use crate::scenario::PRESETS;

/// Bash offers files only where nothing else matches, so `casino` would hide `cats.csv`.
const BASH_FILES: &str = r#"
_walklab_with_files() {
    _walklab "$@"
    local word file
    for word in "${COMPREPLY[@]}"; do
        if [[ " PRESETS " == *" $word "* ]]; then
            compopt -o filenames 2>/dev/null
            while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$2")
            break
        fi
    done
    return 0
}
complete -F _walklab_with_files -o bashdefault -o default walklab
"#;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell to write a script for
    shell: Shell,
}

impl Completions {
    pub fn run(self, printer: &Printer) -> Outcome {
        printer.refuse_table("`completions`")?;
        let (command, presets) = (Arguments::command(), Vec::from_iter(preset_names()).join(" "));
        // clap completes a list of values or a file, but not both, so files are added to its script.
        let script = match self.shell {
            Shell::Bash => self.script(with_presets(command)) + &BASH_FILES.replace("PRESETS", &presets),
            Shell::Zsh => {
                let sources = format!("compadd {presets}; _files");
                self.script(with_presets(without_source(&command)))
                    .replace(&format!("({presets})"), &format!("{{{sources}}}"))
                    .replace(":_walklab_commands\"", &format!(":{{_walklab_commands; {sources}}}\""))
            }
            _ => self.script(command),
        };
        Ok(io::stdout().lock().write_all(script.as_bytes())?)
    }

    /// In memory, since clap panics if its reader goes away.
    fn script(&self, mut command: Command) -> String {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "walklab", &mut script);
        String::from_utf8_lossy(&script).into_owned()
    }
}

fn preset_names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|preset| preset.name)
}

/// A copy of the command line in which every `SOURCE` is a preset. It never parses anything.
fn with_presets(command: Command) -> Command {
    let offer = |argument: Arg| match argument.get_value_names() {
        Some([name]) if name == "SOURCE" => argument.value_parser(PossibleValuesParser::new(preset_names())),
        _ => argument,
    };
    command.mut_args(offer).mut_subcommands(with_presets)
}

/// With a `SOURCE` ahead of the commands, clap's script for zsh takes every command for one.
fn without_source(command: &Command) -> Command {
    Command::new("walklab")
        .version(env!("CARGO_PKG_VERSION"))
        .args(command.get_arguments().filter(|argument| !argument.is_positional()).cloned())
        .subcommands(command.get_subcommands().cloned())
}
