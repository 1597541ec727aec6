//! Writes a game as one file: its program, and then its pack.

use std::io::Write;
use std::path::{Path, PathBuf};

use backbuffer::Result;

use super::replace;
use super::target::Target;
use crate::subject::fault;

pub fn write(program: &Path, pack: &[u8], target: Target, folder: &Path) -> Result<PathBuf> {
    let (mut code, path) = (std::fs::read(program)?, folder.join(program.file_name().unwrap_or_default()));
    if same_file::is_same_file(program, &path).unwrap_or(false) {
        return Err(fault(&path, "this is cargo's own copy of the game", "give --output another folder"));
    }
    if target == Target::Windows {
        let mend = "build it with Rust's usual linker";
        drop_console(&mut code).ok_or_else(|| fault(program, "this is not a program for Windows", mend))?;
    }
    replace(&path, |file| {
        file.set_permissions(std::fs::metadata(program)?.permissions())?;
        file.write_all(&code)?;
        file.write_all(pack)
    })?;
    Ok(path)
}

/// Does what `#![windows_subsystem = "windows"]` would, with no change to the game and with any linker.
fn drop_console(code: &mut [u8]) -> Option<()> {
    const PLACE_OF_HEADER: usize = 0x3C;
    /// After the signature, the COFF header and 68 bytes of the optional header, in programs of 32 and of 64 bits.
    const SUBSYSTEM: usize = 4 + 20 + 68;
    const WINDOWS_GUI: u16 = 2;
    let start = u32::from_le_bytes(*code.get(PLACE_OF_HEADER..)?.first_chunk()?);
    let header = code.get_mut(start as usize..).filter(|header| header.starts_with(b"PE\0\0"))?;
    *header.get_mut(SUBSYSTEM..)?.first_chunk_mut()? = WINDOWS_GUI.to_le_bytes();
    Some(())
}
