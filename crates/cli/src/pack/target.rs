//! The systems that a game is packed for, and the tools that each needs.

use std::path::{Path, PathBuf};
use std::process::Command;

use backbuffer::{Error, Result};

use super::cargo::Project;
use crate::subject::fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Linux,
    Windows,
    Web,
}

pub struct Toolchain {
    pub target: Target,
    /// Rust's name for the target.
    pub tuple: String,
    is_foreign: bool,
    /// Where tools are run, since a project may pin its own Rust.
    folder: PathBuf,
}

impl Toolchain {
    pub fn find(target: Option<Target>, folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            return Err(fault(folder, "there is no such folder", "name the one that holds the game's Cargo.toml"));
        }
        let host = answer(rustc(folder).args(["--print", "host-tuple"]));
        let host = host.ok_or_else(|| missing("Rust is not installed", "get it from https://rustup.rs"))?;
        let own =
            [("-linux-", Target::Linux), ("-windows-", Target::Windows)].into_iter().find(|it| host.contains(it.0));
        let own = own.map(|own| own.1);
        let no_default = || missing("a game cannot be packed for this system", "give --target web or --target windows");
        let target = target.or(own).ok_or_else(no_default)?;
        let tuple = match target {
            _ if own == Some(target) => host,
            Target::Web => "wasm32-unknown-unknown".into(),
            Target::Windows => "x86_64-pc-windows-gnu".into(),
            Target::Linux => {
                return Err(missing("only Linux can pack for Linux", "on Windows, `wsl --install` gives one"));
            }
        };
        Ok(Self { target, tuple, is_foreign: own != Some(target), folder: folder.into() })
    }

    /// Names all that is missing at once, and before a build of several minutes.
    pub fn check(&self, project: &Project) -> Result {
        let mut lacks = Vec::new();
        let library = answer(rustc(&self.folder).args(["--print", "target-libdir", "--target", &self.tuple]));
        let builds_library = std::env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some();
        if !builds_library && !library.is_some_and(|folder| Path::new(&folder).is_dir()) {
            lacks.push((format!("Rust's library for {}", self.tuple), format!("rustup target add {}", self.tuple)));
        }
        if self.target == Target::Windows && self.is_foreign && version_of("x86_64-w64-mingw32-gcc").is_none() {
            let command = if cfg!(target_os = "macos") {
                "brew install mingw-w64"
            } else {
                "sudo apt install gcc-mingw-w64-x86-64"
            };
            lacks.push(("the MinGW-w64 linker".into(), command.into()));
        }
        // The tool reads only what the same version of its library wrote.
        if let Some(version) = project.version_of("wasm-bindgen").filter(|_| self.target == Target::Web)
            && version_of("wasm-bindgen").is_none_or(|found| found.split(' ').nth(1) != Some(version))
        {
            let command = format!("cargo install wasm-bindgen-cli --locked --version {version}");
            lacks.push((format!("wasm-bindgen {version}"), command));
        }
        let (names, commands): (Vec<_>, Vec<_>) = lacks.into_iter().unzip();
        match names.is_empty() {
            true => Ok(()),
            false => Err(missing(
                &format!("packing needs {}", names.join(" and ")),
                &format!("run\n    {}", commands.join("\n    ")),
            )),
        }
    }

    /// What the compiler is told, beyond the project's own settings.
    pub fn flags(&self) -> Vec<String> {
        // Messages of panics hold the paths of libraries' sources, and with them the developer's name.
        let home = std::env::home_dir().filter(|home| home.parent().is_some());
        let is_elsewhere = |cargo: &PathBuf| home.as_ref().is_none_or(|home| !cargo.starts_with(home));
        let cargo = std::env::var_os("CARGO_HOME").map(PathBuf::from).filter(|it| it.is_absolute() && is_elsewhere(it));
        let hide =
            |(folder, name): (Option<PathBuf>, _)| Some(format!("--remap-path-prefix={}={name}", folder?.display()));
        let private = [(home, "~"), (cargo, "~/.cargo")].into_iter().filter_map(hide);
        let own: &[&str] = match self.target {
            // Readers recurse as deep as a desktop's stack allows.
            Target::Web => &["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"],
            // Or the player would have to install Visual C++'s library.
            Target::Windows if self.tuple.ends_with("msvc") => &["-Ctarget-feature=+crt-static"],
            Target::Windows | Target::Linux => &[],
        };
        private.chain(own.iter().map(|&flag| flag.to_owned())).collect()
    }
}

fn rustc(folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    command.current_dir(folder);
    command
}

fn version_of(program: &str) -> Option<String> {
    answer(Command::new(program).arg("--version"))
}

/// What a command prints, if it is there and succeeds.
fn answer(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn missing(cause: &str, mend: &str) -> Error {
    Error::new(format!("{cause}\n  help: {mend}"))
}
