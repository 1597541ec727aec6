//! Quads for pictures that a game's shader colours.

use backbuffer_draw::list::{Command, Pass};
use backbuffer_draw::{DrawList, Wrap};

use super::pictures::{warp_flags, warp_texels};
use super::{Planner, blend_bits, corners};
use crate::pipelines::Geometry;
use crate::routine::{Home, Prepared, Reading, texture_texel};

/// The latest call of a pass.
pub(super) struct OpenCall {
    number: u32,
    prepared: Prepared,
    /// Of its words in the table.
    first_texel: u32,
}

impl Planner {
    #[inline(never)]
    pub(super) fn shaded(&mut self, command: &Command, list: &DrawList, pass: Pass) {
        let pictures = list.shaded_pictures(command);
        // An effect reads a plain copy of its target, which is quicker than chunks in the atlas.
        let is_effect = pictures.len() == 1
            && std::ptr::eq(command, &pass.commands[0])
            && pass.target.width().max(pass.target.height()) <= self.storage.card.limits.max_texture_dimension_2d;
        for picture in pictures {
            let mut call = self.open_call.take().filter(|open| open.number == picture.call).unwrap_or_else(|| {
                let call = &list.calls()[picture.call as usize];
                let prepared = Prepared::new(call, &mut self.storage, &mut self.images, list.images());
                let first_texel = self.storage.table.add_words(&prepared.words) / 4;
                OpenCall { number: picture.call, prepared, first_texel }
            });
            let (image, area) = (&list.images()[picture.image as usize], picture.source.rect());
            let Prepared { routine, reads_source, .. } = &mut call.prepared;
            let (mut reading, mut place) = (Reading::in_atlas(image, picture.warp.filter, [Wrap::Clamp; 2]), 0);
            if *reads_source && is_effect && image == pass.target {
                reading.home = Home::Backdrop;
            } else if *reads_source {
                place = self.images.place(&mut self.storage, image, area);
            }
            routine.readings[0] = reads_source.then_some(reading);
            if self.routines.last() != Some(routine) {
                self.routines.push(routine.clone());
            }
            self.batch_for(Geometry::Shaded(self.routines.len() - 1), command.blend, picture.bounds);
            if let (Home::Backdrop, Some(open)) = (reading.home, self.batches.last_mut()) {
                open.backdrop = Some(open.backdrop.map_or(area, |backdrop| backdrop.union(area)));
            }

            let ([start, down], [near, far]) = (warp_texels(&picture.warp), corners(picture.bounds));
            let entry = self.storage.table.add([start, down, texture_texel(image, area, place)]);
            let ([across, along], look) =
                (picture.per_texel.to_array().map(f32::to_bits), warp_flags(&picture.warp) | blend_bits(command));
            self.instances.push([near, far, across, along, command.color, look, entry, call.first_texel]);
            self.open_call = Some(call);
        }
    }
}
