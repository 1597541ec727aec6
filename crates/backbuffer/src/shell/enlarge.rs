//! Copies a frame from main memory into a window's buffer, enlarging it on the way.
//!
//! A device could enlarge it, but only into an image, which would then have to be copied too.

use std::time::Duration;

use backbuffer_cpu::parts::{Crew, load, mixed, permute};
use backbuffer_draw::{Filter, Pixels};
use fearless_simd::{Level, dispatch, prelude::*};

use super::letterbox::Letterbox;

/// softbuffer wants the top byte to be zero.
const RGB: u32 = 0x00FF_FFFF;
/// A buffer of this many pixels is taken to outgrow the cache. One of 1080p does not, and is then filled sooner by one
/// thread with ordinary stores.
const LARGE: usize = 3_000_000;
/// More would only wait for the memory.
const MOST_THREADS: usize = 4;

pub(super) struct Enlarger {
    threads: usize,
    crew: Crew,
}

impl Enlarger {
    pub fn new(most_threads: usize) -> Self {
        Self { threads: most_threads.min(MOST_THREADS), crew: Crew::default() }
    }

    /// Fills `buffer` with black bars around `pixels`, which are no larger than their place.
    pub fn fill(&mut self, buffer: &mut [u32], pixels: &Pixels, letterbox: Letterbox, filter: Filter) {
        let (is_smooth, is_large) = (filter == Filter::Bilinear, buffer.len() >= LARGE);
        let threads = if is_large { self.threads } else { 1 };
        Enlargement { pixels, letterbox, is_smooth, is_large }.fill(buffer, Level::new(), &mut self.crew, threads);
    }
}

#[derive(Clone, Copy)]
struct Enlargement<'a> {
    pixels: &'a Pixels,
    letterbox: Letterbox,
    is_smooth: bool,
    is_large: bool,
}

/// How one vector of a row is made from the texels that start at `first`.
struct Columns<S: Simd> {
    first: usize,
    offsets: S::u32s,
    /// The share of the next texel to the right.
    weights: S::u32s,
}

impl Enlargement<'_> {
    fn fill(self, buffer: &mut [u32], level: Level, crew: &mut Crew, threads: usize) {
        let Letterbox { window, origin, size, .. } = self.letterbox;
        let [pitch, top, height] = [window.x, origin.y, size.y].map(|n| n as usize);
        buffer[..top * pitch].fill(0);
        buffer[(top + height) * pitch..].fill(0);
        let rows = height.div_ceil(threads);
        let bands = buffer[top * pitch..][..height * pitch].chunks_mut(rows * pitch).zip((0..).step_by(rows));
        crew.share(&mut [(); MOST_THREADS][..threads], Duration::ZERO, bands, |(band, top), ()| {
            dispatch!(level, simd => self.fill_band(simd, band, top));
        });
    }

    /// The texel of `texels` for `pixel` of `pixels`, and the share of the next one, in 256ths.
    #[inline(always)]
    fn tap(self, pixel: usize, pixels: usize, texels: usize) -> (usize, u32) {
        let [center, pixels, texels] = [2 * pixel + 1, pixels, texels].map(|n| n as u64);
        if !self.is_smooth {
            return ((center * texels / (2 * pixels)) as usize, 0);
        }
        let at = ((center * texels * 256 + pixels) / (2 * pixels)).saturating_sub(128).min((texels - 1) * 256);
        ((at / 256) as usize, (at % 256) as u32)
    }

    #[inline(always)]
    fn fill_band<S: Simd>(self, simd: S, band: &mut [u32], top: usize) {
        let Letterbox { window, origin, size, picture } = self.letterbox;
        let [pitch, left, width, height] = [window.x, origin.x, size.x, size.y].map(|n| n as usize);
        let columns = self.columns(simd, if size == picture { 0 } else { width });
        let (mut line, mut held) = (vec![0; columns.len() * S::u32s::LEN], None);
        let mut between = vec![0; self.pixels.width() + Pixels::SLACK];
        for (row, y) in band.chunks_exact_mut(pitch).zip(top..) {
            row[..left].fill(0);
            row[left + width..].fill(0);
            let row = &mut row[left..left + width];
            if size == picture {
                row.iter_mut().zip(self.pixels.row(y)).for_each(|(to, from)| *to = from & RGB);
                continue;
            }
            let (upper, weight) = self.tap(y, height, self.pixels.height());
            if held.replace((upper, weight)) != Some((upper, weight)) {
                let mut texels = &self.pixels.data()[upper * self.pixels.pitch()..];
                // Down and then across, as devices filter.
                if weight > 0 {
                    mix_rows(simd, &mut between, texels, &texels[self.pixels.pitch()..], weight);
                    texels = &between;
                }
                self.widen(simd, texels, &columns, &mut line);
            }
            match self.is_large {
                true => copy_past_cache(row, &line[..width]),
                false => row.copy_from_slice(&line[..width]),
            }
        }
    }

    #[inline(always)]
    fn columns<S: Simd>(self, simd: S, width: usize) -> Vec<Columns<S>> {
        let mut columns = Vec::with_capacity(width.div_ceil(S::u32s::LEN));
        for left in (0..width).step_by(S::u32s::LEN) {
            let first = self.tap(left, width, self.pixels.width()).0;
            let (mut offsets, mut weights) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, 0));
            for (lane, x) in (left..width).take(S::u32s::LEN).enumerate() {
                let (texel, weight) = self.tap(x, width, self.pixels.width());
                offsets.as_mut_slice()[lane] = (texel - first) as u32;
                weights.as_mut_slice()[lane] = weight;
            }
            columns.push(Columns { first, offsets, weights });
        }
        columns
    }

    /// Stretches a row of `texels` over `line`. What it reads past their end is slack, and has no weight.
    #[inline(always)]
    fn widen<S: Simd>(self, simd: S, texels: &[u32], columns: &[Columns<S>], line: &mut [u32]) {
        for (out, columns) in line.chunks_exact_mut(S::u32s::LEN).zip(columns) {
            let mut colors = permute::<S>(load(simd, texels, columns.first), columns.offsets);
            if self.is_smooth {
                let next = permute::<S>(load(simd, texels, columns.first + 1), columns.offsets);
                colors = mixed::<S>(colors, next, columns.weights);
            }
            out.copy_from_slice((colors & RGB).as_slice());
        }
    }
}

/// Copies without first reading what it overwrites, as an ordinary store does.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the SIMD library has no such store")]
fn copy_past_cache(to: &mut [u32], from: &[u32]) {
    use std::arch::x86_64::{__m128i, _mm_loadu_si128, _mm_sfence, _mm_stream_si128};
    let (head, middle, tail) = bytemuck::pod_align_to_mut::<_, __m128i>(to);
    head.copy_from_slice(&from[..head.len()]);
    tail.copy_from_slice(&from[from.len() - tail.len()..]);
    // SAFETY: every x86-64 has SSE2, each pointer is to 16 bytes, and the fence orders the stores before any reader.
    unsafe {
        for (to, from) in middle.iter_mut().zip(from[head.len()..].chunks_exact(4)) {
            _mm_stream_si128(to, _mm_loadu_si128(from.as_ptr().cast()));
        }
        _mm_sfence();
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn copy_past_cache(to: &mut [u32], from: &[u32]) {
    to.copy_from_slice(from);
}

/// Fills as many whole vectors as `out` holds.
#[inline(always)]
fn mix_rows<S: Simd>(simd: S, out: &mut [u32], upper: &[u32], lower: &[u32], weight: u32) {
    let (weights, lanes) = (S::u32s::splat(simd, weight), S::u32s::LEN);
    for ((out, a), b) in out.chunks_exact_mut(lanes).zip(upper.chunks_exact(lanes)).zip(lower.chunks_exact(lanes)) {
        out.copy_from_slice(mixed::<S>(load(simd, a, 0), load(simd, b, 0), weights).as_slice());
    }
}

#[cfg(test)]
mod tests {
    use backbuffer_draw::{Argb, Blend, Color, Device, DrawList, Image, ReferenceDevice};
    use backbuffer_geom::{Moment, dvec2, uvec2};
    use backbuffer_runtime::{Random, Scaling};

    use super::*;

    /// Pictures of noise in windows that are no smaller, and what each window then holds.
    fn samples(is_smooth: bool) -> impl Iterator<Item = (Image, Letterbox, Vec<u32>)> {
        let (mut random, mut crew) = (Random::new(1), Crew::default());
        (0..300).map(move |round| {
            let mut size = |least, most| uvec2(random.int(least..most) as u32, random.int(least..most) as u32);
            let picture = size(1, 40);
            let window = picture + size(0, [1, 3, 90, 90, 90][round % 5]);
            let noise: Vec<_> =
                (0..picture.element_product()).map(|_| Argb(0xFF00_0000 | random.int(0..1 << 24) as u32)).collect();
            let image = Image::from_argb(picture.x, picture.y, &noise).unwrap();
            let letterbox = Letterbox::new(picture, window, [Scaling::Whole, Scaling::Fit][round % 2]).unwrap();
            let [buffer, on_threads] = [(Level::new(), 1), (Level::baseline(), 3)].map(|(level, threads)| {
                let (mut buffer, is_large) = (vec![u32::MAX; window.element_product() as usize], threads > 1);
                Enlargement { pixels: &image.pixels(), letterbox, is_smooth, is_large }.fill(
                    &mut buffer,
                    level,
                    &mut crew,
                    threads,
                );
                buffer
            });
            assert_eq!(buffer, on_threads, "{letterbox:?}");
            (image, letterbox, buffer)
        })
    }

    #[test]
    fn the_pointer_names_the_pixel_that_shows_under_it_at_any_window_size() {
        for (image, letterbox, buffer) in samples(false) {
            let width = letterbox.window.x;
            for (shown, index) in buffer.into_iter().zip(0..) {
                let at = letterbox.to_picture(dvec2((index % width).into(), (index / width).into())).floor();
                let expected = image.pixel(at.x as i32, at.y as i32).map_or(0, |color| color.0 & RGB);
                assert_eq!(shown, expected, "{letterbox:?}, pixel {index}");
            }
        }
    }

    #[test]
    fn a_smooth_picture_is_a_devices_but_for_rounding() {
        for (image, letterbox, buffer) in samples(true) {
            let (drawn, mut list) = (Image::new(letterbox.window.x, letterbox.window.y).unwrap(), DrawList::new());
            list.record(&drawn, Moment::default(), |canvas| {
                canvas.clear(Color::BLACK);
                canvas.sprite(&image, letterbox.place().as_rect()).filter(Filter::Bilinear).blend(Blend::Opaque);
            });
            ReferenceDevice.render(&list);
            for (shown, expected) in buffer.into_iter().zip(drawn.pixels().rows().flatten()) {
                let mut channels = shown.to_le_bytes().into_iter().zip((expected & RGB).to_le_bytes());
                assert!(channels.all(|(a, b)| a.abs_diff(b) <= 1), "{letterbox:?}: {shown:x} for {expected:x}");
            }
        }
    }
}
