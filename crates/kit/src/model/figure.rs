//! A model's meshes, placed and bent as one stance has them.

use std::sync::Arc;

use backbuffer_assets::model::{ModelData, Part};
use backbuffer_draw::Mesh;
use backbuffer_geom::glam::Affine3A;
use backbuffer_geom::{Affine3, Bounds, Moment, Place3d, Ray3d, Vec3};

use super::bend::bend;
use super::keys::Stance;
use super::{ModelHit, NodeId};

#[derive(Clone, Debug, Default)]
pub(super) struct Figure {
    /// Of each node, in the model. All that is taken from a file of many things shares these.
    places: Arc<Vec<Affine3A>>,
    pub pieces: Vec<Piece>,
}

/// One part, as one node shows it.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    node: usize,
    shape: usize,
    part: usize,
    pub mesh: Mesh,
    pub place: Affine3,
    /// What the mesh was last bent by.
    weights: Vec<f32>,
    joints: Vec<Affine3A>,
}

impl Piece {
    pub fn part<'a>(&self, data: &'a ModelData) -> &'a Part {
        &data.shapes[self.shape].parts[self.part]
    }
}

impl Figure {
    /// Shows the first scene.
    pub fn new(data: &ModelData, stance: &Stance) -> Self {
        let mut bare = Self::default();
        bare.place_nodes(data, stance, []);
        bare.showing(data, &data.scenes[0].roots, stance)
    }

    /// Shows `roots` and all below them, with the nodes where this has them.
    pub fn showing(&self, data: &ModelData, roots: &[usize], stance: &Stance) -> Self {
        let (mut shows, mut pieces) = (vec![false; data.nodes.len()], Vec::new());
        roots.iter().filter(|&&root| root < data.nodes.len()).for_each(|&root| shows[root] = true);
        for (number, node) in data.nodes.iter().enumerate() {
            shows[number] |= node.parent.is_some_and(|parent| shows[parent]);
            let Some(shape) = node.shape.filter(|_| shows[number]) else { continue };
            pieces.extend(data.shapes[shape].parts.iter().enumerate().map(|(part, Part { mesh, .. })| {
                let (weights, joints) = (vec![0.0; node.weights.len()], Vec::new());
                Piece { node: number, shape, part, mesh: mesh.clone(), place: Affine3::IDENTITY, weights, joints }
            }));
        }
        let mut figure = Self { places: self.places.clone(), pieces };
        figure.place_pieces(data, stance);
        figure
    }

    /// `adjustments` come in the order of their nodes, and each is in its node's own space.
    pub fn place_nodes(
        &mut self,
        data: &ModelData,
        stance: &Stance,
        adjustments: impl IntoIterator<Item = (NodeId, Affine3)>,
    ) {
        let mut adjustments = adjustments.into_iter().peekable();
        let places = Arc::make_mut(&mut self.places);
        places.clear();
        for (node, transform) in data.nodes.iter().zip(&stance.transforms) {
            let mut own = node.matrix.unwrap_or_else(|| transform.matrix());
            if let Some((_, adjustment)) = adjustments.next_if(|next| next.0 == NodeId(places.len())) {
                own *= adjustment;
            }
            places.push(node.parent.map_or(own.into(), |parent| places[parent] * Affine3A::from(own)));
        }
    }

    /// Brings the meshes up to the nodes. One whose joints and weights are as they were is left alone.
    pub fn place_pieces(&mut self, data: &ModelData, stance: &Stance) {
        let mut joints = Vec::new();
        for piece in &mut self.pieces {
            let (part, weights) = (piece.part(data), stance.weights(piece.node));
            piece.place = self.places[piece.node].into();
            joints.clear();
            if let Some(skin) = data.nodes[piece.node].skin.filter(|_| !part.influences.is_empty()) {
                let all = data.skins[skin].joints.iter();
                joints.extend(all.map(|&(node, bind)| self.places[node] * Affine3A::from(bind)));
                piece.place = Affine3::IDENTITY;
                // Only the place of a draw can tell the device that triangles have turned inside out.
                if joints[usize::from(part.influences[0].joints[0])].matrix3.determinant() < 0.0 {
                    piece.place = Affine3::from_scale(Vec3::new(-1.0, 1.0, 1.0));
                    joints.iter_mut().for_each(|joint| *joint = Affine3A::from(piece.place) * *joint);
                }
            }
            if piece.joints != joints || (piece.weights != weights && !part.morphs.is_empty()) {
                bend(part, weights, &joints, piece.mesh.vertices_mut());
                piece.joints.clone_from(&joints);
                piece.weights.copy_from_slice(weights);
            }
        }
    }

    /// A node of another model is at the origin.
    pub fn place(&self, node: NodeId) -> Affine3 {
        self.places.get(node.0).map_or(Affine3::IDENTITY, |&place| place.into())
    }

    pub fn bounds(&self) -> Bounds {
        self.pieces.iter().map(|piece| piece.mesh.bounds().transformed(piece.place)).fold(Bounds::EMPTY, Bounds::union)
    }

    pub fn hit(&self, ray: Ray3d, place: impl Place3d) -> Option<ModelHit> {
        let to_world = place.to_world(Moment::default());
        let hit = |piece: &Piece| {
            let to_mesh = (to_world * piece.place.as_daffine3()).inverse().as_affine3();
            let distance = piece.mesh.hit(ray.transformed(to_mesh))?;
            Some(ModelHit { distance, point: ray.at(distance), node: NodeId(piece.node) })
        };
        self.pieces.iter().filter_map(hit).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
