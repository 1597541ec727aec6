//! A fast, testable 2D game framework that always starts.
//!
//! ```no_run
//! use backbuffer::prelude::*;
//!
//! struct Hello { hero: Image }
//!
//! impl Scene for Hello {
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.sprite(&self.hero, vec2(160.0, 90.0)).centered();
//!     }
//! }
//!
//! fn main() -> Result {
//!     Game::new("Hello").pixels(320, 180).run(|ctx| Ok(Hello { hero: ctx.load("hero.png")? }))
//! }
//! ```
//!
//! Games import the [`prelude`] and start from [`Game`]. The other modules are the crates underneath.

mod game;
#[cfg(feature = "gamepads")]
mod gamepads;
mod home;
mod machine;
mod options;
mod overlay;
mod roots;
mod shell;
#[cfg(feature = "sound")]
mod speakers;

pub use backbuffer_assets as assets;
pub use backbuffer_collide as collide;
pub use backbuffer_cpu as cpu;
pub use backbuffer_draw as draw;
pub use backbuffer_geom as geom;
#[cfg(feature = "gpu")]
pub use backbuffer_gpu as gpu;
pub use backbuffer_kit as kit;
pub use backbuffer_runtime as runtime;
#[cfg(feature = "shaders")]
pub use backbuffer_shader as shader;
#[cfg(feature = "sound")]
pub use backbuffer_sound as sound;

pub use game::Game;
pub use machine::Machine;
pub use runtime::{DeviceChoice, Error, Result};
pub use shell::NoWindow;

/// What most games need: `use backbuffer::prelude::*`.
pub mod prelude {
    pub use crate::assets::{Files, save_png};
    pub use crate::draw::{
        Argb, Blend, Canvas, Cell, Color, Filter, Image, Orientation, Picture, Region, Shader, Tile, TileLayer,
        TileSet, Viewpoint,
    };
    pub use crate::draw::{
        Camera3d, Cull, Fog, Light, Material, Mesh, Mipmaps, Sampling, Shading, Space, Topology, Transparency, Vertex,
        Viewpoint3d, Winding, Wrap,
    };
    pub use crate::geom::{
        Affine2, IRect, IVec2, Moment, Place, Rect, Smooth, Time, UVec2, Vec2, irect, ivec2, math, rect, uvec2, vec2,
    };
    pub use crate::geom::{Affine3, Bounds, Mat4, Place3d, Quat, Ray3d, Transform, Vec3, vec3};
    pub use crate::kit::prelude::*;
    pub use crate::runtime::{
        Asset, Assets, Button, Context, DisplayMode, Error, Event, Inspector, Key, Loading, MouseButton, OldSave,
        OnReload, Pad, PadAxis, PadButton, PresentMode, Random, Recording, Result, Runner, Save, Saves, Scaling, Scene,
        Snapshot, Source, Tolerance, Transition, Typed,
    };
    #[cfg(feature = "sound")]
    pub use crate::runtime::{Bus, Music, Sound, VoiceId};
    pub use crate::{DeviceChoice, Game};
}
