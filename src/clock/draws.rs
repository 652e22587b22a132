//! Random draws that depend only on the seed, the lane, the purpose and the step.
//!
//! Each step seeds a fresh xoshiro256++ (Blackman and Vigna, 2021) and reads its raw words, so any
//! step can be drawn without the ones before it, and every platform and release agrees.

use rand::distr::Distribution;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// What the draws are for. Each purpose has a stream of its own, so that one never shifts another.
/// The numbers are part of every seeded result.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// Which state comes next.
    Step = 0,
    /// Which state a walk begins in.
    Start = 1,
    /// The steps of many walkers at once.
    Crowd = 2,
    /// What else happened in a step: the roll, or the proposal.
    Detail = 3,
    /// The choices inside an algorithm, such as where a search begins.
    Method = 4,
    /// Which symbol a hidden state emits.
    Emission = 5,
    /// The numbers that a lab gives to one student.
    Student = 6,
}

/// A uniform number in [0, 1), with 53 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draw(u64);

impl Draw {
    const COUNT: u64 = 1 << 53;

    /// The draw at or just below `value`, kept inside [0, 1).
    #[inline]
    pub fn from_value(value: f64) -> Self {
        Self(((value * Self::COUNT as f64) as u64).min(Self::COUNT - 1))
    }

    /// The draw as a float, with no rounding.
    #[inline]
    pub fn value(self) -> f64 {
        self.0 as i64 as f64 / Self::COUNT as f64
    }

    /// Which of `count` equal parts of [0, 1) holds the draw.
    #[inline]
    pub fn index(self, count: usize) -> usize {
        ((u128::from(self.0 << 11) * count as u128) >> 64) as usize
    }

    /// Two draws that enclose all those whose [`Self::index`] among `count` is `index`.
    pub(crate) fn bounds(index: usize, count: usize) -> (Self, Self) {
        // A float quotient is within one draw of the boundary, and far quicker than a 128-bit one.
        let part = |index: usize| Self::from_value(index as f64 / count as f64).0;
        let last = (part(index + 1) + 2).min(Self::COUNT - 1);
        (Self(part(index).saturating_sub(2)), Self(last))
    }
}

/// The source of one lane's draws for one purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draws {
    key: [u64; 4],
}

impl Draws {
    /// Draws that are independent of those for any other seed, lane or purpose. A lane is a walker's number.
    pub fn new(seed: u64, lane: usize, purpose: Purpose) -> Self {
        let hash = mix(mix(mix(seed) ^ lane as u64) ^ purpose as u64);
        Self { key: [1, 2, 3, 4].map(|word| mix(hash ^ mix(word))) }
    }

    /// As [`Self::new`], with a text in place of the lane.
    pub(crate) fn of_text(seed: u64, text: &str, purpose: Purpose) -> Self {
        Self::new(text.bytes().fold(mix(seed), |hash, byte| mix(hash ^ u64::from(byte))), 0, purpose)
    }

    /// The first draw of a step.
    #[inline]
    pub fn at(&self, step: u64) -> Draw {
        self.stream(step).draw()
    }

    /// All the draws of a step, for one that needs many.
    #[inline]
    pub fn stream(&self, step: u64) -> Stream {
        // Every word has its own key, so no seed's sequence is another's, shifted.
        let mut words = self.key.map(|key| mix(key.wrapping_add(step.wrapping_mul(GOLDEN))));
        // This rules out the all-zero state, which lets the compiler drop the unread words.
        words[1] |= 1;
        let mut seed = [0; 32];
        seed.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        Stream(Xoshiro256PlusPlus::from_seed(seed))
    }
}

/// The draws of one step, in order.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// The next of this step's draws, independent of those before it.
    #[inline]
    pub fn draw(&mut self) -> Draw {
        Draw(self.0.next_u64() >> 11)
    }

    /// A draw from a library's distribution. Unlike the others, these may differ between releases.
    pub(crate) fn sample(&mut self, distribution: &impl Distribution<f64>) -> f64 {
        distribution.sample(&mut self.0)
    }

    /// Puts `items` in a uniformly random order (Fisher and Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.draw().index(last + 1));
        }
    }
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function (Steele, Lea and Flood, 2014).
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(GOLDEN);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
