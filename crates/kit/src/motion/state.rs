//! A small state machine.

use backbuffer_geom::Time;
use backbuffer_runtime::Result;

use crate::Animator;

/// Which of an enum's states something is in, and since when.
#[derive(Clone, Debug, PartialEq)]
pub struct StateMachine<S> {
    current: S,
    since: u64,
    /// The states that were left on the tick `since`, oldest first.
    left: Vec<S>,
}

/// A state that has a clip of its own, so that [`StateMachine::animate`] can play it.
pub trait Animated {
    /// The name of the clip.
    fn clip(&self) -> &str;
}

impl<S: Copy + PartialEq> StateMachine<S> {
    /// A machine that enters `first` at `time`.
    pub fn new(first: S, time: Time) -> Self {
        Self { current: first, since: time.tick, left: Vec::new() }
    }

    /// The state.
    pub fn get(&self) -> S {
        self.current
    }

    /// Whether it is in `state`.
    pub fn is(&self, state: S) -> bool {
        self.current == state
    }

    /// Enters `state` unless it is there already, and returns the state that it left.
    pub fn set(&mut self, state: S, time: Time) -> Option<S> {
        (state != self.current).then(|| self.restart(state, time))
    }

    /// Enters `state`, even from itself, and returns the state that it left.
    pub fn restart(&mut self, state: S, time: Time) -> S {
        if std::mem::replace(&mut self.since, time.tick) != time.tick {
            self.left.clear();
        }
        let left = std::mem::replace(&mut self.current, state);
        self.left.push(left);
        left
    }

    /// Whether `state` was entered in this tick, even if it has been left again.
    pub fn entered(&self, state: S, time: Time) -> bool {
        self.since == time.tick && (self.is(state) || self.left.iter().skip(1).any(|&passed| passed == state))
    }

    /// Whether `state` was left in this tick.
    pub fn exited(&self, state: S, time: Time) -> bool {
        self.since == time.tick && self.left.contains(&state)
    }

    /// The state before this one.
    pub fn previous(&self) -> Option<S> {
        self.left.last().copied()
    }

    /// The seconds since the state was entered.
    pub fn seconds(&self, time: Time) -> f32 {
        time.tick.saturating_sub(self.since) as f32 * time.dt
    }

    /// Whether the state has lasted this long, to the nearest tick.
    pub fn lasted(&self, seconds: f32, time: Time) -> bool {
        time.tick.saturating_sub(self.since) >= time.ticks_in(seconds)
    }
}

impl<S: Copy + PartialEq + Animated> StateMachine<S> {
    /// Plays the state's clip, from its start whenever the state is entered. Call it once a tick.
    pub fn animate(&self, animator: &mut Animator, time: Time) -> Result {
        animator.play(self.current.clip(), time)?;
        if self.since == time.tick {
            animator.restart(time);
        }
        Ok(())
    }
}
