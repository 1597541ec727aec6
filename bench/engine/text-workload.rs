//! The text workload of README.md, shared by every peer. It needs `sprites-workload.rs` as `crate::workload`.

use crate::workload::{Rng, arg};

pub const SIZE: u16 = 12;
const ROWS: usize = 60;
const LINES: usize = 3 * ROWS;

/// The top left corner of a line.
pub fn corner(line: usize) -> [f32; 2] {
    [(line / ROWS * 426) as f32, (line % ROWS * 12) as f32]
}

fn word(r: &mut Rng) -> String {
    (0..r.range(3.0, 9.0) as usize).map(|_| char::from(b'a' + r.range(0.0, 26.0) as u8)).collect()
}

/// The lines of each frame that is timed, or warms up.
pub fn frames() -> Vec<Vec<String>> {
    let (change, seed) = (arg("change", 0), arg("seed", 1) as u64);
    let (mut words, mut numbers) = (Rng(seed), Rng(!seed));
    let vocabulary: Vec<_> = (0..2000).map(|_| word(&mut words)).collect();
    let starts = (words.0, numbers.0);
    let frame = |_| {
        words.0 = if change < 2 { starts.0 } else { words.0 };
        numbers.0 = if change < 1 { starts.1 } else { numbers.0 };
        let mut field = |_| match change {
            3 => format!("{} {}", word(&mut words), word(&mut words)),
            _ => format!("{} {:.2}", vocabulary[words.range(0.0, 1999.0) as usize], numbers.range(0.0, 10_000.0)),
        };
        (0..LINES).map(|_| [0; 4].map(&mut field).join(" ")).collect()
    };
    (0..=arg("warm", 10) + arg("frames", 60)).map(frame).collect()
}
