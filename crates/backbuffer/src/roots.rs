//! Where a game's assets may be.

use std::env;
use std::path::{Path, PathBuf};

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

    let homes: Vec<_> = [beside, bundle, package, under_cargo, working].into_iter().flatten().collect();
    homes.iter().map(|home| home.join("assets")).chain(homes.iter().cloned()).collect()
}

/// The package that holds `source`, which the compiler names from the root of a workspace at or above `near`.
fn package_of(source: &Path, near: &Path) -> Option<PathBuf> {
    let source = near.ancestors().map(|folder| folder.join(source)).find(|path| path.is_file())?;
    source.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(Path::to_owned)
}
