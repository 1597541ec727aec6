//! Stamps: source rectangles prepared once, and drawn many times.

mod cache;
mod hull;
mod masks;

pub use cache::StampCache;
pub use hull::{Hulls, Octagon};
pub use masks::{ColumnMasks, Opacity};

use backbuffer_draw::list::Area;
use backbuffer_draw::{Orientation, Pixels, pixel};
use fearless_simd::Level;
use std::sync::Arc;

/// Texels laid as they will be drawn, and what is known about their alpha.
pub struct Stamp {
    texels: Texels,
    pub masks: ColumnMasks,
    /// Worked out when it is first warped.
    hulls: Option<Hulls>,
}

enum Texels {
    Copied(Pixels),
    /// The image's own, held only during a pass: a longer hold would make each change to it a copy.
    Borrowed(Option<Arc<Pixels>>),
}

impl Stamp {
    fn borrowing(level: Level, image: &Pixels) -> Self {
        Self { masks: ColumnMasks::new(level, image), texels: Texels::Borrowed(None), hulls: None }
    }

    fn copying(level: Level, image: &Pixels, source: Area, orientation: Orientation, tint: u32) -> Self {
        let (width, height) = orientation.size(source.width(), source.height());
        let mut texels = Pixels::new(width, height);
        for y in 0..height {
            let (column, row) = orientation.texel(0, y, source.width(), source.height());
            let (line, top) = (texels.row_mut(y), usize::from(source.top));
            if orientation.transpose {
                let down = image.data()[top * image.pitch() + usize::from(source.left) + column..].iter();
                line.iter_mut().zip(down.step_by(image.pitch())).for_each(|(to, from)| *to = *from);
            } else {
                line.copy_from_slice(&image.row(top + row)[source.columns()]);
            }
            if orientation.flip_x {
                line.reverse();
            }
        }
        if tint != pixel::WHITE {
            crate::kernel::tint_all(level, texels.data_mut(), tint);
        }
        Self { masks: ColumnMasks::new(level, &texels), texels: Texels::Copied(texels), hulls: None }
    }

    #[inline]
    pub fn texels(&self) -> &Pixels {
        match &self.texels {
            Texels::Copied(texels) => texels,
            Texels::Borrowed(texels) => texels.as_ref().expect("a stamp is found before it is drawn"),
        }
    }

    /// The hulls of the rectangle `source` of the image, which this stamp holds alone or among others.
    #[inline(always)]
    pub fn hulls_of(&self, source: Area) -> Hulls {
        let plain = Hulls::of_rect(source.width(), source.height(), self.masks.opacity == Opacity::Opaque);
        self.hulls.filter(|_| self.holds_only(source)).unwrap_or(plain)
    }

    #[inline(always)]
    fn holds_only(&self, source: Area) -> bool {
        (self.masks.width, self.masks.height) == (source.width(), source.height())
    }

    fn bytes(&self) -> usize {
        let copied = if let Texels::Copied(texels) = &self.texels { size_of_val(texels.data()) } else { 0 };
        size_of::<Self>() + copied + self.masks.bytes()
    }
}
