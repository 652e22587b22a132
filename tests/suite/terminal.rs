//! The real binary in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::fixtures::Folder;

struct Session {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Session {
    fn start(arguments: &str) -> Self {
        Self::start_in(&std::env::temp_dir(), arguments)
    }

    fn start_in(folder: &Path, arguments: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_walklab"));
        command.args(arguments.split_whitespace());
        command.cwd(folder);
        [("TERM", "xterm-256color"), ("LC_ALL", "C.UTF-8")]
            .into_iter()
            .for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        let mut session = Self { child, master: pair.master, keys, output, parser: vt100::Parser::default() };
        session.shows("q quit");
        session
    }

    fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    fn until(&mut self, is_done: impl Fn(&vt100::Screen) -> bool) {
        while !is_done(self.parser.screen()) {
            let bytes = self.output.recv_timeout(Duration::from_secs(30));
            self.parser
                .process(&bytes.unwrap_or_else(|_| panic!("stuck on:\n{}", self.parser.screen().contents())));
        }
    }

    fn shows(&mut self, text: &str) {
        self.until(|screen| screen.contents().contains(text));
    }

    fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    fn is_given_back(&mut self) {
        self.until(|screen| !screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(self.parser.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn the_arrow_keys_retrace_the_walk_command() {
    let path = Folder::with(&[]).json("walk animals --seed 11 --steps 3000000")["path"].take();
    let mut session = Session::start("--seed 11");
    for (keys, step, shown) in
        [("\x1b[C\x1b[C\x1b[C", 3, "3"), ("\x1b[D", 2, "2"), ("g3e6\r\x1b[D", 2_999_999, "2,999,999")]
    {
        session.press(keys);
        session.shows(&format!("t = {shown}  seed"));
        session.shows(&format!("@{}", path[step].as_str().unwrap()));
    }
}

#[test]
fn keys_work_during_a_seek_that_would_take_days() {
    let mut session = Session::start("chibany");
    session.press("g1e15\r");
    session.shows("going to");
    session.press("0");
    session.shows("t = 0  seed");
}

#[test]
fn every_way_out_gives_the_terminal_back() {
    for way in ["q", "\x03", "TERM", "HUP"] {
        let mut session = Session::start("animals");
        if way.len() == 1 {
            session.press(way)
        } else {
            session.signal(way)
        }
        session.is_given_back();
        assert!(session.child.wait().unwrap().success());
    }
}

#[test]
fn suspending_gives_the_terminal_back_until_it_resumes() {
    let mut session = Session::start("animals");
    session.press("l\x1a");
    session.is_given_back();
    // The signal may arrive just before the program stops itself, so it is repeated.
    while !session.parser.screen().alternate_screen() {
        session.signal("CONT");
        session.parser.process(&session.output.recv_timeout(Duration::from_millis(200)).unwrap_or_default());
    }
    session.shows("t = 1  seed");
}

#[test]
fn a_save_in_an_editor_reloads_even_by_renaming() {
    let coin =
        |side: &str| format!("[chain]\nstates = ['{side}', 'Tails']\nmatrix = [[0.5, 0.5], [0.5, 0.5]]");
    let folder = Folder::with(&[("coin.toml", &coin("Heads")), ("new", &coin("Sunny"))]);
    let mut session = Session::start_in(&folder.path(""), "coin.toml");
    std::fs::rename(folder.path("new"), folder.path("coin.toml")).unwrap();
    session.shows("Sunny");
    folder.write("coin.toml", &coin("Rainy"));
    session.shows("Rainy");
}

#[test]
fn a_dropped_connection_loses_no_edit() {
    let folder = Folder::with(&[]);
    let mut session = Session::start_in(&folder.path(""), "chibany");
    session.press("e0.18\r");
    session.shows("edited");
    session.signal("HUP");
    assert!(session.child.wait().unwrap().success());
    assert_eq!(folder.json("stationary chibany-edited.toml --exact")["stationary"][0]["Tonkatsu"], "1/2");
}

#[test]
fn csv_on_a_terminal_has_no_control_characters() {
    // The name holds the words that a session waits for.
    let folder = Folder::with(&[("edges.csv", "from,to\n\u{1b}[2Jq quit,b\n")]);
    Session::start_in(folder.0.path(), "rank edges.csv --format csv").shows("[2Jq quit");
}

#[test]
fn reloading_outlives_its_folder() {
    let (folder, model) =
        (Folder::with(&[]), |name| format!("[chain]\nstates = ['{name}']\nmatrix = [[1]]\n"));
    let make = |name| {
        std::fs::create_dir(folder.path("week")).unwrap();
        folder.write("week/m.toml", &model(name));
    };
    make("First");
    let mut session = Session::start_in(&folder.path("week"), "m.toml");
    std::fs::remove_dir_all(folder.path("week")).unwrap();
    make("Second");
    session.shows("Second");
    folder.write("week/m.toml", &model("Third"));
    session.shows("Third");
}
