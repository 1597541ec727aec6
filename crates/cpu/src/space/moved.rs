//! Runs vertex functions, once for each mesh and shader however many instances they have.

use super::lanes::{MOST_LANES, scatter};
use super::vertices::read_vertices;
use crate::kernel::{Floats, dispatch, lane_numbers, load, room};
use crate::shaded::{Sources, run};
use crate::workers::Workers;
use backbuffer_draw::shader::{Machine, Program, input};
use backbuffer_draw::stage::{Geometry, Instance, MovedVertex, Stage};
use fearless_simd::{Level, prelude::*};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The vertices that one thread takes at a time.
const JOB: usize = 2048;

#[derive(Default)]
pub struct Moved {
    vertices: Vec<MovedVertex>,
    /// By geometry and finish.
    places: FxHashMap<(u32, u32), Range<usize>>,
}

impl Moved {
    pub fn fill(&mut self, level: Level, workers: &mut Workers, stage: &Stage, sources: &Sources) {
        self.places.clear();
        let mut end = 0;
        for instance in if stage.shaders.is_empty() { &[] } else { &stage.instances[..] } {
            let (finish, key) = (&stage.finishes[instance.finish as usize], (instance.geometry, instance.finish));
            let Some(call) = stage.shader_of(finish).and_then(|shader| shader.vertex.as_ref()) else { continue };
            if self.places.contains_key(&key) {
                continue;
            }
            let (geometry, program) = (&stage.geometries[instance.geometry as usize], &*call.program);
            let count = geometry.vertices().len();
            let place = end..end + count.next_multiple_of(MOST_LANES);
            end = place.end;
            let textures = finish.texels_for(call, |number| sources.get(number));
            let jobs = room(&mut self.vertices, place.start, place.len()).chunks_mut(JOB).zip((0..).step_by(JOB));
            workers.run(count * (200 + program.steps.len()), jobs, |(moved, first), scratch| {
                let machine = &mut scratch.machine;
                machine.load(program, &call.values);
                for (moved, first) in moved.chunks_mut(Machine::BATCH).zip((first..).step_by(Machine::BATCH)) {
                    dispatch!(level, simd => give(simd, geometry, first..first + moved.len(), machine, program));
                    run(level, machine, program, moved.len(), &textures);
                    dispatch!(level, simd => take(simd, machine, program, moved));
                }
            });
            self.places.insert(key, place);
        }
    }

    /// The vertices of `instance`, unless it has no vertex function.
    #[inline]
    pub fn of(&self, instance: &Instance) -> Option<&[MovedVertex]> {
        Some(&self.vertices[self.places.get(&(instance.geometry, instance.finish))?.clone()])
    }
}

/// Gives the machine some whole vectors of vertices. The last vertex stands in for those past it.
#[inline(always)]
fn give<S: Simd>(simd: S, geometry: &Geometry, vertices: Range<usize>, machine: &mut Machine, program: &Program) {
    let (lanes, last) = (S::u32s::LEN, geometry.vertices().len() as u32 - 1);
    for at in (0..vertices.len()).step_by(lanes) {
        let numbers = (lane_numbers(simd) + (vertices.start + at) as u32).min(last);
        for (number, values) in read_vertices(simd, geometry, numbers.as_slice(), true).inputs().into_iter().enumerate()
        {
            if let Some(input) = machine.input(program, number) {
                values.0.store_slice(&mut input[at..][..lanes]);
            }
        }
    }
}

/// Fills whole vectors of vertices with the machine's outputs.
#[inline(always)]
fn take<S: Simd>(simd: S, machine: &Machine, program: &Program, moved: &mut [MovedVertex]) {
    const QUADS: usize = input::PIXEL / 4;
    for quad in 0..QUADS {
        let outputs = [0, 1, 2, 3].map(|part| machine.output(program, 4 * quad + part));
        for (number, vertices) in moved.chunks_exact_mut(S::u32s::LEN).enumerate() {
            let mut parts = [Floats::<S>(S::f32s::splat(simd, 0.0)); 4];
            for (part, output) in parts.iter_mut().zip(outputs) {
                *part = Floats(load(simd, output, number * S::u32s::LEN).bitcast());
            }
            scatter(parts, &mut vertices.as_flattened_mut().as_chunks_mut().0[quad..], QUADS);
        }
    }
}
