//! Turns a replay into a GIF.

use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use backbuffer_assets::Error as FileError;
use backbuffer_draw::Image;
use backbuffer_geom::UVec2;
use backbuffer_runtime::{Result, Session};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette;

/// In hundredths of a second. Browsers show a frame with a shorter delay for a whole tenth.
const LEAST_DELAY: u64 = 2;

/// Plays the rest of the recording into a GIF. If the game fails, the GIF ends there.
pub(super) fn capture(session: &mut Session, path: &Path) -> Result {
    let mut film = Film::create(path, session.runner.ctx.size().as_uvec2())?;
    let (tick_length, mut seconds) = (f64::from(session.runner.ctx.time.dt), 0.0);
    let hundredths = |seconds: f64| (seconds * 100.0).round() as u64;
    let mut next = 0;
    while session.failure().is_none() && session.runner.is_replaying() && !session.runner.is_over() {
        if session.guard(|runner| runner.step(1)).is_none() {
            break;
        }
        let is_last = !session.runner.is_replaying() || session.runner.is_over();
        let now = hundredths(seconds);
        seconds += tick_length / f64::from(session.runner.ctx.time_scale);
        if now >= next || is_last {
            let Some(frame) = session.guard(|runner| Ok(runner.frame().clone())) else { break };
            let start = now.max(next);
            film.show(&frame, start)?;
            next = start + LEAST_DELAY;
        }
    }
    if film.held.is_none() {
        // A GIF needs a frame.
        let first = session.failure().is_none().then(|| session.guard(|runner| Ok(runner.frame().clone()))).flatten();
        film.show(&first.map_or_else(|| Image::new(film.size.x, film.size.y), Ok)?, 0)?;
    }
    film.finish(hundredths(seconds))
}

/// A GIF that is written as it goes.
struct Film {
    path: PathBuf,
    encoder: Encoder<BufWriter<File>>,
    size: UVec2,
    /// The game's latest picture, as `0xRRGGBB`.
    shown: Vec<u32>,
    /// Whether the GIF shows all of that in its true colours.
    is_exact: bool,
    /// The latest frame and its start. It is written once its end is known.
    held: Option<(Frame<'static>, u64)>,
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> FileError {
    FileError::new(path, format_args!("cannot write the GIF: {cause}"), "check the folder, and the disk's room")
}

impl Film {
    fn create(path: &Path, size: UVec2) -> Result<Self> {
        let mut start = Vec::new();
        if path.exists() {
            let read = path.is_file() && File::open(path).and_then(|old| old.take(4).read_to_end(&mut start)).is_ok();
            if !read || !matches!(&start[..], b"" | b"GIF8") {
                return Err(FileError::new(path, "this file is there, and is not a GIF", "choose another name").into());
            }
        }
        let file = BufWriter::new(File::create(path).map_err(|cause| unwritable(path, cause))?);
        // No image has a side that is too long for a GIF.
        let mut encoder = Encoder::new(file, size.x as u16, size.y as u16, &[]).map_err(|it| unwritable(path, it))?;
        encoder.set_repeat(Repeat::Infinite).map_err(|cause| unwritable(path, cause))?;
        Ok(Self {
            path: path.into(),
            encoder,
            size,
            shown: vec![u32::MAX; size.element_product() as usize],
            is_exact: true,
            held: None,
        })
    }

    /// Shows `image` from `start` on, by storing the rectangle in which it differs from the picture before.
    fn show(&mut self, image: &Image, start: u64) -> Result {
        let (pixels, width) = (image.pixels(), self.size.x as usize);
        let rgb = |pixel: &u32| pixel & 0xff_ffff;
        if !self.is_exact && palette::fits(pixels.rows().flatten().map(rgb)) {
            self.shown.fill(u32::MAX);
            self.is_exact = true;
        }
        let (mut left, mut right, mut top, mut bottom) = (width, 0, usize::MAX, 0);
        for (y, (new, old)) in pixels.rows().zip(self.shown.chunks_exact(width)).enumerate() {
            let changes = || new.iter().zip(old).map(|(new, old)| rgb(new) != *old);
            if let Some((first, last)) = changes().position(|it| it).zip(changes().rposition(|it| it)) {
                (left, right, top, bottom) = (left.min(first), right.max(last + 1), top.min(y), y + 1);
            }
        }
        if bottom == 0 {
            return Ok(());
        }
        let mut dots = Vec::with_capacity((right - left) * (bottom - top));
        for y in top..bottom {
            for (new, old) in pixels.row(y)[left..right].iter().zip(&mut self.shown[y * width + left..]) {
                dots.push(palette::Dot { color: rgb(new), is_new: std::mem::replace(old, rgb(new)) != rgb(new) });
            }
        }
        let palette::Indexed { colors, indices, transparent, is_exact } = palette::index(&dots);
        self.is_exact &= is_exact;
        let frame = Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            palette: Some(colors),
            buffer: indices.into(),
            transparent,
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        };
        self.write_held(start)?;
        self.held = Some((frame, start));
        Ok(())
    }

    fn write_held(&mut self, end: u64) -> Result {
        let Some((mut frame, start)) = self.held.take() else { return Ok(()) };
        // A stillness that is too long for one delay takes several frames.
        let (length, count) = (end - start, (end - start).div_ceil(u16::MAX.into()));
        for part in 0..count {
            frame.delay = (length * (part + 1) / count - length * part / count) as u16;
            self.encoder.write_frame(&frame).map_err(|cause| unwritable(&self.path, cause))?;
        }
        Ok(())
    }

    fn finish(mut self, end: u64) -> Result {
        self.write_held(self.held.as_ref().map_or(end, |held| end.max(held.1 + LEAST_DELAY)))?;
        let mut file = self.encoder.into_inner().map_err(|cause| unwritable(&self.path, cause))?;
        Ok(file.flush().map_err(|cause| unwritable(&self.path, cause))?)
    }
}
