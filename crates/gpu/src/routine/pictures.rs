//! The shaders for pictures with a game's pixel function.

use super::{Frame, HELPERS, Routine};

const SHADERS: &str = concat!(
    include_str!("../shaders/common.wgsl"),
    include_str!("../shaders/quotient.wgsl"),
    include_str!("../shaders/pixels.wgsl"),
    include_str!("../shaders/layer_modes.wgsl"),
    include_str!("../shaders/routine/pictures.wgsl"),
);

/// What each corner hands to the pixels, beside the texels of its call.
const FIELDS: [&str; 5] = [
    // The look, the tint, and the first texel of its call in the table.
    "style: vec4u",
    // As floats: the texel at the warp's origin, and the step for a pixel to the right.
    "start: vec4u",
    // The step for a pixel down, and that origin.
    "down: vec4u",
    "source: vec4u",
    "per_texel: vec2f",
];
/// So many texels of a call go from the corners to the pixels, which is as quick as a uniform and needs no draw call
/// of its own. WebGL 2 has room for 15 with the fields and the position.
const MOST_CARRIED: usize = 9;

impl Routine {
    pub fn picture_source(&self) -> String {
        let carried = self.shared_texels().min(MOST_CARRIED);
        let values = (0..carried).map(|number| format!("values{number}: vec4u"));
        let fields = FIELDS.map(String::from).into_iter().chain(values).enumerate();
        let fields: String =
            fields.map(|(place, field)| format!("@location({place}) @interpolate(flat, either) {field},\n")).collect();
        let loads: String = (0..carried).map(|n| format!("it.values{n} = table_texel(it.style.z + {n}u);\n")).collect();
        let mut inputs = vec!["uv.x", "uv.y", "tint.r", "tint.g", "tint.b", "tint.a"];
        inputs.resize(backbuffer_draw::shader::input::PIXEL, "0f");
        inputs.extend(["center.x", "center.y"]);
        let function = self.function(&Frame {
            head: "pixel_function(it: Picture, uv: vec2f, tint: vec4f, center: vec2f, zero: u32)",
            inputs: &inputs,
            source: "it.source",
            first_texel: "it.style.z",
            near: &|number| (number < carried).then(|| format!("it.values{number}")),
        });
        format!(
            "{SHADERS}{HELPERS}{function}struct Picture {{\n@builtin(position) position: vec4f,\n{fields}}}\n\
            fn with_values(picture: Picture) -> Picture {{\nvar it = picture;\n{loads}return it;\n}}\n"
        )
    }
}
