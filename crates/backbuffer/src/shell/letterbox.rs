//! Where the game's picture goes in the window, and the copy that puts it there.

use backbuffer_draw::Pixels;
use backbuffer_geom::{DVec2, IRect, Rect, UVec2, Vec2};
use backbuffer_runtime::Scaling;

/// The picture's place in a window, in the window's physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Letterbox {
    pub picture: UVec2,
    pub window: UVec2,
    pub origin: UVec2,
    pub size: UVec2,
}

impl Letterbox {
    /// Gives nothing for a window with no pixels.
    pub fn new(picture: UVec2, window: UVec2, scaling: Scaling) -> Option<Self> {
        if window.min_element() == 0 {
            return None;
        }
        let whole = (window / picture).min_element();
        let size = if scaling == Scaling::Whole && whole > 0 {
            picture * whole
        } else {
            let scale = (window.as_dvec2() / picture.as_dvec2()).min_element();
            (picture.as_dvec2() * scale).round().as_uvec2().clamp(UVec2::ONE, window)
        };
        Some(Self { picture, window, origin: (window - size) / 2, size })
    }

    /// For a picture that is as large as the window.
    pub fn filling(window: UVec2) -> Self {
        Self { picture: window, window, origin: UVec2::ZERO, size: window }
    }

    /// The part of the window that the picture fills.
    pub fn place(self) -> IRect {
        IRect { x: self.origin.x as i32, y: self.origin.y as i32, w: self.size.x as i32, h: self.size.y as i32 }
    }

    /// The point of the picture under a pointer. Its floor is the pixel that shows there.
    pub fn to_picture(self, pointer: DVec2) -> Vec2 {
        let centre = pointer.floor() + 0.5;
        ((centre - self.origin.as_dvec2()) * self.picture.as_dvec2() / self.size.as_dvec2()).as_vec2()
    }

    /// The part of the window that shows `area` of the picture, as far as the window reaches.
    pub fn to_window(self, area: Rect) -> Rect {
        let scale = self.size.as_vec2() / self.picture.as_vec2();
        let place = |point: Vec2| (self.origin.as_vec2() + point * scale).max(Vec2::ZERO).min(self.window.as_vec2());
        Rect::from_corners(place(area.min()), place(area.max()))
    }

    /// Fills `buffer` with black bars around `pixels`, stretched by repeating them.
    pub fn fill(self, buffer: &mut [u32], pixels: &Pixels) {
        let [pitch, left, top, width, height] =
            [self.window.x, self.origin.x, self.origin.y, self.size.x, self.size.y].map(|n| n as usize);
        let nearest = |to: usize, from: usize, of: usize| (2 * to + 1) * from / (2 * of);
        let columns: Vec<_> = (0..width).map(|x| nearest(x, pixels.width(), width)).collect();
        buffer[..top * pitch].fill(0);
        buffer[(top + height) * pitch..].fill(0);
        let mut above = None;
        for y in 0..height {
            let (start, source_y) = ((top + y) * pitch, nearest(y, pixels.height(), height));
            if above.replace(source_y) == Some(source_y) {
                buffer.copy_within(start - pitch..start, start);
                continue;
            }
            let row = &mut buffer[start..start + pitch];
            row[..left].fill(0);
            row[left + width..].fill(0);
            stretch_row(&mut row[left..left + width], pixels.row(source_y), &columns);
        }
    }
}

fn stretch_row(row: &mut [u32], source: &[u32], columns: &[usize]) {
    // softbuffer wants the top byte to be zero.
    const RGB: u32 = 0x00FF_FFFF;
    if row.len() == source.len() {
        row.iter_mut().zip(source).for_each(|(to, from)| *to = from & RGB);
    } else {
        row.iter_mut().zip(columns).for_each(|(to, &x)| *to = source[x] & RGB);
    }
}

#[cfg(test)]
mod tests {
    use backbuffer_draw::{Argb, Image};
    use backbuffer_geom::{dvec2, uvec2};
    use backbuffer_runtime::Random;

    use super::*;

    #[test]
    fn the_pointer_names_the_pixel_that_shows_under_it_at_any_window_size() {
        let mut random = Random::new(1);
        for round in 0..300 {
            let mut size = |most| uvec2(random.int(1..most) as u32, random.int(1..most) as u32);
            let (picture, window) = (size(24), size(70));
            let numbered: Vec<_> = (1..=picture.element_product()).map(|n| Argb(0xFF00_0000 | n)).collect();
            let image = Image::from_argb(picture.x, picture.y, &numbered).unwrap();
            let letterbox = Letterbox::new(picture, window, [Scaling::Whole, Scaling::Fit][round % 2]).unwrap();
            let mut buffer = vec![u32::MAX; window.element_product() as usize];
            letterbox.fill(&mut buffer, &image.pixels());
            for (shown, index) in buffer.into_iter().zip(0..) {
                let at = letterbox.to_picture(dvec2((index % window.x).into(), (index / window.x).into()));
                let inside = at.min_element() >= 0.0 && at.cmplt(picture.as_vec2()).all();
                let expected = if inside { at.y as u32 * picture.x + at.x as u32 + 1 } else { 0 };
                assert_eq!(shown, expected, "{letterbox:?}, pixel {index}");
            }
        }
    }

    #[test]
    fn whole_scaling_leaves_bars_that_fitting_fills() {
        let placed = |window, scaling| Letterbox::new(uvec2(320, 180), window, scaling).map(|it| (it.origin, it.size));
        assert_eq!(placed(uvec2(800, 600), Scaling::Whole), Some((uvec2(80, 120), uvec2(640, 360))));
        assert_eq!(placed(uvec2(800, 600), Scaling::Fit), Some((uvec2(0, 75), uvec2(800, 450))));
        assert_eq!(placed(uvec2(160, 600), Scaling::Whole), Some((uvec2(0, 255), uvec2(160, 90))));
    }

    #[test]
    fn a_zero_sized_window_has_no_frame() {
        for window in [uvec2(0, 0), uvec2(0, 9), uvec2(9, 0)] {
            assert_eq!(Letterbox::new(uvec2(320, 180), window, Scaling::Fit), None);
        }
    }
}
