//! Hot reload: brings a running game up to date with files that have changed.

mod loads;
mod trial;

use std::collections::BTreeSet;
use std::path::PathBuf;

pub(crate) use loads::{Load, Loads};
use trial::Trial;

use crate::{Assets, Session};

/// What hot reload does after a change that cannot be swapped in place, such as one to a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnReload {
    /// Starts the game afresh and plays all the input so far.
    #[default]
    PlayAgain,
    /// The same, but only as far as the start of the present scene.
    RestartScene,
}

/// Applies changed files to a [`Session`]. It watches nothing itself.
#[derive(Debug)]
pub struct Reloader {
    on_reload: OnReload,
    /// Files that differ from the good version in use. They are tried again with each change.
    refused: BTreeSet<PathBuf>,
    /// Where the latest reload was taking the game when that failed.
    unreached: Option<u64>,
}

impl Reloader {
    /// Makes `files` serve the last good version of each file. Call it before the game reads any.
    pub fn new(files: &backbuffer_assets::Files, on_reload: OnReload) -> Self {
        files.keep_copies();
        Self { on_reload, refused: BTreeSet::new(), unreached: None }
    }

    /// Takes in the files at these true paths, which may have been written, made or deleted.
    ///
    /// One that does not load is left out, and listed in [`Assets::reload_errors`].
    pub fn reload(&mut self, session: &mut Session, paths: impl IntoIterator<Item = PathBuf>) {
        let assets = &mut session.runner.ctx.assets;
        let mut changed = std::mem::take(&mut self.refused);
        changed.extend(paths);
        changed.retain(|path| assets.files().is_outdated(path));
        let swapped = self.swap(assets, changed);
        let has_arrivals = assets.files().take_arrivals();
        if has_arrivals || swapped.is_some_and(|is_done| !is_done || session.failure().is_some()) {
            self.start_afresh(session);
        } else if swapped.is_some() {
            session.forget_hashes();
        }
    }

    /// Accepts those of the files that load. If there are any, tells whether the game is now up to date.
    fn swap(&mut self, assets: &mut Assets, mut changed: BTreeSet<PathBuf>) -> Option<bool> {
        let (loads, mut errors, mut swapped) = (assets.common().loads().clone(), Vec::new(), None);
        while swapped.is_none() && !changed.is_empty() {
            match Trial::run(assets, &loads, &changed) {
                Ok(trial) => swapped = Some(trial.accept(assets)),
                Err((error, blamed)) => {
                    errors.push(error.to_string());
                    changed.retain(|path| !blamed.contains(path));
                    self.refused.extend(blamed);
                }
            }
        }
        assets.set_reload_errors(errors);
        swapped
    }

    fn start_afresh(&mut self, session: &mut Session) {
        let (has_failed, was_paused) = (session.failure().is_some(), session.is_paused());
        let restarts = self.on_reload == OnReload::RestartScene && !has_failed;
        let own_target = if restarts { session.runner.scene_start() } else { session.runner.ticks() };
        let target = self.unreached.filter(|_| has_failed).unwrap_or(0).max(own_target);
        // While it is paused, the session keeps the ticks after the one that it stops at.
        session.set_paused(true);
        if restarts {
            session.restart_scene()
        } else {
            session.play_again()
        }
        if target > own_target && session.failure().is_none() {
            session.seek(target);
            if session.runner.is_over() && session.failure().is_none() {
                session.seek(session.runner.ticks().saturating_sub(1));
            }
        }
        self.unreached = session.failure().map(|_| target);
        session.set_paused(was_paused);
    }
}
