//! Gathers the notices that a game's libraries ask to be shipped with them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use backbuffer::Result;
use walkdir::{DirEntry, WalkDir};

use super::cargo::Package;
use crate::subject::fault;

const HEADING: &str = "\
This game is made with the libraries below. Rust's standard library is in it too, and is the work of the Rust Project
Developers, under the MIT or the Apache-2.0 licence. The built-in font comes from embedded-graphics and font8x8.
";
const RULE: &str = "--------------------------------------------------------------------------------";
const WORDS: [&str; 11] = [
    "licence",
    "license",
    "licences",
    "licenses",
    "unlicense",
    "copying",
    "copyright",
    "notice",
    "notices",
    "ofl",
    "ufl",
];
/// What may follow one of those in the usual name of a notice.
const ENDINGS: [&str; 12] = ["txt", "md", "mit", "apache", "apache2", "bsd", "zlib", "mpl", "isc", "cc0", "2", "0"];

/// A list of the libraries, and then each distinct notice once.
pub fn notices(libraries: &[&Package]) -> Result<String> {
    let (mut text, mut users) = (format!("{HEADING}\n"), BTreeMap::<String, Vec<&str>>::new());
    for library in libraries {
        let Package { name, version, authors, license, repository, .. } = library;
        // Some crates hold no notice, and then these are the credit that can be given.
        let names = authors.iter().map(|author| author.split(" <").next().unwrap_or(author));
        let facts: Vec<_> = license.as_deref().into_iter().chain(names).chain(repository.as_deref()).collect();
        writeln!(text, "{name} {version}: {}", facts.join("; "))?;
        for path in files_of(library) {
            let bytes = std::fs::read(&path).map_err(|cause| fault(&path, cause, "check that you may read it"))?;
            let notice = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").trim_matches('\n').to_owned();
            // A picture may have such a name too.
            if !notice.contains('\0') {
                users.entry(notice).or_default().push(name);
            }
        }
    }
    let mut notices: Vec<_> = users.into_iter().map(|(notice, users)| (users, notice)).collect();
    notices.sort();
    for (mut users, notice) in notices {
        users.dedup();
        write!(text, "\n{RULE}\nFor {}:\n\n{notice}\n", users.join(", "))?;
    }
    Ok(text)
}

/// A font's or a C library's own notice lies deeper than its crate's.
fn files_of(library: &Package) -> Vec<PathBuf> {
    let is_shipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() == 0 || !(name.starts_with('.') || ["tests", "examples", "benches", "target"].contains(&&*name))
    };
    let entries = WalkDir::new(library.folder()).max_depth(4).sort_by_file_name().into_iter().filter_entry(is_shipped);
    let found = entries.flatten().filter(|entry| is_notice(entry, library)).map(DirEntry::into_path);
    let named = library.license_file.iter().map(|file| library.folder().join(file));
    found.chain(named).filter(|file| file.is_file()).collect()
}

fn is_notice(entry: &DirEntry, library: &Package) -> bool {
    let words_of =
        |name: &OsStr| Vec::from_iter(name.to_string_lossy().split(['-', '_', '.', ' ']).map(str::to_lowercase));
    let (own, is_word) = (words_of(entry.file_name()), |word: &String| WORDS.contains(&&**word));
    if library.source.is_none() {
        // The developer's own folders may hold a `license_key.txt`.
        return is_word(&own[0]) && own[1..].iter().all(|word| ENDINGS.contains(&&**word));
    }
    let is_code = own.last().is_some_and(|extension| ["rs", "py", "c", "h", "toml"].contains(&&**extension));
    let folder = entry.path().parent().and_then(Path::file_name).filter(|_| entry.depth() > 1);
    !is_code && own.iter().chain(&folder.map(words_of).unwrap_or_default()).any(is_word)
}
