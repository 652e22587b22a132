//! Playing: turning elapsed time into steps.

use std::time::Duration;

use super::keys::Direction;
use crate::words::{Language, numbers};

/// Steps a second. The last is more than any machine takes.
const SPEEDS: [f64; 12] = [1.0, 2.0, 4.0, 10.0, 30.0, 100.0, 1e3, 1e4, 1e5, 1e6, 1e7, 5e8];
const FRAME_RATE: f64 = 30.0;

pub struct Player {
    pub playing: bool,
    speed: usize,
    /// The part of a step that has been earned and not yet taken.
    owed: f64,
}

impl Default for Player {
    fn default() -> Self {
        Self { playing: false, speed: 2, owed: 0.0 }
    }
}

impl Player {
    pub fn change_speed(&mut self, direction: Direction) {
        self.speed = direction.nudge(self.speed, SPEEDS.len());
    }

    /// The time between ticks, while playing.
    pub fn period(&self) -> Option<Duration> {
        self.playing.then(|| Duration::from_secs_f64(1.0 / SPEEDS[self.speed].min(FRAME_RATE)))
    }

    /// The steps due after `elapsed`. Time spent suspended or stalled is not made up.
    pub fn steps_due(&mut self, elapsed: Duration) -> u64 {
        let Some(period) = self.period() else { return 0 };
        self.owed += elapsed.min(period * 2).as_secs_f64() * SPEEDS[self.speed];
        let steps = self.owed.round();
        self.owed -= steps;
        steps as u64
    }

    pub fn speed_label(&self, language: Language) -> String {
        match self.speed + 1 == SPEEDS.len() {
            true => language.full_speed(),
            false => language.speed(&numbers::brief(SPEEDS[self.speed])),
        }
    }
}
