//! From the instances of a stage to the fewest draw calls that keep their order.

use std::ops::Range;
use std::ptr;

use backbuffer_draw::Image;
use backbuffer_draw::list::Area;
use backbuffer_draw::stage::{Cover, Faces, Instance, Lit, Primitive, Stage};
use backbuffer_geom::IRect;

use super::Spaces;
use super::meshes::HeldMesh;
use super::mipmaps::Refresh;
use super::pipelines::{Sides, Variant};
use super::routines::{self, Routines};
use super::uniforms::{self, Offsets};
use crate::residents::{Images, Storage};

/// One draw call.
#[derive(Debug)]
pub(super) struct Call {
    pub variant: Variant,
    pub routines: Option<Box<Routines>>,
    pub mesh: HeldMesh,
    pub texture: wgpu::BindGroup,
    pub uniforms: Offsets,
    pub instances: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct PlannedSpace {
    pub(super) bounds: IRect,
    pub(super) calls: Vec<Call>,
    /// To be done before its pass.
    pub(super) refreshes: Vec<Refresh>,
}

impl Spaces {
    /// `listed` has the images that the stage's finishes number.
    pub fn plan(
        &mut self,
        storage: &mut Storage,
        images: &mut Images,
        stage: &Stage,
        bounds: Area,
        listed: &[Image],
    ) -> PlannedSpace {
        let mut planned = PlannedSpace { bounds: bounds.rect(), calls: Vec::new(), refreshes: Vec::new() };
        self.uniforms.start_stage(&mut storage.table, stage, bounds);
        let (mut rest, mut previous) = (&stage.instances[..], None);
        while !rest.is_empty() {
            let (sides, drawn, taken) = leading(stage, rest);
            rest = &rest[taken..];
            let geometry = &stage.geometries[drawn[0].geometry as usize];
            let finish = &stage.finishes[drawn[0].finish as usize];
            if geometry.primitives().corners.is_empty() {
                continue;
            }
            if !previous.is_some_and(|(other, its_sides)| sides == its_sides && are_alike(stage, other, &drawn[0])) {
                let mesh = self.meshes.hold(&storage.card, geometry);
                let (texture, oversize) = match finish.texture.filter(|_| !finish.shades_pixels) {
                    Some(it) => {
                        let (image, refreshes) = (&listed[it.image as usize], &mut planned.refreshes);
                        self.textures.hold(storage, images, image, &it.sampling, refreshes)
                    }
                    None => (self.textures.blank.clone(), None),
                };
                let shader = stage.shader_of(finish).map(|it| routines::prepare((it, finish), storage, images, listed));
                planned.calls.push(Call {
                    variant: Variant::new(stage, finish, mesh.source(), sides, oversize.is_some()),
                    uniforms: self.uniforms.add_finish(
                        stage,
                        &uniforms::shared(finish),
                        oversize,
                        shader.as_ref().map(|it| &it.1),
                    ),
                    routines: shader.map(|it| Box::new(it.0)),
                    instances: self.instances.len()..self.instances.len(),
                    mesh,
                    texture,
                });
            }
            previous = Some((&drawn[0], sides));
            self.instances.extend(drawn.iter().map(|instance| uniforms::placed(instance, finish)));
            if let Some(open) = planned.calls.last_mut() {
                open.instances.end = self.instances.len();
            }
        }
        planned
    }
}

/// How the first of `instances` is drawn: by which sides, as which instances, and how many that does for.
fn leading<'a>(stage: &Stage, instances: &'a [Instance]) -> (Sides, &'a [Instance], usize) {
    let (first, finish) = (&instances[0], &stage.finishes[instances[0].finish as usize]);
    if stage.geometries[first.geometry as usize].primitives().kind != Primitive::Triangle {
        // The vertex shader culls these.
        return (Sides::Fixed(Faces::Both), &instances[..1], 1);
    }
    match finish.cover {
        _ if !instances.get(1).is_some_and(|front| is_back_of(first, front)) => {
            (Sides::Fixed(first.faces), &instances[..1], 1)
        }
        // All backs must be blended before any front.
        Cover::Blended(_) => (Sides::OfInstance, &instances[..2], 2),
        _ if finish.lit == Lit::Nowhere => (Sides::Fixed(Faces::Both), &instances[1..2], 2),
        _ => (Sides::LitApart, &instances[1..2], 2),
    }
}

fn is_back_of(back: &Instance, front: &Instance) -> bool {
    back.faces != front.faces
        && ![back.faces, front.faces].contains(&Faces::Both)
        && *back == Instance { faces: back.faces, normals: front.normals.map(|row| row.map(|it| -it)), ..*front }
}

/// Whether two instances can share a call.
fn are_alike(stage: &Stage, a: &Instance, b: &Instance) -> bool {
    let shared = |instance: &Instance| uniforms::shared(&stage.finishes[instance.finish as usize]);
    let [first, second] = [a, b].map(|instance| &stage.geometries[instance.geometry as usize]);
    ptr::eq(first.vertices(), second.vertices())
        && ptr::eq(first.primitives(), second.primitives())
        && (a.finish == b.finish || shared(a) == shared(b))
}
