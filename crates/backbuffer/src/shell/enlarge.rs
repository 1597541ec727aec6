//! Copies a frame from main memory into a window's buffer, enlarging it on the way.
//!
//! A device could enlarge it, but only into an image, which would then have to be copied too.

use std::cell::OnceCell;

use backbuffer_draw::{Filter, Pixels};
use fearless_simd::{Level, dispatch, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};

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
    /// Started for the first large buffer. Where threads cannot be had, the caller fills it alone.
    helpers: OnceCell<Option<ThreadPool>>,
}

impl Enlarger {
    pub fn new(most_threads: usize) -> Self {
        Self { threads: most_threads.min(MOST_THREADS), helpers: OnceCell::new() }
    }

    /// Fills `buffer` with black bars around `pixels`, which are no larger than their place.
    pub fn fill(&self, buffer: &mut [u32], pixels: &Pixels, letterbox: Letterbox, filter: Filter) {
        let (is_smooth, is_large) = (filter == Filter::Bilinear, buffer.len() >= LARGE);
        let helpers = is_large.then(|| self.helpers()).flatten();
        Enlargement { pixels, letterbox, is_smooth, is_large }.fill(buffer, Level::new(), helpers);
    }

    fn helpers(&self) -> Option<&ThreadPool> {
        let pool = || ThreadPoolBuilder::new().num_threads(self.threads - 1).thread_name(|n| format!("show-{n}"));
        self.helpers.get_or_init(|| (self.threads > 1).then(|| pool().build().ok()).flatten()).as_ref()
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
    shuffle: S::u8s,
    /// The share of the next texel to the right, in both halves of each lane.
    weights: S::u16s,
}

impl Enlargement<'_> {
    fn fill(self, buffer: &mut [u32], level: Level, helpers: Option<&ThreadPool>) {
        let Letterbox { window, origin, size, .. } = self.letterbox;
        let [pitch, top, height] = [window.x, origin.y, size.y].map(|n| n as usize);
        buffer[..top * pitch].fill(0);
        buffer[(top + height) * pitch..].fill(0);
        let rows = height.div_ceil(1 + helpers.map_or(0, ThreadPool::current_num_threads));
        let mut bands = buffer[top * pitch..][..height * pitch].chunks_mut(rows * pitch).zip((0..).step_by(rows));
        let fill = |(band, top): (&mut [u32], usize)| dispatch!(level, simd => self.fill_band(simd, band, top));
        let Some(helpers) = helpers else { return bands.for_each(fill) };
        helpers.in_place_scope(|scope| {
            let own = bands.next();
            bands.for_each(|band| scope.spawn(|_| fill(band)));
            own.into_iter().for_each(fill);
        });
    }

    /// The texel of `texels` for `pixel` of `pixels`, and the share of the next one, in 256ths.
    #[inline(always)]
    fn tap(self, pixel: usize, pixels: usize, texels: usize) -> (usize, u16) {
        let [center, pixels, texels] = [2 * pixel + 1, pixels, texels].map(|n| n as u64);
        if !self.is_smooth {
            return ((center * texels / (2 * pixels)) as usize, 0);
        }
        let at = ((center * texels * 256 + pixels) / (2 * pixels)).saturating_sub(128).min((texels - 1) * 256);
        ((at / 256) as usize, (at % 256) as u16)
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
            let (mut shuffle, mut weights) = (S::u32s::splat(simd, 0), S::u32s::splat(simd, 0));
            for (lane, x) in (left..width).take(S::u32s::LEN).enumerate() {
                let (texel, weight) = self.tap(x, width, self.pixels.width());
                shuffle.as_mut_slice()[lane] = (texel - first) as u32 * 0x0404_0404 + 0x0302_0100;
                weights.as_mut_slice()[lane] = u32::from(weight) * 0x0001_0001;
            }
            columns.push(Columns { first, shuffle: shuffle.bitcast(), weights: weights.bitcast() });
        }
        columns
    }

    /// Stretches a row of `texels` over `line`. What it reads past their end is slack, and has no weight.
    #[inline(always)]
    fn widen<S: Simd>(self, simd: S, texels: &[u32], columns: &[Columns<S>], line: &mut [u32]) {
        for (out, columns) in line.chunks_exact_mut(S::u32s::LEN).zip(columns) {
            let mut colors = load(simd, texels, columns.first).swizzle_dyn(columns.shuffle);
            if self.is_smooth {
                let next = load(simd, texels, columns.first + 1).swizzle_dyn(columns.shuffle);
                colors = mix(simd, colors, next, columns.weights);
            }
            out.copy_from_slice((colors & RGB).as_slice());
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &values[at..at + S::u32s::LEN])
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

/// `weights` 256ths of the way from `a` to `b`, in each byte.
#[inline(always)]
fn mix<S: Simd>(simd: S, a: S::u32s, b: S::u32s, weights: S::u16s) -> S::u32s {
    let (a, b, rest) = (a.bitcast::<S::u16s>(), b.bitcast::<S::u16s>(), S::u16s::splat(simd, 256) - weights);
    let low = (a & 0xFF) * rest + (b & 0xFF) * weights + 128;
    let high = (a >> 8) * rest + (b >> 8) * weights + 128;
    ((low >> 8) | (high & 0xFF00)).bitcast()
}

/// Fills as many whole vectors as `out` holds.
#[inline(always)]
fn mix_rows<S: Simd>(simd: S, out: &mut [u32], upper: &[u32], lower: &[u32], weight: u16) {
    let (weights, lanes) = (S::u16s::splat(simd, weight), S::u32s::LEN);
    for ((out, a), b) in out.chunks_exact_mut(lanes).zip(upper.chunks_exact(lanes)).zip(lower.chunks_exact(lanes)) {
        out.copy_from_slice(mix(simd, load(simd, a, 0), load(simd, b, 0), weights).as_slice());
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
        let (mut random, enlarger) = (Random::new(1), Enlarger::new(3));
        (0..300).map(move |round| {
            let mut size = |least, most| uvec2(random.int(least..most) as u32, random.int(least..most) as u32);
            let picture = size(1, 40);
            let window = picture + size(0, [1, 3, 90, 90, 90][round % 5]);
            let noise: Vec<_> =
                (0..picture.element_product()).map(|_| Argb(0xFF00_0000 | random.int(0..1 << 24) as u32)).collect();
            let image = Image::from_argb(picture.x, picture.y, &noise).unwrap();
            let letterbox = Letterbox::new(picture, window, [Scaling::Whole, Scaling::Fit][round % 2]).unwrap();
            let [buffer, on_threads] =
                [(Level::new(), None), (Level::baseline(), enlarger.helpers())].map(|(level, helpers)| {
                    let mut buffer = vec![u32::MAX; window.element_product() as usize];
                    Enlargement { pixels: &image.pixels(), letterbox, is_smooth, is_large: helpers.is_some() }.fill(
                        &mut buffer,
                        level,
                        helpers,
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
