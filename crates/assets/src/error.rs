//! What went wrong with a file, where, and how to mend it.

use std::fmt;
use std::path::{Path, PathBuf};

/// The result of reading or writing a file.
pub type Result<T> = std::result::Result<T, Error>;

/// A flaw that did not stop a file from loading. It has the same parts as an error.
pub type Warning = Error;

/// A fault in a file: which file, the place in it, the cause and the mend.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Parts {
    file: PathBuf,
    place: Option<String>,
    cause: String,
    mend: String,
}

impl Error {
    /// A fault in `file` as a whole. `cause` and `mend` are phrases with no full stop.
    pub fn new(file: impl AsRef<Path>, cause: impl fmt::Display, mend: impl fmt::Display) -> Self {
        let file = file.as_ref().to_owned();
        Self(Box::new(Parts { file, place: None, cause: cause.to_string(), mend: mend.to_string() }))
    }

    /// A fault that the JSON parser found in `text`, at its line and column.
    #[doc(hidden)]
    pub fn json(file: &Path, text: &str, error: &serde_json::Error, mend: &str) -> Self {
        let (message, place) = (error.to_string(), format!("line {}, column {}", error.line(), error.column()));
        let rest = text.lines().nth(error.line().saturating_sub(1)).and_then(|it| it.get(error.column().max(1) - 1..));
        if error.is_syntax() && rest.is_some_and(|rest| rest.starts_with("//") || rest.starts_with("/*")) {
            return Self::new(file, "broken JSON: it cannot hold comments", "remove the comment").at(place);
        }
        let cause = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
        Self::new(file, format_args!("broken JSON: {cause:.200}"), mend).at(place)
    }

    /// The same fault at a place in its file, such as `line 3`.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.place = Some(place.to_string());
        self
    }

    /// The file at fault.
    pub fn file(&self) -> &Path {
        &self.0.file
    }

    /// The place in the file, unless the fault concerns all of it.
    pub fn place(&self) -> Option<&str> {
        self.0.place.as_deref()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it.
    pub fn mend(&self) -> &str {
        &self.0.mend
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file().display())?;
        if let Some(place) = self.place() {
            write!(f, ", {place}")?;
        }
        write!(f, ": {}\n  help: {}", self.cause(), self.mend())
    }
}

impl std::error::Error for Error {}
