//! The loop: block on one channel, drain it, run the jobs that are asked for, and draw.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;

use crossterm::event::{self, KeyEvent, KeyEventKind};

use super::app::{App, Effect, Event};
use super::terminal::{Screen, restore_on_panic};
use crate::sim::Jobs;

enum Message {
    Key(KeyEvent),
    Resized,
    JobDone,
    /// From a signal, or the end of input.
    Demand(Effect),
}

pub fn run(mut app: App) -> io::Result<()> {
    let (sender, messages) = channel();
    #[cfg(unix)]
    forward_signals(sender.clone())?;
    restore_on_panic();
    let mut screen = Screen::enter()?;
    forward_input(sender.clone());
    let (mut last_tick, mut is_stale) = (Instant::now(), true);
    loop {
        dispatch(&mut app, &sender);
        if std::mem::take(&mut is_stale) {
            screen.draw(|buffer| app.draw(buffer))?;
        }
        let was_playing = app.tick_period().is_some();
        for message in wait(&messages, app.tick_period().map(|period| last_tick + period)) {
            // While playing, the next tick shows what a job has done.
            is_stale |= !(was_playing && matches!(message, Message::JobDone));
            let effect = match message {
                Message::Key(key) => app.update(Event::Key(key)),
                Message::Demand(effect) => Some(effect),
                Message::Resized | Message::JobDone => None,
            };
            match effect {
                Some(Effect::Quit) => return Ok(()),
                Some(Effect::Suspend) => screen = suspend(screen)?,
                None => dispatch(&mut app, &sender),
            }
        }
        if !was_playing {
            last_tick = Instant::now();
        } else if app.tick_period().is_some_and(|period| last_tick.elapsed() >= period) {
            app.update(Event::Tick(last_tick.elapsed()));
            (last_tick, is_stale) = (Instant::now(), true);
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
                event::Event::Key(key) if key.kind != KeyEventKind::Release => sender.send(Message::Key(key)),
                event::Event::Resize(..) => sender.send(Message::Resized),
                _ => continue,
            };
        }
        let _ = sender.send(Message::Demand(Effect::Quit));
    });
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let _ =
                sender.send(Message::Demand(if signal == SIGTSTP { Effect::Suspend } else { Effect::Quit }));
        }
    });
    Ok(())
}

/// Gives the terminal back, and takes it again when the shell resumes the program.
fn suspend(screen: Screen) -> io::Result<Screen> {
    drop(screen);
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
    Screen::enter()
}
