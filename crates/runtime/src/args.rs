//! The values of a game's own command-line arguments.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use crate::{Error, Result};

/// The game's own arguments that were given, each under the name that it was declared with: `FILE` or `--level`.
#[derive(Clone, Debug, Default)]
pub struct Args(Vec<(String, OsString)>);

impl FromIterator<(String, OsString)> for Args {
    fn from_iter<I: IntoIterator<Item = (String, OsString)>>(given: I) -> Self {
        Self(given.into_iter().collect())
    }
}

impl Args {
    /// Whether the argument or flag was given.
    pub fn has(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    /// The argument as a number or any other type that parses, if it was given.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &OsStr| {
            let text = text.to_string_lossy();
            text.parse().map_err(|cause| Error::new(format!("invalid value '{text}' for {name}: {cause}")))
        };
        self.text(name).map(parse).transpose()
    }

    /// The argument as a file for `load`: relative to the working directory, as users mean it, not to the assets.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let text = self.text(name).ok_or_else(|| Error::new(format!("{name} was not given\n  help: try --help")))?;
        std::path::absolute(text).map_err(|cause| Error::new(format!("invalid path for {name}: {cause}")))
    }

    pub(crate) fn to_text(&self) -> Vec<(String, String)> {
        self.0.iter().map(|(name, value)| (name.clone(), value.to_string_lossy().into())).collect()
    }

    fn text(&self, name: &str) -> Option<&OsStr> {
        self.0.iter().find(|given| given.0 == name).map(|given| given.1.as_os_str())
    }
}
