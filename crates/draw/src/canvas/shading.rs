//! Drawing through a shader.

use super::Canvas;
use crate::{Blend, Shader};
use backbuffer_geom::IRect;

impl Canvas {
    /// Runs `draw`, and colours each sprite, glyph, particle and tile in it with the pixel function of `shader`.
    /// Shapes, spaces and what is drawn into surfaces are left as they are.
    pub fn shaded<R>(&mut self, shader: &Shader, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.shaded_by(Some(shader.clone()), draw)
    }

    /// Replaces all that is drawn so far in the viewport with what `shader` makes of it. Several in a row are a chain.
    pub fn effect(&mut self, shader: &Shader) {
        self.list.end_pass(&self.target);
        let (picture, viewport) = (self.target.clone(), self.state.viewport);
        self.scoped(|canvas| {
            canvas.screen();
            let place = IRect { x: 0, y: 0, ..viewport };
            canvas.sprite(&picture, place).source(viewport).blend(Blend::Opaque).shader(shader);
        });
        self.next_layer();
    }

    pub(super) fn shaded_by<R>(&mut self, shader: Option<Shader>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.list.shade_with(shader, self.moment);
        let result = draw(self);
        self.list.shade_with(outer, self.moment);
        result
    }
}
