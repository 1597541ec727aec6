//! A Backbuffer game without a window: ticks, scenes, input and the asset cache.
//!
//! A [`Runner`] takes [`Event`]s, runs the top [`Scene`] in fixed ticks with a [`Context`], and draws frames.

mod args;
mod assets;
#[cfg(feature = "sound")]
mod audio;
mod clock;
mod console;
mod context;
mod error;
mod graphics;
mod harness;
mod input;
mod inspector;
mod loading;
mod random;
mod reload;
mod replay;
mod runner;
mod saves;
mod scene;
mod session;
mod settings;
#[cfg(feature = "shaders")]
mod shaders;
mod shared;
mod stack;
mod transition;
mod window;

pub use args::Args;
pub use assets::{Asset, Assets, WeakAsset};
#[cfg(feature = "sound")]
pub use audio::{Audio, Bus, Clip, Feed, Heard, Music, Playback, Sound, Voice, VoiceId};
pub use clock::{Clock, Steps, TIME_SCALES};
pub use console::print_line;
pub use context::Context;
pub use error::{Error, Result};
pub use graphics::{Adapter, DeviceChoice, DeviceLog, Display, DisplayMode, FrameStats, Graphics, Hardware, Processor};
pub use harness::{Finding, Monkey, Tolerance};
pub use input::{
    Action, Button, Control, Event, Input, Key, MOST_PLAYERS, MouseButton, Pad, PadAxis, PadButton, Player, Rumble,
    Source, Sources, TickInput, Typed,
};
pub use inspector::{Inspector, Stroke};
pub use loading::Loading;
pub use random::Random;
pub use reload::{OnReload, Reloader};
pub use replay::{Divergence, Recording};
pub use runner::{Demo, DrawDemo, Runner};
pub use saves::{OldSave, Save, Saves};
pub use scene::{MakeScene, MakeSceneOnce, Scene, Scenes, Snapshot};
pub use session::{Failure, Session};
pub use settings::{Keep, Settings};
pub use shared::Shared;
pub use transition::Transition;
pub use window::{PresentMode, Scaling, Window};
