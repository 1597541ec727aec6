//! Where a game's assets may be.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// The folders to search, best first, for a game that was made in the source file `source`.
pub(crate) fn asset_roots(source: &Path) -> Vec<PathBuf> {
    // A link to the program, on a desktop or in a `bin` folder, has no assets beside it.
    let program =
        env::current_exe().ok().map(|path| if cfg!(unix) { path.canonicalize().unwrap_or(path) } else { path });
    let beside = program.as_deref().and_then(Path::parent).map(Path::to_owned);
    let bundle =
        beside.as_ref().filter(|path| path.ends_with("Contents/MacOS")).map(|path| path.with_file_name("Resources"));
    let under_cargo = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let working = env::current_dir().ok();
    let package = [&beside, &under_cargo, &working].into_iter().flatten().find_map(|near| package_of(source, near));
    let package = program.and_then(|program| package_built_from(source, &program)).or(package);

    let homes: Vec<_> = [beside, bundle, package, under_cargo, working].into_iter().flatten().collect();
    homes.iter().map(|home| home.join("assets")).chain(homes.iter().cloned()).collect()
}

/// The package that holds `source`, which the compiler names from the root of a workspace at or above `near`.
fn package_of(source: &Path, near: &Path) -> Option<PathBuf> {
    let source = near.ancestors().map(|folder| folder.join(source)).find(|path| path.is_file())?;
    source.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(Path::to_owned)
}

/// The same, for a target folder anywhere: cargo lists a program's sources beside it, as a rule for `make`.
fn package_built_from(source: &Path, program: &Path) -> Option<PathBuf> {
    let rule = fs::read_to_string(program.with_extension("d")).ok()?.replace("\\ ", "\0");
    let sources = rule.split_ascii_whitespace().map(|path| PathBuf::from(path.replace('\0', " ")));
    // A name like `src/lib.rs` fits the game's libraries too.
    let mut packages = sources.filter(|path| path.ends_with(source)).filter_map(|path| package_of(&path, &path));
    packages.find(|package| package.join("assets").is_dir())
}
