//! Finds the files that a game must ship with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use backbuffer::assets::{Pack, PackList, Warning};
use backbuffer::prelude::*;
use rayon::prelude::*;

use super::mentions::mentions;
use crate::check::may_be_asset;
use crate::kind::{Kind, is_foreign};
use crate::subject::fault;
use crate::walk::{is_hidden, walk};

/// What one file leads to.
#[derive(Default)]
struct Needs {
    files: BTreeSet<PathBuf>,
    aliases: BTreeMap<String, PathBuf>,
    /// The files that its properties name, and that are not there.
    absent: Vec<PathBuf>,
}

/// All in the folder `assets` that is not hidden, and all that those files lead to.
pub fn gather(assets: &Path) -> Result<PackList> {
    let home = assets.parent().unwrap_or(assets);
    let entries = walk(assets).flatten().filter(|entry| entry.file_type().is_file());
    let mut list =
        PackList { home: home.into(), files: entries.map(|it| it.into_path()).collect(), ..PackList::default() };
    let (mut unread, mut leading_out) = (Vec::from_iter(list.files.iter().cloned()), Vec::new());
    while !unread.is_empty() {
        let read = |file: PathBuf| Ok((needs(Files::in_folders([assets]), &file)?, file));
        for (needs, file) in std::mem::take(&mut unread).into_par_iter().map(read).collect::<Result<Vec<_>>>()? {
            // A game may join names to a folder, whose files are packed if it is among the assets.
            for absent in needs.absent.iter().filter(|path| !(path.is_dir() && path.starts_with(assets))) {
                let cause = format!("a property names {}, which is no file, and so is not packed", absent.display());
                let warning = Warning::new(&file, cause, "correct the property, or clear it");
                eprintln!("warning: {}", crate::printable(&warning.to_string()));
            }
            if !needs.aliases.is_empty() || needs.files.iter().any(|need| !need.starts_with(assets)) {
                leading_out.push((file.clone(), needs.absent.len()));
            }
            list.aliases.extend(needs.aliases);
            for need in needs.files.into_iter().filter(|need| list.files.insert(need.clone())) {
                if way(home, &need).iter().any(|name| name != ".." && is_hidden(name)) {
                    let cause = format!("it needs {}, and hidden files are never packed", need.display());
                    return Err(fault(&file, cause, "move that file into `assets`, under an ordinary name"));
                }
                eprintln!("{}", crate::printable(&format!("also packing {}", need.display())));
                unread.push(need);
            }
        }
    }
    try_out(&list, &leading_out)?;
    Ok(list)
}

/// The relative path that leads from `home` to `file`.
fn way(home: &Path, file: &Path) -> PathBuf {
    let shared = file.iter().zip(home).take_while(|(a, b)| a == b).count();
    home.iter().skip(shared).map(|_| "..".as_ref()).chain(file.iter().skip(shared)).collect()
}

fn needs(files: Files, file: &Path) -> Result<Needs> {
    // Most of a game's bytes are in these, which name nothing.
    if !may_be_asset(file) || matches!(Kind::of_name(file), Some(Kind::Image | Kind::Sound | Kind::Shader)) {
        return Ok(Needs::default());
    }
    let mut assets = Assets::new(files);
    assets.print_warnings(false);
    if is_foreign(file, &assets.files().read(file)?) {
        return Ok(Needs::default());
    }
    let (named, files) = (mentions(&mut assets, file)?, assets.files());
    let mut needs =
        Needs { files: files.paths_read().into_iter().collect(), aliases: files.absolute_names(), absent: Vec::new() };
    for path in named {
        match files.find(&path) {
            Ok(found) => _ = needs.files.insert(found),
            Err(_) => needs.absent.push(path),
        }
    }
    Ok(needs)
}

/// Loads from the pack each file that leads out of `assets`, since a path may take a way round that the pack lacks.
fn try_out(list: &PackList, leading_out: &[(PathBuf, usize)]) -> Result {
    if leading_out.is_empty() {
        return Ok(());
    }
    let pack = Pack::find(&list.home, list.to_bytes()?.leak())?.expect("it has just been written");
    for (file, absent) in leading_out {
        let in_pack = pack.files.find(Path::new("..").join(way(&list.home, file)))?;
        let mend = "write its paths from its own folder, the shortest way";
        let needs = needs(pack.files.clone(), &in_pack)
            .map_err(|cause| cause.with_note(format!("it loads only unpacked: {mend}")))?;
        if needs.absent.len() > *absent || needs.files.iter().any(|need| need.is_file()) {
            return Err(fault(file, "it names a file by a path that holds only on this computer", mend));
        }
    }
    Ok(())
}
