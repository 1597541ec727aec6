//! Keeps the recording that led to a failure, and says what happened.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use backbuffer_runtime::{Error, Result, Session, Settings};

pub(super) struct Crashes {
    /// The game's own folder, if a player is at it. Other runs use the temporary one.
    home: Option<PathBuf>,
    /// The file that holds the run already.
    record_to: Option<PathBuf>,
    /// Where in the source the latest panic was. Only a panic hook is told that.
    place: Arc<Mutex<Option<String>>>,
    /// The latest failure's tick, and the line about its recording.
    kept: RefCell<Option<(u64, String)>>,
}

impl Crashes {
    pub fn new(settings: &Settings, home: Option<PathBuf>) -> Self {
        let place = Arc::<Mutex<_>>::default();
        if home.is_some() {
            let (place, usual) = (place.clone(), std::panic::take_hook());
            std::panic::set_hook(Box::new(move |panic| {
                *place.lock().unwrap_or_else(PoisonError::into_inner) = panic.location().map(ToString::to_string);
                usual(panic);
            }));
        }
        Self { home, record_to: settings.record_to.clone(), place, kept: RefCell::default() }
    }

    /// All that there is to say of the session's failure. The first call for each saves its recording.
    pub fn report(&self, session: &Session) -> Option<String> {
        let failure = session.failure()?;
        let place = self.place.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let what = match (failure.is_panic, place) {
            (true, Some(place)) => format!("the game panicked at {place}: {}", failure.error),
            (true, None) => format!("the game panicked: {}", failure.error),
            (false, _) => failure.error.to_string(),
        };
        // Before the first tick there is no input to keep.
        if session.is_playback() || failure.tick == 0 {
            return Some(what);
        }
        let mut kept = self.kept.borrow_mut();
        kept.take_if(|kept| kept.0 != failure.tick);
        let (tick, line) = kept.get_or_insert_with(|| {
            let line = match self.keep(session) {
                Ok(path) => format!("to see it again: --replay {}", path.display()),
                Err(error) => format!("its recording is lost: {error}"),
            };
            (failure.tick, line)
        });
        Some(format!("{what}\n  note: that was in tick {tick}; {line}"))
    }

    /// What `run` returns. An error stays the game's own, which `main` may want to look into.
    pub fn outcome(&self, session: &mut Session) -> Result {
        let (Some(report), Some(failure)) = (self.report(session), session.take_failure()) else { return Ok(()) };
        if failure.is_panic {
            return Err(Error::new(report));
        }
        if let Some(note) = report.strip_prefix(&failure.error.to_string()).filter(|note| !note.is_empty()) {
            eprintln!("{}", note.trim_start());
        }
        Err(failure.error)
    }

    fn keep(&self, session: &Session) -> Result<PathBuf> {
        if let Some(path) = &self.record_to {
            return Ok(path.clone());
        }
        let folder = self.home.as_ref().map_or_else(std::env::temp_dir, |home| home.join("crashes"));
        std::fs::create_dir_all(&folder)?;
        let prefix = format!("crash-{}-", SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs());
        let (_, path) = tempfile::Builder::new().prefix(&prefix).suffix(".replay").tempfile_in(folder)?.keep()?;
        session.runner.recording()?.save(&path).map(|()| path)
    }
}
