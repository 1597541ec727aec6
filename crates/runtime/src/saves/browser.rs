//! Saves in the browser's local storage, each under the path that it would have on a disk.

use std::io;
use std::path::Path;

use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, Storage};

pub const MEND: &str = "check that the browser lets this site store data, and has room for more";

pub fn read(folder: &Path, file: &str) -> io::Result<Option<Vec<u8>>> {
    Ok(storage()?.get_item(&key(folder, file)).map_err(refusal)?.map(String::into_bytes))
}

/// The browser replaces a value whole, or not at all.
pub fn write(folder: &Path, file: &str, bytes: &[u8]) -> io::Result<()> {
    storage()?.set_item(&key(folder, file), str::from_utf8(bytes).map_err(io::Error::other)?).map_err(refusal)
}

pub fn remove(folder: &Path, file: &str) -> io::Result<()> {
    storage()?.remove_item(&key(folder, file)).map_err(refusal)
}

pub fn list(folder: &Path) -> io::Result<Vec<String>> {
    let (storage, start) = (storage()?, key(folder, ""));
    let keys = (0..storage.length().map_err(refusal)?).filter_map(|number| storage.key(number).ok()?);
    Ok(keys.filter_map(|key| Some(key.strip_prefix(&start)?.to_owned())).filter(|file| !file.contains('/')).collect())
}

fn key(folder: &Path, file: &str) -> String {
    folder.join(file).to_string_lossy().into()
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().map_or(Ok(None), |window| window.local_storage()).map_err(refusal)?;
    storage.ok_or_else(|| io::Error::other("this browser has no local storage"))
}

fn refusal(thrown: JsValue) -> io::Error {
    io::Error::other(thrown.dyn_ref().map_or_else(|| format!("{thrown:?}"), DomException::message))
}
