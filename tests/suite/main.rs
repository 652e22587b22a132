//! Tests through the public doors: the library, the command line, frames, and a real terminal.
//! They are one program so that they link once.
#![cfg(test)]

#[macro_use]
mod screens;

mod aggregation;
mod analysis;
mod building;
mod clock;
mod commands;
mod constructors;
mod continuous;
mod documents;
mod editing;
mod fits;
mod fixtures;
mod fluency;
mod graph_files;
mod growth;
mod help;
mod hidden;
mod hidden_screens;
mod homework;
mod labs;
mod lessons;
mod limits;
mod marking;
mod measures;
mod models;
mod mouse;
mod mutations;
mod names;
mod observations;
mod pictures;
mod question_screens;
mod questions;
mod readings;
mod recall;
mod recording;
mod reports;
mod rules;
mod rules_screens;
mod samplers;
mod sampling;
mod saving;
mod scenarios;
mod stationary;
mod studies;
mod tables;
#[cfg(unix)]
mod terminal;
mod text;
mod tooling;
