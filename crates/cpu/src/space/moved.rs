//! Runs vertex functions, once for each mesh and shader however many instances they have.

use crate::shaded::{Sources, run};
use crate::workers::Workers;
use backbuffer_draw::stage::{Instance, MovedVertex, Stage, move_vertices};
use fearless_simd::Level;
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
        for instance in stage.instances.iter().filter(|_| !stage.shaders.is_empty()) {
            let (finish, key) = (&stage.finishes[instance.finish as usize], (instance.geometry, instance.finish));
            let Some(call) = stage.shader_of(finish).and_then(|shader| shader.vertex.as_ref()) else { continue };
            if self.places.contains_key(&key) {
                continue;
            }
            let (vertices, program) = (stage.geometries[instance.geometry as usize].vertices(), &*call.program);
            let place = end..end + vertices.len();
            end = place.end;
            self.vertices.resize(end.max(self.vertices.len()), MovedVertex::default());
            let textures = finish.texels_for(call, |number| sources.get(number));
            let jobs = vertices.chunks(JOB).zip(self.vertices[place.clone()].chunks_mut(JOB));
            workers.run(vertices.len() * (200 + program.steps.len()), jobs, |(vertices, moved), scratch| {
                scratch.machine.load(program, &call.values);
                move_vertices((&mut scratch.machine, program), vertices, moved, |machine, count| {
                    run(level, machine, program, count, &textures);
                });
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
