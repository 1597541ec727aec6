//! Meshes: shared handles to vertices in main memory.

#[doc(hidden)]
pub mod facets;
mod geometry;
mod normals;
mod patches;
mod picking;
mod shapes;
mod topology;
mod vertex;

pub use geometry::Geometry;
pub use topology::{Indices, Primitive, Primitives, Topology};
pub use vertex::Vertex;

use backbuffer_geom::{Bounds, Vec3};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// Why a mesh could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum MeshError {
    /// An index names no vertex.
    #[error("index {place} is {index}, but the mesh has {vertices} vertices, which count from 0")]
    Index { place: usize, index: u32, vertices: usize },
    /// The last primitive is not whole.
    #[error("{topology:?} takes its {what} in groups of {}, but got {count}", topology.group())]
    Count { topology: Topology, what: &'static str, count: usize },
    /// A patch's degree or level is out of range.
    #[error("patches take a degree of 1 to {} and a level of at least 1", Mesh::MAX_DEGREE)]
    Patch,
    /// It is past the limit.
    #[error("a mesh cannot have {count} vertices or primitives: split it into parts of at most {}", Mesh::MAX_COUNT)]
    Size { count: u64 },
}

/// Vertices, and how they join. Cloning is cheap, and a change to one clone leaves the others as they were.
///
/// ```
/// # use backbuffer_draw::*; use backbuffer_geom::*;
/// let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, vec3(1.0, 1.0, 0.0)].map(|corner| Vertex::at(corner).normal(Vec3::Z));
/// let square = Mesh::new(Topology::TriangleStrip, corners)?;
/// assert_eq!(square.triangles().len(), 2);
/// assert_eq!(Mesh::cube(1.0).triangles().len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Mesh(Arc<Data>);

struct Data {
    vertices: Vec<Vertex>,
    links: Arc<Links>,
    derived: Derived,
}

/// What follows from the vertices, and goes when they change.
#[derive(Default)]
struct Derived {
    token: Arc<()>,
    summary: OnceLock<Summary>,
    tessellated: OnceLock<Mesh>,
    faceted: OnceLock<Mesh>,
    /// The box round each run of triangles, for picking.
    boxes: OnceLock<Vec<Bounds>>,
    /// Only in a faceted mesh: for each vertex, the middle of its triangle.
    centers: Vec<[f32; 4]>,
}

#[derive(Clone, Copy)]
struct Summary {
    bounds: Bounds,
    is_translucent: bool,
}

/// What stays while vertices move.
struct Links {
    topology: Topology,
    indices: Indices,
    primitives: Primitives,
    wires: OnceLock<Primitives>,
    /// Those of a mesh in which no triangles share a vertex.
    unshared: OnceLock<Arc<Links>>,
}

impl Clone for Data {
    fn clone(&self) -> Self {
        Self { vertices: self.vertices.clone(), links: self.links.clone(), derived: Derived::default() }
    }
}

impl Links {
    /// The indices must be in range.
    fn new(topology: Topology, indices: Indices, vertices: usize) -> Self {
        let ((numbers, cut), mut corners) = (indices.widened(vertices), Vec::new());
        if topology.is_chain() {
            numbers.split(|&number| number == cut).for_each(|run| topology.assemble(run, &mut corners));
        } else {
            topology.assemble(&numbers, &mut corners);
        }
        let primitives = Primitives::new(topology.primitive(), corners);
        Self { topology, indices, primitives, wires: OnceLock::new(), unshared: OnceLock::new() }
    }
}

impl Mesh {
    /// The most vertices in a mesh, and the most points, lines or triangles.
    pub const MAX_COUNT: usize = 1 << 24;
    /// The highest degree of a patch.
    pub const MAX_DEGREE: u8 = 5;

    /// Joins `vertices` in their order.
    pub fn new(topology: Topology, vertices: impl Into<Vec<Vertex>>) -> Result<Self, MeshError> {
        Self::indexed(topology, vertices, Indices::None)
    }

    /// Joins the vertices that `indices` name.
    pub fn indexed(
        topology: Topology,
        vertices: impl Into<Vec<Vertex>>,
        indices: impl Into<Indices>,
    ) -> Result<Self, MeshError> {
        let (vertices, indices) = (vertices.into(), indices.into());
        check(topology, vertices.len(), &indices)?;
        Ok(Self::trusted(topology, vertices, indices))
    }

    /// For parts that are known to pass [`check`].
    fn trusted(topology: Topology, vertices: Vec<Vertex>, indices: Indices) -> Self {
        let links = Arc::new(Links::new(topology, indices, vertices.len()));
        Self(Arc::new(Data { vertices, links, derived: Derived::default() }))
    }

    /// The same vertices and indices, joined in another way or tessellated to another level.
    pub fn with_topology(&self, topology: Topology) -> Result<Self, MeshError> {
        Self::indexed(topology, self.vertices(), self.indices().clone())
    }

    /// How it is joined.
    pub fn topology(&self) -> Topology {
        self.0.links.topology
    }

    /// Its indices, as they were given.
    pub fn indices(&self) -> &Indices {
        &self.0.links.indices
    }

    /// Its vertices.
    #[inline]
    pub fn vertices(&self) -> &[Vertex] {
        &self.0.vertices
    }

    /// Its vertices, to change. Draws made before keep the old ones.
    pub fn vertices_mut(&mut self) -> &mut [Vertex] {
        let data = Arc::make_mut(&mut self.0);
        data.derived = Derived::default();
        &mut data.vertices
    }

    /// The triangles that its patches come to. Any other mesh gives itself.
    #[inline]
    pub fn tessellated(&self) -> &Self {
        match self.topology() {
            Topology::TrianglePatches { .. } | Topology::QuadPatches { .. } => {
                self.0.derived.tessellated.get_or_init(|| patches::tessellate(self))
            }
            _ => self,
        }
    }

    /// The box round its vertices, once it is [tessellated](Self::tessellated).
    pub fn bounds(&self) -> Bounds {
        self.tessellated().summary().bounds
    }

    /// The corners of each triangle that it draws.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vertex; 3]> {
        let Data { vertices, links, .. } = &*self.tessellated().0;
        let corners = if links.primitives.kind == Primitive::Triangle { &links.primitives.corners[..] } else { &[] };
        corners.iter().map(|corners| corners.map(|number| vertices[number as usize]))
    }

    /// The positions of the corners of each of its own primitives.
    fn corners(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        let position = |number: u32| self.0.vertices[number as usize].position;
        self.0.links.primitives.corners.iter().map(move |&[a, b, c]| [position(a), position(b), position(c)])
    }

    pub(crate) fn is_translucent(&self) -> bool {
        self.summary().is_translucent
    }

    fn summary(&self) -> &Summary {
        self.0.derived.summary.get_or_init(|| {
            let mut common = u32::MAX;
            let bounds = Bounds::round(self.vertices().iter().inspect(|it| common &= it.color.0).map(|it| it.position));
            Summary { bounds, is_translucent: common >> 24 != 255 }
        })
    }
}

fn check(topology: Topology, vertices: usize, indices: &Indices) -> Result<(), MeshError> {
    let fits = |count: u64| if count <= Mesh::MAX_COUNT as u64 { Ok(()) } else { Err(MeshError::Size { count }) };
    fits(vertices as u64)?;
    let (numbers, cut) = indices.widened(vertices);
    let is_stray = |&index: &u32| index as usize >= vertices && !(index == cut && topology.is_chain());
    // With no early exit, the first pass is vectorised.
    let reaches_past = numbers.iter().fold(false, |any, &index| any | (index >= vertices as u32));
    if reaches_past && let Some(place) = numbers.iter().position(is_stray) {
        return Err(MeshError::Index { place, index: numbers[place], vertices });
    }
    if !topology.is_chain() && !numbers.len().is_multiple_of(topology.group()) {
        let what = if *indices == Indices::None { "vertices" } else { "indices" };
        return Err(MeshError::Count { topology, what, count: numbers.len() });
    }
    let groups = (numbers.len() / topology.group()) as u64;
    match topology {
        Topology::TrianglePatches { degree, level } | Topology::QuadPatches { degree, level } => {
            if !(1..=Mesh::MAX_DEGREE).contains(&degree) || level == 0 {
                return Err(MeshError::Patch);
            }
            let level = u64::from(level);
            fits(groups.saturating_mul((2 * level * level).max((level + 1) * (level + 1))))
        }
        _ => fits(groups),
    }
}

impl Default for Mesh {
    /// A mesh that draws nothing.
    fn default() -> Self {
        Self::trusted(Topology::TriangleList, Vec::new(), Indices::None)
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        (self.topology(), self.vertices(), self.indices()) == (other.topology(), other.vertices(), other.indices())
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Mesh({:?}, {} vertices)", self.topology(), self.vertices().len())
    }
}
