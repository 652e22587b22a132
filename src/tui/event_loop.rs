//! The loop: block on one channel, drain it, run the jobs that are asked for, and draw.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;

use crossterm::event::MouseEventKind::{Down, ScrollDown, ScrollUp};
use crossterm::event::{self, KeyEventKind};

use super::app::{App, Effect, Event};
use super::terminal::{RawTerminal, restore_on_panic};
use super::watch::{Watch, watch};
use crate::sim::Jobs;

enum Message {
    Event(Event),
    Resized,
    JobDone,
    /// From a signal.
    #[cfg(unix)]
    Suspend,
}

pub fn run(mut app: App) -> io::Result<()> {
    let outcome = run_until_quit(&mut app);
    if outcome.is_err() {
        app.update(Event::Ending);
    }
    app.finish_saving();
    outcome
}

fn run_until_quit(app: &mut App) -> io::Result<()> {
    let (sender, messages) = channel();
    #[cfg(unix)]
    forward_signals(sender.clone())?;
    restore_on_panic();
    let mut terminal = RawTerminal::enter()?;
    forward_input(sender.clone());
    let (mut last_tick, mut is_stale, mut watches) = (Instant::now(), true, Watches::default());
    dispatch(app, &sender);
    loop {
        watches.follow(app.watched(), &sender);
        if std::mem::take(&mut is_stale) {
            let area = terminal.draw(|buffer| drop(app.draw(buffer)))?;
            app.resize(area);
        }
        let was_playing = app.tick_period().is_some();
        for message in wait(&messages, app.tick_period().map(|period| last_tick + period)) {
            // While playing, the next tick shows what a job has done.
            is_stale |= !(was_playing && matches!(message, Message::JobDone));
            match message {
                Message::Event(event) => app.update(event),
                #[cfg(unix)]
                Message::Suspend => terminal = suspend(terminal)?,
                Message::Resized | Message::JobDone => {}
            }
            dispatch(app, &sender);
            match app.take_effect() {
                Some(Effect::Quit) => return Ok(()),
                Some(Effect::Suspend) => terminal = suspend(terminal)?,
                None => {}
            }
        }
        if !was_playing {
            last_tick = Instant::now();
        } else if app.tick_period().is_some_and(|period| last_tick.elapsed() >= period) {
            app.update(Event::Tick(last_tick.elapsed()));
            dispatch(app, &sender);
            (last_tick, is_stale) = (Instant::now(), true);
        }
    }
}

#[derive(Default)]
struct Watches {
    files: Vec<PathBuf>,
    _watchers: Vec<Watch>,
}

impl Watches {
    fn follow(&mut self, mut files: Vec<PathBuf>, sender: &Sender<Message>) {
        files.dedup();
        if files != self.files {
            let start = |file: &PathBuf| {
                let sender = sender.clone();
                watch(file.clone(), move |file| drop(sender.send(Message::Event(Event::FileChanged(file)))))
            };
            *self = Self { _watchers: files.iter().filter_map(start).collect(), files };
        }
    }
}

/// All that has arrived, once something has or the deadline has passed.
fn wait(messages: &Receiver<Message>, deadline: Option<Instant>) -> Vec<Message> {
    let first = match deadline {
        Some(deadline) => messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
        None => messages.recv().ok(),
    };
    first.into_iter().chain(messages.try_iter()).collect()
}

/// Runs quick jobs here, so that their results are in this frame, and gives each other job a thread.
fn dispatch(app: &mut App, sender: &Sender<Message>) {
    Jobs::run_inline(|jobs| {
        app.refresh(jobs);
        for job in jobs.0.extract_if(.., |job| !job.is_quick()) {
            let sender = sender.clone();
            thread::spawn(move || {
                job.run();
                let _ = sender.send(Message::JobDone);
            });
        }
    });
}

/// Input has its own thread because crossterm's read never returns once the terminal has closed.
fn forward_input(sender: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let _ = match event {
                event::Event::Key(key) if key.kind != KeyEventKind::Release => {
                    sender.send(Message::Event(Event::Key(key)))
                }
                event::Event::Mouse(
                    mouse @ event::MouseEvent { kind: Down(_) | ScrollUp | ScrollDown, .. },
                ) => sender.send(Message::Event(Event::Mouse(mouse))),
                event::Event::Paste(text) => sender.send(Message::Event(Event::Paste(text))),
                event::Event::Resize(..) => sender.send(Message::Resized),
                _ => continue,
            };
        }
        let _ = sender.send(Message::Event(Event::Ending));
    });
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let _ =
                sender.send(if signal == SIGTSTP { Message::Suspend } else { Message::Event(Event::Ending) });
        }
    });
    Ok(())
}

/// Gives the terminal back, and takes it again when the shell resumes the program.
fn suspend(terminal: RawTerminal) -> io::Result<RawTerminal> {
    drop(terminal);
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    RawTerminal::enter()
}
