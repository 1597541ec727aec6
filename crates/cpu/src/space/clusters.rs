//! Cutting a mesh's primitives into runs that a thread can take alone, vertices and all.

use super::lanes::MOST_LANES;
use super::lists::Triangle;
use backbuffer_draw::Identity;
use backbuffer_draw::stage::Geometry;
use rustc_hash::FxHashMap;

/// Few enough that their vertices stay in a near cache, and that 16 bits can number them even after cuts.
const MOST_PRIMITIVES: usize = 2048;

/// Consecutive primitives, with their own numbering of the vertices that they use.
pub struct Cluster {
    /// The mesh's number for each of its vertices. Spare ones follow, to fill any vector.
    pub numbers: Vec<u32>,
    pub vertices: usize,
    /// Their corners are less than `vertices`. Spare ones follow these too.
    pub triangles: Vec<Triangle>,
    pub primitives: usize,
}

/// The clusters of each mesh that is alive. They outlast changes to its vertices.
#[derive(Default)]
pub struct Clusters(FxHashMap<usize, (Identity, Vec<Cluster>)>);

impl Clusters {
    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, (identity, _)| identity.is_alive());
    }

    pub fn prepare(&mut self, geometry: &Geometry) {
        let identity = geometry.primitives().identity();
        self.0.entry(identity.key()).or_insert_with(|| (identity, cut(geometry)));
    }

    /// Those of a geometry that has been prepared.
    pub fn of(&self, geometry: &Geometry) -> &[Cluster] {
        &self.0[&geometry.primitives().identity().key()].1
    }
}

fn cut(geometry: &Geometry) -> Vec<Cluster> {
    let mut places = vec![u16::MAX; geometry.vertices().len()];
    let cluster = |run: &[[u32; 3]]| {
        let mut numbers = Vec::new();
        let mut place = |number: u32| {
            let place = &mut places[number as usize];
            if numbers.get(usize::from(*place)) != Some(&number) {
                *place = numbers.len() as u16;
                numbers.push(number);
            }
            *place
        };
        let mut triangles: Vec<_> = run.iter().map(|corners| Triangle::new(corners.map(&mut place))).collect();
        let (vertices, primitives) = (numbers.len(), triangles.len());
        numbers.resize(vertices.next_multiple_of(MOST_LANES), numbers[0]);
        triangles.resize(primitives.next_multiple_of(MOST_LANES), Triangle::default());
        Cluster { numbers, vertices, triangles, primitives }
    };
    geometry.primitives().corners.chunks(MOST_PRIMITIVES).map(cluster).collect()
}
