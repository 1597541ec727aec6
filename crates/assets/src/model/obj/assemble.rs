//! From OBJ's corners, which have three indices each, to meshes.

use std::path::Path;

use backbuffer_draw::facets::{self, unit};
use backbuffer_draw::{Argb, Color, Mesh, Primitive, Topology, Vertex};
use backbuffer_geom::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::drawing::{Corner, Drawing, Element, Piece};
use super::polygon::{self, Cutter, MAX_CONCAVE_CORNERS};
use crate::model::{Normals, Part};
use crate::{Error, Result};

/// In a file that says nothing of normals or smoothing, faces that meet at more than this stay sharp.
const CREASE: f32 = 40f32.to_radians();

/// A map from a position's number and a key. Most positions have one key, which needs no hashing.
struct ByPosition<K, V> {
    first: Vec<Option<(K, V)>>,
    others: FxHashMap<(u32, K), V>,
}

impl<K: Copy + Eq + std::hash::Hash, V: Copy> ByPosition<K, V> {
    fn new(positions: usize) -> Self {
        Self { first: vec![None; positions], others: FxHashMap::default() }
    }

    #[inline]
    fn entry(&mut self, position: u32, key: K, value: V) -> &mut V {
        match self.first[position as usize].get_or_insert((key, value)) {
            (first, value) if *first == key => value,
            _ => self.others.entry((position, key)).or_insert(value),
        }
    }
}

struct Assembler<'a> {
    path: &'a Path,
    drawing: &'a Drawing,
    /// Takes colours to the range from 0 to 1.
    color_scale: f32,
    /// The sum of the normals round a position, by smoothing group.
    smoothed: ByPosition<u32, Vec3>,
    /// A vertex's number, by its piece, texture coordinates, normal and smoothing group.
    numbers: ByPosition<[u32; 4], u32>,
    cutter: Cutter,
}

/// Each part, with the number of its node.
pub(super) fn parts(path: &Path, drawing: &Drawing) -> Result<Vec<(usize, Part)>> {
    let has_bytes = drawing.colors.iter().flatten().any(|color| color.max_element() >= 2.0);
    let mut assembler = Assembler {
        path,
        drawing,
        color_scale: if has_bytes { 1.0 / 255.0 } else { 1.0 },
        smoothed: smoothed(drawing),
        numbers: ByPosition::new(drawing.positions.len()),
        cutter: Cutter::default(),
    };
    drawing.pieces.iter().zip(0..).map(|(piece, number)| Ok((piece.node, assembler.part(piece, number)?))).collect()
}

impl Drawing {
    fn corners_of(&self, element: &Element) -> &[Corner] {
        &self.corners[element.corners.start as usize..element.corners.end as usize]
    }

    fn gather(&self, corners: &[Corner], points: &mut Vec<Vec3>) {
        points.clear();
        points.extend(corners.iter().map(|corner| self.positions[corner[0] as usize]));
    }

    /// Some exporters write a normal of zeros for none.
    fn normal(&self, corner: &Corner) -> Option<Vec3> {
        self.normals.get(corner[2] as usize).copied().filter(|normal| *normal != Vec3::ZERO)
    }

    fn lacks_normals(&self, corners: &[Corner]) -> bool {
        corners.iter().any(|corner| self.normal(corner).is_none())
    }
}

/// Groups smooth across materials and objects. Each face counts by its angle, so it matters not how it is cut.
fn smoothed(drawing: &Drawing) -> ByPosition<u32, Vec3> {
    let mut sums = ByPosition::new(if drawing.tells_smoothing { drawing.positions.len() } else { 0 });
    let faces = drawing.pieces.iter().filter(|piece| piece.kind == Primitive::Triangle).flat_map(|it| &it.elements);
    let mut faces =
        faces.filter(|face| face.smoothing != 0 && drawing.lacks_normals(drawing.corners_of(face))).peekable();
    let (mut points, mut bends, mut owners) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(face) = faces.next() {
        drawing.gather(drawing.corners_of(face), &mut points);
        let (normal, mut before) = (polygon::normal(&points), points[points.len() - 1]);
        for (place, corner) in drawing.corners_of(face).iter().enumerate() {
            bends.push([before, points[place], *points.get(place + 1).unwrap_or(&points[0])]);
            owners.push((corner[0], face.smoothing, normal));
            before = points[place];
        }
        if bends.len() >= 1024 || faces.peek().is_none() {
            let angles = facets::per_triangle(
                bends.drain(..),
                #[inline(always)]
                |[before, corner, after]| Vec3::splat(facets::angle(unit(before - corner), unit(after - corner))),
            );
            for ((position, group, normal), angle) in owners.drain(..).zip(angles) {
                *sums.entry(position, group, Vec3::ZERO) += normal * angle;
            }
        }
    }
    sums
}

impl Assembler<'_> {
    fn part(&mut self, piece: &Piece, piece_number: u32) -> Result<Part> {
        let (drawing, has_faces) = (self.drawing, piece.kind == Primitive::Triangle);
        let corners = || piece.elements.iter().flat_map(|element| drawing.corners_of(element));
        let has_no_normals = corners().all(|corner| drawing.normal(corner).is_none());
        let is_creased = has_faces && has_no_normals && !drawing.tells_smoothing;
        let (mut vertices, mut indices, mut points, mut numbers) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for element in &piece.elements {
            let corners = drawing.corners_of(element);
            let needs_normal = has_faces && !is_creased && drawing.lacks_normals(corners);
            drawing.gather(corners, &mut points);
            let flat = if needs_normal { polygon::normal(&points) } else { Vec3::ZERO };
            let group = if needs_normal { element.smoothing } else { 0 };
            numbers.clear();
            for corner @ &[position, uv, normal] in corners {
                let next = vertices.len() as u32;
                let is_shared = !needs_normal || group != 0;
                let key = [piece_number, uv, normal, group];
                let number = if is_shared { *self.numbers.entry(position, key, next) } else { next };
                if number == next {
                    let made = if group == 0 { flat } else { *self.smoothed.entry(position, group, flat) };
                    vertices.push(self.vertex(corner, made.normalize_or(flat)));
                }
                numbers.push(number);
            }
            match piece.kind {
                Primitive::Point => indices.extend(&numbers),
                Primitive::Line => indices.extend(numbers.windows(2).flatten()),
                Primitive::Triangle => {
                    let cut = self.cutter.cut(&points).ok_or_else(|| {
                        let cause = format!("a concave polygon has more than {MAX_CONCAVE_CORNERS} corners");
                        Error::new(self.path, cause, "export it as triangles").at(format_args!("line {}", element.line))
                    })?;
                    indices.extend(cut.iter().map(|&corner| numbers[corner as usize]));
                }
            }
        }
        let (topology, normals) = match piece.kind {
            Primitive::Triangle => (Topology::TriangleList, Normals::Own),
            Primitive::Line => (Topology::LineList, Normals::None),
            Primitive::Point => (Topology::PointList, if has_no_normals { Normals::None } else { Normals::Own }),
        };
        let mesh = Mesh::indexed(topology, vertices, indices)
            .map_err(|cause| Error::new(self.path, cause, "split the model into several objects"))?;
        let mesh = if is_creased { mesh.with_smooth_normals(CREASE) } else { mesh };
        Ok(Part { mesh, material: piece.material, normals, ..Part::default() })
    }

    fn vertex(&self, corner @ &[position, uv, _]: &Corner, made_normal: Vec3) -> Vertex {
        let Drawing { positions, colors, uvs, .. } = self.drawing;
        let color = colors.get(position as usize).copied().flatten().map(|color| color * self.color_scale);
        Vertex {
            position: positions[position as usize],
            color: color.map_or(Argb(u32::MAX), |color| Color::rgb(color.x, color.y, color.z).into()),
            normal: self.drawing.normal(corner).unwrap_or(made_normal),
            uv: uvs.get(uv as usize).copied().unwrap_or(Vec2::Y),
        }
    }
}
