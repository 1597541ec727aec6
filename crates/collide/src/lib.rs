//! Shapes, a quadtree, solids, and bodies that run and jump among them. No graphics.
//!
//! Start from [`Body`] for a character in a level, [`Convex`] for two shapes, or [`QuadTree`] for many.

mod aabb;
mod body;
mod gap;
mod hull;
mod quadtree;
mod ray;
mod shapes;
mod solids;

pub use body::{Body, BodyHit, Contacts, SensorEvent, SensorPhase};
pub use quadtree::{Found, Handle, Pairs, QuadTree, QuadTreeError, Search};
pub use ray::{Ray, RayHit};
pub use shapes::{Circle, Convex, Impact, Polygon, PolygonError, Push, Segment, Side};
pub use solids::{Label, Outline, Piece, PieceId, SolidGrid, Solids, Touched};
