//! glTF's meshes and their primitives.

use std::collections::HashMap;

use ::gltf::json::accessor::Type;
use ::gltf::json::mesh::{Mode, Primitive, Semantic};
use ::gltf::json::validation::Checked;
use backbuffer_draw::{Argb, Mesh, MeshError, Topology, Vertex};
use backbuffer_geom::{Vec2, Vec3};

use super::accessor::Accessor;
use super::material::MaterialUse;
use super::{Gltf, entry};
use crate::Result;
use crate::images::{GammaTable, whole_part};
use crate::model::{Influence, Normals, Part, Shape, Shift, set_face_normals};

/// What one primitive leaves for the next.
#[derive(Default)]
struct Scratch {
    /// All zeros. Many primitives may each use a few vertices of one accessor.
    numbers: Vec<u32>,
    gamma: Option<GammaTable>,
    /// The parts that nothing bends. Exporters repeat a primitive for each material that its copies have.
    rigid: HashMap<Recipe, Part>,
}

/// All that a mesh is made from: its attributes with their accessors, its indices, its mode and its material's needs.
type Recipe = (Vec<(Checked<Semantic>, usize)>, Option<usize>, Topology, MaterialUse);

/// A primitive being read.
struct Reader<'a> {
    gltf: &'a Gltf<'a>,
    json: &'a Primitive,
    place: String,
    /// The vertices in its accessors.
    count: usize,
}

impl Gltf<'_> {
    pub(super) fn shapes(&self, materials: &[MaterialUse], morph_names: Vec<Vec<String>>) -> Result<Vec<Shape>> {
        let (mut shapes, mut scratch) = (Vec::new(), Scratch::default());
        for ((number, mesh), names) in self.root.meshes.iter().enumerate().zip(morph_names) {
            let mut parts = Vec::new();
            for (which, json) in mesh.primitives.iter().enumerate() {
                let place = format!("meshes[{number}].primitives[{which}]");
                parts.extend(Reader { gltf: self, json, place, count: 0 }.part(materials, &mut scratch)?);
            }
            let name = |at: usize| names.get(at).filter(|it| !it.is_empty()).cloned().unwrap_or_else(|| at.to_string());
            let morphs = (0..parts.iter().map(|part| part.morphs.len()).max().unwrap_or(0)).map(name).collect();
            shapes.push(Shape { parts, morphs });
        }
        Ok(shapes)
    }
}

impl<'a> Reader<'a> {
    /// A primitive with no positions is skipped, as the specification advises.
    fn part(mut self, materials: &[MaterialUse], scratch: &mut Scratch) -> Result<Option<Part>> {
        let gltf = self.gltf;
        let Some(&index) = self.json.attributes.get(&Checked::Valid(Semantic::Positions)) else { return Ok(None) };
        let positions = gltf.accessor(index, &[Type::Vec3], format_args!("{}.attributes.POSITION", self.place))?;
        self.count = positions.count;
        if self.count > Mesh::MAX_COUNT {
            return Err(gltf.fault(&self.place, MeshError::Size { count: self.count as u64 }));
        }
        if let Some(index) = self.json.material {
            entry(gltf.path, &gltf.root.materials, "materials", index, format_args!("{}.material", self.place))?;
        }
        let material = self.json.material.map_or(gltf.root.materials.len(), |index| index.value());
        let attributes = self.json.attributes.iter().map(|(key, index)| (key.clone(), index.value())).collect();
        let recipe = (attributes, self.json.indices.map(|index| index.value()), self.topology()?, materials[material]);
        let has_targets = self.json.targets.as_ref().is_some_and(|targets| !targets.is_empty());
        if let Some(known) = scratch.rigid.get(&recipe).filter(|_| !has_targets) {
            return Ok(Some(Part { material, ..known.clone() }));
        }
        let (mut topology, mut indices) = (self.topology()?, self.indices()?);
        let given = self.attribute(Semantic::Normals, &[Type::Vec3])?;
        let normals = match topology.primitive() {
            _ if given.is_some() => Normals::Own,
            backbuffer_draw::Primitive::Triangle => Normals::OfFaces,
            _ => Normals::None,
        };
        // For each vertex of the mesh, its number in the accessors.
        let used = if normals == Normals::OfFaces {
            corners(std::mem::take(&mut topology), std::mem::take(&mut indices))
        } else {
            compact(&mut indices, self.count, &mut scratch.numbers)
        };
        gltf.spend::<Vertex>(used.len(), &self.place)?;
        let mut vertices: Vec<_> = used.iter().map(|&at| Vertex::at(positions.get(at as usize).into())).collect();
        match given {
            Some(given) => fill(&mut vertices, &used, |vertex, at| vertex.normal = given.get(at).into()),
            None if normals == Normals::OfFaces => set_face_normals(&mut vertices),
            None => {}
        }
        self.paint(&mut vertices, &used, materials[material], &mut scratch.gamma)?;
        let mesh = match normals {
            Normals::OfFaces => Mesh::new(topology, vertices),
            _ => Mesh::indexed(topology, vertices, indices),
        };
        let mesh = mesh.map_err(|cause| gltf.fault(&self.place, cause))?;
        let part = Part { mesh, material, normals, influences: self.influences(&used)?, morphs: self.morphs(&used)? };
        if part.influences.is_empty() && !has_targets {
            scratch.rigid.insert(recipe, part.clone());
        }
        Ok(Some(part))
    }

    fn topology(&self) -> Result<Topology> {
        Ok(match self.gltf.valid(self.json.mode, format_args!("{}.mode", self.place))? {
            Mode::Points => Topology::PointList,
            Mode::Lines => Topology::LineList,
            Mode::LineLoop => Topology::LineLoop,
            Mode::LineStrip => Topology::LineStrip,
            Mode::Triangles => Topology::TriangleList,
            Mode::TriangleStrip => Topology::TriangleStrip,
            Mode::TriangleFan => Topology::TriangleFan,
        })
    }

    fn indices(&self) -> Result<Vec<u32>> {
        let (gltf, count, place) = (self.gltf, self.count, format_args!("{}.indices", self.place));
        let given = self.json.indices.map(|index| gltf.accessor(index, &[Type::Scalar], place)).transpose()?;
        // Each may become a triangle.
        gltf.spend::<[u32; 4]>(given.as_ref().map_or(count, |given| given.count), place)?;
        let Some(given) = given else { return Ok((0..count as u32).collect()) };
        let indices = given.indices().ok_or_else(|| gltf.fault(place, "indices cannot be floats"))?;
        // With no early exit, the first pass is vectorised.
        let has_stray = indices.iter().fold(false, |any, &index| any | (index >= count as u32));
        match has_stray.then(|| indices.iter().find(|&&index| index as usize >= count)).flatten() {
            Some(stray) => {
                Err(gltf.fault(place, format_args!("index {stray} is out of range: there are {count} vertices")))
            }
            None => Ok(indices),
        }
    }

    fn attribute(&self, semantic: Semantic, types: &[Type]) -> Result<Option<Accessor<'a>>> {
        let key = Checked::Valid(semantic);
        let read = |&index| self.for_each_vertex(index, types, &format!("attributes.{}", key.to_string()));
        self.json.attributes.get(&key).map(read).transpose()
    }

    fn for_each_vertex(
        &self,
        index: ::gltf::json::Index<::gltf::json::Accessor>,
        types: &[Type],
        key: &str,
    ) -> Result<Accessor<'a>> {
        let place = format_args!("{}.{key}", self.place);
        let accessor = self.gltf.accessor(index, types, place)?;
        if accessor.count < self.count {
            let cause = format!("it has {} elements, but there are {} vertices", accessor.count, self.count);
            return Err(self.gltf.fault(place, cause));
        }
        Ok(accessor)
    }

    /// Sets texture coordinates and colours.
    fn paint(
        &self,
        vertices: &mut [Vertex],
        used: &[u32],
        material: MaterialUse,
        gamma: &mut Option<GammaTable>,
    ) -> Result<()> {
        if let Some(uvs) = self.attribute(Semantic::TexCoords(material.uv_set), &[Type::Vec2])? {
            fill(vertices, used, |vertex, at| vertex.uv = Vec2::from(uvs.get(at)));
        }
        let Some(colors) = self.attribute(Semantic::Colors(0), &[Type::Vec4, Type::Vec3])? else { return Ok(()) };
        let (colors, byte) = (colors.normalized(), |share: f32| (share * 255.0 + 0.5) as u8);
        let lights: Vec<[f32; 3]> = used.iter().map(|&at| colors.get(at as usize)).collect();
        let mut bytes = vec![[0; 3]; used.len()];
        gamma.get_or_insert_with(GammaTable::new).encode_all(lights.as_flattened(), bytes.as_flattened_mut());
        let mut bytes = bytes.into_iter();
        fill(vertices, used, |vertex, at| {
            let [r, g, b] = bytes.next().unwrap_or_default();
            let alpha = if material.has_alpha && colors.width == 4 { byte(colors.get::<4>(at)[3]) } else { u8::MAX };
            vertex.color = Argb::new(alpha, r, g, b);
        });
        Ok(())
    }

    fn influences(&self, used: &[u32]) -> Result<Vec<Influence>> {
        let mut sets = Vec::new();
        while let Some(joints) = self.attribute(Semantic::Joints(sets.len() as u32), &[Type::Vec4])?
            && let Some(weights) = self.attribute(Semantic::Weights(sets.len() as u32), &[Type::Vec4])?
        {
            self.gltf.spend::<Influence>(used.len(), &self.place)?;
            sets.push((joints, weights));
        }
        let mut all = Vec::with_capacity(used.len() * sets.len());
        for &at in used.iter().filter(|_| !sets.is_empty()) {
            let (first, mut sum) = (all.len(), 0.0);
            for (joints, weights) in &sets {
                let numbers = joints.get::<4>(at as usize);
                let mut set = Influence { joints: [0; 4], weights: weights.get(at as usize) };
                for ((weight, joint), number) in set.weights.iter_mut().zip(&mut set.joints).zip(numbers) {
                    // Exporters leave any number beside a weight of 0.
                    let (share, number) = if *weight > 0.0 { (*weight, number) } else { (0.0, 0.0) };
                    (*weight, *joint) = (share, whole_part(number, u16::MAX.into()) as u16);
                }
                sum = set.weights.iter().fold(sum, |sum, weight| sum + weight);
                all.push(set);
            }
            match sum {
                0.0 => all[first].weights[0] = 1.0,
                sum => all[first..].iter_mut().for_each(|set| set.weights.iter_mut().for_each(|weight| *weight /= sum)),
            }
        }
        Ok(all)
    }

    fn morphs(&self, used: &[u32]) -> Result<Vec<Vec<Shift>>> {
        let mut morphs = Vec::new();
        for (number, target) in self.json.targets.iter().flatten().enumerate() {
            let read = |index, key| self.for_each_vertex(index, &[Type::Vec3], &format!("targets[{number}].{key}"));
            let positions = target.positions.map(|index| read(index, "POSITION")).transpose()?;
            let normals = target.normals.map(|index| read(index, "NORMAL")).transpose()?;
            // Looking at a vertex has a cost, even where it does not move.
            self.gltf.spend::<u32>(used.len(), &self.place)?;
            let mut shifts = Vec::with_capacity(used.len());
            for (&at, vertex) in used.iter().zip(0..) {
                let position = if let Some(all) = &positions { all.get(at as usize).into() } else { Vec3::ZERO };
                let normal = if let Some(all) = &normals { all.get(at as usize).into() } else { Vec3::ZERO };
                if position != Vec3::ZERO || normal != Vec3::ZERO {
                    shifts.push(Shift { vertex, position, normal });
                }
            }
            shifts.shrink_to_fit();
            self.gltf.spend::<Shift>(shifts.len(), &self.place)?;
            morphs.push(shifts);
        }
        Ok(morphs)
    }
}

fn fill(vertices: &mut [Vertex], used: &[u32], mut set: impl FnMut(&mut Vertex, usize)) {
    vertices.iter_mut().zip(used).for_each(|(vertex, &at)| set(vertex, at as usize));
}

/// Three indices for each triangle.
fn corners(topology: Topology, indices: Vec<u32>) -> Vec<u32> {
    let threes = indices.array_windows();
    match topology {
        Topology::TriangleStrip => {
            threes.enumerate().flat_map(|(at, &[a, b, c])| [[a, b, c], [a, c, b]][at % 2]).collect()
        }
        Topology::TriangleFan => threes.flat_map(|&[_, b, c]| [b, c, indices[0]]).collect(),
        _ => indices,
    }
}

/// The vertices that `indices` name, which then count along that list. If that is all of them, their order stays.
fn compact(indices: &mut [u32], count: usize, numbers: &mut Vec<u32>) -> Vec<u32> {
    numbers.resize(numbers.len().max(count), 0);
    let mut used = Vec::new();
    for &index in &*indices {
        if numbers[index as usize] == 0 {
            used.push(index);
            numbers[index as usize] = used.len() as u32;
        }
    }
    if used.len() < count {
        indices.iter_mut().for_each(|index| *index = numbers[*index as usize] - 1);
    } else {
        used.iter_mut().zip(0..).for_each(|(index, number)| *index = number);
    }
    used.iter().for_each(|&index| numbers[index as usize] = 0);
    used
}
