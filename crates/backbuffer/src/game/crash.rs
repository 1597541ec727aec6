//! Keeps the recording that led to a failure, and says what happened.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use backbuffer_runtime::{Error, Failure, Result, Session, Settings};

const MOST_KEPT: usize = 20;
const RANDOM_LETTERS: usize = 6;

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
        let note = self.note(session);
        let failure = session.failure()?;
        let what = self.panic_of(failure).unwrap_or_else(|| Error::new(&failure.error));
        Some(note.into_iter().fold(what, Error::with_note).to_string())
    }

    /// What `run` returns. An error stays the game's own, which `main` may want to look into.
    pub fn outcome(&self, session: &mut Session) -> Result {
        let (note, Some(failure)) = (self.note(session), session.take_failure()) else { return Ok(()) };
        Err(note.into_iter().fold(self.panic_of(&failure).unwrap_or(failure.error), Error::with_note))
    }

    fn panic_of(&self, failure: &Failure) -> Option<Error> {
        let place = self.place.lock().unwrap_or_else(PoisonError::into_inner);
        let place = place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        failure.is_panic.then(|| Error::new(format!("the game panicked{place}: {}", failure.error)))
    }

    /// Where the failure's recording is.
    fn note(&self, session: &Session) -> Option<String> {
        // Before the first tick there is no input to keep.
        let tick = session.failure().map(|failure| failure.tick).filter(|&tick| tick > 0 && !session.is_playback());
        // A browser has no folder to keep it in.
        let tick = tick.filter(|_| !crate::host::IS_BROWSER);
        let mut kept = self.kept.borrow_mut();
        kept.take_if(|kept| Some(kept.0) != tick);
        let tick = tick?;
        let (_, line) = kept.get_or_insert_with(|| match self.keep(session) {
            Ok(path) => (tick, format!("to see it again: --replay {}", path.display())),
            Err(error) => (tick, format!("its recording is lost: {error}")),
        });
        Some(format!("that was in tick {tick}; {line}"))
    }

    fn keep(&self, session: &Session) -> Result<PathBuf> {
        if let Some(path) = &self.record_to {
            return Ok(path.clone());
        }
        let folder = self.home.as_ref().map_or_else(std::env::temp_dir, |home| home.join("crashes"));
        std::fs::create_dir_all(&folder)?;
        // The temporary folder also holds other games' recordings, and the system empties it.
        if self.home.is_some() {
            let _ = remove_oldest(&folder);
        }
        let prefix = format!("crash-{}-", SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs());
        let (_, path) = tempfile::Builder::new()
            .prefix(&prefix)
            .rand_bytes(RANDOM_LETTERS)
            .suffix(".replay")
            .tempfile_in(folder)?
            .keep()?;
        session.runner.recording()?.save(&path).map(|()| path)
    }
}

/// Makes room for one more. Only names that [`Crashes::keep`] gives count, so a renamed file stays.
fn remove_oldest(folder: &Path) -> std::io::Result<()> {
    let dated = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_prefix("crash-")?.strip_suffix(".replay")?;
        let (seconds, _) = name.split_once('-').filter(|parts| parts.1.len() == RANDOM_LETTERS)?;
        Some((Reverse(seconds.parse::<u64>().ok()?), path))
    };
    let mut files: Vec<_> = std::fs::read_dir(folder)?.filter_map(|entry| dated(entry.ok()?.path())).collect();
    files.sort();
    files.iter().skip(MOST_KEPT - 1).try_for_each(|(_, path)| std::fs::remove_file(path))
}
