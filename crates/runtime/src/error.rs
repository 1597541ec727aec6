//! The one error type of a game.

use std::fmt;

/// What a game's functions return. `Result` alone carries no value.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Any failure in a game. Every standard error converts to it with `?`.
///
/// When `main` returns one, the program prints its message and causes, and exits with status 1.
pub struct Error(Box<dyn std::error::Error + Send + Sync>);

impl Error {
    /// An error that is only a message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string().into())
    }

    /// The original error, if it has the type `E`.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref().or_else(|| self.0.downcast_ref::<Noted>()?.0.downcast_ref())
    }

    /// The same error, with one more line under its message.
    #[must_use]
    pub fn with_note(self, note: impl fmt::Display) -> Self {
        Noted(self, note.to_string()).into()
    }
}

#[derive(Debug)]
struct Noted(Error, String);

impl fmt::Display for Noted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n  note: {}", self.0, self.1)
    }
}

impl std::error::Error for Noted {}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        Self(Box::new(error))
    }
}

impl From<Error> for Box<dyn std::error::Error + Send + Sync> {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<Error> for Box<dyn std::error::Error> {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = self.0.to_string();
        for cause in std::iter::successors(self.0.source(), |cause| cause.source()) {
            let cause = cause.to_string();
            // Many errors already quote their cause.
            if !text.contains(&cause) {
                text = format!("{text}: {cause}");
            }
        }
        f.write_str(&text)
    }
}

// `main` and `unwrap` print with `Debug`, and people read what they print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
