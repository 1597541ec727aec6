//! A fast, testable framework for 2D and classic 3D games that always starts.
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
//! `backbuffer new NAME`, from the crate `backbuffer-cli`, writes a whole project. The manual is the repository's `docs`.
//!
//! # Where to look
//!
//! Games import the [`prelude`] and start from [`Game`]. The other modules are the crates underneath.
//!
//! | For | See |
//! | --- | --- |
//! | The loop | [`Game`], [`Scene`](runtime::Scene), [`Context`](runtime::Context), [`Scenes`](runtime::Scenes) |
//! | Input, files and saves | [`Input`](runtime::Input), [`Assets`](runtime::Assets), [`Saves`](runtime::Saves) |
//! | Drawing | [`Canvas`](draw::Canvas), [`SpriteDraw`](draw::SpriteDraw), [`Image`](draw::Image) |
//! | Animation | [`Sheet`](kit::Sheet), [`Animator`](kit::Animator), [`Tween`](kit::Tween), [`Emitter`](kit::Emitter) |
//! | Levels | [`Map`](kit::Map), [`Camera`](kit::Camera), [`Body`](collide::Body), [`Solids`](collide::Solids) |
//! | Text and menus | [`TextDraw`](kit::TextDraw), [`Font`](kit::Font), [`Menu`](kit::Menu) |
//! | Sound | [`Audio`](runtime::Audio) |
//! | 3D | [`Space`](draw::Space), [`Mesh`](draw::Mesh), [`Material`](draw::Material), [`Model`](kit::Model) |
//! | Tests | [`Runner`](runtime::Runner), [`Monkey`](runtime::Monkey), [`Recording`](runtime::Recording) |
//!
//! # A test
//!
//! [`Game::start`] plays with no window, and the same input always gives the same game.
//!
//! ```
//! use backbuffer::prelude::*;
//!
//! struct Block { x: f32 }
//!
//! impl Scene for Block {
//!     fn update(&mut self, ctx: &mut Context) -> Result {
//!         self.x += ctx.input.stick().x;
//!         Ok(())
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.rect(rect(self.x, 0.0, 8.0, 8.0), Color::RED);
//!     }
//! }
//!
//! let mut game = Game::new("Test").pixels(320, 180).start(|_| Ok(Block { x: 0.0 }))?;
//! game.hold_for(Button::Right, 30)?;
//! assert_eq!(game.scene::<Block>().unwrap().x, 30.0);
//! assert_eq!(game.frame().pixel(30, 0), Some(Color::RED.into()));
//! # Result::<()>::Ok(())
//! ```

mod game;
#[cfg(feature = "gamepads")]
mod gamepads;
mod home;
mod host;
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
        Asset, Assets, Button, Context, Demo, DisplayMode, DrawDemo, Error, Event, Inspector, Key, Loading,
        MouseButton, OldSave, OnReload, Pad, PadAxis, PadButton, PresentMode, Random, Recording, Result, Runner, Save,
        Saves, Scaling, Scene, Snapshot, Source, Tolerance, Transition, Typed,
    };
    #[cfg(feature = "sound")]
    pub use crate::runtime::{Bus, Music, Sound, VoiceId};
    pub use crate::{DeviceChoice, Game};
}
