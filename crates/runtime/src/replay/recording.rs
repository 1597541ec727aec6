//! A recording to play.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use backbuffer_assets::Error as FileError;

use super::{Entry, Header, Record};
use crate::{Asset, Assets, Result, TickInput};

/// A run of a game, to play again. One in a file is read as it plays.
#[derive(Clone)]
pub struct Recording {
    pub(crate) header: Header,
    path: PathBuf,
    bytes: Option<Arc<[u8]>>,
    pub(crate) is_checked: bool,
}

impl Recording {
    /// Opens a file that `--record` or [`Recording::save`] wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(path.as_ref().into(), None)
    }

    /// The same for a file's contents, such as those of `include_bytes!`.
    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Result<Self> {
        Self::new("the recording".into(), Some(bytes.into()))
    }

    fn new(path: PathBuf, bytes: Option<Arc<[u8]>>) -> Result<Self> {
        Ok(Self { header: start(&path, bytes.clone())?.0, path, bytes, is_checked: true })
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        match &self.bytes {
            Some(bytes) => Ok(bytes.to_vec()),
            None => Ok(std::fs::read(&self.path).map_err(|cause| unreadable(&self.path, cause))?),
        }
    }

    /// Writes it to a file, and makes the folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        let (path, bytes) = (path.as_ref(), self.to_bytes()?);
        let saved = std::fs::create_dir_all(path.with_file_name("")).and_then(|()| std::fs::write(path, bytes));
        Ok(saved.map_err(|cause| super::tape::unwritable(path, cause))?)
    }

    /// The same run with its hashes ignored, for input that should outlive changes to the picture.
    #[must_use]
    pub fn unchecked(self) -> Self {
        Self { is_checked: false, ..self }
    }

    /// How many ticks it holds. This reads all of it.
    pub fn ticks(&self) -> Result<u64> {
        self.reader()?.skip(1).try_fold(0, |count, record| Ok(count + u64::from(!record?.is_end())))
    }

    /// The seed of its random numbers.
    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    /// Each tick's input, from tick 1 on.
    pub fn inputs(&self) -> Result<Vec<TickInput>> {
        let records = self.reader()?.skip(1).filter(|it| !it.as_ref().is_ok_and(Record::is_end));
        records.map(|record| Ok(record?.input())).collect()
    }

    /// The same input for files that have changed, and where the record after `tick` starts in it.
    pub(crate) fn outdated(&self, tick: u64) -> Result<(Self, usize)> {
        let (mut bytes, mut offset) = (self.header.to_bytes(), 0);
        for (number, record) in (0..).zip(self.reader()?) {
            let mut record = record?;
            record.outdate();
            record.write(&mut bytes);
            if number <= tick {
                offset = bytes.len();
            }
        }
        Ok((Self { bytes: Some(bytes.into()), ..self.clone() }, offset))
    }

    pub(crate) fn reader(&self) -> Result<Reader> {
        Ok(Reader::new(self, start(&self.path, self.bytes.clone())?.1, 0))
    }

    /// For one in memory: its bytes, and a reader of `tick`, whose record starts at `offset`.
    pub(crate) fn reader_at(&self, offset: usize, tick: u64) -> Option<(&[u8], Reader)> {
        let mut source = Cursor::new(self.bytes.clone()?);
        source.set_position(offset as u64);
        Some((self.bytes.as_deref()?, Reader::new(self, Box::new(source), tick)))
    }

    pub(crate) fn fault(&self, cause: impl fmt::Display, mend: &str) -> FileError {
        FileError::new(&self.path, cause, mend)
    }
}

impl Asset for Recording {
    fn load(assets: &mut Assets, path: &Path) -> Result<Self> {
        Self::new(path.into(), Some(assets.files().read(path)?.into()))
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Recording").field(&self.path).finish()
    }
}

impl Record {
    pub fn is_end(&self) -> bool {
        self.entries.first() == Some(&Entry::End)
    }
}

fn unreadable(path: &Path, cause: std::io::Error) -> FileError {
    FileError::new(path, format_args!("cannot read the recording: {cause}"), "check the path")
}

fn start(path: &Path, bytes: Option<Arc<[u8]>>) -> Result<(Header, Box<dyn BufRead>)> {
    let mut source: Box<dyn BufRead> = match bytes {
        Some(bytes) => Box::new(Cursor::new(bytes)),
        None => Box::new(BufReader::new(File::open(path).map_err(|cause| unreadable(path, cause))?)),
    };
    Ok((Header::read(&mut source).map_err(|(cause, mend)| FileError::new(path, cause, mend))?, source))
}

/// The records of a recording, in order.
pub(crate) struct Reader {
    pub of: Recording,
    source: Box<dyn BufRead>,
    next: Option<Result<Record>>,
    tick: u64,
}

impl Reader {
    fn new(of: &Recording, source: Box<dyn BufRead>, tick: u64) -> Self {
        let mut reader = Self { of: of.clone(), source, next: None, tick };
        reader.next = reader.read();
        reader
    }

    /// Whether another tick follows.
    pub fn has_tick(&self) -> bool {
        self.next.as_ref().is_some_and(|next| !next.as_ref().is_ok_and(Record::is_end))
    }

    fn read(&mut self) -> Option<Result<Record>> {
        self.tick += 1;
        match Record::read(&mut self.source) {
            // A kill may have cut the last record short.
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => None,
            Err(cause) => {
                let fault = self.of.fault(format_args!("the recording is damaged: {cause}"), "record it again");
                Some(Err(fault.at(format_args!("tick {}", self.tick - 1)).into()))
            }
            Ok(record) => Some(Ok(record)),
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.next.take()?;
        if record.is_ok() {
            self.next = self.read();
        }
        Some(record)
    }
}

/// The error of a replay that does not go as its recording did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick that is known to differ. The first scene is made in tick 0.
    pub tick: u64,
    /// The latest tick before it that was checked and agreed, if any was.
    pub agreed: Option<u64>,
    /// The recording's files that are now different or missing.
    pub changed_assets: Vec<String>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the replay differs from its recording at tick {}", self.tick)?;
        if let Some(agreed) = self.agreed.filter(|agreed| agreed + 1 < self.tick) {
            write!(f, " (the last to be checked was tick {agreed})")?;
        }
        if self.changed_assets.is_empty() {
            return f.write_str(
                "\n  help: no asset has changed. If the code has not either, look for a clock, a HashMap's order, \
                 f32's own sin or cos, or state that `draw` changes",
            );
        }
        self.changed_assets.iter().try_for_each(|name| write!(f, "\n  changed since then: {name}"))?;
        f.write_str("\n  help: restore those files, or record it again")
    }
}

impl std::error::Error for Divergence {}
