//! Backbuffer's device for graphics cards, through wgpu. It needs nothing that WebGL 2 lacks.
//!
//! A list goes through two stages. `plan` turns its commands into quads, and has `residents` put what they read
//! into the `atlas`. `encode` hands the plan to the card. The shaders do the rendering contract's integer
//! arithmetic, and leave only blending to the hardware. `space` has the same stages for three dimensions.
//! `routine` writes games' own shaders back as WGSL.

mod atlas;
#[cfg(target_family = "wasm")]
mod browser;
mod card;
mod choose;
mod device;
mod encode;
#[cfg(not(target_family = "wasm"))]
mod open;
mod pipelines;
mod plan;
mod present;
mod read_back;
mod residents;
mod routine;
mod space;
mod stream;
mod stretch;
mod table;
mod targets;

#[cfg(target_family = "wasm")]
pub use browser::Browser;
pub use device::{GpuDevice, GpuError};
#[cfg(not(target_family = "wasm"))]
pub use open::{Request, Window, adapters, backends_left_out};
pub use present::{Presented, Showing};
pub use wgpu;
