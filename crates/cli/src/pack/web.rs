//! Writes a game as a folder for a static host, and as a zip of that folder.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use backbuffer::Result;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use walkdir::WalkDir;

use super::replace;
use crate::subject::fault;

/// Contents, by their names in the folder.
type Site<'a> = BTreeMap<String, Cow<'a, [u8]>>;

/// Gives the zip's path.
pub fn write(program: &Path, pack: &[u8], licences: &str, title: &str, folder: &Path) -> Result<PathBuf> {
    let mut site = bind(program)?;
    site.insert("game.pack".into(), pack.into());
    site.insert("licences.txt".into(), format!("\u{feff}{licences}").into_bytes().into());
    site.insert("index.html".into(), page(title, &site).into_bytes().into());
    for (name, contents) in &site {
        replace(&folder.join(name), |file| file.write_all(contents))?;
    }
    let path = folder.with_added_extension("zip");
    let archive = zip(&site)?;
    replace(&path, |file| file.write_all(&archive))?;
    Ok(path)
}

/// The program with the JavaScript that it calls.
fn bind(program: &Path) -> Result<Site<'static>> {
    let scratch = tempfile::tempdir()?;
    let mut command = Command::new("wasm-bindgen");
    command.args(["--target=web", "--no-typescript", "--out-name=game", "--remove-name-section", "--out-dir"]);
    if !command.arg(scratch.path()).arg(program).status().is_ok_and(|status| status.success()) {
        return Err(fault(program, "wasm-bindgen cannot prepare it", "check that the game depends on `backbuffer`"));
    }
    let files = WalkDir::new(scratch.path()).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let named = |path: &Path| {
        let name = path.strip_prefix(scratch.path())?.to_string_lossy().replace('\\', "/");
        Ok((name, std::fs::read(path)?.into()))
    };
    files.map(|entry| named(entry.path())).collect()
}

fn zip(site: &Site) -> Result<Vec<u8>> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, contents) in site {
        let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE).unix_permissions(0o644);
        let (mut entry, config) = file.start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(contents)?;
        let (encoder, sizes) = writer.finish()?;
        encoder.finish()?;
        entry.finish(sizes)?;
    }
    Ok(archive.finish()?)
}

fn page(title: &str, site: &Site) -> String {
    // A browser must not mix a cached file of the last release with those of this one.
    let mut release = DefaultHasher::new();
    site.hash(&mut release);
    // Hosts that compress do not tell a file's size.
    let bytes: usize = ["game_bg.wasm", "game.pack"].iter().filter_map(|&name| site.get(name)).map(|it| it.len()).sum();
    include_str!("page.html")
        .replace("$RELEASE", &format!("{:x}", release.finish()))
        .replace("$BYTES", &bytes.to_string())
        // Last, so that nothing in it is taken for a mark.
        .replace("$TITLE", &quick_xml::escape::escape(title))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_stays_text() {
        let page = super::page("</title><script>alert('$BYTES & \"Đảo\"')", &Default::default());
        let escaped = "&lt;/title&gt;&lt;script&gt;alert(&apos;$BYTES &amp; &quot;Đảo&quot;&apos;)";
        assert!(page.contains(&format!("<title>{escaped}</title>")) && !page.contains("<script>alert"), "{page}");
    }
}
