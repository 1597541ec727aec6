//! `backbuffer new`: writes a game's project.

mod framework;
mod name;
mod template;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use backbuffer::Result;
use backbuffer::assets::Error as FileError;
use clap::Args;
use toml_writer::ToTomlValue;

use crate::printable;
use framework::Framework;
use template::Template;

#[derive(Args)]
pub struct Project {
    /// The game's folder, which must be new or empty. Its last part names the package
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// The kind of game to start from
    #[arg(long, value_enum, ignore_case = true, default_value_t = Template::Platformer)]
    template: Template,
    /// A checkout of Backbuffer, or a git URL with an optional #REVISION [default: where this command came from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    framework: Option<String>,
}

pub fn new(Project { folder, template, framework }: &Project) -> Result {
    let name = name::of_package(folder)?;
    let framework = framework.as_deref().map_or_else(Framework::of_this_command, Framework::named)?;
    refuse_if_used(folder)?;

    let quoted = name.to_toml_value();
    let manifest = format!(
        "[package]\nname = {quoted}\nversion = \"0.1.0\"\nedition = \"2024\"\nrust-version = \"{}\"\n\n\
         # What the game's web page is called while it loads.\n[package.metadata.backbuffer]\ntitle = {quoted}\n\n\
         [dependencies]\nbackbuffer = {framework}\n\n{}",
        env!("CARGO_PKG_RUST_VERSION"),
        include_str!("../../templates/profiles.toml"),
    );
    let mut manifest_file = create(&folder.join("Cargo.toml"), manifest.as_bytes())?;
    for (path, contents) in template.files(&name) {
        create(&folder.join(path), &contents)?;
    }
    match workspace_that_lists(folder) {
        Some(root) => {
            let root = printable(&root.display().to_string());
            eprintln!("note: the game is a member of {root}: move its profiles there, or a debug build will be slow");
        }
        None => {
            manifest_file.write_all(b"\n# Keeps the game out of any workspace in a folder above.\n[workspace]\n")?
        }
    }

    let report = format!(
        "Made {name} in {}, with backbuffer = {framework}\n\
         In that folder, `cargo run` plays it and `cargo test` tests it. The first build takes several minutes.",
        folder.display()
    );
    Ok(writeln!(io::stdout(), "{}", printable(&report))?)
}

/// A fresh repository or an editor leaves hidden files in a folder that is otherwise empty.
fn refuse_if_used(folder: &Path) -> Result {
    let is_in_the_way = |entry: io::Result<fs::DirEntry>| {
        let name = entry.map(|entry| entry.file_name()).unwrap_or_default();
        !name.as_encoded_bytes().starts_with(b".") || template::HIDDEN.iter().any(|(hidden, _)| name == *hidden)
    };
    let cause = match fs::read_dir(folder).map(|mut entries| entries.any(is_in_the_way)) {
        Ok(false) => return Ok(()),
        Ok(true) => "this folder already holds files".into(),
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        Err(cause) => format!("cannot make a folder here: {cause}"),
    };
    Err(FileError::new(folder, cause, "choose another name").into())
}

fn create(path: &Path, contents: &[u8]) -> Result<File> {
    let create = || -> io::Result<File> {
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::create_new(path)?;
        file.write_all(contents)?;
        Ok(file)
    };
    Ok(create().map_err(|cause| FileError::new(path, format_args!("cannot write it: {cause}"), "check the folder"))?)
}

/// The manifest of a workspace whose `members` take in `folder`. A second root among them would break all of it.
fn workspace_that_lists(folder: &Path) -> Option<PathBuf> {
    let arguments = ["locate-project", "--workspace", "--message-format", "plain"];
    let answer = Command::new("cargo").args(arguments).current_dir(folder).output().ok()?;
    let root = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim_end_matches(['\r', '\n']));
    (!same_file::is_same_file(&root, folder.join("Cargo.toml")).ok()?).then_some(root)
}
