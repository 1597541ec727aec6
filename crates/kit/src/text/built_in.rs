//! The built-in font: the letters of `font8x8`, Cyrillic from `embedded-graphics`, and marks stacked on both.

use embedded_graphics::geometry::Point;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_5::FONT_8X13_BOLD;
use font8x8::legacy::{BASIC_LEGACY, BLOCK_LEGACY, BOX_LEGACY, GREEK_LEGACY, HIRAGANA_LEGACY, LATIN_LEGACY};
use unicode_normalization::UnicodeNormalization;

/// The side of a cell.
pub(super) const CELL: f32 = 8.0;
/// How many rows of a cell lie above the baseline.
pub(super) const ASCENT: usize = 7;
/// How many rows marks may rise above the cell.
pub(super) const ABOVE: usize = 3;
/// The first row below the baseline.
const FLOOR: usize = ABOVE + ASCENT;

/// Rows of eight pixels, with the lowest bit at the left: those above the cell, its own, and two below it.
pub(super) type Rows = [u8; ABOVE + 10];

/// The box that stands for a character which no font has.
pub(super) fn missing() -> Rows {
    in_cell([0x7e, 0x42, 0x42, 0x42, 0x42, 0x42, 0x7e, 0])
}

pub(super) fn rows(character: char) -> Option<Rows> {
    let code = character as usize;
    let inked = |cell: [u8; 8]| (cell != [0; 8]).then(|| in_cell(cell));
    match twin(character) {
        twin if twin != character => rows(twin),
        '!'..='~' => inked(BASIC_LEGACY[code]),
        // These take the same marks as their stacked kin, so that Vietnamese tones look alike on every vowel.
        '¡'..='ÿ' if character.nfd().count() == 1 => inked(LATIN_LEGACY[code - 0xa0]),
        'ΐ'..='ω' => inked(GREEK_LEGACY[code - 0x390]),
        '─'..='╿' => inked(BOX_LEGACY[code - 0x2500]),
        '▀'..='▟' => inked(BLOCK_LEGACY[code - 0x2580]),
        'ぁ'..='ゞ' => inked(HIRAGANA_LEGACY[code - 0x3040]),
        'đ' => added('d', &[(1, 0x7c)]),
        'ł' => added('l', &[(2, 0x30), (4, 0x03)]),
        'Ł' => added('L', &[(2, 0x18), (4, 0x01)]),
        'Ґ' => added('Г', &[(-2, 0x30), (-1, 0x30)]),
        'ґ' => added('г', &[(0, 0x30), (1, 0x30)]),
        'ı' => rows('i').map(undotted),
        '…' => Some(in_cell([0, 0, 0, 0, 0, 0xdb, 0xdb, 0])),
        _ if character.nfd().count() > 1 => marked(character),
        'Ђ'..='џ' | '№' => Some(cyrillic(character)),
        _ => None,
    }
}

/// The character that looks the same at this size.
fn twin(character: char) -> char {
    const THESE: &str = "АВЕКМНОРСТХЅІЈаеорсухѕіјĐ‐‑‒–—−‘’ʼ“”„";
    const THOSE: &str = "ABEKMHOPCTXSIJaeopcyxsijÐ------'''\"\"\"";
    let pairs = THESE.chars().zip(THOSE.chars());
    pairs.take_while(|_| !character.is_ascii()).find(|pair| pair.0 == character).map_or(character, |pair| pair.1)
}

fn in_cell(cell: [u8; 8]) -> Rows {
    let mut rows = Rows::default();
    rows[ABOVE..][..8].copy_from_slice(&cell);
    rows
}

/// A letter with more pixels in some rows of its cell.
fn added(letter: char, strokes: &[(isize, u8)]) -> Option<Rows> {
    let mut rows = rows(letter)?;
    strokes.iter().for_each(|&(row, bits)| rows[ABOVE.strict_add_signed(row)] |= bits);
    Some(rows)
}

fn undotted(mut rows: Rows) -> Rows {
    rows[..ABOVE + 2].fill(0);
    rows
}

fn top_of(rows: &Rows) -> usize {
    rows.iter().position(|&row| row != 0).unwrap_or(FLOOR)
}

/// Lowers a letter's top to row `top`, by leaving out the rows that are most like their neighbours.
fn squeeze(rows: &mut Rows, top: usize) {
    for first in top_of(rows)..top {
        let loss = |&at: &usize| {
            let unlike = |other: usize| (rows[at] ^ rows[other]).count_ones();
            let is_same = |row: &&u8| **row == rows[at];
            let repeats =
                rows[at..FLOOR].iter().take_while(is_same).chain(rows[..at].iter().rev().take_while(is_same)).count();
            (unlike(at - 1).min(unlike(at + 1)), FLOOR - repeats, rows[at].count_ones(), FLOOR - at)
        };
        let Some(spare) = (first + 1..FLOOR - 1).min_by_key(loss) else { return };
        rows.copy_within(first..spare, first + 1);
        rows[first] = 0;
    }
}

/// A letter of the 8x13 font, which is as bold as the 8x8 one, brought down to its height.
fn cyrillic(character: char) -> Rows {
    const BASELINE: i32 = 11;
    let index = FONT_8X13_BOLD.glyph_mapping.index(character) as i32;
    let corner = Point::new(index % 16 * 8, index / 16 * 13 + BASELINE - FLOOR as i32);
    let is_on =
        |x: i32, y: usize| FONT_8X13_BOLD.image.pixel(corner + Point::new(x, y as i32)).is_some_and(|it| it.is_on());
    let mut rows: Rows = std::array::from_fn(|y| (0..8).map(|x| u8::from(y <= FLOOR + 1 && is_on(x, y)) << x).sum());
    if rows.iter().all(|row| row & 1 == 0) {
        rows = rows.map(|row| row >> 1);
    }
    let top = if top_of(&rows) > ABOVE { ABOVE + 2 } else { ABOVE };
    squeeze(&mut rows, top);
    // The cell has one row for tails.
    rows[FLOOR + 1] = 0;
    rows
}

const GRAVE: &[u8] = &[0x06, 0x0c];
const ACUTE: &[u8] = &[0x18, 0x0c];
const HOOK: &[u8] = &[0x0e, 0x18, 0x0c];
const CIRCUMFLEX: &[u8] = &[0x0c, 0x12];

/// A letter with the marks that it decomposes into.
fn marked(character: char) -> Option<Rows> {
    let mut parts = character.nfd();
    let letter = twin(parts.next()?);
    let (mut rows, mut stack, mut has_horn) = (rows(letter)?, Vec::new(), false);
    for mark in parts {
        let below = if rows[FLOOR] == 0 { FLOOR + 1 } else { FLOOR + 2 };
        match mark {
            '\u{31b}' => has_horn = true,
            '\u{323}' => rows[below] |= 0x0c,
            '\u{326}' | '\u{327}' => [rows[below - 1], rows[below]] = [rows[below - 1] | 0x0c, 0x06],
            '\u{328}' => [rows[below - 1], rows[below]] = [rows[below - 1] | 0x18, 0x30],
            _ => stack = stacked(&stack, above(mark)?),
        }
    }
    if !stack.is_empty() {
        rows = if matches!(letter, 'i' | 'j') { undotted(rows) } else { rows };
        squeeze(&mut rows, (stack.len() + 1).clamp(ABOVE + 1, ABOVE + 2));
    }
    let top = top_of(&rows);
    if has_horn {
        (rows[top - 1], rows[top]) = (0xc0, rows[top] | 0x70);
    }
    let room = rows[..top.saturating_sub(1)].iter_mut().rev();
    room.zip(stack.iter().rev()).for_each(|(row, mark)| *row |= mark);
    Some(rows)
}

fn above(mark: char) -> Option<&'static [u8]> {
    Some(match mark {
        '\u{300}' => GRAVE,
        '\u{301}' => ACUTE,
        '\u{302}' => CIRCUMFLEX,
        '\u{303}' => &[0x26, 0x19],
        '\u{304}' => &[0x1e],
        '\u{306}' => &[0x21, 0x1e],
        '\u{307}' => &[0x0c],
        '\u{308}' => &[0x33],
        '\u{309}' => HOOK,
        '\u{30a}' => &[0x0c, 0x12, 0x0c],
        '\u{30b}' => &[0x36, 0x1b],
        '\u{30c}' => &[0x12, 0x0c],
        _ => return None,
    })
}

/// `upper` over `lower`, in at most four rows. As in print, a tone stands to the right of a circumflex.
fn stacked(lower: &[u8], upper: &[u8]) -> Vec<u8> {
    let is_beside = lower == CIRCUMFLEX && [GRAVE, ACUTE, HOOK].contains(&upper);
    let height = (lower.len() + upper.len()).min(if is_beside { 3 } else { 4 });
    let (left, right) = if is_beside { (1, 3) } else { (0, 0) };
    let mut rows = vec![0; height];
    rows.iter_mut().zip(upper).for_each(|(row, bits)| *row = bits << right);
    rows.iter_mut().rev().zip(lower.iter().rev()).for_each(|(row, bits)| *row |= bits >> left);
    rows
}
