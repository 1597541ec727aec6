//! Parts that Backbuffer games are made of: animators, cameras, fonts, maps and models.
//!
//! The `Draw` traits add `text`, `map`, `menu` and the like to the canvas. The [`prelude`] has them all.

mod animator;
mod camera;
mod camera_controls;
mod clip;
mod effects;
#[cfg(feature = "maps")]
mod map;
mod menu;
mod model;
mod motion;
mod sheet;
#[cfg(feature = "maps")]
mod spawner;
mod text;

pub use animator::Animator;
pub use camera::Camera;
pub use camera_controls::{Fly, Orbit};
pub use clip::Clip;
pub use effects::{DrawLights, DrawParticles, Emitter, Lamps, Lights, MOST_PARTICLES};
#[cfg(feature = "maps")]
pub use map::{Collision, DrawMap, LayerId, Map, MapDraw, MapPiece, World, WorldDraw};
pub use menu::{DrawMenu, DrawNineSlice, Menu, MenuEvent, MenuStyle, NineSlice, NineSliceDraw, Skin, Ui};
pub use model::{DrawModel, Model, ModelDraw, ModelHit, NodeId, NodePlace, Pose, Posed};
pub use motion::{Animated, Curve, Ease, StateMachine, Timer, Tween};
pub use sheet::Sheet;
#[cfg(feature = "maps")]
pub use spawner::Spawner;
pub use text::{Align, DrawText, Font, TextDraw, TextLayout, escape_markup, strip_markup};

/// The parts that most games use.
pub mod prelude {
    pub use backbuffer_collide::{
        Body, Circle, Convex, Handle, Label, Piece, PieceId, Polygon, QuadTree, Ray, Segment, SensorPhase, Side, Solids,
    };

    pub use crate::{Animated, Curve, Ease, StateMachine, Timer, Tween};

    pub use crate::{DrawLights, DrawParticles, Emitter, Lamps, Lights};

    pub use crate::{DrawMenu, DrawNineSlice, Menu, MenuEvent, MenuStyle, NineSlice, Skin, Ui};

    pub use crate::{DrawModel, Fly, Model, NodeId, Orbit, Pose};

    pub use crate::{Align, Animator, Camera, Clip, DrawText, Font, Sheet};

    #[cfg(feature = "maps")]
    pub use crate::{DrawMap, LayerId, Map, MapPiece, Spawner, World};
}

/// The names that a user could have meant, for an error message.
fn quoted<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MOST: usize = 50;
    let names: std::collections::BTreeSet<_> = names.filter(|name| !name.is_empty()).collect();
    let list = names.iter().take(MOST).map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ");
    match names.len() {
        0 => "none".to_owned(),
        1..=MOST => list,
        count => format!("{list} and {} more", count - MOST),
    }
}

/// The outcome of loading the picture at `path`, as a file reader takes it.
fn picture_in<T>(path: &std::path::Path, loaded: backbuffer_runtime::Result<T>) -> backbuffer_assets::Result<T> {
    let foreign = |error: &backbuffer_runtime::Error| backbuffer_assets::Error::new(path, error, "check the picture");
    loaded.map_err(|error| error.downcast_ref().cloned().unwrap_or_else(|| foreign(&error)))
}
