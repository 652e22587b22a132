//! The manual is held to the product: its examples run, its links lead somewhere, and its pictures
//! and key table are current. docs/architecture.md states the conventions.

use std::fs;
use std::path::{Path, PathBuf};

use walklab::scenario::PRESETS;
use walklab::tui::key_reference;

use crate::fixtures::*;

/// With this variable set, what is made from the product is rewritten instead of compared.
const REWRITE: &str = "WALKLAB_REWRITE";

fn project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(project(path)).unwrap()
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn pages() -> Vec<PathBuf> {
    [vec![project("README.md")], files("docs", "md")].concat()
}

pub fn keep_current(path: &str, current: &str) {
    if std::env::var_os(REWRITE).is_some() {
        fs::write(project(path), current).unwrap();
    }
    let is_current = fs::read_to_string(project(path)).is_ok_and(|stored| stored == current);
    assert!(is_current, "{path} is stale: run `{REWRITE}=1 cargo test documents`");
}

/// Arguments as a shell splits them, where only double quotes group.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

/// A fenced block of a page.
struct Block<'a> {
    language: &'a str,
    text: &'a str,
}

impl<'a> Block<'a> {
    fn all(page: &'a str) -> impl Iterator<Item = Self> {
        let fenced = page.split("```").skip(1).step_by(2);
        fenced.filter_map(|block| block.split_once('\n')).map(|(language, text)| Self { language, text })
    }

    /// The name and contents of the file that a block shows, if its first line is `# NAME.EXTENSION`.
    fn file(&self) -> Option<(&'a str, &'a str)> {
        let (name, contents) = self.text.strip_prefix("# ")?.split_once('\n')?;
        (name.contains('.') && !name.contains(' ')).then_some((name, contents))
    }

    /// Whether this is TOML with a table, and not a few keys out of one.
    fn is_scenario(&self) -> bool {
        self.language == "toml" && self.text.lines().any(|line| line.starts_with('['))
    }
}

/// A folder with the files that a page shows.
fn folder_of(page: &str) -> Folder {
    Folder::with(&Block::all(page).filter_map(|block| block.file()).collect::<Vec<_>>())
}

/// Runs one command, which must print the lines that are shown under it, in their order.
fn run_example(folder: &Folder, arguments: &str, shown: &[&str]) {
    let output = folder.command("").args(words(arguments)).output().unwrap();
    let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    let should_fail = shown.iter().any(|line| line.starts_with("error"));
    assert_eq!(output.status.success(), !should_fail, "walklab{arguments}\n{printed}");
    let mut lines = printed.lines();
    for line in shown.iter().filter(|line| !["", "..."].contains(line)) {
        assert!(
            lines.any(|found| found.trim_end() == *line),
            "walklab{arguments} lacks\n{line}\nin\n{printed}"
        );
    }
}

#[test]
fn the_examples_print_what_the_pages_show() {
    let mut count = 0;
    for page in pages().iter().map(read) {
        let folder = folder_of(&page);
        for block in Block::all(&page).filter(|block| block.language == "console") {
            let lines: Vec<&str> = block.text.lines().collect();
            for example in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                let arguments = example[0].strip_prefix("$ walklab");
                let arguments =
                    arguments.unwrap_or_else(|| panic!("`{}` must begin with `$ walklab`", example[0]));
                run_example(&folder, arguments, &example[1..]);
                count += 1;
            }
        }
    }
    assert!(count > 0);
}

#[test]
fn the_scenarios_in_the_pages_are_valid() {
    for page in pages().iter().map(read) {
        let folder = folder_of(&page);
        for block in Block::all(&page).filter(Block::is_scenario) {
            fs::write(folder.0.path().join("block.toml"), block.text).unwrap();
            let output = folder.run("check block.toml");
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[test]
fn the_screenshots_are_current() {
    let (list, folder) = (read("screenshots/list.txt"), Folder::with(&[]));
    let shots: Vec<_> =
        list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' ')).collect();
    for (file, arguments) in &shots {
        let output = folder.command("snapshot -o").arg(file).args(words(arguments)).output().unwrap();
        assert!(output.status.success(), "{file}: {}", String::from_utf8_lossy(&output.stderr));
        keep_current(&format!("screenshots/{file}"), &folder.read(file));
    }
    // The one other picture is the recording.
    assert_eq!(
        files("screenshots", "svg").len(),
        shots.len() + 1,
        "a picture is not in screenshots/list.txt"
    );
}

#[test]
fn the_key_table_is_current() {
    let (page, table) = (read("docs/keys.md"), key_reference());
    let (before, rest) = page.split_once(table.lines().next().unwrap()).unwrap();
    let (_, after) = rest.split_once("\n\n").unwrap();
    keep_current("docs/keys.md", &format!("{before}{table}\n{after}"));
}

#[test]
fn every_link_leads_to_a_file() {
    for path in pages() {
        for link in read(&path).split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.contains("://") || path.parent().unwrap().join(link).exists(),
                "{}: {link}",
                path.display()
            );
        }
    }
}

#[test]
fn every_preset_is_in_the_manual() {
    let manual: String = pages().iter().map(read).collect();
    for preset in PRESETS {
        assert!(manual.contains(&format!("`{}`", preset.name)), "no page names `{}`", preset.name);
    }
}
