//! Shaders through the public API, against values that are worked out by other means.

mod drawing;
mod language;
mod mistakes;
mod numbers;

use backbuffer_draw::{Argb, Blend, Canvas, Device, DrawList, Image, ReferenceDevice, Shader};
use backbuffer_geom::{Moment, Vec2};

fn compile(text: &str) -> Shader {
    backbuffer_shader::compile("test.wgsl", text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn drawn(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let (target, mut list) = (Image::new(width, height).unwrap(), DrawList::new());
    list.record(&target, Moment::default(), draw);
    ReferenceDevice.render(&list);
    target
}

/// What `fn f(x: i32) -> u32` in `text` gives for each x below `count`. Two rows of pixels carry the bits out.
fn results_with(text: &str, count: u32, prepare: impl FnOnce(&mut Shader)) -> Vec<u32> {
    let mut shader = compile(&format!(
        "{text}
        fn pixel(uv: vec2f, tint: vec4f) -> vec4f {{
            let half = f(i32(here.pixel.x)) >> (16u * u32(here.pixel.y));
            return vec4f(unpack4x8unorm(half).xy, 0.0, 1.0);
        }}"
    ));
    prepare(&mut shader);
    let blank = Image::new(count, 2).unwrap();
    let picture =
        drawn(count, 2, |canvas| drop(canvas.sprite(&blank, Vec2::ZERO).blend(Blend::Opaque).shader(&shader)));
    let half = |x, y| picture.pixel(x, y).map(|it: Argb| u32::from(it.r()) | u32::from(it.g()) << 8).unwrap();
    (0..count as i32).map(|x| half(x, 0) | half(x, 1) << 16).collect()
}

#[track_caller]
fn assert_gives(text: &str, expected: impl Fn(i32) -> i32) {
    let results: Vec<_> = results_with(text, 40, |_| ()).into_iter().map(|bits| bits as i32).collect();
    assert_eq!(results, (0..40).map(expected).collect::<Vec<_>>(), "{text}");
}
