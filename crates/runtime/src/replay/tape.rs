//! The recording of the run so far.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use backbuffer_assets::Error as FileError;

use super::{Header, Record, Recording};
use crate::Result;

pub(crate) struct Tape {
    bytes: Vec<u8>,
    /// A copy that a kill cannot take away, and how many of the bytes it has.
    file: Option<(PathBuf, File, usize)>,
}

pub(super) fn unwritable(path: &Path, cause: io::Error) -> FileError {
    FileError::new(path, format_args!("cannot write the recording: {cause}"), "check the folder, and the disk's room")
}

impl Tape {
    pub fn new(header: &Header, path: Option<&Path>) -> Result<Self> {
        let create = |path: &Path| -> Result<_> {
            // A slip of the hand, such as `--record level.tmx`, must not cost a file.
            if std::fs::metadata(path).is_ok_and(|old| old.len() > 0) && Recording::open(path).is_err() {
                return Err(
                    FileError::new(path, "this file is there, and is not a recording", "choose another name").into()
                );
            }
            Ok((path.into(), File::create(path).map_err(|cause| unwritable(path, cause))?, 0))
        };
        Ok(Self { bytes: header.to_bytes(), file: path.map(create).transpose()? })
    }

    pub fn push(&mut self, record: &Record) {
        record.write(&mut self.bytes);
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Goes back to the first `length` bytes of `recording`.
    pub fn rewind(&mut self, recording: &[u8], length: usize) {
        let shared = self.bytes.iter().zip(&recording[..length]).take_while(|(a, b)| a == b).count();
        self.bytes.splice(shared.., recording[shared..length].iter().copied());
        if let Some((_, _, written)) = &mut self.file {
            *written = shared.min(*written);
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Brings the file up to date. After an error it is left alone.
    pub fn flush(&mut self) -> Result {
        let Some((path, mut file, written)) = self.file.take() else { return Ok(()) };
        let mut write = || {
            if file.stream_position()? != written as u64 {
                file.set_len(written as u64)?;
                file.seek(SeekFrom::End(0))?;
            }
            file.write_all(&self.bytes[written..])
        };
        write().map_err(|cause| unwritable(&path, cause))?;
        self.file = Some((path, file, self.bytes.len()));
        Ok(())
    }
}
