//! Where the game's picture goes in the window.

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
}

#[cfg(test)]
mod tests {
    use backbuffer_geom::uvec2;

    use super::*;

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
