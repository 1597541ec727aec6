//! Tells LDtk's files from others, and a level's name from a file's.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::{Files, Result};

/// A kind of file that LDtk saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LdtkFile {
    /// A project.
    Project,
    /// One level of a project, in a file of its own.
    Level,
}

impl LdtkFile {
    /// Which of them a file is, whatever its extension. Damage after the first telling key makes no difference.
    pub fn of_contents(bytes: &[u8]) -> Option<Self> {
        let mut kind = None;
        let _ = serde_json::Deserializer::from_str(&crate::text::decode(bytes).0).deserialize_map(FirstMark(&mut kind));
        kind
    }
}

struct FirstMark<'a>(&'a mut Option<LdtkFile>);

impl<'de> Visitor<'de> for FirstMark<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> std::result::Result<(), A::Error> {
        while self.0.is_none() {
            match object.next_key::<String>()?.as_deref() {
                Some("jsonVersion") => *self.0 = Some(LdtkFile::Project),
                Some("layerInstances") => *self.0 = Some(LdtkFile::Level),
                Some(_) => _ = object.next_value::<IgnoredAny>()?,
                None => break,
            }
        }
        Ok(())
    }
}

/// A project's file, and the name of one of its levels, if `path` is `PROJECT.ldtk#LEVEL` or the like.
pub(super) fn split_level<'a>(files: &Files, path: &'a Path) -> Option<(&'a Path, &'a str)> {
    // Level names are identifiers, so this cannot be the rest of a file's name.
    let (file, level) = path.to_str()?.rsplit_once('#').filter(|(_, level)| !level.contains(['.', '/', '\\']))?;
    let is_project = || files.read(file).is_ok_and(|bytes| LdtkFile::of_contents(&bytes) == Some(LdtkFile::Project));
    (has_project_extension(file.as_ref()) || is_project()).then_some((file.as_ref(), level))
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn has_project_extension(path: &Path) -> bool {
    has_extension(path, "ldtk") || has_extension(path, "json")
}

pub(crate) fn is_named_so(files: &Files, path: &Path) -> bool {
    has_extension(path, "ldtk") || has_extension(path, "ldtkl") || split_level(files, path).is_some()
}

impl Files {
    /// Like [`Files::find`], but a path may also name a level of an LDtk project, as `game.ldtk#Caves` does.
    pub fn find_asset(&self, path: &Path) -> Result<PathBuf> {
        let Some((file, level)) = split_level(self, path) else { return self.find(path) };
        let mut found = self.find(file)?.into_os_string();
        found.push(format!("#{level}"));
        Ok(found.into())
    }
}
