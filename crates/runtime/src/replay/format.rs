//! The bytes of a recording. `docs/replay.md` describes them.

use std::io::{self, BufRead, ErrorKind, Read};

use backbuffer_geom::UVec2;
use serde::{Deserialize, Serialize};

use crate::{Event, Key, TickInput, Typed};

const MAGIC: &[u8] = b"Backbuffer recording\r\n\x1a\n";
const VERSION: u32 = 1;
/// Twice the largest save, which a tick may read.
const LONGEST_RECORD: u64 = 512 << 20;

/// What a game started with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub digest_version: u32,
    pub title: String,
    pub seed: u64,
    pub tick_rate: u32,
    pub size: UVec2,
    pub pixel_art: bool,
    pub args: Vec<(String, String)>,
}

/// One thing that reached the game in a tick. A variant is stored as its place, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Entry {
    Event(Event),
    Typed(Typed),
    KeyLabel(Key, char),
    /// The window's size, and whether it is fullscreen, after the player changed either.
    Window(Option<UVec2>, bool),
    Fps(f32),
    /// What a question to the outside gave: a background load, or the game's own.
    Answer(Vec<u8>),
    /// A file that was read for the first time, and the hash of its bytes.
    Asset(String, u64),
    /// The game was ended after this tick, and what follows are its scenes' last questions.
    End,
    /// The hash of a question to the saves, and its answer.
    Reply(u32, Vec<u8>),
    /// Files have changed since this tick was played, so it may now ask other questions.
    Outdated,
}

/// The chained hash of the draw lists so far, if this tick's was added.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Check {
    #[default]
    None,
    Short(u16),
    Full(u128),
}

impl Check {
    /// A check of the same kind for `chain`.
    pub fn of(self, chain: u128) -> Self {
        match self {
            Self::None => Self::None,
            Self::Short(_) => Self::Short(chain as u16),
            Self::Full(_) => Self::Full(chain),
        }
    }
}

/// One tick. The first is tick 0, in which the first scene is made.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub entries: Vec<Entry>,
    pub check: Check,
}

impl Record {
    pub fn of(input: &TickInput) -> Self {
        let events = input.events.iter().copied().map(Entry::Event);
        let labels = input.key_labels.iter().map(|&(key, label)| Entry::KeyLabel(key, label));
        let entries = events.chain(input.typed.iter().cloned().map(Entry::Typed)).chain(labels).collect();
        Self { entries, check: Check::None }
    }

    pub fn input(&self) -> TickInput {
        let mut input = TickInput::default();
        for entry in &self.entries {
            match entry {
                // Merging what was merged already changes nothing, and a damaged file's numbers are made safe.
                Entry::Event(event) => input.push(*event),
                Entry::Typed(typed) => input.push_typed(typed.clone()),
                Entry::KeyLabel(key, label) => input.key_labels.push((*key, *label)),
                _ => {}
            }
        }
        input
    }

    /// Drops all that held only for the files of its time.
    pub fn outdate(&mut self) {
        self.entries.retain(|entry| !matches!(entry, Entry::Asset(..) | Entry::Outdated));
        self.entries.push(Entry::Outdated);
        self.check = Check::None;
    }

    pub fn is_outdated(&self) -> bool {
        self.entries.last() == Some(&Entry::Outdated)
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        let body = self.entries.iter().fold(Vec::new(), extended);
        let (kind, check): (u64, &[u8]) = match self.check {
            Check::None => (0, &[]),
            Check::Short(hash) => (1, &hash.to_le_bytes()),
            Check::Full(hash) => (2, &hash.to_le_bytes()),
        };
        *bytes = extended(std::mem::take(bytes), &((body.len() as u64) << 2 | kind));
        bytes.extend(body.iter().chain(check));
    }

    pub fn read(source: &mut impl BufRead) -> io::Result<Self> {
        let head = read_number(source)?;
        let (body, mut entries) = (read_bytes(source, head >> 2)?, Vec::new());
        let mut rest = &body[..];
        while !rest.is_empty() {
            let (entry, after) = postcard::take_from_bytes(rest).map_err(damaged)?;
            rest = after;
            entries.push(entry);
        }
        let check = match head & 3 {
            0 => Check::None,
            1 => Check::Short(u16::from_le_bytes(read_array(source)?)),
            2 => Check::Full(u128::from_le_bytes(read_array(source)?)),
            _ => return Err(damaged("an unknown kind of hash")),
        };
        Ok(Self { entries, check })
    }
}

impl Header {
    pub fn to_bytes(&self) -> Vec<u8> {
        extended(MAGIC.into(), &(VERSION, extended(Vec::new(), self)))
    }

    /// An error is a cause and its mend.
    pub fn read(source: &mut impl BufRead) -> Result<Self, (String, &'static str)> {
        const RECORD_AGAIN: &str = "record it again";
        let mut start = Vec::new();
        source.take(MAGIC.len() as u64).read_to_end(&mut start).map_err(|cause| (cause.to_string(), "name a file"))?;
        if start != MAGIC {
            // Like PNG's, the signature holds both line endings.
            return Err(match start.starts_with(&MAGIC[..20]) && start.len() == MAGIC.len() {
                true => ("the recording's line endings were converted".into(), "have git treat it as binary"),
                false => ("this is not a recording".into(), "give a file that --record wrote"),
            });
        }
        let fault = |cause: io::Error| (format!("the recording's header is damaged: {cause}"), RECORD_AGAIN);
        let version = read_number(source).map_err(fault)?;
        if version > u64::from(VERSION) {
            return Err((
                format!("the recording has format {version}, and this game reads {VERSION}"),
                "update Backbuffer",
            ));
        }
        let body = read_number(source).and_then(|length| read_bytes(source, length)).map_err(fault)?;
        postcard::from_bytes(&body).map_err(damaged).map_err(fault)
    }
}

pub(super) fn extended(bytes: Vec<u8>, value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("a vector takes any bytes")
}

fn damaged(cause: impl ToString) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.to_string())
}

fn read_number(source: &mut impl BufRead) -> io::Result<u64> {
    let mut number = 0;
    for shift in (0..63).step_by(7) {
        let [byte] = read_array(source)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(damaged("a number without end"))
}

fn read_array<const N: usize>(source: &mut impl BufRead) -> io::Result<[u8; N]> {
    let mut array = [0; N];
    source.read_exact(&mut array).map(|()| array)
}

/// Memory grows with the bytes that are really there, whatever the length claims.
fn read_bytes(source: &mut impl BufRead, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match length {
        0 => {}
        1..=LONGEST_RECORD if source.take(length).read_to_end(&mut bytes)? as u64 == length => {}
        1..=LONGEST_RECORD => return Err(ErrorKind::UnexpectedEof.into()),
        _ => return Err(damaged(format_args!("a part of {length} bytes"))),
    }
    Ok(bytes)
}
