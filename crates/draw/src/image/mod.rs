//! Images: shared handles to pixels in main memory.

mod alpha;
mod journal;
mod lock;
mod pixels;
mod state;

pub use alpha::Channels;
pub use journal::Journal;
pub use lock::ImageLock;
pub use pixels::Pixels;

use crate::{Argb, Region, pixel, with_huge_pages};
use backbuffer_geom::{IRect, Vec2, irect};
use state::State;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Why an image could not be made or locked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum ImageError {
    /// The size is zero or past the limits.
    #[error(
        "an image cannot be {width}x{height}: use 1 to {} pixels a side, and at most {} in all",
        Image::MAX_SIDE,
        Image::MAX_PIXELS
    )]
    Size { width: u32, height: u32 },
    /// The data does not fill the image exactly.
    #[error("a {width}x{height} image takes {expected} values but got {actual}: pass its rows with no padding")]
    Length { width: u32, height: u32, expected: usize, actual: usize },
    /// The rectangle to lock is empty or reaches outside the image.
    #[error("cannot lock {rect:?} of a {width}x{height} image: choose a rectangle that lies inside it")]
    Lock { rect: IRect, width: u32, height: u32 },
}

/// A picture in main memory, to draw from or into. Clones share the pixels, and compare equal.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*;
/// let board = Image::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK })?;
/// let (shared, separate) = (board.clone(), board.duplicate());
/// board.lock(irect(0, 0, 1, 1))?.pixels_mut()[0] = Color::RED.into();
/// assert_eq!(shared.pixel(0, 0), Some(Color::RED.into()));
/// assert_eq!(separate.pixel(0, 0), Some(Color::WHITE.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Image(Arc<Shared>);

struct Shared {
    bounds: IRect,
    // Readers take a snapshot and let go of the lock, so an image can be drawn into itself.
    state: Mutex<State>,
}

impl Image {
    /// The greatest width or height.
    pub const MAX_SIDE: u32 = 32_768;
    /// The greatest number of pixels: 16,384 squared, which takes 1 GiB.
    pub const MAX_PIXELS: u64 = 1 << 28;

    /// Whether an image of this size can be made. Readers ask before they decode.
    pub fn check_size(width: u32, height: u32) -> Result<(), ImageError> {
        let sides_fit = [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        let fits = sides_fit && u64::from(width) * u64::from(height) <= Self::MAX_PIXELS;
        if fits { Ok(()) } else { Err(ImageError::Size { width, height }) }
    }

    /// A transparent image, such as an off-screen surface.
    pub fn new(width: u32, height: u32) -> Result<Self, ImageError> {
        Self::check_size(width, height)?;
        Ok(Self::holding(Pixels::new(width as usize, height as usize)))
    }

    /// An image whose pixel `(x, y)` is `color(x, y)`.
    pub fn from_fn<C: Into<Argb>>(
        width: u32,
        height: u32,
        mut color: impl FnMut(u32, u32) -> C,
    ) -> Result<Self, ImageError> {
        let image = Self::new(width, height)?;
        image.modify(|pixels| {
            for y in 0..height {
                for (value, x) in pixels.row_mut(y as usize).iter_mut().zip(0..) {
                    *value = color(x, y).into().0;
                }
                pixels.premultiply_row(y as usize, Channels::Packed);
            }
        });
        Ok(image)
    }

    /// An image from rows of red, green, blue and straight alpha bytes.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, ImageError> {
        Self::from_rows(width, height, bytes, Channels::Rgba)
    }

    /// An image from rows of packed colours.
    pub fn from_argb(width: u32, height: u32, colors: &[Argb]) -> Result<Self, ImageError> {
        Self::from_rows(width, height, colors, Channels::Packed)
    }

    fn from_rows<T: bytemuck::Pod>(
        width: u32,
        height: u32,
        values: &[T],
        channels: Channels,
    ) -> Result<Self, ImageError> {
        Self::check_size(width, height)?;
        let expected = width as usize * height as usize * (4 / size_of::<T>());
        if values.len() != expected {
            return Err(ImageError::Length { width, height, expected, actual: values.len() });
        }
        let mut pixels = Pixels::new(width as usize, height as usize);
        for (y, row) in values.chunks_exact(expected / height as usize).enumerate() {
            bytemuck::cast_slice_mut(pixels.row_mut(y)).copy_from_slice(row);
            pixels.premultiply_row(y, channels);
        }
        Ok(Self::holding(pixels))
    }

    fn holding(pixels: Pixels) -> Self {
        let bounds = irect(0, 0, pixels.width() as i32, pixels.height() as i32);
        Self(Arc::new(Shared { bounds, state: Mutex::new(State::new(pixels)) }))
    }

    /// A separate image with the same pixels. They are copied when either image first changes.
    #[must_use]
    pub fn duplicate(&self) -> Self {
        Self(Arc::new(Shared { bounds: self.bounds(), state: Mutex::new(self.state().clone()) }))
    }

    /// A separate image in which the opaque pixels of colour `key` are transparent.
    #[must_use]
    pub fn with_color_key(&self, key: impl Into<Argb>) -> Self {
        let (keyed, key) = (self.duplicate(), key.into().0 | pixel::ALPHA);
        keyed.modify(|pixels| {
            for value in pixels.data_mut() {
                *value = if *value == key { 0 } else { *value };
            }
        });
        keyed
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.0.bounds.w as u32
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.0.bounds.h as u32
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.0.bounds.size().as_vec2()
    }

    /// The rectangle of all its pixels.
    #[inline]
    pub fn bounds(&self) -> IRect {
        irect(0, 0, self.0.bounds.w, self.0.bounds.h)
    }

    /// A rectangle of this image, to keep and draw as a picture of its own.
    pub fn region(&self, source: IRect) -> Region {
        Region { image: self.clone(), source }
    }

    /// The colour at `(x, y)`, or `None` outside the image.
    pub fn pixel(&self, x: i32, y: i32) -> Option<Argb> {
        let inside = self.bounds().contains((x, y).into());
        inside.then(|| pixel::unpremultiply(self.state().pixels().row(y as usize)[x as usize]))
    }

    /// All pixels as rows of red, green, blue and straight alpha bytes.
    pub fn to_rgba(&self) -> Vec<u8> {
        let pixels = self.pixels();
        let mut bytes = with_huge_pages(Vec::with_capacity(4 * pixels.width() * pixels.height()));
        let mut run = vec![0; pixels.width().next_multiple_of(Pixels::SLACK)];
        for row in pixels.rows() {
            run[..row.len()].copy_from_slice(row);
            alpha::unpremultiply(&mut run, Channels::Rgba);
            bytes.extend_from_slice(bytemuck::cast_slice(&run[..row.len()]));
        }
        bytes
    }

    /// Opens a rectangle for reading and writing. The changes reach the image when the lock is dropped.
    pub fn lock(&self, rect: IRect) -> Result<ImageLock<'_>, ImageError> {
        if self.bounds().intersection(rect) != Some(rect) {
            return Err(ImageError::Lock { rect, width: self.width(), height: self.height() });
        }
        Ok(ImageLock::new(self, rect))
    }

    /// The pixels as they are now. Later changes leave this snapshot alone, at the cost of a copy.
    pub fn pixels(&self) -> Arc<Pixels> {
        self.state().pixels().clone()
    }

    /// Lets a device change the pixels in place. `change` must not use this image, which is locked.
    #[doc(hidden)]
    pub fn modify(&self, change: impl FnOnce(&mut Pixels)) {
        self.state().modify(self.bounds(), change);
    }

    /// A number that grows with each change. Unlike [`Self::pixels`], it never has to wait for drawing.
    #[doc(hidden)]
    pub fn version(&self) -> u64 {
        self.state().version
    }

    /// A rectangle round all that has changed since `version`, if anything has.
    #[doc(hidden)]
    pub fn changed_since(&self, version: u64) -> Option<IRect> {
        self.state().changed_since(version, self.bounds())
    }

    /// A number that no other image has while this one, or a [`WeakImage`] of it, exists.
    #[inline]
    pub fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// A handle that does not keep the pixels alive.
    pub fn downgrade(&self) -> WeakImage {
        WeakImage(Arc::downgrade(&self.0))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        // Any bytes are valid pixels, so a panic in a writer breaks nothing.
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for Image {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({}x{})", self.width(), self.height())
    }
}

/// A handle for caches, which lets an [`Image`] be freed.
#[derive(Clone, Debug)]
pub struct WeakImage(Weak<Shared>);

impl WeakImage {
    /// The image, if anything still holds it.
    pub fn upgrade(&self) -> Option<Image> {
        self.0.upgrade().map(Image)
    }

    /// Whether anything still holds the image.
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
