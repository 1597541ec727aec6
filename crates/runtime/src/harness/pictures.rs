//! Compares the frame with a stored picture.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use backbuffer_assets::{Error as FileError, decode_image, encode_png};
use backbuffer_draw::{Argb, Image};

use crate::{Result, Runner};

const UPDATE: &str = "BACKBUFFER_UPDATE";

/// How far a frame may be from its stored picture. The default is not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tolerance {
    /// How far each channel of a pixel may be off, out of 255.
    pub levels: u8,
    /// How many pixels may be further off than that.
    pub pixels: usize,
}

impl Runner {
    /// Checks that the frame is exactly the PNG file at `path`, which is relative to the package under test.
    ///
    /// With `BACKBUFFER_UPDATE=1`, a frame that differs is stored instead.
    ///
    /// # Panics
    ///
    /// If it differs, or there is no such file. `NAME.actual.png` and `NAME.diff.png` are then written beside it.
    #[track_caller]
    pub fn assert_frame(&mut self, path: impl AsRef<Path>) {
        self.assert_frame_within(path, Tolerance::default());
    }

    /// The same, for a frame that may be a little off, as a graphics card's is.
    #[track_caller]
    pub fn assert_frame_within(&mut self, path: impl AsRef<Path>, tolerance: Tolerance) {
        let updates = std::env::var_os(UPDATE).is_some_and(|value| !value.is_empty() && value != "0");
        if let Err(error) = check(self.frame(), &in_package(path.as_ref()), tolerance, updates) {
            panic!("{error}");
        }
    }
}

/// Cargo names the package to every test that it runs.
pub(super) fn in_package(path: &Path) -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(path)
}

fn check(frame: &Image, path: &Path, tolerance: Tolerance, updates: bool) -> Result {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(FileError::new(path, "a stored picture is a PNG file", "end its name with .png").into());
    }
    let [actual, difference] = ["actual.png", "diff.png"].map(|ending| path.with_extension(ending));
    let mismatch = match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Some(("there is no stored picture".into(), None)),
        Err(cause) => {
            return Err(FileError::new(path, format_args!("cannot read it: {cause}"), "check the path").into());
        }
        Ok(bytes) => match decode_image(path, &bytes) {
            Ok(stored) => compare(frame, &stored, tolerance),
            Err(cause) => Some((format!("the stored picture cannot be used\n  cause: {cause}"), None)),
        },
    };
    // They are usually not there.
    let _ = [&actual, &difference].map(fs::remove_file);
    let Some((mut cause, picture)) = mismatch else { return Ok(()) };
    if updates {
        write(frame, path)?;
        eprintln!("note: stored {}", path.display());
        return Ok(());
    }
    for (name, image, file) in [("actual", Some(frame), &actual), ("difference", picture.as_ref(), &difference)] {
        match image.map(|image| write(image, file)) {
            Some(Ok(())) => cause += &format!("\n  {name}: {}", file.display()),
            Some(Err(error)) => cause += &format!("\n  {name}: {error}"),
            None => {}
        }
    }
    Err(FileError::new(path, cause, format!("if the frame is right, run the test with {UPDATE}=1 to store it")).into())
}

/// What is wrong, if anything, and a picture of where: magenta on the frame, dimmed.
fn compare(frame: &Image, stored: &Image, tolerance: Tolerance) -> Option<(String, Option<Image>)> {
    let [(width, height), theirs] = [frame, stored].map(|image| (image.width(), image.height()));
    if (width, height) != theirs {
        return Some((format!("the frame is {width}x{height}, and this is {}x{}", theirs.0, theirs.1), None));
    }
    let [ours, theirs] = [frame, stored].map(Image::to_rgba);
    if ours == theirs {
        return None;
    }
    let gap = |(a, b): (&[u8], &[u8])| a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).fold(0, u8::max);
    let gaps: Vec<u8> = ours.chunks(4).zip(theirs.chunks(4)).map(gap).collect();
    let is_off = |gap: &u8| *gap > tolerance.levels;
    let count = Some(gaps.iter().copied().filter(is_off).count()).filter(|&count| count > tolerance.pixels)?;
    let (first, most) = (gaps.iter().position(is_off)? as u32, gaps.iter().max()?);
    let shown = |(pixel, gap): (&[u8], &u8)| {
        let grey = pixel[..3].iter().map(|&channel| u32::from(channel)).sum::<u32>() / 9;
        Argb(if is_off(gap) { 0xffff_00ff } else { 0xff00_0000 | (grey * 0x01_0101) })
    };
    let colors: Vec<_> = ours.chunks(4).zip(&gaps).map(shown).collect();
    let (all, x, y) = (gaps.len(), first % width, first / width);
    let cause = format!("the frame differs in {count} of {all} pixels, by up to {most} of 255, first at ({x}, {y})");
    Some((cause, Image::from_argb(width, height, &colors).ok()))
}

/// Writes beside the file and renames, since another test may be reading it.
fn write(image: &Image, path: &Path) -> Result {
    let write = || -> io::Result<()> {
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder)?;
        // A file of our own making gets the usual permissions, and not a secret's.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(&encode_png(image))?;
        Ok(file.persist(path).map(drop)?)
    };
    Ok(write().map_err(|cause| FileError::new(path, format_args!("cannot write it: {cause}"), "check the folder"))?)
}
