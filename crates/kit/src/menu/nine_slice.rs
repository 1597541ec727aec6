//! Panels of any size from one small picture.

use backbuffer_draw::{Argb, Canvas, Color, Region};
use backbuffer_geom::{IRect, Rect, Vec2, irect};
use backbuffer_runtime::{Error, Result};

/// A picture whose corners keep their size while its edges and middle fill the rest. Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct NineSlice {
    picture: Region,
    /// Left, top, right and bottom.
    borders: [i32; 4],
    is_tiled: bool,
}

impl NineSlice {
    /// A panel whose four borders are this many pixels of `picture` wide.
    pub fn new(picture: impl Into<Region>, border: u32) -> Result<Self> {
        Self::with_borders(picture, [border; 4])
    }

    /// A panel with these borders at the left, top, right and bottom.
    pub fn with_borders(picture: impl Into<Region>, borders: [u32; 4]) -> Result<Self> {
        let (picture, [left, top, right, bottom]) = (picture.into(), borders.map(i64::from));
        let IRect { w, h, .. } = picture.source;
        if left + right >= i64::from(w) || top + bottom >= i64::from(h) {
            let cause = format!("borders of {borders:?} leave no middle in a {w}x{h} picture");
            return Err(Error::new(format!("{cause}\n  help: give the width of each border, in pixels")));
        }
        Ok(Self { picture, borders: borders.map(|border| border as i32), is_tiled: false })
    }

    /// This panel with its edges and middle repeated, and not stretched.
    #[must_use]
    pub fn tiled(self) -> Self {
        Self { is_tiled: true, ..self }
    }

    /// The pieces along one axis that may show: where each starts and ends in the picture, and on the canvas.
    fn pieces(&self, axis: usize, area: Rect, view: Rect) -> Vec<([i32; 2], [f32; 2])> {
        /// More repeats than a screen has pixels are stretched.
        const MOST: f32 = 4096.0;
        let (near, far, length) = (self.borders[axis], self.borders[axis + 2], self.picture.source.size()[axis]);
        let (start, end) = (area.min()[axis], area.max()[axis]);
        // A panel that is smaller than its borders shrinks them.
        let shrink = ((end - start) / (near + far) as f32).min(1.0);
        let (from, to) = (start + near as f32 * shrink, end - far as f32 * shrink);
        let mut pieces = vec![([0, near], [start, from]), ([length - far, length], [to, end])];
        let step = (length - near - far) as f32;
        let first = ((view.min()[axis] - from) / step).floor().max(0.0);
        let count = ((to.min(view.max()[axis]) - from) / step).ceil() - first;
        if self.is_tiled && step > 1.0 && count <= MOST {
            pieces.extend((0..count as u32).map(|repeat| {
                let at = from + (first + repeat as f32) * step;
                let shown = step.min(to - at);
                ([near, near + shown.ceil() as i32], [at, at + shown])
            }));
        } else {
            pieces.push(([near, length - far], [from, to]));
        }
        pieces
    }
}

/// Gives a [`Canvas`] its `nine_slice` method.
pub trait DrawNineSlice {
    /// Fills `area` with a panel.
    fn nine_slice<'a>(&'a mut self, panel: &'a NineSlice, area: Rect) -> NineSliceDraw<'a>;
}

impl DrawNineSlice for Canvas {
    fn nine_slice<'a>(&'a mut self, panel: &'a NineSlice, area: Rect) -> NineSliceDraw<'a> {
        NineSliceDraw { canvas: self, panel, area, tint: Color::WHITE.into(), depth: None }
    }
}

/// A panel about to be drawn. Chain options on it; it is drawn at the end of the statement.
#[derive(Debug)]
pub struct NineSliceDraw<'a> {
    canvas: &'a mut Canvas,
    panel: &'a NineSlice,
    area: Rect,
    tint: Argb,
    depth: Option<f32>,
}

impl NineSliceDraw<'_> {
    /// Multiplies its pixels by a colour, whose alpha fades it.
    pub fn tint(mut self, tint: impl Into<Argb>) -> Self {
        self.tint = tint.into();
        self
    }

    /// Orders it among other draws. Greater depths lie further back.
    pub fn depth(mut self, depth: f32) -> Self {
        self.depth = Some(depth);
        self
    }
}

impl Drop for NineSliceDraw<'_> {
    fn drop(&mut self) {
        let Self { panel, area, tint, depth, .. } = *self;
        if !area.size().cmpgt(Vec2::ZERO).all() {
            return;
        }
        self.canvas.scoped(|canvas| {
            depth.into_iter().for_each(|depth| canvas.set_depth(depth));
            let [columns, rows] = [0, 1].map(|axis| panel.pieces(axis, area, canvas.visible_rect()));
            for &([top, bottom], [y0, y1]) in &rows {
                for &([left, right], [x0, x1]) in &columns {
                    let to = Rect::from_corners(Vec2::new(x0, y0), Vec2::new(x1, y1));
                    canvas.sprite(&panel.picture, to).source(irect(left, top, right - left, bottom - top)).tint(tint);
                }
            }
        });
    }
}
