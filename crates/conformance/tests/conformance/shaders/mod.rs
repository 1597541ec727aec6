//! Games' own shaders, on every device beside the reference.

mod cards;
mod generated;
mod grammar;
mod meshes;
mod pictures;

use crate::spaces::random::{sculptor, waves};
use crate::*;

fn compiled(text: &str) -> Shader {
    backbuffer_shader::compile("test.wgsl", text).unwrap_or_else(|error| panic!("{error}"))
}

/// A shader whose pixel function has this body.
fn pixel_shader(declarations: &str, body: &str) -> Shader {
    compiled(&format!("{declarations}\nfn pixel(uv: vec2f, tint: vec4f) -> vec4f {{ {body} }}"))
}

fn example(name: &str) -> Shader {
    let path = format!("{}/../../examples/assets/shaders/{name}.wgsl", env!("CARGO_MANIFEST_DIR"));
    compiled(&std::fs::read_to_string(path).unwrap())
}

/// Only the CPU device, at each SIMD level with each of these numbers of threads.
fn processors(thread_counts: &[usize]) -> Vec<Subject> {
    challengers(thread_counts).into_iter().filter(|subject| subject.device.name() != "gpu").collect()
}
