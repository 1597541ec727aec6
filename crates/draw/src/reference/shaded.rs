//! Shaded pictures, one pixel at a time.

use crate::list::{Command, ShadedPicture};
use crate::shader::{Machine, input, output};
use crate::{DrawList, Pixels, pixel};
use std::collections::HashMap;

pub(super) fn draw(target: &mut Pixels, list: &DrawList, command: &Command) {
    let mut machine = Machine::default();
    for picture in list.shaded_pictures(command) {
        let call = &list.calls()[picture.call as usize];
        let images = call.images().chain([picture.image]);
        let images: HashMap<_, _> = images.map(|number| (number, list.images()[number as usize].pixels())).collect();
        let (program, textures) =
            (&call.program, call.texels(picture.texels(&images[&picture.image]), |it| &images[&it]));
        machine.load(program, &call.values);
        for (x, y) in picture.bounds.rows().flat_map(|y| picture.bounds.columns().map(move |x| (x, y))) {
            let texel = picture.warp.texel_at(x as i32, y as i32);
            if !picture.covers(texel) {
                continue;
            }
            let (uv, center) = (texel * picture.per_texel, [x as f32 + 0.5, y as f32 + 0.5]);
            for (number, value) in (input::UV..).zip(uv.to_array()).chain((input::PIXEL..).zip(center)) {
                machine.input(program, number).into_iter().for_each(|lanes| lanes[0] = value);
            }
            ShadedPicture::put_tint(&mut machine, program, command.color, 1);
            machine.run_plainly(program, 1, &textures);
            if machine.output(program, output::DISCARDS)[0] == 0 {
                let behind = &mut target.row_mut(y)[x];
                *behind = pixel::blend(command.blend, machine.output(program, output::COLOR)[0], *behind);
            }
        }
    }
}
