//! Plays a game's sound on the default device.

#[cfg_attr(not(target_family = "wasm"), path = "thread.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod driver;
#[cfg(not(target_os = "linux"))]
mod stream;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use backbuffer_runtime::Feed;
pub(crate) use driver::Speakers;

/// Only one thread renders at a time, so the lock is never waited for.
#[derive(Clone)]
struct SharedFeed(Arc<Mutex<Feed>>);

impl SharedFeed {
    fn new(feed: Feed) -> Self {
        Self(Arc::new(Mutex::new(feed)))
    }

    fn lock(&self) -> MutexGuard<'_, Feed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn silence(cause: &str, mend: &str) -> String {
    format!("the game is silent: {cause}\n  help: {mend}")
}
