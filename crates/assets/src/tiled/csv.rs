//! Tile numbers from text with commas between them.

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// Takes numbers from the front of `rest` and counts them. After an error, `rest` starts at the fault.
pub(super) fn read(rest: &mut &[u8], numbers: &mut [u32]) -> Result<usize, usize> {
    let mut count = 0;
    while count < numbers.len() {
        *rest = rest.trim_ascii_start();
        count += match read_plain(rest, &mut numbers[count..]) {
            0 if rest.is_empty() => break,
            0 => {
                numbers[count] = read_any(rest).ok_or(count)?;
                1
            }
            taken => taken,
        };
    }
    Ok(count)
}

/// Takes the numbers within 64 bytes that have at most seven digits, a comma after them, and at most a space before.
///
/// Their lengths are too random to branch on, so it finds all commas first and reads each number as one word.
#[inline]
fn read_plain(rest: &mut &[u8], numbers: &mut [u32]) -> usize {
    let Some(window) = rest.first_chunk::<72>() else { return 0 };
    let word = |at: usize| u64::from_le_bytes(window[at..at + 8].try_into().unwrap_or_default());
    let (mut commas, mut others) = (0, 0);
    for at in (0..64).step_by(8) {
        let is_comma = !at_least(word(at) ^ (ONES * u64::from(b',')), 1) & (ONES << 7);
        commas |= gathered(is_comma) << at;
        others |= gathered(at_least(word(at) ^ (ONES * u64::from(b'0')), 10) & !is_comma) << at;
    }
    // JSON has a space after each comma.
    let spaced = others & commas << 1 != 0;
    let (mut start, mut count) = (0, 0);
    let mut end_of_plain = others.trailing_zeros() as usize;
    while commas != 0 && count < numbers.len() {
        let end = commas.trailing_zeros() as usize;
        let mut first = start;
        if spaced && first == end_of_plain && window[first] == b' ' {
            others &= others - 1;
            (first, end_of_plain) = (first + 1, others.trailing_zeros() as usize);
        }
        if end > end_of_plain || !(1..8).contains(&(end - first)) {
            break;
        }
        numbers[count] = value(word(first & 63) << (8 * (8 - (end - first))));
        (start, count, commas) = (end + 1, count + 1, commas & (commas - 1));
    }
    *rest = &rest[start..];
    count
}

/// The top bit of each byte that is `least` or more.
#[inline]
fn at_least(bytes: u64, least: u64) -> u64 {
    (((bytes & (ONES * 0x7f)) + ONES * (0x80 - least)) | bytes) & (ONES << 7)
}

/// The top bits of eight bytes, side by side.
#[inline]
fn gathered(tops: u64) -> u64 {
    (tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The number whose digits fill the last bytes of a word.
#[inline]
fn value(digits: u64) -> u32 {
    let pairs = (digits & (ONES * 0x0f)).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    ((fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

/// Takes one number in any spelling, and what parts it from the next.
fn read_any(rest: &mut &[u8]) -> Option<u32> {
    let (mut text, mut number) = (*rest, 0u32);
    while let [digit @ b'0'..=b'9', after @ ..] = text {
        (number, text) = (number.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?, after);
    }
    if text.len() == rest.len() {
        return None;
    }
    // Scripts that generate maps often write whole numbers as `1.0`.
    if let [b'.', fraction @ ..] = text {
        text = &fraction[fraction.iter().take_while(|&&digit| digit == b'0').count()..];
    }
    // A line may end with a comma or without one.
    *rest = match text {
        [b',', after @ ..] => after,
        [other, ..] if !other.is_ascii_whitespace() => return None,
        _ => text.trim_ascii_start().strip_prefix(b",").unwrap_or(text),
    };
    Some(number)
}
