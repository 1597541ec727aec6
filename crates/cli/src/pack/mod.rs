//! `backbuffer pack`.

mod cargo;
mod contents;
mod licences;
mod mentions;
mod program;
mod target;
mod web;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use backbuffer::Result;

use crate::check::{Purpose, check};
use crate::subject::fault;
use cargo::Project;
use target::{Target, Toolchain};

/// What to pack, and for which system.
#[derive(clap::Args)]
pub struct Order {
    /// The game's folder, or any folder in it
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Where the game is to run [default: this system]
    #[arg(long, ignore_case = true)]
    target: Option<Target>,
    /// The folder to write into [default: dist, in the game's folder]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// The cargo profile to build with
    #[arg(long, value_name = "NAME", default_value = "release")]
    profile: String,
    /// Which program, if the package has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

pub fn pack(order: &Order) -> Result<ExitCode> {
    let toolchain = Toolchain::find(order.target, &order.folder)?;
    let project = Project::open(&order.folder, &toolchain)?;
    let (name, home) = (project.program(order.bin.as_deref())?, project.game.folder());
    let assets = project.assets().unwrap_or_else(|| {
        eprintln!("warning: there is no `assets` folder, so the packed game can load no file");
        home.join("assets")
    });
    if assets.exists() && check(std::slice::from_ref(&assets), Purpose::Pack)? != ExitCode::SUCCESS {
        return Err(fault(home, "nothing was packed", "mend the errors above, or move those files out of `assets`"));
    }
    let mut list = contents::gather(&assets)?;
    toolchain.check(&project)?;
    let built = project.build(name, &order.profile, &toolchain)?;
    list.licences = licences::notices(&built.libraries)?;
    let (pack, folder) = (list.to_bytes()?, order.output.clone().unwrap_or_else(|| home.join("dist")));
    let written = match toolchain.target {
        Target::Web => {
            web::write(&built.program, &pack, &list.licences, project.title()?, &folder.join(format!("{name}-web")))?
        }
        Target::Linux | Target::Windows => program::write(&built.program, &pack, toolchain.target, &folder)?,
    };
    let (files, megabytes) = (list.files.len(), fs::metadata(&written)?.len() as f64 / 1e6);
    let report = format!(
        "packed {files} file{} into {}, {megabytes:.1} MB",
        if files == 1 { "" } else { "s" },
        written.display()
    );
    writeln!(std::io::stdout(), "{}", crate::printable(&report))?;
    Ok(ExitCode::SUCCESS)
}

/// Puts a new file at `path` in one step, so that a game that still runs from the old one is no hindrance.
fn replace(path: &Path, fill: impl FnOnce(&mut fs::File) -> std::io::Result<()>) -> Result {
    let folder = path.with_file_name("");
    let written = fs::create_dir_all(&folder).and_then(|()| {
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        fill(file.as_file_mut())?;
        Ok(file.persist(path)?)
    });
    written.map(drop).map_err(|cause| fault(path, cause, "check that the disk has room, and that you may write there"))
}
