//! Seeded damage to valid files.

/// Copies of `file` with bytes changed, dropped, repeated or cut off.
pub fn of(file: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    const WORDS: [&[u8]; 6] = [b"-", b"0", b"99999999999", b"1e9", b"\xff\xff\xff\x7f", b"\0\0\0\0"];
    (0..count).map(move |seed| {
        let (mut random, mut file) = (fastrand::Rng::with_seed(seed), file.to_vec());
        for _ in 0..random.usize(1..4) {
            let (at, word) = (random.usize(..file.len()), WORDS[random.usize(..WORDS.len())]);
            match random.u8(..12) {
                0 => file.truncate(at + 1),
                1 => drop(file.splice(at..at, word.iter().copied())),
                2 if file.len() > 1 => drop(file.remove(at)),
                3..6 => file[at..].iter_mut().zip(word).for_each(|(byte, new)| *byte = *new),
                6..9 => file[at] ^= 1 << random.u8(..8),
                _ => file[at] = random.u8(..),
            }
        }
        file
    })
}
