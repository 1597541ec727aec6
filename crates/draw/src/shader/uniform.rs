//! The values that a game gives to a shader.

use crate::Color;
use backbuffer_geom::glam::{IVec3, IVec4, UVec3, UVec4, Vec4};
use backbuffer_geom::{IVec2, Mat2, Mat3, Mat4, UVec2, Vec2, Vec3};

/// A value that a shader declares, or one member of it if it is a struct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uniform {
    /// Such as `strength` or `lamps[1].color`.
    pub name: String,
    /// Its type as WGSL writes it, such as `vec2f`. For an array, that of an element.
    pub kind: String,
    /// Its words among those of a draw.
    pub words: std::ops::Range<usize>,
    /// For an array, how many elements it has.
    pub length: Option<usize>,
}

/// What [`Shader::set`](super::Shader::set) takes: a number, a vector, a matrix, a colour, or an array of them.
pub trait UniformValue {
    /// The type of WGSL that it fills, or that of each element.
    const KIND: &'static str;

    /// Adds its words.
    fn write(&self, words: &mut Vec<u32>);

    /// For an array, how many elements it has.
    fn length(&self) -> Option<usize> {
        None
    }
}

macro_rules! values {
    ($($kind:literal $value:ty $(: $parts:ident)?),*) => {$(
        impl UniformValue for $value {
            const KIND: &'static str = $kind;

            fn write(&self, words: &mut Vec<u32>) {
                words.extend_from_slice(bytemuck::cast_slice(&[(*self)$(.$parts())?]));
            }
        }
    )*};
}
values!(
    "f32" f32, "vec2f" Vec2: to_array, "vec3f" Vec3: to_array, "vec4f" Vec4: to_array,
    "i32" i32, "vec2i" IVec2: to_array, "vec3i" IVec3: to_array, "vec4i" IVec4: to_array,
    "u32" u32, "vec2u" UVec2: to_array, "vec3u" UVec3: to_array, "vec4u" UVec4: to_array,
    "mat2x2f" Mat2: to_cols_array, "mat3x3f" Mat3: to_cols_array, "mat4x4f" Mat4: to_cols_array
);

/// So that `set("amount", 0.5)` needs no suffix.
impl UniformValue for f64 {
    const KIND: &'static str = "f32";

    fn write(&self, words: &mut Vec<u32>) {
        (*self as f32).write(words);
    }
}

impl UniformValue for bool {
    const KIND: &'static str = "bool";

    fn write(&self, words: &mut Vec<u32>) {
        words.push(u32::from(*self).wrapping_neg());
    }
}

/// Premultiplied, as all of a shader's colours are.
impl UniformValue for Color {
    const KIND: &'static str = "vec4f";

    fn write(&self, words: &mut Vec<u32>) {
        (Vec3::new(self.r, self.g, self.b) * self.a).extend(self.a).write(words);
    }
}

impl<T: UniformValue> UniformValue for &[T] {
    const KIND: &'static str = T::KIND;

    fn write(&self, words: &mut Vec<u32>) {
        self.iter().for_each(|element| element.write(words));
    }

    fn length(&self) -> Option<usize> {
        Some(self.len())
    }
}

impl<T: UniformValue, const N: usize> UniformValue for [T; N] {
    const KIND: &'static str = T::KIND;

    fn write(&self, words: &mut Vec<u32>) {
        self.as_slice().write(words);
    }

    fn length(&self) -> Option<usize> {
        Some(N)
    }
}
