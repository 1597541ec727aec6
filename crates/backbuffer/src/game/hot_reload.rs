//! Joins the watcher of files to the game that uses them.

use std::cell::RefCell;

use backbuffer_assets::Files;
use backbuffer_runtime::{OnReload, Reloader, Session};

use super::watcher::Watcher;

/// What to call on each frame, if there are files to watch. Make it before the game reads any.
pub(super) fn start(files: &Files, on_reload: OnReload) -> Option<impl Fn(&mut Session) + use<>> {
    let reloader = RefCell::new(Reloader::new(files, on_reload));
    let watcher = files.keeps_copies().then(|| Watcher::start(files))?;
    Some(move |session: &mut Session| {
        let saved = watcher.saved();
        if !saved.is_empty() {
            reloader.borrow_mut().reload(session, saved);
        }
    })
}
