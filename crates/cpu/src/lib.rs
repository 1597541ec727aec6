//! Backbuffer's multi-threaded SIMD renderer. Its pixels are those of the reference device, bit for bit.
//!
//! A pass goes through these stages:
//!
//! 1. `stamp` prepares each source rectangle once: laid upright, aligned, and with masks of its opaque texels.
//! 2. `bin` sorts the draws into bands of 32 rows, which threads then take one at a time.
//! 3. `band` walks a band from front to back and keeps only the strips that show,
//! 4. then paints those from back to front with a `kernel`.
//!
//! A light pass of plain sprites goes from the first stage straight to the kernels, in `direct`.
//! Meshes have stages of their own, in `space`.

mod band;
mod bin;
mod device;
mod direct;
mod kernel;
mod settings;
mod shaded;
mod space;
mod stamp;
mod workers;

pub use device::CpuDevice;
pub use settings::{Settings, SettingsError, SimdLevel};
