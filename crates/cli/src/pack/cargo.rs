//! Asks cargo about a game, and has it built.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use backbuffer::Result;
use serde::Deserialize;

use super::target::{Target, Toolchain};
use crate::subject::fault;

#[derive(Clone, Deserialize)]
pub struct Package {
    id: String,
    pub name: String,
    pub version: String,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub repository: Option<String>,
    /// There is none for a package in a folder of the developer's own.
    pub source: Option<String>,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
    targets: Vec<Product>,
    default_run: Option<String>,
    metadata: serde_json::Value,
}

#[derive(Clone, Deserialize)]
struct Dependency {
    path: Option<PathBuf>,
    /// There is none for an ordinary one.
    kind: Option<String>,
}

#[derive(Clone, Deserialize)]
struct Product {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    resolve: Resolve,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Resolve {
    root: Option<String>,
}

#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

pub struct Project {
    pub game: Package,
    packages: Vec<Package>,
    workspace_root: PathBuf,
}

pub struct Built<'a> {
    pub program: PathBuf,
    /// The other packages whose code is in it.
    pub libraries: Vec<&'a Package>,
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(Path::new("."))
    }
}

impl Project {
    pub fn open(folder: &Path, toolchain: &Toolchain) -> Result<Self> {
        let mend = "run this in the folder that holds the game's Cargo.toml";
        let mut command = cargo(folder);
        command.args(["metadata", "--format-version", "1", "--filter-platform", &toolchain.tuple]);
        let json = run(&mut command)?.ok_or_else(|| fault(folder, "cargo cannot read a project here", mend))?;
        let Metadata { packages, resolve, workspace_root } = serde_json::from_slice(&json)?;
        let game = packages.iter().find(|package| Some(&package.id) == resolve.root.as_ref()).cloned();
        Ok(Self {
            game: game.ok_or_else(|| fault(folder, "this is a workspace, and no one package", mend))?,
            packages,
            workspace_root,
        })
    }

    /// The first `assets` folder of those that the game may find under cargo: its own, a library's, or its workspace's.
    pub fn assets(&self) -> Option<PathBuf> {
        let libraries =
            self.game.dependencies.iter().filter(|it| it.kind.is_none()).filter_map(|it| it.path.as_deref());
        let homes = [self.game.folder()].into_iter().chain(libraries).chain([&*self.workspace_root]);
        let is_named = |path: &PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("assets"));
        let entries_of = |home| std::fs::read_dir(home).into_iter().flatten().flatten().map(|entry| entry.path());
        homes.filter_map(|home| entries_of(home).filter(|path| is_named(path) && path.is_dir()).max()).next()
    }

    /// The name of the program to pack.
    pub fn program<'a>(&'a self, asked: Option<&'a str>) -> Result<&'a str> {
        let Package { targets, default_run, manifest_path, .. } = &self.game;
        let programs: Vec<_> = targets.iter().filter(|it| it.kind == ["bin"]).map(|it| &*it.name).collect();
        match (asked.or(default_run.as_deref()), &programs[..]) {
            (Some(name), _) if programs.contains(&name) => Ok(name),
            (None, [only]) => Ok(only),
            (_, []) => Err(fault(manifest_path, "the package has no program", "give it a src/main.rs")),
            _ => Err(fault(manifest_path, format!("its programs are {}", programs.join(", ")), "name one with --bin")),
        }
    }

    /// What a web page is called until the game has started.
    pub fn title(&self) -> Result<&str> {
        let Some(title) = self.game.metadata.pointer("/backbuffer/title") else { return Ok(&self.game.name) };
        let cause = "the title under [package.metadata.backbuffer] is not text";
        title.as_str().ok_or_else(|| fault(&self.game.manifest_path, cause, "put it in quotes"))
    }

    pub fn version_of(&self, name: &str) -> Option<&str> {
        self.packages.iter().find(|package| package.name == name).map(|package| &*package.version)
    }

    pub fn build(&self, name: &str, profile: &str, toolchain: &Toolchain) -> Result<Built<'_>> {
        let mut command = cargo(self.game.folder());
        command.args(["rustc", "--message-format=json-render-diagnostics", "--target", &toolchain.tuple]);
        command.args([format!("--package={}", self.game.id), format!("--bin={name}"), format!("--profile={profile}")]);
        // Cargo takes flags from only the first place that has any, so ours would hide the project's own.
        let theirs = cargo_config2::Config::load_with_cwd(self.game.folder())?.rustflags(&*toolchain.tuple)?;
        let flags = [theirs.unwrap_or_default().flags, toolchain.flags()].concat();
        command.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        command.args(match (toolchain.target, profile) {
            // wasm-bindgen reads a section that more would strip, and drops the names itself.
            (Target::Web, _) => &["--", "-Cstrip=debuginfo"][..],
            // Symbols are a third of a program. A profile that was asked for by name knows what it wants.
            (_, "release") => &["--", "-Cstrip=symbols"],
            _ => &[],
        });
        let failed = || fault(self.game.folder(), "the game does not build", "mend the errors above");
        let messages = run(&mut command)?.ok_or_else(failed)?;
        // The other lines are other kinds of message, or what a macro has printed.
        let artifacts: Vec<Artifact> = messages.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect();
        // Macros and build scripts are built for this computer, outside the target's folder.
        let is_linked =
            |it: &&Artifact| it.filenames.iter().any(|file| file.iter().any(|part| *part == *toolchain.tuple));
        let linked: HashSet<_> = artifacts.iter().filter(is_linked).map(|artifact| &artifact.package_id).collect();
        let libraries = self.packages.iter().filter(|it| linked.contains(&it.id) && it.id != self.game.id).collect();
        let program = artifacts.iter().rev().find_map(|artifact| artifact.executable.clone()).ok_or_else(failed)?;
        Ok(Built { program, libraries })
    }
}

fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(folder).stderr(Stdio::inherit());
    command
}

/// What it prints, if it succeeds.
fn run(command: &mut Command) -> Result<Option<Vec<u8>>> {
    let output = command.output().map_err(|cause| fault("cargo".as_ref(), cause, "get Rust from https://rustup.rs"))?;
    Ok(output.status.success().then_some(output.stdout))
}
