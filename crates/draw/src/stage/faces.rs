//! The triangles of an instance, one at a time, for code that need not be fast.

use std::array::from_fn;
use std::sync::Arc;

use super::{Corner, Instance, MovedVertex, Outliner, Stage, VertexLanes, area};
use crate::Pixels;
use crate::shader::{Call, Machine};

impl Stage {
    /// Visits in order each triangle that is left once `instance` is moved, lit, cut and culled.
    ///
    /// `pixels` are those of the list's images. Only a shader reads them.
    pub fn for_each_face(&self, instance: &Instance, pixels: &[Arc<Pixels>], mut visit: impl FnMut([Corner; 3])) {
        let (geometry, finish) =
            (&self.geometries[instance.geometry as usize], &self.finishes[instance.finish as usize]);
        let moved = self.shader_of(finish).and_then(|shader| shader.vertex.as_ref()).map(|call| {
            let (Call { program, values, .. }, mut machine) = (call, Machine::default());
            let texels = finish.texels_for(call, |number| &pixels[number as usize]);
            machine.load(program, values);
            let run = |vertex: u32| -> MovedVertex {
                for (number, value) in VertexLanes::of(geometry, vertex).inputs().into_iter().enumerate() {
                    machine.input(program, number).into_iter().for_each(|lanes| lanes[0] = value);
                }
                machine.run_plainly(program, 1, &texels);
                from_fn(|number| f32::from_bits(machine.output(program, number)[0]))
            };
            (0..geometry.vertices().len() as u32).map(run).collect::<Vec<_>>()
        });
        let vertex = |number: u32| match &moved {
            Some(moved) => VertexLanes::moved(moved[number as usize]),
            None => VertexLanes::of(geometry, number),
        };
        let outliner = Outliner { kind: geometry.primitives().kind, faces: instance.faces, width: finish.width };
        let mut fan = Vec::new();
        for numbers in &geometry.primitives().corners {
            outliner.outline(&numbers.map(|number| self.shade_vertex(instance, finish, vertex(number))), &mut fan);
            for pair in fan.windows(2).skip(1) {
                let corners = [fan[0], pair[0], pair[1]];
                if outliner.faces_of_fan().include(area(corners.map(|corner| corner.spot))) {
                    visit(corners);
                }
            }
        }
    }
}
