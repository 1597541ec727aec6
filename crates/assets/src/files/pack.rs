//! A game's files in one piece, which follows its program or is fetched beside it. `docs/publishing.md` has the format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::embedded::Embedded;
use super::{Files, Source, read_from_disk, tidy};
use crate::{Error, Result};

/// The most bytes of files in a pack. Windows runs no program past 4 GiB, and a browser gives a game no more memory.
pub const MAX_PACK_BYTES: u64 = 2_000_000_000;

const VERSION: u32 = 1;
const MARK: &[u8; 8] = b"BBUFPACK";
/// The lengths of the files and of the index, the version, the index's CRC-32, and the mark.
const TAIL: usize = 4 * 4 + MARK.len();
/// Signing a Windows program adds to its end, by less than this.
const MOST_AFTER: usize = 1 << 16;
/// Where the files seem to be. True paths are absolute, as they are on a disk.
const TOP: &str = "/(packed)";

#[derive(Serialize, Deserialize)]
struct Index {
    /// The game's own folder. Like all paths here, it counts from the nearest folder that holds every file.
    home: String,
    /// Each file's path and length, in the order of their contents.
    files: Vec<(String, u32)>,
    aliases: BTreeMap<String, String>,
    licences: String,
}

/// The files and licence notices that `backbuffer pack` put into a game.
#[derive(Clone, Debug)]
pub struct Pack {
    /// They answer to the same names as the game's `assets` folder, and the folder that holds it.
    pub files: Files,
    /// The notices that the game's libraries ask for.
    pub licences: String,
}

/// What goes into a [`Pack`]. All paths are absolute.
#[derive(Clone, Debug, Default)]
pub struct PackList {
    /// The folder that holds the game's `assets`.
    pub home: PathBuf,
    /// They keep their places around `home`.
    pub files: BTreeSet<PathBuf>,
    /// Those of the files that others name by an absolute path, from [`Files::absolute_names`].
    pub aliases: BTreeMap<String, PathBuf>,
    /// See [`Pack::licences`].
    pub licences: String,
}

impl Pack {
    /// Whether [`Pack::find`] would find one, for a caller that would rather not keep `bytes` for ever.
    pub fn is_in(bytes: &[u8]) -> bool {
        last_parts(bytes).is_some()
    }

    /// The pack at the end of `bytes`, which are the contents of `path`. There may be none.
    pub fn find(path: &Path, bytes: &'static [u8]) -> Result<Option<Self>> {
        let Some((version, contents, index)) = last_parts(bytes) else { return Ok(None) };
        if version > VERSION {
            let cause = format!("its pack has version {version}, and this game reads version {VERSION}");
            return Err(Error::new(
                path,
                cause,
                "update the game's `backbuffer` to that of the command, and pack again",
            ));
        }
        let damaged = || Error::new(path, "its pack is damaged", "download or pack the game again");
        let index: Index = serde_json::from_slice(index).map_err(|_| damaged())?;
        let place = |name: &str| tidy(&Path::new(TOP).join(name));
        let (mut embedded, mut rest) = (Embedded { top: TOP.into(), ..Embedded::default() }, contents);
        for (name, length) in &index.files {
            embedded.files.insert(place(name), rest.split_off(..*length as usize).ok_or_else(damaged)?);
        }
        embedded.aliases = index.aliases.into_iter().map(|(alias, name)| (alias, place(&name))).collect();
        let home = place(&index.home);
        let files = Files::new(Source { roots: vec![home.join("assets"), home], embedded: Some(embedded) });
        Ok(Some(Self { files, licences: index.licences }))
    }
}

fn last_parts(bytes: &[u8]) -> Option<(u32, &[u8], &[u8])> {
    (bytes.len().saturating_sub(MOST_AFTER)..=bytes.len()).rev().find_map(|end| parts(&bytes[..end]))
}

/// The version, contents and index of a pack that ends where `bytes` do.
fn parts(bytes: &[u8]) -> Option<(u32, &[u8], &[u8])> {
    let (before, numbers) = bytes.strip_suffix(MARK)?.split_last_chunk::<{ TAIL - MARK.len() }>()?;
    let [contents, index, version, sum] = bytemuck::cast::<_, [u32; 4]>(*numbers).map(u32::from_le);
    let (before, index) = before.split_at(before.len().checked_sub(index as usize)?);
    // The mark also stands among the constants of every game.
    (crc(index) == sum && version > 0).then_some((
        version,
        &before[before.len().saturating_sub(contents as usize)..],
        index,
    ))
}

fn crc(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

impl PackList {
    /// Reads the files, and gives the pack's bytes. The same list and files always give the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let total: u64 = self.files.iter().flat_map(std::fs::metadata).map(|facts| facts.len()).sum();
        if total > MAX_PACK_BYTES {
            let cause = format!("the game's files have {total} bytes, and the limit is {MAX_PACK_BYTES}");
            return Err(Error::new(&self.home, cause, "ship the `assets` folder beside the program instead"));
        }
        let shared_with_home = |file: &PathBuf| file.iter().zip(&self.home).take_while(|(a, b)| a == b).count();
        let depth = self.files.iter().map(shared_with_home).min().unwrap_or(usize::MAX);
        let (mut bytes, mut lengths) = (Vec::with_capacity(total as usize), Vec::new());
        let mut private: Vec<_> = self.home.ancestors().skip(1).collect();
        for path in &self.files {
            let contents = read_from_disk(path)?;
            // Only a file outside can come back down through those folders, and then it holds their names anyway.
            if !path.starts_with(&self.home) {
                private
                    .retain(|folder| !folder.file_name().is_some_and(|name| holds(&contents, name.as_encoded_bytes())));
            }
            lengths.push(contents.len() as u32);
            bytes.extend_from_slice(&contents);
        }
        let name_of = |path: &Path| name_below(depth, path, &private);
        let files =
            self.files.iter().zip(lengths).map(|(path, length)| Ok((name_of(path)?, length))).collect::<Result<_>>()?;
        let aliases = self.aliases.iter().map(|(alias, path)| Ok((alias.clone(), name_of(path)?)));
        let (home, aliases) = (name_of(&self.home)?, aliases.collect::<Result<_>>()?);
        let index = serde_json::to_vec(&Index { home, files, aliases, licences: self.licences.clone() });
        let index = index.expect("text and numbers are always JSON");
        let numbers = [bytes.len() as u32, index.len() as u32, VERSION, crc(&index)].map(u32::to_le_bytes);
        bytes.extend([&index, numbers.as_flattened(), MARK].concat());
        Ok(bytes)
    }
}

fn holds(contents: &[u8], name: &[u8]) -> bool {
    contents.windows(name.len()).any(|part| part.eq_ignore_ascii_case(name))
}

/// `path` without its first `depth` parts or the names of `private` folders, which would tell whose computer it is on.
fn name_below(depth: usize, path: &Path, private: &[&Path]) -> Result<String> {
    let mut folder = PathBuf::new();
    let parts = path.components().map(|part| {
        folder.push(part);
        if private.contains(&&*folder) && part != Component::RootDir {
            Component::Normal("(folder)".as_ref())
        } else {
            part
        }
    });
    let words = parts.skip(depth).filter(|part| *part != Component::RootDir).map(|part| match part {
        // On another drive of Windows.
        Component::Prefix(drive) => drive.as_os_str().to_str().map(|name| name.replace(['\\', ':', '?'], "")),
        part => part.as_os_str().to_str().map(str::to_owned),
    });
    let words: Option<Vec<_>> = words.collect();
    Ok(words.ok_or_else(|| Error::new(path, "the name is not Unicode", "rename it"))?.join("/"))
}
