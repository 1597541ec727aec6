//! What works here, and would break on another computer.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use backbuffer::assets::{ImageFormat, Warning};
use backbuffer::prelude::Image;
use unicode_normalization::UnicodeNormalization;

/// Names that a copy or a checkout would refuse or merge.
pub fn of_names(paths: &BTreeSet<PathBuf>) -> Vec<Warning> {
    let (mut warnings, mut folded) = (Vec::new(), HashMap::new());
    for path in paths {
        let name = path.file_name().unwrap_or_default();
        let cause = name.to_str().map_or(Some("the name is not Unicode, which macOS refuses"), refused_by_windows);
        warnings.extend(cause.map(|cause| Warning::new(path, cause, "rename it")));
        let key: String = name.to_string_lossy().to_lowercase().nfd().collect();
        if let Some(twin) = folded.insert((path.parent(), key), path) {
            let cause = format!("Windows or macOS takes this and {} for one file", twin.display());
            warnings.push(Warning::new(path, cause, "rename one of them"));
        }
    }
    warnings
}

pub fn refused_by_windows(name: &str) -> Option<&'static str> {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_port = matches!(stem.as_bytes(), [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']);
    if is_port || matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL") {
        Some("Windows keeps this name for a device")
    } else if name.contains(|c: char| c < ' ' || r#"<>:"\|?*"#.contains(c)) {
        Some(r#"Windows allows no control character and none of <>:"\|?* in a name"#)
    } else {
        name.ends_with(['.', ' ']).then_some("Windows drops a dot or a space from the end of a name")
    }
}

pub fn of_image(path: &Path, image: &Image, format: Option<ImageFormat>) -> Vec<Warning> {
    // The largest texture of Direct3D 11 and of Metal.
    const LARGEST_TEXTURE: u32 = 16_384;
    let mut warnings = Vec::new();
    let is_bitmap = |format| matches!(format, ImageFormat::Bmp | ImageFormat::Dib);
    if let Some((real, claimed)) = format.zip(ImageFormat::of_name(path))
        && real != claimed
        && !(is_bitmap(real) && is_bitmap(claimed))
    {
        let cause =
            format!("this is {} under the extension of {}, which other programs refuse", real.name(), claimed.name());
        warnings.push(Warning::new(path, cause, "correct the extension"));
    }
    if image.width().max(image.height()) > LARGEST_TEXTURE {
        let cause = format!("most graphics cards take no picture past {LARGEST_TEXTURE} pixels a side");
        warnings.push(Warning::new(path, cause, "split it"));
    }
    warnings
}

/// The files that `file` needs and that a copy of the checked `folders` would lack.
pub fn of_needs(file: &Path, needs: &[PathBuf], folders: &[PathBuf]) -> Vec<Warning> {
    let is_inside = |path: &Path| {
        let mut above = path.ancestors().skip(1).flat_map(Path::canonicalize);
        above.any(|above| folders.contains(&above))
    };
    if !is_inside(file) {
        return Vec::new();
    }
    let warning = |need: &PathBuf| {
        let cause = format!("it needs {}, which is outside the checked folders", need.display());
        Warning::new(file, cause, "move that file in, so that it ships with the game")
    };
    let as_named = |need: &&PathBuf| same_file::is_same_file(need, file).unwrap_or(false);
    needs.iter().filter(|need| !as_named(need) && !is_inside(need)).map(warning).collect()
}
