//! Things that change with time: states, timers and tweens.

mod ease;
mod state;
mod timer;
mod tween;

pub use ease::{Curve, Ease};
pub use state::{Animated, StateMachine};
pub use timer::Timer;
pub use tween::Tween;
