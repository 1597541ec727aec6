//! Where a new game gets Backbuffer from.

use std::path::Path;
use std::{env, fmt, fs};

use backbuffer::assets::Error as FileError;
use backbuffer::{Error, Result};
use serde_json::Value;
use toml_writer::ToTomlValue;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// How cargo names the default registry, whichever protocol or mirror it reads that through.
const CRATES_IO: &str = "https://github.com/rust-lang/crates.io-index";

/// It displays as the value of a dependency in a manifest.
pub enum Framework {
    Path(String),
    Git { url: String, revision: Option<String> },
    Registry { index: Option<String> },
}

impl Framework {
    /// What `--framework` says.
    pub fn named(text: &str) -> Result<Self> {
        if Path::new(text).exists() {
            return Self::in_folder(Path::new(text));
        }
        let (url, revision) = text.split_once('#').map_or((text, None), |(url, revision)| (url, Some(revision)));
        let url = match url.split_once(':') {
            Some((_, rest)) if rest.starts_with("//") => url.strip_prefix("git+").unwrap_or(url).into(),
            // Git hosts offer `user@host:path`, which cargo takes only as a URL.
            Some((host, path)) if host.contains('@') && !host.contains(['/', '\\']) => {
                format!("ssh://{host}/{}", path.trim_start_matches('/'))
            }
            _ => return Self::in_folder(Path::new(text)),
        };
        Ok(Self::Git { url, revision: revision.filter(|revision| !revision.is_empty()).map(Into::into) })
    }

    /// The source that this program was installed or built from.
    pub fn of_this_command() -> Result<Self> {
        let source = installed_source().unwrap_or_default();
        match source.split_once('+') {
            Some(("git", location)) => {
                // A branch or a tag follows the `?`, and the commit that it then meant follows the `#`.
                let url = location.split(['?', '#']).next().unwrap_or(location).into();
                Ok(Self::Git { url, revision: location.rsplit_once('#').map(|(_, commit)| commit.into()) })
            }
            Some(("registry", CRATES_IO)) => Ok(Self::Registry { index: None }),
            Some(("registry", index)) => Ok(Self::Registry { index: Some(index.into()) }),
            Some(("sparse", _)) => Ok(Self::Registry { index: Some(source) }),
            // Packaging takes the workspace out of the manifest, and makes the framework a registry's.
            _ if !include_str!("../../Cargo.toml").contains("version.workspace") => Ok(Self::Registry { index: None }),
            _ => Self::in_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("backbuffer"))
                .map_err(|error| error.with_note("this command was built from there, and it has moved since")),
        }
    }

    /// `folder` is a checkout, or the crate itself.
    fn in_folder(folder: &Path) -> Result<Self> {
        let is_ours = |package: &Path| {
            let manifest = fs::read_to_string(package.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().find(|line| line.starts_with("name")) == Some("name = \"backbuffer\"")
        };
        let Some(package) = [folder.join("crates/backbuffer"), folder.into()].into_iter().find(|it| is_ours(it)) else {
            let mend = "give --framework a checkout of Backbuffer, or its git URL";
            return Err(FileError::new(folder, "Backbuffer's source is not here", mend).into());
        };
        let path = dunce::canonicalize(package)?.into_os_string().into_string();
        path.map(Self::Path).map_err(|path| Error::new(format!("cargo needs a path in Unicode, and {path:?} is not")))
    }
}

/// `cargo install` lists what is in `ROOT/bin` in `ROOT/.crates2.json`, under keys like `NAME VERSION (SOURCE)`.
fn installed_source() -> Option<String> {
    let program = dunce::canonicalize(env::current_exe().ok()?).ok()?;
    let list: Value =
        serde_json::from_slice(&fs::read(program.parent()?.with_file_name(".crates2.json")).ok()?).ok()?;
    let start = format!("{} {VERSION} (", env!("CARGO_PKG_NAME"));
    list["installs"].as_object()?.keys().find_map(|key| Some(key.strip_prefix(&start)?.strip_suffix(')')?.into()))
}

impl fmt::Display for Framework {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (key, value, extra) = match self {
            Self::Registry { index: None } => return out.write_str(&VERSION.to_toml_value()),
            Self::Registry { index } => ("version", VERSION, index.as_ref().map(|index| ("registry-index", index))),
            Self::Git { url, revision } => ("git", url.as_str(), revision.as_ref().map(|revision| ("rev", revision))),
            Self::Path(path) => ("path", path.as_str(), None),
        };
        let extra = extra.map(|(key, value)| format!(", {key} = {}", value.to_toml_value())).unwrap_or_default();
        write!(out, "{{ {key} = {}{extra} }}", value.to_toml_value())
    }
}
