//! Things that are only there to be seen: particles and lights.

mod lights;
mod particles;

pub use lights::{DrawLights, Lamps, Lights};
pub use particles::{DrawParticles, Emitter, MOST_PARTICLES};
