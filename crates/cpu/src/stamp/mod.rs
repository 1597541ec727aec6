//! Stamps: source rectangles prepared once, and drawn many times.

mod cache;
mod hull;
mod masks;
mod shelf;

pub use cache::StampCache;
pub use hull::Octagon;
pub use masks::{ColumnMasks, Opacity, Window};
pub use shelf::Shelf;

use crate::kernel::{Packed, Rows};
use backbuffer_draw::list::Area;
use backbuffer_draw::{Orientation, Pixels};
use fearless_simd::Level;
use std::sync::{Arc, OnceLock};

/// Larger rectangles are drawn from a stamp of their whole image, so scrolling one costs no copy.
const LARGEST_CUT: usize = 128 * 128;

/// The columns and rows that a rectangle is shrunk to, if it is.
pub type Shrunk = Option<[u8; 2]>;

/// Texels laid as they will be drawn, and what is known about their alpha.
///
/// As in an image, a vector can be read from any texel, and from the column and row past the last.
pub struct Stamp {
    /// Rows with no gaps but those that align them, from `start`. Empty if the image's own pixels serve.
    copied: Arc<[u32]>,
    start: usize,
    pitch: usize,
    pub masks: ColumnMasks,
    hull: OnceLock<Octagon>,
    packed: OnceLock<Packed>,
}

impl Stamp {
    fn borrowing(level: Level, image: &Pixels) -> Self {
        let (values, pitch) = (image.data(), image.pitch());
        let masks = ColumnMasks::new(level, Rows { values, pitch }, image.width(), image.height());
        Self { copied: Arc::default(), start: 0, pitch, masks, hull: OnceLock::new(), packed: OnceLock::new() }
    }

    fn copying(level: Level, image: &Pixels, source: Area, orientation: Orientation) -> Self {
        Self::filled(level, orientation.size(source.width(), source.height()).into(), |line, y| {
            let ((column, row), top) =
                (orientation.texel(0, y, source.width(), source.height()), usize::from(source.top));
            if orientation.transpose {
                let down = image.data()[top * image.pitch() + usize::from(source.left) + column..].iter();
                line.iter_mut().zip(down.step_by(image.pitch())).for_each(|(to, from)| *to = *from);
            } else {
                line.copy_from_slice(&image.row(top + row)[source.columns()]);
            }
            if orientation.flip_x {
                line.reverse();
            }
        })
    }

    /// What stretching `source` over so few columns and rows comes to, wherever that is.
    fn shrinking(
        level: Level,
        image: &Pixels,
        source: Area,
        orientation: Orientation,
        [columns, rows]: [usize; 2],
    ) -> Self {
        let (width, height) = orientation.size(source.width(), source.height());
        Self::filled(level, [columns, rows], |line, y| {
            for (x, texel) in line.iter_mut().enumerate() {
                let (x, y) = ((2 * x + 1) * width / (2 * columns), (2 * y + 1) * height / (2 * rows));
                let (column, row) = orientation.texel(x, y, source.width(), source.height());
                *texel = image.row(usize::from(source.top) + row)[usize::from(source.left) + column];
            }
        })
    }

    /// One whose rows `fill` writes, given their numbers.
    fn filled(level: Level, [width, height]: [usize; 2], fill: impl Fn(&mut [u32], usize)) -> Self {
        let pitch = width.next_multiple_of(Pixels::SLACK);
        let mut copied: Arc<[u32]> = std::iter::repeat_n(0, pitch * (height + 1) + 3 * Pixels::SLACK).collect();
        let start = Pixels::aligned_start(&copied);
        let texels = &mut Arc::make_mut(&mut copied)[start..][..pitch * height];
        texels.chunks_exact_mut(pitch).enumerate().for_each(|(y, line)| fill(&mut line[..width], y));
        let masks = ColumnMasks::new(level, Rows { values: texels, pitch }, width, height);
        Self { copied, start, pitch, masks, hull: OnceLock::new(), packed: OnceLock::new() }
    }

    /// The hull of the rectangle `source` of the image, which this stamp holds alone or among others.
    #[inline(always)]
    pub fn hull_of(&self, source: Area) -> Octagon {
        if (self.masks.width, self.masks.height) == (source.width(), source.height()) {
            *self.hull.get_or_init(|| Octagon::round(&self.masks))
        } else {
            Octagon::of_rect(source)
        }
    }

    fn may_be_packed(&self) -> bool {
        self.masks.opacity != Opacity::Opaque && self.masks.width * self.masks.height <= LARGEST_CUT
    }

    fn bytes(&self) -> usize {
        // It may be packed at any time, and must count the same before and after.
        let packed = if self.may_be_packed() { self.masks.width * self.masks.height * size_of::<u32>() } else { 0 };
        size_of::<Self>() + size_of_val(&self.copied[..]) + self.masks.bytes() + packed
    }
}
