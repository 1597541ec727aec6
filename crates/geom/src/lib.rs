//! Vectors, rectangles, ticks and portable trigonometry for Backbuffer.
//!
//! In 2D the origin is at the top left, y points down, and positive angles turn clockwise.

mod bounds;
pub mod math;
mod place;
mod rect;
mod smooth;
mod time;
mod transform;

pub use bounds::{Bounds, Ray3d};
pub use glam::{self, Affine2, DAffine2, DMat2, DVec2, IVec2, Mat2, UVec2, Vec2, dvec2, ivec2, uvec2, vec2};
pub use glam::{Affine3, DAffine3, Mat3, Mat4, Quat, Vec3, vec3};
pub use place::{Place, Placement};
pub use rect::{IRect, Rect, irect, rect};
pub use smooth::{Lerp, Smooth};
pub use time::{Moment, Time};
pub use transform::{Place3d, Transform};
