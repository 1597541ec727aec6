//! `backbuffer check`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use backbuffer::prelude::*;

use crate::kind::Kind;
use crate::portability;
use crate::spelling::Spelling;
use crate::subject::{Levels, Subject, assets_here, fault};
use crate::walk::walk;

/// The fewest files between two lines of progress in a log.
const STEP: usize = 16;

#[derive(Default)]
struct Findings {
    is_asset: bool,
    errors: Vec<String>,
    warnings: Vec<String>,
}

/// Prints each finding once, though many maps may lead to it.
#[derive(Default)]
struct Report {
    spelling: Spelling,
    printed: HashSet<String>,
    assets: usize,
    errors: usize,
    warnings: usize,
}

impl Report {
    fn add(&mut self, findings: Findings) -> Result {
        self.assets += usize::from(findings.is_asset);
        let groups = [("error", findings.errors, &mut self.errors), ("warning", findings.warnings, &mut self.warnings)];
        for (label, messages, count) in groups {
            let messages = messages.iter().map(|message| self.spelling.apply(message));
            for message in messages.filter(|message| self.printed.insert(message.clone())) {
                *count += 1;
                writeln!(std::io::stdout(), "{label}: {}", crate::printable(&message))?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Check {
        /// Whether a warning fails it too.
        strict: bool,
    },
    /// A pack takes in the files outside its folder, so they need no warning.
    Pack,
}

pub fn check(paths: &[PathBuf], purpose: Purpose) -> Result<ExitCode> {
    let mut report = Report { spelling: Spelling::of(paths), ..Report::default() };
    let (files, findings) = gather(paths);
    report.add(findings)?;
    let folders = paths.iter().filter(|path| path.is_dir() && purpose != Purpose::Pack);
    let folders: Vec<_> = folders.flat_map(|path| path.canonicalize()).collect();
    let is_stopped = AtomicBool::new(false);
    let tenth = |done: usize| done * 10 / files.len();
    let (on_terminal, (sender, results)) = (std::io::stderr().is_terminal(), mpsc::channel());
    // The threads take the files in order and never wait, and this one prints them in order.
    rayon::in_place_scope_fifo(|scope| {
        for (number, file) in files.iter().enumerate() {
            let (sender, folders, is_stopped) = (sender.clone(), &folders, &is_stopped);
            scope.spawn_fifo(move |_| {
                if !is_stopped.load(Ordering::Relaxed) {
                    _ = sender.send((number, examine(file, paths.contains(file), folders)));
                }
            });
        }
        drop(sender);
        let (mut early, mut printed) = (HashMap::new(), 0);
        let all = results.iter().zip(1..).try_for_each(|((number, findings), done)| {
            early.insert(number, findings);
            let progress = || format!("checking {done} of {} files", files.len());
            if on_terminal {
                eprint!("\r{:1$}\r", "", progress().len());
            }
            while let Some(findings) = early.remove(&printed) {
                printed += 1;
                report.add(findings)?;
            }
            // A log gets a line for each tenth.
            if on_terminal && done < files.len() {
                eprint!("{}", progress());
            } else if !on_terminal && (done == files.len() || done % STEP == 0 && tenth(done - STEP) != tenth(done)) {
                eprintln!("{}", progress());
            }
            Ok::<_, Error>(())
        });
        is_stopped.store(true, Ordering::Relaxed);
        all
    })?;
    let Report { assets, errors, warnings, .. } = report;
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let counts = [counted(assets, "asset"), counted(errors, "error"), counted(warnings, "warning")];
    writeln!(std::io::stdout(), "checked {}: {}, {}", counts[0], counts[1], counts[2])?;
    let strict = purpose == Purpose::Check { strict: true };
    Ok(if errors > 0 || (strict && warnings > 0) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The files that may be assets, and what is wrong with the folders and names on the way.
fn gather(paths: &[PathBuf]) -> (Vec<PathBuf>, Findings) {
    let (mut files, mut names, mut findings) = (BTreeSet::new(), BTreeSet::new(), Findings::default());
    for entry in paths.iter().flat_map(|path| walk(path)) {
        match entry {
            Ok(entry) => {
                if entry.file_type().is_file() && (entry.depth() == 0 || may_be_asset(entry.path())) {
                    files.insert(entry.path().to_owned());
                }
                if entry.depth() > 0 || entry.file_type().is_file() {
                    names.insert(entry.into_path());
                }
            }
            // All that a circle of links leads to is checked already.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let (path, cause) = (error.path().unwrap_or(Path::new(".")), error.io_error());
                let cause = cause.map_or_else(|| error.to_string(), ToString::to_string);
                findings.errors.push(fault(path, cause, "check its name, and that you may read it").to_string());
            }
        }
    }
    findings.warnings = portability::of_names(&names).iter().map(ToString::to_string).collect();
    (files.into_iter().collect(), findings)
}

pub fn may_be_asset(path: &Path) -> bool {
    let is_text = |extension: &std::ffi::OsStr| ["json", "xml"].iter().any(|text| extension.eq_ignore_ascii_case(text));
    Kind::of_name(path).is_some() || path.extension().is_some_and(is_text)
}

fn examine(file: &Path, was_named: bool, folders: &[PathBuf]) -> Findings {
    let mut assets = assets_here();
    let is_foreign = || assets.files().read(file).is_ok_and(|bytes| crate::kind::is_foreign(file, &bytes));
    if !was_named && is_foreign() {
        return Findings::default();
    }
    let loaded = Subject::load(&mut assets, file, Levels::All);
    let mut warnings = assets.warnings().to_vec();
    if let Ok(Subject::Image(image, format)) = &loaded {
        warnings.extend(portability::of_image(file, image, *format).iter().map(ToString::to_string));
    }
    warnings.extend(portability::of_needs(file, &assets.files().paths_read(), folders).iter().map(ToString::to_string));
    Findings { is_asset: true, errors: loaded.err().iter().map(ToString::to_string).collect(), warnings }
}
