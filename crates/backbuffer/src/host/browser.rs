//! A game that is part of a web page, which has fetched its files into the global object `backbuffer`.

use std::ffi::OsString;
use std::path::Path;

use backbuffer_assets::Pack;
use backbuffer_runtime::{Error, Recording, Result, print_line};
use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::JsCast;

use super::page;
use crate::options::{OwnArg, options_of_addresses};

/// Takes the bytes, so that the page does not keep a second copy.
fn fetched(name: &str) -> Option<Vec<u8>> {
    let files: js_sys::Object = Reflect::get(&js_sys::global(), &"backbuffer".into()).ok()?.dyn_into().ok()?;
    let bytes: Uint8Array = Reflect::get(&files, &name.into()).ok()?.dyn_into().ok()?;
    let _ = Reflect::delete_property(&files, &name.into());
    Some(bytes.to_vec())
}

pub fn pack() -> backbuffer_assets::Result<Option<Pack>> {
    let (Some(bytes), path) = (fetched("pack"), Path::new("game.pack")) else { return Ok(None) };
    let damaged = || backbuffer_assets::Error::new(path, "it is damaged or cut short", "upload it again");
    Pack::find(path, bytes.leak())?.ok_or_else(damaged).map(Some)
}

/// The options in the page's address. Hosts and links add words of their own there, so all others are passed over.
pub fn arguments(own: &[OwnArg]) -> Vec<OsString> {
    let argument = |(name, is_flag): (String, bool)| match &*page::parameter(&name)? {
        "0" | "false" if is_flag => None,
        _ if is_flag => Some(format!("--{name}").into()),
        value => Some(format!("--{name}={value}").into()),
    };
    options_of_addresses(own).filter_map(argument).collect()
}

pub fn recording(path: &Path) -> Result<Recording> {
    let missing = || Error::new(format!("{}: the page has not fetched this recording", path.display()));
    Recording::from_bytes(fetched("replay").ok_or_else(missing)?)
}

/// A panic cannot be caught in a browser, so the page has to tell of it.
pub fn begin() {
    std::panic::set_hook(Box::new(|panic| end("", &Err(Error::new(format!("the game {panic}"))))));
}

pub fn end(_: &str, outcome: &Result) {
    match outcome {
        Ok(()) => page::say("The game has ended."),
        Err(error) => {
            print_line(format_args!("error: {error}"));
            page::say(&format!("Error: {error}"));
        }
    }
}
