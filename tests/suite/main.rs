//! Tests through the public doors: the library, the command line, frames, and a real terminal.
//! They are one program so that they link once.
#![cfg(test)]

mod clock;
mod commands;
mod fixtures;
mod sampling;
mod scenarios;
mod screens;
mod stationary;
#[cfg(unix)]
mod terminal;
