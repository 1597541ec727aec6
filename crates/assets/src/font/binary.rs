//! BMFont's binary form, version 3.

use std::path::Path;

use backbuffer_geom::{irect, ivec2};

use super::{Character, Description, EXPORT_AGAIN, character_sets, tags};
use crate::{Error, Result};

// BMFont counts a byte's bits from the top, and some other writers from the bottom.
const SMOOTH: u8 = 0x81;
const UNICODE: u8 = 0x42;
const PACKED: u8 = 0x81;

/// `bytes` follow the signature.
pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Description> {
    let Some((3, mut rest)) = bytes.split_first() else {
        return Err(Error::new(
            path,
            "only version 3 of binary BMFont is read",
            "export it as text, or with a newer tool",
        ));
    };
    let mut font = Description::default();
    while !rest.is_empty() {
        let at = bytes.len() - rest.len() + 3;
        let cut_short = || Error::new(path, "a block is cut short", EXPORT_AGAIN).at(format!("byte {at}"));
        let (head, tail) = rest.split_at_checked(5).ok_or_else(cut_short)?;
        let block;
        (block, rest) = tail.split_at_checked(long(head, 1) as u32 as usize).ok_or_else(cut_short)?;
        match (head[0], block.len()) {
            (1, 14..) => {
                (font.size, font.smooth) = (signed(block, 0), block[2] & SMOOTH != 0);
                let set = character_sets().into_iter().find(|set| set.1 == block[3] && block[2] & UNICODE == 0);
                font.code_page = set.map(|set| set.2);
                font.name = strings(&block[14..]).next().unwrap_or_default();
            }
            (2, 11..) => {
                (font.common, font.packed) = (Some((short(block, 0), short(block, 2))), block[10] & PACKED != 0);
            }
            (3, _) => font.pages = (0..=super::MAX_PAGES).zip(strings(block)).collect(),
            (4, length) if length % 20 == 0 => font.characters.extend(block.chunks(20).map(|entry| Character {
                id: long(entry, 0),
                source: irect(short(entry, 4), short(entry, 6), short(entry, 8), short(entry, 10)),
                offset: ivec2(signed(entry, 12), signed(entry, 14)),
                advance: signed(entry, 16),
                page: entry[18].into(),
                channel: entry[19].into(),
            })),
            (5, length) if length % 10 == 0 => {
                font.kerning.extend(block.chunks(10).map(|pair| [long(pair, 0), long(pair, 4), signed(pair, 8)]));
            }
            (1..=5, _) => return Err(cut_short()),
            _ => {}
        }
    }
    Ok(font)
}

fn strings(bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(|name| tags::decode(name).into_owned())
}

fn short(bytes: &[u8], at: usize) -> i32 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn signed(bytes: &[u8], at: usize) -> i32 {
    (short(bytes, at) as i16).into()
}

fn long(bytes: &[u8], at: usize) -> i32 {
    short(bytes, at) | short(bytes, at + 2) << 16
}
