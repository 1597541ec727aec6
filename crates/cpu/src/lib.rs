//! Backbuffer's multi-threaded SIMD renderer. Its pixels are those of the reference device, bit for bit.
//!
//! A pass goes through these stages:
//!
//! 1. `stamp` prepares each source rectangle once: laid upright, aligned, and with masks of its opaque texels.
//! 2. After a `survey`, `bin` sorts the draws into bands of 32 rows, which threads then take one at a time.
//! 3. `band` walks a band from front to back and keeps only the strips that show,
//! 4. then paints those from back to front with a `kernel`.
//!
//! A light pass of plain sprites has taller bands, and is painted in order with no culling.
//! Meshes have stages of their own, in `space`.

mod band;
mod bin;
mod device;
mod kernel;
mod settings;
mod shaded;
mod space;
mod stamp;
mod survey;
mod workers;

pub use device::CpuDevice;
pub use settings::{Settings, SettingsError, SimdLevel};

/// What a window shares with this device, to enlarge frames.
#[doc(hidden)]
pub mod parts {
    pub use crate::kernel::{load, mixed, permute};
    pub use crate::workers::Crew;
}
